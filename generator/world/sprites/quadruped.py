"""What four-legged walkers share: legs, and a four-beat walk seen from the side."""

import math
from typing import Annotated, ClassVar, NamedTuple

from generator.base.colors import RGB, darker
from generator.base.fields import Color, ranging
from generator.world.art.drawing import Drawing
from generator.world.art.outlines import between, turn
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import Cycle, Pose, Sprite
from generator.world.sprites.gait import Stride, joint


class Legs(NamedTuple):
    stride: float
    hip: complex
    shoulder: complex
    hock: float
    """The height of the hind leg's backward joint."""
    widths: tuple[float, float, float]
    """At the haunch, the middle joint and the foot."""
    toe: float


class Quadruped(Sprite):
    seen_from: ClassVar = "side"
    legs: ClassVar[Legs]

    color: Color
    size: Annotated[float, ranging(0.5, 2)] = 1.0

    @property
    def cycle(self) -> Cycle:
        return Cycle(self.legs.stride * self.size, poses=20, rests=True)

    @property
    def footprint(self) -> tuple[float, float]:
        length = 1.6 * (self.legs.shoulder - self.legs.hip).real * self.size
        return length, 0.36 * length

    def _walking(self, pose: Pose, body: Sketch, head: Sketch, feet: RGB) -> Drawing:
        """A four-beat walk: near hind, near fore, far hind, far fore."""
        art = Sketch()
        nod = 0.012 * self.legs.stride * pose.effort * math.sin(4 * math.pi * pose.phase)
        self._leg(art, pose, 0.5, feet, hind=True, far=True)
        self._leg(art, pose, 0.75, feet, hind=False, far=True)
        art.place(body)
        self._leg(art, pose, 0, feet, hind=True, far=False)
        self._leg(art, pose, 0.25, feet, hind=False, far=False)
        art.place(head, (0, -nod))
        return art.scaled(self.size).drawing()

    def _leg(self, art: Sketch, pose: Pose, beat: float, feet: RGB, hind: bool, far: bool) -> None:
        stride, hip, shoulder, hock_height, (haunch, middle, slim), toe = self.legs
        root, pastern, heel = hip if hind else shoulder, -1.3j * slim, -slim / 2
        landing = stride * (0.25 if hind else 0.29)
        step = Stride(stride, 0.62, landing, -0.13j * stride, -0.06j * stride, pastern, heel, toe)
        ankle, pitch = step.foot(pose.phase - beat, pose.effort, rest=stride * (0.07 * far - 0.05))
        ankle += root.real
        coat = darker(self.color, 0.26) if far else self.color
        if hind:
            slant = 6 + 50 * (ankle - root).real / stride
            hock = ankle + (-1j * hock_height - pastern) * turn(-slant)
            bone = 0.56 * (-root.imag - hock_height)
            stifle = joint(root, hock, bone, bone)
            art.limb(coat, (haunch, 0.62 * haunch, middle, slim), root, stifle, hock, ankle)
        else:
            elbow = between(root, ankle, 0.26) - 0.1 * haunch
            bone = 0.372 * (pastern - root).imag
            knee = joint(elbow, ankle, bone, bone)
            art.limb(coat, (0.7 * haunch, 0.44 * haunch, middle, slim), root, elbow, knee, ankle)
        foot, tilt = (heel, toe, toe + 0.35 * pastern, pastern - heel, pastern + heel), turn(pitch)
        art.polygon(feet, *(ankle - pastern * tilt + point * tilt for point in foot))
