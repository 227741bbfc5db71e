"""What every sprite provides.

A sprite faces right (+x). Seen from the side, its origin is on the ground below its middle, so
its body has negative y. Seen from above, or if flat, its origin is its middle. Flat sprites are
measured in pixels and all others in metres, which the background turns into pixels.
"""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Literal, NamedTuple, Self

from generator.base.kinds import Kinded
from generator.world.art.drawing import Drawing
from generator.world.mottle import SpriteMottle

View = Literal["flat", "side", "top"]
Heading = Literal["fixed", "face", "turn", "roll"]


class Pose(NamedTuple):
    phase: float = 0.0
    """How far through its cycle the sprite is, from 0 up to 1."""
    effort: float = 1.0
    """0 at rest, 1 in full stride."""


class Cycle(NamedTuple):
    """An animation that runs with distance travelled, so that wheels and feet never skate."""

    distance: float
    """Ground covered in one cycle, in the sprite's units."""
    poses: int
    """Drawings per cycle. Each is rasterised once, so fewer is faster."""
    rests: bool = False
    """Whether it has a standing pose, which `Pose.effort` blends towards."""
    turns: float = 0
    """How often what is drawn through `Sketch.wheel` turns clockwise in one cycle."""


class Sprite(Kinded):
    """Something to draw. Its fields are its keys in a scene; `draw` must depend on them alone."""

    varied: ClassVar[Mapping[str, object]] = {}
    """Ranges and choices, in the scene language, for keys that a scene leaves out."""

    mottle: SpriteMottle | None = None

    @property
    def seen_from(self) -> View:
        return "flat"

    @abstractmethod
    def draw(self, pose: Pose) -> Drawing: ...

    def as_mirror_image(self) -> Self:
        """What to draw where it is shown mirrored, so that its left stays its left."""
        return self

    @property
    def camouflaged(self) -> float:
        """From 0 to 1, at which it has neither colours of its own nor a shadow."""
        return self.mottle.camouflage if self.mottle else 0

    @property
    def cycle(self) -> Cycle | None:
        return None

    @property
    def footprint(self) -> tuple[float, float] | None:
        """Length and width of the ground it takes up. It shapes the shadow and collisions."""
        return None

    @property
    def origin_height(self) -> float:
        """How far its origin is above the ground that it rests on."""
        return 0

    @property
    def natural_heading(self) -> Heading:
        headings: dict[View, Heading] = {"flat": "fixed", "side": "face", "top": "turn"}
        return headings[self.seen_from]
