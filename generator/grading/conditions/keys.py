"""Where the keyframes are, and how many. Pasted interpolation fails each such condition."""

from abc import abstractmethod
from collections.abc import Iterator
from math import ceil
from statistics import fmean
from typing import Self

import numpy as np
from pydantic import model_validator

from generator.base.errors import InputError
from generator.base.fields import Count, Flag, Fraction, NonNegative
from generator.grading.advice import Advice
from generator.grading.attempt import Attempt, Pair
from generator.grading.conditions.base import SLACK, ActorCondition, Finding, failure, first_failure
from generator.grading.faults import Fault, during, of_boxes, of_pair, on
from generator.grading.limits import Limit
from generator.grading.reference import ON_OBJECT, Reference
from generator.grading.wording import Wording, counted, event_noun
from generator.tracks.gold import Event, Gold
from generator.tracks.moments import EventKind, Moment, find_events, frame_of
from generator.tracks.track import Track

_EASING_FRAMES = 2
KEYFRAME_MISSING = Advice(
    "keyframe_missing",
    "A keyframe is missing at a moment that the instruction asks for.",
    "Step to each such moment with D and F, and fit the box there. If it fits already, point "
    "at it and press K.",
    "Step to each such moment, and fit the box there. If it fits already, select it and press "
    "Toggle Keypoint.",
)
FEW_KEYFRAMES = Advice(
    "few_keyframes",
    "The track has fewer keyframes than the instruction asks for.",
    "Add one where the motion changes: drag the box, or point at it and press K.",
    "Add one where the motion changes: drag the box, or select it and press Toggle Keypoint.",
)
MANY_KEYFRAMES = Advice(
    "many_keyframes",
    "The track has too many keyframes.",
    "Go through them with E and R, and press K on each where the motion does not change.",
    "Go through them with Ctrl+Alt+Right, and press Toggle Keypoint on each where the motion "
    "does not change.",
)
NO_KEYFRAMES = Advice(
    "no_keyframes",
    "The export does not say which boxes are keyframes.",
    'Export the task as "CVAT for video".',
    "Export the project as JSON.",
)


def pasted(attempt: Attempt, track: Track, frames: int, dense: bool = False) -> Finding | None:
    """Why this track, on an object with so many frames, was not keyed by hand."""
    required, keys = "keyframes on at most half the frames", _key_frames(track)
    if track.keys is None:
        message = "the file does not say which boxes are keyframes, so it is pasted interpolation"
        kind, given = NO_KEYFRAMES, on("boxes with no keyframes", track.frames)
    elif dense or len(keys) <= frames / 2:
        return None
    else:
        message = (
            f"{attempt.called(track)} has {len(keys)} keyframes on {frames} frames, which is "
            "pasted interpolation; allowed at most half"
        )
        kind, given = MANY_KEYFRAMES, on(f"{len(keys)} keyframes", keys, dated=False)
    wanted, frame = on(f"at most {frames // 2} keyframes", track.frames), int(track.frames[0])
    finding = Finding(False, len(keys) or None, required, message)
    return finding.blaming(Fault, kind, frame, None, "", wanted, given, (track,))


class KeyCondition(ActorCondition):
    dense: Flag = False
    """Allow keyframes on more than half the frames."""

    @abstractmethod
    def placements(self, pair: Pair, attempt: Attempt) -> Iterator[Finding]: ...

    def sentences(self, words: Wording) -> Iterator[str]:
        budget = words.limits.least("most_keys", otherwise=np.inf)
        shortest = min((~words.reference.gold[n].outside).sum() for n in words.reference.targets)
        if not self.dense and budget > shortest / 2:
            yield "Key at most half of an object's frames."

    def limits(self, reference: Reference) -> Iterator[Limit]:
        if not self.dense:
            yield Limit("keyed_share", 0.5, self.actor)

    def beyond(self, format: str) -> str | None:
        return "keyframes" if format == "mot" else None

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        return self._pasted(pair, attempt) or first_failure(self.placements(pair, attempt))

    def share(self, pair: Pair, attempt: Attempt) -> float:
        if self._pasted(pair, attempt):
            return 0
        return fmean(finding.passed for finding in self.placements(pair, attempt))

    def _pasted(self, pair: Pair, attempt: Attempt) -> Finding | None:
        return pasted(attempt, pair.track, int((~pair.actor.outside).sum()), self.dense)


