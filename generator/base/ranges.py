"""Many ranges of integers at once, without a Python loop and in bounded memory."""

from collections.abc import Iterator

import numpy as np

from generator.base.arrays import Ints

BATCH = 1 << 14
"""Arrays of this length stay in the processor's cache, and need no fresh pages of memory."""
_LARGEST_TABLE = 1 << 22


def expand(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """For every value in every range [start, stop): the index of its range, and the value."""
    counts = stops - starts
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (stops - np.cumsum(counts)).take(owners)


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


def groups(keys: Ints) -> list[Ints]:
    """The rows that have each key, in the order of the keys."""
    order = np.argsort(keys, stable=True)
    return np.split(order, group_edges(keys[order])[1:-1]) if len(keys) else []


def stable_order(codes: Ints) -> Ints:
    """`argsort` for numbers from 0. Numpy sorts 16-bit ones by radix, which is far quicker."""
    return np.argsort(
        codes.astype(np.uint16) if codes.max(initial=0) < 2**16 else codes, stable=True
    )


def fits_a_table(codes: Ints) -> bool:
    """Whether an array with a place for every number up to the greatest code is worth its size."""
    return bool(codes.max(initial=0) < min(_LARGEST_TABLE, 200 * len(codes)))


def numbered(codes: Ints) -> tuple[Ints, Ints]:
    """The distinct codes in order, and each code's place among them. Codes are 0 or more."""
    if not fits_a_table(codes):
        return np.unique(codes, return_inverse=True)
    size = codes.max() + 1
    used, places = np.zeros(size, bool), np.empty(size, np.int32)
    used[codes] = True
    distinct = np.flatnonzero(used)
    places[distinct] = np.arange(len(distinct))
    return distinct, places[codes].astype(np.int64)
