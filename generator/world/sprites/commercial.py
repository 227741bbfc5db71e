"""Vans and box lorries, from the side and from above."""

from typing import Literal

from generator.base.colors import darker, lighter, rgb
from generator.base.fields import Color
from generator.world.art.palette import AMBER, GLASS, GLINT, HEADLAMP, INK, STEEL, TAIL_LAMP, TRIM
from generator.world.art.pen import Patch, both_sides, line, mirrored, paint, slab, soft, solid
from generator.world.sprites.vehicle import Chassis, Vehicle, seam, window


class Van(Vehicle):
    kind: Literal["van"]

    @property
    def _chassis(self) -> Chassis:
        return Chassis(5.2, 2.0, 0.36, (-1.5, 1.7))

    def _side(self) -> list[Patch]:
        color, nose, sill, belt, roof = self.color, 2.6, 0.26, 1.28, 2.25
        low, waist, high = sill * 1j, belt * 1j, roof * 1j
        shell = soft(
            0.1,
            *(-nose + low, nose + low, (nose + waist - 0.24j, 0.26), (1.98 + waist + 0.02j, 0.1)),
            *((1.2 + high, 0.42), (-nose + 0.05 + high, 0.2)),
        )
        cab_window = soft(
            0.07, 0.52 + waist, 1.87 + waist - 0.05j, (1.3 + 1.98j, 0.16), 0.52 + 1.98j
        )
        panels = (slab(x, belt + 0.04, x + 1.2, 1.98, 0.08) for x in (-2.3, -0.92))
        return [
            solid(shell, color),
            paint(slab(-nose, sill, nose, 0.66), darker(color, 0.16)),
            paint(slab(-nose, sill - 0.01, nose, 0.44), TRIM),
            paint(slab(2.2, sill, nose, 0.66, 0.05), TRIM),
            paint(line(0.06, -nose + 1.12j, 1.9 + 1.12j), lighter(color)),
            *(paint(panel, darker(color, 0.08)) for panel in panels),
            *window(cab_window, glint_at=0.8),
            *(seam(color, x + 0.45j, x + 2.08j) for x in (-1.01, 0.4)),
            *(paint(slab(x, 0.98, x + 0.2, 1.03), darker(color, 0.5)) for x in (0.08, 0.52)),
            paint(slab(1.56, 1.22, 1.7, 1.48, 0.05), INK),
            paint(soft(0.05, 2.12 + 1.08j, 2.28 + 0.84j, 2.62 + 0.8j, 2.6 + 1.0j), HEADLAMP),
            paint(slab(-nose - 0.05, 0.75, -nose + 0.14, 1.25, 0.05), TAIL_LAMP),
            *self._wheels(sill),
        ]

    def _top(self) -> list[Patch]:
        color, nose, side = self.color, 2.6, 1j
        shell = mirrored(0.14, -nose + side, (1.7 + side, 0.3), (nose + 0.9j, 0.42))
        windscreen = mirrored(0.1, 1.25 + 0.74j, 1.86 + 0.88j, (2.02 + 0.25j, 0.25))
        ribs = (line(0.07, -2.2 + y * 1j, 0.5 + y * 1j) for y in (-0.54, -0.18, 0.18, 0.54))
        return [
            *both_sides(solid(line(0.13, 1.6 + 0.95j, 1.55 + 1.1j), INK)),
            solid(shell, color),
            *both_sides(paint(slab(-nose, 0.92, nose, 1), darker(color, 0.14))),
            paint(slab(-2.48, -0.78, 1.15, 0.78, 0.14), lighter(color, 0.14)),
            *(paint(rib, darker(color, 0.08)) for rib in ribs),
            paint(windscreen, GLASS),
            paint([1.25 + 0.15j, 1.25 + 0.42j, 1.97 + 0.15j, 1.97 - 0.12j], GLINT),
            *both_sides(
                paint([0.5 + 0.82j, 1.15 + 0.82j, 1.62 + 0.93j, 0.5 + 0.93j], GLASS),
                paint(line(0.17, 2.53 + 0.52j, 2.38 + 0.8j), HEADLAMP),
                paint(line(0.11, -2.57 + 0.66j, -2.55 + 0.9j), TAIL_LAMP),
            ),
        ]


