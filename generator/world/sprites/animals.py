"""Four-legged walkers, from the side: a deer and a dog."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field

from generator.base.colors import RGB, darker, lighter, mix, rgb
from generator.base.fields import Color, Flag
from generator.world.art.drawing import Drawing
from generator.world.art.palette import INK, anywhere, one_of
from generator.world.art.pen import (
    Patch,
    between,
    dot,
    line,
    moved,
    oval,
    paint,
    parts,
    ribbon,
    soft,
    solid,
    turn,
)
from generator.world.sprites.base import Cycle, Pose, Sprite, View
from generator.world.sprites.gait import Stride, joint

_CREAM, _ANTLER = rgb("#f6ead6"), rgb("#6b4a30")


class Legs(NamedTuple):
    stride: float
    hip: complex
    shoulder: complex
    hock: float
    """The height of the hind leg's backward joint."""
    widths: tuple[float, float, float]
    """At the haunch, the middle joint and the foot."""
    toe: float


class _Animal(Sprite):
    legs: ClassVar[Legs]

    color: Color
    size: Annotated[float, Field(strict=True, ge=0.5, le=2)] = 1.0

    @property
    def seen_from(self) -> View:
        return "side"

    @property
    def cycle(self) -> Cycle:
        return Cycle(self.legs.stride * self.size, poses=20, rests=True)

    @property
    def footprint(self) -> tuple[float, float]:
        length = 1.6 * (self.legs.shoulder - self.legs.hip).real * self.size
        return length, 0.36 * length

    def _walking(self, pose: Pose, body: list[Patch], head: list[Patch], feet: RGB) -> Drawing:
        """A four-beat walk: near hind, near fore, far hind, far fore."""
        nod = 0.012j * self.legs.stride * pose.effort * math.sin(4 * math.pi * pose.phase)
        patches = [
            *self._leg(pose, 0.5, feet, hind=True, far=True),
            *self._leg(pose, 0.75, feet, hind=False, far=True),
            *body,
            *self._leg(pose, 0, feet, hind=True, far=False),
            *self._leg(pose, 0.25, feet, hind=False, far=False),
            *moved(head, nod),
        ]
        return Drawing(parts(moved(patches, 0, self.size)))

    def _leg(self, pose: Pose, beat: float, feet: RGB, hind: bool, far: bool) -> list[Patch]:
        stride, hip, shoulder, hock_height, (haunch, middle, slim), toe = self.legs
        root, pastern = hip if hind else shoulder, 1.3j * slim
        landing = stride * (0.25 if hind else 0.29)
        step = Stride(
            stride, 0.62, landing, 0.13j * stride, 0.06j * stride, pastern, -slim / 2, toe
        )
        ankle, pitch = step.foot(pose.phase - beat, pose.effort, rest=stride * (0.07 * far - 0.05))
        ankle += root.real
        if hind:
            hock = ankle + (1j * hock_height - pastern) * turn(
                6 + 50 * (ankle - root).real / stride
            )
            bone = 0.56 * (root.imag - hock_height)
            stifle = joint(root, hock, bone, bone)
            bones, widths = [root, stifle, hock, ankle], [haunch, 0.62 * haunch, middle, slim]
        else:
            elbow = between(root, ankle, 0.26) - 0.1 * haunch
            bone = 0.372 * (root - pastern).imag
            knee = joint(elbow, ankle, bone, bone)
            bones, widths = [root, elbow, knee, ankle], [0.7 * haunch, 0.44 * haunch, middle, slim]
        heel = -slim / 2
        foot = [solid([heel, toe, toe + 0.35 * pastern, pastern - heel, pastern + heel], feet)]
        tilt = turn(pitch)
        return [
            solid(ribbon(bones, widths), darker(self.color, 0.26) if far else self.color),
            *moved(foot, ankle - pastern * tilt, tilt),
        ]


