"""The heaviest one-to-one choice among weighted (row, column) pairs. Weights are positive."""

from heapq import heappop, heappush
from math import inf

import numpy as np

from generator.base.arrays import Bools, Floats, Ints

MARGIN = 1e-9
"""Totals closer than this count as tied."""


def best_matching(rows: Ints, columns: Ints, weights: Floats) -> Bools:
    """Which pairs are chosen. Where several choices tie, this is any one of them."""
    chosen, undecided = settle_clear_winners(rows, columns, weights)
    rest = solve(rows[undecided].tolist(), columns[undecided].tolist(), weights[undecided].tolist())
    chosen[undecided[rest]] = True
    return chosen


def settle_clear_winners(rows: Ints, columns: Ints, weights: Floats) -> tuple[Bools, Ints]:
    """The pairs that every best choice holds, and the indexes of those still in question.

    A pair that outweighs its best rival in its row and its best rival in its column together
    can replace both with a gain. In tracking, that settles nearly everything.
    """
    chosen = np.zeros(len(rows), bool)
    undecided: Ints = np.arange(len(rows))
    while len(undecided):
        wins = weights > _best_rival(rows, weights) + _best_rival(columns, weights) + MARGIN
        chosen[undecided[wins]] = True
        keep = np.flatnonzero(~(_shares(rows, wins) | _shares(columns, wins)))
        stalled = len(keep) > 0.9 * len(undecided)
        undecided = undecided[keep]
        rows, columns, weights = rows[keep], columns[keep], weights[keep]
        if stalled:
            break
    return chosen, undecided


def _best_rival(groups: Ints, weights: Floats) -> Floats:
    """For each item, the greatest weight among the others of its group."""
    best, second = np.zeros((2, groups.max() + 1))
    np.maximum.at(best, groups, weights)
    leads = weights == best[groups]
    np.maximum.at(second, groups, np.where(leads, 0, weights))
    alone = leads & (np.bincount(groups, leads)[groups] == 1)
    rival: Floats = np.where(alone, second[groups], best[groups])
    return rival


def _shares(groups: Ints, marked: Bools) -> Bools:
    shares: Bools = np.bincount(groups, marked)[groups] > 0
    return shares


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

    for start in options:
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
    best = solve(rows, columns, weights)
    handicapped = list(weights)
    for index in best:
        handicapped[index] -= MARGIN
    return best if solve(rows, columns, handicapped) == best else None
