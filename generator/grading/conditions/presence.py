"""The share of an object's frames that have a box."""

from collections.abc import Iterator
from statistics import fmean

import numpy as np

from generator.base.arrays import Bools
from generator.base.fields import Fraction
from generator.grading.attempt import Attempt, Pair
from generator.grading.conditions.base import (
    ActorCondition,
    Condition,
    Finding,
    at_least,
    failure,
    first_failure,
    unpaired,
)
from generator.grading.conditions.identity import track_count
from generator.grading.conditions.surplus import few_strays
from generator.grading.faults import of_boxes
from generator.grading.limits import Limit
from generator.grading.reference import HIT, ON_OBJECT, Reference
from generator.grading.wording import Wording

_SPAN = 0.95
_FOUND = "a box of IoU 0.5 or more"


class Covered(ActorCondition):
    """One track has a box on this share of the object's frames, and is on it at both ends."""

    at_least: Fraction = _SPAN

    def sentences(self, words: Wording) -> Iterator[str]:
        yield _spanning(self.at_least, self.actor, words)

    def limits(self, reference: Reference) -> Iterator[Limit]:
        yield Limit("boxed", self.at_least, self.actor)

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        frames = np.flatnonzero(pair.judged)
        tenth = max(len(frames) // 10, 1)
        findings = [_share(attempt, pair.name, pair.shown, "a box of one track", self.at_least)]
        for part in (frames[:tenth], frames[-tenth:]):
            if not (pair.iou[part] >= ON_OBJECT).any():
                message = f"a track is not on its object in frames {part[0]}-{part[-1]}"
                finding = failure("on the object at both ends", message)
                bad = np.isin(np.arange(len(pair.iou)), part)
                findings.append(finding.blaming(of_boxes, attempt, pair.name, bad, ON_OBJECT))
        return first_failure(findings)

    def share(self, pair: Pair, attempt: Attempt) -> float:
        return pair.fit(HIT)


class Tracked(Condition):
    """Each actor has a box of its label, at IoU 0.5 or more, on this share of its frames."""

    at_least: Fraction = 0.8

    def sentences(self, words: Wording) -> Iterator[str]:
        if len(words.reference.targets) == 1:
            yield _spanning(_SPAN, None, words)
        yield f"{words.it().capitalize()} needs IoU 0.5 on {self.at_least * 100:g}% of its frames."

    def limits(self, reference: Reference) -> Iterator[Limit]:
        yield Limit("found", self.at_least, iou=0.5)
        if len(reference.targets) == 1:
            yield Limit("boxed", _SPAN)

    def find(self, attempt: Attempt) -> Finding:
        targets = attempt.reference.targets
        if len(targets) > 1:
            hits = {name: attempt.matched_iou(name) >= HIT for name in targets}
            name = min(targets, key=lambda n: hits[n][attempt.reference.judged[n]].mean())
            found = _share(attempt, name, hits[name], _FOUND, self.at_least)
            return first_failure([found, few_strays(attempt)])
        if (pair := attempt.pair(targets[0])) is None:
            return unpaired(targets[0], attempt)
        found = _share(attempt, pair.name, pair.iou >= HIT, _FOUND, self.at_least)
        spans = _share(attempt, pair.name, pair.shown, "a box of one track", _SPAN)
        return first_failure([found, spans, track_count(attempt)])

    def credit(self, attempt: Attempt) -> float:
        return fmean(attempt.settled.fit(name, HIT) for name in attempt.reference.targets)


def _spanning(share: float, actor: str | None, words: Wording) -> str:
    frames = f"{share * 100:g}% of its frames"
    return f"One {words.track} must follow {words.it(actor)} from end to end, on {frames}."


def _share(attempt: Attempt, name: str, good: Bools, what: str, limit: float) -> Finding:
    judged = attempt.reference.judged[name]
    share = float(good[judged].mean())
    finding = at_least(f"the share of an object's frames with {what}", share, limit)
    return finding.blaming(of_boxes, attempt, name, judged & ~good)
