"""What road vehicles share: two views, turning wheels, glass and mirrors."""

import math
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import ClassVar, Literal, NamedTuple

from generator.base.colors import RGB, darker, rgb
from generator.base.fields import Color
from generator.world.art.drawing import XY, Drawing, Part
from generator.world.art.outlines import Corner, arc, eased, turn
from generator.world.art.palette import GLASS, GLINT, INK, PAINTS, STEEL, TRIM, TYRE, one_of
from generator.world.art.sketch import Sketch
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
    def _side(self, art: Sketch) -> None: ...

    @abstractmethod
    def _top(self, art: Sketch) -> None: ...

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
        return Cycle(
            2 * math.pi * self._chassis.wheel_radius / HUB_SYMMETRY, 5, turns=1 / HUB_SYMMETRY
        )

    def draw(self, pose: Pose) -> Drawing:
        slots = _hub_slots(self._chassis, pose.phase) if self.view == "side" else ()
        return Drawing(_still_parts(self) + slots)

    def _wheels(self, art: Sketch, sill: float) -> None:
        """Wheels in their arches, for a body whose lower edge is at the y `sill`."""
        radius = self._chassis.wheel_radius
        arch = radius + 0.06
        dip = math.degrees(math.asin((sill + radius) / arch))
        hubs = [complex(axle, -radius) for axle in self._chassis.axles]
        for hub in hubs:
            art.detail.polygon(darker(INK, 0.6), *arc(hub, arch, dip, -180 - dip, 16))
        for hub in hubs:
            wheel = art.wheel(hub)
            wheel.oval(TYRE, hub, radius, sides=32)
            wheel.detail.oval(STEEL, hub, 0.64 * radius)
            wheel.detail.oval(darker(STEEL, 0.35), hub, 0.11 * radius)


@lru_cache(maxsize=256)
def _still_parts(vehicle: Vehicle) -> tuple[Part, ...]:
    art = Sketch()
    (vehicle._side if vehicle.view == "side" else vehicle._top)(art)
    return tuple(art.parts)


@lru_cache(maxsize=256)
def _hub_slots(chassis: Chassis, phase: float) -> tuple[Part, ...]:
    art, radius = Sketch().detail, chassis.wheel_radius
    for axle in chassis.axles:
        hub = complex(axle, -radius)
        wheel = art.wheel(hub)
        for slot in range(HUB_SYMMETRY):
            angle = 360 * (phase - slot) / HUB_SYMMETRY
            outer = arc(hub, 0.52 * radius, angle + 30, angle - 30, 3)
            wheel.polygon(TRIM, *outer, *arc(hub, 0.24 * radius, angle - 18, angle + 18, 1))
            wheel.oval(TRIM, hub + 0.43 * radius * turn(angle - 60), 0.02, sides=6)
    return tuple(art.parts)


def window(art: Sketch, pane: Sequence[Corner], rounding: float, glint_at: float) -> None:
    """Glass, with a slanting reflection that starts at `glint_at` along its lower edge."""
    edge = eased(pane, rounding)
    top, bottom = min(point.imag for point in edge), max(point.imag for point in edge)
    foot, head = complex(glint_at, bottom), complex(glint_at + 0.4 * (bottom - top), top)
    art.detail.polygon(GLASS, *edge)
    art.detail.polygon(GLINT, foot, foot + 0.2, head + 0.2, head)


def seam(art: Sketch, color: RGB, *points: XY) -> None:
    """The gap around a door or a panel."""
    art.detail.limb(darker(color, 0.26), [0.018] * len(points), *points)
