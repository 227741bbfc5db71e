"""When a track begins and ends."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import Self

import numpy as np

from generator.base.arrays import Ints
from generator.base.errors import InputError
from generator.base.fields import Count, Name
from generator.grading import advice
from generator.grading.advice import END_IN_CVAT, END_IN_LABEL_STUDIO, SPLIT, Advice
from generator.grading.attempt import Attempt, Pair
from generator.grading.conditions.base import (
    ActorCondition,
    Condition,
    Finding,
    Rule,
    at_most,
    failure,
    first_failure,
    near,
    success,
    unpaired,
)
from generator.grading.conditions.following import EDGE, edge_tolerance
from generator.grading.faults import Fault, during, misplaced, of_boxes, of_pair, on
from generator.grading.limits import Limit, Limits
from generator.grading.reference import HIT, ON_OBJECT, Reference
from generator.grading.wording import Wording, counted
from generator.tracks.gold import Gold
from generator.tracks.moments import EventFrame, find_events, frame_of
from generator.tracks.track import intervals

SIDE = 10
"""The judged frames next to an entry, an exit or an occlusion, which tell whose edge it is."""
_SPARE_GAPS = 2
"""Gaps beyond gold's that are taken for slips. With more, the flag is flickering."""
BEGINNING = Advice(
    "beginning",
    "The track does not begin where {it} first shows.",
    "Step with D and F to the first frame with any part of it. Cut off what lies before with "
    "Alt+M and Del, or draw what is missing as a new track and join the two with M.",
    "Step to the first frame with any part of it, and make that the region's first keyframe "
    "with Toggle Keypoint.",
)
ENDING = Advice(
    "ending",
    "The track does not end where {it} leaves.",
    "Remove the outside keyframe with its star in the Objects list. Step with D and F, then "
    f"{END_IN_CVAT}.",
    f"Remove the keyframe that ends it. Step frame by frame, then {END_IN_LABEL_STUDIO}.",
)
PARTING = Advice(
    "parting",
    "The track is cut, but not between the one object and the other.",
    f"Join the pieces again with M. Then go to a frame between the two objects, {SPLIT}.",
    "Move the keyframe that ends the first region, and the one that begins the second, to "
    "between the two objects.",
)


class OnTime(Rule):
    """The track that has an actor first begins, and the one that has it last ends, this near it."""

    within: Count = EDGE

    @classmethod
    def by_default(cls, limits: Limits) -> Self | None:
        return None if limits.on("parted") else cls(within=edge_tolerance(limits))

    def sentences(self, words: Wording) -> Iterator[str]:
        frames, ends = (
            counted(self.within, "frame"),
            words.either("Outside", "Toggle Interpolation"),
        )
        yield (
            f"Begin and end each {words.track} within {frames} of its object's first and last "
            f"glimpse; {ends} ends it."
        )

    def limits(self, reference: Reference) -> Iterator[Limit]:
        for name in reference.targets:
            for backwards in (False, True):
                edges = self._edges(reference, name, backwards)
                frames = tuple(edges) if len(edges) == 1 else ()
                yield Limit("end" if backwards else "begin", self.within, name, frames)

    def find(self, attempt: Attempt) -> Finding:
        findings = (f for name in attempt.reference.targets for f in self._ends(attempt, name))
        return first_failure([success(f"each end within {self.within} frames"), *findings])

    def credit(self, attempt: Attempt) -> float:
        return fmean(
            attempt.settled.fit(name, HIT)
            * sum(end.passed for end in self._ends(attempt, name))
            / 2
            for name in attempt.reference.targets
        )

    def _edges(self, reference: Reference, name: str, backwards: bool) -> list[int]:
        """The frames that may be taken for its first, or for the one after its last.

        A first or last glimpse that is within the tolerance may be left out, and where frames
        are not judged at all, any of them will do.
        """
        order = slice(None, None, -1 if backwards else 1)
        shown, judged = ~reference.gold[name].outside[order], reference.judged[name][order]
        edges = [start for start, _ in intervals(shown) if judged[:start].sum() <= self.within]
        for start, end in intervals(reference.unjudged[order]):
            edges += range(start, end + 2) if start <= edges[0] <= end + 1 else ()
        return [len(shown) - edge if backwards else edge for edge in edges]

    def _ends(self, attempt: Attempt, name: str) -> Iterator[Finding]:
        """An actor without a track is left to the other rules."""
        reference, matches = attempt.reference, attempt.matches_of(name)
        number, judged = reference.index[name], np.flatnonzero(reference.judged[name])
        for order in (slice(None), slice(None, None, -1)):
            there = np.isin(matches.frames, judged[order][: SIDE + self.within])
            holders = matches.predicted_owners[there & (matches.iou >= ON_OBJECT)][order]
            # Another's track has it first only by a swap, or by passing close.
            own = holders[~np.isin(holders, np.delete(attempt.partners, number))]
            pairs = [attempt.pair(name)]
            if len(holders):
                likely = own[0] if len(own) else np.bincount(holders).argmax()
                pairs = [
                    attempt.pair_of(number, int(track))
                    for track in dict.fromkeys([likely, holders[0]])
                ]
            ends = [self._end(attempt, pair, bool(order.step)) for pair in pairs if pair]
            if ends:
                yield max(ends, key=lambda end: end.passed)

    def _end(self, attempt: Attempt, pair: Pair, backwards: bool) -> Finding:
        drawn = int(pair.track.frames[-backwards]) + backwards
        edges = self._edges(attempt.reference, pair.name, backwards)
        edge = min(edges, key=lambda frame: abs(frame - drawn))
        return (_ending if backwards else _beginning)(attempt, pair, drawn, edge, self.within)


