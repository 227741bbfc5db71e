"""A hedge."""

from typing import Annotated, ClassVar

import numpy as np

from generator.base.colors import darker, lighter, rgb
from generator.base.fields import Color, ranging
from generator.world.art.sketch import Sketch
from generator.world.sprites.props.base import Prop, Variant
from generator.world.sprites.props.foliage import GREENS, LEAF, PLANT_LOOKS


class Hedge(Prop):
    """Clipped, and opaque down to the ground."""

    varied: ClassVar = PLANT_LOOKS

    width: Annotated[float, ranging(0.5, 100)] = 4
    height: Annotated[float, ranging(0.4, 6)] = 1.2
    color: Color = rgb(GREENS[2])
    variant: Variant = 0

    @property
    def footprint(self) -> tuple[float, float]:
        return self.width, 0.8

    def sketch(self) -> Sketch:
        art, half, h = Sketch(), self.width / 2, self.height
        noise = np.random.default_rng(self.variant)
        x = np.linspace(0.1 - half, half - 0.1, 6 * round(self.width * 2.5) + 1)
        scallops = 0.06 * np.abs(np.sin(np.arange(len(x)) * np.pi / 6))
        art.box(darker(self.color, 0.15), -half, 0.06 - h, half, 0, 0.12)
        for color, depth in ((self.color, 0.75 * h), (lighter(self.color, 0.17), 0.2 * h)):
            top = np.column_stack([x, 0.06 - h - scallops])
            hem = np.column_stack([x, depth - h + scallops])
            art.polygons(color, np.vstack([top, hem[::-1]]))
        grid = np.meshgrid(x[2:-2:5], np.arange(0.32 * h, 0.9 * h - 0.05, 0.27) - h)
        leaf_x, leaf_y = np.array(grid) + noise.uniform(-0.07, 0.07, (2, *grid[0].shape))
        art.stamps(lighter(self.color, 0.14), LEAF, leaf_x, leaf_y, 0.05)
        return art
