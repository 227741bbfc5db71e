"""The occluded flag, and the values of attributes, over time."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean

import numpy as np

from generator.base.arrays import Ints
from generator.base.errors import InputError, suggest
from generator.base.fields import Count, Flag, Name
from generator.grading.advice import Advice
from generator.grading.attempt import Attempt, Pair, nearness
from generator.grading.conditions.base import ActorCondition, Finding, failure, first_failure, near
from generator.grading.faults import Fault, misplaced, of_boxes, on
from generator.grading.limits import Limit
from generator.grading.reference import HIT, ON_OBJECT, Reference
from generator.grading.wording import Wording, counted
from generator.tracks.flags import Values, drawn_values, true_values
from generator.tracks.gold import Gold
from generator.tracks.track import intervals

_LEAST_VISIBLE = 0.5  # of what changes
OCCLUDED = Advice(
    "occluded",
    "The occluded flag is not set on just the frames where a part of {it} is covered.",
    "Point at the box and press Q on the first such frame, and again on the first clear one. "
    "The flag lasts only to the next keyframe, so check those between with R.",
)
ATTRIBUTE = Advice(
    "attribute",
    "The attribute '{flag}' does not change on the frames where the picture does.",
    "Open Details in the track's row of the Objects list, and set it on each frame where it "
    "changes. Then go through the keyframes with R, as each can hold a value of its own.",
)


class FlagCondition(ActorCondition):
    within: Count = 3
    visible: Flag = False
    """The scene's author vouches that the picture shows an attribute's changes."""

    @property
    def graded(self) -> str:
        """The name of the flag or attribute."""
        raise NotImplementedError

    def changes(self, reference: Reference, actor: str) -> list[int]:
        """The frames on which gold's value changes."""
        raise NotImplementedError

    def limits(self, reference: Reference) -> Iterator[Limit]:
        for name in self.actors(reference):
            frames = tuple(self.changes(reference, name))
            unseen = None if self.visible else _unseen_change(reference.gold, name, self.graded)
            yield Limit("flag", self.within, name, frames, flag=self.graded, unseen=unseen)

    def share(self, pair: Pair, attempt: Attempt) -> float:
        """Each value counts alike, however briefly it lasts."""
        true, drawn = self.values(pair, attempt.gold)
        right = (true == drawn) * nearness(pair.iou, HIT)
        return fmean(right[pair.judged & (true == v)].mean() for v in set(true[pair.judged]))

    def trust(self, attempt: Attempt) -> float:
        """It falls with the square of the frames by which new changes miss their tolerance."""
        missed = 0.0
        for name in self.actors(attempt.reference):
            due = np.array([0, *self.changes(attempt.reference, name)])
            made, given = (self._onsets(work, name) for work in (attempt, attempt.start))
            missed += sum(max(np.abs(due - f).min() - self.within, 0) for f in made - given)
        return 1 / (1 + (missed / (self.within + 1)) ** 2)

    def _onsets(self, attempt: Attempt, name: str) -> set[int]:
        """A return to the first value is none, as it may be only a keyframe that is not yet set."""
        pair = attempt.pair(name)
        drawn = self.values(pair, attempt.gold)[1] if pair else np.array([""], object)
        return {frame for frame in _starts(drawn) if drawn[frame] != drawn[0]}

    def values(self, pair: Pair, gold: Gold) -> tuple[Values, Values]:
        """Gold's and the track's, on each frame."""
        return true_values(pair.actor, self.graded), drawn_values(pair.track, self.graded, gold)

    def fault(self, pair: Pair, attempt: Attempt, frame: int, value: str) -> Fault:
        """The work is wrong on this frame, about when the flag has this value."""
        if pair.shown[frame] == pair.actor.outside[frame]:
            return of_boxes(attempt, pair.name, np.arange(len(pair.iou)) == frame)
        (true, drawn), flag = self.values(pair, attempt.gold), self.graded
        words = (
            f"{attempt.called(pair.track)} has {flag} = {drawn[frame][:64]} on frame {frame}, "
            f"where it should be {true[frame]}"
        )
        state = f"{flag} is {value[:64]}"
        wanted = on(state, (true == value) & ~pair.actor.outside)
        given = on(state, (drawn == value) & pair.shown)
        kind = OCCLUDED if flag == "occluded" else ATTRIBUTE
        return Fault(kind, frame, pair.name, words, wanted, given, (pair.track,), flag=flag)

    def on_object(self, pair: Pair, attempt: Attempt, frames: Ints, value: str) -> Finding:
        """A flag counts only on a box that is mostly on the object."""
        off = np.zeros_like(pair.judged)
        off[frames] = (pair.iou[frames] < ON_OBJECT) & pair.judged[frames]
        message = f"a box must be on the object while {self.graded} is {value}"
        finding = Finding(bool(off[frames].mean() <= 0.5), None, "a box on the object", message)
        return finding.blaming(of_boxes, attempt, pair.name, off, ON_OBJECT)


