"""IDF1, IDP and IDR (Ristani et al., 2016)."""

from dataclasses import dataclass

import numpy as np

from generator.metrics.assignment import best_matching
from generator.metrics.counts import Counts, ratio
from generator.metrics.overlaps import Overlaps


@dataclass(frozen=True, eq=False)
class Identity(Counts):
    matched: int
    gold_boxes: int
    predicted_boxes: int

    def figures(self) -> dict[str, float]:
        return {
            "IDF1": ratio(2 * self.matched, self.gold_boxes + self.predicted_boxes),
            "IDP": ratio(self.matched, self.predicted_boxes),
            "IDR": ratio(self.matched, self.gold_boxes),
            "IDTP": self.matched,
            "IDFP": self.predicted_boxes - self.matched,
            "IDFN": self.gold_boxes - self.matched,
        }


def count_identity(hits: Overlaps) -> Identity:
    """`hits` are the overlaps that reach the threshold."""
    gold, predicted, pair = hits.track_pairs
    frames = np.bincount(pair).astype(float)
    matched = int(frames[best_matching(gold, predicted, frames)].sum())
    return Identity(matched, len(hits.gold.frames), len(hits.predicted.frames))
