"""A plain rectangle."""

from generator.base.fields import Positive
from generator.world.art.drawing import Drawing
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import Pose
from generator.world.sprites.flat import Flat


class Rectangle(Flat):
    size: tuple[Positive, Positive]

    def draw(self, pose: Pose) -> Drawing:
        art, x, y = Sketch(), self.size[0] / 2, self.size[1] / 2
        art.box(self.color, -x, -y, x, y)
        return self._textured(art)
