"""The size and the angle of boxes, and whether they cover hidden parts."""

from collections.abc import Iterator
from typing import Self

import numpy as np

from generator.base.arrays import Bools, Floats
from generator.base.errors import InputError
from generator.base.fields import Count, NonNegative
from generator.grading.advice import Advice
from generator.grading.attempt import Attempt, Pair
from generator.grading.conditions.base import (
    ActorCondition,
    Condition,
    Finding,
    Restraint,
    at_most,
    failure,
    first_failure,
)
from generator.grading.conditions.following import LAPSE
from generator.grading.faults import Fault, of_boxes, of_pair, on
from generator.grading.limits import Limit
from generator.grading.reference import ON_OBJECT, Reference, much_hidden
from generator.grading.wording import Wording, counted
from generator.tracks.geometry import box_area, iou
from generator.tracks.moments import Moment, frame_of
from generator.tracks.track import intervals

_TELLING_FRAMES = 5
_CLEARLY_NEARER = 0.2
_WORST_ANGLE = 90.0
SIZE = Advice(
    "size",
    "The box does not keep to the size of {it}.",
    "Wherever the two differ, drag the box's corners to fit, which adds a keyframe.",
)
ANGLE = Advice(
    "angle",
    "The box does not turn as {it} does.",
    "Point at the box and drag the round handle above it, on several frames of each turn.",
    "Select the box and drag the handle above it, on several frames of each turn.",
)
TILTED = Advice(
    "tilted",
    "The box of {it} is rotated, and should be upright.",
    "On each keyframe, drag the round handle above the box until it stands straight.",
    "On each keyframe, select the box and drag the handle above it until it stands straight.",
)
CROPPED = Advice(
    "cropped",
    "Boxes go round only the part that shows.",
    "Where something covers the object, drag the box's edges out over the hidden part too.",
)


class Area(ActorCondition):
    """On `frame` the box is on the object, and its area is within this share of gold's."""

    frame: Moment
    within: NonNegative = 0.25

    def sentences(self, words: Wording) -> Iterator[str]:
        yield (
            f"On {words.frame(self.frame)}, the area of the box round {words.it(self.actor)} must "
            f"be right to within {self.within * 100:g}%."
        )

    def limits(self, reference: Reference) -> Iterator[Limit]:
        for name in self.actors(reference):
            yield Limit("area", self.within, name, (frame_of(self.frame, reference.gold, name),))

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        frame = frame_of(self.frame, attempt.gold, pair.name)
        if not pair.judged[frame]:
            raise InputError(f"'{pair.name}' does not show on frame {frame}")
        if pair.iou[frame] > 0:
            box = pair.track.boxes[np.searchsorted(pair.track.frames, frame)]
            ratio = float(box_area(box) / box_area(pair.actor.boxes[frame]))
            given = f"{ratio:.2f} times the area"
            what = f"{attempt.called(pair.track)} has {given} on frame {frame}: its error"
            finding = at_most(what, abs(ratio - 1), self.within)
            if not finding.passed or pair.iou[frame] >= ON_OBJECT:
                wanted = on(f"this box, its area within {self.within:.0%},", [frame])
                return finding.blaming(of_pair, SIZE, pair, frame, wanted, on(given, [frame]))
        there = np.arange(len(pair.iou)) == frame
        return failure("a box on the object").blaming(
            of_boxes, attempt, pair.name, there, ON_OBJECT
        )


class Angle(ActorCondition):
    """Mean angle error in degrees. Boxes that look the same have the same angle."""

    within: NonNegative = 10.0
    unboxed: NonNegative | None = None
    """The error of a frame with no box on the object. With none given, boxes count as they are."""

    def completed(self, words: Wording) -> Self:
        """Otherwise, leaving out the frames with a wrong angle would mend the mean."""
        return self.model_copy(update={"unboxed": _WORST_ANGLE}) if self.unboxed is None else self

    def sentences(self, words: Wording) -> Iterator[str]:
        unboxed = self.unboxed and f" A frame without a box on it counts as {self.unboxed:g}°."
        yield (
            f"The box must turn with {words.it(self.actor)}, to within {self.within:g}° on "
            f"average. Any side may be its top.{unboxed or ''}"
        )

    def limits(self, reference: Reference) -> Iterator[Limit]:
        yield Limit("angle", self.within, self.actor)

    def beyond(self, format: str) -> str | None:
        return "rotation" if format == "mot" else None

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        errors, counts = _angle_errors(pair), pair.judged & pair.shown
        off = pair.judged & (pair.iou < ON_OBJECT)
        if self.unboxed is not None:
            errors[off], counts = self.unboxed, pair.judged
        if not counts.any():
            return failure("a box on the object").blaming(of_boxes, attempt, pair.name, off)
        what = f"the mean angle error of {attempt.called(pair.track)}, in degrees,"
        finding = at_most(what, float(errors[counts].mean()), self.within)
        if errors[counts & off].sum() > errors[counts & ~off].sum() and self.unboxed:
            return finding.blaming(of_boxes, attempt, pair.name, off, ON_OBJECT)
        errors[~counts | (off & bool(self.unboxed))] = 0
        wanted = on(f"an angle within {self.within:g}°", pair.judged)
        given = on(f"an angle up to {errors.max():.0f}° off", errors > self.within)
        frame = int(errors.argmax())
        words = f"its long side is {errors[frame]:.0f}° off on frame {frame}"
        return finding.blaming(Fault, ANGLE, frame, pair.name, words, wanted, given, (pair.track,))

    def share(self, pair: Pair, attempt: Attempt) -> float:
        near = np.clip(2 - _angle_errors(pair) / max(self.within, 1), 0, 1)
        return float((near * (pair.iou >= ON_OBJECT))[pair.judged].mean())