class Begins(ActorCondition):
    """The track's first box is this near the object's first appearance."""

    within: Count = EDGE

    def sentences(self, words: Wording) -> Iterator[str]:
        yield (
            f"The first box must be within {counted(self.within, 'frame')} of the first frame on "
            f"which any of {words.it(self.actor)} shows."
        )

    def limits(self, reference: Reference) -> Iterator[Limit]:
        for name in self.actors(reference):
            yield Limit("begin", self.within, name, (int(reference.gold[name].outside.argmin()),))

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        first, entry = int(pair.track.frames[0]), int(pair.actor.outside.argmin())
        return _beginning(attempt, pair, first, entry, self.within)

    def share(self, pair: Pair, attempt: Attempt) -> float:
        return _fit_beside(pair, first=True) * self.holds_for(pair.name, attempt)


class Ends(ActorCondition):
    """The track is set outside this near the first frame with nothing left of the object."""

    within: Count = EDGE

    def sentences(self, words: Wording) -> Iterator[str]:
        frames, it = counted(self.within, "frame"), words.it(self.actor)
        yield words.either(
            f"Set outside within {frames} of the first frame on which nothing of {it} shows.",
            f"End the region within {frames} of the last frame on which any of {it} shows.",
        )

    def limits(self, reference: Reference) -> Iterator[Limit]:
        for name in self.actors(reference):
            yield Limit("end", self.within, name, (_exit(reference.gold, name),))

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        gold, left = attempt.gold, _exit(attempt.gold, pair.name)
        flags = [end + 1 for _, end in intervals(pair.shown) if end + 1 < gold.frames]
        most = len(find_events(gold, "gap", pair.name)) + 1 + _SPARE_GAPS
        if len(flags) > most:
            finding = at_most("the number of times that a track is set outside", len(flags), most)
            wrong = pair.shown == pair.actor.outside
            return finding.blaming(of_boxes, attempt, pair.name, wrong)
        flag = min(flags, key=lambda frame: abs(frame - left), default=gold.frames)
        if abs(flag - left) > self.within and pair.shown[left]:  # an earlier one only makes a gap
            flag = next((frame for frame in flags if frame > left), gold.frames)
        return _ending(attempt, pair, flag, left, self.within if flag < gold.frames else -1)

    def share(self, pair: Pair, attempt: Attempt) -> float:
        return _fit_beside(pair, first=False) * self.holds_for(pair.name, attempt.whole)


class Gone(ActorCondition):
    """The track has no box from `after` frames past the object's exit."""

    after: Count = EDGE

    def sentences(self, words: Wording) -> Iterator[str]:
        frames = counted(self.after, "frame")
        yield f"No box may show from {frames} after {words.it(self.actor)} has left."

    def limits(self, reference: Reference) -> Iterator[Limit]:
        for name in self.actors(reference):
            yield Limit("gone", self.after, name, (_exit(reference.gold, name),))

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        left = _exit(attempt.gold, pair.name)
        if left + self.after >= attempt.gold.frames:
            raise InputError(f"the clip ends within {self.after} frames of '{pair.name}' leaving")
        late = pair.shown & (np.arange(len(pair.shown)) >= left + self.after)
        required = f"no box from frame {left + self.after} on"
        if not late.any():
            return success(required)
        finding = Finding(False, int(late.sum()), required, f"needs {required}")
        return finding.blaming(of_boxes, attempt, pair.name, late)

    def share(self, pair: Pair, attempt: Attempt) -> float:
        return _fit_beside(pair, first=False) * self.holds_for(pair.name, attempt.whole)


