"""The ground that bodies move on: its perspective, and level routes over it."""

import numpy as np

from generator.base.arrays import Floats
from generator.world.routes import Route


def receding(y: Floats, far: tuple[float, float], near: tuple[float, float]) -> Floats:
    """Pixels per metre through two pairs of (y, scale), levelling off well beyond them."""
    scale = far[1] + (y - far[0]) * (near[1] - far[1]) / (near[0] - far[0])
    return np.clip(scale, 0.8 * far[1], 1.2 * near[1])


def across(y: float, leftwards: bool = False, margin: float = 420) -> Route:
    """A level route from one side of the stage to the other, `margin` beyond each."""
    ends = ((-margin, float(y)), (1280 + margin, float(y)))
    return Route(points=ends[::-1] if leftwards else ends)


def both_ways(**rows: float) -> dict[str, Route]:
    """For each row, the routes NAME_right and NAME_left."""
    return {
        f"{name}_{way}": across(y, way == "left", 120)
        for name, y in rows.items()
        for way in ("right", "left")
    }
