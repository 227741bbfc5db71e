"""Many ranges of integers at once, without a Python loop and in bounded memory."""

from collections.abc import Iterator

import numpy as np

from generator.base.arrays import Ints

BATCH = 1 << 17


def expand(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """For every value in every range [start, stop): the index of its range, and the value."""
    counts = stops - starts
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + np.repeat(stops - np.cumsum(counts), counts)


def batches(counts: Ints) -> Iterator[slice]:
    """Runs of items whose counts add up to about BATCH."""
    totals = np.cumsum(counts)
    start = 0
    while start < len(counts):
        stop = int(np.searchsorted(totals, totals[start] + BATCH, "right"))
        yield slice(start, stop)
        start = stop


def group_edges(ordered: Ints) -> Ints:
    """Where each run of equal values starts, and then the length."""
    if not len(ordered):
        return np.zeros(1, np.int64)
    return np.concatenate([[0], np.flatnonzero(np.diff(ordered)) + 1, [len(ordered)]])
