"""What an instruction says in figures, held against the task that it describes.

An instruction is prose, so only a few English phrases are read, and only a contradiction counts.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from colorsys import rgb_to_hsv
from typing import NamedTuple

from generator.base.colors import RGB
from generator.grading.conditions import attributes, continuity, crowd, keys, overlap, timing
from generator.grading.conditions.base import of_kind
from generator.grading.reference import Reference
from generator.grading.task import Task
from generator.tracks.gold import Event, Gold

_WORDS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
]
_NUMBER = rf"(\d{{1,6}}|{'|'.join(_WORDS)})"
_HUES = {"red": 0, "orange": 30, "yellow": 55, "green": 130, "blue": 215, "purple": 280}
_AROUND = 15  # frames
_TIMED = (
    timing.Begins,
    timing.Ends,
    timing.Hidden,
    timing.Interval,
    timing.Parted,
    attributes.AttributeValues,
    continuity.Closed,
    keys.KeyframesAt,
    keys.KeyframesAtCuts,
)


def time_tolerances(task: Task) -> list[int]:
    """The frames by which each condition lets a moment be missed."""
    return [each.within for each in task.conditions() if isinstance(each, _TIMED)]


class Look(NamedTuple):
    """A body of the scene, with a track or without, as an instruction would describe it."""

    kind: str
    color: RGB | None


def stale_claims(
    instruction: str, task: Task, reference: Reference, looks: Iterable[Look]
) -> Iterator[str]:
    text = " ".join(instruction.split())
    for said, truth in (
        *_tolerances(text, task),
        *_spans(text, task, reference),
        *_moments(text, task, reference),
        *_keyframes(text, task),
        *_fits(text, task),
        *_counts(text, reference, Counter(look.kind for look in looks)),
    ):
        yield f"the instruction is stale: it says '{said}', but {truth}"


def doubtful_words(instruction: str, gold: Gold, looks: Sequence[Look]) -> Iterator[str]:
    """Labels and colours that the scene does not have. Words are less sure than figures."""
    text, offered = " ".join(instruction.split()), [label.name for label in gold.labels]
    for found in _found(r"\blabel(?:l?ed)? `([^`]+)`", text):
        if found[1] not in offered:
            yield f"the instruction says '{found[0]}', but the labels are {', '.join(offered)}"
    for found in _found(rf"\bthe ({'|'.join(_HUES)}) ([a-z]+)", text):
        colors = [look.color for look in looks if look.kind == found[2]]
        if colors and not any(_may_be(found[1].lower(), color) for color in colors):
            yield f"the instruction says '{found[0]}', but none has that colour"


def _may_be(word: str, color: RGB | None) -> bool:
    if color is None:
        return True
    hue, saturation, _ = rgb_to_hsv(*color)
    return saturation > 0.25 and abs((360 * hue - _HUES[word] + 180) % 360 - 180) < 45


def _found(pattern: str, text: str) -> Iterator[re.Match[str]]:
    return re.finditer(pattern.replace("#", _NUMBER), text, re.IGNORECASE)


def _value(number: str) -> int:
    return int(number) if number.isdecimal() else _WORDS.index(number.casefold())


def _tolerances(text: str, task: Task) -> Iterator[tuple[str, str]]:
    """To ask for more than the checks do is no contradiction."""
    allowed = time_tolerances(task)
    for found in _found(r"\bwithin # frames?\b", text) if allowed else ():
        if _value(found[1]) not in allowed and _value(found[1]) > min(allowed):
            yield found[0], f"a check allows {min(allowed)}"


def _spans(text: str, task: Task, reference: Reference) -> Iterator[tuple[str, str]]:
    gold, last = reference.gold, reference.gold.frames - 1
    faults = gold.events_of("fault")
    judged = {
        each.window(gold, name)
        for each in task.conditions()
        if isinstance(each, overlap.WindowCondition)
        for name in each.actors(reference)
    }
    judged |= {(event.start, event.end) for event in gold.events}
    for found in _found(r"\bframes # ?(?:to|through|-|–) ?#\b", text):
        span = _value(found[1]), _value(found[2])
        if span[1] > last or (span[0] == 0 and span not in {(0, last), *judged}):
            yield found[0], f"the last frame is {last}"
        elif faults and span not in judged and not any(_holds(span, fault) for fault in faults):
            yield found[0], f"the fault is in frames {faults[0].start} to {faults[0].end}"


def _holds(span: tuple[int, int], event: Event) -> bool:
    return span[0] <= event.start and event.end <= span[1]


def _moments(text: str, task: Task, reference: Reference) -> Iterator[tuple[str, str]]:
    gold = reference.gold
    asked = [e for e in gold.events if not e.actors or set(e.actors) & set(reference.targets)]
    if not reference.start.tracks and of_kind(task.conditions(), timing.Begins):
        # Where a track is to begin, other events say nothing of whether the hint is good.
        asked = list(gold.events_of("entry")) or asked
    for found in _found(r"\b(?:around|about|near) frame #\b", text):
        frame = _value(found[1])
        edges = (edge for event in asked for edge in (event.start, event.end))
        nearest = min(edges, key=lambda edge: abs(edge - frame), default=frame)
        if abs(nearest - frame) > max(_AROUND, gold.frames // 10):
            yield found[0], f"the nearest event is on frame {nearest}"


def _keyframes(text: str, task: Task) -> Iterator[tuple[str, str]]:
    most = [each.at_most for each in of_kind(task.conditions(), keys.KeyframeCount)]
    for found in _found(r"\b(?:at most|no more than|exactly) # keyframes?\b", text):
        if most and _value(found[1]) > max(most):
            yield found[0], f"a check allows {max(most)}"


def _fits(text: str, task: Task) -> Iterator[tuple[str, str]]:
    means = (overlap.MeanIou, crowd.MatchedIou)
    floors = [each.at_least for each in task.conditions() if isinstance(each, means)]
    stated = _found(r"\bmean IoU of (?:at least )?(0\.\d{1,6})", text)
    highest = max(stated, key=lambda found: float(found[1]), default=None)
    if highest and float(highest[1]) < max(floors, default=0):
        yield highest[0], f"a check needs {max(floors):g}"


def _counts(text: str, reference: Reference, sprites: Counter[str]) -> Iterator[tuple[str, str]]:
    """A count that opens a sentence may take in bystanders, but must not leave out an object."""
    given = Counter(track.label for track in reference.start.tracks)
    for found in _found(r"\b# `([^`]+)` tracks are already drawn", text):
        if _value(found[1]) not in (given[found[2]], given.total()):
            yield found[0], f"the start has {given[found[2]]}"

    wanted = Counter(reference.gold[name].label for name in reference.targets)
    for found in _found(r"(?:^|(?<=[.!?] ))# (people|[a-z]+s)\b", text):
        noun = found[2].lower().removesuffix("s").replace("people", "person")
        label = noun if noun in wanted or len(wanted) > 1 else next(iter(wanted))
        if noun in wanted or (noun == "person" and sprites[noun] >= wanted[label] > 1):
            if _value(found[1]) > max(wanted[label], sprites[noun]):
                yield found[0], f"there are {max(wanted[label], sprites[noun])}"
            elif _value(found[1]) < wanted[label] and text.index(found[0]) == 0:
                yield found[0], f"there are {wanted[label]}"
