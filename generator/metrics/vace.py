"""The VACE measures (Manohar et al., 2006): SFDA, and ATA in its relaxed form."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from generator.base.arrays import Ints
from generator.base.ranges import batches, expand
from generator.metrics.assignment import best_matching
from generator.metrics.counts import Counts, ratio
from generator.metrics.frame_matching import match_frames
from generator.metrics.overlaps import Overlaps
from generator.metrics.presence import Presence


class TrackPair(NamedTuple):
    """Two tracks that ATA paired: the frames on which they agree, of those where either exists."""

    gold: str
    predicted: str
    matched_frames: int
    frames: int


@dataclass(frozen=True, eq=False)
class Vace(Counts):
    pairs: tuple[TrackPair, ...]
    gold_tracks: int
    predicted_tracks: int
    frame_accuracy: float
    frames_with_boxes: int

    def figures(self) -> dict[str, float]:
        total = sum(pair.matched_frames / pair.frames for pair in self.pairs)
        return {
            "ATA": ratio(2 * total, self.gold_tracks + self.predicted_tracks),
            "ATR": ratio(total, self.gold_tracks),
            "ATP": ratio(total, self.predicted_tracks),
            "SFDA": ratio(self.frame_accuracy, self.frames_with_boxes),
        }


def count_vace(overlaps: Overlaps, hits: Overlaps, length: int) -> Vace:
    """`hits` are the overlaps that reach the threshold, in a clip of `length` frames."""
    gold, predicted = overlaps.gold, overlaps.predicted
    rows, columns, pair = hits.track_pairs
    matched = np.bincount(pair)
    either = gold.lengths[rows] + predicted.lengths[columns] - _frames_with_both(hits, length)
    chosen = best_matching(rows, columns, matched / either)
    table = np.column_stack([rows, columns, matched, either])[chosen].tolist()
    pairs = (
        TrackPair(gold.tracks[g].id, predicted.tracks[p].id, both, all_)
        for g, p, both, all_ in table
    )

    frames, boxes = np.unique(np.concatenate([gold.frames, predicted.frames]), return_counts=True)
    best = overlaps.where(match_frames(overlaps, overlaps.iou, any_tie=True))
    accuracy = float((2 * best.iou / boxes[np.searchsorted(frames, best.frames)]).sum())
    return Vace(tuple(pairs), len(gold.tracks), len(predicted.tracks), accuracy, len(frames))


def _frames_with_both(hits: Overlaps, length: int) -> Ints:
    """For each pair of tracks, the predicted one's frames inside each run of the gold one."""
    rows, columns, _ = hits.track_pairs
    predicted = Presence.of(hits.predicted.owners, hits.predicted.frames, length)
    owners, starts, stops = Presence.of(hits.gold.owners, hits.gold.frames, length).runs()
    ends = np.cumsum(hits.predicted.lengths)
    first = predicted.codes[ends - hits.predicted.lengths][columns] % length
    last = predicted.codes[ends - 1][columns] % length
    low = np.searchsorted(owners * length + stops - 1, rows * length + first)
    high = np.searchsorted(owners * length + starts, rows * length + last, "right")
    both = np.zeros(len(rows), np.int64)
    for batch in batches(high - low):
        pair, run = expand(low[batch], high[batch])
        track = columns[batch][pair]
        inside = predicted.before(track, stops[run]) - predicted.before(track, starts[run])
        np.add.at(both[batch], pair, inside)
    return both
