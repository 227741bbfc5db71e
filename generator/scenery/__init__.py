"""Every kind of setting. A new kind joins the union below."""

from typing import Annotated

from pydantic import Field

from generator.scenery.ball_court import Court
from generator.scenery.countryside import Skyline
from generator.scenery.depot import Warehouse
from generator.scenery.junction import Intersection
from generator.scenery.photo import Photo
from generator.scenery.plain import Plain
from generator.scenery.plaza import Plaza
from generator.scenery.road_tunnel import Tunnel
from generator.scenery.running_track import RunningTrack
from generator.scenery.street import Street
from generator.scenery.woodland import Forest

AnySetting = Annotated[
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
