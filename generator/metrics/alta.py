"""ALTA (Valmadre et al., 2021): ATA within a window of frames around each frame."""

from dataclasses import dataclass

import numpy as np

from generator.base.arrays import Floats
from generator.base.ranges import batches, expand, numbered
from generator.metrics.assignment import best_matching
from generator.metrics.counts import Counts, ratio
from generator.metrics.overlaps import Overlaps
from generator.metrics.presence import Presence
from generator.metrics.vace import Vace


@dataclass(frozen=True, eq=False)
class Alta(Counts):
    """For each horizon, means over the windows: the matched overlap, and the number of tracks."""

    overlap: Floats
    tracks: Floats

    def values(self) -> list[float]:
        return list(map(ratio, self.overlap.tolist(), self.tracks.tolist()))


def count_alta(hits: Overlaps, length: int, horizons: tuple[float, ...], whole: Vace) -> Alta:
    means = np.zeros((len(horizons), 2))
    windows = None
    for row, horizon in zip(means, horizons, strict=True):
        if horizon >= length - 1:  # every window is the whole clip
            tracks = (whole.gold_tracks + whole.predicted_tracks) / 2
            row[:] = whole.figures()["ATA"] * tracks, tracks
        else:
            widest = max(each for each in horizons if each < length - 1)
            windows = windows or _Windows(hits, length, int(widest))
            row[:] = windows.overlap(int(horizon)) / length, windows.tracks(int(horizon)) / length
    return Alta(means[:, 0], means[:, 1])


class _Windows:
    """Sums over all windows. A pair of tracks is visited only in windows where it has a hit."""

    def __init__(self, hits: Overlaps, length: int, widest: int) -> None:
        self.rows, self.columns, pair = hits.track_pairs
        self.boxes, self.length = hits, length
        self.gold = Presence.of(hits.gold.owners, hits.gold.frames, length)
        self.predicted = Presence.of(hits.predicted.owners, hits.predicted.frames, length)
        self.hits = Presence.of(pair, hits.frames, length)
        self.either = self._frames_with_either(2 * widest)
        # Short windows are full of ties. Any choice gives the same sum, and a hint spares a search.
        closeness = np.bincount(pair, hits.iou)
        self.hints = 1e-12 * closeness / closeness.max(initial=1)

    def tracks(self, horizon: int) -> float:
        runs = (side.runs(horizon) for side in (self.gold, self.predicted))
        return sum(int((stops - starts).sum()) for _, starts, stops in runs) / 2

    def overlap(self, horizon: int) -> float:
        if not horizon:  # each window is one frame, on which every hit scores 1
            _, _, pair = self.boxes.track_pairs
            weights = 1 + self.hints[pair]
            return float(best_matching(self.boxes.rows, self.boxes.columns, weights, 0).sum())
        pairs, starts, stops = self.hits.runs(horizon)
        load = np.zeros(self.length + 1, np.int64)
        np.add.at(load, starts, 1)
        np.add.at(load, stops, -1)
        total = 0.0
        for batch in batches(np.cumsum(load)):
            live = np.flatnonzero((starts < batch.stop) & (stops > batch.start))
            run, centre = expand(
                np.maximum(starts[live], batch.start), np.minimum(stops[live], batch.stop)
            )
            pair = pairs[live][run]
            low = pair * self.length + np.maximum(centre - horizon, 0)
            high = pair * self.length + np.minimum(centre + horizon + 1, self.length)
            weights = self.hits.between(low, high) / self.either.between(low, high)
            # A track in one window and the same track in another are unrelated vertices.
            width, window = batch.stop - batch.start, centre - batch.start
            rows, columns = (
                numbered(numbered(tracks[pairs[live]])[1][run] * width + window)[1]
                for tracks in (self.rows, self.columns)
            )
            chosen = best_matching(rows, columns, weights + self.hints[pair], margin=0)
            total += float(weights.compress(chosen).sum())
        return total

    def _frames_with_either(self, reach: int) -> Presence:
        """For each pair, the frames within reach of a hit on which either track exists."""
        pairs, starts, stops = self.hits.runs(reach)
        codes = [np.empty(0, np.int64)]
        for side, tracks in ((self.gold, self.rows[pairs]), (self.predicted, self.columns[pairs])):
            run, index = expand(side.before(tracks, starts), side.before(tracks, stops))
            codes.append(side.codes[index] + ((pairs - tracks) * self.length)[run])
        merged = np.sort(np.concatenate(codes), kind="stable")
        return Presence(merged[np.diff(merged, prepend=-1) != 0], self.length)
