"""Find the boxes that are neither right nor wrong, because of where they lie."""

from collections.abc import Sequence

import numpy as np

from generator.base.arrays import Bools, Ints
from generator.base.ranges import groups
from generator.metrics.frame_matching import match_frames
from generator.metrics.overlaps import EPSILON, Overlaps
from generator.tracks.geometry import box_area
from generator.tracks.track import Track


def rows_matching(
    gold: Sequence[Track],
    marked: Sequence[Bools],
    predicted: Sequence[Track],
    threshold: float = 0.5,
    *,
    unmarked_first: bool = False,
) -> list[Bools]:
    """For each predicted track, the rows that match one of gold's marked rows.

    All of gold's boxes compete at once, as in TrackEval, unless the unmarked ones choose first.
    """
    overlaps = Overlaps.of(gold, predicted)
    close = overlaps.where(overlaps.iou >= threshold - EPSILON)
    by_track = np.concatenate([np.empty(0, bool), *marked])
    is_marked = np.empty_like(by_track)
    is_marked[np.argsort(overlaps.gold.owners, kind="stable")] = by_track
    if unmarked_first:
        first = close.where(~is_marked[close.rows])
        taken = first.columns[match_frames(first, first.iou, any_tie=True)]
        close = close.where(is_marked[close.rows] & ~np.isin(close.columns, taken))
    chosen = match_frames(close, close.iou, any_tie=unmarked_first)
    return _by_track(overlaps, close.columns[chosen & is_marked[close.rows]], predicted)


def rows_within(regions: Sequence[Track], tracks: Sequence[Track]) -> list[Bools]:
    """For each track, the rows whose box lies at least half within the regions of its frame."""
    import shapely  # most gold has no regions, and never pays for this import

    overlaps = Overlaps.of(regions, tracks)
    areas, boxes = overlaps.gold.bounds[overlaps.rows], overlaps.predicted.bounds
    shared = np.clip(areas, *(np.tile(boxes[overlaps.columns, n : n + 2], 2) for n in (0, 2)))
    covered = np.bincount(overlaps.columns, box_area(shared), len(boxes))
    for group in groups(overlaps.columns):
        if len(group) > 1:  # regions may overlap one another
            union = shapely.union_all(shapely.box(*shared[group].T))
            covered[overlaps.columns[group[0]]] = union.area
    within = (covered > 0) & (covered >= box_area(boxes) / 2)
    return _by_track(overlaps, np.flatnonzero(within), tracks)


def _by_track(overlaps: Overlaps, rows: Ints, predicted: Sequence[Track]) -> list[Bools]:
    marked = np.zeros(len(overlaps.predicted.frames), bool)
    marked[rows] = True
    by_track = marked[np.argsort(overlaps.predicted.owners, kind="stable")]
    return np.split(by_track, np.cumsum([len(track.frames) for track in predicted], dtype=int))[:-1]
