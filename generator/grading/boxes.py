"""The boxes of many tracks in one table, and which of them meet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.metrics import overlaps as metrics
from generator.tracks.geometry import upright_bounds
from generator.tracks.track import Track


@dataclass(frozen=True, eq=False)
class BoxTable:
    """A row for each box, track after track."""

    tracks: Sequence[Track]
    edges: list[int]
    """Where each track's rows start, and then the number of rows."""
    owners: Ints
    frames: Ints
    boxes: Floats
    angles: Floats

    @classmethod
    def of(cls, tracks: Sequence[Track]) -> "BoxTable":
        boxes = np.concatenate([np.empty((0, 4)), *(track.boxes for track in tracks)])
        angles = np.concatenate([np.empty(0), *(track.angles for track in tracks)])
        return cls(
            tracks=tracks,
            edges=[0, *accumulate(len(track.frames) for track in tracks)],
            owners=np.repeat(np.arange(len(tracks)), [len(track.frames) for track in tracks]),
            frames=np.concatenate([np.empty(0, np.int64), *(track.frames for track in tracks)]),
            boxes=boxes,
            angles=angles,
        )

    def rows(self, track: int) -> slice:
        return slice(self.edges[track], self.edges[track + 1])


class Overlaps(NamedTuple):
    """Rows of two tables, on one frame, whose boxes overlap."""

    first: Ints
    second: Ints
    iou: Floats

    def where(self, chosen: Ints | Bools | slice) -> "Overlaps":
        return Overlaps(self.first[chosen], self.second[chosen], self.iou[chosen])


def overlaps(one: BoxTable, other: BoxTable) -> Overlaps:
    return in_rows(metrics.Overlaps.of(one.tracks, other.tracks), one, other)


def in_rows(found: metrics.Overlaps, one: BoxTable, other: BoxTable) -> Overlaps:
    """The same pairs in the same order. The metrics number their rows frame after frame."""
    ours, theirs = (np.argsort(table.frames, kind="stable") for table in (one, other))
    return Overlaps(ours[found.rows], theirs[found.columns], found.iou)


def same_label(one: BoxTable, first: Ints, other: BoxTable, second: Ints) -> Bools:
    numbers = {track.label: n for n, track in enumerate([*one.tracks, *other.tracks])}
    ours, theirs = (np.array([numbers[t.label] for t in side.tracks], int) for side in (one, other))
    same: Bools = ours[one.owners[first]] == theirs[other.owners[second]]
    return same


def displacement(boxes: Floats, angles: Floats, others: Floats, other_angles: Floats) -> Floats:
    """How far the edges are apart, in pixels, with a turn counted at the corners."""
    turn = np.radians(np.abs((other_angles - angles + 90) % 180 - 90))
    reach = np.hypot(boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]) / 2
    moved: Floats = np.abs(others - boxes).max(axis=1) + turn * reach
    return moved


def changed_frames(before: BoxTable, after: BoxTable, within: float) -> Ints:
    """The frames on which the two do not hold the same boxes, whichever tracks own them."""
    first, second, _ = overlaps(_padded(before, within), _padded(after, within))
    moved = displacement(
        before.boxes[first], before.angles[first], after.boxes[second], after.angles[second]
    )
    same = (moved <= within + 1e-9) & same_label(before, first, after, second)
    length = int(max(before.frames.max(initial=-1), after.frames.max(initial=-1))) + 1
    counts = [np.bincount(table.frames, minlength=length) for table in (before, after)]
    changed = counts[0] != counts[1]
    changed[np.delete(before.frames, first[same])] = True
    changed[np.delete(after.frames, second[same])] = True
    return np.flatnonzero(changed)


def _padded(table: BoxTable, margin: float) -> BoxTable:
    """Upright and grown, so that two thin boxes which are near each other overlap."""
    growth = np.array([-1, -1, 1, 1]) * (margin + 1)
    return BoxTable.of(
        [
            replace(t, boxes=upright_bounds(t.boxes, t.angles) + growth, angles=t.angles * 0)
            for t in table.tracks
        ]
    )
