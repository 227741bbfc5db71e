"""Every kind of motion. A new kind joins the union below."""

from typing import Annotated

from pydantic import Field

from generator.motion.bounce import Bounce
from generator.motion.follow import Follow
from generator.motion.path import Path
from generator.motion.wander import Wander

AnyMotion = Annotated[Path | Follow | Bounce | Wander, Field(discriminator="kind")]
