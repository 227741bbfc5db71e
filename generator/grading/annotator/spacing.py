"""The best frames for a fixed number of keyframes."""

import numpy as np

from generator.base.arrays import Floats, Ints
from generator.tracks.geometry import iou

_CANDIDATES = 26


def best_frames(boxes: Floats, frames: Ints, count: int) -> list[int]:
    """Among `frames`, with both ends: those whose interpolation loses the least IoU."""
    if count >= len(frames) or count < 2:
        return [int(frame) for frame in frames[:count]]
    spots = frames[
        np.unique(np.linspace(0, len(frames) - 1, max(_CANDIDATES, 2 * count)).astype(int))
    ]
    loss = np.full((len(spots), len(spots)), np.inf)
    for index, start in enumerate(spots[:-1]):
        ends, onward = spots[index + 1 :, None], frames[frames >= start]
        share = (onward - start) / (ends - start)
        drawn = boxes[start] + (boxes[ends] - boxes[start]) * np.minimum(share, 1)[..., None]
        loss[index, index + 1 :] = ((1 - iou(drawn, boxes[onward])) * (share <= 1)).sum(axis=1)

    total, steps = loss[0], []
    for _ in range(count - 2):
        options = total[:, None] + loss
        steps.append(options.argmin(axis=0))
        total = options.min(axis=0)
    chosen = [len(spots) - 1]
    for step in reversed(steps):
        chosen.append(int(step[chosen[-1]]))
    return [int(spots[index]) for index in (0, *reversed(chosen))]
