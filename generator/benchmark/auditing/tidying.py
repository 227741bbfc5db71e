"""Mending a start by the times of its keyframes and the order of its tracks alone."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from generator.benchmark.auditing.case import Case
from generator.tracks.editing import rekeyed
from generator.tracks.track import Key, Track

_NEAR = 4  # frames


class _Suspect(NamedTuple):
    """Something that may be a fault, and the keys that the tracks have if it is taken out."""

    clues: tuple[Hashable, ...]
    start: int
    end: int
    track: int
    dropped: frozenset[int] = frozenset()
    """The frames whose keys go."""
    joined: int | None = None


class Tidier:
    """Learns which clues mean a fault more often than not, and takes out whatever has one."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self._votes: Counter[Hashable] = Counter()
        for case in cases:
            faults = case.gold.events_of("fault")
            spans = np.reshape([(fault.start, fault.end) for fault in faults], (-1, 2))
            for suspect in _suspects(case.start, case.gold.frames):
                is_fault = (np.abs(spans - (suspect.start, suspect.end)) <= _NEAR).all(1).any()
                for clue in suspect.clues:
                    self._votes[clue] += 1 if is_fault else -1

    def answer(self, case: Case) -> list[Track]:
        keys = [list(track.keys or ()) for track in case.start]
        for suspect in _suspects(case.start, case.gold.frames):
            if any(self._votes[clue] > 0 for clue in suspect.clues):
                own = [key for key in keys[suspect.track] if key.frame not in suspect.dropped]
                if suspect.joined is not None:
                    own, keys[suspect.joined] = own + keys[suspect.joined], []
                keys[suspect.track] = list({key.frame: key for key in own}.values())
        return [rekeyed(t, own, case.gold.frames) for t, own in zip(case.start, keys, strict=True)]


def _suspects(tracks: Sequence[Track], frames: int) -> Iterator[_Suspect]:
    """Each whole track, each gap, each pair of tracks end to end, and each run of odd keyframes."""
    firsts = [int(track.frames[0]) for track in tracks]
    keyed = Counter(key.frame for track in tracks for key in track.keys or () if not key.outside)
    showing = Counter(frame for track in tracks for frame in track.frames.tolist())
    for number, track in enumerate(tracks):
        keys, first, last = track.keys or (), firsts[number], int(track.frames[-1])
        inner = first > 0, last < frames - 1
        is_out_of_order = first < max(firsts[:number], default=0)
        clues: tuple[Hashable, ...] = (
            ("length", inner, _bin(last - first)),
            ("order", is_out_of_order, len(tracks) - number),
        )
        yield _Suspect(clues, first, last, number, frozenset(key.frame for key in keys))

        for key, after in pairwise(keys):
            if key.outside:
                clue = "gap", _bin(after.frame - key.frame)
                yield _Suspect((clue,), key.frame, after.frame - 1, number, frozenset([key.frame]))
        for other, begins in enumerate(firsts):
            if 0 < begins - last <= _NEAR:
                clues = ("join", begins - last), ("join last", len(tracks) - other)
                yield _Suspect(clues, last + 1, begins, number, frozenset([last + 1]), other)
        odd = [key for key in _inside(keys) if 2 * keyed[key.frame] <= showing[key.frame]]
        if odd:
            clue = "odd keys", len(odd)
            yield _Suspect(
                (clue,), odd[0].frame, odd[-1].frame, number, frozenset(k.frame for k in odd)
            )


def _inside(keys: Sequence[Key]) -> Iterator[Key]:
    """The keys that neither begin nor end a stretch of boxes."""
    for before, key, after in zip(keys, keys[1:], keys[2:], strict=False):
        if not (before.outside or key.outside or after.outside):
            yield key


def _bin(frames: int) -> int:
    """Lengths within a factor of about 1.4 count as one."""
    return round(2 * math.log2(max(frames, 1)))
