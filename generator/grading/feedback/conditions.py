"""The kinds of mistake that lie behind each condition that fails."""

from dataclasses import replace
from functools import singledispatch

import numpy as np

from generator.grading.attempt import HIT, ON_OBJECT, Attempt, Pair
from generator.grading.conditions import (
    attributes,
    continuity,
    crowd,
    keys,
    overlap,
    structure,
    timing,
)
from generator.grading.conditions.base import ActorCondition, Condition, Finding
from generator.grading.feedback.phrases import Kind
from generator.grading.feedback.tracks import main_causes, spoilt_frames, why_extra, why_unpaired

_IDENTITY = (Kind.JOINED, Kind.SWAPPED, Kind.IN_PIECES)


def mistakes_behind(condition: Condition, finding: Finding, attempt: Attempt) -> list[Kind]:
    """A plugin's condition is explained as the one that it extends, or else only named."""
    kinds = _explained(condition, finding, attempt) or [Kind.OTHER]
    # To someone who followed the wrong object, "no track" alone would make no sense.
    astray = Kind.NO_TRACK in kinds and Kind.WRONG_LABEL not in kinds and attempt.strays
    return [*kinds, Kind.EXTRA_TRACK] if astray else kinds


def _explained(condition: Condition, finding: Finding, attempt: Attempt) -> list[Kind]:
    if isinstance(condition, ActorCondition) and finding.actor in attempt.reference.index:
        if (pair := attempt.pair(finding.actor)) is None:
            return [why_unpaired(attempt, finding.actor)]
        return _pasted(condition, pair) or of_track(condition, pair, attempt)
    return of_attempt(condition, attempt)


def _pasted(condition: Condition, pair: Pair) -> list[Kind]:
    frames = int((~pair.actor.outside).sum())
    if isinstance(condition, keys.KeyCondition) and keys.pasted(
        pair.track, frames, condition.dense
    ):
        return [Kind.NO_KEYFRAMES if pair.track.keys is None else Kind.MANY_KEYFRAMES]
    return []


@singledispatch
def of_track(condition: Condition, pair: Pair, attempt: Attempt) -> list[Kind]:
    """For a condition on one actor, whose track fails it."""
    return []


@singledispatch
def of_attempt(condition: Condition, attempt: Attempt) -> list[Kind]:
    """For a condition on all the work."""
    return []


@of_track.register
def _overlap(condition: overlap.WindowCondition, pair: Pair, attempt: Attempt) -> list[Kind]:
    window = condition.counted(pair, attempt.gold)
    # Some frame is always at or under the mean, also where the limit is on a rise.
    limit = getattr(condition, "at_least", 0) or float(np.nextafter(pair.iou[window].mean(), 2))
    return main_causes(attempt, [pair.name], limit, window)


@of_track.register
def _covered(condition: structure.Covered, pair: Pair, attempt: Attempt) -> list[Kind]:
    return main_causes(attempt, [pair.name], ON_OBJECT, pair.judged)


@of_track.register
def _area(condition: overlap.Area, pair: Pair, attempt: Attempt) -> list[Kind]:
    return [Kind.SIZE]


@of_track.register
def _angle(condition: overlap.Angle, pair: Pair, attempt: Attempt) -> list[Kind]:
    return [Kind.ANGLE]


@of_track.register
def _begins(condition: timing.Begins, pair: Pair, attempt: Attempt) -> list[Kind]:
    return [Kind.BEGINNING]


@of_track.register
def _ends(condition: timing.Ends, pair: Pair, attempt: Attempt) -> list[Kind]:
    return [Kind.BOX_AFTER if pair.shown[-1] else Kind.ENDING]


@of_track.register
def _gone(condition: timing.Gone, pair: Pair, attempt: Attempt) -> list[Kind]:
    return [Kind.BOX_AFTER]


@of_track.register
def _flagged(
    condition: timing.Interval | attributes.AttributeValues, pair: Pair, attempt: Attempt
) -> list[Kind]:
    # Where the box is off the object, the flag may be right and still not count.
    placed = replace(pair, iou=np.ones_like(pair.iou))
    if condition.measure(placed, attempt).passed:
        return main_causes(attempt, [pair.name], ON_OBJECT, pair.judged)
    is_occluded = isinstance(condition, timing.Interval) and condition.flag == "occluded"
    return [Kind.OCCLUDED if is_occluded else Kind.ATTRIBUTE]


@of_track.register
def _keyframes_at(condition: keys.KeyframesAt, pair: Pair, attempt: Attempt) -> list[Kind]:
    placed = condition.model_copy(update={"iou": 0}).measure(pair, attempt).passed
    return [Kind.LOOSE if placed else Kind.KEYFRAME_MISSING]


