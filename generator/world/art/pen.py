"""A quick pen for sprites, whose every pose is drawn afresh.

Points are complex numbers, `forward + up * 1j`, so that moving is a sum and turning is a product.
Unlike everywhere else, up is positive and angles run anticlockwise; `parts` converts.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from generator.base.colors import RGB
from generator.world.art.drawing import Part

Ring = list[complex]
Corner = complex | tuple[complex, float]
"""A point, or a point with its own rounding."""


class Patch(NamedTuple):
    ring: Ring
    color: RGB
    detail: bool


def solid(ring: Ring, color: RGB) -> Patch:
    return Patch(ring, color, False)


def paint(ring: Ring, color: RGB) -> Patch:
    """Colour laid on what is already there, which leaves the silhouette alone."""
    return Patch(ring, color, True)


def parts(patches: Sequence[Patch]) -> tuple[Part, ...]:
    """The patches as parts, made in one call because shapely's cost is mostly per call."""
    points = np.array([point for patch in patches for point in patch.ring], complex).conj()
    owners = np.repeat(np.arange(len(patches)), [len(patch.ring) for patch in patches])
    rings = shapely.linearrings(points.view(float).reshape(-1, 2), indices=owners)
    shapes = np.asarray(shapely.polygons(rings))
    return tuple(
        Part(shape, patch.color, patch.detail) for shape, patch in zip(shapes, patches, strict=True)
    )


def turn(degrees: float) -> complex:
    """The factor that turns a point about the origin."""
    return cmath.rect(1, math.radians(degrees))


def between(start: complex, end: complex, share: float) -> complex:
    return start + (end - start) * share


def moved(patches: Iterable[Patch], to: complex, factor: complex = 1) -> list[Patch]:
    """The patches turned and scaled by `factor`, with their origin put at `to`."""
    return [
        Patch([to + point * factor for point in ring], color, detail)
        for ring, color, detail in patches
    ]


def both_sides(*patches: Patch) -> list[Patch]:
    """Each patch and its mirror image across the centre line of a top view."""
    images = (patch._replace(ring=[p.conjugate() for p in patch.ring]) for patch in patches)
    return [*patches, *images]


@cache
def _circle(sides: int) -> Ring:
    return [turn(360 * side / sides) for side in range(sides)]


def oval(centre: complex, radius_x: float, radius_y: float, sides: int = 16) -> Ring:
    return [centre + complex(p.real * radius_x, p.imag * radius_y) for p in _circle(sides)]


def dot(centre: complex, radius: float, sides: int = 12) -> Ring:
    return oval(centre, radius, radius, sides)


def arc(centre: complex, radius: float, start: float, end: float, steps: int = 8) -> Ring:
    return [centre + radius * turn(start + (end - start) * i / steps) for i in range(steps + 1)]


def soft(rounding: float, *corners: Corner) -> Ring:
    """A polygon whose corners are eased over a length of `rounding` along each edge."""
    marked = [corner if isinstance(corner, tuple) else (corner, rounding) for corner in corners]
    ring: Ring = []
    for index, (point, reach) in enumerate(marked):
        if not reach:
            ring.append(point)
            continue
        back = marked[index - 1][0] - point
        ahead = marked[(index + 1) % len(marked)][0] - point
        back *= min(reach / abs(back), 0.49)
        ahead *= min(reach / abs(ahead), 0.49)
        steps = (0, 0.5, 1) if reach < 0.05 else (0, 0.25, 0.5, 0.75, 1)
        ring += [point + back * (1 - t) ** 2 + ahead * t**2 for t in steps]
    return ring


def slab(back: float, low: float, front: float, high: float, rounding: float = 0) -> Ring:
    corners = (back, low), (front, low), (front, high), (back, high)
    return soft(rounding, *(complex(x, y) for x, y in corners))


def mirrored(rounding: float, *half: Corner) -> Ring:
    """A top view's outline, from the corners on one side of its centre line."""
    other: list[Corner] = [
        (corner[0].conjugate(), corner[1]) if isinstance(corner, tuple) else corner.conjugate()
        for corner in reversed(half)
    ]
    return soft(rounding, *half, *other)


_CAP = [turn(angle) for angle in (90, 45, 0, -45, -90)]


def ribbon(points: Sequence[complex], widths: Sequence[float], cut: bool = False) -> Ring:
    """A jointed, tapering limb as one outline. Its ends are round, or the last is `cut` square."""
    ways = [(end - start) / abs(end - start) for start, end in pairwise(points)]
    left: Ring = []
    right: Ring = []
    for joint, width, (before, after) in zip(points[1:], widths[1:], pairwise(ways), strict=False):
        half_bend = cmath.sqrt(after / before)
        across = before * half_bend * 0.5j * width
        crease = across / half_bend.real
        bulge = [across / half_bend, across, across * half_bend] if half_bend.real < 0.98 else None
        if bulge is None:
            left.append(joint + crease)
            right.append(joint - crease)
        elif half_bend.imag > 0:
            left.append(joint + crease)
            right += [joint - offset for offset in bulge]
        else:
            left += [joint + offset for offset in bulge]
            right.append(joint - crease)
    start = [points[0] - ways[0] * widths[0] / 2 * p for p in _CAP]
    end = [points[-1] + ways[-1] * widths[-1] / 2 * p for p in (_CAP[::4] if cut else _CAP)]
    return start + left + end + right[::-1]


def line(width: float, *points: complex) -> Ring:
    return ribbon(points, [width] * len(points))
