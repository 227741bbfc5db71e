"""Every kind of setting. A new kind joins the union below."""

from typing import Annotated

from pydantic import Field

from generator.scenery.plain import Plain

AnySetting = Annotated[
    Plain,
    Field(discriminator="kind"),
]
