"""Finished vector art: coloured parts. x runs right and y runs down."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from generator.base.arrays import Complexes, Floats, Pixels
from generator.base.colors import RGB
from generator.world.art.rings import Rings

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
    axle: complex | None = None
    """For a part of a wheel, the point that it turns about."""
    bends: tuple[int, ...] = ()
    """For a limb, how each inner joint is bent, as `outlines.tapering` gives it."""
    texture: Pixels | None = None
    """An RGB picture stretched over the shape's bounds, in place of `color`."""

    @property
    def ink(self) -> tuple[object, ...]:
        """All but its shape, in a form that can be compared and hashed."""
        return self.color, self.detail, self.opacity, self.blur, self.fade_to, id(self.texture)


@dataclass(frozen=True, eq=False)
class Drawing:
    """Parts whose union, details aside, is both the opaque area and the gold geometry."""

    parts: tuple[Part, ...]

    @cached_property
    def solids(self) -> list[Shape]:
        """The shapes of the parts that are no details."""
        return [part.shape for part in self.parts if not part.detail]

    @cached_property
    def silhouette(self) -> Shape:
        return _united(shapely.to_wkb(shapely.geometrycollections(self.solids)))

    @cached_property
    def rim(self) -> Complexes:
        """The two ends of each edge of the silhouette."""
        return Rings.of(np.array([self.silhouette], object)).segments()[0]

    @cached_property
    def hull(self) -> Floats:
        """The corners of the silhouette's convex hull, found without the costly union."""
        points = shapely.linestrings(shapely.get_coordinates(self.solids))
        return shapely.get_coordinates(shapely.convex_hull(points))


@lru_cache(maxsize=1024)
def _united(solids: bytes) -> Shape:
    """Sprites that differ only in colour share it. A buffer of 0 is twice as fast as a union."""
    return shapely.buffer(shapely.from_wkb(solids), 0)
