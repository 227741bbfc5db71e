"""Which bounds overlap which, on many frames at once."""

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.base.ranges import batches, expand


def overlapping(frames: Ints, bounds: Floats, among: Bools | None = None) -> tuple[Ints, Ints]:
    """Each pair of rows whose bounds overlap on the same frame, once and in no set order.

    With `among`, only the pairs that have a row marked there.
    """
    if not len(frames) or (among is not None and not among.any()):
        return np.empty(0, np.int64), np.empty(0, np.int64)
    # Frames are laid side by side, so one sweep from left to right answers for all of them.
    shifts = (frames - frames.min()) * (np.ptp(bounds[:, ::2]) + 1)
    order = np.lexsort((bounds[:, 0], frames))
    left, top, right, bottom = np.ascontiguousarray(bounds[order].T)
    ends = np.searchsorted(left + shifts[order], right + shifts[order], "right")

    starts = np.arange(1, len(order) + 1)
    if among is not None:
        marked = np.append(0, among[order].cumsum())
        ends = np.where(marked[ends] == marked[:-1], starts, ends)

    firsts, seconds = [], []
    for rows in batches(ends - starts):
        own, others = expand(starts[rows], ends[rows])
        own += rows.start
        level = (top[own] < bottom[others]) & (top[others] < bottom[own])
        firsts.append(own[level])
        seconds.append(others[level])
    first, second = np.concatenate(firsts), np.concatenate(seconds)
    real = (left[first] < right[second]) & (left[second] < right[first])
    if among is not None:
        real &= among[order[first]] | among[order[second]]
    return order[first[real]], order[second[real]]
