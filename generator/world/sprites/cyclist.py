"""A cyclist on a road bicycle, from the side."""

import math
from functools import cache, lru_cache
from typing import ClassVar

import shapely

from generator.base.colors import darker, lighter, rgb
from generator.base.fields import Color
from generator.world.art import palette
from generator.world.art.drawing import Drawing
from generator.world.art.outlines import between, regular, turn
from generator.world.art.palette import INK, STEEL, TRIM, TYRE, WHITE, one_of
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import Cycle, Pose
from generator.world.sprites.gait import joint
from generator.world.sprites.human import ANKLE, FAR_SHADE, Human

WHEEL_RADIUS = 0.35
# Spokes in a few pairs repeat seldom enough not to seem to turn backwards.
SPOKE_PAIRS = 3
# A whole number of pairs passes in one turn of the cranks, so the cycle closes.
_WHEEL_TURNS = 4 / SPOKE_PAIRS

_REAR_HUB, _FRONT_HUB = -0.53 - WHEEL_RADIUS * 1j, 0.53 - WHEEL_RADIUS * 1j
_CRANK, _CRANK_LENGTH = -0.1 - 0.29j, 0.155
_SEAT_LUG, _SADDLE = -0.245 - 0.78j, -0.29 - 0.92j
_HEAD_LOW, _HEAD_HIGH, _GRIP = 0.41 - 0.73j, 0.37 - 0.86j, 0.47 - 1.0j
_HIP, _SHOULDER, _HEAD = -0.27 - 1.02j, 0.085 - 1.36j, 0.215 - 1.56j
_BONE, _THIGH = 0.425, 0.175


