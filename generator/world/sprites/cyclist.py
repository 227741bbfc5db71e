"""A cyclist on a road bicycle, from the side."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import ClassVar, Literal

import shapely

from generator.base.colors import darker, lighter, rgb
from generator.base.fields import Color
from generator.world.art import palette
from generator.world.art.drawing import Drawing, Part
from generator.world.art.palette import INK, STEEL, TRIM, TYRE, WHITE, one_of
from generator.world.art.pen import (
    Patch,
    between,
    dot,
    line,
    moved,
    paint,
    parts,
    ribbon,
    soft,
    solid,
    turn,
)
from generator.world.sprites.base import Cycle, Pose
from generator.world.sprites.gait import joint
from generator.world.sprites.human import ANKLE, FAR_SHADE, Human, head

WHEEL_RADIUS = 0.35
# Spokes in a few pairs repeat seldom enough not to seem to turn backwards.
SPOKE_PAIRS = 3
# A whole number of pairs passes in one turn of the cranks, so the cycle closes.
_WHEEL_TURNS = 4 / SPOKE_PAIRS

_REAR_HUB, _FRONT_HUB = -0.53 + WHEEL_RADIUS * 1j, 0.53 + WHEEL_RADIUS * 1j
_CRANK, _CRANK_LENGTH = -0.1 + 0.29j, 0.155
_SEAT_LUG, _SADDLE = -0.245 + 0.78j, -0.29 + 0.92j
_HEAD_LOW, _HEAD_HIGH, _GRIP = 0.41 + 0.73j, 0.37 + 0.86j, 0.47 + 1.0j
_HIP, _SHOULDER, _HEAD = -0.27 + 1.02j, 0.085 + 1.36j, 0.215 + 1.56j
_BONE, _THIGH = 0.425, 0.175


class Cyclist(Human):
    varied: ClassVar[Mapping[str, object]] = {
        **Human.varied,
        "hairstyle": one_of("short", "cropped", "bob", "ponytail"),
        "bike": one_of("#e2574c", "#f2be3a", "#19b8b0", "#3b9bf0", "#f6f4ee", "#f08a3c"),
        "helmet": one_of("#f6f4ee", "#f2be3a", "#e2574c", "#3b9bf0", "#8fd14f"),
    }

    kind: Literal["cyclist"]
    bike: Color = rgb("#f2be3a")
    helmet: Color = WHITE

    @property
    def cycle(self) -> Cycle:
        return Cycle(2 * math.pi * WHEEL_RADIUS * _WHEEL_TURNS, poses=20)

    @property
    def footprint(self) -> tuple[float, float]:
        return 1.76, 0.55

    def draw(self, pose: Pose) -> Drawing:
        crank = turn(-360 * pose.phase)
        spin = turn(-360 * _WHEEL_TURNS * pose.phase)
        behind = self._pedalling(-crank, FAR_SHADE)
        for hub in (_REAR_HUB, _FRONT_HUB):
            behind += moved([_SPOKES], hub, spin)
        moving = parts(behind + self._pedalling(crank, 0))
        return Drawing((*moving[: len(behind)], *_still_parts(self), *moving[len(behind) :]))

    def _pedalling(self, crank: complex, shade: float) -> list[Patch]:
        pedal = _CRANK + _CRANK_LENGTH * crank
        tilt = turn(-14 + 12 * crank.real)
        ankle = pedal + (ANKLE - 0.075) * tilt
        knee = joint(_HIP, ankle, _BONE, _BONE)
        return [
            paint(line(0.032, _CRANK, pedal), darker(STEEL, shade)),
            *self._leg(_HIP, knee, ankle, _THIGH, True, shade),
            self._shorts(_HIP, knee, _THIGH, shade),
            *self._shoe(ankle, tilt, shade),
        ]

    def _rider(self) -> list[Patch]:
        back = between(_HIP, _SHOULDER, 0.55) - 0.025 + 0.03j
        waist = between(_HIP, back, 0.3)
        stripe = line(0.045, waist + 0.02 - 0.02j, back + 0.02 - 0.02j, _SHOULDER - 0.02j)
        elbow = joint(_SHOULDER, _GRIP, 0.275, 0.275, bend=-1)
        face = [*head(self.skin, self.hair, self.hairstyle), *self._helmet()]
        return [
            *self._arm(_SHOULDER + 0.04, elbow + 0.06 + 0.02j, _GRIP + 0.04, False, FAR_SHADE),
            solid(dot(_HIP + 0.015j, 0.115), self.trousers),
            *moved(face[:2], _HEAD, turn(-14)),
            solid(ribbon([_SHOULDER, back, waist], [0.235, 0.255, 0.225], cut=True), self.shirt),
            paint(stripe, darker(self.shirt, 0.16)),
            *moved(face[2:], _HEAD, turn(-14)),
            *self._arm(_SHOULDER, elbow, _GRIP, False, 0),
        ]

    def _helmet(self) -> list[Patch]:
        rim = ((-0.185 + 0.015j, 0.03), (-0.02 + 0.04j, 0), (0.175 + 0.06j, 0.03))
        vent = palette.standing_out(self.helmet, 0.45)
        return [
            paint(line(0.014, -0.02 + 0.04j, 0.035 - 0.118j), INK),
            solid(soft(0.13, *rim, 0.1 + 0.205j, -0.13 + 0.2j), self.helmet),
            *(paint(line(0.024, x + 0.1j, x - 0.03 + 0.15j), vent) for x in (-0.06, 0.01, 0.08)),
        ]

    def _frame(self) -> list[Patch]:
        stays = darker(self.bike, 0.15)
        return [
            solid(line(0.018, _REAR_HUB + 0.04j, _CRANK + 0.085j), TRIM),
            solid(line(0.034, _SEAT_LUG, _REAR_HUB), stays),
            solid(line(0.036, _REAR_HUB, _CRANK), stays),
            solid(line(0.032, _SEAT_LUG, _SADDLE), TRIM),
            solid(line(0.034, _HEAD_HIGH, 0.345 + 0.95j, _GRIP + 0.04 - 0.01j), TRIM),
            solid(line(0.046, _CRANK, _SEAT_LUG), self.bike),
            solid(line(0.044, _SEAT_LUG, _HEAD_HIGH - 0.02j), lighter(self.bike, 0.1)),
            solid(line(0.054, _CRANK, _HEAD_LOW + 0.03j), self.bike),
            solid(ribbon([_HEAD_HIGH, _HEAD_LOW, _FRONT_HUB], [0.052, 0.052, 0.034]), self.bike),
            solid(ribbon([_SADDLE - 0.09, _SADDLE + 0.13], [0.06, 0.035]), INK),
            solid(dot(_CRANK, 0.095, 16), TRIM),
            *(solid(dot(hub, 0.04, 8), TRIM) for hub in (_REAR_HUB, _FRONT_HUB)),
        ]


_SPOKES = solid(
    [
        point * turn(360 * pair / SPOKE_PAIRS + splay)
        for pair in range(SPOKE_PAIRS)
        for splay in (-18, 18)
        for point in (0.3 - 0.006j, 0.3 + 0.006j, 0.02 * turn(30 + 0.66 * splay))
    ],
    TRIM,
)


@lru_cache(maxsize=256)
def _still_parts(cyclist: Cyclist) -> tuple[Part, ...]:
    """The bicycle and the rider above the hips, united once so that each pose has few solids."""
    wheels = []
    for hub in (_REAR_HUB.conjugate(), _FRONT_HUB.conjugate()):
        outer, rim, inner = (
            [(point.real, point.imag) for point in dot(hub, WHEEL_RADIUS - depth, 28)]
            for depth in (0, 0.046, 0.066)
        )
        wheels.append(Part(shapely.Polygon(outer, [inner]), TYRE))
        wheels.append(Part(shapely.Polygon(rim, [inner]), darker(STEEL), detail=True))
    drawing = Drawing((*wheels, *parts(cyclist._frame() + cyclist._rider())))
    return Part(drawing.silhouette, TYRE), *(replace(part, detail=True) for part in drawing.parts)
