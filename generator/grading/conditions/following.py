"""The rule that a box is on its object throughout, which a mean over the clip cannot see to."""

from collections.abc import Iterator
from statistics import fmean
from typing import Self

import numpy as np

from generator.base.arrays import Bools
from generator.base.fields import Count, Fraction
from generator.grading.attempt import Attempt, Pair, nearness
from generator.grading.conditions.base import SLACK, Finding, Restraint, Rule, at_most, success
from generator.grading.faults import of_boxes
from generator.grading.limits import Limit, Limits
from generator.grading.reference import Reference, in_plain_view
from generator.grading.wording import Wording, counted
from generator.tracks.track import intervals

LAPSE = 10
"""Frames in a row for which a box may by default be off its object."""
EDGE = 5
"""Frames by which a track may by default begin or end early or late."""
_FOUND = 0.5  # IoU
_SPARE = 0.05  # of the frames


def edge_tolerance(limits: Limits) -> int:
    """For a rule that a task does not name: what the task allows elsewhere, or more."""
    widest = limits.most("begin", "end", "gone", "hide", "missing")
    return int(limits.least("surplus", otherwise=max(widest, EDGE)))


class Followed(Rule):
    """No actor goes for long, or often, without a good box, on whichever track."""

    iou: Fraction = _FOUND
    within: Count = LAPSE
    """The most frames in a row on which its box is under that IoU."""
    missing: Count = EDGE
    """The most frames in a row on which no box even touches it."""
    total: Count | None = None
    """The most frames in all under IoU 0.5, or `iou` if that is lower."""

    @classmethod
    def by_default(cls, limits: Limits) -> Self:
        iou = min(limits.least("mean_iou", "min_iou", otherwise=1), _FOUND)
        edge = edge_tolerance(limits)
        return cls(iou=iou, within=max(edge, LAPSE), missing=edge)

    def completed(self, words: Wording) -> Self:
        total = max(self.within, self.missing, int(_SPARE * words.reference.gold.frames))
        return self.model_copy(update={"total": total}) if self.total is None else self

    def sentences(self, words: Wording) -> Iterator[str]:
        frames, off = counted(self.within, "frame"), f"missing or wholly off for {self.missing}"
        if self.total == self.within and self._found == self.iou:
            yield f"A box may be under IoU {self.iou:g} for {frames} in all, and {off} running."
            return
        under = "" if self._found == self.iou else f"under {self._found:g} for "
        in_all = "" if self.total is None else f" ({under}{self.total} in all)"
        yield f"A box may stay under IoU {self.iou:g} for {frames} running{in_all}, and {off}."

    def limits(self, reference: Reference) -> Iterator[Limit]:
        yield Limit("lapse", self.within, iou=self.iou)
        yield Limit("missing", self.missing)
        if self.total is not None:
            yield Limit("lost", self.total, iou=self._found, span=self.missing)

    def find(self, attempt: Attempt) -> Finding:
        for name in attempt.reference.targets:
            fit, judged = attempt.matched_iou(name), attempt.reference.judged[name]
            for lost, limit, box, iou in (
                (fit == 0, self.missing, "no box on it", self._found),
                (fit < self.iou - SLACK, self.within, f"no box of IoU {self.iou:g}", self.iou),
            ):
                for start, end in intervals(lost & judged):
                    if end - start >= limit:
                        run = np.zeros_like(lost)
                        run[start : end + 1] = True
                        what = f"the run of frames from {start} on which an object has {box}"
                        finding = at_most(what, end - start + 1, limit)
                        return finding.blaming(of_boxes, attempt, name, run, iou)
            lost = (fit < self._found - SLACK) & judged
            if self.total is not None and lost.sum() > self.total:
                lost &= ~self._near_edges(attempt.gold[name].outside)
                what = f"the number of frames on which an object has no box of IoU {self._found:g}"
                if not (finding := at_most(what, int(lost.sum()), self.total)).passed:
                    return finding.blaming(of_boxes, attempt, name, lost, self._found)
        return success(f"no object without a good box for over {self.within} frames")

    def credit(self, attempt: Attempt) -> float:
        reference = attempt.reference
        return fmean(nearness(attempt.settled.matched[reference.counted], self.iou))

    @property
    def _found(self) -> float:
        return min(self.iou, _FOUND)

    def _near_edges(self, outside: Bools) -> Bools:
        """Where an object comes or goes, a late or early box is already within a tolerance."""
        near = np.zeros_like(outside)
        for start, end in intervals(~outside):
            near[start : start + self.missing] = True
            near[max(end + 1 - self.missing, 0) : end + 1] = True
        return near


class Unbroken(Restraint, Rule):
    """An actor's track goes off and on again at most `gaps` times while it is in plain view."""

    required = "no flickering track"
    gaps: Count = 2
    skipping: Count | None = None
    """The most frames that they leave without a box, or a twentieth of the actor's if more."""

    def sentences(self, words: Wording) -> Iterator[str]:
        gaps = f"at most {counted(self.gaps, 'gap')}" if self.gaps else "no gap"
        skipped = f", of {self.skipping} frames or {_SPARE:.0%} in all"
        short = skipped if self.gaps and self.skipping is not None else ""
        yield f"While in plain view, a {words.track} may have {gaps}{short}."

    def limits(self, reference: Reference) -> Iterator[Limit]:
        yield Limit("gaps", self.gaps)

    def breaches(self, pair: Pair, attempt: Attempt) -> Iterator[Finding]:
        plain, off = pair.judged & in_plain_view(pair.actor), np.zeros_like(pair.shown)
        # A hole between two pieces is a gap too, or breaking a track there would mend it.
        bare = ~pair.shown & (attempt.matched_iou(pair.name) == 0)
        for start, end in (*intervals(~pair.shown), *intervals(bare)):
            if start > 0 and end < len(plain) - 1 and plain[start - 1 : end + 2].all():
                off[start : end + 1] = True
        findings = [at_most("the number of gaps in a track", len(intervals(off)), self.gaps)]
        if self.skipping is not None and off.any():
            # Another track may fill a gap, which is for the count of ID switches to judge.
            lost = int((off & bare).sum())
            spare = max(self.skipping, int(_SPARE * pair.judged.sum()))
            findings.append(at_most("the number of frames that a track skips", lost, spare))
        for finding in findings:
            if not finding.passed:
                yield finding.blaming(of_boxes, attempt, pair.name, off)
