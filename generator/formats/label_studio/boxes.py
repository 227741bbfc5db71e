"""Label Studio's boxes: x, y, width and height in percent, turned about their top-left corner."""

import numpy as np

from generator.base.arrays import Floats


def to_percent(boxes: Floats, angles: Floats, size: tuple[int, int]) -> Floats:
    sides = boxes[:, 2:] - boxes[:, :2]
    corner = boxes[:, :2] - _centre_shift(sides, angles)
    percent: Floats = np.hstack([corner, sides]) * 100 / np.tile(size, 2)
    return percent


def from_percent(percent: Floats, angles: Floats, size: tuple[int, int]) -> Floats:
    corner, sides = np.hsplit(percent * np.tile(size, 2) / 100, 2)
    low = corner + _centre_shift(sides, angles)
    return np.hstack([low, low + sides])


def _centre_shift(sides: Floats, angles: Floats) -> Floats:
    """How far turning a box about its top-left corner moves its centre."""
    x, y = sides.T / 2
    cos, sin = np.cos(np.radians(angles)), np.sin(np.radians(angles))
    return np.column_stack([x * cos - y * sin - x, x * sin + y * cos - y])
