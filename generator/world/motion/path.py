"""Timed waypoints, joined by straight lines or a smooth curve."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, ClassVar, NamedTuple

import numpy as np
from pydantic import Field

from generator.base.arrays import Floats
from generator.base.errors import SceneError
from generator.base.fields import Count, Flag, Frame, Model, Point
from generator.world.art.drawing import XY
from generator.world.easing import Ease, eased
from generator.world.motion.base import Appointment, Motion, Situation, Trajectory


class Waypoint(Model):
    at: Point
    frame: Frame | None = None
    """If left out: the clip's first or last frame at the ends, an even pace in between."""
    ease: Ease = "linear"
    """Of the leg that arrives here."""
    wait: Count = 0


class _Knot(NamedTuple):
    time: float
    at: XY
    ease: Ease = "linear"


class Path(Motion):
    keeps_appointments: ClassVar = True

    points: Annotated[tuple[Waypoint, ...], Field(min_length=1)]
    smooth: Flag = False

    def trajectory(self, situation: Situation) -> Trajectory:
        knots = _with_appointments(self._knots(situation.frames), situation.appointments)
        times = np.array([knot.time for knot in knots])
        points = np.array([knot.at for knot in knots], float)
        frames = np.arange(situation.frames, dtype=float)
        positions = np.where((frames < times[0])[:, None], points[0], points[-1])
        velocities = _velocities(times, points) if self.smooth and len(knots) > 1 else None
        firsts = np.searchsorted(frames, times).tolist()
        for leg, (first, stop) in enumerate(pairwise(firsts)):
            span, step = times[leg + 1] - times[leg], points[leg + 1] - points[leg]
            share = eased((frames[first:stop, None] - times[leg]) / span, knots[leg + 1].ease)
            positions[first:stop] = points[leg] + step * share
            if velocities is not None:
                leaving, arriving = velocities[leg : leg + 2] * span - step
                bulge = leaving * (1 - share) - arriving * share
                positions[first:stop] += share * (1 - share) * bulge
        return Trajectory(positions)

    def _knots(self, frames: int) -> list[_Knot]:
        points = self.points
        given = {index: p.frame for index, p in enumerate(points) if p.frame is not None}
        timed = sorted(({len(points) - 1: frames - 1} | {0: 0} | given).items())
        arrivals = [float(timed[0][1])]
        for (first, start), (last, end) in pairwise(timed):
            waits = np.cumsum([point.wait for point in points[first:last]])
            if end - start <= waits[-1]:
                cause = f"frame {end} must come after frame {start + waits[-1]}"
                raise SceneError(cause, ("points", last))
            legs = np.hypot(*np.diff([point.at for point in points[first : last + 1]], axis=0).T)
            covered = np.cumsum(np.maximum(legs, 1e-6))
            arrivals += list(start + waits + (end - start - waits[-1]) * covered / covered[-1])
        knots = []
        for point, arrival in zip(points, arrivals, strict=True):
            knots.append(_Knot(arrival, point.at, point.ease))
            if point.wait:
                knots.append(_Knot(arrival + point.wait, point.at))
        return knots


def _with_appointments(knots: list[_Knot], appointments: Sequence[Appointment]) -> list[_Knot]:
    by_time = {knot.time: knot for knot in knots}
    for frame, at in appointments:
        if by_time.setdefault(frame, _Knot(frame, at)).at != at:
            raise SceneError(f"a crossing puts it at {at} on frame {frame}, but it is elsewhere")
    return sorted(by_time.values())


def _velocities(times: Floats, points: Floats) -> Floats:
    """The velocity at each knot: its legs' velocities blended, or rest beside a stop."""
    spans = np.diff(times)[:, None]
    legs = np.diff(points, axis=0) / spans
    inner = (legs[:-1] * spans[1:] + legs[1:] * spans[:-1]) / (spans[:-1] + spans[1:])
    still = np.hypot(*legs.T) == 0
    inner[still[:-1] | still[1:]] = 0
    return np.concatenate([legs[:1], inner, legs[-1:]])
