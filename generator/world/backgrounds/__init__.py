"""Every kind of background. A new kind gets a line below."""

from typing import Annotated

from generator.base.kinds import Kinds
from generator.world.backgrounds.base import Background

_SHIPPED = {
    "court": "court.Court",
    "forest": "forest.Forest",
    "intersection": "intersection.Intersection",
    "photo": "photo.Photo",
    "plain": "plain.Plain",
    "plaza": "plaza.Plaza",
    "seabed": "seabed.Seabed",
    "skyline": "skyline.Skyline",
    "street": "street.Street",
    "track": "track.RunningTrack",
    "tunnel": "tunnel.Tunnel",
    "video": "video.Video",
    "warehouse": "warehouse.Warehouse",
}
BACKGROUNDS = Kinds[Background](Background, __name__, _SHIPPED, "backgrounds")
AnyBackground = Annotated[Background, BACKGROUNDS]
