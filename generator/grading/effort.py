"""What an instance takes, found by putting ever thinner and rougher answers to its own checks."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from math import ceil, log2

import numpy as np

from generator.grading.annotator import Brief, Habit, annotate
from generator.grading.annotator.hand import state
from generator.grading.attempt import Attempt
from generator.grading.limits import TIMED
from generator.grading.reference import USUAL_HEIGHT
from generator.tracks.track import Key, Track

_FITS = (0.97, 0.93, 0.89, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6, 0.55, 0.5, 0.45, 0.4, 0.3, 0.2)
_SHIFTS = (0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 5.5, *range(6, 17), *range(18, 35, 2))
_UNSTATED = 5  # frames of tolerance, where no check gives one
_EXACT = Habit("exact", shake=0)


@dataclass(frozen=True)
class Effort:
    keyframes: int
    """The fewest new keyframes with which an answer was found to pass."""
    edits: int
    """Those, and each deleted keyframe, outside flag, split, merge and change of label."""
    looks: int
    """The frames that must be looked at."""
    pixels: float | None
    """How far every new box may lie off, across and down at once; None if none is drawn."""
    frames: int | None
    """The tightest tolerance in time; None if nothing is timed."""


def measure_effort(brief: Brief) -> Effort:
    gold, scale = brief.gold, brief.gold.size[1] / USUAL_HEIGHT

    def passes(tracks: Sequence[Track]) -> bool:
        attempt = Attempt(brief.reference, gold.annotation(tuple(tracks)))
        return all(attempt.once(each.find).passed for each in brief.task.conditions())

    @cache
    def thinned(fit: float) -> list[Track]:
        return annotate(brief, replace(_EXACT, fit=fit, thrift=min(2 * (1 - fit), 1)))

    def shifted(pixels: float) -> list[Track]:
        return annotate(brief, replace(_EXACT, traces=True, offset=pixels * scale))

    nothing = replace(brief.sight(brief.targets[0]), shown=np.zeros(gold.frames, bool))
    unseen = {name: replace(nothing, label=gold[name].label) for name in brief.targets}
    given = annotate(brief, _EXACT, sights=unseen)  # the start, split, merged and labelled
    answer: Sequence[Track] = given
    if not passes(given):
        fit = _last(_FITS, lambda fit: passes(thinned(fit)))
        answer = brief.solution.tracks if fit is None else thinned(fit)

    had = {track.id: {key.frame: key for key in track.keys or ()} for track in given}
    new: list[Key] = []
    deleted, moments = 0, _asked_moments(brief)
    for track in (track for track in answer if track.id in brief.targets):
        keys, before = track.keys or (), had.get(track.id, {})
        own = [key for key in keys if before.get(key.frame) != key]
        changes = [keys[0], *(b for a, b in pairwise(keys) if state(a) != state(b))]
        moments |= {(track.id, key.frame) for key in changes if key in own}
        deleted += len(before.keys() - {key.frame for key in keys})
        new += own
    pixels = _last(_SHIFTS, lambda shift: passes(shifted(shift))) if new else None

    tolerance = int(brief.limits.least(*TIMED, otherwise=_UNSTATED))
    halvings = max(ceil(log2(gold.frames / (2 * tolerance + 1))), 1)
    searches = sum(0 < frame < gold.frames - 1 for _, frame in moments) * halvings
    looks = len({key.frame for key in new}) + searches + 2 * _meetings(brief) + len(brief.start)
    return Effort(
        keyframes=sum(not key.outside for key in new),
        edits=len(new) + deleted + _regroupings(brief, len(given)),
        looks=min(looks, gold.frames),
        pixels=round((pixels or 0) * scale, 2) if new else None,
        frames=tolerance if brief.limits.on(*TIMED) else None,
    )


def _asked_moments(brief: Brief) -> set[tuple[str, int]]:
    """What must be found in time, whatever the answer: events to key, and changes of object."""
    found = {(leg.actor, leg.latest) for legs in brief.legs for leg in legs[1:]}
    for name in brief.targets:
        found |= {(name, each.frames[0]) for each in brief.limits.on("key", "middle", actor=name)}
        found |= {(name, cut) for each in brief.limits.on("cut", actor=name) for cut in each.frames}
    return found


def _regroupings(brief: Brief, tracks_left: int) -> int:
    """Each split, merge, deleted track and change of label."""
    splits = sum(max(len(legs) - 1, 0) for legs in brief.legs)
    relabelled = sum(
        track.label != brief.gold[legs[0].actor].label
        for track, legs in zip(brief.start, brief.legs, strict=True)
        if legs
    )
    return 2 * splits + len(brief.start) - tracks_left + relabelled


def _meetings(brief: Brief) -> int:
    """How often two objects of one label cross, so that one must see who comes out where."""
    return sum(
        len({brief.gold[name].label for name in event.actors}) == 1
        for event in brief.gold.events_of("crossing")
        if set(event.actors) <= set(brief.targets)
    )


def _last(ladder: Sequence[float], passes: Callable[[float], bool]) -> float | None:
    """By halving, so it is a step that passes before one that fails."""
    failed = bisect_left(ladder, True, key=lambda step: not passes(step))
    return ladder[failed - 1] if failed else None
