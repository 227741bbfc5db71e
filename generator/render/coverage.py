"""The exact share of each pixel that a shape covers.

OpenCV's polygon fill fattens every edge, so it paints colours only; opacity comes from here.
"""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from generator.base.arrays import Floats, Ints
from generator.base.ranges import expand
from generator.world.art.drawing import Shape
from generator.world.art.rings import Rings

_HAIR = 1e-7  # the width given to an upright piece


def coverage(
    shapes: Sequence[Shape], scale: float, origins: Floats, size: tuple[int, int]
) -> NDArray[np.float32]:
    """Coverage (shape, height, width) of each `(shape - origin) × scale`, which lies inside `size`.

    Each edge is cut into rows, and those pieces into pixels. A piece adds its signed height to
    every pixel on its right, and to its own pixel the share of that which lies right of it.
    """
    width, height = size
    ends, owners = Rings.of(shapely.orient_polygons(np.array(shapes, object))).edges()
    x, y = ((ends.view(np.float64).reshape(-1, 2, 2) - origins[owners, None]) * scale).T
    rising = np.flatnonzero(y[0] != y[1])
    (x0, x1), (y0, y1), owners = x[:, rising], y[:, rising], owners[rising]

    edge, row, top, bottom = _cut(np.minimum(y0, y1), np.maximum(y0, y1))
    slope, x0, y0 = ((x1 - x0) / (y1 - y0))[edge], x0[edge], y0[edge]
    rise = np.copysign(bottom - top, y0 - y1[edge])
    at_top, at_bottom = x0 + slope * (top - y0), x0 + slope * (bottom - y0)
    low = np.clip(np.minimum(at_top, at_bottom), 0, width - 2 * _HAIR)
    high = np.clip(np.maximum(at_top, at_bottom), low + _HAIR, width)

    piece, column, left, right = _cut(low, high)
    rise = (rise / (high - low))[piece] * (right - left)
    beyond = rise * ((left + right) / 2 - column)
    cell = ((np.clip(row, 0, height - 1) + owners[edge] * height) * (width + 1))[piece] + column
    steps = np.zeros((len(shapes), height, width + 1), np.float32)
    np.add.at(steps.ravel(), cell, (rise - beyond).astype(np.float32))
    np.add.at(steps.ravel(), cell + 1, beyond.astype(np.float32))
    covered: NDArray[np.float32] = np.cumsum(steps, axis=2, out=steps)[..., :width]
    return covered


def _cut(low: Floats, high: Floats) -> tuple[Ints, Ints, Floats, Floats]:
    """Intervals cut at whole numbers: each piece's interval, cell, start and end."""
    owner, cell = expand(np.floor(low).astype(np.int64), np.ceil(high).astype(np.int64))
    return owner, cell, np.maximum(low[owner], cell), np.minimum(high[owner], cell + 1)
