"""What a task asks and allows. An instruction is prose, so this is read from its checks."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from generator.base.arrays import Bools
from generator.benchmark.auditing.case import Case
from generator.grading.conditions import continuity, crowd, keys, overlap, structure, timing
from generator.grading.conditions.base import C, Condition, of_kind
from generator.tracks.moments import frame_of

UNSTATED = 2
"""Frames by which anyone may misjudge an edge for which the task states no tolerance."""


@dataclass(frozen=True)
class Terms:
    case: Case

    def all(self, kind: type[C], actor: str | None = None) -> list[C]:
        """The task's conditions of this kind; with `actor`, those that concern it."""
        return of_kind(self._conditions, kind, actor)

    @cached_property
    def editable(self) -> Bools:
        """The frames on which boxes may be changed."""
        reference = self.case.reference
        frames, editable = np.arange(reference.gold.frames), np.ones(reference.gold.frames, bool)
        for window in (condition.outside for condition in self.all(structure.Unchanged)):
            edges = (window.start, window.end) if window else ()
            ends = [frame_of(edge, reference.gold, *reference.sole_target) for edge in edges]
            editable &= bool(ends) and (frames >= ends[0]) & (frames <= ends[1])
        return editable

    @cached_property
    def allows_every_frame(self) -> bool:
        counted = self.all(keys.KeyCondition)  # type: ignore[type-abstract]
        return not self.case.task.rejects_pasted and all(each.dense for each in counted)

    @cached_property
    def least_fit(self) -> float:
        kinds = (overlap.MeanIou, overlap.MinIou, crowd.MatchedIou)
        floors = (c.at_least for c in self._conditions if isinstance(c, kinds))
        return max(floors, default=0.5)

    def key_counts(self, actor: str) -> range | None:
        """The numbers of keyframes that are asked for, unless the task only sets a budget."""
        limits = self.all(keys.KeyframeCount, actor)
        if not limits or self.key_budget(actor):
            return None
        return range(max(c.at_least for c in limits), min(c.at_most for c in limits) + 1)

    def key_budget(self, actor: str) -> int | None:
        """The most keyframes, where there is no least."""
        limits = self.all(keys.KeyframeCount, actor)
        if any(c.at_least > 1 or c.at_most == 1 for c in limits):
            return None
        return min((c.at_most for c in limits), default=None)

    def begins_within(self, actor: str) -> int:
        return min((c.within for c in self.all(timing.Begins, actor)), default=self._edges)

    def ends_within(self, actor: str) -> int:
        return min((c.within for c in self.all(timing.Ends, actor)), default=self._edges)

    @cached_property
    def hidden_within(self) -> int:
        return min((c.within for c in self.all(timing.Hidden)), default=UNSTATED)

    @cached_property
    def shortest_hidden(self) -> int:
        """A box may stay on through a shorter occlusion."""
        return min((c.shortest for c in self.all(timing.Hidden)), default=0)

    @cached_property
    def parted_within(self) -> int:
        return min((c.within for c in self.all(timing.Parted)), default=0)

    def clip_within(self, actor: str) -> int:
        """How far from the clip's ends the first and last keyframe may be."""
        marks = self.all(keys.KeyframesAt, actor)
        return min((c.within for c in marks if "clip" in c.events), default=0)

    @cached_property
    def id_switches(self) -> int | None:
        return min(
            (c.id_switches for c in self.all(crowd.Mot) if c.id_switches is not None), default=None
        )

    @cached_property
    def occlusion_cap(self) -> crowd.Mot | None:
        return next((c for c in self.all(crowd.Mot) if c.occlusion_switches is not None), None)

    @cached_property
    def _conditions(self) -> list[Condition]:
        return list(self.case.task.conditions())

    @cached_property
    def _edges(self) -> int:
        late = [c.within for c in self.all(continuity.Closed)]
        early = [c.missing for c in self.all(continuity.Followed)]
        return min(late + early) if late and early else UNSTATED
