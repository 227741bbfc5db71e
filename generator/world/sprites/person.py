"""A person who walks or runs, in three-quarter view.

Keyframed boxes can follow a person only if the box keeps its width over a stride. So steps are
short, and the shoulders are turned so that the arms fill the pose in which the legs pass.
"""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field

from generator.base.colors import darker, lighter
from generator.base.fields import Color
from generator.world.art.drawing import Drawing
from generator.world.art.palette import WHITE, anywhere, one_of
from generator.world.art.pen import Patch, dot, line, moved, paint, parts, slab, soft, solid, turn
from generator.world.sprites.base import Cycle, Pose, View
from generator.world.sprites.gait import Stride, joint
from generator.world.sprites.human import ANKLE, FAR_SHADE, HEAD_TOP, HEEL, TOE, Human, head
from generator.world.sprites.person_above import from_above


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
        Stride(0.96, 0.6, 0.232, 0.06j, 0.06 + 0.01j, *_FOOT, toe_up=16, heel_up=42),
        lean=2,
        crouch=0.009,
        bob=0.011,
        highest=0.27,
        near_arm=Arm(-21, 6, 5, 19),
        far_arm=Arm(11, 24, 2, 6),
    ),
    "run": Gait(
        Stride(1.7, 0.32, 0.17, -0.08 + 0.42j, 0.24 + 0.1j, *_FOOT, toe_up=8, heel_up=48),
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
    varied: ClassVar[Mapping[str, object]] = {
        **Human.varied,
        "height": anywhere(1.62, 1.88),
        "build": anywhere(0.9, 1.15),
        "top": one_of("tshirt", "tshirt", "sweater", "jacket", "jacket", "coat", "dress"),
        "bag": one_of(None, None, None, None, None, "#c98a3d", "#33415c", "#55704f"),
    }

    kind: Literal["person"]
    view: Literal["side", "top"] = "side"
    gait: Literal["walk", "run"] = "walk"
    height: Annotated[float, Field(strict=True, ge=1.5, le=2.0)] = 1.75
    build: Annotated[float, Field(strict=True, ge=0.85, le=1.25)] = 1.0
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
    def footprint(self) -> tuple[float, float]:
        return 0.55, 0.45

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
        gait = _GAITS[self.gait]
        if self.view == "top":
            patches = from_above(
                pose,
                gait.step.distance / 4,
                self.build,
                skin=self.skin,
                crown=self.hat or self.hair,
                shirt=self.vest or self.shirt,
                trousers=self.trousers,
                shoes=self.shoes,
                bag=self.bag if self.gait == "walk" else None,
            )
            return Drawing(parts(patches))
        bounce = gait.bob * math.cos(4 * math.pi * (pose.phase - gait.highest)) - gait.crouch
        hips = 1j * (self._hip_height + bounce * pose.effort)
        lean = turn(-gait.lean * pose.effort)
        shoulders = hips + 1j * (self._back_length - 0.075) * lean
        spread = 0.085 + 0.04 * self.build
        swing = math.cos(2 * math.pi * (pose.phase - 0.02))

        def arm(side: int, moving: Arm, resting: Arm) -> list[Patch]:
            upper = moving.upper + side * swing * moving.upper_swing
            lower = moving.lower + side * swing * moving.lower_swing
            upper = resting.upper + (upper - resting.upper) * pose.effort
            lower = resting.lower + (lower - resting.lower) * pose.effort
            shoulder = shoulders + side * spread
            elbow = shoulder - 1j * _UPPER_ARM * turn(upper)
            hand = elbow - 1j * _FOREARM * turn(lower)
            long_sleeve = self._worn not in ("tshirt", "dress")
            return self._arm(shoulder, elbow, hand, long_sleeve, FAR_SHADE * (side > 0))

        far_leg, far_knee = self._stepping(hips, pose, side=1)
        near_leg, near_knee = self._stepping(hips, pose, side=-1)
        patches = [
            *arm(1, gait.far_arm, _FAR_ARM_AT_REST),
            *far_leg,
            *near_leg,
            *self._skirt(hips, (near_knee, far_knee)),
            *moved(_trunk(self), hips, lean),
            *arm(-1, gait.near_arm, _NEAR_ARM_AT_REST),
        ]
        return Drawing(parts(patches))

    def _stepping(self, hips: complex, pose: Pose, side: int) -> tuple[list[Patch], complex]:
        """The far leg (side 1) or the near one (side -1), and its knee."""
        step, far = _GAITS[self.gait].step, side > 0
        ankle, pitch = step.foot(pose.phase + 0.5 * far, pose.effort, rest=0.085 * side - 0.015)
        # Striding legs line up one behind the other; standing ones part.
        hip = hips + (0.055 - 0.025 * pose.effort) * self.build * side
        bone = (self._hip_height - ANKLE.imag) / 2 - 0.003
        knee = joint(hip, ankle, bone, bone)
        thigh, shade, running = 0.19 * self.build, FAR_SHADE * far, self.gait == "run"
        leg = self._leg(hip, knee, ankle, thigh, running or self._worn == "dress", shade)
        if running:
            leg.append(self._shorts(hip, knee, thigh, shade))
        return leg + self._shoe(ankle, turn(pitch), shade), knee

    def _skirt(self, hips: complex, knees: tuple[complex, complex]) -> list[Patch]:
        """The part of a dress or coat that hangs below the waist and follows the knees."""
        if self._worn not in ("coat", "dress"):
            return []
        waist, drop = 0.135 * self.build, 0.36 if self._worn == "dress" else 0.3
        back = min(min(knee.real for knee in knees) - 0.09, -waist - 0.055)
        front = max(max(knee.real for knee in knees) + 0.075, waist + 0.045)
        hem, belt = hips - drop * 1j, hips + 0.16j
        skirt = soft(0.03, (belt - waist, 0), hem + back, hem + front, (belt + waist, 0))
        fold = [belt - waist, hem + back, hem + back + 0.1, belt - waist + 0.06]
        return [solid(skirt, self.shirt), paint(fold, darker(self.shirt, 0.14))]


@lru_cache(maxsize=256)
def _trunk(person: Person) -> tuple[Patch, ...]:
    """Everything that rides on the hips, about the point between them."""
    shirt, worn, tall = person.shirt, person._worn, person._back_length
    neck = 1j * tall
    chest, waist, seat = (half * person.build for half in (0.17, 0.14, 0.148))
    hem = 0.1j if worn == "dress" else -0.03j if worn in ("jacket", "coat") else 0j
    if worn == "dress":
        waist = seat = 0.135 * person.build
    body = soft(
        0.07,
        *((hem - seat, 0.02), (hem + seat, 0.02), (0.18j + waist, 0), neck - 0.17j + chest),
        *(neck - 0.02j + chest, (neck + 0.01j, 0), neck - 0.02j - chest, (0.18j - waist, 0)),
    )
    flank = [hem - seat, hem - seat + 0.075, neck - 0.2j - 0.06, neck - 0.1j - chest, 0.18j - waist]
    patches = []
    if person.bag and person.gait == "walk":
        patches += [
            solid(slab(-chest - 0.14, tall - 0.44, -0.05, tall - 0.04, 0.1), person.bag),
            paint(slab(-chest - 0.14, tall - 0.36, -0.1, tall - 0.22), darker(person.bag)),
        ]
    patches += [solid(body, shirt), paint(flank, darker(shirt, 0.14))]
    if worn == "jacket":
        opening = [neck - 0.02, hem + 0.045, hem + 0.105, neck - 0.2j + 0.115, neck + 0.075 - 0.01j]
        patches.append(paint(opening, WHITE))
    elif worn == "coat":
        patches.append(paint(line(0.018, neck + 0.04 - 0.05j, 0.07 - 0.26j), darker(shirt, 0.3)))
    if worn in ("coat", "dress"):
        patches.append(paint(slab(-waist, 0.13, waist, 0.175), darker(shirt, 0.35)))
    elif worn == "sweater":
        patches.append(paint(slab(-waist, tall - 0.27, chest - 0.01, tall - 0.2), WHITE))
    if person.vest:
        patches.append(paint(body, person.vest))
        patches += [paint(slab(-waist, y, waist + 0.006, y + 0.045), WHITE) for y in (0.09, 0.2)]
    if person.bag and person.gait == "walk":
        strap = line(0.04, neck - 0.085 - 0.02j, neck - 0.035 - 0.14j, neck - 0.09 - 0.33j)
        patches.append(paint(strap, person.bag))
    face = [*head(person.skin, person.hair, person.hairstyle), *_headwear(person)]
    return (*patches, *moved(face, neck + 0.02 + 0.17j))


def _headwear(person: Person) -> list[Patch]:
    patches = []
    if person.hat:
        crown = 0.2j if person.hairstyle == "curly" else 0.18j
        peak = ((0.215 + 0.04j, 0), (0.215 + 0.068j, 0), (0.13 + 0.085j, 0))
        cap = soft(0.12, (-0.14 + 0.025j, 0), *peak, 0.115 + crown, -0.14 + crown)
        patches += [solid(cap, person.hat), paint(dot(0.05 + 0.125j, 0.03), lighter(person.hat))]
    if person.headband:
        back = {"curly": -0.175, "bob": -0.15, "long": -0.15}.get(person.hairstyle, -0.13)
        band = [back - 0.003 + 0.01j, 0.126 + 0.048j, 0.124 + 0.112j, back + 0.006 + 0.082j]
        patches.append(solid(band, person.headband))
    return patches
