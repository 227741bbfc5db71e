"""A person seen from straight above: head, shoulders, and limbs that swing."""

import math

from generator.base.colors import RGB, darker
from generator.world.art.outlines import corners
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import Pose


def from_above(
    art: Sketch,
    pose: Pose,
    reach: float,
    build: float,
    *,
    skin: RGB,
    crown: RGB,
    shirt: RGB,
    trousers: RGB,
    shoes: RGB,
    bag: RGB | None,
) -> None:
    """`reach` is how far ahead of the hips a foot lands, in metres."""
    swing = pose.effort * (4 * abs(pose.phase - 0.5) - 1)
    shoulder = 0.22 * build
    for side in (-1, 1):
        hip, foot = -0.09j * side, complex(side * swing * reach + 0.04, -0.09 * side)
        art.oval(shoes, foot + 0.04, 0.12, 0.055, sides=16)
        art.line(trousers, 0.14, hip - math.copysign(0.01, foot.real), foot)
    for side in (-1, 1):
        joint = -1j * side * shoulder
        hand = joint - side * swing * 0.2 - 0.05j * side
        art.oval(skin, hand, 0.05, sides=12)
        art.line(darker(shirt, 0.15), 0.11, joint, 0.3 * joint + 0.7 * hand)
    if bag is not None:
        art.polygon(bag, *corners(-0.29, -0.15, -0.05, 0.15), rounding=0.06)
    art.oval(shirt, (0, 0), 0.14 * build, shoulder + 0.05, sides=16)
    art.oval(skin, (0.05, 0), 0.105, 0.08, sides=16)
    art.detail.oval(crown, (0.01, 0), 0.11, 0.095, sides=16)
