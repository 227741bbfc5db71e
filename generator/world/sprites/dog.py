"""A dog, from the side."""

import math
from functools import lru_cache
from typing import ClassVar

from generator.base.colors import RGB, darker, lighter, rgb
from generator.base.fields import Color
from generator.world.art.drawing import Drawing
from generator.world.art.palette import INK, anywhere, one_of
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import Pose
from generator.world.sprites.quadruped import Legs, Quadruped


class Dog(Quadruped):
    legs: ClassVar[Legs] = Legs(0.6, -0.27 - 0.44j, 0.13 - 0.44j, 0.18, (0.18, 0.058, 0.05), 0.06)
    varied: ClassVar = {
        "color": one_of("#33343c", "#9c5a2e", "#cf9445", "#5a4034"),
        "collar": one_of("#e2574c", "#2f7fd6", "#17a2a8"),
        "size": anywhere(0.9, 1.1),
    }

    color: Color = rgb("#e0b56c")
    collar: Color = rgb("#e2574c")

    def draw(self, pose: Pose) -> Drawing:
        coat, body, tail = self.color, Sketch(), Sketch()
        wag = -10 * pose.effort * math.sin(4 * math.pi * pose.phase)
        rump, loin, chest, bib = (-0.26, -0.455), (-0.12, -0.455), (0.12, -0.43), (0.245, -0.42)
        tail.limb(coat, (0.07, 0.06, 0.03), (0, 0), (-0.12, -0.06), (-0.17, -0.19))
        body.place(tail, (-0.3, -0.495), angle=wag)
        body.limb(coat, (0.215, 0.21, 0.28), rump, loin, chest)
        body.detail.oval(lighter(coat, 0.45), bib, 0.04, 0.1)
        return self._walking(pose, body, _head(coat, self.collar), lighter(coat, 0.2))


@lru_cache(maxsize=64)
def _head(coat: RGB, collar: RGB) -> Sketch:
    art, skull, nose = Sketch(), 0.32 - 0.69j, 0.48 - 0.655j
    ear, eye = (skull - 0.03 - 0.05j, skull - 0.055 + 0.05j), skull + 0.048 - 0.022j
    art.limb(coat, (0.18, 0.14), (0.16, -0.48), skull - 0.02)
    art.detail.line(collar, 0.04, (0.18, -0.62), (0.3, -0.54))
    art.limb(lighter(coat, 0.2), (0.11, 0.08), skull + 0.04 + 0.025j, nose)
    art.oval(coat, skull, 0.092, sides=12)
    art.detail.limb(darker(coat, 0.4), (0.06, 0.08), *ear)
    art.detail.oval(INK, nose + 0.028 - 0.018j, 0.024, sides=8)
    art.detail.oval(INK, eye, 0.014, sides=8)
    return art
