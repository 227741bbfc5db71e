"""The rules that nothing is surplus, and that guessing earns nothing."""

from collections.abc import Iterator
from typing import Self

import numpy as np

from generator.base.arrays import Bools, Ints
from generator.base.fields import Count
from generator.grading import advice
from generator.grading.attempt import Attempt, Pair
from generator.grading.conditions.base import (
    Finding,
    Rule,
    at_least,
    at_most,
    first_failure,
    success,
)
from generator.grading.conditions.following import EDGE, LAPSE, edge_tolerance
from generator.grading.faults import Fault, actor_under, extra_track, of_boxes, of_weakest, on
from generator.grading.limits import Limit, Limits
from generator.grading.reference import HIT, ON_OBJECT, USUAL_HEIGHT, Reference
from generator.grading.wording import Wording, counted
from generator.metrics.assignment import best_matching
from generator.tracks.editing import key_identity
from generator.tracks.geometry import iou
from generator.tracks.track import Track, intervals

_TOUCHING = 0.1
"""The IoU from which a box, however poor, still belongs to an object."""
_OVER_HALF = 0.501
FOLLOWS = 0.8
"""A box that finds its object on this share of the frames follows it, even if both stand still."""
_BETTER = 0.05  # IoU
_STILLS = 40  # places along the path
_BY_SIGHT = 3
"""Pixels by which the edges of a keyframe that was placed by sight may be off, in a picture 720
high. At three times that, it is taken for a guess."""
_CAUTION = 4
"""The power of the share of keyframes placed by sight, so that guessing earns next to nothing."""


def few_strays(attempt: Attempt, allowed: int | None = None) -> Finding:
    """Without this, boxes sprayed over a crowd would find every object."""
    strays = attempt.strays
    allowed = len(attempt.reference.targets) // 4 if allowed is None else allowed
    finding = at_most("the number of surplus tracks", len(strays), allowed)
    return finding.blaming(lambda: extra_track(attempt, strays[0]))


class Closed(Rule):
    """No track is a stray, or is on no object of its own for over `within` frames in a row."""

    within: Count = EDGE

    @classmethod
    def by_default(cls, limits: Limits) -> Self | None:
        return None if limits.on("parted") else cls(within=edge_tolerance(limits))

    def sentences(self, words: Wording) -> Iterator[str]:
        frames = counted(self.within, "frame")
        yield f"Add no other {words.track}, nor boxes on nothing for over {frames}."

    def limits(self, reference: Reference) -> Iterator[Limit]:
        yield Limit("surplus", self.within)

    def find(self, attempt: Attempt) -> Finding:
        for track, frames, name in self._runs(attempt):
            what = f"the run of frames from {frames[0]} on which a box is on nothing"
            return at_most(what, len(frames), self.within).blaming(
                _on_nothing, attempt, track, frames, name
            )
        required = f"at most {self.within} frames in a row with a box on nothing"
        return first_failure([success(required), few_strays(attempt, 0)])

    def credit(self, attempt: Attempt) -> float:
        # The start's hanging boxes are faults to mend. In new work they are only unfinished.
        attempt = attempt.settled if attempt.start.once(self.find).passed else attempt
        judged = {
            attempt.tracks[number] for number in np.unique(attempt.boxes.owners[attempt.counted])
        }
        spoilt = {track for track, *_ in self._runs(attempt)} & judged | set(attempt.strays)
        room = len(attempt.reference.targets) + len(attempt.start.tracks)
        return max(1 - len(spoilt) / room, 0)

    def _runs(self, attempt: Attempt) -> Iterator[tuple[Track, Ints, str | None]]:
        """Each that is too long, with the actor that its track is mostly on."""
        reference, met = attempt.reference, attempt.met
        judged = np.array([reference.judged[actor.name] for actor in reference.actors])
        met = met.where(judged[met.gold_owners, met.frames] & (met.iou >= _TOUCHING))
        won = met.where(best_matching(met.rows, met.columns, met.iou))
        actors = np.full(len(attempt.boxes.frames), -1)
        actors[won.columns] = won.gold_owners
        for number, track in enumerate(attempt.tracks):
            own = actors[attempt.boxes.rows_of(number)]
            for first, last in intervals(own < 0):
                if last - first < self.within:
                    continue
                beside = [own[row] for row in (first - 1, last + 1) if 0 <= row < len(own)]
                # A sliver at the picture's edge may be matched to a neighbour that is leaving.
                mostly = [np.bincount(own[own >= 0]).argmax()] if beside else []
                names = [reference.actors[actor].name for actor in mostly + beside]
                frames = track.frames[first : last + 1]
                for name in names:
                    frames = frames[~_may_be_boxed(reference, name)[frames]]
                frames = max(np.split(frames, np.flatnonzero(np.diff(frames) > 1) + 1), key=len)
                if len(frames) > self.within:
                    yield track, frames, next(iter(names), None)


