"""Where the keyframes are. Pasted interpolation fails each of these."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil
from typing import Self

import numpy as np
from pydantic import model_validator

from generator.base.errors import InputError
from generator.base.fields import Count, Flag, Fraction, NonNegative
from generator.grading.attempt import ON_OBJECT, Attempt, Pair
from generator.grading.conditions.base import (
    SLACK,
    ActorCondition,
    Finding,
    failure,
    first_failure,
)
from generator.grading.conditions.contrast import during, on, where
from generator.grading.reference import Reference
from generator.tracks.gold import Event, Gold
from generator.tracks.moments import EventKind, Moment, find_events, frame_of
from generator.tracks.track import Track

_EASING_FRAMES = 2


def pasted(track: Track, frames: int, dense: bool = False) -> Finding | None:
    """Why this track, on an object with so many frames, was not keyed by hand."""
    required = "keyframes on at most half the frames"
    if track.keys is None:
        message = "the file does not say which boxes are keyframes, so it is pasted interpolation"
        finding = failure(required, message, int(track.frames[0]))
        given = on("boxes with no keyframes", track.frames)
    else:
        count = sum(not key.outside for key in track.keys)
        if dense or count <= frames / 2:
            return None
        message = (
            f"{count} keyframes on {frames} frames is pasted interpolation; allowed at most half"
        )
        finding = Finding(False, count, required, message, int(track.frames[0]))
        given = on(f"{count} keyframes", _key_frames(track)).undated()
    return finding.showing(on(f"at most {frames // 2} keyframes", track.frames), given, track)


class KeyCondition(ActorCondition):
    dense: Flag = False
    """Allow keyframes on more than half the frames."""

    @abstractmethod
    def placement(self, pair: Pair, gold: Gold) -> Finding: ...

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        refusal = pasted(pair.track, int((~pair.actor.outside).sum()), self.dense)
        return refusal or self.placement(pair, attempt.reference.gold)


class KeyframeCount(KeyCondition):
    """Outside keyframes are not counted."""

    at_least: Count = 1
    at_most: Count

    def placement(self, pair: Pair, gold: Gold) -> Finding:
        frames = _key_frames(pair.track)
        required = " to ".join(map(str, dict.fromkeys([self.at_least, self.at_most])))
        message = f"the track has {len(frames)} keyframes; needs {required}"
        passed = self.at_least <= len(frames) <= self.at_most
        finding = Finding(passed, len(frames), required, message, frames[: self.at_most + 1][-1])
        given = on(f"{len(frames)} keyframe{'s' * (len(frames) > 1)}", frames).undated()
        return finding.showing(
            where(f"{required} keyframes", ~pair.actor.outside), given, pair.track
        )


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

    def placement(self, pair: Pair, gold: Gold) -> Finding:
        wanted = [
            (first - self.within, last + self.within, reason)
            for first, last, reason in self.moments(gold, pair.name)
        ]
        if self.middle is not None:
            centre, reach = (gold.frames - 1) / 2, (gold.frames - 1) * self.middle / 2
            low, high = int(np.ceil(centre - reach - SLACK)), int(centre + reach + SLACK)
            wanted.append((low, max(low, high), f"the middle of the clip is at {round(centre)}"))
        return first_failure(_key_between(pair, *item, self.iou) for item in wanted)

    def exact_frames(self, reference: Reference) -> Iterator[int]:
        for name in self.actors(reference) if self.within < 2 else ():
            yield from (frame for frame, *_ in self.moments(reference.gold, name))

    def moments(self, gold: Gold, name: str) -> Iterator[tuple[int, int, str]]:
        """The first and last frame on which each may be taken to happen, and what it is."""
        for at in self.frames:
            frame = frame_of(at, gold, name)
            yield frame, frame, f"the frame asked for is at {frame}"
        for kind in self.events:
            if not (events := find_events(gold, kind, name)):
                raise InputError(f"'{name}' has no '{kind}' event")
            word = {"occluded": "occlusion"}.get(kind, kind.replace("_", " "))
            for event in events:
                start, end, blur = event.start, event.end, frames_to_turn(event, self.turn_seen_by)
                if start == end:
                    yield start, start, f"a {word} is at {start}"
                else:
                    yield start, start + blur, f"the start of the {word} is at {start}"
                    yield end - blur, end, f"the end of the {word} is at {end}"


class KeyframesAtCuts(KeyCondition):
    """A keyframe on each side of each cut, this near the frame next to it."""

    within: Count = 1

    def placement(self, pair: Pair, gold: Gold) -> Finding:
        return first_failure(
            _key_between(pair, low, low + self.within, f"a new shot begins at {cut}", ON_OBJECT)
            for cut in _cuts(gold)
            for low in (cut - 1 - self.within, cut)
        )


class CleanCuts(KeyCondition):
    """Each shot has a keyframe on the object, and no box is interpolated across a cut."""

    def placement(self, pair: Pair, gold: Gold) -> Finding:
        cuts = _cuts(gold)
        required = "no box interpolated across a cut"
        findings = [Finding(True, 0, required, required)]
        for start, stop in pairwise([0, *cuts, gold.frames]):
            if pair.judged[start:stop].any():
                findings.append(_key_between(pair, start, stop - 1, "that is a shot", ON_OBJECT))
        keys = pair.track.keys or ()
        for key, following in zip(keys, [*keys[1:], None], strict=True):
            # An outside key on the cut closes the old shot, and a last key holds to the end.
            last = gold.frames - 1 if following is None else following.frame - following.outside
            crossed = [cut for cut in cuts if key.frame < cut <= last]
            between = (gold.frames if following is None else following.frame) - key.frame - 1
            if crossed and between and not key.outside:
                message = (
                    f"the box runs on from the keyframe at {key.frame} across the cut at "
                    f"{crossed[0]}; put keyframes on frames {crossed[0] - 1} and {crossed[0]}"
                )
                finding = Finding(False, between, required, message, key.frame + 1)
                wanted = on("keyframes", [crossed[0] - 1, crossed[0]])
                given = during("boxes without keyframes", (key.frame + 1, key.frame + between))
                findings.append(finding.showing(wanted, given, pair.track))
        return first_failure(findings)


def frames_to_turn(event: Event, degrees: float) -> int:
    """How long a turn takes over its first or last degrees, where it eases in or out."""
    whole, frames = event.details.get("degrees"), event.end - event.start
    if event.kind != "turn" or not degrees or not isinstance(whole, int | float):
        return 0
    return min(ceil(frames * degrees / abs(whole)) + _EASING_FRAMES, frames // 2)


def _cuts(gold: Gold) -> list[int]:
    if not (cuts := [event.start for event in gold.events_of("cut")]):
        raise InputError("the clip has no cut")
    return cuts


def _key_between(pair: Pair, low: int, high: int, reason: str, least_iou: float) -> Finding:
    last = len(pair.shown) - 1
    aim = min(max((low + high) // 2, 0), last)
    low, high = max(low, 0), min(high, last)
    required = f"a keyframe in frames {low}-{high}" if low < high else f"a keyframe on frame {low}"
    frames, wanted = _key_frames(pair.track), during("a keyframe on the object", (low, high))
    inside = [frame for frame in frames if low <= frame <= high]
    if not inside:
        nearest = min(frames, key=lambda frame: abs(frame - aim))
        message = f"needs {required}, as {reason}; the nearest is at {nearest}"
        given = on(f"the nearest keyframe on frame {nearest}", frames).undated()
        return Finding(False, nearest, required, message, aim).showing(wanted, given, pair.track)
    if good := list(_on_object(pair, inside, least_iou)):
        return Finding(True, good[0], required, f"a keyframe at {good[0]}; {reason}", good[0])
    message = (
        f"the keyframe at {inside[0]} has IoU {pair.iou[inside[0]]:.2f} with '{pair.name}'; "
        f"needs at least {least_iou:g}"
    )
    finding = Finding(False, float(pair.iou[inside[0]]), f"IoU {least_iou:g}", message, inside[0])
    return finding.showing(wanted, on("a keyframe off the object", inside), pair.track)


def _key_frames(track: Track) -> list[int]:
    return [key.frame for key in track.keys or () if not key.outside]


def _on_object(pair: Pair, frames: list[int], least_iou: float) -> Iterable[int]:
    return (
        f
        for f in frames
        if pair.iou[f] >= least_iou - SLACK or not (pair.judged[f] or pair.surplus[f])
    )
