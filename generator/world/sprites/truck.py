"""A box truck, from the side and from above."""

from typing import ClassVar

from generator.base.colors import darker, lighter, rgb
from generator.base.fields import Color
from generator.world.art.outlines import corners, symmetric
from generator.world.art.palette import AMBER, GLASS, GLINT, HEADLAMP, INK, STEEL, TAIL_LAMP, TRIM
from generator.world.art.sketch import Sketch
from generator.world.sprites.vehicle import Chassis, Vehicle, seam, window


class Truck(Vehicle):
    _chassis: ClassVar = Chassis(7.4, 2.4, 0.48, (-2.4, -1.32, 2.5))

    box: Color = rgb("#f1efe8")

    def _side(self, art: Sketch) -> None:
        color, box, detail = self.color, self.box, art.detail
        tail, bulkhead, cab_back, nose = -3.7, 1.6, 1.74, 3.7
        sill, floor, cab_roof, roof = -0.45, -1.08, -2.65, -3.35
        beam, tank = (
            corners(tail + 0.08, floor - 0.05, 2, -0.62),
            corners(-0.45, -0.92, 0.85, -0.38),
        )
        art.polygon(INK, *beam)
        art.polygon(STEEL, *tank, rounding=0.12)
        for strap in (-0.2, 0.53):
            detail.box(TRIM, strap, -0.92, strap + 0.07, -0.38)

        art.polygon(box, *corners(tail, roof, bulkhead, floor), rounding=0.06)
        for rib in (tail + (bulkhead - tail) * index / 6 for index in range(1, 6)):
            detail.box(darker(box, 0.08), rib - 0.02, roof, rib + 0.02, floor)
        detail.box(color, tail, -1.82, bulkhead, -1.5)
        detail.box(darker(box, 0.25), tail, floor - 0.13, bulkhead, floor)
        detail.box(darker(box, 0.14), tail, roof, bulkhead, roof + 0.09)

        fairing = (1.82, -2.6), (3.25, -2.6), (2.6, -3.1, 0.5), (1.82, -3.22)
        front = (nose, sill), (nose, -1.6, 0.15), (nose - 0.27, cab_roof, 0.25)
        cab_window = (2.3, -1.7), (3.56, -1.56), (3.35, -2.44, 0.14), (2.3, -2.44)
        art.polygon(darker(color, 0.16), *fairing, rounding=0.05)
        art.polygon(color, (cab_back, sill), *front, (cab_back, cab_roof), rounding=0.08)
        detail.box(darker(color, 0.16), cab_back, -1.1, nose, sill)
        detail.box(TRIM, 3.1, -0.76, nose, sill)  # the bumper
        window(art, cab_window, 0.08, glint_at=2.55)
        seam(art, color, (2.18, -1.1), (2.18, -2.52))
        detail.box(darker(color, 0.5), 2.3, -1.48, 2.54, -1.42)  # the handle
        detail.box(INK, 3.3, -2.12, 3.42, -1.7, 0.05)  # the mirror
        detail.box(HEADLAMP, 3.42, -1.05, nose + 0.05, -0.84, 0.05)
        detail.box(AMBER, 3.3, -1.03, 3.39, -0.86)
        detail.box(TAIL_LAMP, tail, -0.92, tail + 0.26, -0.7)
        self._wheels(art, sill)

    def _top(self, art: Sketch) -> None:
        color, box, detail = self.color, self.box, art.detail
        tail, bulkhead, cab_back, nose = -3.7, 1.55, 1.78, 3.7
        beam, cab = corners(1, -0.6, 2, 0.6), symmetric((cab_back, 1.1), (nose, 1.1, 0.32))
        fairing = symmetric((cab_back + 0.1, 0.9), (2.9, 0.68, 0.3))
        windscreen = symmetric((3.08, 0.88), (3.46, 0.98), (3.55, 0.3, 0.3))
        art.polygon(INK, *beam)
        for side in (-1, 1):
            art.line(INK, 0.15, (3.1, 1.05 * side), (3.05, 1.27 * side))  # a mirror
        art.polygon(color, *cab, rounding=0.1)
        detail.polygon(lighter(color, 0.22), *fairing, rounding=0.12)
        detail.polygon(GLASS, *windscreen, rounding=0.08)
        detail.polygon(GLINT, (3.08, -0.2), (3.08, -0.5), (3.5, -0.3), (3.5, 0))

        art.polygon(darker(box, 0.18), *corners(tail, -1.2, bulkhead, 1.2), rounding=0.06)
        detail.box(box, tail + 0.1, -1.1, bulkhead - 0.1, 1.1)
        for rib in (tail + (bulkhead - tail) * index / 7 for index in range(1, 7)):
            detail.box(darker(box, 0.09), rib - 0.03, -1.1, rib + 0.03, 1.1)
        for side in (-1, 1):
            detail.box(GLASS, 2.3, 0.96 * side, 3.1, 1.05 * side)
            detail.line(HEADLAMP, 0.13, (3.66, 0.6 * side), (3.6, 0.92 * side))
            detail.box(TAIL_LAMP, tail, 0.7 * side, tail + 0.09, 1.1 * side)
