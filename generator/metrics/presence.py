"""On which frames each track, or pair of tracks, is present."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from generator.base.arrays import Bools, Ints
from generator.base.ranges import fits_a_table


@dataclass(frozen=True, eq=False)
class Presence:
    """Sorted codes `owner * length + frame`, so that one binary search finds both."""

    codes: Ints
    length: int

    @classmethod
    def of(cls, owners: Ints, frames: Ints, length: int) -> "Presence":
        return cls(np.sort(owners * length + frames), length)

    def before(self, owners: Ints, frames: Ints) -> Ints:
        """How many codes come before these. Differences count an owner's frames in a range."""
        return np.searchsorted(self.codes, owners * self.length + frames)

    def between(self, low: Ints, high: Ints) -> Ints:
        """How many codes lie in each range [low, high), for more ranges than there are codes."""
        if self._before_each is None:
            return self.codes.searchsorted(high) - self.codes.searchsorted(low)
        return self._before_each.take(high, mode="clip") - self._before_each.take(low, mode="clip")

    def runs(self, reach: int = 0) -> tuple[Ints, Ints, Ints]:
        """Owner, start and stop of each unbroken stretch within `reach` of an owner's frames."""
        owners, firsts, lasts = self._stretches
        apart = (owners[1:] != owners[:-1]) | (firsts[1:] - lasts[:-1] > 2 * reach + 1)
        starts, ends = _parts(apart, len(owners))
        return (
            owners[starts],
            np.maximum(firsts[starts] - reach, 0),
            np.minimum(lasts[ends] + reach + 1, self.length),
        )

    @cached_property
    def _before_each(self) -> Ints | None:
        if not fits_a_table(self.codes):
            return None
        steps = np.diff(self.codes, prepend=-1, append=self.codes[-1] + 1)
        return np.repeat(np.arange(len(steps), dtype=np.int32), steps)

    @cached_property
    def _stretches(self) -> tuple[Ints, Ints, Ints]:
        """Owner, first frame and last frame of each run of an owner's frames."""
        owners = self.codes // self.length
        starts, ends = _parts(np.diff(self.codes + owners) != 1, len(owners))
        owners = owners[starts]
        offsets = owners * self.length
        return owners, self.codes[starts] - offsets, self.codes[ends] - offsets


def _parts(apart: Bools, count: int) -> tuple[Ints, Ints]:
    """The first and last item of each part, given which neighbours are apart."""
    cuts = np.flatnonzero(apart)
    return np.append(0, cuts + 1)[:count], np.append(cuts, count - 1)[:count]
