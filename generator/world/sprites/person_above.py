"""A person seen from straight above: head, shoulders, and limbs that swing."""

import math

from generator.base.colors import RGB, darker
from generator.world.art.pen import Patch, dot, line, oval, paint, slab, solid
from generator.world.sprites.base import Pose


def from_above(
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
) -> list[Patch]:
    """`reach` is how far ahead of the hips a foot lands, in metres."""
    swing = pose.effort * (4 * abs(pose.phase - 0.5) - 1)
    shoulder = 0.22 * build
    patches = []
    for side in (-1, 1):
        hip, foot = 0.09j * side, complex(side * swing * reach + 0.04, 0.09 * side)
        patches.append(solid(oval(foot + 0.04, 0.12, 0.055), shoes))
        patches.append(solid(line(0.14, hip - math.copysign(0.01, foot.real), foot), trousers))
    for side in (-1, 1):
        joint = 1j * side * shoulder
        hand = joint - side * swing * 0.2 + 0.05j * side
        patches += [
            solid(dot(hand, 0.05), skin),
            solid(line(0.11, joint, 0.3 * joint + 0.7 * hand), darker(shirt, 0.15)),
        ]
    if bag is not None:
        patches.append(solid(slab(-0.29, -0.15, -0.05, 0.15, 0.06), bag))
    return [
        *patches,
        solid(oval(0, 0.14 * build, shoulder + 0.05), shirt),
        solid(oval(0.05, 0.105, 0.08), skin),
        paint(oval(0.01, 0.11, 0.095), crown),
    ]
