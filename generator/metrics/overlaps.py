"""Every gold and predicted box that overlap on a frame. All the metrics start from these.

Most boxes on a frame do not touch, so only the pairs that do are ever stored or compared.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.base.errors import InputError
from generator.base.ranges import BATCH, batches, expand, numbered
from generator.tracks.geometry import iou
from generator.tracks.table import BoxTable
from generator.tracks.track import Track

EPSILON = float(np.finfo(float).eps)
MAX_COMPARISONS = 1_000_000_000
MAX_OVERLAPS = 50_000_000


@dataclass(frozen=True, eq=False)
class Overlaps:
    """Pairs of a row of `gold` and a row of `predicted`, in that order, with IoU above 0."""

    gold: BoxTable
    predicted: BoxTable
    rows: Ints
    columns: Ints
    iou: Floats

    @classmethod
    def of(cls, gold_tracks: Sequence[Track], predicted_tracks: Sequence[Track]) -> "Overlaps":
        """A track without a box does not count as a track."""
        sides = (gold_tracks, predicted_tracks)
        return cls.between(*(BoxTable.of([t for t in side if len(t.frames)]) for side in sides))

    @classmethod
    def between(cls, gold: BoxTable, predicted: BoxTable) -> "Overlaps":
        bits = len(predicted.frames).bit_length()  # packed into one number, pairs sort quickly
        found, total = [np.empty(0, np.int64)], 0
        for rows, columns in _touching(gold, predicted):
            total += len(rows)
            _check_crowding(total, MAX_OVERLAPS)
            found.append(rows << bits | columns)
        pairs = np.sort(np.concatenate(found))
        rows, columns, values = pairs >> bits, pairs & ((1 << bits) - 1), np.empty(total)
        rotated = gold.angles.any() or predicted.angles.any()
        for start in range(0, total, BATCH):
            part = slice(start, start + BATCH)
            ours, theirs = rows[part], columns[part]
            angles = (gold.angles[ours], predicted.angles[theirs]) if rotated else ()
            values[part] = iou(gold.boxes.take(ours, 0), predicted.boxes.take(theirs, 0), *angles)
        return cls(gold, predicted, rows, columns, values).where(values > 0)

    def where(self, keep: Bools | Ints | slice) -> "Overlaps":
        if isinstance(keep, np.ndarray) and keep.dtype == bool:
            if keep.all():
                return self
            keep = np.flatnonzero(keep)  # once, where each use of a mask would do it again
        return replace(self, rows=self.rows[keep], columns=self.columns[keep], iou=self.iou[keep])

    @cached_property
    def frames(self) -> Ints:
        return self.gold.frames[self.rows]

    @cached_property
    def gold_owners(self) -> Ints:
        return self.gold.owners[self.rows]

    @cached_property
    def predicted_owners(self) -> Ints:
        return self.predicted.owners[self.columns]

    @cached_property
    def same_label(self) -> Bools:
        sides = (self.gold.tracks, self.predicted.tracks)
        numbers = {track.label: n for n, track in enumerate([*sides[0], *sides[1]])}
        ours, theirs = (np.array([numbers[t.label] for t in side], int) for side in sides)
        same: Bools = ours[self.gold_owners] == theirs[self.predicted_owners]
        return same

    @cached_property
    def track_pairs(self) -> tuple[Ints, Ints, Ints]:
        """The gold and the predicted track of each distinct pair, and each overlap's pair."""
        width = max(len(self.predicted.tracks), 1)
        codes = self.gold_owners * width + self.predicted_owners
        distinct, pair = numbered(codes)
        return distinct // width, distinct % width, pair


def _touching(gold: BoxTable, predicted: BoxTable) -> Iterator[tuple[Ints, Ints]]:
    """Batches of pairs whose upright bounds overlap, found by a sweep from left to right."""
    if not (len(gold.frames) and len(predicted.frames)):
        return
    # With the frames laid side by side on one axis, one sweep serves the whole clip.
    pitch = 4 * max(max(side.bounds.max(), -side.bounds.min()) for side in (gold, predicted)) + 1
    first, second = (_by_left_edge(side, pitch) for side in (gold, predicted))
    yield from _starting_within(first, second, inclusive=True)
    for columns, rows in _starting_within(second, first, inclusive=False):
        yield rows, columns


def _by_left_edge(side: BoxTable, pitch: float) -> tuple[Ints, Floats]:
    shift = side.frames * pitch
    order = np.argsort(side.bounds[:, 0] + shift)
    edges = np.ascontiguousarray(side.bounds.take(order, 0).T)
    edges[::2] += shift[order]
    return order, edges


def _starting_within(
    outer: tuple[Ints, Floats], inner: tuple[Ints, Floats], *, inclusive: bool
) -> Iterator[tuple[Ints, Ints]]:
    """Pairs that overlap vertically, and whose inner box starts within the outer one's width."""
    outer_rows, (left, top, right, bottom) = outer
    inner_rows, (inner_left, inner_top, _, inner_bottom) = inner
    starts = np.searchsorted(inner_left, left, "left" if inclusive else "right")
    stops = np.maximum(np.searchsorted(inner_left, right, "right"), starts)
    _check_crowding(int((stops - starts).sum()), MAX_COMPARISONS)
    for batch in batches(stops - starts):
        a, b = expand(starts[batch], stops[batch])
        near = np.flatnonzero((top[batch][a] < inner_bottom[b]) & (inner_top[b] < bottom[batch][a]))
        yield outer_rows[batch][a[near]], inner_rows[b[near]]


def _check_crowding(pairs: int, limit: int) -> None:
    if pairs > limit:
        raise InputError(
            f"more than the limit of {limit:,} pairs of boxes lie over one another; "
            "check the frame numbers, or score the clip in parts"
        )
