"""A news stand or an advertising column."""

from typing import Annotated, ClassVar, Literal

import numpy as np

from generator.base.colors import darker, lighter, rgb
from generator.base.fields import Color, ranging
from generator.world.art.palette import CHALK, STONE, WOOD, one_of
from generator.world.art.sketch import Sketch
from generator.world.sprites.props.base import Prop

_PRINTS = tuple(map(rgb, ("#e3b964", "#7fa9c4", "#d98f7c", "#f0e8d8", "#8fb996")))


class Kiosk(Prop):
    """Opaque over its whole width and down to the ground, to hide things completely."""

    varied: ClassVar = {"color": one_of("#4f7f72", "#55708f", "#8d6a5c", "#6b6f8c")}

    style: Literal["stand", "column"] = "stand"
    width: Annotated[float, ranging(1, 16)] = 3
    height: Annotated[float, ranging(2, 6)] = 3
    color: Color = rgb("#4f7f72")

    @property
    def footprint(self) -> tuple[float, float]:
        return self.width, min(self.width, 1.5)

    def sketch(self) -> Sketch:
        # Drawn 3 m tall, then scaled.
        art, scale = Sketch(), self.height / 3
        half = self.width / 2 / scale
        art.box(self.color, -half, -2.7, half, 0)
        art.box(darker(self.color), 0.85 * half, -2.7, half, 0)
        (self._stand if self.style == "stand" else self._column)(art, half)
        art.box(darker(STONE), -half, -0.14, half, 0)
        return art.scaled(scale)

    def _stand(self, art: Sketch, half: float) -> None:
        inner = 0.8 * half
        art.box(darker(self.color, 0.55), -inner, -2.3, inner, -1.0)
        edges = np.linspace(-inner, inner, max(2, round(inner * 6)) + 1)
        left, right = edges[:-1] + 0.04, edges[1:] - 0.04
        for row, top in enumerate((-1.98, -1.52)):
            for index, color in enumerate(_PRINTS):
                own = slice((2 * index + 3 * row) % 5, None, 5)
                art.boxes(color, left[own], top, right[own], top + 0.36)
            art.boxes(CHALK, left + 0.03, top + 0.05, right - 0.03, top + 0.1)
        art.box(lighter(WOOD), -0.9 * half, -1.08, 0.9 * half, -0.97, 0.03)
        art.boxes(darker(self.color, 0.12), left, -0.82, right, -0.28)
        art.box(darker(self.color, 0.3), -half, -3, half, -2.66, 0.08)
        stripes = np.linspace(-half, half, 2 * max(2, round(half * 3)) + 2)
        for index, x in enumerate(stripes[:-1]):
            color = CHALK if index % 2 else lighter(self.color, 0.25)
            art.box(color, x, -2.72, stripes[index + 1], -2.2, 0.1)
        art.box(lighter(self.color, 0.1), -half, -2.78, half, -2.62)

    def _column(self, art: Sketch, half: float) -> None:
        for index, (side, top) in enumerate(((-1, -2.4), (1, -2.4), (-1, -1.35), (1, -1.35))):
            x, reach, ink = side * 0.43 * half, 0.38 * half, _PRINTS[(index + 2) % 5]
            art.box(_PRINTS[index], x - reach, top, x + reach, top + 0.95)
            art.stamps(
                ink,
                ((-1, 0), (-0.3, -1), (0.2, -0.4), (0.5, -0.7), (1, 0)),
                x,
                top + 0.55,
                min(0.8 * reach, 0.4),
            )
            rules = top + np.array([0.66, 0.78])
            art.boxes(ink, x - 0.7 * reach, rules, x + 0.7 * reach, rules + 0.05)
        art.oval(darker(self.color, 0.15), (0, -2.7), 0.9 * half, 0.3)
        art.box(lighter(self.color, 0.15), -half, -2.72, half, -2.54)
