"""Which bounds overlap which, on many frames at once."""

import numpy as np

from generator.base.arrays import Bools, Floats, Ints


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

    rows = np.arange(len(order))
    if among is not None:
        marked = np.append(0, among[order].cumsum())
        rows = rows[marked[ends] > marked[rows]]
    firsts, seconds = [rows[:0]], [rows[:0]]
    for ahead in range(1, int((ends[rows] - rows).max(initial=0))):
        rows = rows[ends[rows] > rows + ahead]
        level = (top[rows] < bottom[rows + ahead]) & (top[rows + ahead] < bottom[rows])
        firsts.append(rows[level])
        seconds.append(firsts[-1] + ahead)
    first, second = np.concatenate(firsts), np.concatenate(seconds)
    real = (left[first] < right[second]) & (left[second] < right[first])
    if among is not None:
        real &= among[order[first]] | among[order[second]]
    return order[first[real]], order[second[real]]
