"""What the still props share."""

from typing import Annotated

from pydantic import Field

from generator.base.colors import rgb
from generator.world.sprites.base import Heading, Sprite, View

Variant = Annotated[int, Field(strict=True, ge=0, le=9999)]
"""Picks one of many irregular shapes."""
ANY_VARIANT = {"between": [0, 9999]}

IRON = rgb("#48525f")
STEEL = rgb("#9aa3ad")
WOOD = rgb("#b98b5e")
STONE = rgb("#c4bfb5")
WHITE = rgb("#f5f2ea")
GLASS = rgb("#8fb0c4")


class Prop(Sprite):
    """A thing that neither turns nor animates."""

    @property
    def seen_from(self) -> View:
        return "side"

    @property
    def natural_heading(self) -> Heading:
        return "fixed"
