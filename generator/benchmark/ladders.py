"""Tasks whose levels are rungs: how far `run` climbs, and how high an agent gets."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, softmax

_MISSES = 2
"""Rungs in a row without a pass, after which a ladder is left."""
_SLOPES = np.geomspace(0.7, 4, 9)
"""By how much the log odds of a pass may fall from one rung to the next."""
_SLIP = 0.03  # the chance to fail a rung that is far too easy
_BEYOND, _STEP = 3, 0.1  # rungs
_TAIL = 0.005
"""Tails of 2.5% would hold the truth 95% of the time only on average over all agents."""


class Reach(NamedTuple):
    """The rung that is passed half the time. What lies off the ladder is None."""

    value: float | None
    low: float | None
    high: float | None


def rung_of(level: str) -> int | None:
    return int(found[1]) if (found := re.fullmatch(r"rung([1-9]\d?)", level)) else None


def climbed(rungs: Iterable[int], passed: Collection[int]) -> list[int]:
    """The rungs that are to be tried, given those that have a pass so far."""
    tried, misses = [], 0
    for rung in sorted(set(rungs)):
        if misses < _MISSES:
            tried.append(rung)
            misses = 0 if rung in passed else misses + 1
    return tried


def reach(shares: Mapping[int, Sequence[float]]) -> Reach:
    """`shares` has each rung of the ladder, with the pass rate of each instance that was tried."""
    rungs = np.array(list(shares))
    passes, tried = np.array([(sum(each), len(each)) for each in shares.values()]).T
    if not tried.any():
        return Reach(None, None, None)
    first, last = rungs.min(), rungs.max()
    heights = np.arange(first - _BEYOND, last + _BEYOND + _STEP / 2, _STEP)
    odds = _SLOPES[:, None, None] * (heights[:, None] - rungs) - np.log(1 - 2 * _SLIP)
    chances = (1 - _SLIP) * expit(odds)
    fits = np.log(chances) @ passes + np.log1p(-chances) @ (tried - passes)
    below = softmax(fits).sum(axis=0).cumsum()
    value, low, high = heights[below.searchsorted([0.5, _TAIL, 1 - _TAIL])] + [0, -_STEP, _STEP]
    # To pass or to fail everything shows a bound, and no more.
    is_bound = passes.sum() in (0, tried.sum())
    return Reach(
        round(float(value), 1) if first <= value <= last and not is_bound else None,
        round(float(min(low, last)), 1) if low >= first and passes.any() else None,
        round(float(max(high, first)), 1) if high <= last and (passes < tried).any() else None,
    )
