"""A whole crowd of discs at once: which of them arcs can measure, and their measures."""

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.measure.discs.arcs import Arcs, arcs_in_discs, arcs_outside
from generator.measure.discs.polygons import Discs
from generator.measure.discs.regions import Regions, regions
from generator.measure.pairs import overlapping

_ROWS = 1000  # at a time, in whole frames, so that the arrays stay in the processor's cache
_CELLS_PER_RADIUS = 4
_DEEP = 4  # layers of discs over the picture, from which it pays to look for buried ones


def in_view(discs: Discs, bounds: Floats, size: tuple[int, int]) -> Regions:
    """What is inside the picture, hidden or not."""
    return regions(discs, bounds, arcs_outside(discs, bounds, size), size)


def visible(discs: Discs, frames: Ints, bounds: Floats, size: tuple[int, int]) -> Regions:
    """What the other discs leave in sight. Rows are by frame, and then in painting order."""
    count = len(frames)
    found = Regions(np.zeros(count), np.full((count, 4), np.nan), np.zeros(count, bool))
    starts = np.unique(np.searchsorted(frames, frames[::_ROWS]))
    for rows in np.split(np.arange(count), starts[1:]):
        rows = rows[~_buried(discs.take(rows), frames[rows] - frames[rows[0]], size)]
        some = discs.take(rows)
        first, second = overlapping(frames[rows], bounds[rows])
        arcs, grazing = arcs_in_discs(some, first, second)
        arcs = Arcs.joined([arcs, arcs_outside(some, bounds[rows], size)])
        found.areas[rows], found.bounds[rows], doubtful = regions(some, bounds[rows], arcs, size)
        doubtful[first[grazing[second]]] = doubtful[second[grazing[first]]] = True
        found.doubtful[rows] = doubtful | grazing
    return found


def _buried(discs: Discs, frames: Ints, size: tuple[int, int]) -> Bools:
    """Discs that a coarse grid proves hidden. They change nothing, so their pairs are spared."""
    layers = discs.areas.sum() / ((frames[-1] + 1) * size[0] * size[1])
    if layers < _DEEP:
        return np.zeros(len(frames), bool)
    pitch = discs.radii.max() / _CELLS_PER_RADIUS
    columns, lines = (int(side / pitch) + 1 for side in size)
    window = np.arange(-_CELLS_PER_RADIUS, _CELLS_PER_RADIUS + 1)
    cells, nearest, farthest = [], [], []
    for centres, count in (
        (discs.centres.real / pitch, columns),
        (discs.centres.imag / pitch, lines),
    ):
        cells.append(np.clip(np.floor(centres)[:, None] + window, 0, count - 1).astype(np.int64))
        apart = np.abs(cells[-1] + 0.5 - centres[:, None]) * pitch
        nearest.append(np.maximum(apart - pitch / 2, 0) ** 2)
        farthest.append((apart + pitch / 2) ** 2)
    cell = ((frames[:, None] * lines + cells[1]) * columns)[:, :, None] + cells[0][:, None]
    fills = farthest[0][:, None] < (discs.apothems[:, None] ** 2 - farthest[1])[:, :, None]
    touches = nearest[0][:, None] <= (discs.radii[:, None] ** 2 - nearest[1])[:, :, None]
    rows = np.arange(len(frames))[:, None, None]
    top = np.full((frames[-1] + 1) * lines * columns, -1)
    np.maximum.at(top, cell[fills], np.broadcast_to(rows, cell.shape)[fills])
    buried: Bools = ~(touches & (top[cell] <= rows)).any(axis=(1, 2))
    return buried
