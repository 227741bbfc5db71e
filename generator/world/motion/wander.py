"""A stroll with random turns inside an area."""

import math

import numpy as np

from generator.base.errors import SceneError
from generator.base.fields import Number, Positive
from generator.world.motion.base import Motion, Situation, Trajectory
from generator.world.motion.line import Line
from generator.world.routes import Route


class Wander(Motion):
    speed: Positive
    area: tuple[Number, Number, Number, Number] | None = None
    """Left, top, right and bottom; the stage if left out."""
    leg: Positive = 200
    """The usual distance between turns."""

    def trajectory(self, situation: Situation) -> Trajectory:
        left, top, right, bottom = self.area or (0, 0, *situation.stage)
        leg = min(self.leg, max(right - left, bottom - top) / 2)
        if right <= left or bottom <= top or leg < self.speed:
            raise SceneError("the area and `leg` must be several steps long", ("area",))
        random = situation.random()
        x, y = random.uniform(left, right), random.uniform(top, bottom)
        heading = random.uniform(0, math.tau)
        points, covered = [(x, y)], 0.0
        # Rounding the corners shortens the walk, by less than half.
        while covered < 2 * self.speed * situation.frames + leg:
            heading += random.uniform(-1, 1)
            length = leg * random.uniform(0.5, 1)
            dx, dy = length * math.cos(heading), length * math.sin(heading)
            to_x = min(max(x + dx if left <= x + dx <= right else x - dx, left), right)
            to_y = min(max(y + dy if top <= y + dy <= bottom else y - dy, top), bottom)
            if (step := math.hypot(to_x - x, to_y - y)) > leg / 100:
                heading = math.atan2(to_y - y, to_x - x)
                x, y, covered = to_x, to_y, covered + step
                points.append((x, y))
        line = Line(Route.model_construct(points=tuple(points), radius=leg / 4).line())
        distances = np.arange(situation.frames, dtype=float) * self.speed
        return Trajectory(line.at(distances), line.direction(distances))
