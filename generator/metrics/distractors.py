"""Predicted boxes that are neither right nor wrong: on a distractor, or on an ignored box."""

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
    return _predicted_rows(matches.where(distracts[matches.gold_owners]), predicted)


def rows_on_ignored(
    counted: Sequence[Track], ignored: Sequence[Track], predicted: Sequence[Track], threshold: float
) -> list[Bools]:
    """The rows that match an ignored box. Counted boxes choose first, so that none is robbed."""
    overlaps = Overlaps.of([*counted, *ignored], predicted)
    close = overlaps.where(overlaps.iou >= threshold - EPSILON)
    counts = close.gold_owners < sum(bool(len(track.frames)) for track in counted)
    first = close.where(counts)
    taken = first.columns[match_frames(first, first.iou, any_tie=True)]
    rest = close.where(~counts & ~np.isin(close.columns, taken))
    return _predicted_rows(rest.where(match_frames(rest, rest.iou, any_tie=True)), predicted)


def _predicted_rows(matches: Overlaps, predicted: Sequence[Track]) -> list[Bools]:
    marked = np.zeros(len(matches.predicted.frames), bool)
    marked[matches.columns] = True
    by_track = marked[np.argsort(matches.predicted.owners, kind="stable")]
    return np.split(by_track, np.cumsum([len(track.frames) for track in predicted], dtype=int))[:-1]
