"""A flatfish, such as a plaice, from above."""

from typing import Annotated, ClassVar

import numpy as np

from generator.base.colors import darker, lighter, mix, rgb
from generator.base.fields import Color, ranging
from generator.world.art.drawing import Drawing
from generator.world.art.outlines import symmetric
from generator.world.art.palette import INK, one_of
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import Pose, Sprite

_WIDTH = 0.62  # of its length
_SPOT = rgb("#e58a3c")
# All of these are shares of its length. It faces right.
_FINS = ((0.41, 0.12, 0.06), (0.22, 0.285), (0.0, 0.33), (-0.2, 0.24), (-0.33, 0.07, 0.02))
_TRUNK = (
    (0.52, 0.045, 0.04),
    (0.38, 0.15),
    (0.1, 0.25),
    (-0.14, 0.185),
    (-0.33, 0.05),
    (-0.39, 0.05),
)
_TAIL = ((-0.32, 0.05, 0), (-0.47, 0.15, 0.04), (-0.505, 0.05))
_SPOTS = ((0.2, 0.12), (0.1, -0.14), (0.04, 0.06), (-0.04, 0.15), (-0.07, -0.07), (-0.18, 0.04))


class Flatfish(Sprite):
    seen_from: ClassVar = "top"
    varied: ClassVar = {"color": one_of("#6b5236", "#5d5138", "#74553a")}

    color: Color = rgb("#6b5236")
    length: Annotated[float, ranging(0.05, 3)] = 0.4

    @property
    def footprint(self) -> tuple[float, float]:
        return self.length, _WIDTH * self.length

    def draw(self, pose: Pose) -> Drawing:
        art, skin = Sketch(), self.color
        fin, ray = mix(skin, rgb("#c9a56f"), 0.4), darker(skin, 0.15)
        art.polygon(fin, *symmetric(*_TAIL[::-1]), rounding=0.06)
        art.polygon(fin, *symmetric(*_FINS), rounding=0.2)
        for side in (-1j, 1j):
            for x in np.linspace(-0.25, 0.36, 13):
                art.detail.line(ray, 0.012, 0.8 * x + 0.06 + 0j, 1.15 * x - 0.07 + 0.36 * side)
            for spread in (0.025, 0.08, 0.135):
                art.detail.line(ray, 0.012, -0.34 + 0.25 * spread * side, -0.52 + spread * side)
        art.polygon(skin, *symmetric(*_TRUNK), rounding=0.2)
        art.detail.styled(opacity=0.2, blur=0.04).oval(
            lighter(skin, 0.6), (0.08, -0.02), 0.25, 0.08
        )
        art.detail.line(ray, 0.01, (0.28, -0.05), (0.17, -0.055), (0.06, -0.005), (-0.34, 0))
        art.detail.line(darker(skin, 0.4), 0.014, (0.31, -0.1), (0.275, 0.01), (0.33, 0.125))
        art.detail.polygon(
            darker(skin, 0.3), (0.27, 0.01), (0.15, -0.01), (0.17, 0.07), rounding=0.03
        )
        for spot in _SPOTS:
            art.detail.oval(_SPOT, spot, 0.022, sides=10)
        for eye in ((0.385, -0.065), (0.425, 0.01)):  # both lie on the side that is up
            art.detail.oval(lighter(skin, 0.7), eye, 0.034, sides=12)
            art.detail.oval(INK, eye, 0.021, sides=10)

        # Its box is exactly its length, about its middle.
        left, right = art.drawing().hull[:, 0].min(), art.drawing().hull[:, 0].max()
        sized, scale = Sketch(), self.length / (right - left)
        sized.place(art, (-scale * (left + right) / 2, 0), scale)
        return sized.drawing()
