"""A low-floor city bus, from the side and from above."""

from typing import Literal

from generator.base.colors import darker, lighter
from generator.world.art.palette import AMBER, GLASS, HEADLAMP, INK, STEEL, TAIL_LAMP, TRIM, WHITE
from generator.world.art.pen import Patch, both_sides, dot, line, mirrored, paint, slab, soft, solid
from generator.world.sprites.vehicle import Chassis, Vehicle, seam, window

_NOSE, _SILL, _BELT, _EAVES, _ROOF = 5.5, 0.18, 1.3, 2.55, 3.0


class Bus(Vehicle):
    kind: Literal["bus"]

    @property
    def _chassis(self) -> Chassis:
        return Chassis(2 * _NOSE, 2.5, 0.48, (-2.75, 3.0))

    def _side(self) -> list[Patch]:
        color, low, high = self.color, _SILL * 1j, _ROOF * 1j
        shell = soft(
            0.12,
            *(-_NOSE + low, _NOSE + low, (_NOSE + 1.4j, 0.3)),
            *((_NOSE - 0.14 + high, 0.36), (-_NOSE + high, 0.3)),
        )
        windscreen = soft(0.06, 5.1 + 1.2j, 5.55 + 1.02j, 5.55 + _EAVES * 1j, 5.1 + _EAVES * 1j)
        patches = [
            solid(slab(-2.6, _ROOF - 0.1, 0.4, _ROOF + 0.16, 0.14), STEEL),
            solid(shell, color),
            paint(slab(-_NOSE, _EAVES + 0.14, _NOSE, _ROOF), WHITE),
            paint(slab(-_NOSE, _SILL, _NOSE, 0.55), darker(color, 0.16)),
            paint(slab(-_NOSE, _SILL - 0.01, _NOSE, 0.28), TRIM),
            paint(slab(-_NOSE, 1.08, 5, 1.16), lighter(color, 0.45)),
            *window(windscreen),
            *(seam(color, -5.1 + y * 1j, -4.2 + y * 1j) for y in (0.68, 0.78, 0.88)),
            paint(slab(5.22, 0.6, _NOSE + 0.05, 0.82, 0.05), HEADLAMP),
            paint(slab(-_NOSE - 0.05, 0.7, -_NOSE + 0.14, 1.1, 0.04), TAIL_LAMP),
            paint(slab(-_NOSE - 0.05, 1.13, -_NOSE + 0.14, 1.3, 0.04), AMBER),
        ]
        for back in (-5.15, -3.7, -2.25, 0.75, 2.2):
            patches += window(slab(back, _BELT, back + 1.35, _EAVES, 0.09), glint_at=back + 0.25)
        for back, front in ((-0.76, 0.61), (3.72, 4.98)):
            middle = (back + front) / 2
            patches.append(paint(slab(back, 0.28, front, _EAVES, 0.06), INK))
            for leaf in ((back + 0.07, middle - 0.04), (middle + 0.04, front - 0.07)):
                patches += window(slab(leaf[0], 0.42, leaf[1], _EAVES - 0.08, 0.05))
                patches.append(paint(slab(leaf[0], 1.2, leaf[1], 1.25), AMBER))
        return patches + self._wheels(_SILL)

    def _top(self) -> list[Patch]:
        color, side = self.color, 1.25j
        windows = (slab(back, 1.07, back + 1.3, 1.2) for back in (-5 + 1.42 * i for i in range(7)))
        hatches = (slab(x, -0.36, x + 0.72, 0.36, 0.08) for x in (-4.3, 1.6, 3.4))
        return [
            *both_sides(solid(line(0.14, 5.05 + 1.15j, 5.25 + 1.36j), INK)),
            solid(mirrored(0.25, -_NOSE + side, (_NOSE + side, 0.42)), color),
            paint(slab(-5.25, -0.92, 4.8, 0.92, 0.2), lighter(color, 0.22)),
            paint(mirrored(0.1, 4.95 + 1.0j, 5.28 + 1.08j, (5.42 + 0.4j, 0.3)), GLASS),
            *both_sides(*(paint(pane, GLASS) for pane in windows)),
            *(paint(hatch, WHITE) for hatch in hatches),
            paint(slab(-2.66, -0.78, 0.46, 0.78, 0.2), darker(color, 0.16)),
            paint(slab(-2.6, -0.72, 0.4, 0.72, 0.18), WHITE),
            *(paint(dot(x, 0.33, 16), STEEL) for x in (-2.0, -1.1, -0.2)),
            *(paint(dot(x, 0.1, 8), TRIM) for x in (-2.0, -1.1, -0.2)),
            *both_sides(
                paint(line(0.11, 5.48 + 0.7j, 5.4 + 1.02j), HEADLAMP),
                paint(line(0.12, -5.47 + 0.7j, -5.44 + 1.05j), TAIL_LAMP),
            ),
        ]
