"""Every kind of background. A new kind joins the union below."""

from typing import Annotated

from pydantic import Field

from generator.world.backgrounds.court import Court
from generator.world.backgrounds.forest import Forest
from generator.world.backgrounds.intersection import Intersection
from generator.world.backgrounds.photo import Photo
from generator.world.backgrounds.plain import Plain
from generator.world.backgrounds.plaza import Plaza
from generator.world.backgrounds.skyline import Skyline
from generator.world.backgrounds.street import Street
from generator.world.backgrounds.track import RunningTrack
from generator.world.backgrounds.tunnel import Tunnel
from generator.world.backgrounds.warehouse import Warehouse

AnyBackground = Annotated[
    Plain
    | Photo
    | Street
    | Plaza
    | Intersection
    | Warehouse
    | Tunnel
    | Forest
    | RunningTrack
    | Court
    | Skyline,
    Field(discriminator="kind"),
]
