"""Every kind of sprite. A new kind joins the union below."""

from typing import Annotated

from pydantic import Field

from generator.sprites.shapes import Disc, Polygon, Rectangle

AnySprite = Annotated[
    Rectangle | Disc | Polygon,
    Field(discriminator="kind"),
]
