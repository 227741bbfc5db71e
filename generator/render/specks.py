"""Many small round specks, added up into one picture."""

import cv2
import numpy as np
from numpy.typing import NDArray

from generator.base.arrays import Complexes, Floats, Pixels

Field = NDArray[np.float32]
"""A number for each pixel."""
UNIT_GAIN = 100
"""In a picture of gains, the level that leaves a colour as it is."""
_FINEST_SIGMA = 1.2  # texels; wider specks are summed on a coarser grid, which looks the same


def summed(places: Complexes, weights: Floats, sigma: float, size: tuple[int, int]) -> Field:
    """A Gaussian at each place in the picture, whose pixels add up to its weight."""
    step = max(1, int(sigma / _FINEST_SIGMA))
    width, height = (-(-side // step) for side in size)
    # Each weight is shared among the four texels round its place. The grid has a rim of one.
    x, y = (each.astype(np.float32) / step + 0.5 for each in (places.real, places.imag))
    left, top = np.floor(x), np.floor(y)
    x -= left
    y -= top
    cells = top.astype(np.intp) * (width + 2) + left.astype(np.intp)
    grid = np.zeros((height + 2, width + 2), np.float32)
    whole = weights.astype(np.float32) / step**2
    lower = whole * y
    for offset, row in ((0, whole - lower), (width + 2, lower)):
        right = row * x
        np.add.at(grid.ravel()[offset:], cells, row - right)
        np.add.at(grid.ravel()[offset + 1 :], cells, right)
    # That sharing adds a variance of 1/6, and so does enlarging the grid.
    spread = max((sigma / step) ** 2 - min(step, 2) / 6, 0.01) ** 0.5
    soft = cv2.GaussianBlur(grid[1:-1, 1:-1], (2 * round(3 * spread) + 1,) * 2, spread)
    if step > 1:
        soft = cv2.resize(soft, None, fx=step, fy=step)
    return np.asarray(soft[: size[1], : size[0]], np.float32)


def as_gain(changes: Field, tint: tuple[float, float, float]) -> Pixels:
    """RGBA gains that change red, green and blue by these shares, each times its tint."""
    changes = np.maximum(changes, np.float32(-1 / max(tint)))
    planes = [cv2.convertScaleAbs(changes, alpha=UNIT_GAIN * t, beta=UNIT_GAIN) for t in tint]
    return np.asarray(cv2.merge([*planes, planes[0]]), np.uint8)


def in_picture(places: Complexes, size: tuple[int, int]) -> NDArray[np.intp]:
    """The indices of the places that `summed` can take."""
    x, y = places.real, places.imag
    return np.flatnonzero((x >= 0) & (x < size[0]) & (y >= 0) & (y < size[1]))
