"""A ball. Its origin is its centre, and the world rolls it."""

from typing import Annotated, Literal

from pydantic import Field

from generator.base.colors import RGB, darker, rgb
from generator.base.fields import Color
from generator.world.art.drawing import Drawing
from generator.world.art.palette import INK, WHITE
from generator.world.art.pen import Patch, arc, dot, line, moved, paint, parts, solid, turn
from generator.world.sprites.base import Heading, Pose, Sprite, View

_ORANGE = rgb("#ee7a25")


class Ball(Sprite):
    kind: Literal["ball"]
    pattern: Literal["basketball", "football"] = "basketball"
    radius: Annotated[float, Field(strict=True, ge=0.02, le=5)] = 0.12
    color: Color | None = None
    """Orange for a basketball and white for a football, unless given."""

    @property
    def seen_from(self) -> View:
        return "side"

    @property
    def natural_heading(self) -> Heading:
        return "roll"

    @property
    def footprint(self) -> tuple[float, float]:
        return 2 * self.radius, 2 * self.radius

    @property
    def origin_height(self) -> float:
        return self.radius

    def draw(self, pose: Pose) -> Drawing:
        basketball = self.pattern == "basketball"
        color = self.color or (_ORANGE if basketball else WHITE)
        # The shade is a rim, since one to the side would roll round with the ball.
        skin = [solid(dot(0, 1, 96), darker(color, 0.24)), paint(dot(0, 0.9, 48), color)]
        marks = _ribs(color) if basketball else _panels(color)
        return Drawing(parts(moved(skin + marks, 0, self.radius)))


def _ribs(color: RGB) -> list[Patch]:
    curve = arc(-1.3, 0.85, -52, 52)
    ribs = ([-1, 1], [-1j, 1j], curve, [-point for point in curve])
    return [paint(line(0.075, *rib), darker(color, 0.72)) for rib in ribs]


def _panels(color: RGB) -> list[Patch]:
    stitch = darker(color, 0.4)
    fifth = [
        paint(line(0.035, 0.3, 0.62, 0.92 * turn(22)), stitch),
        paint(line(0.035, 0.62, 0.92 * turn(-22)), stitch),
        paint([turn(36) * (1 - point) for point in dot(0, 0.3, 5)], INK),
    ]
    around = [patch for step in range(5) for patch in moved(fifth, 0, turn(72 * step))]
    return [*around, paint(dot(0, 0.36, 5), INK)]
