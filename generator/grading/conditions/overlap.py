"""How well the boxes fit."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from generator.base.arrays import Bools, Floats
from generator.base.errors import InputError
from generator.base.fields import Fraction, NonNegative
from generator.grading.attempt import ON_OBJECT, Attempt, Pair
from generator.grading.conditions.base import (
    SLACK,
    ActorCondition,
    Finding,
    at_least,
    at_most,
    failure,
)
from generator.grading.conditions.contrast import on, where
from generator.grading.conditions.pointing import (
    at_lapse,
)
from generator.grading.reference import Reference
from generator.tracks.geometry import box_area
from generator.tracks.gold import Gold
from generator.tracks.moments import Moment, frame_of


class WindowCondition(ActorCondition):
    """Looks at the frames from `start` to `end`; by default, the whole clip."""

    start: Moment | None = None
    end: Moment | None = None

    def window(self, gold: Gold, actor: str) -> tuple[int, int]:
        start = 0 if self.start is None else frame_of(self.start, gold, actor)
        return start, gold.frames - 1 if self.end is None else frame_of(self.end, gold, actor)

    def counted(self, pair: Pair, gold: Gold) -> Bools:
        """The frames of the window on which gold or the track has a box that is judged."""
        start, end = self.window(gold, pair.name)
        frames = np.arange(gold.frames)
        inside = (frames >= start) & (frames <= end)
        if not (inside & pair.judged).any():
            raise InputError(f"'{pair.name}' does not show in frames {start}-{end}")
        counted: Bools = inside & (pair.judged | pair.surplus)
        return counted

    def subject(self, pair: Pair, gold: Gold) -> str:
        if self.start is None and self.end is None:
            return f"IoU with '{pair.name}'"
        start, end = self.window(gold, pair.name)
        return f"IoU with '{pair.name}' in frames {start}-{end}"


class MeanIou(WindowCondition):
    """Over the frames where either track has a box; a missing or surplus box counts 0."""

    at_least: Fraction = 0.6

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        gold = attempt.reference.gold
        counted = self.counted(pair, gold)
        mean, subject = float(pair.iou[counted].mean()), self.subject(pair, gold)
        finding = at_least(f"mean {subject}", mean, self.at_least)
        return _at_worst(finding, f"mean IoU {self.at_least:g}", mean, counted, pair, attempt)


class MinIou(WindowCondition):
    at_least: Fraction = 0.5

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        gold = attempt.reference.gold
        counted = self.counted(pair, gold)
        frame = _worst(pair.iou, counted)
        subject = f"the lowest {self.subject(pair, gold)}, at frame {frame},"
        return at_least(subject, float(pair.iou[frame]), self.at_least, frame).showing(
            where(f"IoU {self.at_least:g} or more", counted),
            where(f"IoU under {self.at_least:g}", counted & (pair.iou < self.at_least - SLACK)),
            pair.track,
        )


class Improved(WindowCondition):
    """Mean IoU is higher than the start's `by` this much."""

    by: Fraction = 0.1
    start_at_most: Fraction = 1.0
    """An instance certifies only if its start is this bad."""

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        gold = attempt.reference.gold
        counted = self.counted(pair, gold)
        mean, before = float(pair.iou[counted].mean()), self._before(attempt.start, pair.name)
        subject = f"the rise in mean {self.subject(pair, gold)}"
        finding = at_least(subject, mean - before, self.by)
        return _at_worst(finding, f"mean IoU {before + self.by:.2f}", mean, counted, pair, attempt)

    def flaws(self, reference: Reference) -> Iterable[str]:
        start = Attempt(reference, reference.start)
        for name in self.actors(reference):
            if (before := self._before(start, name)) > self.start_at_most + SLACK:
                yield f"the start's mean IoU is {before:.3f}, above {self.start_at_most:g}"

    def _before(self, start: Attempt, name: str) -> float:
        if (pair := start.pair(name)) is None:
            return 0.0
        return float(pair.iou[self.counted(pair, start.reference.gold)].mean())


class Area(ActorCondition):
    """On `frame` the box is on the object, and its area is within this share of gold's."""

    frame: Moment
    within: NonNegative = 0.25

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        frame = frame_of(self.frame, attempt.reference.gold, pair.name)
        if not pair.judged[frame]:
            raise InputError(f"'{pair.name}' does not show on frame {frame}")
        row = int(np.searchsorted(pair.track.frames, frame))
        wanted = on(f"this box, its area within {self.within:.0%},", [frame])
        if pair.iou[frame] > 0:
            ratio = float(box_area(pair.track.boxes[row]) / box_area(pair.actor.boxes[frame]))
            subject = f"the area at frame {frame} is {ratio:.2f} times the true one: its error"
            finding = at_most(subject, abs(ratio - 1), self.within, frame)
            if not finding.passed or pair.iou[frame] >= ON_OBJECT:
                return finding.showing(
                    wanted, on(f"{ratio:.2f} times the area", [frame]), pair.track
                )
        finding = failure(
            "a box on the object", f"no box is on '{pair.name}' at frame {frame}", frame
        )
        return finding.showing(wanted, on("no box on it", [frame]), pair.track)


class Angle(ActorCondition):
    """Mean angle error in degrees. Boxes that look the same have the same angle."""

    within: NonNegative = 10.0

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        rows = pair.judged[pair.track.frames]
        frames = pair.track.frames[rows]
        if not len(frames):
            first = int(pair.judged.argmax())
            finding = failure("a box on the object", f"no box is on '{pair.name}'", first)
            return finding.showing(
                where("a box", pair.judged), on("a box", pair.track.frames), pair.track
            )
        drawn = _long_axis(pair.track.boxes[rows], pair.track.angles[rows])
        true = _long_axis(pair.actor.boxes[frames], pair.actor.angles[frames])
        error = np.abs((drawn - true + 90) % 180 - 90)
        worst = int(frames[error.argmax()])
        finding = at_most(
            "the mean angle error in degrees", float(error.mean()), self.within, worst
        )
        return finding.showing(
            where(f"an angle within {self.within:g}°", pair.judged),
            on(f"an angle up to {error.max():.0f}° off", frames[error > self.within]),
            pair.track,
        )


def _at_worst(
    finding: Finding, wanted: str, mean: float, counted: Bools, pair: Pair, attempt: Attempt
) -> Finding:
    """A finding on mean IoU, pointing at the worst of the frames that pull it down."""
    finding = replace(finding, frame=(frame := _worst(pair.iou, counted)))
    if finding.passed:
        return finding
    given = where(f"mean IoU {mean:.2f}, weakest", counted & (pair.iou <= mean + SLACK))
    return finding.at(
        at_lapse(attempt, pair.name, frame, where(f"{wanted} or more", counted), given)
    )


def _long_axis(boxes: Floats, angles: Floats) -> Floats:
    return np.where(boxes[:, 3] - boxes[:, 1] > boxes[:, 2] - boxes[:, 0], angles + 90, angles)


def _worst(values: Floats, among: Bools) -> int:
    return int(np.where(among, values, np.inf).argmin())
