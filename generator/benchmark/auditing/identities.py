"""The solution with a chosen number of ID switches. Each gives None if the clip has no room."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

import numpy as np

from generator.base.arrays import Ints
from generator.base.seeds import stream
from generator.benchmark.auditing.case import Case
from generator.tracks.corruptions import corrupt
from generator.tracks.corruptions.base import Corruption
from generator.tracks.corruptions.identity import Fragment, Swap
from generator.tracks.moments import find_events
from generator.tracks.track import Track

_TELLING = 10  # frames on each side of a switch on which the object is clear of others


def spoiled(case: Case, corruptions: Iterable[Corruption]) -> list[Track]:
    return list(corrupt(case.gold, case.solution.tracks, corruptions)[0])


def fragmented(case: Case, count: int) -> list[Track] | None:
    """So many objects each go on under a new track from half way."""
    middles = {name: _inner_frames(case, name) for name in case.targets}
    cuts = [
        Fragment(actor=name, frame=int(f[len(f) // 2])) for name, f in middles.items() if len(f)
    ]
    return spoiled(case, cuts[:count]) if len(cuts) >= count else None


def swapped(case: Case, count: int) -> list[Track] | None:
    """So many pairs exchange tracks where they come closest."""
    swaps, taken = [], set[str]()
    for _, frame, pair in sorted(_meetings(case)):
        if taken.isdisjoint(pair):
            swaps.append(Swap(actors=pair, frame=frame))
            taken.update(pair)
    return spoiled(case, swaps[:count]) if len(swaps) >= count else None


def new_tracks_after_gaps(case: Case, count: int, per_label: bool) -> list[Track] | None:
    """So many times, for each label or in all, an object comes back under a new track."""
    gaps = [
        (gap.end + 1, name)
        for name in case.targets
        for gap in find_events(case.gold, "gap", name)
        if gap.details.get("cause") == "hidden" and gap.end + 1 in _inner_frames(case, name)
    ]
    stream("audit", "gaps", case.seed).shuffle(gaps)
    used, cuts = Counter[str](), []
    for frame, name in gaps:
        if used[group := case.gold[name].label if per_label else ""] < count:
            used[group] += 1
            cuts.append(Fragment(actor=name, frame=frame))
    return spoiled(case, cuts) if count in used.values() else None


def _inner_frames(case: Case, name: str) -> Ints:
    """Frames with a box, on which a change of track is sure to be counted."""
    reference = case.reference
    rows = reference.boxes.rows_of(reference.index[name])
    clear = np.cumsum(reference.counted[rows] & ~reference.crowded[rows])
    inner: Ints = reference.boxes.frames[rows][(clear > _TELLING) & (clear[-1] - clear > _TELLING)]
    return inner


def _meetings(case: Case) -> Iterator[tuple[float, int, tuple[str, str]]]:
    inner = {name: _inner_frames(case, name) for name in case.targets}
    for first, second in combinations(case.targets, 2):
        one, other = case.gold[first], case.gold[second]
        frames = np.intersect1d(inner[first], inner[second])
        frames = frames[~one.outside[frames - 1] & ~other.outside[frames - 1]]
        if one.label == other.label and len(frames):
            distances = np.abs(one.boxes[frames] - other.boxes[frames]).sum(axis=1)
            yield float(distances.min()), int(frames[distances.argmin()]), (first, second)