class Cyclist(Human):
    footprint: ClassVar = 1.76, 0.55
    varied: ClassVar = {
        **Human.varied,
        "hairstyle": one_of("short", "cropped", "bob", "ponytail"),
        "bike": one_of("#e2574c", "#f2be3a", "#19b8b0", "#3b9bf0", "#f6f4ee", "#f08a3c"),
        "helmet": one_of("#f6f4ee", "#f2be3a", "#e2574c", "#3b9bf0", "#8fd14f"),
    }

    bike: Color = rgb("#f2be3a")
    helmet: Color = WHITE

    @property
    def cycle(self) -> Cycle:
        return Cycle(2 * math.pi * WHEEL_RADIUS * _WHEEL_TURNS, poses=20, turns=_WHEEL_TURNS)

    def draw(self, pose: Pose) -> Drawing:
        crank = turn(360 * pose.phase)
        art = Sketch()
        self._pedalling(art, -crank, FAR_SHADE)
        for hub in (_REAR_HUB, _FRONT_HUB):
            art.place(_spokes(), hub, angle=360 * _WHEEL_TURNS * pose.phase)
        art.place(_still(self))
        self._pedalling(art, crank, 0)
        return art.drawing()

    def _pedalling(self, art: Sketch, crank: complex, shade: float) -> None:
        pedal = _CRANK + _CRANK_LENGTH * crank
        pitch = 14 - 12 * crank.real
        ankle = pedal + (ANKLE - 0.075) * turn(pitch)
        leg = _HIP, joint(_HIP, ankle, _BONE, _BONE), ankle
        art.detail.line(darker(STEEL, shade), 0.032, _CRANK, pedal)
        self._leg(art, leg, _THIGH, True, shade)
        self._shorts(art, leg, _THIGH, shade)
        self._shoe(art, ankle, pitch, shade)

    def _rider(self, art: Sketch) -> None:
        back = between(_HIP, _SHOULDER, 0.55) - 0.025 - 0.03j
        waist = between(_HIP, back, 0.3)
        stripe = waist + 0.02 + 0.02j, back + 0.02 + 0.02j, _SHOULDER + 0.02j
        elbow = joint(_SHOULDER, _GRIP, 0.275, 0.275, bend=-1)
        neck, head = Sketch(), Sketch()
        self._neck(neck)
        self._head(head)
        self._helmet(head)
        self._arm(art, (_SHOULDER + 0.04, elbow + 0.06 - 0.02j, _GRIP + 0.04), False, FAR_SHADE)
        art.oval(self.trousers, _HIP - 0.015j, 0.115, sides=12)
        art.place(neck, _HEAD, angle=14)
        art.limb(self.shirt, (0.235, 0.255, 0.225), _SHOULDER, back, waist, cut=True)
        art.detail.limb(darker(self.shirt, 0.16), [0.045] * 3, *stripe)
        art.place(head, _HEAD, angle=14)
        self._arm(art, (_SHOULDER, elbow, _GRIP), False, 0)

    def _helmet(self, art: Sketch) -> None:
        rim = (-0.185, -0.015, 0.03), (-0.02, -0.04, 0), (0.175, -0.06, 0.03)
        vent = palette.standing_out(self.helmet, 0.45)
        art.detail.line(INK, 0.014, (-0.02, -0.04), (0.035, 0.118))  # the strap
        art.polygon(self.helmet, *rim, (0.1, -0.205), (-0.13, -0.2), rounding=0.13)
        for x in (-0.06, 0.01, 0.08):
            art.detail.line(vent, 0.024, (x, -0.1), (x - 0.03, -0.15))

    def _frame(self, art: Sketch) -> None:
        stays = darker(self.bike, 0.15)
        art.line(TRIM, 0.018, _REAR_HUB - 0.04j, _CRANK - 0.085j)  # the chain
        art.line(stays, 0.034, _SEAT_LUG, _REAR_HUB)
        art.line(stays, 0.036, _REAR_HUB, _CRANK)
        art.line(TRIM, 0.032, _SEAT_LUG, _SADDLE)
        art.limb(TRIM, [0.034] * 3, _HEAD_HIGH, (0.345, -0.95), _GRIP + 0.04 + 0.01j)
        art.line(self.bike, 0.046, _CRANK, _SEAT_LUG)
        art.line(lighter(self.bike, 0.1), 0.044, _SEAT_LUG, _HEAD_HIGH + 0.02j)
        art.line(self.bike, 0.054, _CRANK, _HEAD_LOW - 0.03j)
        art.limb(self.bike, (0.052, 0.052, 0.034), _HEAD_HIGH, _HEAD_LOW, _FRONT_HUB)
        art.limb(INK, (0.06, 0.035), _SADDLE - 0.09, _SADDLE + 0.13)
        art.oval(TRIM, _CRANK, 0.095, sides=16)
        for hub in (_REAR_HUB, _FRONT_HUB):
            art.oval(TRIM, hub, 0.04, sides=8)


@cache
def _spokes() -> Sketch:
    art = Sketch()
    star = [
        point * turn(-360 * pair / SPOKE_PAIRS - splay)
        for pair in range(SPOKE_PAIRS)
        for splay in (-18, 18)
        for point in (0.3 + 0.006j, 0.3 - 0.006j, 0.02 * turn(-30 - 0.66 * splay))
    ]
    art.wheel(0j).polygon(TRIM, *star)
    return art


@lru_cache(maxsize=256)
def _still(cyclist: Cyclist) -> Drawing:
    """The bicycle and the rider above the hips, united once so that each pose has few solids."""
    art = Sketch()
    for hub in (_REAR_HUB, _FRONT_HUB):
        outer, rim, inner = (
            regular(28) * (WHEEL_RADIUS - depth, depth - WHEEL_RADIUS) + (hub.real, hub.imag)
            for depth in (0, 0.046, 0.066)
        )
        art.wheel(hub).fill(TYRE, shapely.Polygon(outer, [inner]))
        art.wheel(hub).detail.fill(darker(STEEL), shapely.Polygon(rim, [inner]))
    cyclist._frame(art)
    cyclist._rider(art)
    drawing = art.drawing()
    united = Sketch()
    united.fill(TYRE, drawing.silhouette)
    united.detail.place(drawing)
    return united.drawing()