class Truck(Vehicle):
    kind: Literal["truck"]
    box: Color = rgb("#f1efe8")

    @property
    def _chassis(self) -> Chassis:
        return Chassis(7.4, 2.4, 0.48, (-2.4, -1.32, 2.5))

    def _side(self) -> list[Patch]:
        color, box = self.color, self.box
        tail, bulkhead, cab_back, nose = -3.7, 1.6, 1.74, 3.7
        sill, floor, cab_roof, roof = 0.45, 1.08, 2.65, 3.35
        cab = soft(
            0.08,
            *(cab_back + sill * 1j, nose + sill * 1j, (nose + 1.6j, 0.15)),
            *((nose - 0.27 + cab_roof * 1j, 0.25), cab_back + cab_roof * 1j),
        )
        fairing = soft(0.05, 1.82 + 2.6j, 3.25 + 2.6j, (2.6 + 3.1j, 0.5), 1.82 + 3.22j)
        cab_window = soft(0.08, 2.3 + 1.7j, 3.56 + 1.56j, (3.35 + 2.44j, 0.14), 2.3 + 2.44j)
        ribs = (tail + (bulkhead - tail) * rib / 6 for rib in range(1, 6))
        return [
            solid(slab(tail + 0.08, 0.62, 2, floor + 0.05), INK),
            solid(slab(-0.45, 0.38, 0.85, 0.92, 0.12), STEEL),
            *(paint(slab(x, 0.38, x + 0.07, 0.92), TRIM) for x in (-0.2, 0.53)),
            solid(slab(tail, floor, bulkhead, roof, 0.06), box),
            *(paint(slab(x - 0.02, floor, x + 0.02, roof), darker(box, 0.08)) for x in ribs),
            paint(slab(tail, 1.5, bulkhead, 1.82), color),
            paint(slab(tail, floor, bulkhead, floor + 0.13), darker(box, 0.25)),
            paint(slab(tail, roof - 0.09, bulkhead, roof), darker(box, 0.14)),
            solid(fairing, darker(color, 0.16)),
            solid(cab, color),
            paint(slab(cab_back, sill, nose, 1.1), darker(color, 0.16)),
            paint(slab(3.1, sill, nose, 0.76), TRIM),
            *window(cab_window, glint_at=2.55),
            seam(color, 2.18 + 1.1j, 2.18 + 2.52j),
            paint(slab(2.3, 1.42, 2.54, 1.48), darker(color, 0.5)),
            paint(slab(3.3, 1.7, 3.42, 2.12, 0.05), INK),
            paint(slab(3.42, 0.84, nose + 0.05, 1.05, 0.05), HEADLAMP),
            paint(slab(3.3, 0.86, 3.39, 1.03), AMBER),
            paint(slab(tail, 0.7, tail + 0.26, 0.92), TAIL_LAMP),
            *self._wheels(sill),
        ]

    def _top(self) -> list[Patch]:
        color, box = self.color, self.box
        tail, bulkhead, cab_back, nose = -3.7, 1.55, 1.78, 3.7
        ribs = (tail + (bulkhead - tail) * rib / 7 for rib in range(1, 7))
        windscreen = mirrored(0.08, 3.08 + 0.88j, 3.46 + 0.98j, (3.55 + 0.3j, 0.3))
        return [
            solid(slab(1, -0.6, 2, 0.6), INK),
            *both_sides(solid(line(0.15, 3.1 + 1.05j, 3.05 + 1.27j), INK)),
            solid(mirrored(0.1, cab_back + 1.1j, (nose + 1.1j, 0.32)), color),
            paint(mirrored(0.12, cab_back + 0.1 + 0.9j, (2.9 + 0.68j, 0.3)), lighter(color, 0.22)),
            paint(windscreen, GLASS),
            paint([3.08 + 0.2j, 3.08 + 0.5j, 3.5 + 0.3j, 3.5 + 0j], GLINT),
            *both_sides(
                paint(slab(2.3, 0.96, 3.1, 1.05), GLASS),
                paint(line(0.13, 3.66 + 0.6j, 3.6 + 0.92j), HEADLAMP),
            ),
            solid(slab(tail, -1.2, bulkhead, 1.2, 0.06), darker(box, 0.18)),
            paint(slab(tail + 0.1, -1.1, bulkhead - 0.1, 1.1), box),
            *(paint(slab(x - 0.03, -1.1, x + 0.03, 1.1), darker(box, 0.09)) for x in ribs),
            *both_sides(paint(slab(tail, 0.7, tail + 0.09, 1.1), TAIL_LAMP)),
        ]
