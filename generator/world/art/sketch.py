"""A pad that collects parts, so that still art reads as a list of strokes."""

from collections.abc import Iterable
from random import Random
from typing import cast

import numpy as np
import shapely
from numpy.typing import ArrayLike

from generator.base.arrays import Floats
from generator.base.colors import RGB
from generator.world.art.drawing import XY, Drawing, Part, Shape, placed, stroke

SHADOW = (30, 38, 62)


def _on_circle(turn: ArrayLike) -> Floats:
    return np.stack([np.cos(turn), np.sin(turn)], axis=-1)


CIRCLE = _on_circle(np.arange(28) * (np.pi / 14))
DOT = CIRCLE[::4]
_QUARTERS = _on_circle(np.arange(4)[:, None] * np.pi / 2 + np.linspace(0, np.pi / 2, 7))


def box(left: float, top: float, right: float, bottom: float, radius: float = 0) -> Shape:
    """A rectangle whose corners are rounded by arithmetic, which is faster than buffering."""
    if not radius:
        return shapely.box(left, top, right, bottom)
    r = min(radius, 0.499 * (right - left), 0.499 * (bottom - top))
    centres = [
        [(right - r, bottom - r)],
        [(left + r, bottom - r)],
        [(left + r, top + r)],
        [(right - r, top + r)],
    ]
    return shapely.Polygon((_QUARTERS * r + centres).reshape(-1, 2))


def cloud(centre: XY, radius_x: float, radius_y: float, rng: Random, lobes: int = 9) -> Shape:
    """An ellipse with an uneven, scalloped edge: foliage or a cloud."""
    spans = np.array([rng.uniform(0.65, 1.35) for _ in range(lobes)])[:, None]
    spans *= 2 * np.pi / spans.sum()
    along = np.arange(7) / 7
    turn = rng.uniform(0, 6) + spans.cumsum(axis=0) + spans * (along - 1)
    reach = 0.86 + 0.2 * spans * np.sin(np.pi * along) ** 0.8
    edge = _on_circle(turn.ravel()) * reach.reshape(-1, 1)
    return shapely.Polygon(edge * (radius_x, radius_y) + centre)


class Sketch:
    """Methods with plural names take arrays and paint one part; those shapes must not overlap."""

    def __init__(self) -> None:
        self.parts: list[Part] = []

    def fill(self, color: RGB, shape: Shape, fade_to: RGB | None = None) -> None:
        self.parts.append(Part(shape, color, fade_to=fade_to))

    def box(
        self, color: RGB, left: float, top: float, right: float, bottom: float, radius: float = 0
    ) -> None:
        self.fill(color, box(left, top, right, bottom, radius))

    def polygon(self, color: RGB, *points: XY, fade_to: RGB | None = None) -> None:
        self.fill(color, shapely.Polygon(points), fade_to)

    def oval(self, color: RGB, x: float, y: float, radius: float, radius_y: float = 0) -> None:
        self.fill(color, shapely.Polygon(CIRCLE * (radius, radius_y or radius) + (x, y)))

    def line(self, color: RGB, width: float, *points: XY) -> None:
        self.fill(color, stroke(points, width))

    def boxes(
        self, color: RGB, left: ArrayLike, top: ArrayLike, right: ArrayLike, bottom: ArrayLike
    ) -> None:
        edges = np.stack(np.broadcast_arrays(left, top, right, bottom), axis=-1).reshape(-1, 4)
        self.polygons(color, edges[:, [[0, 1], [2, 1], [2, 3], [0, 3]]])

    def stamps(
        self, color: RGB, motif: ArrayLike, x: ArrayLike, y: ArrayLike, size: ArrayLike = 1.0
    ) -> None:
        """Copies of the polygon `motif`, scaled by `size` and moved to (x, y)."""
        spots = np.stack(np.broadcast_arrays(x, y, size), axis=-1).reshape(-1, 1, 3)
        self.polygons(color, np.asarray(motif) * spots[..., 2:] + spots[..., :2])

    def polygons(self, color: RGB, corners: ArrayLike) -> None:
        """`corners` is indexed by polygon, corner and axis."""
        points = np.asarray(corners, float)
        if len(points):
            self.fill(
                color, cast(Shape, shapely.multipolygons(np.asarray(shapely.polygons(points))))
            )

    def shadow(self, shape: Shape, opacity: float = 0.16, blur: float = 0) -> None:
        self.parts.append(Part(shape, SHADOW, opacity=opacity, blur=blur))

    def place(
        self, parts: Iterable[Part], at: XY, scale: float = 1, angle: float = 0, flip: bool = False
    ) -> None:
        self.parts += placed(parts, at, scale, angle, flip)

    def drawing(self, scale: float = 1) -> Drawing:
        return Drawing(tuple(self.parts if scale == 1 else placed(self.parts, (0, 0), scale)))
