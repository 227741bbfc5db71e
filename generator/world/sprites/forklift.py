"""A counterbalance forklift, from above."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from generator.base.colors import darker, lighter, rgb
from generator.base.fields import Color, Flag
from generator.world.art.drawing import Drawing
from generator.world.art.palette import HEADLAMP, INK, STEEL, TRIM, TYRE, WHITE, one_of
from generator.world.art.pen import (
    Patch,
    both_sides,
    dot,
    line,
    mirrored,
    oval,
    paint,
    parts,
    slab,
    soft,
    solid,
)
from generator.world.sprites.base import Pose, Sprite, View

_TAIL, _MAST, _TIPS, _SIDE = -1.7, 0.4, 1.7, 0.66
_FORK, _WOOD, _CARTON = rgb("#474d5a"), rgb("#b98a55"), rgb("#d9ae74")
_SLEEVE, _HAND = rgb("#f2762e"), rgb("#d9a074")


class Forklift(Sprite):
    varied: ClassVar[Mapping[str, object]] = {"color": one_of("#f6b91c", "#f7a21b", "#f4c531")}

    kind: Literal["forklift"]
    color: Color = rgb("#f6b91c")
    load: Flag = False

    @property
    def seen_from(self) -> View:
        return "top"

    @property
    def footprint(self) -> tuple[float, float]:
        return _TIPS - _TAIL, 2 * _SIDE

    def draw(self, pose: Pose) -> Drawing:
        load = _pallet() if self.load else []
        return Drawing(parts([*self._body(), *_driver(), *_guard(), *_forks(), *load]))

    def _body(self) -> list[Patch]:
        shell = mirrored(0.08, (_TAIL + 0.57j, 0.42), -0.3 + 0.57j, -0.22 + 0.44j, _MAST + 0.44j)
        counterweight = mirrored(0, (_TAIL + 0.57j, 0.42), -1.27 + 0.57j)
        warning = (
            [
                x + y * 1j
                for x, y in ((-1.6, at), (-1.6, at + 0.1), (-1.4, at + 0.2), (-1.4, at + 0.1))
            ]
            for at in (-0.4, -0.2, 0, 0.2)
        )
        return [
            *both_sides(
                solid(slab(-0.24, 0.36, 0.38, _SIDE, 0.08), TYRE),
                solid(slab(-1.3, 0.4, -0.82, _SIDE - 0.02, 0.07), TYRE),
            ),
            solid(shell, self.color),
            paint(counterweight, TRIM),
            *(paint(stripe, self.color) for stripe in warning),
            *(paint(slab(x, -0.3, x + 0.04, 0.3), darker(self.color, 0.3)) for x in (-1.18, -1.09)),
            paint(slab(-0.88, -0.36, 0.16, 0.36, 0.08), darker(self.color, 0.45)),
            paint(slab(-0.84, -0.28, -0.3, 0.28, 0.1), INK),
        ]


def _driver() -> list[Patch]:
    return [
        paint(oval(0.02, 0.13, 0.18), INK),
        paint(oval(0.02, 0.08, 0.13), TRIM),
        *both_sides(
            paint(line(0.11, -0.52 + 0.21j, -0.28 + 0.25j, -0.1 + 0.17j), _SLEEVE),
            paint(dot(-0.03 + 0.15j, 0.05), _HAND),
        ),
        paint(oval(-0.54, 0.15, 0.28), _SLEEVE),
        paint(oval(-0.45, 0.17, 0.125), darker(WHITE, 0.16)),
        paint(dot(-0.5, 0.14, 16), WHITE),
        paint(line(0.035, -0.6, -0.41), darker(WHITE, 0.12)),
    ]


def _guard() -> list[Patch]:
    """The open roof over the driver."""
    return [
        *both_sides(solid(line(0.075, -0.92 + 0.45j, 0.2 + 0.45j), INK)),
        *(paint(line(0.075, x - 0.45j, x + 0.45j), INK) for x in (-0.92, 0.2)),
        *(paint(line(0.035, x - 0.45j, x + 0.45j), TRIM) for x in (-0.74, -0.2)),
        *both_sides(paint(dot(0.24 + 0.42j, 0.055), HEADLAMP)),
    ]


def _forks() -> list[Patch]:
    tine = soft(0.04, 0.55 + 0.23j, _TIPS + 0.25j, _TIPS + 0.36j, 0.55 + 0.38j)
    return [
        *both_sides(solid(tine, _FORK), paint(slab(0.68, 0.28, _TIPS - 0.08, 0.33), STEEL)),
        solid(slab(_MAST - 0.04, -0.36, _MAST + 0.16, 0.36), TRIM),
        *both_sides(paint(slab(_MAST - 0.05, 0.22, _MAST + 0.14, 0.36), INK)),
        paint(dot(_MAST + 0.04, 0.055), STEEL),
        solid(slab(_MAST + 0.13, -0.54, _MAST + 0.23, 0.54, 0.03), INK),
    ]


def _pallet() -> list[Patch]:
    """It sits well back, so that the tips of the forks still show."""
    back, front = 0.66, 1.5
    boards = (slab(back, y, front, y + 0.16) for y in (-0.56, -0.32, -0.08, 0.16, 0.4))
    return [
        solid(slab(back, -0.56, front, 0.56), darker(_WOOD, 0.45)),
        *(paint(board, _WOOD) for board in boards),
        paint(slab(back + 0.06, -0.47, front - 0.12, 0.47), darker(_WOOD, 0.35)),
        *both_sides(
            paint(slab(back + 0.08, 0.015, front - 0.14, 0.45, 0.02), _CARTON),
            paint(slab(back + 0.08, 0.2, front - 0.14, 0.27), lighter(_CARTON, 0.45)),
        ),
    ]
