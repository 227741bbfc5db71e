"""Where a box's being right or wrong is beyond doubt."""

from functools import cache

import numpy as np

from generator.base.arrays import Floats
from generator.tracks.geometry import box_area, iou, shared_area
from generator.tracks.gold import Gold
from generator.tracks.table import BoxTable

_LEAST_VISIBLE = 0.6
_MOST_COVERED = 0.4
"""Of a box, by any one other box, where nothing says how much of the object shows."""
_CROWDED = 0.3  # IoU
_TOUCHING = 0.15  # IoU
_LEAST_SIDE = 8  # pixels


class ClearView:
    def __init__(self, gold: Gold) -> None:
        self.gold = gold
        tracks = [*(actor.as_track(with_hidden=True) for actor in gold.tracks), *gold.ignored]
        self._table = BoxTable.of(tracks)
        self.clear_on = cache(self._clear_on)

    def is_clear(self, actor: str, start: int, end: int) -> bool:
        """Whether the actor shows well and stands apart from others on all these frames."""
        within = start >= 0 and end < self.gold.frames
        return within and all(actor in self.clear_on(frame) for frame in range(start, end + 1))

    def is_empty(self, frame: int, box: Floats) -> bool:
        """Whether the box lies in the picture, and on no object and no ignored region."""
        if (box < 0).any() or (box[2:] > self.gold.size).any():
            return False
        rows = self._table.rows_on(frame)
        others = self._table.bounds[rows]
        is_ignored = self._table.owners[rows] >= len(self.gold.tracks)
        limits = np.where(is_ignored, _shared(box, others), iou(box, others))
        return bool((limits < _TOUCHING).all())

    def _clear_on(self, frame: int) -> dict[str, Floats]:
        """The box of each actor that is clear on this frame."""
        rows = self._table.rows_on(frame)
        boxes, owners = self._table.bounds[rows], self._table.owners[rows]
        others = ~np.eye(len(rows), dtype=bool)
        overlap = (iou(boxes[:, None], boxes) * others).max(axis=1, initial=0)
        covered = (_shared(boxes[:, None], boxes) * others).max(axis=1, initial=0)
        fits = (overlap < _CROWDED) & ((boxes[:, 2:] - boxes[:, :2]).min(axis=1) >= _LEAST_SIDE)
        clear = {}
        for row in np.flatnonzero(fits & (owners < len(self.gold.tracks))).tolist():
            actor = self.gold.tracks[owners[row]]
            seen = actor.visible_fraction[frame]
            if np.isnan(seen):
                shows = covered[row] <= _MOST_COVERED and not actor.occluded[frame]
            else:
                shows = seen >= _LEAST_VISIBLE and not actor.outside[frame]
            if shows:
                clear[actor.name] = self._table.boxes[rows[row]]
        return clear


def _shared(boxes: Floats, others: Floats) -> Floats:
    """The share of each box that lies in the other."""
    return shared_area(boxes, others) / np.maximum(box_area(boxes), 1e-9)
