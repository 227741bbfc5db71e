"""The pad on which every sprite and backdrop is drawn."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike

from generator.base.arrays import Complexes, Floats
from generator.base.colors import RGB, rgb
from generator.world.art import outlines
from generator.world.art.drawing import Drawing, Part, Shape
from generator.world.art.outlines import Corner, Ring, Spot, as_complex


class _Ink(NamedTuple):
    """The fields of a `Part` that follow its colour."""

    detail: bool = False
    opacity: float = 1.0
    blur: float = 0.0
    fade_to: RGB | None = None
    axle: complex | None = None


class _Mark(NamedTuple):
    """A part in waiting. Shapely's cost is mostly per call, so all shapes are made at the end."""

    color: RGB
    ink: _Ink
    corners: int
    polygons: int
    bends: tuple[int, ...]


class _Move(NamedTuple):
    """Where the two unit vectors and the origin go."""

    right: complex
    down: complex
    origin: complex

    def points(self, points: Complexes) -> Complexes:
        # Not one complex product, whose last digit would depend on the processor.
        return points.real * self.right + points.imag * self.down + self.origin

    def mark(self, mark: _Mark | Part) -> _Mark | Part:
        """All of a mark is moved but a waiting one's corners, which the sketch holds."""
        if isinstance(mark, Part):
            shape = shapely.transform(mark.shape, lambda xy: _rows(self.points(_flat(xy))))
            return replace(mark, shape=shape, axle=self._axle(mark.axle))
        if mark.ink.axle is None:
            return mark
        return mark._replace(ink=mark.ink._replace(axle=self._axle(mark.ink.axle)))

    def _axle(self, axle: complex | None) -> complex | None:
        return None if axle is None else complex(self.points(np.array(axle)))


_SOLID, _DETAIL = _Ink(), _Ink(detail=True)
_NO_POINTS = np.empty(0, complex)


