"""The outlines of many shapes as one array."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from generator.base.arrays import Complexes, Floats, Ints, Shapes
from generator.base.ranges import expand


class Rings(NamedTuple):
    points: Floats
    spans: list[list[slice]]
    """For each shape, where its closed rings lie in `points`."""

    @classmethod
    def of(cls, shapes: Shapes) -> "Rings":
        counts = shapely.get_num_coordinates(shapes)
        lengths = [[count] for count in counts.tolist()]
        # Taking a shape apart copies it, and most are one ring already.
        several = shapely.get_type_id(shapes) != shapely.GeometryType.POLYGON
        several = np.flatnonzero(several | (shapely.get_num_interior_rings(shapes) > 0))
        if len(several):
            for index, own in zip(several.tolist(), _ring_lengths(shapes[several]), strict=True):
                lengths[index] = own
        spans: list[list[slice]] = []
        at = 0
        for own in lengths:
            spans.append([])
            for length in own:
                if length > 0:
                    spans[-1].append(slice(at, at + length))
                at += abs(length)
        return cls(shapely.get_coordinates(shapes), spans)

    def edges(self) -> tuple[Ints, Ints]:
        """For each edge, the point that it starts on and its shape. It ends on the next point."""
        rings = [(s.start, s.stop - 1, shape) for shape, own in enumerate(self.spans) for s in own]
        firsts, lasts, shapes = np.array(rings, np.int64).reshape(-1, 3).T
        ring, starts = expand(firsts, lasts)
        return starts, shapes[ring]

    def segments(self) -> tuple[Complexes, Ints]:
        """For each edge, its two ends and its shape."""
        starts, shapes = self.edges()
        return self.points.view(np.complex128)[starts[:, None] + (0, 1), 0], shapes


def _ring_lengths(shapes: Shapes) -> list[list[int]]:
    """In the order of each shape's coordinates; negative for a line or point, which has no area."""
    pieces, owners = shapely.get_parts(shapes, return_index=True)
    counts = shapely.get_num_coordinates(pieces)
    counts = np.where(shapely.get_dimensions(pieces) == 2, counts, -counts)
    holes = shapely.get_num_interior_rings(pieces)
    lengths = counts.repeat(holes + 1)
    if holes.any():
        rings = shapely.get_rings(pieces[holes > 0])
        lengths[(holes > 0).repeat(holes + 1)] = shapely.get_num_coordinates(rings)
    starts = np.searchsorted(owners.repeat(holes + 1), np.arange(len(shapes) + 1)).tolist()
    flat = lengths.tolist()
    return [flat[start:stop] for start, stop in pairwise(starts)]
