"""Faults that last a while, which a mean over the whole clip would hide."""

from dataclasses import replace

import numpy as np

from generator.base.arrays import Bools, Ints
from generator.base.fields import Count, Fraction, NonNegative
from generator.grading.attempt import Attempt, Pair
from generator.grading.conditions.base import SLACK, Condition, Finding, at_most, first_failure
from generator.grading.conditions.contrast import during, on, where
from generator.grading.conditions.pointing import actor_under, at_box
from generator.grading.conditions.structure import few_strays
from generator.metrics.assignment import best_matching
from generator.metrics.overlaps import Overlaps
from generator.tracks.geometry import iou
from generator.tracks.gold import GoldTrack
from generator.tracks.track import Track, intervals

LAPSE = 10
"""Frames in a row for which a box may by default be off its object."""
EDGE = 5
"""Frames by which a track may by default begin or end early or late."""
TOUCHING = 0.1
"""The IoU from which a box, however poor, still belongs to an object."""
TELLING_FRAMES = 5
_GAP_SHARE = 0.05  # of an actor's frames
_PLAIN_VIEW = 0.5  # of the actor
_MUCH_HIDDEN = 0.6
_CLEARLY_NEARER = 0.2


class Followed(Condition):
    """No actor goes for long without a good box, on whichever track."""

    iou: Fraction = 0.5
    within: Count = LAPSE
    """The most frames in a row on which its box is under that IoU."""
    missing: Count = EDGE
    """The most frames in a row on which no box even touches it."""
    gaps: Count | None = None
    """The most times that its own track goes off and on again while it is in plain view."""
    astray: Count | None = None
    """The most frames in a row on which its own track fits another actor better."""
    tilt: NonNegative | None = None
    """Degrees from upright, which its own track may exceed for `within` frames in a row."""

    def find(self, attempt: Attempt) -> Finding:
        required = f"no object without a good box for over {self.within} frames"
        for name in attempt.reference.targets:
            fit, judged = attempt.matched_iou(name), attempt.reference.judged[name]
            for lost, limit, box in (
                (fit == 0, self.missing, "no box"),
                (fit < self.iou - SLACK, self.within, f"no box of IoU {self.iou:g} or more"),
            ):
                allowed = f"at most {limit} frames in a row"
                for start, end in intervals(lost & judged):
                    if (length := end - start + 1) > limit:
                        message = f"'{name}' has {box} in frames {start}-{end}; allowed {allowed}"
                        claims = where("a box on it", judged), during(box, (start, end))
                        pointer = at_box(attempt, name, start, *claims)
                        return Finding(False, length, allowed, message).at(pointer)
            if (pair := attempt.pair(name)) and (
                fault := self._broken(pair, fit == 0)
                or self._strayed(pair, attempt)
                or self._tilted(pair)
            ):
                return replace(fault, actor=name)
        return Finding(True, 0, required, required)

    def _broken(self, pair: Pair, unboxed: Bools) -> Finding | None:
        if self.gaps is None:
            return None
        plain = pair.judged & in_plain_view(pair.actor)
        gaps = [
            (start, end)
            for start, end in intervals(~pair.shown)
            if start > 0 and end < len(plain) - 1 and plain[start - 1 : end + 2].all()
        ]
        # Another track may fill a gap, which is for the count of ID switches to judge.
        lost = sum(int(unboxed[start : end + 1].sum()) for start, end in gaps)
        spare = max(self.missing, int(_GAP_SHARE * pair.judged.sum()))
        for what, count, limit in (("gaps", len(gaps), self.gaps), ("skipped frames", lost, spare)):
            if count > limit:
                subject = f"the number of {what} in the track of '{pair.name}'"
                claims = where("a box", pair.judged), during("no box", *gaps)
                return at_most(subject, count, limit, gaps[0][0]).showing(*claims, pair.track)
        return None

    def _strayed(self, pair: Pair, attempt: Attempt) -> Finding | None:
        if self.astray is None:
            return None
        met = attempt.met
        met = met.where(met.predicted_owners == attempt.tracks.index(pair.track))
        best = np.zeros_like(pair.iou)
        np.maximum.at(best, met.frames, met.iou)
        for start, end in intervals(best > pair.iou + SLACK):
            if (length := end - start + 1) > self.astray:
                allowed = f"at most {self.astray} frames in a row"
                message = (
                    f"the track of '{pair.name}' is on another object in frames {start}-{end}; "
                    f"allowed {allowed}"
                )
                given = during("its track on another", (start, end))
                finding = Finding(False, length, allowed, message, start)
                return finding.showing(where("its track on it", pair.judged), given, pair.track)
        return None

    def _tilted(self, pair: Pair) -> Finding | None:
        if self.tilt is None:
            return None
        tilted = np.zeros_like(pair.shown)
        tilted[pair.track.frames] = np.abs((pair.track.angles + 45) % 90 - 45) > self.tilt
        for start, end in intervals(tilted):
            if (length := end - start + 1) > self.within:
                message = f"the box of '{pair.name}' is rotated in frames {start}-{end}"
                finding = Finding(False, length, "an upright box", message, start)
                claims = where("an upright box", pair.judged), where("a rotated box", tilted)
                return finding.showing(*claims, pair.track)
        return None