def _may_be_boxed(reference: Reference, name: str) -> Bools:
    """Slivers, brief occlusions, and those that the actor returns from, which `hidden` judges."""
    actor, judged = reference.gold[name], reference.judged[name]
    frames = reference.excused[name].copy()
    for start, end in intervals(actor.outside & ~np.isnan(actor.boxes[:, 0])):
        returns = judged[:start].any() and judged[end:].any()
        frames[start : end + 1] |= returns or end - start + 1 < LAPSE
    return frames


def _on_nothing(attempt: Attempt, track: Track, frames: Ints, name: str | None) -> Fault:
    pair = attempt.pair(name) if name else None
    if pair and pair.track is track:
        return of_boxes(attempt, pair.name, np.isin(np.arange(len(pair.iou)), frames))
    name = name or actor_under(attempt, track)
    if name and attempt.mislabelled(name) is track:
        return of_boxes(attempt, name, attempt.reference.judged[name])
    words = f"{attempt.called(track)} has a surplus box on frame {frames[0]}"
    claims = on("no box", frames), on("a surplus box", frames)
    return Fault(advice.EXTRA_TRACK, int(frames[0]), name, words, *claims, (track,))


def _beats_a_still_box(attempt: Attempt, pair: Pair) -> Finding:
    boxes, fit, floor = pair.actor.boxes[pair.judged], pair.iou[pair.judged], 0.0
    if (fit >= HIT).mean() < FOLLOWS:
        stills = iou(boxes[:: len(boxes) // _STILLS + 1, None], boxes)
        if (stills >= HIT).mean(axis=1).max() < FOLLOWS:
            floor = float(stills.mean(axis=1).max()) + _BETTER
    finding = at_least("the mean IoU, which must beat a still box's,", float(fit.mean()), floor)
    return finding.blaming(of_boxes, attempt, pair.name, pair.judged & (pair.iou < HIT))


class Attempted(Rule):
    """Boxes are on the objects for half of their frames, and no more are wrong than are needed.

    Every check holds it, so that none is earned by a still box or by one of many guesses.
    """

    in_every_check = True

    def sentences(self, words: Wording) -> Iterator[str]:
        if words.reference.sole_target:
            yield "Work half missing, mostly false or no better than a still box scores 0."
        else:
            yield "Over half missed, or more false boxes than true, scores 0."

    def find(self, attempt: Attempt) -> Finding:
        needed, targets = int(attempt.reference.counted.sum()), attempt.reference.targets
        found = int((attempt.matched >= ON_OBJECT).sum())
        findings = [
            at_least("the share of the true boxes that are found", found / needed, 0.5),
            at_most("the number of false boxes", int(attempt.counted.sum()) - found, needed),
        ]
        # Otherwise breaking its longest piece would put another forward, which might earn more.
        for pair in filter(None, map(attempt.pair, attempt.reference.sole_target)):
            share = float((pair.iou[pair.judged] >= ON_OBJECT).mean())
            findings.append(at_least("the share that any one track finds", share, _OVER_HALF))
            findings.append(_beats_a_still_box(attempt, pair))
        told = first_failure(findings)
        return told if told.fault else told.blaming(of_weakest, attempt, targets, ON_OBJECT)

    def credit(self, attempt: Attempt) -> float:
        return 1  # the other conditions measure what is there

    def trust(self, attempt: Attempt) -> float:
        given = {key_identity(key) for track in attempt.start.tracks for key in track.keys or ()}
        new, fits = np.zeros(len(attempt.counted), bool), np.zeros(len(attempt.counted))
        fits[attempt.matches.columns] = attempt.matches.iou
        for number, track in enumerate(attempt.tracks):
            keys = [key.frame for key in track.keys or () if key_identity(key) not in given]
            # Cutting a track pins its last box as it was interpolated, and nobody aimed that.
            pins = {key.frame - 1 for key in track.keys or () if key.outside}
            keys = [frame for frame in keys if frame not in pins]
            new[attempt.boxes.rows_of(number)] = np.isin(track.frames, keys) | (track.keys is None)
        if not (new := new & attempt.counted).any():
            return 1
        sides = np.diff(attempt.boxes.boxes[new].reshape(-1, 2, 2), axis=1)[:, 0].clip(min=1)
        pixels = _BY_SIGHT * attempt.gold.size[1] / USUAL_HEIGHT
        room = np.minimum(2 * pixels * (1 / sides).sum(axis=1), 0.33)  # the IoU that they cost
        seen = np.sort(np.clip((3 - (1 - fits[new]) / room) / 2, 0, 1))
        return float(seen[(len(seen) + 1) // 4 :].mean() ** _CAUTION)  # the worst quarter are slips
