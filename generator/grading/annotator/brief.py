"""What an annotator knows of a task: its limits, as an instruction would tell them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from generator.base.arrays import Bools, Floats
from generator.base.cache import Cache
from generator.grading.annotator.sight import Sight, true_sight
from generator.grading.limits import Limits, Topic
from generator.grading.reference import HIT, Reference
from generator.grading.regrouping import Legs, true_legs
from generator.grading.task import Task
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation, Track, intervals

_UNSTATED = 2
"""Frames by which anyone may misjudge an edge for which the task states no tolerance."""
_UNNOTICED = 3
"""Frames for which a given track can be wrong without anyone mending it."""
_SIGHT_FRAMES = 300_000  # kept at a time, of all actors together


@dataclass(frozen=True, eq=False)
class Brief:
    task: Task
    reference: Reference
    solution: Annotation
    """Its tracks have actors' names for ids."""
    headings: Mapping[str, Floats] = field(default_factory=dict)
    """Each actor's direction in degrees, unwrapped, which an upright box does not record."""

    @property
    def gold(self) -> Gold:
        return self.reference.gold

    @property
    def start(self) -> tuple[Track, ...]:
        return self.reference.start.tracks

    @property
    def targets(self) -> tuple[str, ...]:
        return self.reference.targets

    @cached_property
    def limits(self) -> Limits:
        return self.task.limits(self.reference)

    def sight(self, name: str) -> Sight:
        """What someone who looks would see of this actor."""
        return self._sights.get(name, lambda: true_sight(self.reference, self.limits, name))

    @cached_property
    def _sights(self) -> Cache:
        return Cache(_SIGHT_FRAMES, size=lambda sight: len(sight.shown))

    @cached_property
    def legs(self) -> Legs:
        return true_legs(self.reference) if self.start else []

    @cached_property
    def editable(self) -> Bools:
        """The frames on which boxes may be changed."""
        time, editable = np.arange(self.gold.frames), np.ones(self.gold.frames, bool)
        for limit in self.limits.on("unmoved"):
            first, last = limit.frames or (0, -1)
            editable &= (time >= first) & (time <= last)
        return editable

    @property
    def allows_every_frame(self) -> bool:
        return not self.task.rejects_pasted and not self.limits.on("keyed_share")

    def tolerance(self, topic: Topic, actor: str) -> int:
        return int(self.limits.least(topic, actor=actor, otherwise=_UNSTATED))

    def key_counts(self, actor: str) -> range | None:
        """The numbers of keyframes that are asked for, unless the task only sets a budget."""
        least = int(self.limits.most("least_keys", actor=actor))
        return range(least, int(self.limits.least("most_keys", actor=actor)) + 1) if least else None

    def key_budget(self, actor: str) -> int:
        """The most keyframes where there is no least, and otherwise 0."""
        return 0 if self.key_counts(actor) else int(self.limits.least("most_keys", actor=actor))

    def wrong_frames(self, sight: Sight, track: Track) -> Bools:
        """Where a track that was given needs mending."""
        boxed = np.isin(np.arange(len(sight.shown)), track.frames)
        wrong = np.where(sight.shown, sight.fit(track) < HIT, boxed)
        wrong &= ~sight.optional & self.editable
        for start, end in intervals(wrong):
            wrong[start : end + 1] = end - start >= max(_UNNOTICED, self.limits.least("parted"))
        return wrong
