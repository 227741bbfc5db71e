"""A plain disc."""

from generator.base.fields import Positive
from generator.world.art.drawing import Drawing
from generator.world.art.outlines import circle
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import Pose
from generator.world.sprites.flat import Flat


class Disc(Flat):
    radius: Positive

    def draw(self, pose: Pose) -> Drawing:
        # A multiple of four puts a corner on each axis, so the box is exactly 2 × radius.
        sides = 4 * min(max(24, round(4 * self.radius**0.5)), 256)
        art = Sketch()
        art.stamps(self.color, circle(sides), 0, 0, self.radius)
        return self._textured(art)
