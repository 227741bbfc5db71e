"""What plain shapes share. They are in pixels, for clips whose answer is known by arithmetic."""

from generator.base.fields import Color
from generator.world.sprites.base import Sprite, View


class Flat(Sprite):
    color: Color = (255, 255, 255)

    @property
    def seen_from(self) -> View:
        return "flat"
