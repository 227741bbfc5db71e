"""What the still props share."""

from abc import abstractmethod
from typing import Annotated

from generator.base.fields import ranging
from generator.world.art.drawing import Drawing
from generator.world.art.palette import anywhere
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import Heading, Pose, Sprite, View

Variant = Annotated[int, ranging(0, 9999)]
"""Picks one of many irregular shapes."""
ANY_VARIANT = anywhere(0, 9999)


class Prop(Sprite):
    """A thing that neither turns nor animates."""

    @abstractmethod
    def sketch(self) -> Sketch:
        """Its art, which backdrops and other props can place without making shapes of it."""

    def draw(self, pose: Pose) -> Drawing:
        return self.sketch().drawing()

    @property
    def seen_from(self) -> View:
        return "side"

    @property
    def natural_heading(self) -> Heading:
        return "fixed"
