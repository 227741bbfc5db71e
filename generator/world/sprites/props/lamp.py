"""A street lamp."""

from typing import Annotated, ClassVar, Literal

from generator.base.colors import lighter, rgb
from generator.base.fields import Color, ranging
from generator.world.art.outlines import CIRCLE
from generator.world.art.palette import IRON, one_of
from generator.world.art.sketch import Sketch
from generator.world.sprites.props.base import Prop

_LAMPLIGHT = rgb("#f6edcb")


class Lamp(Prop):
    footprint: ClassVar = 0.35, 0.35
    varied: ClassVar = {"style": one_of("lantern", "arm")}

    style: Literal["lantern", "arm"] = "lantern"
    height: Annotated[float, ranging(2, 15)] = 4.4
    color: Color = IRON

    def sketch(self) -> Sketch:
        art, top, iron = Sketch(), -self.height, self.color
        art.box(iron, -0.045, top + 0.6, 0.045, 0)
        art.box(iron, -0.085, -0.9, 0.085, 0, 0.04)
        art.box(iron, -0.14, -0.14, 0.14, 0, 0.03)
        art.box(lighter(iron), -0.06, -0.82, -0.025, -0.2)
        if self.style == "arm":
            bend = CIRCLE[14:22] * 0.55 + (0.55, top + 0.6)
            art.line(iron, 0.085, *bend)
            art.box(_LAMPLIGHT, 0.56, top + 0.05, 1.02, top + 0.21, 0.07)
            art.box(iron, 0.48, top, 1.1, top + 0.13, 0.06)
        else:
            art.stamps(iron, ((0, 0), (0.29, 0.22), (-0.29, 0.22)), 0, top)
            art.stamps(iron, ((-0.23, 0.2), (0.23, 0.2), (0.13, 0.68), (-0.13, 0.68)), 0, top)
            art.stamps(_LAMPLIGHT, ((-0.18, 0.25), (0.18, 0.25), (0.1, 0.61), (-0.1, 0.61)), 0, top)
            art.box(iron, -0.2, top + 0.85, 0.2, top + 0.9, 0.02)
        return art
