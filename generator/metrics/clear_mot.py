"""CLEAR MOT (Bernardin and Stiefelhagen, 2008), counted as TrackEval counts it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from generator.base.arrays import Bools, Ints
from generator.base.ranges import group_edges, stable_order
from generator.metrics.assignment import solve_if_untied
from generator.metrics.counts import Counts, ratio
from generator.metrics.frame_matching import match_whole_frame, pairs_on
from generator.metrics.overlaps import EPSILON, Overlaps

_CONTINUITY_BONUS = 1000


class IdSwitch(NamedTuple):
    """On this frame, a gold track is matched to another predicted track than it last was."""

    frame: int
    gold: str
    before: str
    after: str


@dataclass(frozen=True, eq=False)
class Clear(Counts):
    true_positives: int
    false_positives: int
    false_negatives: int
    iou_sum: float
    switches: tuple[IdSwitch, ...]
    fragmentations: int
    mostly_tracked: int
    partly_tracked: int
    mostly_lost: int

    def figures(self) -> dict[str, float]:
        earned = self.true_positives - self.false_positives - len(self.switches)
        return {
            "MOTA": ratio(earned, self.true_positives + self.false_negatives),
            "MOTP": ratio(self.iou_sum, self.true_positives),
            "TP": self.true_positives,
            "FP": self.false_positives,
            "FN": self.false_negatives,
            "IDSW": len(self.switches),
            "Frag": self.fragmentations,
            "MT": self.mostly_tracked,
            "PT": self.partly_tracked,
            "ML": self.mostly_lost,
        }


def match_clear(overlaps: Overlaps, threshold: float) -> tuple[Overlaps, Ints]:
    """The matched boxes, by gold track and then by frame, and each one's step in time.

    A frame with one side empty interrupts nothing, so steps are counted without those.
    """
    gold, predicted = overlaps.gold, overlaps.predicted
    close = overlaps.where(overlaps.iou >= threshold - EPSILON)
    first, second = (side.frames[group_edges(side.frames)[:-1]] for side in (gold, predicted))
    shared = np.intersect1d(first, second, assume_unique=True)
    steps = np.searchsorted(shared, close.frames)
    matches = np.flatnonzero(_match(close, steps))
    matches = matches[stable_order(close.gold_owners[matches])]
    return close.where(matches), steps[matches]


def count_clear(overlaps: Overlaps, threshold: float) -> Clear:
    gold, predicted = overlaps.gold, overlaps.predicted
    matches, steps = match_clear(overlaps, threshold)
    tracks, partners = matches.gold_owners, matches.predicted_owners
    same_track = np.diff(tracks) == 0

    changes = np.flatnonzero(same_track & (np.diff(partners) != 0)) + 1
    changes = changes[np.argsort(matches.rows[changes])]
    columns = (matches.frames[changes], tracks[changes], partners[changes - 1])
    switches = tuple(
        IdSwitch(
            frame, gold.tracks[track].id, predicted.tracks[before].id, predicted.tracks[after].id
        )
        for frame, track, before, after in np.column_stack([*columns, partners[changes]]).tolist()
    )
    tracked = np.bincount(tracks, minlength=len(gold.tracks)) / np.maximum(gold.lengths, 1)
    mostly, lost = int((tracked > 0.8).sum()), int((tracked < 0.2).sum())
    return Clear(
        true_positives=len(tracks),
        false_positives=len(predicted.frames) - len(tracks),
        false_negatives=len(gold.frames) - len(tracks),
        iou_sum=float(matches.iou.sum()),
        switches=switches,
        fragmentations=int((same_track & (np.diff(steps) > 1)).sum()),
        mostly_tracked=mostly,
        partly_tracked=len(gold.tracks) - mostly - lost,
        mostly_lost=lost,
    )


def _match(close: Overlaps, steps: Ints) -> Bools:
    """On each frame, keep the pairs of the frame before, and match the rest by IoU."""
    rows, columns = close.rows, close.columns
    contested = (np.bincount(rows)[rows] > 1) | (np.bincount(columns)[columns] > 1)
    if not contested.any():
        return ~contested
    earlier = _same_pair_one_step_earlier(close, steps)
    # A loop reads these bytes faster than it would the array that shares them.
    flags = bytearray(np.append(~contested, False))  # index -1 stands for no pair
    matched = np.frombuffer(flags, bool)
    undecided = np.flatnonzero(contested)
    # Columns are made negative, so that one set can hold them with the rows.
    pairs = np.column_stack([undecided, rows[undecided], ~columns[undecided], earlier[undecided]])
    for start, stop in pairwise(group_edges(steps[undecided]).tolist()):
        part = pairs[start:stop].tolist()
        taken = set()
        for index, row, column, before in part:
            if flags[before]:
                flags[index] = True
                taken.add(row)
                taken.add(column)
        free = [i for i, row, column, _ in part if row not in taken and column not in taken]
        if len(free) < 2:
            found: list[int] | None = list(range(len(free)))
        else:
            found = solve_if_untied(*(each[free].tolist() for each in (rows, columns, close.iou)))
        if found is None:
            whole = pairs_on(close, close.frames[free[0]])
            weights = _CONTINUITY_BONUS * matched[earlier[whole]] + close.iou[whole]
            matched[whole] = match_whole_frame(close, whole, weights)
        for index in found or ():
            flags[free[index]] = True
    return matched[:-1]


def _same_pair_one_step_earlier(close: Overlaps, steps: Ints) -> Ints:
    *_, pair = close.track_pairs
    order = stable_order(pair)
    follows = (np.diff(pair[order]) == 0) & (np.diff(steps[order]) == 1)
    earlier = np.full(len(pair), -1)
    earlier[order[1:][follows]] = order[:-1][follows]
    return earlier
