"""Every kind of motion. A new kind joins the union below."""

from typing import Annotated

from pydantic import Field

from generator.world.motion.bounce import Bounce
from generator.world.motion.path import Path
from generator.world.motion.route import Follow
from generator.world.motion.wander import Wander

AnyMotion = Annotated[Path | Follow | Bounce | Wander, Field(discriminator="kind")]
