"""Free flight under gravity, between walls."""

import math

import numpy as np

from generator.base.arrays import Floats
from generator.base.errors import BadDrawError
from generator.base.fields import Fraction, NonNegative, Number, Point
from generator.world.motion.base import Motion, Situation, Trajectory


class Bounce(Motion):
    """Each flight's speed is nudged so that it ends on a whole frame, touching what it hits."""

    at: Point
    velocity: Point = (0, 0)
    gravity: NonNegative = 0
    floor: Number | None = None
    """This and the other limits are the stage's edges if left out; gravity needs no ceiling."""
    ceiling: Number | None = None
    walls: tuple[Number, Number] | None = None
    restitution: Fraction = 1
    """The share of vertical speed kept in a bounce."""

    def trajectory(self, situation: Situation) -> Trajectory:
        floor = situation.stage[1] if self.floor is None else self.floor
        no_ceiling = -math.inf if self.gravity else 0
        ceiling = no_ceiling if self.ceiling is None else self.ceiling
        walls = self.walls or (0, situation.stage[0])
        left, top, right, bottom = situation.extent(floor)
        rooms = ((walls[0] - left, walls[1] - right), (ceiling - top, floor - bottom))
        if not all(a <= p <= b and a < b for p, (a, b) in zip(self.at, rooms, strict=True)):
            raise BadDrawError(
                "the sprite must start between its walls, floor and ceiling", ("at",)
            )
        frames = situation.frames
        x, off_walls = _fly(self.at[0], self.velocity[0], 0, rooms[0], 1, frames)
        y, off_floor = _fly(
            self.at[1], self.velocity[1], self.gravity, rooms[1], self.restitution, frames
        )
        return Trajectory(
            np.column_stack([x, y]),
            floor=floor if self.gravity else None,
            bounces=tuple(sorted({*off_walls, *off_floor})),
        )


def _fly(
    at: float, speed: float, gravity: float, room: tuple[float, float], kept: float, frames: int
) -> tuple[Floats, list[int]]:
    """One axis: the position on each frame, and the frames of its bounces."""
    positions = np.empty(frames)
    bounces: list[int] = []
    now = 0
    while now < frames:
        time, wall = _next_hit(at, speed, gravity, room)
        if time == 0 and abs(speed) > gravity:  # it starts against the wall it is heading for
            speed *= -kept
            continue
        if wall == at and time < 1.5:  # too small a hop to see
            positions[now:] = at
            break
        ends = now + time < frames - 0.5
        flight = max(1, round(time)) if ends else frames - now
        launch = (wall - at) / flight - gravity * flight / 2 if ends else speed
        steps = np.arange(min(flight, frames - now))
        positions[now : now + flight] = at + launch * steps + gravity * steps * steps / 2
        now += flight
        if now < frames:
            bounces.append(now)
            at, speed = wall, -kept * (speed + gravity * time)
    return np.clip(positions, *room), bounces


def _next_hit(
    at: float, speed: float, gravity: float, room: tuple[float, float]
) -> tuple[float, float]:
    low, high = room
    if not gravity:
        wall = high if speed > 0 else low
        return ((wall - at) / speed if speed else math.inf), wall
    if speed < 0 and (spare := speed * speed - 2 * gravity * (at - low)) > 0:
        return (-speed - math.sqrt(spare)) / gravity, low
    return (math.sqrt(speed * speed + 2 * gravity * (high - at)) - speed) / gravity, high
