"""Finished vector art: coloured parts. x runs right and y runs down."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from generator.base.arrays import Complexes, Floats, Pixels
from generator.base.cache import Cache
from generator.base.colors import RGB
from generator.world.art.rings import Rings

Shape = BaseGeometry
XY = tuple[float, float]
Bounds = tuple[float, float, float, float]
"""Left, top, right, bottom."""
_UNITED = Cache(300_000, size=lambda shape: int(shapely.get_num_coordinates(shape)))


@dataclass(eq=False, slots=True)  # a frozen one takes four times as long to make
class Part:
    """A filled shape, which never changes. Later parts paint over earlier ones."""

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
        # Sprites that differ only in colour share it. A buffer of 0 is twice as fast as a union.
        key = self._corners.tobytes(), len(self.solids)
        return _UNITED.get(key, lambda: shapely.buffer(shapely.geometrycollections(self.solids), 0))

    @cached_property
    def rim(self) -> Complexes:
        """The two ends of each edge of the silhouette."""
        return Rings.of(np.array([self.silhouette], object)).edges()[0]

    @cached_property
    def hull(self) -> Floats:
        """The corners of the silhouette's convex hull, found without the costly union."""
        return shapely.get_coordinates(shapely.convex_hull(shapely.linestrings(self._corners)))

    @cached_property
    def _corners(self) -> Floats:
        return shapely.get_coordinates(self.solids)
