"""HOTA (Luiten et al., 2021), averaged over 19 IoU thresholds."""

from dataclasses import dataclass

import numpy as np

from generator.base.arrays import Floats
from generator.metrics.counts import Counts
from generator.metrics.frame_matching import match_frames
from generator.metrics.overlaps import EPSILON, Overlaps

THRESHOLDS = np.arange(0.05, 0.99, 0.05)


@dataclass(frozen=True, eq=False)
class Hota(Counts):
    gold_boxes: int
    predicted_boxes: int
    sums: Floats
    """For each threshold: matches, and their IoU, association accuracy, recall and precision."""

    def figures(self) -> dict[str, float]:
        return {name: float(values.mean()) for name, values in self.by_threshold().items()}

    def by_threshold(self) -> dict[str, Floats]:
        matches, overlap = self.sums[:, 0], self.sums[:, 1]
        association, recall, precision = self.sums[:, 2:].T / np.maximum(matches, 1)
        detection = matches / np.maximum(self.gold_boxes + self.predicted_boxes - matches, 1)
        return {
            "HOTA": np.sqrt(detection * association),
            "DetA": detection,
            "AssA": association,
            "LocA": np.where(matches > 0, overlap / np.maximum(matches, 1), 1),
            "DetRe": matches / max(self.gold_boxes, 1),
            "DetPr": matches / max(self.predicted_boxes, 1),
            "AssRe": recall,
            "AssPr": precision,
        }


def count_hota(overlaps: Overlaps) -> Hota:
    gold, predicted, pair = overlaps.track_pairs
    gold_length = overlaps.gold.lengths[gold]
    predicted_length = overlaps.predicted.lengths[predicted]
    lengths = gold_length + predicted_length

    rows, columns, iou = overlaps.rows, overlaps.columns, overlaps.iou
    rivalry = np.bincount(columns, iou)[columns] + np.bincount(rows, iou)[rows] - iou
    together = np.bincount(pair, np.where(rivalry > EPSILON, iou / rivalry, 0))
    alignment = together / (lengths - together)
    chosen = match_frames(overlaps, alignment[pair] * iou)

    best_first = np.flatnonzero(chosen)[np.argsort(-iou.compress(chosen))]
    pair, iou = pair[best_first], iou[best_first]
    sums = []
    for reach in np.searchsorted(-iou, EPSILON - THRESHOLDS, "right").tolist():
        count = np.bincount(pair[:reach], minlength=len(lengths))
        shares = (count / whole for whole in (lengths - count, gold_length, predicted_length))
        sums.append([reach, iou[:reach].sum(), *((count * share).sum() for share in shares)])
    return Hota(len(overlaps.gold.frames), len(overlaps.predicted.frames), np.array(sums))
