"""How well the boxes fit."""

from collections.abc import Iterator
from statistics import fmean

import numpy as np

from generator.base.arrays import Bools
from generator.base.errors import InputError
from generator.base.fields import Fraction
from generator.grading.attempt import Attempt, Pair, nearness
from generator.grading.conditions.base import (
    SLACK,
    ActorCondition,
    Condition,
    Finding,
    at_least,
    first_failure,
)
from generator.grading.conditions.surplus import few_strays
from generator.grading.faults import of_boxes, of_weakest
from generator.grading.limits import Limit
from generator.grading.reference import Reference
from generator.grading.wording import Wording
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

    def subject(self, pair: Pair, attempt: Attempt) -> str:
        start, end = self.window(attempt.gold, pair.name)
        where = "" if self.start is None and self.end is None else f" in frames {start}-{end}"
        return f"IoU of {attempt.called(pair.track)}{where}"

    def scope(self, words: Wording) -> str:
        several = len(words.reference.targets) > 1
        return f"with {words.it(self.actor)} " * several + words.frames(self.start, self.end)


class MeanIou(WindowCondition):
    """Over the frames where either track has a box; a missing or surplus box counts 0."""

    at_least: Fraction = 0.6

    def sentences(self, words: Wording) -> Iterator[str]:
        yield f"Mean IoU {self.scope(words)} must reach {self.at_least:g}."

    def limits(self, reference: Reference) -> Iterator[Limit]:
        for name in self.actors(reference):
            yield Limit("mean_iou", self.at_least, name, self.window(reference.gold, name))

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        counted = self.counted(pair, attempt.gold)
        mean, subject = float(pair.iou[counted].mean()), self.subject(pair, attempt)
        bad = counted & (pair.iou < self.at_least)
        finding = at_least(f"mean {subject}", mean, self.at_least)
        return finding.blaming(of_boxes, attempt, pair.name, bad, self.at_least)

    def share(self, pair: Pair, attempt: Attempt) -> float:
        return pair.fit(self.at_least, self.counted(pair, attempt.gold))


class MinIou(WindowCondition):
    """On every frame where either track has a box."""

    at_least: Fraction = 0.5

    def sentences(self, words: Wording) -> Iterator[str]:
        yield f"IoU {self.scope(words)} must reach {self.at_least:g} on every frame."

    def limits(self, reference: Reference) -> Iterator[Limit]:
        for name in self.actors(reference):
            yield Limit("min_iou", self.at_least, name, self.window(reference.gold, name))

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        counted = self.counted(pair, attempt.gold)
        lowest, subject = float(pair.iou[counted].min()), self.subject(pair, attempt)
        bad = counted & (pair.iou < self.at_least - SLACK)
        finding = at_least(f"the lowest {subject}", lowest, self.at_least)
        return finding.blaming(of_boxes, attempt, pair.name, bad, self.at_least)

    def share(self, pair: Pair, attempt: Attempt) -> float:
        return pair.fit(self.at_least, self.counted(pair, attempt.gold))


class Improved(WindowCondition):
    """Mean IoU is higher than the start's `by` this much."""

    by: Fraction = 0.1
    start_at_most: Fraction = 1.0
    """An instance certifies only if its start is this bad."""

    def sentences(self, words: Wording) -> Iterator[str]:
        yield f"Mean IoU {self.scope(words)} must rise by {self.by:g}."

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        counted, before = self.counted(pair, attempt.gold), self._before(attempt.start, pair.name)
        rise, wanted = float(pair.iou[counted].mean()) - before, before + self.by
        finding = at_least(f"the rise in mean {self.subject(pair, attempt)}", rise, self.by)
        return finding.blaming(of_boxes, attempt, pair.name, counted & (pair.iou < wanted), wanted)

    def share(self, pair: Pair, attempt: Attempt) -> float:
        wanted = max(self._before(attempt.start, pair.name) + self.by, 0.5)
        return pair.fit(min(wanted, 1), self.counted(pair, attempt.gold))

    def flaws(self, reference: Reference) -> Iterator[str]:
        start = Attempt(reference, reference.start)
        for name in self.actors(reference):
            if (before := self._before(start, name)) > self.start_at_most + SLACK:
                yield f"the start's mean IoU is {before:.3f}, above {self.start_at_most:g}"

    def _before(self, start: Attempt, name: str) -> float:
        if (pair := start.pair(name)) is None:
            return 0.0
        return float(pair.iou[self.counted(pair, start.gold)].mean())


class MatchedIou(Condition):
    """Mean IoU over all gold boxes, matched frame by frame; an unmatched one counts 0."""

    at_least: Fraction = 0.6

    def sentences(self, words: Wording) -> Iterator[str]:
        yield f"Mean IoU over all true boxes must reach {self.at_least:g}."

    def limits(self, reference: Reference) -> Iterator[Limit]:
        yield Limit("mean_iou", self.at_least, frames=(0, reference.gold.frames - 1))

    def find(self, attempt: Attempt) -> Finding:
        mean = float(attempt.matched[attempt.reference.counted].mean())
        finding = at_least("matched IoU", mean, self.at_least)
        finding = finding.blaming(of_weakest, attempt, attempt.reference.targets, self.at_least)
        return first_failure([finding, few_strays(attempt)])

    def credit(self, attempt: Attempt) -> float:
        return fmean(nearness(attempt.settled.matched[attempt.reference.counted], self.at_least))
