"""A pallet and its load, from above."""

from typing import ClassVar, Literal

import numpy as np

from generator.base.colors import darker, lighter, rgb
from generator.world.art.outlines import CIRCLE
from generator.world.art.palette import CHALK, one_of
from generator.world.art.sketch import Sketch
from generator.world.sprites.props.base import Prop

Load = Literal["none", "cartons", "crate", "drums"]
LOADS: tuple[Load, ...] = ("none", "cartons", "crate", "drums")
_PINE = rgb("#d2b88f")
_CARDBOARD = rgb("#c9a47a")
_DRUM = rgb("#7394b0")


class Pallet(Prop):
    seen_from: ClassVar = "top"
    footprint: ClassVar = 1.2, 1.0
    varied: ClassVar = {"load": one_of(*LOADS)}

    load: Load = "cartons"

    def sketch(self) -> Sketch:
        art, slats = Sketch(), np.linspace(-0.5, 0.36, 5)
        art.box(darker(_PINE, 0.4), -0.6, -0.5, 0.6, 0.5)
        art.boxes(_PINE, -0.6, slats, 0.6, slats + 0.14)
        x, y = np.meshgrid([-0.27, 0.27], [-0.23, 0.23])
        if self.load == "cartons":
            art.box(darker(_CARDBOARD, 0.25), -0.54, -0.45, 0.55, 0.46, 0.02)
            art.boxes(_CARDBOARD, x - 0.26, y - 0.215, x + 0.24, y + 0.195)
            art.boxes(lighter(_CARDBOARD, 0.35), x - 0.26, y - 0.04, x + 0.24, y + 0.02)
            art.boxes(CHALK, x[0] + 0.06, y[:, 0] + 0.07, x[0] + 0.19, y[:, 0] + 0.15)
        elif self.load == "crate":
            straps = np.array([-0.28, 0.24])
            art.box(darker(CHALK, 0.22), -0.54, -0.45, 0.55, 0.46, 0.06)
            art.box(darker(CHALK, 0.05), -0.54, -0.45, 0.5, 0.41, 0.06)
            art.boxes(_DRUM, straps, -0.45, straps + 0.04, 0.46)
        elif self.load == "drums":
            art.stamps(lighter(_DRUM), CIRCLE, x, y, 0.225)
            art.stamps(darker(_DRUM), CIRCLE, x, y, 0.195)
            art.stamps(_DRUM, CIRCLE, x + 0.015, y + 0.015, 0.175)
            art.stamps(CHALK, CIRCLE, x + 0.08, y - 0.06, 0.03)
        return art
