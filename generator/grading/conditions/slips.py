"""The stretches in which submitted tracks are wrong, whichever track or gesture made them."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from generator.base.arrays import Bools, Ints
from generator.grading.attempt import Attempt
from generator.grading.reference import ON_OBJECT, share_inside
from generator.metrics.assignment import best_matching
from generator.metrics.overlaps import Overlaps

_INSIDE = 0.8
"""The share of a tighter box that lies in the true one."""


class Slip(NamedTuple):
    """An object has no right box, a box is on nothing, or an object and a track part ways."""

    kind: Literal["lost", "false", "switch"]
    frames: Ints
    """For a switch, the last frame before it and the first after it."""
    actors: tuple[int, ...]
    """Their numbers in gold. For a false box, those that its track is on, then or next."""
    tracks: tuple[int, ...]


def find_slips(attempt: Attempt, iou: float, within: int, tighter: bool) -> list[Slip]:
    """Those of more than `within` frames, in frame order. `tighter` boxes are right too."""
    reference, met = attempt.reference, attempt.counted_met
    is_right = met.iou >= iou - 1e-9
    if tighter:
        is_right |= (met.iou >= ON_OBJECT) & (share_inside(met) >= _INSIDE)
    # Where nobody knows what shows of an object, any box on it will do, or none.
    doubtful = reference.doubtful
    met = met.where(is_right | doubtful[met.rows])
    met = met.where(best_matching(met.rows, met.columns, met.iou + ~doubtful[met.rows]))

    lost, false = reference.counted & ~doubtful, attempt.counted.copy()
    lost[met.rows], false[met.columns] = False, False
    slips = [
        Slip("lost", frames, (actor,), ())
        for actor, frames in _stretches(
            reference.boxes.owners, reference.boxes.frames, lost, within
        )
    ]
    near = attempt.met.where(attempt.met.iou >= ON_OBJECT)
    for track, frames in _stretches(attempt.boxes.owners, attempt.boxes.frames, false, within):
        own = near.where(near.predicted_owners == track)
        before, after = own.frames[own.frames < frames[0]], own.frames[own.frames > frames[-1]]
        low, high = before.max(initial=-1), after.min(initial=reference.gold.frames)
        actors = np.unique(own.gold_owners[(own.frames >= low) & (own.frames <= high)])
        slips.append(Slip("false", frames, tuple(actors.tolist()), (track,)))
    slips += _switches(met.where(~(reference.crowded | doubtful)[met.rows]), within)
    return sorted(slips, key=lambda slip: int(slip.frames[0]))


def _stretches(owners: Ints, frames: Ints, bad: Bools, within: int) -> Iterator[tuple[int, Ints]]:
    """Each owner's bad frames. A short good spell between them does not end a stretch."""
    order = np.lexsort((frames[bad], owners[bad]))
    owners, frames = owners[bad][order], frames[bad][order]
    breaks = np.flatnonzero((np.diff(owners) != 0) | (np.diff(frames) > within + 1)) + 1
    for own, stretch in zip(np.split(owners, breaks), np.split(frames, breaks), strict=True):
        if len(stretch) > within:
            yield int(own[0]), stretch


def _switches(met: Overlaps, within: int) -> Iterator[Slip]:
    """An object that changes its track, and then a track that changes its object."""
    actors, tracks = met.gold_owners, met.predicted_owners
    # A box that slides past a neighbour is matched with it for a moment.
    _, pairs, counts = np.unique(
        actors * (1 << 32) + tracks, return_inverse=True, return_counts=True
    )
    lasting = np.flatnonzero(counts[pairs] > within)
    for same, other in ((actors, tracks), (tracks, actors)):
        rows = lasting[np.lexsort((met.frames[lasting], same[lasting]))]
        for at in np.flatnonzero((np.diff(same[rows]) == 0) & (np.diff(other[rows]) != 0)):
            both = rows[at : at + 2]
            yield Slip(
                "switch",
                met.frames[both],
                *(tuple(each[both].tolist()) for each in (actors, tracks)),
            )
