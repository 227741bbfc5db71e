"""A utility pole, or a plain one."""

from typing import Annotated, ClassVar, Literal

import numpy as np

from generator.base.colors import darker, lighter, rgb
from generator.base.fields import Color, ranging
from generator.world.art.outlines import CIRCLE
from generator.world.art.palette import CHALK, IRON, ZINC, one_of
from generator.world.art.sketch import Sketch
from generator.world.sprites.props.base import Prop


class Pole(Prop):
    """Its shaft has straight edges, so that what it hides is easy to judge."""

    varied: ClassVar = {"color": one_of("#8a6e57", "#76604f", "#96795c")}

    style: Literal["utility", "plain"] = "utility"
    width: Annotated[float, ranging(0.04, 1.5)] = 0.3
    height: Annotated[float, ranging(1, 20)] = 7
    color: Color = rgb("#8a6e57")

    @property
    def footprint(self) -> tuple[float, float]:
        return self.width, self.width

    def sketch(self) -> Sketch:
        art, half, top = Sketch(), self.width / 2, -self.height
        art.box(self.color, -half, top, half, 0)
        art.box(darker(self.color), 0.35 * half, top, half, 0)
        art.box(lighter(self.color, 0.16), -0.7 * half, top, -0.4 * half, 0)
        if self.style == "utility":
            bands = top * np.array([0.06, 0.1, 0.7])
            art.boxes(ZINC, -half, bands, half, bands + 0.035)
            for drop, reach in ((0.05, half + 0.85), (0.14, half + 0.6)):
                y, pins = top * (1 - drop), np.array([-0.9, -0.5, 0.5, 0.9]) * reach
                art.boxes(IRON, pins - 0.015, y - 0.1, pins + 0.015, y + 0.02)
                art.stamps(CHALK, CIRCLE * (0.06, 0.08), pins, y - 0.14)
                art.box(darker(self.color, 0.3), -reach, y, reach, y + 0.11, 0.02)
        return art
