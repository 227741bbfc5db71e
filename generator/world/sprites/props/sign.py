"""Road signs."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, get_args

import numpy as np
from pydantic import Field

from generator.base.colors import darker, rgb
from generator.base.fields import Flag
from generator.world.art.drawing import Drawing, polygon, rounded
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import Pose
from generator.world.sprites.props.base import STEEL, WHITE, Prop

Face = Literal["ahead", "no_entry", "no_stopping", "warning", "priority", "dead_end"]
_BLUE, _RED, _YELLOW, _INK = map(rgb, ("#1f66c7", "#d9302c", "#f7c21e", "#262b36"))


class Sign(Prop):
    varied: ClassVar[Mapping[str, object]] = {"face": {"choice": list(get_args(Face))}}

    kind: Literal["sign"]
    face: Face = "ahead"
    size: Annotated[float, Field(strict=True, ge=0.2, le=5)] = 0.9
    """The plate's width and height."""
    clearance: Annotated[float, Field(strict=True, ge=0, le=10)] = 2.0
    """From the ground to the plate, with or without a post."""
    post: Flag = True
    """Without it the gold box is the plate's, and a plain `pole` can hold the plate up."""

    @property
    def footprint(self) -> tuple[float, float] | None:
        return (0.2, 0.2) if self.post else None

    def draw(self, pose: Pose) -> Drawing:
        art, middle = Sketch(), -self.clearance - self.size / 2
        if self.post:
            art.box(STEEL, -0.045, middle, 0.045, 0)
            art.box(darker(STEEL), 0.012, middle, 0.045, 0)
        art.place(self._plate().parts, (0, middle), self.size / 2)
        return art.drawing()

    def _plate(self) -> Sketch:
        """It spans −1 to 1 both ways."""
        art = Sketch()
        if self.face == "warning":
            outer = np.array([(0, -1.13), (1.09, 1), (-1.09, 1)])
            art.fill(_RED, rounded(polygon(*outer), 0.11))
            art.polygon(WHITE, (0, -0.6), (0.7, 0.76), (-0.7, 0.76))
            art.line(_INK, 0.14, (0, -0.1), (0, 0.32))
            art.oval(_INK, 0, 0.56, 0.09)
        elif self.face == "priority":
            diamond = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])
            for color, size in ((_INK, 1.04), (WHITE, 0.95), (_YELLOW, 0.66)):
                art.fill(color, rounded(polygon(*diamond * size), 0.1))
        elif self.face == "dead_end":
            art.box(WHITE, -1, -1, 1, 1, 0.16)
            art.box(_BLUE, -0.92, -0.92, 0.92, 0.92, 0.1)
            art.box(WHITE, -0.17, -0.3, 0.17, 0.7)
            art.box(WHITE, -0.55, -0.66, 0.55, -0.22)
            art.box(_RED, -0.48, -0.59, 0.48, -0.29)
        elif self.face == "ahead":
            art.oval(WHITE, 0, 0, 1)
            art.oval(_BLUE, 0, 0, 0.93)
            art.box(WHITE, -0.14, -0.2, 0.14, 0.66)
            art.polygon(WHITE, (0, -0.72), (0.46, -0.1), (-0.46, -0.1))
        elif self.face == "no_entry":
            art.oval(WHITE, 0, 0, 1)
            art.oval(_RED, 0, 0, 0.93)
            art.box(WHITE, -0.68, -0.17, 0.68, 0.17, 0.03)
        else:
            art.oval(_RED, 0, 0, 1)
            art.oval(_BLUE, 0, 0, 0.76)
            for way in (-0.58, 0.58):
                art.line(_RED, 0.2, (-0.58, way), (0.58, -way))
        return art
