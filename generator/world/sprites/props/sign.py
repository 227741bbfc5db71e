"""Road signs."""

from typing import Annotated, ClassVar, Literal, get_args

import numpy as np
import shapely

from generator.base.arrays import Floats
from generator.base.colors import darker, rgb
from generator.base.fields import Flag, ranging
from generator.world.art.drawing import XY, Shape
from generator.world.art.palette import CHALK, ZINC, one_of
from generator.world.art.sketch import Sketch
from generator.world.sprites.props.base import Prop

Face = Literal["ahead", "no_entry", "no_stopping", "warning", "priority", "dead_end"]
_BLUE, _RED, _YELLOW, _INK = map(rgb, ("#1f66c7", "#d9302c", "#f7c21e", "#262b36"))


class Sign(Prop):
    varied: ClassVar = {"face": one_of(*get_args(Face))}

    face: Face = "ahead"
    size: Annotated[float, ranging(0.2, 5)] = 0.9
    """The plate's width and height."""
    clearance: Annotated[float, ranging(0, 10)] = 2.0
    """From the ground to the plate, with or without a post."""
    post: Flag = True
    """Without it the gold box is the plate's, and a plain `pole` can hold the plate up."""

    @property
    def footprint(self) -> tuple[float, float] | None:
        return (0.2, 0.2) if self.post else None

    def sketch(self) -> Sketch:
        art, middle = Sketch(), -self.clearance - self.size / 2
        if self.post:
            art.box(ZINC, -0.045, middle, 0.045, 0)
            art.box(darker(ZINC), 0.012, middle, 0.045, 0)
        art.place(self._plate(), (0, middle), self.size / 2)
        return art

    def _plate(self) -> Sketch:
        """It spans −1 to 1 both ways."""
        art = Sketch()
        if self.face == "warning":
            outer = np.array([(0, -1.13), (1.09, 1), (-1.09, 1)])
            art.fill(_RED, _rounded(outer, 0.11))
            art.polygon(CHALK, (0, -0.6), (0.7, 0.76), (-0.7, 0.76))
            art.fill(_INK, _bar(0.14, (0, -0.1), (0, 0.32)))
            art.oval(_INK, (0, 0.56), 0.09)
        elif self.face == "priority":
            diamond = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])
            for color, size in ((_INK, 1.04), (CHALK, 0.95), (_YELLOW, 0.66)):
                art.fill(color, _rounded(diamond * size, 0.1))
        elif self.face == "dead_end":
            art.box(CHALK, -1, -1, 1, 1, 0.16)
            art.box(_BLUE, -0.92, -0.92, 0.92, 0.92, 0.1)
            art.box(CHALK, -0.17, -0.3, 0.17, 0.7)
            art.box(CHALK, -0.55, -0.66, 0.55, -0.22)
            art.box(_RED, -0.48, -0.59, 0.48, -0.29)
        elif self.face == "ahead":
            art.oval(CHALK, (0, 0), 1)
            art.oval(_BLUE, (0, 0), 0.93)
            art.box(CHALK, -0.14, -0.2, 0.14, 0.66)
            art.polygon(CHALK, (0, -0.72), (0.46, -0.1), (-0.46, -0.1))
        elif self.face == "no_entry":
            art.oval(CHALK, (0, 0), 1)
            art.oval(_RED, (0, 0), 0.93)
            art.box(CHALK, -0.68, -0.17, 0.68, 0.17, 0.03)
        else:
            art.oval(_RED, (0, 0), 1)
            art.oval(_BLUE, (0, 0), 0.76)
            for way in (-0.58, 0.58):
                art.fill(_RED, _bar(0.2, (-0.58, way), (0.58, -way)))
        return art


def _bar(width: float, start: XY, end: XY) -> Shape:
    """Rounder at its ends than a two-point `line`, since a sign is seen close up."""
    return shapely.buffer(shapely.LineString([start, end]), width / 2, quad_segs=3)


def _rounded(corners: Floats, radius: float) -> Shape:
    """A plate, whose corners are arcs of a circle."""
    core = shapely.buffer(shapely.Polygon(corners), -radius, join_style="mitre")
    return shapely.buffer(core, radius, quad_segs=4)
