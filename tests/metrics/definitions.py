"""Slow, dense readings of the definitions."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from generator.tracks.geometry import iou


def best_total(weights):
    return weights[linear_sum_assignment(-weights)].sum()


def slow_alta(gold, predicted, length, horizon):
    def window(tracks, centre):
        near = (
            {f: box for f, box in zip(t.frames, t.boxes, strict=True) if abs(f - centre) <= horizon}
            for t in tracks
        )
        return [boxes for boxes in near if boxes]

    def agreement(a, b):
        both = a.keys() & b.keys()
        boxes = (np.reshape([side[f] for f in both], (-1, 4)) for side in (a, b))
        return (iou(*boxes) >= 0.5).sum() / len(a | b)

    total = tracks = 0
    for centre in range(length):
        first, second = window(gold, centre), window(predicted, centre)
        weights = [agreement(a, b) for a in first for b in second]
        total += best_total(np.reshape(weights, (len(first), len(second))))
        tracks += (len(first) + len(second)) / 2
    return total / tracks if tracks else 0
