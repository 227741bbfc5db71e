"""The outlines of many shapes as one array."""

from typing import NamedTuple

import numpy as np
import shapely

from generator.base.arrays import Complexes, Floats, Ints, Shapes
from generator.base.ranges import expand


class Rings(NamedTuple):
    points: Floats
    starts: Ints
    """Where each closed ring begins in `points`, and then their length."""
    shapes: Ints
    """The shape that each ring is of, in order."""

    @classmethod
    def of(cls, shapes: Shapes) -> "Rings":
        """Lines and points have no area, and are left out."""
        # Taking a shape apart copies it, and most are one ring already.
        is_plain = shapely.get_type_id(shapes) == shapely.GeometryType.POLYGON
        is_plain &= shapely.get_num_interior_rings(shapes) == 0
        owners = np.flatnonzero(is_plain)
        if len(owners) < len(shapes):
            others = np.flatnonzero(~is_plain)
            polygons, shape = shapely.get_parts(shapes[others], return_index=True)
            rings, polygon = shapely.get_rings(polygons, return_index=True)
            shapes, owners = (
                np.append(shapes[owners], rings),
                np.append(owners, others[shape[polygon]]),
            )
            order = np.argsort(owners, stable=True)
            shapes, owners = shapes[order], owners[order]
        counts = shapely.get_num_coordinates(shapes)
        starts = np.append(0, counts[counts > 0].cumsum())
        return cls(shapely.get_coordinates(shapes), starts, owners[counts > 0])

    def edges(self) -> tuple[Complexes, Ints]:
        """For each edge, its two ends and its shape."""
        ring, firsts = expand(self.starts[:-1], self.starts[1:] - 1)
        points = self.points.view(np.complex128)[:, 0]
        return np.column_stack([points[firsts], points[firsts + 1]]), self.shapes[ring]
