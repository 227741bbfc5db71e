"""The things that a scene puts on the stage."""

from itertools import pairwise
from typing import Annotated, ClassVar, Literal

from pydantic import Field, ValidationInfo, field_validator, model_validator

from generator.base.fields import Frame, Model, Name, Number, Point, Positive, ranging
from generator.scene.attributes import AttributeValue, Follows
from generator.world.looks import Look
from generator.world.motion import AnyMotion
from generator.world.sprites import AnySprite
from generator.world.sprites.base import Heading, Sprite

MAX_LOOKS = 1000


class Extra(Model):
    """A body that is drawn, and can hide actors, but gets no track."""

    also_known: ClassVar = ("count", "for_each", "vars")

    name: Name
    sprite: AnySprite
    appearance: Annotated[tuple[Look, ...], Field(max_length=MAX_LOOKS)] = ()
    at: Point | None = None
    motion: AnyMotion | None = None
    depth: Number = 0
    """Smaller is nearer. At equal depth, whatever stands lower on the ground is nearer."""
    scale: Annotated[float, ranging(0.01, 100)] = 1
    pixels_per_metre: Positive | None = None
    """A fixed scale for this body, in place of the background's perspective."""
    angle: Number = 0
    heading: Heading | None = None
    facing: Literal["right", "left"] = "right"
    """Which way it looks unless its motion decides."""

    @model_validator(mode="after")
    def _placed_once(self) -> "Extra":
        if (self.at is None) == (self.motion is None):
            raise ValueError("give either `at`, to stand still, or `motion`")
        return self

    @field_validator("appearance")
    @classmethod
    def _one_thing_throughout(cls, looks: tuple[Look, ...], info: ValidationInfo) -> object:
        if any(b.frame <= a.frame for a, b in pairwise(looks)):
            raise ValueError("the frames must rise")
        first = info.data.get("sprite")
        if first and any(_build(look.sprite) != _build(first) for look in looks):
            raise ValueError("a sprite's kind, view and mottle cannot change")
        return looks


def _build(sprite: Sprite) -> object:
    return type(sprite), sprite.seen_from, sprite.mottle, sprite.cycle and sprite.cycle.poses


class Occluder(Extra):
    depth: Number = -1


class Actor(Extra):
    """A body that gets a gold track."""

    label: Name
    box: Literal["upright", "rotated"] = "upright"
    attributes: dict[Name, AttributeValue] = Field(default_factory=dict, max_length=32)

    @field_validator("attributes")
    @classmethod
    def _as_steps(cls, attributes: dict[str, AttributeValue], info: ValidationInfo) -> object:
        if "sprite" not in info.data or "appearance" not in info.data:  # their fault is reported
            return attributes
        looks = {0: info.data["sprite"]} | {x.frame: x.sprite for x in info.data["appearance"]}
        return {
            name: value.steps(looks) if isinstance(value, Follows) else value
            for name, value in attributes.items()
        }


class Crossing(Model):
    """Two bodies meet at a given place on a given frame."""

    actors: tuple[Name, Name]
    frame: Frame
    at: Point
    apart: Point = (0, 0)
    """The step from the first body to the second, which stand on either side of `at`."""

    def place_of(self, name: str) -> tuple[float, float]:
        side = -0.5 if name == self.actors[0] else 0.5
        return self.at[0] + side * self.apart[0], self.at[1] + side * self.apart[1]
