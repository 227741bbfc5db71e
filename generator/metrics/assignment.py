"""The heaviest one-to-one choice among weighted (row, column) pairs. Weights are positive."""

from heapq import heappop, heappush
from math import inf
from operator import itemgetter

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.base.ranges import numbered

MARGIN = 1e-9
"""Totals closer than this count as tied."""
_WIDEST_GROUP = 12  # steps from end to end; a longer chain is left to the solver


def best_matching(rows: Ints, columns: Ints, weights: Floats, margin: float = MARGIN) -> Bools:
    """Which pairs are chosen. Where several choices tie, this is any one of them."""
    chosen, undecided = settle_clear_winners(rows, columns, weights, margin)
    rest = solve(rows[undecided].tolist(), columns[undecided].tolist(), weights[undecided].tolist())
    chosen[undecided[rest]] = True
    return chosen


def settle_clear_winners(
    rows: Ints, columns: Ints, weights: Floats, margin: float = MARGIN
) -> tuple[Bools, Ints]:
    """The pairs that every best choice holds, and the indexes of those still in question.

    A pair that outweighs its best rival in its row and its best rival in its column together
    can replace both with a gain. In tracking, that settles nearly everything.
    """
    # The sum of a pair's rivals is quicker to find than the best of them, and does for a start.
    rivals = np.bincount(rows, weights)[rows] + np.bincount(columns, weights)[columns] - 2 * weights
    chosen: Bools = weights > rivals + MARGIN  # far above the rounding in those sums
    undecided = _clear_of(rows, columns, chosen)
    rows, columns = numbered(rows[undecided])[1], numbered(columns[undecided])[1]
    weights = weights[undecided]
    while len(undecided):
        in_row, in_column = _best_rival(rows, weights), _best_rival(columns, weights)
        wins = weights > in_row + in_column + margin
        keep = _clear_of(rows, columns, wins)
        if stalled := len(keep) > 0.9 * len(undecided):
            wins = _unopposed(rows, columns, weights > in_row + margin)
            wins |= _unopposed(columns, rows, weights > in_column + margin)
            keep = _clear_of(rows, columns, wins)
        chosen[undecided[wins]] = True
        undecided = undecided[keep]
        rows, columns, weights = rows[keep], columns[keep], weights[keep]
        if stalled:
            break
    return chosen, undecided


def _unopposed(choosers: Ints, options: Ints, favourites: Bools) -> Bools:
    """The favourites, in each connected group where every chooser has a different one."""
    opposed = ~_shares(choosers, favourites) | (np.bincount(options, favourites)[options] > 1)
    for _ in range(_WIDEST_GROUP):
        spread = _shares(options, _shares(choosers, opposed))
        if np.array_equal(spread, opposed):
            return favourites & ~opposed
        opposed = spread
    return np.zeros_like(favourites)


def _best_rival(groups: Ints, weights: Floats) -> Floats:
    """For each item, the greatest weight among the others of its group."""
    best, second = np.zeros((2, groups.max() + 1))
    np.maximum.at(best, groups, weights)
    rival: Floats = best[groups]
    leads = np.flatnonzero(weights == rival)
    leader = np.empty(len(best), np.int64)
    leader[groups[leads]] = leads  # of several that tie, any one
    leads = leader[groups[leads]]
    others = weights.copy()
    others[leads] = 0
    np.maximum.at(second, groups, others)
    rival[leads] = second[groups[leads]]
    return rival


def _clear_of(rows: Ints, columns: Ints, chosen: Bools) -> Ints:
    """The pairs that share neither a row nor a column with a chosen one."""
    return np.flatnonzero(~(_shares(rows, chosen) | _shares(columns, chosen)))


def _shares(groups: Ints, marked: Bools) -> Bools:
    has_mark = np.zeros(groups.max(initial=0) + 1, bool)
    has_mark[groups.compress(marked)] = True
    return has_mark.take(groups)


def solve(rows: list[int], columns: list[int], weights: list[float]) -> list[int]:
    """The indexes of a best choice, by shortest augmenting paths.

    Each search visits only the pairs that compete with its row, so a long chain of short tracks
    costs time in proportion to its length, where a dense solver would need its square in memory.
    """
    options: dict[int, list[tuple[int, float, int]]] = {}
    for index, (row, column, weight) in enumerate(zip(rows, columns, weights, strict=True)):
        # Each row also has a column of its own, ~row, which stands for staying unmatched.
        options.setdefault(row, [(~row, 0.0, -1)]).append((column, weight, index))
    price: dict[int, float] = {}
    holder: dict[int, int] = {}
    held: dict[int, tuple[int, float, int]] = {}

    for start, own in options.items():
        # Prices only rise, and a free column has none, so a free favourite needs no search.
        favourite = max(own, key=itemgetter(1))
        if favourite[0] not in holder:
            holder[favourite[0]], held[start] = start, favourite
            continue
        queue: list[tuple[float, bool, int]] = []
        reached: dict[int, tuple[float, int, tuple[int, float, int]]] = {}
        done: dict[int, float] = {}
        row, base = start, 0.0
        while True:
            for option in options[row]:
                column = option[0]
                loss = base + price.get(column, 0.0) - option[1]
                if column not in done and loss < reached.get(column, (inf,))[0]:
                    reached[column] = loss, row, option
                    heappush(queue, (loss, column in holder, column))
            loss, taken, column = heappop(queue)
            while column in done:
                loss, taken, column = heappop(queue)
            if not taken:
                break
            done[column] = loss
            row = holder[column]
            base = loss + held[row][1] - price.get(column, 0.0)
        for passed, distance in done.items():
            price[passed] = price.get(passed, 0.0) + loss - distance
        while True:
            _, row, option = reached[column]
            holder[column] = row
            column, held[row] = held.get(row, option)[0], option
            if row == start:
                break
    return sorted(index for _, _, index in held.values() if index >= 0)


def solve_if_untied(rows: list[int], columns: list[int], weights: list[float]) -> list[int] | None:
    """The best choice, or None if another is as good: it must survive a small handicap."""
    sides = len(set(rows)), len(set(columns))
    if min(sides) == len(weights) and min(weights, default=1) > MARGIN:  # none has a rival
        return list(range(len(weights)))
    if len(weights) > 1 and 1 in sides:  # only one can be chosen
        *_, second, first = sorted(weights)
        return [weights.index(first)] if first - second > MARGIN else None
    best = solve(rows, columns, weights)
    handicapped = list(weights)
    for index in best:
        handicapped[index] -= MARGIN
    return best if solve(rows, columns, handicapped) == best else None
