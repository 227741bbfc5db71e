"""A deer, from the side."""

from functools import lru_cache
from typing import ClassVar

from generator.base.colors import darker, mix, rgb
from generator.base.fields import Color, Flag
from generator.world.art.drawing import Drawing
from generator.world.art.palette import INK, anywhere, one_of
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import Pose
from generator.world.sprites.quadruped import Legs, Quadruped

_CREAM, _ANTLER = rgb("#f6ead6"), rgb("#6b4a30")
# One antler, about its root: up the front of the beam, out along each tine, and down the back.
_RACK = (
    *((0.02, 0), (0.018, -0.07), (0.11, -0.13), (0.12, -0.17), (0, -0.115)),
    *((-0.035, -0.2), (0.04, -0.28), (0.04, -0.33), (-0.055, -0.245)),
    *((-0.07, -0.33), (-0.03, -0.44), (-0.055, -0.45), (-0.1, -0.36)),
    *((-0.18, -0.43), (-0.195, -0.41), (-0.11, -0.31), (-0.085, -0.2), (-0.03, -0.08), (-0.025, 0)),
)
_SPOTS = (-0.31, -0.97), (-0.2, -0.99), (-0.08, -0.97), (0.03, -0.99), (-0.25, -0.9), (-0.02, -0.9)


class Deer(Quadruped):
    legs: ClassVar[Legs] = Legs(1.05, -0.5 - 0.88j, 0.2 - 0.88j, 0.43, (0.28, 0.066, 0.046), 0.05)
    varied: ClassVar = {
        "color": one_of("#b9773f", "#a96a3a", "#c4854a"),
        "antlers": one_of(True, True, False),
        "size": anywhere(0.95, 1.1),
    }

    color: Color = rgb("#b9773f")
    antlers: Flag = True

    def draw(self, pose: Pose) -> Drawing:
        return self._walking(pose, *_body_and_head(self), INK)

    def _body(self, art: Sketch) -> None:
        coat = self.color
        tail = (-0.6, -1.0), (-0.72, -1.0), (-0.79, -0.9)
        back = (-0.7, -1.08), (-0.15, -1.04), (0.3, -1.1)
        underside = (0.42, -0.62), (-0.05, -0.58), (-0.36, -0.66), (-0.64, -0.74)
        belly = (-0.36, -0.66, 0), (-0.1, -0.72), (0.2, -0.61, 0), (-0.05, -0.575)
        spine = (-0.78, -1.0), (-0.68, -1.05), (-0.4, -1.06), (0.1, -1.06)
        art.limb(_CREAM, (0.07, 0.1, 0.04), *tail)
        art.polygon(coat, *back, *underside, rounding=0.24)
        art.detail.polygon(mix(coat, _CREAM, 0.7), *belly, rounding=0.2)
        art.detail.limb(darker(coat, 0.16), [0.05] * 4, *spine)
        for spot in _SPOTS:
            art.detail.oval(_CREAM, spot, 0.022, 0.016, sides=8)

    def _head(self, art: Sketch) -> None:
        coat, poll, nose, eye = self.color, 0.53 - 1.41j, 0.79 - 1.32j, 0.605 - 1.42j
        throat = (0.6, -1.29), (0.53, -1.15), (0.47, -0.98)
        ear = (poll.real - 0.02, poll.imag, 0), (0.48, -1.57), (0.33, -1.6, 0), (0.37, -1.46)
        if self.antlers:
            far, near, root = Sketch(), Sketch(), poll - 0.05j
            far.polygon(darker(_ANTLER, 0.3), *_RACK)
            near.polygon(_ANTLER, *_RACK)
            art.place(far, root + 0.03, 0.92, angle=24)
            art.place(near, root, angle=-8)
        art.limb(coat, (0.37, 0.21, 0.16), (0.21, -0.86), (0.42, -1.14), poll)
        art.limb(coat, (0.19, 0.135, 0.075), poll + 0.01, (0.65, -1.37), nose)
        art.detail.limb(_CREAM, (0.08, 0.1, 0.04), *throat)
        art.polygon(darker(coat, 0.12), *ear, rounding=0.07)
        art.detail.limb(_CREAM, (0.05, 0.02), (0.455, -1.48), (0.38, -1.555))
        art.detail.oval(INK, nose + 0.022 - 0.005j, 0.03, sides=8)
        art.detail.oval(INK, eye, 0.02, 0.017, sides=8)


@lru_cache(maxsize=64)
def _body_and_head(deer: Deer) -> tuple[Sketch, Sketch]:
    body, head = Sketch(), Sketch()
    deer._body(body)
    deer._head(head)
    return body, head
