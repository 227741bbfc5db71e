"""The arithmetic of outlines: each function returns points, for a `Sketch` to fill.

Gold is measured from these points, so a change in their last digit can change stored scenes' gold.
"""

import cmath
import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from generator.base.arrays import Complexes, Floats
from generator.world.art.drawing import XY

Spot = XY | complex | Floats
"""(x, y), or `x + y * 1j`, with which moving is a sum and turning is a product."""
Corner = Spot | tuple[float, float, float]
"""A spot, or (x, y, rounding) for a corner with a rounding of its own."""
Ring = list[complex] | Complexes


def as_complex(point: Corner) -> complex:
    return point if isinstance(point, complex) else complex(point[0], point[1])


def turn(degrees: float) -> complex:
    """The factor that turns a point clockwise about the origin."""
    return cmath.rect(1, math.radians(degrees))


def between(start: complex, end: complex, share: float) -> complex:
    return start + (end - start) * share


def arc(centre: complex, radius: float, start: float, end: float, steps: int = 8) -> list[complex]:
    return [centre + radius * turn(start + (end - start) * i / steps) for i in range(steps + 1)]


def on_circle(radians: ArrayLike) -> Floats:
    return np.stack([np.cos(radians), np.sin(radians)], axis=-1)


def circle(corners: int) -> Floats:
    """Rows of (x, y) round the unit circle, clockwise from its right-hand end."""
    return on_circle(np.arange(corners) * (2 * np.pi / corners))


CIRCLE = circle(28)
DOT = CIRCLE[::4]
_QUARTERS = [
    (on_circle(k * np.pi / 2 + np.linspace(0, np.pi / 2, 7)) @ [1, 1j]).tolist() for k in range(4)
]
_CAP = [turn(angle) for angle in (-90, -45, 0, 45, 90)]


@cache
def regular(sides: int) -> Floats:
    """The same anticlockwise, with the angles reckoned in degrees."""
    return np.array([(p.real, p.imag) for p in arc(0, 1, 0, -360, sides)[:-1]])


def corners(left: float, top: float, right: float, bottom: float) -> list[XY]:
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def rounded_box(
    left: float, top: float, right: float, bottom: float, radius: float
) -> list[complex]:
    """A box whose corners are quarter circles."""
    (left, right), (top, bottom) = sorted((left, right)), sorted((top, bottom))
    r = min(radius, 0.499 * (right - left), 0.499 * (bottom - top))
    left, right, upper, lower = left + r, right - r, (top + r) * 1j, (bottom - r) * 1j
    centres = right + lower, left + lower, left + upper, right + upper
    return [at + r * point for at, ring in zip(centres, _QUARTERS, strict=True) for point in ring]


def symmetric(*half: XY | tuple[float, float, float]) -> list[Corner]:
    """All the corners of a top view, from those on one side of its centre line."""
    images: list[Corner] = [(c[0], -c[1]) if len(c) == 2 else (c[0], -c[1], c[2]) for c in half]
    return [*images, *reversed(half)]


def eased(corners: Sequence[Corner], rounding: float) -> list[complex]:
    """A polygon whose corners curve over a length of `rounding` along each edge."""
    points = [c if isinstance(c, complex) else complex(c[0], c[1]) for c in corners]
    reaches = [rounding if isinstance(c, complex) or len(c) == 2 else c[-1] for c in corners]
    if not any(reaches):
        return points
    ring = []
    for index, (point, reach) in enumerate(zip(points, reaches, strict=True)):
        if not reach:
            ring.append(point)
            continue
        back, ahead = points[index - 1] - point, points[(index + 1) % len(points)] - point
        back *= min(reach / (abs(back) or 1), 0.49)
        ahead *= min(reach / (abs(ahead) or 1), 0.49)
        steps = (0, 0.5, 1) if reach < 0.05 else (0, 0.25, 0.5, 0.75, 1)
        ring += [point + back * (1 - t) ** 2 + ahead * t**2 for t in steps]
    return ring


def tapering(
    joints: Sequence[complex], widths: Sequence[float], cut: bool
) -> tuple[list[complex], tuple[int, ...]]:
    """The outline round a chain of bones. Its ends are round, or the last is `cut` square.

    With it comes the side on which each inner joint bulges: 1 for left, -1 for right, or 0.
    """
    bends = []
    ways = [(end - start) / abs(end - start) for start, end in pairwise(joints)]
    left: list[complex] = []
    right: list[complex] = []
    for joint, width, (before, after) in zip(joints[1:], widths[1:], pairwise(ways), strict=False):
        half_bend = cmath.sqrt(after / before)
        across = before * half_bend * -0.5j * width
        crease = across / half_bend.real
        bulge = [across / half_bend, across, across * half_bend] if half_bend.real < 0.98 else None
        bends.append(0 if bulge is None else -1 if half_bend.imag < 0 else 1)
        if bulge is None:
            left.append(joint + crease)
            right.append(joint - crease)
        elif half_bend.imag < 0:
            left.append(joint + crease)
            right += [joint - offset for offset in bulge]
        else:
            left += [joint + offset for offset in bulge]
            right.append(joint - crease)
    start = [joints[0] - ways[0] * widths[0] / 2 * p for p in _CAP]
    end = [joints[-1] + ways[-1] * widths[-1] / 2 * p for p in (_CAP[::4] if cut else _CAP)]
    return start + left + end + right[::-1], tuple(bends)


@cache
def limb_corners(bends: tuple[int, ...], count: int) -> list[int]:
    """The numbers of a limb's `count` corners, with three on each side of every inner joint.

    A side that does not bulge repeats its one corner, so that corners match from pose to pose.
    """
    if not bends:
        return list(range(count))
    left = [n for bend in bends for n in ([1, 1, 1] if bend > 0 else [3])]
    right = [n for bend in bends[::-1] for n in ([1, 1, 1] if bend < 0 else [3])]
    end = count - len(_CAP) - len(left) - len(right)
    repeats = [1] * len(_CAP) + left + [1] * end + right
    return [corner for corner, times in enumerate(repeats) for _ in range(times)]


_ALONG_LOBE = np.arange(7) / 7
_LOBE = np.sin(np.pi * _ALONG_LOBE) ** 0.8


def cloud(centre: XY, radius_x: float, radius_y: float, rng: Random, lobes: int = 9) -> Floats:
    """An ellipse with an uneven, scalloped edge: foliage or a cloud."""
    spans = np.array([rng.uniform(0.65, 1.35) for _ in range(lobes)])[:, None]
    spans *= 2 * np.pi / spans.sum()
    radians = rng.uniform(0, 6) + spans.cumsum(axis=0) + spans * (_ALONG_LOBE - 1)
    reach = 0.86 + 0.2 * spans * _LOBE
    edge = np.empty((lobes, len(_LOBE), 2))
    edge[..., 0] = np.cos(radians) * reach * radius_x + centre[0]
    edge[..., 1] = np.sin(radians) * reach * radius_y + centre[1]
    return edge.reshape(-1, 2)
