"""Every kind of sprite. A new kind joins the union below."""

from typing import Annotated

from pydantic import Field

from generator.sprites.animals import Deer, Dog
from generator.sprites.ball import Ball
from generator.sprites.bus import Bus
from generator.sprites.car import Car
from generator.sprites.commercial import Truck, Van
from generator.sprites.cyclist import Cyclist
from generator.sprites.forklift import Forklift
from generator.sprites.image import Image
from generator.sprites.person import Person
from generator.sprites.props import AnyProp
from generator.sprites.shapes import Disc, Polygon, Rectangle

AnySprite = Annotated[
    Rectangle
    | Disc
    | Polygon
    | Image
    | Person
    | Cyclist
    | Deer
    | Dog
    | Car
    | Van
    | Truck
    | Bus
    | Forklift
    | Ball
    | AnyProp,
    Field(discriminator="kind"),
]
