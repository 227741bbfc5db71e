"""From the keyframes of a whole file to its tracks."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from generator.base.arrays import Bools, Ints
from generator.tracks.interpolation import Keys
from generator.tracks.track import Key, KeyMaker


def by_track(owners: Ints, tracks: int) -> Iterator[slice]:
    """The rows of each track."""
    edges = np.searchsorted(owners, np.arange(tracks + 1)).tolist()
    return (slice(start, stop) for start, stop in pairwise(edges))


def with_closing_keys(keys: Keys, closed: Bools, step: int = 1) -> tuple[Keys, Ints]:
    """With an outside key one step after each of these, and the old row behind each new one."""
    rows = np.repeat(np.arange(len(closed)), 1 + closed)
    keys, is_new = keys.at(rows), np.diff(rows, prepend=-1) == 0
    return keys._replace(frames=keys.frames + step * is_new, outside=keys.outside | is_new), rows


def key_makers(
    keys: Keys, occluded: Bools, attributes: Sequence[Mapping[str, str]], tracks: int
) -> list[KeyMaker]:
    """For each track, what makes its `keys` once they are asked for."""
    own_rows = by_track(keys.owners, tracks)
    return [partial(_keys_on, rows, keys, occluded, attributes) for rows in own_rows]


def _keys_on(
    rows: slice, keys: Keys, occluded: Bools, attributes: Sequence[Mapping[str, str]]
) -> tuple[Key, ...]:
    columns = keys.frames, keys.boxes, keys.angles, keys.outside, occluded
    frames, boxes, *others = (column[rows].tolist() for column in columns)
    return tuple(map(Key, frames, map(tuple, boxes), *others, attributes[rows]))
