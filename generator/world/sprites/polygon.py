"""A plain polygon."""

from typing import Annotated

import shapely
from pydantic import Field, field_validator

from generator.base.fields import Point
from generator.world.art.drawing import Drawing
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import Pose
from generator.world.sprites.flat import Flat


class Polygon(Flat):
    points: Annotated[tuple[Point, ...], Field(min_length=3, max_length=1000)]

    @field_validator("points")
    @classmethod
    def _simple(cls, points: tuple[Point, ...]) -> tuple[Point, ...]:
        if not shapely.Polygon(points).is_valid:
            raise ValueError("the outline must enclose an area and not cross itself")
        return points

    def draw(self, pose: Pose) -> Drawing:
        art = Sketch()
        art.polygon(self.color, *self.points)
        return self._textured(art)
