"""One flat colour."""

from typing import ClassVar

import numpy as np

from generator.base.arrays import Floats
from generator.base.fields import Color, Positive
from generator.base.seeds import Streams
from generator.world.art.drawing import Bounds, Part
from generator.world.art.sketch import Sketch
from generator.world.backgrounds.base import Background


class Plain(Background):
    stage: ClassVar[tuple[int, int] | None] = None

    color: Color = (128, 128, 128)
    scale: Positive = 40
    """Pixels per metre."""

    def backdrop(self, view: Bounds, streams: Streams) -> list[Part]:
        art = Sketch()
        art.box(self.color, *view)
        return art.parts

    def pixels_per_metre(self, ground_y: Floats) -> Floats:
        return np.full_like(ground_y, self.scale)