class Parted(Condition):
    """One track ends, and another begins, between the first actor's exit and the second's entry."""

    actors: tuple[Name, Name]
    within: Count = 3

    def sentences(self, words: Wording) -> Iterator[str]:
        frames = counted(self.within, "frame")
        yield (
            f"The first {words.track} must end, and the second begin, on any frame from {frames} "
            f"before the first {words.noun} has wholly vanished to {frames} after the second "
            "starts to show."
        )

    def limits(self, reference: Reference) -> Iterator[Limit]:
        yield Limit("parted", self.within, frames=self._gap(reference.gold))

    def find(self, attempt: Attempt) -> Finding:
        first, second = (attempt.pair(name) for name in self.actors)
        if first is None or second is None:
            return unpaired(self.actors[first is not None], attempt)
        left, entry = self._gap(attempt.gold)
        low, high = left - self.within, entry + self.within
        required, last = f"between {low} and {high}", attempt.gold.frames - 1
        findings = []
        for pair, verb, frame, truth in (
            (first, "is set outside", int(first.track.frames[-1]) + 1, left),
            (second, "begins", int(second.track.frames[0]), entry),
        ):
            message = f"{attempt.called(pair.track)} {verb} on frame {frame}; allowed {required}"
            wanted = during(f"it {verb} {required}", (max(low, 0), min(high, last)), dated=False)
            given = on(f"it {verb} on frame {frame}", [min(frame, last)], dated=False)
            finding = Finding(low <= frame <= high, frame, required, message, actor=pair.name)
            at = misplaced(frame, truth)
            findings.append(finding.blaming(of_pair, PARTING, pair, at, wanted, given))
        return first_failure(findings)

    def _gap(self, gold: Gold) -> tuple[int, int]:
        return _exit(gold, self.actors[0]), int(gold[self.actors[1]].outside.argmin())


def _beginning(attempt: Attempt, pair: Pair, first: int, entry: int, within: int) -> Finding:
    finding = near(f"{attempt.called(pair.track)} begins", first, "its object shows", entry, within)
    words = f"boxes from frame {entry} ±{within}", f"boxes from frame {first}"
    return finding.blaming(_edge, BEGINNING, pair, misplaced(first, entry), *words)


def _ending(attempt: Attempt, pair: Pair, flag: int, left: int, within: int) -> Finding:
    track, frames = attempt.called(pair.track), attempt.gold.frames
    wanted = f"outside from frame {left}" if left < frames else "boxes to the end"
    if flag == frames and flag - left > within:
        finding = failure(
            wanted, f"{track} goes on to the last frame; its object is gone on {left}"
        )
        late = min(left + max(within, 0), frames - 1)
        at = late + int(pair.shown[late:].argmax())
        return finding.blaming(_edge, advice.BOX_AFTER, pair, at, wanted, "boxes to the end")
    finding = near(f"{track} is set outside", flag, "its object is gone", left, within)
    if left == frames:
        finding = replace(
            finding, message=f"{track} is set outside on frame {flag}, before the end"
        )
    given = f"outside from frame {flag}"
    return finding.blaming(_edge, ENDING, pair, misplaced(flag, left), wanted, given)


def _edge(kind: Advice, pair: Pair, frame: int, wanted: str, given: str) -> Fault:
    claims = on(wanted, ~pair.actor.outside, dated=False), on(given, pair.shown, dated=False)
    return of_pair(kind, pair, frame, *claims)


def _fit_beside(pair: Pair, first: bool) -> float:
    """The credit for a moment is earned only by following the object from it, or up to it."""
    judged: Ints = np.flatnonzero(pair.judged)
    side = judged[:SIDE] if first else judged[-SIDE:]
    return pair.fit(HIT, np.bincount(side, minlength=len(pair.iou)) > 0)


def _exit(gold: Gold, name: str) -> int:
    return frame_of(EventFrame(event="exit", index=-1), gold, name)
