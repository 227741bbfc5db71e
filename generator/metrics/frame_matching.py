"""Match boxes within frames, breaking ties as TrackEval does."""

from itertools import pairwise

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.base.ranges import group_edges
from generator.metrics.assignment import settle_clear_winners, solve, solve_if_untied
from generator.metrics.overlaps import Overlaps

FEW_PAIRS = 20_000
"""Up to here, plain Python is done before scipy would be imported."""
MAX_MATRIX = 4_000_000


def match_frames(overlaps: Overlaps, weights: Floats, *, any_tie: bool = False) -> Bools:
    """The heaviest matching on each frame. With `any_tie`, only its total weight matters."""
    chosen, undecided = settle_clear_winners(overlaps.rows, overlaps.columns, weights)
    frames = overlaps.frames
    for start, stop in pairwise(group_edges(frames[undecided]).tolist()):
        part = undecided[start:stop]
        if len(undecided) <= FEW_PAIRS:
            solver = solve if any_tie else solve_if_untied
            found = solver(*_as_lists(overlaps, part, weights[part]))
            if found is not None:
                chosen[part[found]] = True
                continue
        whole = pairs_on(overlaps, frames[part[0]])
        chosen[whole] = match_whole_frame(overlaps, whole, weights[whole])
    return chosen


def pairs_on(overlaps: Overlaps, frame: int) -> slice:
    return slice(*overlaps.frames.searchsorted([frame, frame + 1]))


def match_whole_frame(overlaps: Overlaps, pairs: slice, weights: Floats) -> Bools:
    """Which tied matching scipy picks depends on the whole matrix, so it gets TrackEval's."""
    frame = overlaps.frames[pairs.start]
    gold, predicted = overlaps.gold.rows_on(frame), overlaps.predicted.rows_on(frame)
    if len(gold) * len(predicted) > MAX_MATRIX:
        return np.isin(np.arange(len(weights)), solve(*_as_lists(overlaps, pairs, weights)))

    from scipy.optimize import linear_sum_assignment

    rows, columns = overlaps.rows[pairs] - gold.start, overlaps.columns[pairs] - predicted.start
    costs = np.zeros((len(gold), len(predicted)))
    costs[rows, columns] = -weights
    partner = np.full(len(gold), -1)
    matched_rows, matched_columns = linear_sum_assignment(costs)
    partner[matched_rows] = matched_columns
    chosen: Bools = partner[rows] == columns
    return chosen


def _as_lists(
    overlaps: Overlaps, pairs: Ints | slice, weights: Floats
) -> tuple[list[int], list[int], list[float]]:
    return overlaps.rows[pairs].tolist(), overlaps.columns[pairs].tolist(), weights.tolist()