class Closed(Condition):
    """No track is a stray, or is on no object of its own for over `within` frames in a row."""

    within: Count = EDGE

    def find(self, attempt: Attempt) -> Finding:
        met = attempt.met
        judged = np.array([attempt.reference.judged[a.name] for a in attempt.reference.actors])
        met = met.where(judged[met.gold_owners, met.frames] & (met.iou >= TOUCHING))
        won = met.where(best_matching(met.rows, met.columns, met.iou))
        actors = np.full(len(attempt.boxes.frames), -1)
        actors[won.columns] = won.gold_owners

        required = f"at most {self.within} frames in a row with a box on nothing"
        findings = [Finding(True, 0, required, required)]
        for number, track in enumerate(attempt.tracks):
            own = actors[attempt.boxes.rows_of(number)]
            for first, last in intervals(own < 0):
                if last - first >= self.within:
                    beside = [own[row] for row in (first - 1, last + 1) if 0 <= row < len(own)]
                    # A sliver at the picture's edge may be matched to a neighbour that is leaving.
                    mostly = [np.bincount(own[own >= 0]).argmax()] if beside else []
                    names = [attempt.reference.actors[actor].name for actor in mostly + beside]
                    frames = track.frames[first : last + 1]
                    findings += self._run(attempt, track, frames, names, required)
        return first_failure([*findings, few_strays(attempt, 0)])

    def _run(
        self, attempt: Attempt, track: Track, frames: Ints, names: list[str], required: str
    ) -> list[Finding]:
        """`names` are the actors that the track is on: mostly, and next to these frames."""
        for name in names:
            frames = frames[~_may_be_boxed(attempt, name)[frames]]
        frames = max(np.split(frames, np.flatnonzero(np.diff(frames) > 1) + 1), key=len)
        if len(frames) <= self.within:
            return []
        subject = f"the track of '{names[0]}' has a box" if names else "a track has a box"
        message = (
            f"{subject} on no object that is to be tracked in frames {frames[0]}-{frames[-1]}; "
            f"allowed at most {self.within} frames"
        )
        finding = Finding(False, len(frames), required, message, int(frames[0]))
        finding = finding.showing(on("no box", frames), on("a surplus box", frames), track)
        return [replace(finding, actor=names[0] if names else actor_under(attempt, track))]


def _may_be_boxed(attempt: Attempt, name: str) -> Bools:
    """Slivers, brief occlusions, and those that the actor returns from, which `hidden` judges."""
    actor, frames = attempt.gold[name], attempt.reference.excused[name].copy()
    judged = attempt.reference.judged[name]
    for start, end in intervals(actor.outside & ~np.isnan(actor.boxes[:, 0])):
        returns = judged[:start].any() and judged[end:].any()
        frames[start : end + 1] |= returns or end - start + 1 < LAPSE
    return frames


def in_plain_view(actor: GoldTrack) -> Bools:
    """The frames on which so much of it shows that nobody would take it for gone."""
    return actor.visible_fraction >= _PLAIN_VIEW


def much_hidden(actor: GoldTrack) -> Bools:
    """The frames on which a box round what shows is far from the box round the whole."""
    rows = ~actor.outside & (not actor.rotated)
    frames = np.zeros(len(rows), bool)
    frames[rows] = iou(actor.boxes[rows], actor.visible_boxes[rows]) < _MUCH_HIDDEN
    return frames


class HiddenParts(Condition):
    """Where much of an actor is hidden, most boxes go round all of it and not just what shows."""

    def find(self, attempt: Attempt) -> Finding:
        met, by_label = attempt.counted_met, dict[str, list[str]]()
        won = met.where(best_matching(met.rows, met.columns, met.iou))
        for name in attempt.reference.targets:
            by_label.setdefault(attempt.gold[name].label, []).append(name)
        return first_failure(self._of_label(attempt, won, names) for names in by_label.values())

    def _of_label(self, attempt: Attempt, won: Overlaps, names: list[str]) -> Finding:
        reference, telling, cropped = attempt.reference, 0, list[tuple[int, str]]()
        for name in names:
            actor = reference.gold[name]
            own = won.where(won.gold_owners == reference.index[name])
            own = own.where(much_hidden(actor)[own.frames])
            on_visible = iou(attempt.boxes.boxes[own.columns], actor.visible_boxes[own.frames])
            telling += len(own.frames)
            cropped += [
                (f, name) for f in own.frames[on_visible > own.iou + _CLEARLY_NEARER].tolist()
            ]

        required = "boxes that cover hidden parts"
        if telling < TELLING_FRAMES or len(cropped) <= telling / 2:
            return Finding(True, len(cropped), required, required)
        frame, name = min(cropped)
        message = (
            f"{len(cropped)} of the {telling} boxes on a much hidden object go round only what "
            f"shows, first on '{name}' at frame {frame}; they must cover the hidden part too"
        )
        wanted = where("a box round the hidden part too", much_hidden(reference.gold[name]))
        given = on("a box round what shows", (f for f, whose in cropped if whose == name))
        finding = Finding(False, len(cropped), required, message)
        return finding.at(at_box(attempt, name, frame, wanted, given))