class Sketch:
    """Collects coloured shapes, each painted over the ones before it.

        art = Sketch()
        art.box("sienna", -0.05, -2, 0.05, 0)
        art.oval("gold", (0, -2), 0.4)
        art.detail.line("white", 0.1, (-1, -2), (1, -2))
        art.drawing()

    x runs right, y runs down, and angles are degrees clockwise. A point is (x, y), or the complex
    number `x + y * 1j`. A colour is a CSS name, '#rrggbb' or (red, green, blue).
    """

    def __init__(self) -> None:
        self._marks: list[_Mark | Part] = []
        self._points: list[Ring] = [_NO_POINTS]  # the marks' corners, in runs
        self._ink = _SOLID

    @property
    def detail(self) -> "Sketch":
        """This sketch, for details: they add nothing to the silhouette and are clipped to it."""
        return self._with(_DETAIL if self._ink is _SOLID else self._ink._replace(detail=True))

    def styled(
        self, *, opacity: float = 1.0, blur: float = 0.0, fade_to: RGB | str | None = None
    ) -> "Sketch":
        """This sketch, for shapes that let through what is under them, are soft, or fade down."""
        lower = None if fade_to is None else _rgb(fade_to)
        return self._with(self._ink._replace(opacity=opacity, blur=blur, fade_to=lower))

    def wheel(self, axle: Spot) -> "Sketch":
        """This sketch, for the parts of a wheel. Flow and points turn them by `Cycle.turns`."""
        return self._with(self._ink._replace(axle=as_complex(axle)))

    def box(
        self,
        color: RGB | str,
        left: float,
        top: float,
        right: float,
        bottom: float,
        radius: float = 0,
    ) -> None:
        """An upright rectangle, with its corners rounded to `radius`."""
        if radius:
            self._add(color, outlines.rounded_box(left, top, right, bottom, radius))
        else:
            upper, lower = top * 1j, bottom * 1j
            self._add(color, [right + upper, right + lower, left + lower, left + upper])

    def oval(
        self,
        color: RGB | str,
        centre: Spot,
        radius: float,
        radius_y: float | None = None,
        *,
        sides: int | None = None,
    ) -> None:
        """A disc, or with `radius_y` an ellipse. It has 28 sides unless told otherwise."""
        unit = outlines.CIRCLE if sides is None else outlines.regular(sides)
        ring = _flat(unit * (radius if radius_y is None else np.array([radius, radius_y])))
        self._add(color, ring + as_complex(centre))

    def polygon(self, color: RGB | str, *corners: Corner, rounding: float = 0) -> None:
        """An outline that does not cross itself.

        Corners curve over a length of `rounding` along each edge. A corner given as
        (x, y, rounding) has its own.
        """
        self._add(color, outlines.eased(corners, rounding))

    def line(self, color: RGB | str, width: float, *points: Spot) -> None:
        """A line of even width with round ends, which may cross itself."""
        path = [as_complex(point) for point in points]
        if len(path) < 2:
            raise ValueError("a line needs two points or more")
        if len(path) == 2 and path[0] != path[1]:
            self._add(color, outlines.tapering(path, (width, width), cut=False)[0])
        else:
            middle = shapely.LineString(_rows(np.array(path)))
            self.fill(color, shapely.buffer(middle, width / 2, quad_segs=3))

    def limb(
        self, color: RGB | str, widths: Sequence[float], *joints: Spot, cut: bool = False
    ) -> None:
        """Bones with a width at each joint. The ends are round, or the last is `cut` square."""
        if not 2 <= len(joints) == len(widths):
            raise ValueError("a limb needs two joints or more, and a width for each")
        try:
            ring, bends = outlines.tapering([as_complex(j) for j in joints], widths, cut)
        except ZeroDivisionError:
            raise ValueError("a limb can neither repeat a joint nor fold straight back") from None
        self._add(color, ring, bends=bends)

    def fill(self, color: RGB | str, shape: Shape) -> None:
        """Any Shapely polygon, such as one with holes."""
        self._marks.append(Part(shape, _rgb(color), *self._ink))

    def boxes(
        self, color: RGB | str, left: ArrayLike, top: ArrayLike, right: ArrayLike, bottom: ArrayLike
    ) -> None:
        """A box for each item of these arrays. They must not overlap."""
        edges = _columns(left, top, right, bottom)
        self.polygons(color, edges[:, [[0, 1], [2, 1], [2, 3], [0, 3]]])

    def stamps(
        self, color: RGB | str, motif: ArrayLike, x: ArrayLike, y: ArrayLike, size: ArrayLike = 1.0
    ) -> None:
        """Copies of the polygon `motif`, scaled and moved to (x, y). They must not overlap."""
        spots = _columns(x, y, size)[:, None]
        self.polygons(color, np.asarray(motif) * spots[..., 2:] + spots[..., :2])

    def polygons(self, color: RGB | str, corners: ArrayLike) -> None:
        """An array whose last two axes are corner and (x, y). They must not overlap."""
        points = np.ascontiguousarray(corners, float)
        if points.size:
            self._add(color, _flat(points), math.prod(points.shape[:-2]))

    def place(
        self,
        other: "Sketch | Drawing",
        at: Spot = (0, 0),
        scale: float = 1,
        angle: float = 0,
        flip: bool = False,
    ) -> None:
        """A copy of `other`, mirrored left to right if asked, scaled, turned and moved to `at`."""
        marks = other.parts if isinstance(other, Drawing) else other._marks
        points = other._joined() if isinstance(other, Sketch) else _NO_POINTS
        origin = as_complex(at)
        if origin or scale != 1 or angle or flip:
            factor = scale * outlines.turn(angle)
            move = _Move(-factor if flip else factor, 1j * factor, origin)
            points = move.points(points)
            marks = [move.mark(mark) for mark in marks]
        if scale != 1 or self._ink.detail:
            marks = [_restyled(mark, scale, self._ink.detail) for mark in marks]
        self._marks.extend(marks)
        self._points.append(points)

    @property
    def parts(self) -> list[Part]:
        """What has been drawn so far, as a background's `backdrop` returns it."""
        waiting = [mark for mark in self._marks if isinstance(mark, _Mark)]
        shapes = iter(_shapes(waiting, self._joined()) if waiting else ())
        return [
            Part(next(shapes), mark.color, *mark.ink, mark.bends)
            if isinstance(mark, _Mark)
            else mark
            for mark in self._marks
        ]

    def scaled(self, scale: float) -> "Sketch":
        """A copy, scaled about the origin."""
        copy = Sketch()
        copy.place(self, scale=scale)
        return copy

    def drawing(self) -> Drawing:
        """What has been drawn so far, as a sprite's `draw` returns it."""
        return Drawing(tuple(self.parts))

    def _add(
        self, color: RGB | str, points: Ring, polygons: int = 1, bends: tuple[int, ...] = ()
    ) -> None:
        if len(points) < 3 * polygons:
            raise ValueError("a polygon needs three corners or more")
        self._marks.append(_Mark(_rgb(color), self._ink, len(points) // polygons, polygons, bends))
        if isinstance(points, list) and isinstance(last := self._points[-1], list):
            last += points
        else:
            self._points.append(points)

    def _joined(self) -> Complexes:
        """All the corners as one run, which is kept for the next time."""
        runs = self._points.copy()  # a cached sketch may be joined by two threads at once
        if len(runs) > 1:
            self._points[:] = [np.concatenate([np.asarray(run, complex) for run in runs])]
        return np.asarray(self._points[0])

    def _with(self, ink: _Ink) -> "Sketch":
        view = Sketch.__new__(Sketch)
        view._marks, view._points, view._ink = self._marks, self._points, ink
        return view


def _rgb(color: RGB | str) -> RGB:
    return color if isinstance(color, tuple) else rgb(color)


def _flat(rows: Floats) -> Complexes:
    return rows.view(np.complex128).ravel()


def _rows(points: Complexes) -> Floats:
    return points.view(np.float64).reshape(-1, 2)


def _columns(*values: ArrayLike) -> Floats:
    """The values broadcast against each other, a column for each."""
    table = np.empty((*np.broadcast(*values).shape, len(values)))
    for column, value in enumerate(values):
        table[..., column] = value
    return table.reshape(-1, len(values))


def _restyled(mark: _Mark | Part, scale: float, detail: bool) -> _Mark | Part:
    if isinstance(mark, Part):
        return replace(mark, blur=mark.blur * scale, detail=mark.detail or detail)
    if not (mark.ink.blur or detail):
        return mark
    ink = mark.ink._replace(blur=mark.ink.blur * scale, detail=mark.ink.detail or detail)
    return mark._replace(ink=ink)


def _shapes(marks: list[_Mark], points: Complexes) -> list[Shape]:
    corners = [mark.corners for mark in marks for _ in range(mark.polygons)]
    starts = np.array([0, *accumulate(corners)]), np.arange(len(corners) + 1)
    shapes = shapely.from_ragged_array(shapely.GeometryType.POLYGON, _rows(points), starts)
    if len(corners) > len(marks):
        counts = np.array([mark.polygons for mark in marks])
        polygons, shapes = shapes, shapes[counts.cumsum() - 1]
        owners = np.arange(len(marks)).repeat(counts)
        grouped = counts[owners] > 1
        shapely.multipolygons(polygons[grouped], indices=owners[grouped], out=shapes)
    return list(shapes.tolist())
