"""Finished vector art: coloured parts. x runs right and y runs down."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from generator.base.arrays import Floats, Pixels
from generator.base.colors import RGB

Shape = BaseGeometry
XY = tuple[float, float]
Bounds = tuple[float, float, float, float]
"""Left, top, right, bottom."""


@dataclass(frozen=True, slots=True)
class Part:
    """A filled shape. Later parts paint over earlier ones."""

    shape: Shape
    color: RGB
    detail: bool = False
    """A detail adds nothing to the silhouette and is clipped to it, like paint on a body."""
    opacity: float = 1.0
    blur: float = 0.0
    """Gaussian sigma of the edge, in the drawing's units."""
    fade_to: RGB | None = None
    """The colour at the bottom of a vertical gradient that starts from `color`."""
    texture: Pixels | None = None
    """An RGB picture stretched over the shape's bounds, in place of `color`."""


@dataclass(frozen=True, eq=False)
class Drawing:
    """Parts whose union, details aside, is both the opaque area and the gold geometry."""

    parts: tuple[Part, ...]

    @cached_property
    def silhouette(self) -> Shape:
        return shapely.union_all([part.shape for part in self.parts if not part.detail])

    @cached_property
    def hull(self) -> Floats:
        """The corners of the silhouette's convex hull, found without the costly union."""
        solid = [part.shape for part in self.parts if not part.detail]
        points = shapely.linestrings(shapely.get_coordinates(solid))
        return shapely.get_coordinates(shapely.convex_hull(points))


def rectangle(left: float, top: float, right: float, bottom: float, radius: float = 0) -> Shape:
    box = shapely.box(left, top, right, bottom)
    shortest = min(abs(right - left), abs(bottom - top))
    return rounded(box, min(radius, 0.499 * shortest)) if radius else box


def ellipse(centre: XY, radius_x: float, radius_y: float, sides: int = 24) -> Shape:
    turn = np.arange(sides) * (2 * np.pi / sides)
    x, y = centre[0] + radius_x * np.cos(turn), centre[1] + radius_y * np.sin(turn)
    return shapely.Polygon(np.column_stack([x, y]))


def rounded(shape: Shape, radius: float) -> Shape:
    """The shape with its outer corners rounded. Anything thinner than 2 × radius is lost."""
    return shapely.buffer(shapely.buffer(shape, -radius, join_style="mitre"), radius, quad_segs=4)
