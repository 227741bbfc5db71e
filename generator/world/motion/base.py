"""What every motion is given and what it returns. Units are stage pixels and frames."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from generator.base.arrays import Floats
from generator.base.kinds import Kinded
from generator.world.art.drawing import XY, Bounds
from generator.world.footprints import Footprints
from generator.world.routes import Route


class Appointment(NamedTuple):
    """Where a crossing needs the body to be on one frame."""

    frame: int
    at: XY


@dataclass(frozen=True)
class Situation:
    frames: int
    stage: tuple[int, int]
    routes: Mapping[str, Route]
    appointments: Sequence[Appointment]
    random: Callable[[], Random]
    extent: Callable[[float], Bounds]
    """The body's bounds about its origin, in pixels, when it stands on this ground line."""
    footprints: Callable[[Floats, Floats, float], Footprints]
    """The ground it would take at these positions and directions, keeping this gap in metres."""
    traffic: Sequence[Footprints]
    """The ground that bodies placed before it take on each frame."""


@dataclass(frozen=True, eq=False)
class Trajectory:
    positions: Floats
    """(frames, 2): where the sprite's origin is on the stage."""
    directions: Floats | None = None
    """Which way is forward, where the motion knows better than the steps between frames."""
    floor: float | None = None
    """The ground line below a body in flight."""
    bounces: tuple[int, ...] | None = None
    """None unless the body is in free flight."""


class Motion(Kinded):
    """Where a body is on each frame. Its fields are its keys in a scene."""

    @abstractmethod
    def trajectory(self, situation: Situation) -> Trajectory: ...

    @property
    def gives_way(self) -> bool:
        """Whether it is placed after the bodies that do not, so that it can avoid them."""
        return False

    @property
    def keeps_appointments(self) -> bool:
        return False
