"""A course of smooth bends, to the left and to the right in turn, that stays inside an area."""

import math

import numpy as np

from generator.base.errors import BadDrawError
from generator.base.fields import Number, Positive
from generator.world.motion.base import Motion, Situation, Trajectory

_TURNS = (1.7, 3.0)  # radians in one bend
_WIDEST = 1.4  # times `radius`


class Meander(Motion):
    speed: Positive
    radius: Positive = 60
    """Of the tightest bend."""
    area: tuple[Number, Number, Number, Number] | None = None
    """Left, top, right and bottom; the stage if left out."""

    def trajectory(self, situation: Situation) -> Trajectory:
        random = situation.random()
        side, headings = random.choice((-1, 1)), [random.uniform(0, math.tau)]
        while len(headings) < situation.frames:
            turn = self.speed / (self.radius * random.uniform(1, _WIDEST))
            steps = min(math.ceil(random.uniform(*_TURNS) / turn), situation.frames)
            headings += (headings[-1] + side * turn * np.arange(1, steps + 1)).tolist()
            side = -side
        angles = np.array(headings[: situation.frames])
        directions = np.column_stack([np.cos(angles), np.sin(angles)])
        between = (angles[:-1] + angles[1:]) / 2
        steps_taken = self.speed * np.column_stack([np.cos(between), np.sin(between)])
        course = np.vstack([(0, 0), steps_taken.cumsum(axis=0)])

        low, high = np.reshape(self.area or (0, 0, *situation.stage), (2, 2))
        room = high - low - np.ptp(course, axis=0)
        if room.min() < 0:
            width, height = np.ptp(course, axis=0)
            cause = f"the course is {width:.0f}×{height:.0f} px, which the area cannot hold"
            raise BadDrawError(cause, ("area",))
        corner = low + room * (random.random(), random.random())
        return Trajectory(course - course.min(axis=0) + corner, directions)