class Deer(_Animal):
    legs: ClassVar[Legs] = Legs(1.05, -0.5 + 0.88j, 0.2 + 0.88j, 0.43, (0.28, 0.066, 0.046), 0.05)
    varied: ClassVar[Mapping[str, object]] = {
        "color": one_of("#b9773f", "#a96a3a", "#c4854a"),
        "antlers": one_of(True, True, False),
        "size": anywhere(0.95, 1.1),
    }

    kind: Literal["deer"]
    color: Color = rgb("#b9773f")
    antlers: Flag = True

    def draw(self, pose: Pose) -> Drawing:
        return self._walking(pose, *_still_patches(self), INK)

    def _body(self) -> list[Patch]:
        rump, withers, breast, flank = -0.7 + 1.08j, 0.3 + 1.1j, 0.42 + 0.62j, -0.36 + 0.66j
        barrel = soft(
            0.24, rump, -0.15 + 1.04j, withers, breast, -0.05 + 0.58j, flank, -0.64 + 0.74j
        )
        spots = (
            -0.31 + 0.97j,
            -0.2 + 0.99j,
            -0.08 + 0.97j,
            0.03 + 0.99j,
            -0.25 + 0.9j,
            -0.02 + 0.9j,
        )
        return [
            solid(ribbon([-0.6 + 1.0j, -0.72 + 1.0j, -0.79 + 0.9j], [0.07, 0.1, 0.04]), _CREAM),
            solid(barrel, self.color),
            paint(
                soft(0.2, (flank, 0), -0.1 + 0.72j, (0.2 + 0.61j, 0), -0.05 + 0.575j),
                mix(self.color, _CREAM, 0.7),
            ),
            paint(
                line(0.05, -0.78 + 1.0j, -0.68 + 1.05j, -0.4 + 1.06j, 0.1 + 1.06j),
                darker(self.color, 0.16),
            ),
            *(paint(oval(spot, 0.022, 0.016, 8), _CREAM) for spot in spots),
        ]

    def _head(self) -> list[Patch]:
        poll, nose = 0.53 + 1.41j, 0.79 + 1.32j
        ear = soft(0.07, (poll - 0.02, 0), 0.48 + 1.57j, (0.33 + 1.6j, 0), 0.37 + 1.46j)
        antlers = []
        if self.antlers:
            root = poll + 0.05j
            antlers = moved([solid(_RACK, darker(_ANTLER, 0.3))], root + 0.03, 0.92 * turn(-24))
            antlers += moved([solid(_RACK, _ANTLER)], root, turn(8))
        return [
            *antlers,
            solid(ribbon([0.21 + 0.86j, 0.42 + 1.14j, poll], [0.37, 0.21, 0.16]), self.color),
            solid(ribbon([poll + 0.01, 0.65 + 1.37j, nose], [0.19, 0.135, 0.075]), self.color),
            paint(ribbon([0.6 + 1.29j, 0.53 + 1.15j, 0.47 + 0.98j], [0.08, 0.1, 0.04]), _CREAM),
            solid(ear, darker(self.color, 0.12)),
            paint(ribbon([0.455 + 1.48j, 0.38 + 1.555j], [0.05, 0.02]), _CREAM),
            paint(dot(nose + 0.022 + 0.005j, 0.03, 8), INK),
            paint(oval(0.605 + 1.42j, 0.02, 0.017, 8), INK),
        ]


@lru_cache(maxsize=64)
def _still_patches(deer: Deer) -> tuple[list[Patch], list[Patch]]:
    return deer._body(), deer._head()


# One antler, about its root: up the front of the beam, out along each tine, and down the back.
_RACK = [
    *(0.02 + 0j, 0.018 + 0.07j, 0.11 + 0.13j, 0.12 + 0.17j, 0.0 + 0.115j),
    *(-0.035 + 0.2j, 0.04 + 0.28j, 0.04 + 0.33j, -0.055 + 0.245j),
    *(-0.07 + 0.33j, -0.03 + 0.44j, -0.055 + 0.45j, -0.1 + 0.36j),
    *(-0.18 + 0.43j, -0.195 + 0.41j, -0.11 + 0.31j, -0.085 + 0.2j, -0.03 + 0.08j, -0.025 + 0j),
]


class Dog(_Animal):
    legs: ClassVar[Legs] = Legs(0.6, -0.27 + 0.44j, 0.13 + 0.44j, 0.18, (0.18, 0.058, 0.05), 0.06)
    varied: ClassVar[Mapping[str, object]] = {
        "color": one_of("#33343c", "#9c5a2e", "#cf9445", "#5a4034"),
        "collar": one_of("#e2574c", "#2f7fd6", "#17a2a8"),
        "size": anywhere(0.9, 1.1),
    }

    kind: Literal["dog"]
    color: Color = rgb("#e0b56c")
    collar: Color = rgb("#e2574c")

    def draw(self, pose: Pose) -> Drawing:
        coat, skull, nose = self.color, 0.32 + 0.69j, 0.48 + 0.655j
        wag = turn(10 * pose.effort * math.sin(4 * math.pi * pose.phase))
        tail = solid(ribbon([0, -0.12 + 0.06j, -0.17 + 0.19j], [0.07, 0.06, 0.03]), coat)
        body = [
            *moved([tail], -0.3 + 0.495j, wag),
            solid(
                ribbon([-0.26 + 0.455j, -0.12 + 0.455j, 0.12 + 0.43j], [0.215, 0.21, 0.28]), coat
            ),
            paint(oval(0.245 + 0.42j, 0.04, 0.1), lighter(coat, 0.45)),
        ]
        head = [
            solid(ribbon([0.16 + 0.48j, skull - 0.02], [0.18, 0.14]), coat),
            paint(line(0.04, 0.18 + 0.62j, 0.3 + 0.54j), self.collar),
            solid(ribbon([skull + 0.04 - 0.025j, nose], [0.11, 0.08]), lighter(coat, 0.2)),
            solid(dot(skull, 0.092), coat),
            paint(
                ribbon([skull - 0.03 + 0.05j, skull - 0.055 - 0.05j], [0.06, 0.08]),
                darker(coat, 0.4),
            ),
            paint(dot(nose + 0.028 + 0.018j, 0.024, 8), INK),
            paint(dot(skull + 0.048 + 0.022j, 0.014, 8), INK),
        ]
        return self._walking(pose, body, head, lighter(coat, 0.2))
