"""CLEAR MOT (Bernardin and Stiefelhagen, 2008), counted as TrackEval counts it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from generator.base.arrays import Bools, Ints
from generator.metrics.assignment import solve_if_untied
from generator.metrics.counts import Counts, ratio
from generator.metrics.frame_matching import match_whole_frame, pairs_on
from generator.metrics.overlaps import EPSILON, Overlaps
from generator.metrics.ranges import group_edges

_CONTINUITY_BONUS = 1000


class Switch(NamedTuple):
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
    switches: tuple[Switch, ...]
    fragmentations: int
    mostly_tracked: int
    partly_tracked: int
    mostly_lost: int

    @property
    def mota(self) -> float:
        earned = self.true_positives - self.false_positives - len(self.switches)
        return ratio(earned, self.true_positives + self.false_negatives)

    def figures(self) -> dict[str, float]:
        return {
            "MOTA": self.mota,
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


def count_clear(overlaps: Overlaps, threshold: float) -> Clear:
    gold, predicted = overlaps.gold, overlaps.predicted
    close = overlaps.where(overlaps.iou >= threshold - EPSILON)
    # A frame with one side empty interrupts nothing, so time is counted without those.
    first, second = (side.frames[group_edges(side.frames)[:-1]] for side in (gold, predicted))
    shared = np.intersect1d(first, second, assume_unique=True)
    steps = np.searchsorted(shared, close.frames)
    matches = np.flatnonzero(_match(close, steps))
    matches = matches[np.argsort(gold.owners[close.rows[matches]], kind="stable")]
    tracks, partners = gold.owners[close.rows[matches]], predicted.owners[close.columns[matches]]
    same_track = np.diff(tracks) == 0

    changes = np.flatnonzero(same_track & (np.diff(partners) != 0)) + 1
    changes = changes[np.argsort(matches[changes])]
    columns = (close.frames[matches[changes]], tracks[changes], partners[changes - 1])
    switches = tuple(
        Switch(
            frame, gold.tracks[track].id, predicted.tracks[before].id, predicted.tracks[after].id
        )
        for frame, track, before, after in np.column_stack([*columns, partners[changes]]).tolist()
    )
    tracked = np.bincount(tracks, minlength=len(gold.tracks)) / np.maximum(gold.lengths, 1)
    mostly, lost = int((tracked > 0.8).sum()), int((tracked < 0.2).sum())
    return Clear(
        true_positives=len(matches),
        false_positives=len(predicted.frames) - len(matches),
        false_negatives=len(gold.frames) - len(matches),
        iou_sum=float(close.iou[matches].sum()),
        switches=switches,
        fragmentations=int((same_track & (np.diff(steps[matches]) > 1)).sum()),
        mostly_tracked=mostly,
        partly_tracked=len(gold.tracks) - mostly - lost,
        mostly_lost=lost,
    )


def _match(close: Overlaps, steps: Ints) -> Bools:
    """On each frame, keep the pairs of the frame before, and match the rest by IoU."""
    rows, columns = close.rows, close.columns
    contested = (np.bincount(rows)[rows] > 1) | (np.bincount(columns)[columns] > 1)
    matched = np.append(~contested, False)  # index -1 stands for no pair
    if not contested.any():
        return matched[:-1]
    earlier = _same_pair_one_step_earlier(close, steps)
    undecided = np.flatnonzero(contested)
    for start, stop in pairwise(group_edges(steps[undecided]).tolist()):
        part = undecided[start:stop]
        kept = part[matched[earlier[part]]]
        matched[kept] = True
        taken_rows, taken_columns = set(rows[kept].tolist()), set(columns[kept].tolist())
        pairs = zip(part.tolist(), rows[part].tolist(), columns[part].tolist(), strict=True)
        free = [i for i, row, col in pairs if row not in taken_rows and col not in taken_columns]
        if not free:
            continue
        found = solve_if_untied(*(values[free].tolist() for values in (rows, columns, close.iou)))
        if found is None:
            whole = pairs_on(close, close.frames[part[0]])
            weights = _CONTINUITY_BONUS * matched[earlier[whole]] + close.iou[whole]
            matched[whole] = match_whole_frame(close, whole, weights)
        else:
            matched[[free[index] for index in found]] = True
    return matched[:-1]


def _same_pair_one_step_earlier(close: Overlaps, steps: Ints) -> Ints:
    *_, pair = close.track_pairs
    order = np.argsort(pair, kind="stable")
    follows = (np.diff(pair[order]) == 0) & (np.diff(steps[order]) == 1)
    earlier = np.full(len(pair), -1)
    earlier[order[1:][follows]] = order[:-1][follows]
    return earlier
