"""Whether boxes are still where they were."""

from dataclasses import replace

import numpy as np

from generator.base.arrays import Floats, Ints
from generator.metrics.overlaps import Overlaps
from generator.tracks.table import BoxTable
from generator.tracks.track import Track


def displacement(boxes: Floats, angles: Floats, others: Floats, other_angles: Floats) -> Floats:
    """How far the edges are apart, in pixels, with a turn counted at the corners."""
    turn = np.radians(np.abs((other_angles - angles + 90) % 180 - 90))
    reach = np.hypot(boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]) / 2
    moved: Floats = np.abs(others - boxes).max(axis=1) + turn * reach
    return moved


def changed_frames(
    before: BoxTable, after: BoxTable, within: float, any_label: bool = False
) -> Ints:
    """The frames on which the two do not hold the same boxes, whichever tracks own them."""
    near = Overlaps.between(_padded(before, within), _padded(after, within))
    first, second = near.rows, near.columns
    moved = displacement(
        before.boxes[first], before.angles[first], after.boxes[second], after.angles[second]
    )
    same = (moved <= within + 1e-9) & (near.same_label | any_label)
    length = int(max(before.frames.max(initial=-1), after.frames.max(initial=-1))) + 1
    counts = [np.bincount(table.frames, minlength=length) for table in (before, after)]
    changed = counts[0] != counts[1]
    changed[np.delete(before.frames, first[same])] = True
    changed[np.delete(after.frames, second[same])] = True
    return np.flatnonzero(changed)


def unmatched_track(table: BoxTable, other: BoxTable, frame: int, within: float) -> Track | None:
    """The first track whose box on this frame is not among the other table's."""
    left = np.flatnonzero(other.frames == frame)
    for row in np.flatnonzero(table.frames == frame):
        track = table.tracks[int(table.owners[row])]
        moved = displacement(
            table.boxes[[row]], table.angles[[row]], other.boxes[left], other.angles[left]
        )
        near = np.flatnonzero(moved <= within + 1e-9)
        same = [at for at in near if other.tracks[other.owners[left[at]]].label == track.label]
        if not same:
            return track
        left = np.delete(left, same[0])
    return None


def _padded(table: BoxTable, margin: float) -> BoxTable:
    """Upright and grown, so that two thin boxes which are near each other overlap."""
    growth = np.array([-1, -1, 1, 1]) * (margin + 1)
    return replace(table, boxes=table.bounds + growth, angles=table.angles * 0)