@of_track.register
def _keyframe_count(condition: keys.KeyframeCount, pair: Pair, attempt: Attempt) -> list[Kind]:
    count = sum(not key.outside for key in pair.track.keys or ())
    return [Kind.MANY_KEYFRAMES if count > condition.at_most else Kind.FEW_KEYFRAMES]


@of_track.register
def _cuts(
    condition: keys.KeyframesAtCuts | keys.CleanCuts, pair: Pair, attempt: Attempt
) -> list[Kind]:
    return [Kind.CUT]


@of_attempt.register
def _tracked(condition: structure.Tracked, attempt: Attempt) -> list[Kind]:
    reference = attempt.reference
    lost, enough = reference.targets, structure.track_count(attempt).passed
    if len(reference.targets) > 1:
        enough = structure.few_strays(attempt).passed
        lost = tuple(
            name
            for name in reference.targets
            if (attempt.matched_iou(name)[reference.judged[name]] >= HIT).mean()
            < condition.at_least
        )
    return _unboxed(attempt, lost, HIT) + ([] if enough else why_extra(attempt))


@of_attempt.register
def _followed(condition: continuity.Followed, attempt: Attempt) -> list[Kind]:
    actor = condition.find(attempt).actor
    upright = condition.model_copy(update={"tilt": None})
    if condition.tilt is not None and upright.find(attempt).passed:
        return [Kind.TILTED]
    on_any_track = upright.model_copy(update={"astray": None})
    if condition.astray is not None and on_any_track.find(attempt).passed:
        return [Kind.SWAPPED]
    return _unboxed(attempt, (actor,) if actor else (), condition.iou)


@of_attempt.register
def _matched_iou(condition: crowd.MatchedIou, attempt: Attempt) -> list[Kind]:
    if not structure.few_strays(attempt).passed:
        return [Kind.EXTRA_TRACK]
    return _unboxed(attempt, attempt.reference.targets, condition.at_least)


@of_attempt.register
def _mot(condition: crowd.Mot, attempt: Attempt) -> list[Kind]:
    targets = attempt.reference.targets
    caps = condition.model_copy(update={"mota": None, "idf1": None})
    capped = (caps.id_switches, caps.occlusion_switches) != (None, None)
    if capped and not caps.find(attempt).passed:
        return _among(attempt, _IDENTITY) or [Kind.SWAPPED]
    return main_causes(attempt, targets) + ([Kind.EXTRA_TRACK] if attempt.strays else [])


@of_attempt.register
def _one_track_each(condition: structure.OneTrackEach, attempt: Attempt) -> list[Kind]:
    if unpaired := [name for name in attempt.reference.targets if attempt.pair(name) is None]:
        return [why_unpaired(attempt, name) for name in unpaired]
    if not structure.track_count(attempt).passed:
        return why_extra(attempt) or [Kind.EXTRA_TRACK]
    return [Kind.OTHERS_CHANGED]


@of_attempt.register
def _unchanged(condition: structure.Unchanged, attempt: Attempt) -> list[Kind]:
    return [Kind.MOVED]


@of_attempt.register
def _parted(condition: timing.Parted, attempt: Attempt) -> list[Kind]:
    unpaired = [why_unpaired(attempt, name) for name in condition.actors if not attempt.pair(name)]
    return unpaired or [Kind.PARTING]


@of_attempt.register
def _hidden(condition: timing.Hidden, attempt: Attempt) -> list[Kind]:
    if (name := condition.find(attempt).actor) is None:
        return [Kind.HIDING]
    if attempt.pair(name) is None:
        return [why_unpaired(attempt, name)]
    lenient = condition.model_copy(update={"any_track": True})
    return [Kind.IN_PIECES if lenient.find(attempt).passed else Kind.HIDING]


@of_attempt.register
def _closed(condition: continuity.Closed, attempt: Attempt) -> list[Kind]:
    if (name := condition.find(attempt).actor) is None:
        return _among(attempt, (Kind.WRONG_LABEL,)) or [Kind.EXTRA_TRACK]
    otherwise = Kind.EXTRA_TRACK if attempt.strays else Kind.BOX_AFTER
    return main_causes(attempt, [name], continuity.TOUCHING) or [otherwise]


@of_attempt.register
def _hidden_parts(condition: continuity.HiddenParts, attempt: Attempt) -> list[Kind]:
    return [Kind.CROPPED]


def _unboxed(attempt: Attempt, names: tuple[str, ...], least_iou: float) -> list[Kind]:
    """For conditions that ask only for a box on each object, and do not mind one too many."""
    return [
        kind
        for name in names
        for kind in main_causes(attempt, [name], least_iou, attempt.reference.judged[name])
    ]


def _among(attempt: Attempt, kinds: tuple[Kind, ...]) -> list[Kind]:
    counts = spoilt_frames(attempt, attempt.reference.targets)
    return [kind for kind, _ in counts.most_common() if kind in kinds]
