"""The numbers that tracks go by in the tool, and so in messages and on pages."""

from itertools import count

import numpy as np

from generator.grading.reference import HIT
from generator.metrics.assignment import best_matching
from generator.metrics.overlaps import Overlaps
from generator.tracks.table import BoxTable
from generator.tracks.track import Annotation


def start_numbers(start: Annotation) -> list[str]:
    """As CVAT shows them and instructions refer to them: from 1, in the file's order."""
    return [str(number) for number in range(1, len(start.tracks) + 1)]


def submitted_numbers(submission: Annotation, start: Annotation) -> list[str]:
    """As in the editor, a track of the start keeps its number, and a new one gets the next.

    An export renumbers and reorders tracks, so they are known again by their boxes.
    """
    if submission.format == "mot":  # there, the ids are what people go by
        return [track.id for track in submission.tracks]
    met = Overlaps.between(BoxTable.of(start.tracks), BoxTable.of(submission.tracks))
    met = met.where(met.iou >= HIT)
    before, after, pair = met.track_pairs
    chosen = best_matching(before, after, np.bincount(pair, met.iou).astype(np.float64))
    kept = dict(zip(after[chosen].tolist(), (before[chosen] + 1).tolist(), strict=True))
    new = count(len(start.tracks) + 1)
    return [str(kept.get(place) or next(new)) for place in range(len(submission.tracks))]
