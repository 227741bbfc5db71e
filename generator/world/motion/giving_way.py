"""Slowing and waiting on a route, so as to touch nobody placed earlier.

The body picks a gear for each tick, changing by at most one. A backward pass marks the
(place, gear) states from which it can stay clear to the end; it then always takes the highest
gear that keeps it in a marked state.
"""

import numpy as np

from generator.base.arrays import Bools, Floats
from generator.base.errors import BadDrawError, SceneError
from generator.base.fields import Model, NonNegative, Number
from generator.world.footprints import Footprints
from generator.world.motion.base import Situation
from generator.world.motion.line import Line

_TICK = 4  # frames
_TOP_GEAR = 6
_MAX_FRAMES = 3000  # the search grows with the square of the clip's length


class GiveWay(Model):
    gap: NonNegative = 1
    """Metres left free ahead and behind."""
    keep_clear: tuple[Number, Number, Number, Number] | None = None
    """Left, top, right and bottom of a junction which it waits outside, and does not dawdle in."""

    def slowed(self, wanted: Floats, line: Line, situation: Situation) -> Floats:
        """The distance on each frame. Unhindered, that is `wanted`."""
        frames = len(wanted)
        if frames > _MAX_FRAMES:
            raise SceneError(f"works in clips of up to {_MAX_FRAMES} frames", ("give_way",))
        if frames < 2:
            return wanted
        ticks = -(-frames // _TICK) + 1
        # A place is a moment of the unhindered journey, so top gear replays that journey.
        moments = np.arange((ticks + 1) * _TOP_GEAR) * (_TICK / _TOP_GEAR)
        overrun = np.maximum(moments - (frames - 1), 0) * (wanted[-1] - wanted[-2])
        places = np.interp(moments, np.arange(frames), wanted) + overrun
        positions, forward = line.at(places), line.direction(places)
        own = situation.footprints(positions, forward, self.gap)
        noses = positions + forward * situation.footprints(positions, forward, 0).rows[:, 2:3]
        allowed = self._allowed_gears(positions) & self._allowed_gears(noses)
        safe = _safe_states(_free(own, situation, ticks), allowed)

        place, gears, reached = 0, range(_TOP_GEAR + 1), [0]
        for tick in range(ticks - 1):
            gear = max((gear for gear in gears if safe[tick, gear, place]), default=None)
            if gear is None:
                raise BadDrawError("it cannot avoid the bodies placed before it", ("give_way",))
            place += gear
            reached.append(place)
            gears = range(max(gear - 1, 0), min(gear + 1, _TOP_GEAR) + 1)

        delay = np.arange(ticks) * _TICK - moments[reached]
        fine = np.interp(np.arange(-2, frames + 2), np.arange(ticks) * _TICK, delay)
        delays = np.convolve(fine, np.array([1, 2, 2, 2, 1]) / 8, "valid")
        moment = np.round(np.arange(frames) - delays, 9)
        return np.interp(moment, np.arange(frames), wanted)

    def _allowed_gears(self, positions: Floats) -> Bools:
        allowed = np.ones((_TOP_GEAR + 1, len(positions)), bool)
        if self.keep_clear is not None:
            low, high = self.keep_clear[:2], self.keep_clear[2:]
            allowed[: _TOP_GEAR // 2, ((positions > low) & (positions < high)).all(axis=1)] = False
            # It leaves itself a run-up, or it could never get going again.
            for gear in reversed(range(_TOP_GEAR // 2)):
                allowed[gear, : len(positions) - gear] &= allowed[gear + 1, gear:]
        return allowed


def _free(own: Footprints, situation: Situation, ticks: int) -> Bools:
    """Whether each place is free on each tick and the ticks beside it."""
    frames = np.minimum(np.arange(ticks) * _TICK, situation.frames - 1)
    taken = np.zeros((ticks, len(own.rows)), bool)
    low, high = own.rows[:, :2].min(axis=0), own.rows[:, :2].max(axis=0)
    for other in situation.traffic:
        rows = other.rows[frames]
        reach = (Footprints(rows).reach() + own.reach().max())[:, None]
        near = ((rows[:, :2] > low - reach) & (rows[:, :2] < high + reach)).all(axis=1)
        if near.any():
            taken[near] |= Footprints(rows[near, None]).overlap(own)
    beside = np.pad(taken, ((1, 1), (0, 0)))
    free: Bools = ~(taken | beside[:-2] | beside[2:])
    free[0] = ~taken[0]
    return free


def _safe_states(free: Bools, allowed: Bools) -> Bools:
    ticks, places = free.shape
    safe = free[:, None, :] & allowed
    for tick in range(ticks - 2, -1, -1):
        for gear in range(_TOP_GEAR + 1):
            onward = safe[tick + 1, max(gear - 1, 0) : gear + 2, gear:].any(axis=0)
            safe[tick, gear, : places - gear] &= onward
    return safe
