"""Means with 95% intervals, for values that come in groups. See docs/reference/reports.md.

Attempts at one task are alike, so a thousand of them tell no more of other tasks than one does.
An interval therefore rests on the groups' means, each weighted by its group's size.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv

from generator.base.arrays import Floats, Ints

_TAIL = 0.025
_NO_SPREAD = 1e-9


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float


def bounded_mean(values: Floats, groups: Ints, least: float, most: float) -> Estimate:
    """The mean of values that lie between `least` and `most`.

    Each end allows for one more group, unseen, that sits at that bound. So the interval stays
    within the bounds and never shrinks to a point. Where each group is all at one bound or the
    other, and the groups are of one size, it is Clopper and Pearson's exact interval.
    """
    means, sizes = _grouped(values, groups)
    span = most - least
    shares = (means - least) / span
    low, high = _lower_end(shares, sizes), 1 - _lower_end(1 - shares, sizes)
    return Estimate(float(values.mean()), least + span * low, least + span * high)


def all_drawn(wanted: Ints, among: Ints, draws: int) -> Floats:
    """The chance that `draws` picks without replacement are all wanted: C(w, k) / C(n, k)."""
    taken = np.arange(draws)
    chances = np.maximum(wanted[:, None] - taken, 0) / (among[:, None] - taken)
    return np.prod(chances, axis=1, dtype=np.float64)  # type: ignore[no-any-return]


def _grouped(values: Floats, groups: Ints) -> tuple[Floats, Floats]:
    _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    return np.bincount(group, values) / sizes, sizes.astype(np.float64)


def _effective_count(sizes: Floats) -> float:
    """How many groups of one size would tell as much (Kish)."""
    return float(sizes.sum() ** 2 / (sizes**2).sum())


def _lower_end(shares: Floats, sizes: Floats) -> float:
    """Gaffke's bound, with a beta distribution fitted to the Dirichlet-weighted mean."""
    count = _effective_count(sizes)
    shares, sizes = np.append(shares, 0), np.append(sizes, sizes.sum() / count)
    mean = float(np.average(shares, weights=sizes))
    if mean <= _NO_SPREAD:
        return 0.0
    spread = (((shares - mean) * sizes / sizes.sum()) ** 2).sum()
    variance = spread * (count + 1) / (count + 2)
    strength = mean * (1 - mean) / variance - 1
    return float(betaincinv(mean * strength, (1 - mean) * strength, _TAIL))
