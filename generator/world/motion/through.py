"""A smooth pass through a crossing, whichever frame and place that has."""

from typing import ClassVar

from generator.base.errors import SceneError
from generator.base.fields import Flag, Number, Positive
from generator.world.motion.base import Motion, Situation, Trajectory
from generator.world.motion.path import Path, Waypoint


class Through(Motion):
    keeps_appointments: ClassVar = True

    pace: Positive
    """Pixels a frame, from left to right."""
    reverse: Flag = False
    slant: Number = 0
    """It begins this many pixels lower, and ends as many higher."""
    bow: Number = 0
    """Both ends lie this much lower, so that it swerves to the crossing."""

    def trajectory(self, situation: Situation) -> Trajectory:
        last = situation.frames - 1
        if len(situation.appointments) != 1 or not 0 < situation.appointments[0].frame < last:
            cause = "it needs exactly one entry in `crossings`, on neither the first nor last frame"
            raise SceneError(cause)
        ((frame, (x, y)),) = situation.appointments
        pace = -self.pace if self.reverse else self.pace
        ends = (
            (x - pace * frame, y + self.bow + self.slant),
            (x + pace * (last - frame), y + self.bow - self.slant),
        )
        points = tuple(Waypoint.model_construct(at=at) for at in ends)
        return Path(points=points, smooth=True).trajectory(situation)
