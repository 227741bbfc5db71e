"""What a condition wanted beside what it was given, in a form that can be drawn."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from generator.base.arrays import Bools, Ints
from generator.tracks.track import Track, intervals

Span = tuple[int, int]


class Claim(NamedTuple):
    """Some words, and the frames that they are about."""

    words: str
    spans: tuple[Span, ...] = ()
    dated: bool = False
    """The words are to be followed by the frames, as in "in frames 5-9" or "on no frame"."""

    def undated(self) -> "Claim":
        return self._replace(dated=False)


@dataclass(frozen=True)
class Contrast:
    wanted: Claim
    given: Claim
    tracks: tuple[str, ...] = ()
    """The ids of the submitted tracks that are meant, the one at fault first."""
    start_tracks: tuple[str, ...] | None = None
    """The ids of the start's tracks, where their boxes were wanted and not gold's."""


def ids(*tracks: Track) -> tuple[str, ...]:
    return tuple(dict.fromkeys(track.id for track in tracks))


def during(words: str, *spans: Span) -> Claim:
    return Claim(words, tuple((int(start), int(end)) for start, end in spans), dated=True)


def where(words: str, flags: Bools) -> Claim:
    """`flags` has a value for each frame of the clip."""
    return during(words, *intervals(flags))


def on(words: str, frames: Ints | Iterable[int]) -> Claim:
    return where(words, np.bincount(np.fromiter(frames, np.int64)) > 0)
