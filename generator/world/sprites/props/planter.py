"""A bush in a stone trough."""

from typing import Annotated, ClassVar

from generator.base.colors import darker, lighter, rgb
from generator.base.fields import Color, ranging
from generator.world.art.palette import STONE, one_of
from generator.world.art.sketch import Sketch
from generator.world.sprites.props.base import Prop, Variant
from generator.world.sprites.props.bush import Bush
from generator.world.sprites.props.foliage import BLOSSOMS, GREENS, PLANT_LOOKS


class Planter(Prop):
    varied: ClassVar = {**PLANT_LOOKS, "blossom": one_of(*BLOSSOMS)}

    width: Annotated[float, ranging(0.5, 8)] = 1.6
    color: Color = rgb(GREENS[0])
    blossom: Color | None = rgb(BLOSSOMS[0])
    variant: Variant = 0

    @property
    def footprint(self) -> tuple[float, float]:
        return self.width, 0.7

    def sketch(self) -> Sketch:
        art, half = Sketch(), self.width / 2
        plant = Bush(
            width=self.width,
            height=0.7,
            color=self.color,
            blossom=self.blossom,
            variant=self.variant,
        )
        art.place(plant.sketch(), (0, -0.4))
        art.box(darker(STONE, 0.18), 0.04 - half, -0.48, half - 0.04, 0, 0.05)
        art.box(STONE, 0.04 - half, -0.36, half - 0.18, 0, 0.04)
        art.box(lighter(STONE, 0.35), -half, -0.52, half, -0.41, 0.03)
        return art
