"""Plain shapes, measured in pixels, for clips whose answer is known by arithmetic."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from generator.base.fields import Color, Point, Positive
from generator.world.art.drawing import Drawing, Part, disc, outline, rectangle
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
        x, y = self.size[0] / 2, self.size[1] / 2
        return Drawing((Part(rectangle(-x, -y, x, y), self.color),))


class Disc(_Flat):
    kind: Literal["disc"]
    radius: Positive

    def draw(self, pose: Pose) -> Drawing:
        # A multiple of four puts a corner on each axis, so the box is exactly 2 × radius.
        sides = 4 * min(max(24, round(4 * self.radius**0.5)), 256)
        return Drawing((Part(disc((0, 0), self.radius, sides), self.color),))


class Polygon(_Flat):
    kind: Literal["polygon"]
    points: Annotated[tuple[Point, ...], Field(min_length=3, max_length=1000)]

    @field_validator("points")
    @classmethod
    def _simple(cls, points: tuple[Point, ...]) -> tuple[Point, ...]:
        if not outline(points).is_valid:
            raise ValueError("the outline must enclose an area and not cross itself")
        return points

    def draw(self, pose: Pose) -> Drawing:
        return Drawing((Part(outline(self.points), self.color),))
