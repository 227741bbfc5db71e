"""The outlines of many shapes as one array."""

from typing import NamedTuple

import numpy as np
import shapely

from generator.base.arrays import Floats, Shapes
from generator.world.art.drawing import Shape


class Rings(NamedTuple):
    points: Floats
    spans: list[list[slice]]
    """For each shape, where its closed rings lie in `points`."""

    @classmethod
    def of(cls, shapes: Shapes) -> "Rings":
        counts = shapely.get_num_coordinates(shapes).tolist()
        # Taking a shape apart copies it, and most are one ring already.
        single = shapely.get_type_id(shapes) == shapely.GeometryType.POLYGON
        single &= shapely.get_num_interior_rings(shapes) == 0
        spans, start = [], 0
        for shape, count, is_single in zip(shapes, counts, single.tolist(), strict=True):
            own, at = [], start
            for length in [count] if is_single else _ring_lengths(shape):
                if length > 0:
                    own.append(slice(at, at + length))
                at += abs(length)
            spans.append(own)
            start += count
        return cls(shapely.get_coordinates(shapes), spans)


def _ring_lengths(shape: Shape) -> list[int]:
    """In the order of the shape's coordinates; negative for a line or point, which has no area."""
    pieces = shapely.get_parts(shape)
    counts = shapely.get_num_coordinates(pieces)
    is_area = shapely.get_dimensions(pieces) == 2
    lengths: list[int] = np.where(is_area, counts, -counts).tolist()
    for index in np.flatnonzero(shapely.get_num_interior_rings(pieces))[::-1].tolist():
        rings = shapely.get_rings(pieces[index])
        lengths[index : index + 1] = shapely.get_num_coordinates(rings).tolist()
    return lengths