class Interval(FlagCondition):
    """`flag`, which is occluded or a checkbox's name, has `value` when it does in gold."""

    flag: Name = "occluded"
    value: Flag = True

    @property
    def graded(self) -> str:
        return self.flag

    def sentences(self, words: Wording) -> Iterator[str]:
        each = f"Each change must be right to within {counted(self.within, 'frame')}."
        if self.flag == "occluded":
            yield (
                "Switch the occluded flag on for just the frames on which something covers a part "
                f"of {words.it(self.actor)}. {each} The flag lasts only until the next keyframe."
            )
        else:
            yield (
                f"The checkbox `{self.flag}` is under Details in the track's row. {each} A "
                "keyframe can hold a value of its own."
            )

    def beyond(self, format: str) -> str | None:
        return f"'{self.flag}' flag"

    def changes(self, reference: Reference, actor: str) -> list[int]:
        return [f for start, end in self._true(reference.gold, actor) for f in (start, end + 1)]

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        true, value = self._true(attempt.gold, pair.name), str(self.value).lower()
        gold_values, values = self.values(pair, attempt.gold)
        marked = (values == value) & pair.shown
        drawn, state = intervals(marked), f"{self.flag} is {value}"
        if len(drawn) != len(true):
            listed = ", ".join(f"{start}-{end}" for start, end in true)
            message = f"{state} in {counted(len(drawn), 'interval')}; it should be in {listed}"
            # The middle of the longest wrong stretch, since its edges may be within the tolerance.
            wrong = intervals(marked != ((gold_values == value) & ~pair.actor.outside))
            frame = sum(max(wrong, key=lambda span: span[1] - span[0])) // 2
            finding = Finding(False, len(drawn), counted(len(true), "interval"), message)
            return finding.blaming(self.fault, pair, attempt, frame, value)
        findings = []
        for (start, end), (first, last) in zip(drawn, true, strict=True):
            for finding, edges in (
                (near(f"{state} first", start, "it should be", first, self.within), (start, first)),
                (
                    near(f"{state} last", end, "it should be", last, self.within),
                    (end + 1, last + 1),
                ),
            ):
                findings.append(
                    finding.blaming(self.fault, pair, attempt, misplaced(*edges), value)
                )
            findings.append(self.on_object(pair, attempt, np.arange(first, last + 1), value))
        return first_failure(findings)

    def _true(self, gold: Gold, name: str) -> list[tuple[int, int]]:
        actor, value = gold[name], str(self.value).lower()
        if self.flag != "occluded" and self.flag not in actor.attributes:
            raise InputError(f"'{name}' has no attribute '{self.flag}'")
        if not (found := intervals((true_values(actor, self.flag) == value) & ~actor.outside)):
            raise InputError(f"{self.flag} is never {value} for '{name}'")
        return found


