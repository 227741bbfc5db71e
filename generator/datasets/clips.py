"""One clip of a data set, as every format is given it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from generator.base.arrays import Bools, Ints, Pixels
from generator.clip.dense import DenseGold
from generator.tracks.detections import Detections
from generator.tracks.gold import Gold
from generator.tracks.table import BoxTable
from generator.tracks.track import Track

Classes = Mapping[str, int]
"""They count from 1."""


@dataclass(frozen=True, eq=False)
class DatasetClip:
    """Its tracks' ids count up from `first_id`, and its images' from `first_image`."""

    name: str
    number: int
    first_id: int
    first_image: int
    gold: Gold
    tracks: tuple[Track, ...]
    frames: Iterator[tuple[int, Pixels]]
    detections: Callable[[], Detections]
    dense: Callable[[], DenseGold]
    """Raises InputError if the clip's scene cannot be staged again."""

    @cached_property
    def table(self) -> BoxTable:
        return BoxTable.of(self.tracks)

    @cached_property
    def ignored(self) -> Bools:
        """For each row of the table."""
        flags = np.zeros(len(self.table.frames), bool)
        for number, track in enumerate(self.tracks):
            flags[self.table.rows_of(number)] = track.ignored
        return flags

    def labels_on(self, frame: int, labels: Ints, ignored: int | None = None) -> Ints:
        """From a label for each of `tracks`, the label of each of gold's masks on this frame.

        It is 0 for one that has no box there, and `ignored`, if given, for an ignored box.
        """
        rows = np.asarray(self.table.rows_on(frame), np.int64)
        owners, found = self.table.owners[rows], np.zeros(len(self.gold.tracks), np.int64)
        found[self._in_gold[owners]] = labels[owners]
        if ignored is not None:
            found[self._in_gold[owners[self.ignored[rows]]]] = ignored
        return found

    @cached_property
    def _in_gold(self) -> Ints:
        places = {track.name: place for place, track in enumerate(self.gold.tracks)}
        return np.array([places[str(track.id)] for track in self.tracks], np.int64)


Splits = Mapping[str, Iterable[DatasetClip]]
