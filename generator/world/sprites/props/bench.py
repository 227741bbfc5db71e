"""A park bench, from the front."""

from typing import Annotated, ClassVar

import numpy as np

from generator.base.colors import darker, lighter
from generator.base.fields import Color, ranging
from generator.world.art.palette import IRON, WOOD, one_of
from generator.world.art.sketch import Sketch
from generator.world.sprites.props.base import Prop


class Bench(Prop):
    varied: ClassVar = {"color": one_of("#b98b5e", "#a5764f", "#6f9480")}

    width: Annotated[float, ranging(0.8, 6)] = 1.8
    color: Color = WOOD

    @property
    def footprint(self) -> tuple[float, float]:
        return self.width, 0.6

    def sketch(self) -> Sketch:
        art, half = Sketch(), self.width / 2
        legs = np.array([0.2 - half, half - 0.2])
        art.boxes(IRON, legs - 0.035, -0.9, legs + 0.035, 0)
        art.boxes(IRON, legs - 0.07, -0.04, legs + 0.07, 0)
        for top in (-0.92, -0.78, -0.64):
            art.box(self.color, 0.05 - half, top, half - 0.05, top + 0.11, 0.03)
        art.box(darker(self.color), -half, -0.44, half, -0.33, 0.03)
        art.box(lighter(self.color), -half, -0.49, half, -0.39, 0.03)
        return art
