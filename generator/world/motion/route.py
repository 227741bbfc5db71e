"""Travel along a route at a given speed."""

from typing import Annotated, ClassVar

import numpy as np
from pydantic import Discriminator, Tag, model_validator

from generator.base.arrays import Floats
from generator.base.errors import SceneError, suggest
from generator.base.fields import Flag, Frame, Model, Name, NonNegative, Number, Point, ranging
from generator.base.limits import MAX_FRAMES
from generator.world.motion.base import Motion, Situation, Trajectory
from generator.world.motion.giving_way import GiveWay
from generator.world.motion.line import Line
from generator.world.routes import Route

NameOrRoute = Annotated[
    Annotated[Name, Tag("named")] | Annotated[Route, Tag("drawn")],
    Discriminator(lambda value: "named" if isinstance(value, str) else "drawn"),
]


class Passing(Model):
    """Sets the timing. The frame may lie before or after the clip."""

    frame: Annotated[int, ranging(-MAX_FRAMES, 2 * MAX_FRAMES)] = 0
    x: Number | None = None
    y: Number | None = None
    at: Point | None = None
    distance: Number | None = None

    @model_validator(mode="after")
    def _one_place(self) -> "Passing":
        if sum(place is not None for place in (self.x, self.y, self.at, self.distance)) > 1:
            raise ValueError("give only one of x, y, at and distance")
        return self

    def distance_on(self, line: Line) -> float:
        if self.at is not None:
            return line.nearest(self.at)
        for axis, value in enumerate((self.x, self.y)):
            if value is not None:
                if (found := line.reaches(axis, value)) is None:
                    raise SceneError(f"the route never reaches {'xy'[axis]} = {value}", ("passes",))
                return found
        return self.distance or 0


class SpeedChange(Model):
    frame: Frame
    speed: NonNegative
    over: Annotated[int, ranging(1, MAX_FRAMES)] = 1
    """Frames taken to reach the new speed, starting with the step out of `frame`."""


class Follow(Motion):
    keeps_appointments: ClassVar = True

    route: NameOrRoute
    speed: NonNegative
    passes: Passing | None = None
    changes: tuple[SpeedChange, ...] = ()
    reverse: Flag = False
    shift: Point = (0, 0)
    give_way: GiveWay | None = None

    @property
    def gives_way(self) -> bool:
        return self.give_way is not None

    def trajectory(self, situation: Situation) -> Trajectory:
        line = self._line(situation)
        passing = self._passing(situation)
        steps = self._steps(situation.frames)
        covered = np.append(0, np.cumsum(steps[:-1]))
        inside = min(max(passing.frame, 0), situation.frames - 1)
        by_then = covered[inside] + (passing.frame - inside) * steps[inside]
        distances = covered - by_then + passing.distance_on(line)
        if self.give_way is not None:
            distances = self.give_way.slowed(distances, line, situation)
        return Trajectory(line.at(distances), line.direction(distances))

    def _line(self, situation: Situation) -> Line:
        route = self.route
        if isinstance(route, str):
            if route not in situation.routes:
                hint = suggest(route, situation.routes)
                raise SceneError(f"no route is named '{route}'; {hint}", ("route",))
            route = situation.routes[route]
        return Line(route.line()[:: -1 if self.reverse else 1] + self.shift)

    def _passing(self, situation: Situation) -> Passing:
        if not situation.appointments:
            return self.passes or Passing()
        if len(situation.appointments) > 1 or self.passes or self.give_way:
            raise SceneError("one crossing sets a route's timing; drop the others, or use a path")
        frame, at = situation.appointments[0]
        return Passing(frame=frame, at=at)

    def _steps(self, frames: int) -> Floats:
        """The distance from each frame to the next."""
        steps = np.full(frames, float(self.speed))
        ends = [*(change.frame for change in self.changes[1:]), frames]
        for index, (change, end) in enumerate(zip(self.changes, ends, strict=False)):
            if end <= change.frame:
                cause = f"frame {end} must come after frame {change.frame}"
                raise SceneError(cause, ("changes", index + 1))
            before = steps[change.frame - 1] if change.frame else self.speed
            share = np.minimum(np.arange(1, end - change.frame + 1) / change.over, 1)
            steps[change.frame : end] = before * (1 - share) + change.speed * share
        return steps