class KeyframeCount(KeyCondition):
    """Outside keyframes are not counted."""

    at_least: Count = 1
    at_most: Count

    def sentences(self, words: Wording) -> Iterator[str]:
        most = counted(self.at_most, "keyframe")
        least = "exactly" if self.at_least == self.at_most else f"{self.at_least} to"
        several = f" for {words.it(self.actor)}" * (len(words.reference.targets) > 1)
        yield f"Use {least if self.at_least > 1 else 'at most'} {most}{several}."
        yield from super().sentences(words)

    def limits(self, reference: Reference) -> Iterator[Limit]:
        yield from super().limits(reference)
        yield Limit("most_keys", self.at_most, self.actor)
        if self.at_least > 1 or self.at_most == 1:
            yield Limit("least_keys", self.at_least, self.actor)

    def placements(self, pair: Pair, attempt: Attempt) -> Iterator[Finding]:
        frames = _key_frames(pair.track)
        required = " to ".join(map(str, dict.fromkeys([self.at_least, self.at_most])))
        given = counted(len(frames), "keyframe")
        message = f"{attempt.called(pair.track)} has {given}; needs {required}"
        finding = Finding(
            self.at_least <= len(frames) <= self.at_most, len(frames), required, message
        )
        kind = MANY_KEYFRAMES if len(frames) > self.at_most else FEW_KEYFRAMES
        claims = on(f"{required} keyframes", ~pair.actor.outside), on(given, frames, dated=False)
        yield finding.blaming(of_pair, kind, pair, frames[: self.at_most + 1][-1], *claims)

    def credit(self, attempt: Attempt) -> float:
        """Too few keyframes are only unfinished work, which the other conditions measure."""
        pairs = filter(None, map(attempt.pair, self.actors(attempt.reference)))
        most = max((len(_key_frames(pair.track)) for pair in pairs), default=0)
        return min(self.at_most / most, 1) if most else 1


