"""The things that a scene puts on the stage."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, model_validator

from generator.base.fields import Frame, Model, Name, Number, Point
from generator.scene.attributes import AttributeValue
from generator.world.motion import AnyMotion
from generator.world.sprites import AnySprite
from generator.world.sprites.base import Heading


class Extra(Model):
    """Drawn, and able to hide actors, but not tracked."""

    also_known: ClassVar = ("count", "vars")

    name: Name
    sprite: AnySprite
    at: Point | None = None
    motion: AnyMotion | None = None
    depth: Number = 0
    """Smaller is nearer. At equal depth, whatever stands lower on the ground is nearer."""
    scale: Annotated[float, Field(strict=True, ge=0.01, le=100)] = 1
    angle: Number = 0
    heading: Heading | None = None
    facing: Literal["right", "left"] = "right"
    """Which way it looks unless its motion decides."""

    @model_validator(mode="after")
    def _placed_once(self) -> "Extra":
        if (self.at is None) == (self.motion is None):
            raise ValueError("give either `at`, to stand still, or `motion`")
        return self


class Occluder(Extra):
    depth: Number = -1


class Actor(Extra):
    """Has a gold track."""

    label: Name
    box: Literal["upright", "rotated"] = "upright"
    attributes: dict[Name, AttributeValue] = Field(default_factory=dict, max_length=32)


class Crossing(Model):
    """These two meet here on this frame."""

    actors: tuple[Name, Name]
    frame: Frame
    at: Point
    apart: Point = (0, 0)
    """From the first to the second, which are placed on either side of `at`."""

    def place_of(self, name: str) -> tuple[float, float]:
        side = -0.5 if name == self.actors[0] else 0.5
        return self.at[0] + side * self.apart[0], self.at[1] + side * self.apart[1]
