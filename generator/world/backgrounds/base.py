"""What every background provides. Backgrounds are laid out in stage pixels, as all motion is."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from generator.base.arrays import Floats
from generator.base.kinds import Kinded
from generator.base.seeds import Streams
from generator.world.art.drawing import XY, Bounds, Part
from generator.world.mottle import Mottle
from generator.world.routes import Route
from generator.world.sprites.base import Sprite

if TYPE_CHECKING:
    from generator.footage.recording import Recording


@dataclass(frozen=True)
class Fixture:
    """A still extra that a background brings, which can hide an actor or stand in its way."""

    name: str
    sprite: Sprite
    at: XY
    depth: float = 0
    angle: float = 0


class Background(Kinded):
    varied: ClassVar[Mapping[str, object]] = {}
    """Ranges and choices, in the scene language, for keys that a scene leaves out."""
    stage: ClassVar[tuple[int, int] | None] = (1280, 720)
    """What the camera frames by default, whatever the picture's size; None for pixel for pixel."""
    foreshortening: ClassVar[float] = 1.0
    """The height of a metre of ground over its width: 1 from above, less from the side."""

    mottle: Mottle | None = None

    @abstractmethod
    def backdrop(self, view: Bounds, streams: Streams) -> list[Part]:
        """What lies behind every body. It fills `view`, and no part of it depends on `view`."""

    @property
    def recorded(self) -> "tuple[Recording, range] | None":
        """The video that lies behind every body in place of a backdrop, and the frames to use."""
        return None

    def fixtures(self, streams: Streams) -> list[Fixture]:
        return []

    def pixels_per_metre(self, ground_y: Floats) -> Floats:
        return np.full_like(ground_y, 40.0)

    def routes(self) -> Mapping[str, Route]:
        """Its lanes and footways, by name."""
        return {}

    def marks(self) -> Mapping[str, float]:
        """Coordinates that a scene can use as `$name`."""
        return {}
