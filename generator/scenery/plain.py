"""One flat colour."""

from typing import ClassVar, Literal

import numpy as np

from generator.arrays import Floats
from generator.drawing import Bounds, Part, rectangle
from generator.model import Color, Positive
from generator.scenery.base import Setting, Streams


class Plain(Setting):
    stage: ClassVar[tuple[int, int] | None] = None

    kind: Literal["plain"]
    color: Color = (128, 128, 128)
    scale: Positive = 40
    """Pixels per metre."""

    def backdrop(self, view: Bounds, streams: Streams) -> list[Part]:
        return [Part(rectangle(*view), self.color)]

    def pixels_per_metre(self, ground_y: Floats) -> Floats:
        return np.full_like(ground_y, self.scale)
