"""The boxes of many tracks in one table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from generator.base.arrays import Floats, Ints
from generator.tracks.geometry import upright_bounds
from generator.tracks.track import Track


@dataclass(frozen=True, eq=False)
class BoxTable:
    """A row for each box, by frame and then by track."""

    tracks: Sequence[Track]
    lengths: Ints
    """The number of rows of each track."""
    owners: Ints
    """Each row's place in `tracks`."""
    frames: Ints
    boxes: Floats
    angles: Floats

    @classmethod
    def of(cls, tracks: Sequence[Track]) -> "BoxTable":
        lengths = np.array([len(track.frames) for track in tracks], np.int64)
        frames = np.concatenate([np.empty(0, np.int64), *(track.frames for track in tracks)])
        boxes = np.concatenate([np.empty((0, 4)), *(track.boxes for track in tracks)])
        angles = np.concatenate([np.empty(0), *(track.angles for track in tracks)])
        order = np.argsort(frames, kind="stable")
        owners = np.repeat(np.arange(len(tracks)), lengths)[order]
        return cls(tracks, lengths, owners, frames[order], boxes.take(order, 0), angles[order])

    def rows_on(self, frame: int) -> range:
        return range(*np.searchsorted(self.frames, [frame, frame + 1]))

    def rows_of(self, track: int) -> Ints:
        return self._by_track[track]

    @cached_property
    def bounds(self) -> Floats:
        """The upright box around each row's."""
        return upright_bounds(self.boxes, self.angles)

    @cached_property
    def _by_track(self) -> list[Ints]:
        return np.split(np.argsort(self.owners, kind="stable"), np.cumsum(self.lengths)[:-1])
