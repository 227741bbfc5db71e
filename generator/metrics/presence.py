"""On which frames each track, or pair of tracks, is present."""

from dataclasses import dataclass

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
        owners, frames = np.divmod(self.codes, self.length)
        starts = np.ones(len(frames), bool)
        starts[1:] = (np.diff(owners) != 0) | (np.diff(frames) > 2 * reach + 1)
        return (
            owners[starts],
            np.maximum(frames[starts] - reach, 0),
            np.minimum(frames[np.roll(starts, -1)] + reach + 1, self.length),
        )
