"""One frame as flat pieces laid over each other, and which piece is on top where.

A pixel belongs to a shape if its centre does. A centre on a left or top edge is in and one on a
right or bottom edge is out, so shapes that only touch never share a pixel.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from generator.base.arrays import Bools, Complexes, Floats, Ints
from generator.base.ranges import batches, expand

NUDGE = 1e-9 + 1e-7j
"""A collage's edges are moved back by this much, which settles ties whichever way it is scanned."""
_BITS = 13  # enough for a row or a column


class Runs(NamedTuple):
    """A whole picture, in reading order, as stretches of a row that each show one piece."""

    starts: Ints
    lengths: Ints
    pieces: Ints

    def painted(self, values: NDArray[np.generic], size: tuple[int, int]) -> np.ndarray:
        """A picture in which each pixel has its piece's value."""
        return values[self.pieces].repeat(self.lengths).reshape(size[::-1])


@dataclass(frozen=True, eq=False)
class Collage:
    """Pieces are numbered in painting order, and piece 0 is the background.

    A body's first piece is its silhouette. Its other pieces show only inside that.
    """

    size: tuple[int, int]
    edges: Complexes
    """(end, edge), in the picture."""
    owners: Ints
    """The piece that each edge bounds, in order."""
    silhouettes: Ints
    """For each piece, the first piece of its body."""
    bodies: Ints
    """For each piece, its body's index in the world, or -1."""
    traits: np.ndarray
    """For each piece, its `rigs.TRAITS`."""

    def transposed(self) -> "Collage":
        """With x and y swapped, so that its runs go down the columns."""
        return replace(self, size=self.size[::-1], edges=1j * self.edges.conj())

    def spans(self) -> tuple[Ints, Ints, Ints]:
        """Each stretch of a row that a piece holds, seen or hidden: piece, start and stop."""
        width, height = self.size
        x, y = self.edges.real - 0.5, self.edges.imag - 0.5
        first, second = np.ceil(y).clip(0, height).astype(np.int64)
        edge, rows = expand(np.minimum(first, second), np.maximum(first, second))
        slopes = (x[1] - x[0]) / np.where(first == second, 1, y[1] - y[0])
        columns = np.ceil(x[0][edge] + (rows - y[0][edge]) * slopes[edge])
        columns = columns.clip(0, width, out=columns).astype(np.int64)
        # Sorted by piece, row and column, the crossings pair up.
        keys = (self.owners << 2 * _BITS)[edge] | rows << _BITS | columns
        keys.sort()
        opening, lengths = keys[::2], keys[1::2] - keys[::2]
        real = np.flatnonzero(lengths)
        opening, lengths = opening[real], lengths[real]
        field = (1 << _BITS) - 1
        starts = (opening >> _BITS & field) * width + (opening & field)
        return opening >> 2 * _BITS, starts, starts + lengths

    def runs(self) -> Runs:
        pieces, starts, stops = self.spans()
        rows = np.arange(self.size[1] + 1) * self.size[0]
        cuts, places = _ranked(np.concatenate([starts, stops, rows]))
        span, run = expand(*places[: -len(rows)].reshape(2, -1))
        top = self._top(pieces[span], run, len(cuts) - 1)
        begins = np.empty(len(cuts), bool)
        begins[1:-1], begins[places[-len(rows) :]] = top[1:] != top[:-1], True
        changes = np.flatnonzero(begins)
        cuts = cuts[changes]
        return Runs(cuts[:-1], cuts[1:] - cuts[:-1], top[changes[:-1]])

    def pieces_at(self, points: Complexes) -> Ints:
        """The piece on top at each of these points."""
        order = np.argsort(points.imag)
        points, found = points[order], np.zeros(len(points), np.int64)
        # From here on, a height is the number of points above it.
        first, second = np.searchsorted(points.imag.copy(), self.edges.imag)
        edges = np.flatnonzero(first != second)
        if not len(edges):
            return found
        silhouettes = self.silhouettes[self.owners[edges]]
        firsts = np.flatnonzero(np.diff(silhouettes, prepend=0))
        start, end = self.edges[:, edges]
        tops, bottoms = np.minimum(first, second)[edges], np.maximum(first, second)[edges]
        left = np.minimum.reduceat(np.minimum(start.real, end.real), firsts)
        right = np.maximum.reduceat(np.maximum(start.real, end.real), firsts)
        body, point = expand(
            np.minimum.reduceat(tops, firsts), np.maximum.reduceat(bottoms, firsts)
        )
        near = (left[body] <= points.real[point]) & (points.real[point] <= right[body])
        point, stride = point[near], len(points) + 1
        keys = silhouettes[firsts][body[near]] * stride + point

        # A point is in a piece if an odd number of its edges pass on the left.
        starts, stops = np.searchsorted(keys, silhouettes * stride + [tops, bottoms])
        slopes, crossed = (end.real - start.real) / (end.imag - start.imag), []
        for some in batches(stops - starts):
            edge, tried = expand(starts[some], stops[some])
            edge, tried = edge + some.start, point[tried]
            offsets = points[tried] - start[edge]
            passes = np.flatnonzero(offsets.real > offsets.imag * slopes[edge])
            crossed.append(self.owners[edges[edge[passes]]] * stride + tried[passes])
        pairs, times = np.unique(np.concatenate(crossed), return_counts=True)
        pieces, inside = np.divmod(pairs[times % 2 == 1], stride)
        found[order] = self._top(pieces, inside, len(points))
        return found

    def leaving_seen(self, own: Ints) -> tuple[Ints, Ints]:
        """The lowest and highest piece that can be on top where a point of its `own` shows."""
        traits = self.traits[own]
        # A detail is not painted outside the silhouette.
        return self.silhouettes[own] * ~traits["solid"], own + traits["above"]

    def _top(self, pieces: Ints, places: Ints, count: int) -> Ints:
        """The top piece at each of `count` places, given each piece that holds each place."""
        top, silhouettes = np.zeros(count, np.int64), self.silhouettes[pieces]
        np.maximum.at(top, places, pieces * (pieces == silhouettes))
        np.maximum.at(top, places, pieces * (top[places] == silhouettes))
        return top


def _ranked(values: Ints) -> tuple[Ints, Ints]:
    """What `np.unique` gives with its inverse, but by one sort of values and not of indices."""
    keys = values << 32 | np.arange(len(values))
    keys.sort()
    ordered, places = keys >> 32, np.empty(len(values), np.int64)
    is_new = np.diff(ordered, prepend=-1) != 0
    places[keys & (1 << 32) - 1] = is_new.cumsum() - 1
    return ordered[is_new], places


def in_picture(points: Complexes, size: tuple[int, int]) -> Bools:
    return within(points.real, size[0]) & within(points.imag, size[1])


def within(coordinates: Floats, side: int) -> Bools:
    """As for a shape, the picture's left and top edges are in, and the other two are out."""
    return (coordinates > -NUDGE.real) & (coordinates < side - NUDGE.real)
