"""Every kind of motion. A new kind gets a line below."""

from typing import Annotated

from generator.base.kinds import Kinds
from generator.world.motion.base import Motion

_SHIPPED = {
    "bounce": "bounce.Bounce",
    "meander": "meander.Meander",
    "path": "path.Path",
    "route": "route.Follow",
    "through": "through.Through",
    "wander": "wander.Wander",
}
MOTIONS = Kinds[Motion](Motion, __name__, _SHIPPED, "motions")
AnyMotion = Annotated[Motion, MOTIONS]
