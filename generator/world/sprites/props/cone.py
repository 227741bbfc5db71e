"""A traffic cone, from above."""

from typing import ClassVar

from generator.base.colors import darker, rgb
from generator.base.fields import Color
from generator.world.art.palette import CHALK
from generator.world.art.sketch import Sketch
from generator.world.sprites.props.base import Prop


class Cone(Prop):
    seen_from: ClassVar = "top"
    footprint: ClassVar = 0.42, 0.42

    color: Color = rgb("#e8834a")

    def sketch(self) -> Sketch:
        art = Sketch()
        art.box(darker(self.color), -0.21, -0.21, 0.21, 0.21, 0.06)
        rings = ((self.color, 0.16), (CHALK, 0.11), (self.color, 0.07), (darker(self.color), 0.03))
        for color, radius in rings:
            art.oval(color, (0, 0), radius)
        return art
