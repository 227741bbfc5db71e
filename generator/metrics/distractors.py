"""The MOTChallenge preprocessing: a box on something that resembles a pedestrian is no error."""

from collections.abc import Sequence

import numpy as np

from generator.base.arrays import Bools
from generator.metrics.frame_matching import match_frames
from generator.metrics.overlaps import EPSILON, Overlaps
from generator.tracks.track import Track

PEDESTRIAN = "1"
_MOT17 = frozenset({"2", "7", "8", "12"})  # rider, static person, distractor, reflection
DISTRACTORS = {"mot17": _MOT17, "mot20": _MOT17 | {"6"}}  # 6 is a vehicle without a motor


def rows_on_distractors(
    gold: Sequence[Track], predicted: Sequence[Track], classes: frozenset[str]
) -> list[Bools]:
    """For each predicted track, the rows that match a gold box of one of these classes."""
    overlaps = Overlaps.of(gold, predicted)
    close = overlaps.where(overlaps.iou >= 0.5 - EPSILON)
    matches = close.where(match_frames(close, close.iou))
    distracts = np.array([track.label in classes for track in gold if len(track.frames)], bool)
    marked = np.zeros(len(overlaps.predicted.frames), bool)
    marked[matches.columns] = distracts[overlaps.gold.owners[matches.rows]]
    by_track = marked[np.argsort(overlaps.predicted.owners, kind="stable")]
    return np.split(by_track, np.cumsum([len(track.frames) for track in predicted], dtype=int))[:-1]