class Upright(Restraint):
    """No actor's box is rotated by over `within` degrees for over `lapse` frames in a row."""

    required = "upright boxes"
    within: NonNegative = 5.0
    lapse: Count = LAPSE

    def sentences(self, words: Wording) -> Iterator[str]:
        frames = counted(self.lapse, "frame")
        yield f"No box may tilt by over {self.within:g}° for over {frames} running."

    def limits(self, reference: Reference) -> Iterator[Limit]:
        yield Limit("tilt", self.within, span=self.lapse)

    def breaches(self, pair: Pair, attempt: Attempt) -> Iterator[Finding]:
        tilted = np.zeros_like(pair.shown)
        tilted[pair.track.frames] = np.abs((pair.track.angles + 45) % 90 - 45) > self.within
        for start, end in intervals(tilted):
            if end - start >= self.lapse:
                message = f"{attempt.called(pair.track)} is rotated in frames {start}-{end}"
                claims = on("an upright box", pair.judged), on("a rotated box", tilted)
                finding = Finding(False, end - start + 1, "an upright box", message)
                yield finding.blaming(of_pair, TILTED, pair, start, *claims)


class HiddenParts(Condition):
    """Where much of an actor is hidden, most boxes go round all of it and not just what shows."""

    def sentences(self, words: Wording) -> Iterator[str]:
        yield words.what_a_box_covers

    def find(self, attempt: Attempt) -> Finding:
        by_label: dict[str, list[str]] = {}
        for name in attempt.reference.targets:
            by_label.setdefault(attempt.gold[name].label, []).append(name)
        return first_failure(self._of_label(attempt, names) for names in by_label.values())

    def credit(self, attempt: Attempt) -> float:
        cropped = sum(self._cropped(attempt.settled, n)[1].sum() for n in attempt.reference.targets)
        return 1 - int(cropped) / int(attempt.reference.counted.sum())

    def _cropped(self, attempt: Attempt, name: str) -> tuple[int, Bools]:
        """The boxes on it while it is much hidden, and the frames where one fits what shows."""
        actor, own = attempt.gold[name], attempt.matches_of(name)
        own = own.where(much_hidden(actor)[own.frames])
        on_visible = iou(attempt.boxes.boxes[own.columns], actor.visible_boxes[own.frames])
        cropped = np.zeros(attempt.gold.frames, bool)
        cropped[own.frames] = on_visible > own.iou + _CLEARLY_NEARER
        return len(own.frames), cropped

    def _of_label(self, attempt: Attempt, names: list[str]) -> Finding:
        found = {name: self._cropped(attempt, name) for name in names}
        telling = sum(count for count, _ in found.values())
        cropped = sum(int(frames.sum()) for _, frames in found.values())
        required = "boxes that cover hidden parts"
        if telling < _TELLING_FRAMES or cropped <= telling / 2:
            return Finding(True, cropped, required, required)
        message = f"{cropped} of the {telling} boxes on a much hidden object go round what shows"
        name = max(names, key=lambda name: int(found[name][1].sum()))
        return Finding(False, cropped, required, message).blaming(
            _cropping, attempt, name, found[name][1]
        )


def _cropping(attempt: Attempt, name: str, cropped: Bools) -> Fault:
    frame, own = int(cropped.argmax()), attempt.matches_of(name)
    track = attempt.tracks[own.predicted_owners[own.frames == frame][0]]
    words = f"{attempt.called(track)} leaves out the hidden part on frame {frame}"
    wanted = on("a box round the hidden part too", much_hidden(attempt.gold[name]))
    return Fault(
        CROPPED, frame, name, words, wanted, on("a box round what shows", cropped), (track,)
    )


def _angle_errors(pair: Pair) -> Floats:
    """On each frame, between the long axes; 0 where either has no box."""
    frames, errors = pair.track.frames, np.zeros_like(pair.iou)
    drawn, true = (
        np.where(boxes[:, 3] - boxes[:, 1] > boxes[:, 2] - boxes[:, 0], angles + 90, angles)
        for boxes, angles in (
            (pair.track.boxes, pair.track.angles),
            (pair.actor.boxes[frames], pair.actor.angles[frames]),
        )
    )
    errors[frames] = np.abs((drawn - true + 90) % 180 - 90)
    return np.where(pair.judged, errors, 0)
