"""Leave out of both sides what gold says not to score: flagged rows, regions and hidden frames."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from generator.base.arrays import Bools
from generator.formats.mot.classes import (
    DISTRACTORS,
    PEDESTRIAN,
    forgiving_rows,
    has_bare_classes,
    region_rows,
)
from generator.formats.reading import Request
from generator.formats.rows import by_rule, has_flags, ignored_boxes, take, without_ignored
from generator.metrics.forgiving import rows_matching, rows_within
from generator.tracks.hidden import HiddenRule
from generator.tracks.track import Annotation, Track, box_count

Sides = tuple[Annotation, Annotation]
"""The gold and the prediction."""
Preprocessing = Literal["mot17", "mot20", "none"]


def without_flagged(predicted: Annotation, gold: Annotation) -> Annotation:
    """A second annotation in gold's own format marks rows to ignore just as gold does."""
    if not has_flags(predicted):
        return predicted
    flagged = f"{ignored_boxes(predicted)} boxes have flag 0"
    if ignored_boxes(gold):
        return without_ignored(predicted).noting(f"{flagged} and were left out, like the gold's")
    return predicted.noting(f"{flagged}, and count, since the gold ignores none")


def by_benchmark(gold: Annotation, predicted: Annotation, name: str, request: Request) -> Sides:
    """Only pedestrians, without the predicted boxes on that benchmark's distractors."""
    if not has_bare_classes(gold) or not all(track.label for track in gold.tracks):
        raise request.error(f"--preprocess {name} needs MOTChallenge gold, with its class numbers")
    marked = [np.full(len(t.frames), t.label in DISTRACTORS[name]) for t in gold.tracks]
    predicted = _without(predicted, rows_matching(gold.tracks, marked, predicted.tracks))
    walkers = (track for track in without_ignored(gold).tracks if track.label == PEDESTRIAN)
    return _as_pedestrians(gold, walkers), _as_pedestrians(predicted, predicted.tracks)


def by_flags(gold: Annotation, predicted: Annotation, *, forgive: bool) -> Sides:
    """Without gold's rows of flag 0, and without the predicted boxes that those forgive."""
    if not (flagged := ignored_boxes(gold)):
        return gold, predicted
    note, before = f"{flagged} boxes have flag 0 and were left out", box_count(predicted)
    if forgive and any(rows.any() for rows in region_rows(gold)):
        regions = _without(gold, [~rows for rows in region_rows(gold)]).tracks
        gold, predicted = (_without(s, rows_within(regions, s.tracks)) for s in (gold, predicted))
        gold = gold.noting("as in VisDrone, a box that is half within class 0 or 11 is not scored")
    if forgive:
        rows = rows_matching(gold.tracks, forgiving_rows(gold), predicted.tracks)
        predicted = _without(predicted, rows)
    if forgiven := before - box_count(predicted):
        note += f", with {forgiven} predicted boxes on them"
    # A track of flagged rows alone must not lend its class to the figures by label.
    counted = tuple(track for track in without_ignored(gold).tracks if len(track.frames))
    return replace(gold, tracks=counted).noting(note), predicted


def by_hiding(gold: Annotation, predicted: Annotation, rule: HiddenRule, threshold: float) -> Sides:
    """Without the gold rows that a rule for hidden frames has flagged, and the boxes on them.

    The boxes that count choose first, so a hidden object never takes the match of one that shows.
    """
    if not ignored_boxes(gold):
        return gold, predicted
    marked = [track.ignored for track in gold.tracks]
    rows = rows_matching(gold.tracks, marked, predicted.tracks, threshold, unmarked_first=True)
    if twins := sum(int((track.ignored & ~rule.hides(track)).sum()) for track in gold.tracks):
        gold = gold.noting(f"boxes that coincide with a hidden object's are not scored ({twins})")
    return without_ignored(gold), _without(predicted, rows)


def flagged_by_rule(gold: Annotation, rule: HiddenRule, request: Request) -> Annotation:
    """Gold from a file under a rule for hidden frames, with notes on where it cannot apply."""
    unknown = [track.id for track in gold.tracks if track.visibility is None]
    if rule.min_visibility and unknown and len(unknown) == len(gold.tracks):
        raise request.error("gives no visible fractions, so no least visibility can be set")
    if 0 < len(unknown) < len(gold.tracks) and rule.action != "keep":
        gold = gold.noting(
            f"tracks with a visibility that is not from 0 to 1, the first {unknown[0]}, "
            f"never count as hidden ({len(unknown)})"
        )
    is_needed = not rule.min_visibility and rule.action != "drop"
    if is_needed and not any(rule.hides(track).any() for track in gold.tracks):
        gold = gold.noting(f"has no box of a hidden object to {rule.action}; a bundle has them")
    return replace(gold, tracks=by_rule(gold.tracks, rule))


def _without(side: Annotation, marked: Sequence[Bools]) -> Annotation:
    tracks = (take(track, ~rows) for track, rows in zip(side.tracks, marked, strict=True))
    return replace(side, tracks=tuple(tracks))


def _as_pedestrians(side: Annotation, tracks: Iterable[Track]) -> Annotation:
    return replace(side, tracks=tuple(replace(track, label="pedestrian") for track in tracks))
