"""A panel van, from the side and from above."""

from typing import ClassVar

from generator.base.colors import darker, lighter
from generator.world.art.outlines import symmetric
from generator.world.art.palette import GLASS, GLINT, HEADLAMP, INK, TAIL_LAMP, TRIM
from generator.world.art.sketch import Sketch
from generator.world.sprites.vehicle import Chassis, Vehicle, seam, window


class Van(Vehicle):
    _chassis: ClassVar = Chassis(5.2, 2.0, 0.36, (-1.5, 1.7))

    def _side(self, art: Sketch) -> None:
        color, detail = self.color, art.detail
        nose, sill, belt, roof = 2.6, -0.26, -1.28, -2.25
        bonnet = (nose, belt + 0.24, 0.26), (1.98, belt - 0.02, 0.1)
        top = (1.2, roof, 0.42), (-nose + 0.05, roof, 0.2)
        cab_window = (0.52, belt), (1.87, belt + 0.05), (1.3, -1.98, 0.16), (0.52, -1.98)
        headlamp = (2.12, -1.08), (2.28, -0.84), (2.62, -0.8), (2.6, -1.0)
        art.polygon(color, (-nose, sill), (nose, sill), *bonnet, *top, rounding=0.1)
        detail.box(darker(color, 0.16), -nose, -0.66, nose, sill)
        detail.box(TRIM, -nose, -0.44, nose, sill + 0.01)
        detail.box(TRIM, 2.2, -0.66, nose, sill, 0.05)  # the bumper
        detail.line(lighter(color), 0.06, (-nose, -1.12), (1.9, -1.12))
        for panel in (-2.3, -0.92):
            detail.box(darker(color, 0.08), panel, -1.98, panel + 1.2, belt - 0.04, 0.08)
        window(art, cab_window, 0.07, glint_at=0.8)
        for door in (-1.01, 0.4):
            seam(art, color, (door, -0.45), (door, -2.08))
        for handle in (0.08, 0.52):
            detail.box(darker(color, 0.5), handle, -1.03, handle + 0.2, -0.98)
        detail.box(INK, 1.56, -1.48, 1.7, -1.22, 0.05)  # the mirror
        detail.polygon(HEADLAMP, *headlamp, rounding=0.05)
        detail.box(TAIL_LAMP, -nose - 0.05, -1.25, -nose + 0.14, -0.75, 0.05)
        self._wheels(art, sill)

    def _top(self, art: Sketch) -> None:
        color, detail, nose = self.color, art.detail, 2.6
        shell = symmetric((-nose, 1), (1.7, 1, 0.3), (nose, 0.9, 0.42))
        windscreen = symmetric((1.25, 0.74), (1.86, 0.88), (2.02, 0.25, 0.25))
        side_window = (0.5, 0.82), (1.15, 0.82), (1.62, 0.93), (0.5, 0.93)
        for side in (-1, 1):
            art.line(INK, 0.13, (1.6, 0.95 * side), (1.55, 1.1 * side))  # a mirror
        art.polygon(color, *shell, rounding=0.14)
        for side in (-1, 1):
            detail.box(darker(color, 0.14), -nose, 0.92 * side, nose, side)
        detail.box(lighter(color, 0.14), -2.48, -0.78, 1.15, 0.78, 0.14)
        for rib in (-0.54, -0.18, 0.18, 0.54):
            detail.line(darker(color, 0.08), 0.07, (-2.2, rib), (0.5, rib))
        detail.polygon(GLASS, *windscreen, rounding=0.1)
        detail.polygon(GLINT, (1.25, -0.15), (1.25, -0.42), (1.97, -0.15), (1.97, 0.12))
        for side in (-1, 1):
            detail.polygon(GLASS, *((x, y * side) for x, y in side_window))
            detail.line(HEADLAMP, 0.17, (2.53, 0.52 * side), (2.38, 0.8 * side))
            detail.line(TAIL_LAMP, 0.11, (-2.57, 0.66 * side), (-2.55, 0.9 * side))
