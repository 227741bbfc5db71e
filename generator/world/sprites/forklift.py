"""A counterbalance forklift, from above."""

from typing import ClassVar

from generator.base.colors import darker, lighter, rgb
from generator.base.fields import Color, Flag
from generator.world.art.drawing import Drawing
from generator.world.art.outlines import corners, symmetric
from generator.world.art.palette import HEADLAMP, INK, STEEL, TRIM, TYRE, WHITE, one_of
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import Pose, Sprite

_TAIL, _MAST, _TIPS, _SIDE = -1.7, 0.4, 1.7, 0.66
_FORK, _WOOD, _CARTON = rgb("#474d5a"), rgb("#b98a55"), rgb("#d9ae74")
_SLEEVE, _HAND = rgb("#f2762e"), rgb("#d9a074")


class Forklift(Sprite):
    seen_from: ClassVar = "top"
    footprint: ClassVar = _TIPS - _TAIL, 2 * _SIDE
    varied: ClassVar = {"color": one_of("#f6b91c", "#f7a21b", "#f4c531")}

    color: Color = rgb("#f6b91c")
    load: Flag = False

    def draw(self, pose: Pose) -> Drawing:
        art = Sketch()
        self._body(art)
        _driver(art.detail)
        _guard(art)
        _forks(art)
        if self.load:
            _pallet(art)
        return art.drawing()

    def _body(self, art: Sketch) -> None:
        color, detail = self.color, art.detail
        shell = symmetric((_TAIL, 0.57, 0.42), (-0.3, 0.57), (-0.22, 0.44), (_MAST, 0.44))
        counterweight = symmetric((_TAIL, 0.57, 0.42), (-1.27, 0.57))
        warning_stripe = (-1.6, 0), (-1.6, -0.1), (-1.4, -0.2), (-1.4, -0.1)
        for side in (-1, 1):
            front = corners(-0.24, _SIDE * side, 0.38, 0.36 * side)
            rear = corners(-1.3, (_SIDE - 0.02) * side, -0.82, 0.4 * side)
            art.polygon(TYRE, *front, rounding=0.08)
            art.polygon(TYRE, *rear, rounding=0.07)
        art.polygon(color, *shell, rounding=0.08)
        detail.polygon(TRIM, *counterweight)
        for shift in (-0.2, 0, 0.2, 0.4):
            detail.polygon(color, *((x, y + shift) for x, y in warning_stripe))
        for vent in (-1.18, -1.09):
            detail.box(darker(color, 0.3), vent, -0.3, vent + 0.04, 0.3)
        detail.box(darker(color, 0.45), -0.88, -0.36, 0.16, 0.36, 0.08)  # the footwell
        detail.box(INK, -0.84, -0.28, -0.3, 0.28, 0.1)  # the seat


def _driver(art: Sketch) -> None:
    wheel, shoulders, peak, helmet = (0.02, 0), (-0.54, 0), (-0.45, 0), (-0.5, 0)
    art.oval(INK, wheel, 0.13, 0.18)
    art.oval(TRIM, wheel, 0.08, 0.13)
    for side in (-1, 1):
        arm = (-0.52, 0.21 * side), (-0.28, 0.25 * side), (-0.1, 0.17 * side)
        art.limb(_SLEEVE, [0.11] * 3, *arm)
        art.oval(_HAND, (-0.03, 0.15 * side), 0.05)
    art.oval(_SLEEVE, shoulders, 0.15, 0.28)
    art.oval(darker(WHITE, 0.16), peak, 0.17, 0.125)
    art.oval(WHITE, helmet, 0.14)
    art.line(darker(WHITE, 0.12), 0.035, (-0.6, 0), (-0.41, 0))


def _guard(art: Sketch) -> None:
    """The open roof over the driver."""
    back, front, half = -0.92, 0.2, 0.45
    for edge in (-half, half):
        art.line(INK, 0.075, (back, edge), (front, edge))
    for end in (back, front):
        art.detail.line(INK, 0.075, (end, -half), (end, half))
    for bar in (-0.74, -0.2):
        art.detail.line(TRIM, 0.035, (bar, -half), (bar, half))
    for side in (-1, 1):
        art.detail.oval(HEADLAMP, (0.24, 0.42 * side), 0.055)


def _forks(art: Sketch) -> None:
    tine = (0.55, 0.23), (_TIPS, 0.25), (_TIPS, 0.36), (0.55, 0.38)
    mast = corners(_MAST - 0.04, -0.36, _MAST + 0.16, 0.36)
    carriage = corners(_MAST + 0.13, -0.54, _MAST + 0.23, 0.54)
    for side in (-1, 1):
        art.polygon(_FORK, *((x, y * side) for x, y in tine), rounding=0.04)
        art.detail.box(STEEL, 0.68, 0.28 * side, _TIPS - 0.08, 0.33 * side)
    art.polygon(TRIM, *mast)
    for side in (-1, 1):
        art.detail.box(INK, _MAST - 0.05, 0.22 * side, _MAST + 0.14, 0.36 * side)
    art.detail.oval(STEEL, (_MAST + 0.04, 0), 0.055)
    art.polygon(INK, *carriage, rounding=0.03)


def _pallet(art: Sketch) -> None:
    """It sits well back, so that the tips of the forks still show."""
    back, front, detail = 0.66, 1.5, art.detail
    art.polygon(darker(_WOOD, 0.45), *corners(back, -0.56, front, 0.56))
    for board in (-0.56, -0.32, -0.08, 0.16, 0.4):
        detail.box(_WOOD, back, board, front, board + 0.16)
    detail.box(darker(_WOOD, 0.35), back + 0.06, -0.47, front - 0.12, 0.47)
    for side in (-1, 1):
        detail.box(_CARTON, back + 0.08, 0.015 * side, front - 0.14, 0.45 * side, 0.02)
        detail.box(lighter(_CARTON, 0.45), back + 0.08, 0.2 * side, front - 0.14, 0.27 * side)
