"""A person who walks or runs, in three-quarter view or from above.

Keyframed boxes can follow a person only if the box keeps its width over a stride. So steps are
short, and the shoulders are turned so that the arms fill the pose in which the legs pass.
"""

import math
from functools import lru_cache
from typing import Annotated, ClassVar, Literal, NamedTuple

from generator.base.colors import darker, lighter
from generator.base.fields import Color, ranging
from generator.world.art.drawing import Drawing
from generator.world.art.outlines import corners, eased, turn
from generator.world.art.palette import WHITE, anywhere, one_of
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import Cycle, Pose, View
from generator.world.sprites.gait import Stride, joint
from generator.world.sprites.human import ANKLE, FAR_SHADE, HEAD_TOP, HEEL, TOE, Human


class Arm(NamedTuple):
    """Degrees forward from hanging straight down, and how far each bone swings about that."""

    upper: float
    lower: float
    upper_swing: float = 0
    lower_swing: float = 0


class Gait(NamedTuple):
    step: Stride
    lean: float
    crouch: float
    bob: float
    highest: float
    """The phase at which the hips are highest."""
    near_arm: Arm
    far_arm: Arm


_FOOT = (ANKLE, HEEL, TOE)
_GAITS = {
    "walk": Gait(
        Stride(0.96, 0.6, 0.232, -0.06j, 0.06 - 0.01j, *_FOOT, toe_up=16, heel_up=42),
        lean=2,
        crouch=0.009,
        bob=0.011,
        highest=0.27,
        near_arm=Arm(-21, 6, 5, 19),
        far_arm=Arm(11, 24, 2, 6),
    ),
    "run": Gait(
        Stride(1.7, 0.32, 0.17, -0.08 - 0.42j, 0.24 - 0.1j, *_FOOT, toe_up=8, heel_up=48),
        lean=8,
        crouch=0.035,
        bob=0.028,
        highest=0.41,
        near_arm=Arm(-38, 66, 22, 30),
        far_arm=Arm(0, 118, 13, 22),
    ),
}
_NEAR_ARM_AT_REST, _FAR_ARM_AT_REST = Arm(-18, -2), Arm(13, 15)
_UPPER_ARM, _FOREARM = 0.28, 0.28


