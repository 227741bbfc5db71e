"""What the drawn backgrounds share: a layout, ground in perspective, and level routes over it."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from generator.base.arrays import Floats
from generator.base.seeds import Streams
from generator.world.art.drawing import Bounds, Part
from generator.world.backgrounds.base import Background
from generator.world.backgrounds.layout import Layout
from generator.world.routes import Route


class Scenery(Background):
    scales: ClassVar[tuple[tuple[float, float], tuple[float, float]]]
    """A far and a near y, each with the pixels per metre there."""
    walks: ClassVar[Mapping[str, float]] = {}
    """Rows that are marks, and routes in both directions."""
    places: ClassVar[Mapping[str, float]] = {}
    """Its other marks."""

    @abstractmethod
    def draw(self, art: Layout) -> None: ...

    def backdrop(self, view: Bounds, streams: Streams) -> list[Part]:
        self.draw(art := Layout(view, streams))
        return art.parts

    def pixels_per_metre(self, ground_y: Floats) -> Floats:
        return receding(ground_y, *self.scales)

    def routes(self) -> Mapping[str, Route]:
        return both_ways(**self.walks)

    def marks(self) -> Mapping[str, float]:
        return {**self.walks, **self.places}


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
