"""Every kind of sprite. A new kind joins the union below."""

from typing import Annotated

from pydantic import Field

from generator.world.sprites.animals import Deer, Dog
from generator.world.sprites.ball import Ball
from generator.world.sprites.bus import Bus
from generator.world.sprites.car import Car
from generator.world.sprites.commercial import Truck, Van
from generator.world.sprites.cyclist import Cyclist
from generator.world.sprites.forklift import Forklift
from generator.world.sprites.image import Image
from generator.world.sprites.person import Person
from generator.world.sprites.props import AnyProp
from generator.world.sprites.shapes import Disc, Polygon, Rectangle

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