class Person(Human):
    footprint: ClassVar = 0.55, 0.45
    varied: ClassVar = {
        **Human.varied,
        "height": anywhere(1.62, 1.88),
        "build": anywhere(0.9, 1.15),
        "top": one_of("tshirt", "tshirt", "sweater", "jacket", "jacket", "coat", "dress"),
        "bag": one_of(None, None, None, None, None, "#c98a3d", "#33415c", "#55704f"),
    }

    view: Literal["side", "top"] = "side"
    gait: Literal["walk", "run"] = "walk"
    height: Annotated[float, ranging(1.5, 2.0)] = 1.75
    build: Annotated[float, ranging(0.85, 1.25)] = 1.0
    top: Literal["tshirt", "sweater", "jacket", "coat", "dress"] = "tshirt"
    """What a walker wears. Runners wear a T-shirt and shorts."""
    bag: Color | None = None
    """A walker's backpack."""
    hat: Color | None = None
    headband: Color | None = None
    vest: Color | None = None

    @property
    def seen_from(self) -> View:
        return self.view

    @property
    def cycle(self) -> Cycle:
        return Cycle(_GAITS[self.gait].step.distance, poses=16, rests=True)

    @property
    def _worn(self) -> str:
        return "tshirt" if self.gait == "run" else self.top

    @property
    def _hip_height(self) -> float:
        return 0.56 * self.height - 0.08

    @property
    def _back_length(self) -> float:
        return self.height - HEAD_TOP - 0.17 - self._hip_height

    def draw(self, pose: Pose) -> Drawing:
        art, gait = Sketch(), _GAITS[self.gait]
        if self.view == "top":
            self._from_above(art, pose, gait.step.distance / 4)
            return art.drawing()
        bounce = gait.bob * math.cos(4 * math.pi * (pose.phase - gait.highest)) - gait.crouch
        hips = -1j * (self._hip_height + bounce * pose.effort)
        lean = gait.lean * pose.effort
        shoulders = hips - 1j * (self._back_length - 0.075) * turn(lean)
        spread = 0.085 + 0.04 * self.build
        swing = math.cos(2 * math.pi * (pose.phase - 0.02))

        def arm(side: int, moving: Arm, resting: Arm) -> None:
            upper = moving.upper + side * swing * moving.upper_swing
            lower = moving.lower + side * swing * moving.lower_swing
            upper = resting.upper + (upper - resting.upper) * pose.effort
            lower = resting.lower + (lower - resting.lower) * pose.effort
            shoulder = shoulders + side * spread
            elbow = shoulder + 1j * _UPPER_ARM * turn(-upper)
            hand = elbow + 1j * _FOREARM * turn(-lower)
            long_sleeve = self._worn not in ("tshirt", "dress")
            self._arm(art, (shoulder, elbow, hand), long_sleeve, FAR_SHADE * (side > 0))

        arm(1, gait.far_arm, _FAR_ARM_AT_REST)
        knees = [self._step(art, hips, pose, side).real for side in (1, -1)]
        if self._worn in ("coat", "dress"):
            self._skirt(art, hips.imag, knees)
        art.place(_upper_body(self), hips, angle=lean)
        arm(-1, gait.near_arm, _NEAR_ARM_AT_REST)
        return art.drawing()

    def _from_above(self, art: Sketch, pose: Pose, reach: float) -> None:
        """`reach` is how far ahead of the hips a foot lands."""
        swing = pose.effort * (4 * abs(pose.phase - 0.5) - 1)
        shoulder, shirt = 0.22 * self.build, self.vest or self.shirt
        for side in (-1, 1):
            hip, foot = -0.09j * side, complex(side * swing * reach + 0.04, -0.09 * side)
            art.oval(self.shoes, foot + 0.04, 0.12, 0.055, sides=16)
            art.line(self.trousers, 0.14, hip - math.copysign(0.01, foot.real), foot)
        for side in (-1, 1):
            root = -1j * side * shoulder
            hand = root - side * swing * 0.2 - 0.05j * side
            art.oval(self.skin, hand, 0.05, sides=12)
            art.line(darker(shirt, 0.15), 0.11, root, 0.3 * root + 0.7 * hand)
        if self.bag and self.gait == "walk":
            art.polygon(self.bag, *corners(-0.29, -0.15, -0.05, 0.15), rounding=0.06)
        art.oval(shirt, (0, 0), 0.14 * self.build, shoulder + 0.05, sides=16)
        art.oval(self.skin, (0.05, 0), 0.105, 0.08, sides=16)
        art.detail.oval(self.hat or self.hair, (0.01, 0), 0.11, 0.095, sides=16)

    def _step(self, art: Sketch, hips: complex, pose: Pose, side: int) -> complex:
        """Draws the far leg (side 1) or the near one (side -1), and returns its knee."""
        step, far = _GAITS[self.gait].step, side > 0
        ankle, pitch = step.foot(pose.phase + 0.5 * far, pose.effort, rest=0.085 * side - 0.015)
        # Striding legs line up one behind the other; standing ones part.
        hip = hips + (0.055 - 0.025 * pose.effort) * self.build * side
        bone = (self._hip_height + ANKLE.imag) / 2 - 0.003
        knee = joint(hip, ankle, bone, bone)
        thigh, shade, running = 0.19 * self.build, FAR_SHADE * far, self.gait == "run"
        self._leg(art, (hip, knee, ankle), thigh, running or self._worn == "dress", shade)
        if running:
            self._shorts(art, (hip, knee, ankle), thigh, shade)
        self._shoe(art, ankle, pitch, shade)
        return knee

    def _skirt(self, art: Sketch, hips_y: float, knees_x: list[float]) -> None:
        """The part of a dress or coat that hangs below the waist and follows the knees."""
        waist, drop = 0.135 * self.build, 0.36 if self._worn == "dress" else 0.3
        back = min(min(knees_x) - 0.09, -waist - 0.055)
        front = max(max(knees_x) + 0.075, waist + 0.045)
        hem, belt = hips_y + drop, hips_y - 0.16
        skirt = (-waist, belt, 0), (back, hem), (front, hem), (waist, belt, 0)
        fold = (-waist, belt), (back, hem), (back + 0.1, hem), (0.06 - waist, belt)
        art.polygon(self.shirt, *skirt, rounding=0.03)
        art.detail.polygon(darker(self.shirt, 0.14), *fold)

    def _trunk(self, art: Sketch) -> None:
        shirt, worn, neck, detail = self.shirt, self._worn, -self._back_length, art.detail
        chest, waist, seat = (half * self.build for half in (0.17, 0.14, 0.148))
        hem = -0.1 if worn == "dress" else 0.03 if worn in ("jacket", "coat") else 0
        if worn == "dress":
            waist = seat = 0.135 * self.build
        front = (seat, hem, 0.02), (waist, -0.18, 0), (chest, neck + 0.17), (chest, neck + 0.02)
        back = (0, neck - 0.01, 0), (-chest, neck + 0.02), (-waist, -0.18, 0)
        body = eased([(-seat, hem, 0.02), *front, *back], 0.07)
        flank = (0.075 - seat, hem), (-0.06, neck + 0.2), (-chest, neck + 0.1), (-waist, -0.18)
        bag = self.bag if self.gait == "walk" else None
        if bag:
            art.polygon(bag, *corners(-chest - 0.14, neck + 0.04, -0.05, neck + 0.44), rounding=0.1)
            detail.box(darker(bag), -chest - 0.14, neck + 0.22, -0.1, neck + 0.36)
        art.polygon(shirt, *body)
        detail.polygon(darker(shirt, 0.14), (-seat, hem), *flank)
        if worn == "jacket":
            lapel = (0.105, hem), (0.115, neck + 0.2), (0.075, neck + 0.01)
            detail.polygon(WHITE, (-0.02, neck), (0.045, hem), *lapel)
        elif worn == "coat":
            detail.line(darker(shirt, 0.3), 0.018, (0.04, neck + 0.05), (0.07, 0.26))
        if worn in ("coat", "dress"):
            detail.box(darker(shirt, 0.35), -waist, -0.175, waist, -0.13)  # the belt
        elif worn == "sweater":
            detail.box(WHITE, -waist, neck + 0.2, chest - 0.01, neck + 0.27)
        if self.vest:
            detail.polygon(self.vest, *body)
            for reflector in (-0.09, -0.2):
                detail.box(WHITE, -waist, reflector - 0.045, waist + 0.006, reflector)
        if bag:
            strap = (-0.085, neck + 0.02), (-0.035, neck + 0.14), (-0.09, neck + 0.33)
            detail.limb(bag, [0.04] * 3, *strap)

    def _headwear(self, art: Sketch) -> None:
        if self.hat:
            top = -0.2 if self.hairstyle == "curly" else -0.18
            peak = (0.215, -0.04, 0), (0.215, -0.068, 0), (0.13, -0.085, 0)
            crown = (0.115, top), (-0.14, top)
            art.polygon(self.hat, (-0.14, -0.025, 0), *peak, *crown, rounding=0.12)
            art.detail.oval(lighter(self.hat), (0.05, -0.125), 0.03)
        if self.headband:
            back = {"curly": -0.175, "bob": -0.15, "long": -0.15}.get(self.hairstyle, -0.13)
            brow = (0.126, -0.048), (0.124, -0.112)
            art.polygon(self.headband, (back - 0.003, -0.01), *brow, (back + 0.006, -0.082))


@lru_cache(maxsize=256)
def _upper_body(person: Person) -> Sketch:
    """Everything that rides on the hips, about the point between them."""
    art, head = Sketch(), Sketch()
    person._trunk(art)
    person._neck(head)
    person._head(head)
    person._headwear(head)
    art.place(head, (0.02, -person._back_length - 0.17))
    return art
