"""What road vehicles share: two views, turning wheels, glass and mirrors."""

import math
from abc import abstractmethod
from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar, Literal, NamedTuple

from generator.base.colors import RGB, darker, rgb
from generator.base.fields import Color
from generator.world.art.drawing import Drawing, Part
from generator.world.art.palette import GLASS, GLINT, INK, PAINTS, STEEL, TRIM, TYRE, one_of
from generator.world.art.pen import Patch, Ring, arc, dot, line, paint, parts, solid, turn
from generator.world.sprites.base import Cycle, Pose, Sprite, View

# A pattern that repeats only three times a turn seems to run backwards only at high speed.
HUB_SYMMETRY = 3


class Chassis(NamedTuple):
    length: float
    width: float
    wheel_radius: float
    axles: tuple[float, ...]


class Vehicle(Sprite):
    varied: ClassVar[Mapping[str, object]] = {"color": one_of(*PAINTS)}

    view: Literal["side", "top"] = "side"
    color: Color = rgb("#2f7fd6")

    @property
    @abstractmethod
    def _chassis(self) -> Chassis: ...

    @abstractmethod
    def _side(self) -> list[Patch]: ...

    @abstractmethod
    def _top(self) -> list[Patch]: ...

    @property
    def seen_from(self) -> View:
        return self.view

    @property
    def footprint(self) -> tuple[float, float]:
        return self._chassis.length, self._chassis.width

    @property
    def cycle(self) -> Cycle | None:
        if self.view == "top":
            return None
        return Cycle(2 * math.pi * self._chassis.wheel_radius / HUB_SYMMETRY, poses=5)

    def draw(self, pose: Pose) -> Drawing:
        if self.view == "top":
            return Drawing(_still_parts(self))
        radius = self._chassis.wheel_radius
        slots = []
        for axle in self._chassis.axles:
            hub = complex(axle, radius)
            for slot in range(HUB_SYMMETRY):
                angle = 360 * (slot - pose.phase) / HUB_SYMMETRY
                ring = arc(hub, 0.52 * radius, angle - 30, angle + 30, 3)
                slots.append(paint(ring + arc(hub, 0.24 * radius, angle + 18, angle - 18, 1), TRIM))
                slots.append(paint(dot(hub + 0.43 * radius * turn(angle + 60), 0.02, 6), TRIM))
        return Drawing(_still_parts(self) + parts(slots))

    def _wheels(self, sill: float) -> list[Patch]:
        """Wheels in their arches, for a body whose lower edge is at the height `sill`."""
        radius = self._chassis.wheel_radius
        arch = radius + 0.06
        dip = math.degrees(math.asin((sill - radius) / arch))
        hubs = [complex(axle, radius) for axle in self._chassis.axles]
        patches = [paint(arc(hub, arch, dip, 180 - dip, 16), darker(INK, 0.6)) for hub in hubs]
        for hub in hubs:
            patches += [
                solid(dot(hub, radius, 32), TYRE),
                paint(dot(hub, 0.64 * radius, 24), STEEL),
                paint(dot(hub, 0.11 * radius, 8), darker(STEEL, 0.35)),
            ]
        return patches


@lru_cache(maxsize=256)
def _still_parts(vehicle: Vehicle) -> tuple[Part, ...]:
    return parts(vehicle._side() if vehicle.view == "side" else vehicle._top())


def window(ring: Ring, glint_at: float | None = None) -> list[Patch]:
    """Glass, with a slanting reflection that starts at `glint_at` along its lower edge."""
    patches = [paint(ring, GLASS)]
    if glint_at is not None:
        low, high = min(p.imag for p in ring), max(p.imag for p in ring)
        foot, top = complex(glint_at, low), complex(glint_at + 0.4 * (high - low), high)
        patches.append(paint([foot, foot + 0.2, top + 0.2, top], GLINT))
    return patches


def seam(color: RGB, *points: complex) -> Patch:
    """The gap around a door or a panel."""
    return paint(line(0.018, *points), darker(color, 0.26))
