"""A low-floor city bus, from the side and from above."""

from typing import ClassVar

from generator.base.colors import darker, lighter
from generator.world.art.outlines import corners, symmetric
from generator.world.art.palette import AMBER, GLASS, HEADLAMP, INK, STEEL, TAIL_LAMP, TRIM, WHITE
from generator.world.art.sketch import Sketch
from generator.world.sprites.vehicle import Chassis, Vehicle, seam, window

_NOSE, _SILL, _BELT, _EAVES, _ROOF = 5.5, -0.18, -1.3, -2.55, -3.0


class Bus(Vehicle):
    _chassis: ClassVar = Chassis(2 * _NOSE, 2.5, 0.48, (-2.75, 3.0))

    def _side(self, art: Sketch) -> None:
        color, detail = self.color, art.detail
        cooler = corners(-2.6, _ROOF - 0.16, 0.4, _ROOF + 0.1)
        front = (_NOSE, _SILL), (_NOSE, -1.4, 0.3), (_NOSE - 0.14, _ROOF, 0.36)
        windscreen = (5.1, -1.2), (5.55, -1.02), (5.55, _EAVES), (5.1, _EAVES)
        art.polygon(STEEL, *cooler, rounding=0.14)
        art.polygon(color, (-_NOSE, _SILL), *front, (-_NOSE, _ROOF, 0.3), rounding=0.12)
        detail.box(WHITE, -_NOSE, _ROOF, _NOSE, _EAVES - 0.14)
        detail.box(darker(color, 0.16), -_NOSE, -0.55, _NOSE, _SILL)
        detail.box(TRIM, -_NOSE, -0.28, _NOSE, _SILL + 0.01)
        detail.box(lighter(color, 0.45), -_NOSE, -1.16, 5, -1.08)
        detail.polygon(GLASS, *windscreen, rounding=0.06)
        for vent in (-0.68, -0.78, -0.88):
            seam(art, color, (-5.1, vent), (-4.2, vent))
        detail.box(HEADLAMP, 5.22, -0.82, _NOSE + 0.05, -0.6, 0.05)
        detail.box(TAIL_LAMP, -_NOSE - 0.05, -1.1, -_NOSE + 0.14, -0.7, 0.04)
        detail.box(AMBER, -_NOSE - 0.05, -1.3, -_NOSE + 0.14, -1.13, 0.04)
        for back in (-5.15, -3.7, -2.25, 0.75, 2.2):
            window(art, corners(back, _EAVES, back + 1.35, _BELT), 0.09, glint_at=back + 0.25)
        _door(detail, -0.76, 0.61)
        _door(detail, 3.72, 4.98)
        self._wheels(art, _SILL)

    def _top(self, art: Sketch) -> None:
        color, detail = self.color, art.detail
        shell = symmetric((-_NOSE, 1.25), (_NOSE, 1.25, 0.42))
        windscreen = symmetric((4.95, 1.0), (5.28, 1.08), (5.42, 0.4, 0.3))
        for side in (-1, 1):
            art.line(INK, 0.14, (5.05, 1.15 * side), (5.25, 1.36 * side))  # a mirror
        art.polygon(color, *shell, rounding=0.25)
        detail.box(lighter(color, 0.22), -5.25, -0.92, 4.8, 0.92, 0.2)
        detail.polygon(GLASS, *windscreen, rounding=0.1)
        for hatch in (-4.3, 1.6, 3.4):
            detail.box(WHITE, hatch, -0.36, hatch + 0.72, 0.36, 0.08)
        detail.box(darker(color, 0.16), -2.66, -0.78, 0.46, 0.78, 0.2)
        detail.box(WHITE, -2.6, -0.72, 0.4, 0.72, 0.18)
        for fan in (-2.0, -1.1, -0.2):
            detail.oval(STEEL, (fan, 0), 0.33)
            detail.oval(TRIM, (fan, 0), 0.1)
        for side in (-1, 1):
            for pane in (-5 + 1.42 * index for index in range(7)):
                detail.box(GLASS, pane, 1.07 * side, pane + 1.3, 1.2 * side)
            detail.line(HEADLAMP, 0.11, (5.48, 0.7 * side), (5.4, 1.02 * side))
            detail.line(TAIL_LAMP, 0.12, (-5.47, 0.7 * side), (-5.44, 1.05 * side))


def _door(art: Sketch, back: float, front: float) -> None:
    middle = (back + front) / 2
    art.box(INK, back, _EAVES, front, -0.28, 0.06)
    for left, right in ((back + 0.07, middle - 0.04), (middle + 0.04, front - 0.07)):
        art.box(GLASS, left, _EAVES + 0.08, right, -0.42, 0.05)
        art.box(AMBER, left, -1.25, right, -1.2)
