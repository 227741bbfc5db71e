"""Telling two look-alikes apart by where they are, and never by how they look.

With perfect boxes this is a choice between two answers, so it can be no worse than a coin. A task
needs its cue if none of these rules does better than that.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from generator.base.arrays import Floats
from generator.benchmark.auditing.case import Case
from generator.benchmark.auditing.identities import spoiled
from generator.tracks.corruptions.identity import Swap
from generator.tracks.geometry import iou
from generator.tracks.track import Track, intervals

CHANCE = 0.5
_HEAVY = 0.5  # IoU
_AROUND = 5  # frames before and after the two boxes touch

Rule = Callable[[Floats], bool]
"""From boxes (frame, left or right one, 4): does the one that begins on the left end there?"""


def _frame_to_frame(boxes: Floats, momentum: float) -> bool:
    held, speed, crossed = boxes[0], np.zeros((2, 4)), False
    for now in boxes[1:]:
        expected = held + momentum * speed
        crossed = bool(np.square(now[::-1] - expected).sum() < np.square(now - expected).sum())
        now = now[::-1] if crossed else now
        held, speed = now, 0.7 * speed + 0.3 * (now - held)
    return not crossed


def _same_row(boxes: Floats) -> bool:
    before, after = np.diff(boxes[[0, -1], :, 3])[:, 0]
    return bool(before * after > 0)


RULES: dict[str, Rule] = {
    "the nearest box": partial(_frame_to_frame, momentum=0),
    "the expected box": partial(_frame_to_frame, momentum=1),
    "the same row": _same_row,
    "they always pass": lambda _: False,
    "they always turn back": lambda _: True,
}


def answers_by_position(case: Case) -> Iterator[tuple[str, list[Track]]]:
    """Nothing unless two look-alikes, whom the annotator draws, overlap heavily in mid-clip."""
    for pair in case.look_alikes if not case.start else ():
        boxes = np.stack([case.gold[name].boxes for name in pair], axis=1)
        overlap = iou(boxes[:, 0], boxes[:, 1])
        for start, end in intervals(overlap > 0):
            span = slice(start - _AROUND, end + 1 + _AROUND)
            inside = span.start >= 0 and span.stop <= len(boxes) and not np.isnan(boxes[span]).any()
            if inside and overlap[start : end + 1].max() >= _HEAVY:
                # Sorted by place, the boxes no longer say whose they are.
                order = np.argsort(boxes[span, :, 0] + boxes[span, :, 2] + boxes[span, :, 3] / 1e4)
                unnamed = np.take_along_axis(boxes[span], order[..., None], axis=1)
                stays = bool(order[0, 0] == order[-1, 0])
                for name, rule in RULES.items():
                    wrong = rule(unnamed) != stays
                    yield name, spoiled(case, [Swap(actors=pair, frame=end + 1)] * wrong)
                return
