"""A leafy tree, birch or conifer, from the side and from above."""

from random import Random
from typing import Annotated, ClassVar, Literal

import numpy as np

from generator.base.colors import darker, rgb
from generator.base.fields import Color, ranging
from generator.world.art.outlines import CIRCLE
from generator.world.art.palette import anywhere
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import View
from generator.world.sprites.props.base import Prop, Variant
from generator.world.sprites.props.foliage import GREENS, PLANT_LOOKS, foliage

_BARK = rgb("#80695a")
_BIRCH_BARK = rgb("#e9e5da")


class Tree(Prop):
    varied: ClassVar = {**PLANT_LOOKS, "height": anywhere(5.0, 6.5)}

    view: Literal["side", "top"] = "side"
    style: Literal["leafy", "birch", "conifer"] = "leafy"
    height: Annotated[float, ranging(1, 40)] = 5.5
    color: Color = rgb(GREENS[0])
    variant: Variant = 0

    @property
    def seen_from(self) -> View:
        return self.view

    @property
    def footprint(self) -> tuple[float, float]:
        side = self.height * (0.7 if self.view == "top" else 0.16)
        return side, side

    def sketch(self) -> Sketch:
        art, rng = Sketch(), Random(self.variant)
        if self.view == "top":
            self._crown_from_above(art, rng)
        elif self.style == "conifer":
            self._conifer(art, rng)
        else:
            self._broadleaf(art, rng)
        return art

    def _crown_from_above(self, art: Sketch, rng: Random) -> None:
        width = 0.7 * self.height
        if self.style != "conifer":
            foliage(art, self.color, (0, 0), width, width, rng)
            return
        star = CIRCLE * np.tile([1, 0.76], 14)[:, None] * width / 2
        for size, shade in ((1, 0.3), (0.7, 0.18), (0.38, 0.06)):
            shift = (size - 1) * width / 20
            art.stamps(darker(self.color, shade), star, shift, shift, size)

    def _conifer(self, art: Sketch, rng: Random) -> None:
        h, spread = self.height, self.height * rng.uniform(0.22, 0.27)
        art.box(darker(_BARK, 0.1), -0.022 * h, -0.2 * h, 0.022 * h, 0)
        lit = [(0, 0), (-0.45, 0.58), (-1, 0.95), (-0.6, 0.94), (-0.5, 1.02), (-0.15, 0.97)]
        bough = np.array([*lit, (0, 1.04), *[(-x, y) for x, y in lit[:0:-1]]])
        for tier in range(5):
            size, top = (spread * (1 - 0.17 * tier), h * (0.32 - 0.02 * tier)), 0.44 + 0.14 * tier
            art.stamps(darker(self.color, 0.3 - 0.02 * tier), bough * size, 0, -top * h)
            sunny = np.array([*lit, (0, 1.04), (0.15, 0.8)]) * size
            art.stamps(darker(self.color, 0.17 - 0.025 * tier), sunny, 0, -top * h)

    def _broadleaf(self, art: Sketch, rng: Random) -> None:
        h, birch = self.height, self.style == "birch"
        bark, r = (_BIRCH_BARK, 0.019 * h) if birch else (_BARK, 0.025 * h)
        width = h * (rng.uniform(0.42, 0.5) if birch else rng.uniform(0.58, 0.7))
        side = rng.choice((-1, 1))
        trunk = ((-1.4 * r, 0), (-r, -0.05 * h), (-0.6 * r, -0.6 * h), (0.6 * r, -0.6 * h))
        art.polygon(bark, *trunk, (r, -0.05 * h), (1.4 * r, 0))
        art.polygon(darker(bark), (0.3 * r, 0), (0, -0.6 * h), trunk[3], (r, -0.05 * h), (r, 0))
        for way, fork in ((side, 0.27), (-side, 0.33)):
            tip = (way * 0.24 * width, -0.52 * h)
            art.polygon(darker(bark, 0.1), (0, -fork * h), tip, (0, -(fork + 0.05) * h))
        if birch:
            scar = -h * np.array([0.05, 0.11, 0.16, 0.23])
            left = r * np.array([-0.9, 0, -0.8, -0.1])
            art.boxes(darker(bark, 0.6), left, scar, left + 0.9 * r, scar + 0.008 * h)
        foliage(art, self.color, (0, -0.73 * h), 0.86 * width, 0.55 * h, rng)
        for way, level in ((-side, 0.58), (side, 0.52)):
            tone = darker(self.color, 0.07) if way > 0 else self.color
            foliage(art, tone, (way * 0.24 * width, -level * h), 0.58 * width, 0.3 * h, rng)