class AttributeValues(FlagCondition):
    """The attribute `name` takes gold's values in turn, and changes within `within` frames."""

    name: Name

    @property
    def graded(self) -> str:
        return self.name

    def sentences(self, words: Wording) -> Iterator[str]:
        yield (
            f"The attribute `{self.name}` is under Details in the track's row. It must take each "
            f"value in turn, and change to within {counted(self.within, 'frame')}."
        )

    def beyond(self, format: str) -> str | None:
        return f"'{self.name}' attribute"

    def changes(self, reference: Reference, actor: str) -> list[int]:
        frames, true = self._true(reference, actor)
        return list(frames[_starts(true)[1:]].tolist())

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        frames, true = self._true(attempt.reference, pair.name)
        drawn = self.values(pair, attempt.gold)[1][frames]
        starts, true_starts = _starts(drawn), _starts(true)
        required = _spelled(true, frames)
        if drawn[starts].tolist() != true[true_starts].tolist():
            row = sum(max(intervals(drawn != true), key=lambda span: span[1] - span[0])) // 2
            message = f"{self.name} is {_spelled(drawn, frames)}; it should be {required}"
            return failure(required, message).blaming(
                self.fault, pair, attempt, int(frames[row]), true[row]
            )
        findings = []
        for start, due in zip(starts[1:], true_starts[1:], strict=True):
            # Frames that are not judged may go either way.
            expected = int(frames[due - 1] + 1 if start < due else frames[due])
            done, frame = f"{self.name} turns {true[due]}", int(frames[misplaced(start, due)])
            finding = near(done, int(frames[start]), "it should", expected, self.within)
            findings.append(finding.blaming(self.fault, pair, attempt, frame, true[due]))
        for start, span in zip(true_starts, np.split(frames, true_starts[1:]), strict=True):
            findings.append(self.on_object(pair, attempt, span, true[start]))
        return first_failure(
            [Finding(True, None, required, f"{self.name} is {required}"), *findings]
        )

    def flaws(self, reference: Reference) -> Iterator[str]:
        given = Attempt(reference, reference.start)
        for actor in self.actors(reference):
            frames, true = self._true(reference, actor)
            starts, changes = _starts(true), set(self.changes(reference, actor))
            for start, length in zip(starts, np.diff([*starts, len(true)]), strict=True):
                if length <= self.within and changes:
                    yield (
                        f"{self.name} of '{actor}' is {true[start]} for only {length} frames from "
                        f"frame {frames[start]}, which a tolerance of {self.within} could swallow"
                    )
            if changes and self._keyed_in_vain(given, actor) == changes:
                yield (
                    f"the start's keyframes give away when {self.name} of '{actor}' changes; "
                    "add the corruption `resample`"
                )
            for event in reference.gold.events_of("appearance", actor):
                shown = event.details.get("visible_fraction")
                if event.start in changes and isinstance(shown, float) and shown < _LEAST_VISIBLE:
                    yield f"what shows {self.name} of '{actor}' is hidden on frame {event.start}"

    def _keyed_in_vain(self, start: Attempt, actor: str) -> set[int]:
        """The start's inner keyframes on which the value stays as it was."""
        pair = start.pair(actor)
        return {
            key.frame
            for before, key in pairwise((pair.track.keys if pair else None) or ())
            if key.attributes.get(self.name) == before.attributes.get(self.name)
            and key.frame < start.gold.frames - 1
        }

    def _true(self, reference: Reference, name: str) -> tuple[Ints, Values]:
        """The judged frames, and gold's value on each."""
        actor = reference.gold[name]
        if self.name not in actor.attributes:
            cause = f"'{name}' has no attribute '{self.name}'"
            raise InputError(f"{cause}; {suggest(self.name, actor.attributes)}")
        if not len(frames := np.flatnonzero(reference.judged[name])):
            raise InputError(f"'{name}' is judged on no frame")
        return frames, true_values(actor, self.name)[frames]


def _starts(values: Values) -> list[int]:
    """Where each run of one value begins."""
    return [0, *(np.flatnonzero(values[1:] != values[:-1]) + 1).tolist()]


def _spelled(values: Values, frames: Ints) -> str:
    starts = _starts(values)
    runs = [f"{values[start][:64]} from frame {frames[start]}" for start in starts[:8]]
    return ", ".join(runs) + " and so on" * (len(starts) > 8)


def _unseen_change(gold: Gold, name: str, attribute: str) -> int | None:
    """The first frame on which an attribute changes with no event of its actor near."""
    actor = gold[name]
    edges = {
        frame + offset
        for event in gold.events
        if event.kind != "fault" and (name in event.actors or not event.actors)
        for frame in (event.start, event.end + 1)
        for offset in (-1, 0, 1)
    }
    values = enumerate(pairwise(actor.attributes.get(attribute, ())), 1)
    unseen = (f for f, (a, b) in values if a != b and f not in edges and not actor.outside[f])
    return next(unseen, None)