class KeyframesAt(KeyCondition):
    """A keyframe on the object near both edges of each of these `events`, and near `frames`."""

    events: tuple[EventKind, ...] = ()
    frames: tuple[Moment, ...] = ()
    within: Count = 5
    middle: Fraction | None = None
    """Also a keyframe in this share of the clip, around its middle."""
    iou: Fraction = ON_OBJECT
    turn_seen_by: NonNegative = 0
    """Degrees. A turn's edge may be taken to lie anywhere in its first or last so many."""

    @model_validator(mode="after")
    def _asks_for_something(self) -> Self:
        if not self.events and not self.frames and self.middle is None:
            raise ValueError("give at least one of events, frames and middle")
        return self

    def sentences(self, words: Wording) -> Iterator[str]:
        moments = [
            *(self._told(kind, words) for kind in self.events),
            *map(words.frame, self.frames),
        ]
        near = f"within {counted(self.within, 'frame')} of" if self.within else "on"
        places = [f"{near} {', and '.join(moments)}"] * bool(moments)
        if self.middle is not None:
            places.append(words.frames(*self._middle(words.reference.gold), known=True))
        several = f" for {words.it(self.actor)}" * (len(words.reference.targets) > 1)
        yield f"Put a keyframe of IoU {self.iou:g}{several} {', and one '.join(places)}."
        yield from super().sentences(words)

    def limits(self, reference: Reference) -> Iterator[Limit]:
        yield from super().limits(reference)
        for name in self.actors(reference):
            for first, last, _ in self._moments(reference.gold, name):
                yield Limit("key", self.within, name, (first,), self.iou, last - first)
            if self.middle is not None:
                yield Limit("middle", 0, name, self._middle(reference.gold), self.iou)

    def placements(self, pair: Pair, attempt: Attempt) -> Iterator[Finding]:
        for first, last, reason in self._moments(attempt.gold, pair.name):
            low, high = first - self.within, last + self.within
            yield key_between(pair, attempt, low, high, reason, KEYFRAME_MISSING, self.iou)
        if self.middle is not None:
            low, high = self._middle(attempt.gold)
            reason = "that is the middle of the clip"
            yield key_between(pair, attempt, low, high, reason, KEYFRAME_MISSING, self.iou)

    def _middle(self, gold: Gold) -> tuple[int, int]:
        centre, reach = (gold.frames - 1) / 2, (gold.frames - 1) * (self.middle or 0) / 2
        low = ceil(centre - reach - SLACK)
        return low, max(low, int(centre + reach + SLACK))

    def _moments(self, gold: Gold, name: str) -> Iterator[tuple[int, int, str]]:
        """The first and last frame on which each may be taken to happen, and what it is."""
        for at in self.frames:
            frame = frame_of(at, gold, name)
            yield frame, frame, f"frame {frame} is asked for"
        for kind in self.events:
            if not (events := find_events(gold, kind, name)):
                raise InputError(f"'{name}' has no '{kind}' event")
            for event in events:
                start, end, blur = event.start, event.end, self._blur(event)
                if start == end:
                    yield start, start, f"the {event_noun(kind)} is on frame {start}"
                else:
                    yield start, start + blur, f"the {event_noun(kind)} starts on frame {start}"
                    yield end - blur, end, f"the {event_noun(kind)} ends on frame {end}"

    def _told(self, kind: str, words: Wording) -> str:
        if kind == "clip":
            return "the first and the last frame"
        gold, names = words.reference.gold, self.actors(words.reference)
        events = [event for name in names for event in find_events(gold, kind, name)]
        told = f"{'the' if len(events) == 1 else 'each'} {event_noun(kind)}"
        if any(event.start != event.end for event in events):
            told = f"each end of {told}"
        if kind == "turn" and self.turn_seen_by:
            return f"{told} (its first and last {self.turn_seen_by:g}°)"
        return told + f" (there are {len(events)})" * (len(events) > 1 and len(names) == 1)

    def _blur(self, event: Event) -> int:
        """How long a turn takes over its first or last degrees, where it eases in or out."""
        whole, frames = event.details.get("degrees"), event.end - event.start
        if event.kind != "turn" or not self.turn_seen_by or not isinstance(whole, int | float):
            return 0
        return min(ceil(frames * self.turn_seen_by / abs(whole)) + _EASING_FRAMES, frames // 2)


def key_between(
    pair: Pair,
    attempt: Attempt,
    low: int,
    high: int,
    reason: str,
    kind: Advice,
    iou: float = ON_OBJECT,
) -> Finding:
    """Whether the track has a keyframe of this IoU on one of the frames from `low` to `high`."""
    last = len(pair.shown) - 1
    aim = min(max((low + high) // 2, 0), last)
    low, high = max(low, 0), min(high, last)
    required = f"a keyframe in frames {low}-{high}" if low < high else f"a keyframe on frame {low}"
    frames = _key_frames(pair.track)
    if not (inside := [frame for frame in frames if low <= frame <= high]):
        nearest = min(frames, key=lambda frame: abs(frame - aim))
        given = f"the nearest keyframe on frame {nearest}"
        message = f"{attempt.called(pair.track)} needs {required}, as {reason}; it has {given}"
        claims = during("a keyframe on the object", (low, high)), on(given, frames, dated=False)
        return Finding(False, nearest, required, message).blaming(of_pair, kind, pair, aim, *claims)
    for frame in inside:
        if pair.iou[frame] >= iou - SLACK or not (pair.judged[frame] or pair.surplus[frame]):
            return Finding(True, frame, required, f"a keyframe on frame {frame}; {reason}")
    finding = failure(f"IoU {iou:g}", f"needs {required} with IoU {iou:g} or more, as {reason}")
    off = np.bincount(inside, minlength=last + 1) > 0
    return finding.blaming(of_boxes, attempt, pair.name, off, iou)


def _key_frames(track: Track) -> list[int]:
    return [key.frame for key in track.keys or () if not key.outside]
