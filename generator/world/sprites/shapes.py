"""Plain shapes, measured in pixels, for clips whose answer is known by arithmetic."""

from typing import Annotated, Literal

import shapely
from pydantic import Field, field_validator

from generator.base.fields import Color, Point, Positive
from generator.world.art.drawing import Drawing
from generator.world.art.outlines import circle
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import Pose, Sprite, View


class _Flat(Sprite):
    color: Color = (255, 255, 255)

    @property
    def seen_from(self) -> View:
        return "flat"


class Rectangle(_Flat):
    kind: Literal["rectangle"]
    size: tuple[Positive, Positive]

    def draw(self, pose: Pose) -> Drawing:
        art, x, y = Sketch(), self.size[0] / 2, self.size[1] / 2
        art.box(self.color, -x, -y, x, y)
        return art.drawing()


class Disc(_Flat):
    kind: Literal["disc"]
    radius: Positive

    def draw(self, pose: Pose) -> Drawing:
        # A multiple of four puts a corner on each axis, so the box is exactly 2 × radius.
        sides = 4 * min(max(24, round(4 * self.radius**0.5)), 256)
        art = Sketch()
        art.stamps(self.color, circle(sides), 0, 0, self.radius)
        return art.drawing()


class Polygon(_Flat):
    kind: Literal["polygon"]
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
        return art.drawing()
