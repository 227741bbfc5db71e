"""On which frames each track, or pair of tracks, is present."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from generator.base.arrays import Ints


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

    def runs(self, reach: int = 0) -> tuple[Ints, Ints, Ints]:
        """Owner, start and stop of each unbroken stretch within `reach` of an owner's frames."""
        owners, firsts, lasts = self._stretches
        starts = np.ones(len(owners), bool)
        starts[1:] = (np.diff(owners) != 0) | (firsts[1:] - lasts[:-1] > 2 * reach + 1)
        return (
            owners[starts],
            np.maximum(firsts[starts] - reach, 0),
            np.minimum(lasts[np.roll(starts, -1)] + reach + 1, self.length),
        )

    @cached_property
    def _stretches(self) -> tuple[Ints, Ints, Ints]:
        """Owner, first frame and last frame of each run of an owner's frames."""
        owners = self.codes // self.length
        starts = np.diff(self.codes + owners, prepend=-2) != 1
        owners = owners[starts]
        offsets = owners * self.length
        return owners, self.codes[starts] - offsets, self.codes[np.roll(starts, -1)] - offsets
