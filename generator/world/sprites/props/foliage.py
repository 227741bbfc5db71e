"""What plants share: their colours, and masses of leaves."""

from collections.abc import Mapping
from random import Random

import numpy as np

from generator.base.colors import RGB, darker, lighter
from generator.world.art.drawing import XY
from generator.world.art.outlines import cloud
from generator.world.art.palette import one_of
from generator.world.art.sketch import Sketch
from generator.world.sprites.props.base import ANY_VARIANT

GREENS = ("#6fa468", "#7fae69", "#5f9a6c", "#8db56a", "#6b9f75")
BLOSSOMS = ("#f3e9d6", "#eec86a", "#e2a0ae", "#b9a5d6")
LEAF = ((-1, 0.3), (-0.4, -0.45), (0.4, -0.6), (1, -0.3), (0.4, 0.45), (-0.4, 0.6))
PLANT_LOOKS: Mapping[str, object] = {"color": one_of(*GREENS), "variant": ANY_VARIANT}


def foliage(art: Sketch, color: RGB, centre: XY, width: float, height: float, rng: Random) -> None:
    """A mass of leaves, lit from the upper left."""
    (x, y), a, b = centre, width / 2, height / 2
    art.polygons(darker(color, 0.15), cloud(centre, a, b, rng, 11))
    art.polygons(color, cloud((x - 0.08 * a, y - 0.13 * b), 0.86 * a, 0.8 * b, rng))
    light = lighter(color, 0.17)
    art.polygons(light, cloud((x - 0.3 * a, y - 0.4 * b), 0.44 * a, 0.38 * b, rng, 7))
    across, down = spiral(12, rng)
    art.stamps(light, LEAF, x + 0.72 * a * across, y + 0.7 * b * down, 0.06 * min(a, b))


def spiral(count: int, rng: Random) -> tuple[np.ndarray, np.ndarray]:
    """Points spread evenly over the unit disc."""
    turn = rng.uniform(0, 6) + 2.4 * np.arange(count)
    reach = np.sqrt((np.arange(count) + 0.5) / count)
    return reach * np.cos(turn), reach * np.sin(turn)
