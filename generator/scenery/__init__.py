"""Every kind of setting. A new kind joins the union below."""

from typing import Annotated

from pydantic import Field

from generator.scenery.photo import Photo
from generator.scenery.plain import Plain
from generator.scenery.plaza import Plaza
from generator.scenery.street import Street

AnySetting = Annotated[
    Plain | Photo | Street | Plaza,
    Field(discriminator="kind"),
]
