"""A ball. Its origin is its centre, and the world rolls it."""

from typing import Annotated, ClassVar, Literal

from generator.base.colors import RGB, darker, rgb
from generator.base.fields import Color, ranging
from generator.world.art.drawing import Drawing
from generator.world.art.outlines import arc, regular, turn
from generator.world.art.palette import INK, WHITE
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import Pose, Sprite

_ORANGE = rgb("#ee7a25")


class Ball(Sprite):
    seen_from: ClassVar = "side"
    natural_heading: ClassVar = "roll"

    pattern: Literal["basketball", "football"] = "basketball"
    radius: Annotated[float, ranging(0.02, 5)] = 0.12
    color: Color | None = None
    """Orange for a basketball and white for a football, unless given."""

    @property
    def footprint(self) -> tuple[float, float]:
        return 2 * self.radius, 2 * self.radius

    @property
    def origin_height(self) -> float:
        return self.radius

    def draw(self, pose: Pose) -> Drawing:
        basketball = self.pattern == "basketball"
        color = self.color or (_ORANGE if basketball else WHITE)
        art = Sketch()
        # The shade is a rim, since one to the side would roll round with the ball.
        art.oval(darker(color, 0.24), (0, 0), 1, sides=96)
        art.detail.oval(color, (0, 0), 0.9, sides=48)
        (_ribs if basketball else _panels)(art.detail, color)
        return art.scaled(self.radius).drawing()


def _ribs(art: Sketch, color: RGB) -> None:
    curve = arc(-1.3, 0.85, -52, 52)
    for rib in ([-1 + 0j, 1 + 0j], [-1j, 1j], curve, [-point for point in curve]):
        art.limb(darker(color, 0.72), [0.075] * len(rib), *rib)


def _panels(art: Sketch, color: RGB) -> None:
    stitch, pentagon = darker(color, 0.4), regular(5) @ [1, 1j]
    for step in range(5):
        way = turn(-72 * step)
        art.line(stitch, 0.035, 0.3 * way, 0.62 * way)
        for fork in (-22, 22):
            art.line(stitch, 0.035, 0.62 * way, 0.92 * way * turn(fork))
        art.polygon(INK, *(way * turn(-36) * (1 - 0.3 * pentagon)))
    art.polygon(INK, *(0.36 * pentagon))
