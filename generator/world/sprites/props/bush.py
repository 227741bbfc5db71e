"""A bush, which may be in blossom."""

from random import Random
from typing import Annotated, ClassVar

from generator.base.colors import darker, rgb
from generator.base.fields import Color, ranging
from generator.world.art.outlines import DOT
from generator.world.art.sketch import Sketch
from generator.world.sprites.props.base import Prop, Variant
from generator.world.sprites.props.foliage import GREENS, PLANT_LOOKS, foliage, spiral


class Bush(Prop):
    varied: ClassVar = PLANT_LOOKS

    width: Annotated[float, ranging(0.3, 12)] = 1.8
    height: Annotated[float, ranging(0.2, 6)] = 1.1
    color: Color = rgb(GREENS[0])
    blossom: Color | None = None
    variant: Variant = 0

    @property
    def footprint(self) -> tuple[float, float]:
        return self.width, self.width / 2

    def sketch(self) -> Sketch:
        art, rng, w, h = Sketch(), Random(self.variant), self.width, self.height
        art.box(darker(self.color, 0.15), -0.44 * w, -0.4 * h, 0.44 * w, 0, 0.15 * h)
        foliage(art, self.color, (rng.uniform(-0.1, 0.1) * w, -0.53 * h), 0.68 * w, 0.96 * h, rng)
        for way in (-1, 1):
            low = h * rng.uniform(0.55, 0.72)
            foliage(art, self.color, (way * 0.25 * w, -0.52 * low), 0.5 * w, low, rng)
        if self.blossom:
            x, y = spiral(13, rng)
            art.stamps(self.blossom, DOT, 0.36 * w * x, h * (0.3 * y - 0.45), 0.04 * min(w, h))
        return art
