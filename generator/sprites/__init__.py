"""Every kind of sprite. A new kind joins the union below."""

from typing import Annotated

from pydantic import Field

from generator.sprites.car import Car
from generator.sprites.cyclist import Cyclist
from generator.sprites.person import Person
from generator.sprites.shapes import Disc, Polygon, Rectangle

AnySprite = Annotated[
    Rectangle | Disc | Polygon | Person | Cyclist | Car,
    Field(discriminator="kind"),
]
