"""Which tracks there are, and what was left alone."""

from dataclasses import replace

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.base.fields import Fraction, Model, NonNegative
from generator.grading.attempt import HIT, ON_OBJECT, Attempt, Pair
from generator.grading.changes import changed_frames, displacement, unmatched_track
from generator.grading.conditions.base import (
    SLACK,
    ActorCondition,
    Condition,
    Finding,
    at_least,
    at_most,
    failure,
    first_failure,
    unpaired,
)
from generator.grading.conditions.contrast import Claim, Contrast, ids, on, where
from generator.grading.conditions.pointing import (
    Pointer,
    actor_under,
    at_extra_track,
    at_lapse,
)
from generator.tracks.moments import Moment, frame_of
from generator.tracks.table import BoxTable
from generator.tracks.track import Track

SPAN = 0.95
UNMOVED = 0.5


class Window(Model):
    start: Moment
    end: Moment


class OneTrackEach(Condition):
    """Each of the task's actors has one track, and the start's other tracks are as they were."""

    def find(self, attempt: Attempt) -> Finding:
        targets = attempt.reference.targets
        missing = (unpaired(name, attempt) for name in targets if attempt.pair(name) is None)
        return next(missing, None) or first_failure([track_count(attempt), *_altered(attempt)])


class Covered(ActorCondition):
    """One track has a box on this share of the object's frames, and is on it at both ends."""

    at_least: Fraction = SPAN

    def measure(self, pair: Pair, attempt: Attempt) -> Finding:
        frames = np.flatnonzero(pair.judged)
        tenth = max(len(frames) // 10, 1)
        findings = [_share(attempt, pair.name, pair.shown, "a box", self.at_least)]
        for verb, part in (("begins", frames[:tenth]), ("ends", frames[-tenth:])):
            if not (pair.iou[part] >= ON_OBJECT).any():
                message = f"the track is not on '{pair.name}' where it {verb}, "
                message += f"in frames {part[0]}-{part[-1]}"
                claims = on("its track on it", part), on("its track not on it", part)
                pointer = at_lapse(attempt, pair.name, int(part[0]), *claims)
                findings.append(failure("on the object at both ends", message).at(pointer))
        return first_failure(findings)


class Tracked(Condition):
    """Each actor has a box of its label, at IoU 0.5 or more, on this share of its frames."""

    at_least: Fraction = 0.8

    def find(self, attempt: Attempt) -> Finding:
        targets = attempt.reference.targets
        if len(targets) > 1:
            shares = [self._hits(name, attempt.matched_iou(name), attempt) for name in targets]
            return first_failure([min(shares, key=lambda f: f.measured or 0), few_strays(attempt)])
        if (pair := attempt.pair(targets[0])) is None:
            return unpaired(targets[0], attempt)
        spans = _share(attempt, pair.name, pair.shown, "a box of one track", SPAN)
        return first_failure(
            [self._hits(pair.name, pair.iou, attempt), spans, track_count(attempt)]
        )

    def _hits(self, name: str, iou: Floats, attempt: Attempt) -> Finding:
        if not iou.any() and attempt.wrong_label(name) is not None:
            return unpaired(name, attempt)
        return _share(attempt, name, iou >= HIT, "a box at IoU 0.5 or more", self.at_least)


class Unchanged(Condition):
    """Each frame holds the start's boxes, in whichever tracks, except in the window `outside`."""

    within: NonNegative = UNMOVED
    outside: Window | None = None

    def find(self, attempt: Attempt) -> Finding:
        reference = attempt.reference
        # Where the start has wrong labels, correcting one moves no box.
        faults = reference.gold.events_of("fault")
        relabelled = any(fault.details.get("kind") == "relabel" for fault in faults)
        frames = changed_frames(attempt.start.boxes, attempt.boxes, self.within, relabelled)
        if self.outside is not None:
            start = frame_of(self.outside.start, reference.gold, *reference.sole_target)
            end = frame_of(self.outside.end, reference.gold, *reference.sole_target)
            frames = frames[(frames < start) | (frames > end)]
        required = f"no box moved by more than {self.within:g} px"
        if not len(frames):
            return Finding(True, 0, required, required)
        message = (
            f"boxes were added, removed or moved by more than {self.within:g} px "
            f"on {len(frames)} frames that needed no change, first on frame {frames[0]}"
        )
        finding = Finding(False, len(frames), required, message)
        return finding.at(_at_change(attempt, frames, self.within))


def track_count(attempt: Attempt) -> Finding:
    """No stray track beyond those of the start."""
    allowed = len(attempt.reference.targets) + len(attempt.start.bystanders)
    finding = at_most("the number of tracks", len(attempt.tracks), allowed)
    if finding.passed:
        return finding
    known = {name for name, _ in attempt.start.bystanders}
    unasked = [track for name, track in attempt.bystanders if name not in known]
    extra = attempt.unpaired_tracks() or unasked or attempt.tracks
    return finding.at(at_extra_track(attempt, extra[0]))


def few_strays(attempt: Attempt, allowed: int | None = None) -> Finding:
    """Without this, boxes sprayed over a crowd would find every object."""
    strays = attempt.strays
    subject = "the number of tracks that double another or follow no object"
    allowed = len(attempt.reference.targets) // 4 if allowed is None else allowed
    finding = at_most(subject, len(strays), allowed)
    return finding if finding.passed else finding.at(at_extra_track(attempt, strays[0]))


def _share(attempt: Attempt, name: str, good: Bools, what: str, limit: float) -> Finding:
    subject = f"the share of the frames of '{name}' with {what}"
    judged = attempt.reference.judged[name]
    bad = np.flatnonzero(judged & ~good)
    share = 1 - len(bad) / int(judged.sum())
    finding = at_least(subject, share, limit, int(bad[0]) if len(bad) else None)
    if finding.passed:
        return replace(finding, actor=name)
    return finding.at(
        at_lapse(attempt, name, int(bad[0]), where(what, judged), on("no such box", bad))
    )


def _at_change(attempt: Attempt, frames: Ints, within: float) -> Pointer:
    """The box that was moved, added or removed on the first of these frames."""
    frame, start = int(frames[0]), attempt.start
    lost = unmatched_track(start.boxes, attempt.boxes, frame, within)
    new = unmatched_track(attempt.boxes, start.boxes, frame, within)
    name = actor_under(start, lost) if lost else actor_under(attempt, new) if new else None
    if new is None and name and (pair := attempt.pair(name)):
        new = pair.track
    claims = on("the start as it was", frames), on("changes", frames)
    contrast = Contrast(*claims, ids(new) if new else (), ids(lost) if lost else ())
    return Pointer(frame, name, contrast)


def _altered(attempt: Attempt) -> list[Finding]:
    findings = []
    for name, before in attempt.start.bystanders:
        pair = attempt.pair(name)
        candidates = attempt.tracks if pair is None else (pair.track, *attempt.tracks)
        if not any(_same(before, after, attempt.carries_flags) for after in candidates):
            frames = before.frames
            if pair is not None:
                moved = changed_frames(BoxTable.of([before]), BoxTable.of([pair.track]), UNMOVED)
                frames = moved if len(moved) else _reflagged(before, pair.track)
            message = f"the track of '{name}' needed no change, but was altered or deleted"
            contrast = Contrast(
                on("the start's track", before.frames),
                on("changes", frames) if pair else Claim("no track"),
                ids(pair.track) if pair else (),
                ids(before),
            )
            pointer = Pointer(int(frames[0]), name, contrast)
            findings.append(failure("other tracks as they were", message).at(pointer))
    return findings


def _reflagged(before: Track, after: Track) -> Ints:
    """Of two tracks with the same boxes, the frames on which a flag differs; if none does, all."""
    differs = before.occluded != after.occluded
    for name, values in before.attributes.items():
        differs |= np.array(values) != np.array(after.attributes.get(name, ""))
    return before.frames[differs] if differs.any() else before.frames


def _same(before: Track, after: Track, flags: bool) -> bool:
    if before.label != after.label or not np.array_equal(before.frames, after.frames):
        return False
    if flags and not (
        np.array_equal(before.occluded, after.occluded)
        and all(after.attributes.get(name) == value for name, value in before.attributes.items())
    ):
        return False
    return bool(
        displacement(before.boxes, before.angles, after.boxes, after.angles).max()
        <= UNMOVED + SLACK
    )
