"""The gold side of grading, worked out once for any number of attempts."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from generator.base.arrays import Bools, Floats
from generator.base.errors import InputError
from generator.formats.rows import take
from generator.metrics.overlaps import Overlaps
from generator.tracks.geometry import box_area, iou
from generator.tracks.gold import Gold, GoldTrack
from generator.tracks.table import BoxTable
from generator.tracks.track import Annotation

HIT = 0.5 - 1e-9
"""The IoU at which a box has found its object."""
ON_OBJECT = 0.3
"""The IoU below which a box is not even meant for the object."""
SLIVER = 0.15
"""An object that shows by less than this counts neither way."""
CROWDED = 0.3
"""Where two gold boxes overlap this much, honest interpolation makes phantom ID switches."""

USUAL_HEIGHT = 720
"""The picture for which figures in pixels are written."""
T = TypeVar("T", bound=np.generic)


class Reference:
    """Gold, the start, the actors that a task is about, and the frames on which they are judged."""

    def __init__(
        self,
        gold: Gold,
        start: Annotation,
        actors: Iterable[str] | None = None,
        unjudged: Iterable[tuple[int, int]] = (),
    ) -> None:
        self.gold, self.start = gold, start
        self.actors = gold.tracks
        self.index = {actor.name: index for index, actor in enumerate(gold.tracks)}
        named = list(self.index if actors is None else (gold[name].name for name in actors))
        self.unjudged = skipped = np.zeros(gold.frames, bool)
        for first, last in unjudged:
            skipped[first : last + 1] = True

        # `judged` frames need a box. `excused` ones may have one or not. The rest must have none.
        self.judged: dict[str, Bools] = {}
        self.excused: dict[str, Bools] = {}
        for actor in gold.tracks:
            excused = ~actor.outside & (actor.visible_fraction < SLIVER)
            self.excused[actor.name] = excused | skipped if actor.name in named else excused
            self.judged[actor.name] = ~actor.outside & ~self.excused[actor.name]
        self.targets = tuple(name for name in dict.fromkeys(named) if self.judged[name].any())
        if not self.targets or (actors is not None and len(self.targets) < len(set(named))):
            unseen = next((f"'{n}'" for n in named if n not in self.targets), "a labelled actor")
            raise InputError(f"the task needs {unseen} to show by {SLIVER:.0%} on some frame")

        self.boxes = BoxTable.of([actor.as_track() for actor in gold.tracks])
        counted = np.array([self.judged[a.name] & (a.name in self.targets) for a in gold.tracks])
        self.counted: Bools = counted[self.boxes.owners, self.boxes.frames]
        """For each row of `boxes`: is it a judged box of one of the task's actors?"""

    @property
    def sole_target(self) -> tuple[str, ...]:
        """Whose events a frame refers to when a condition is about no actor in particular."""
        return self.targets if len(self.targets) == 1 else ()

    def start_has(self, *kinds: str) -> bool:
        """Whether a fault of one of these kinds was put into the start."""
        return any(fault.details.get("kind") in kinds for fault in self.gold.events_of("fault"))

    @property
    def needs_regrouping(self) -> bool:
        """Whether boxes of the start have to change track."""
        return self.start_has("swap", "fragment", "join")

    @cached_property
    def crowded(self) -> Bools:
        """For each row of `boxes`: does it overlap another object's box heavily?"""
        met = Overlaps.between(self.boxes, self.boxes)
        crowded = np.zeros(len(self.counted), bool)
        crowded[met.rows[(met.rows != met.columns) & (met.iou >= CROWDED)]] = True
        return crowded

    @cached_property
    def doubtful(self) -> Bools:
        """For each row of `boxes`: may it be hidden, though gold does not say how much shows?"""
        unknown, doubtful = np.zeros_like(self.counted), np.zeros_like(self.counted)
        for number, track in enumerate(self.boxes.tracks):
            unknown[self.boxes.rows_of(number)] = np.isnan(np.asarray(track.visibility))
        if unknown.any():
            met = Overlaps.between(self.boxes, self.boxes)
            inside = met.columns[(met.rows != met.columns) & (share_inside(met) >= 0.5)]
            doubtful[inside] = unknown[inside]
        return doubtful

    def beyond_doubt(self, name: str) -> Bools:
        """The frames on which the actor is judged, and not perhaps hidden."""
        return self.judged[name] & ~self.by_frame(name, self.doubtful)

    def without_ignored(self, work: Annotation) -> Annotation:
        """Without the boxes that lie half inside an ignored one, and on no object that counts."""
        if not self.gold.ignored:
            return work
        drawn = BoxTable.of(tracks := [track for track in work.tracks if len(track.frames)])
        kept, met = np.ones(len(drawn.frames), bool), Overlaps.between(self._ignored, drawn)
        kept[met.columns[share_inside(met) >= 0.5]] = False
        met = Overlaps.between(self.boxes, drawn)
        kept[met.columns[met.iou >= ON_OBJECT]] = True
        return replace(
            work, tracks=tuple(take(t, kept[drawn.rows_of(n)]) for n, t in enumerate(tracks))
        )

    @cached_property
    def _ignored(self) -> BoxTable:
        return BoxTable.of(self.gold.ignored)

    def by_frame(self, name: str, values: NDArray[T], empty: float = 0) -> NDArray[T]:
        """Of values for the rows of `boxes`, this actor's, with one for each frame of the clip."""
        rows = self.boxes.rows_of(self.index[name])
        spread = np.full(self.gold.frames, empty, values.dtype)
        spread[self.boxes.frames[rows]] = values[rows]
        return spread


def share_inside(met: Overlaps) -> Floats:
    """For each pair of boxes, the share of the second that lies inside the first."""
    first, second = box_area(met.gold.boxes[met.rows]), box_area(met.predicted.boxes[met.columns])
    return met.iou * (first + second) / (1 + met.iou) / second


def in_plain_view(actor: GoldTrack) -> Bools:
    """The frames on which so much of it shows that nobody would take it for gone."""
    return actor.shown_share >= 0.5


def much_hidden(actor: GoldTrack) -> Bools:
    """The frames on which a box round what shows has under IoU 0.6 with that round the whole."""
    rows = ~np.isnan(actor.visible_boxes[:, 0]) & (not actor.rotated)
    frames = np.zeros(len(rows), bool)
    frames[rows] = iou(actor.boxes[rows], actor.visible_boxes[rows]) < 0.6
    return frames
