"""Whether what the start had right is still as it was."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.base.fields import Model, NonNegative
from generator.grading.advice import Advice
from generator.grading.attempt import Attempt
from generator.grading.conditions.base import SLACK, Condition, Finding, failure, success
from generator.grading.faults import Claim, Fault, actor_under, on
from generator.grading.limits import Limit
from generator.grading.reference import USUAL_HEIGHT, Reference
from generator.grading.wording import Wording
from generator.metrics.overlaps import Overlaps
from generator.tracks.moments import Moment, frame_of
from generator.tracks.table import BoxTable
from generator.tracks.track import Track

UNMOVED = 0.5
_REDRAWN = 8
"""Pixels by which a box may differ if it has to be drawn again, in a picture 720 high."""
MOVED = Advice(
    "moved",
    "Boxes that were right have been moved, added or removed.",
    "Undo with Ctrl+Z, or begin again, and change only what the instruction names.",
)
OTHERS_CHANGED = Advice(
    "others_changed",
    "A track that needed no change was altered or deleted.",
    "Undo with Ctrl+Z, or begin again. Pressing L on a track locks it against slips.",
    "Undo with Ctrl+Z, or begin again, and leave the other regions as they are.",
)


class FrameWindow(Model):
    start: Moment
    end: Moment


class Unchanged(Condition):
    """Each frame holds the start's boxes, in whichever tracks, except in the window `outside`.

    A track of the start that doubles another, or follows nothing, may be deleted.
    """

    within: NonNegative = UNMOVED
    outside: FrameWindow | None = None

    def completed(self, words: Wording) -> Self:
        """Label Studio can neither split nor merge, so there a box changes track by redrawing."""
        if words.tool == "cvat" or not words.reference.needs_regrouping:
            return self
        redrawn = round(_REDRAWN * words.reference.gold.size[1] / USUAL_HEIGHT, 1)
        return self.model_copy(update={"within": max(self.within, redrawn)})

    def sentences(self, words: Wording) -> Iterator[str]:
        but = self.outside and f", except {words.frames(self.outside.start, self.outside.end)}"
        yield f"Every frame must keep its boxes, to within {self.within:g} px{but or ''}."

    def limits(self, reference: Reference) -> Iterator[Limit]:
        yield Limit("unmoved", self.within, frames=self._window(reference))

    def find(self, attempt: Attempt) -> Finding:
        frames, lost, new = self._changes(attempt)
        required = f"no box moved by more than {self.within:g} px"
        if not len(frames):
            return success(required)
        message = (
            f"boxes were added, removed or moved by more than {self.within:g} px "
            f"on {len(frames)} frames that needed no change"
        )
        finding = Finding(False, len(frames), required, message)
        return finding.blaming(_first_change, attempt, frames, lost, new)

    def credit(self, attempt: Attempt) -> float:
        return 1 - len(self._changes(attempt)[0]) / attempt.gold.frames

    def _window(self, reference: Reference) -> tuple[int, ...]:
        ends = (self.outside.start, self.outside.end) if self.outside else ()
        return tuple(frame_of(end, reference.gold, *reference.sole_target) for end in ends)

    def _changes(self, attempt: Attempt) -> tuple[Ints, Bools, Bools]:
        """The frames that changed, and the rows that the start has lost and the work has gained."""
        # Where the start has wrong labels, correcting one moves no box.
        start, relabelled = attempt.start, attempt.reference.start_has("relabel")
        lost, new = _unmatched(start.boxes, attempt.boxes, self.within, relabelled)
        surplus = [start.tracks.index(track) for track in start.strays if not relabelled]
        needed = ~np.isin(start.boxes.owners, surplus)
        lost &= needed
        least, most, now = (
            np.bincount(frames, minlength=attempt.gold.frames)[: attempt.gold.frames]
            for frames in (start.boxes.frames[needed], start.boxes.frames, attempt.boxes.frames)
        )
        miscounted = np.flatnonzero((now < least) | (now > most))
        frames = np.unique([*miscounted, *start.boxes.frames[lost], *attempt.boxes.frames[new]])
        if window := self._window(attempt.reference):
            frames = frames[(frames < window[0]) | (frames > window[1])]
        return frames.astype(np.int64), lost, new


def is_untouched(attempt: Attempt) -> bool:
    """Whether the work is just the start."""
    given = attempt.start.tracks
    return len(given) == len(attempt.tracks) and all(_is_kept(each, attempt) for each in given)


def altered_bystanders(attempt: Attempt) -> list[Finding]:
    """A failure for each track of the start that the task is not about, and that has changed."""
    findings = []
    for name, before in attempt.start.bystanders:
        if not _is_kept(before, attempt):
            finding = failure("other tracks as they were", "a track needed no change")
            findings.append(finding.blaming(_alteration, attempt, name, before))
    return findings


def _is_kept(before: Track, attempt: Attempt) -> bool:
    """Whether some track of the work is just like this one."""
    # Only those that share its first box are compared, or a crowd would cost its size squared.
    boxes = attempt.boxes
    rows = np.array(boxes.rows_on(int(before.frames[0])), np.int64)
    rows = rows[np.abs(boxes.boxes[rows] - before.boxes[0]).max(axis=1) <= UNMOVED + SLACK]
    alike = (attempt.tracks[number] for number in boxes.owners[rows].tolist())
    return not all(_difference(before, after, attempt.carries_flags) for after in alike)


def _alteration(attempt: Attempt, name: str, before: Track) -> Fault:
    wanted, pair = on("the start's track", before.frames), attempt.pair(name)
    if pair is None or not (found := _difference(before, pair.track, attempt.carries_flags)):
        words = f"the start's {attempt.start.called(before)} is gone"
        frame, given = int(before.frames[len(before.frames) // 2]), Claim("no track")
        return Fault(OTHERS_CHANGED, frame, name, words, wanted, given, (), (before,))
    what, frames = found
    words = f"{what} of {attempt.called(pair.track)} has changed on frame {frames[0]}"
    given, flag = on(f"a change of {what}", frames), what.split("'")[1] if "'" in what else ""
    return Fault(
        OTHERS_CHANGED, int(frames[0]), name, words, wanted, given, (pair.track,), (before,), flag
    )


def _difference(before: Track, after: Track, flags: bool) -> tuple[str, Ints] | None:
    """What differs between two tracks, and on which frames; None if nothing does."""
    if before.label != after.label:
        return "the label", before.frames
    if not np.array_equal(before.frames, after.frames):
        return "the flag 'outside'", np.setxor1d(before.frames, after.frames)
    moved = _displacement(before.boxes, before.angles, after.boxes, after.angles)
    differences = {"the box": moved > UNMOVED + SLACK}
    if flags:
        differences["the flag 'occluded'"] = before.occluded != after.occluded
        for name, values in before.attributes.items():
            now = np.array(after.attributes.get(name, ""))
            differences[f"the attribute '{name}'"] = np.array(values) != now
    return next(((what, before.frames[at]) for what, at in differences.items() if at.any()), None)


def _first_change(attempt: Attempt, frames: Ints, lost: Bools, new: Bools) -> Fault:
    frame, start = int(frames[0]), attempt.start
    before, after = (
        next((work.tracks[n] for n in work.boxes.owners[rows & (work.boxes.frames == frame)]), None)
        for work, rows in ((start, lost), (attempt, new))
    )
    if not (before or after):  # one box stands for two, or two for one
        after = next((track for track in attempt.strays if frame in track.frames), None)
    name = actor_under(start, before) if before else actor_under(attempt, after) if after else None
    words = f"the number of boxes differs on frame {frame}"
    if after:
        words = f"{attempt.called(after)} has a box that the start has not on frame {frame}"
    elif before:
        words = f"the box of the start's {start.called(before)} is gone on frame {frame}"
        after = pair.track if name and (pair := attempt.pair(name)) else None
    claims = on("the start as it was", frames), on("changes", frames)
    tracks = [(track,) if track else () for track in (after, before)]
    return Fault(MOVED, frame, name, words, *claims, tracks[0], tracks[1])


def _displacement(boxes: Floats, angles: Floats, others: Floats, other_angles: Floats) -> Floats:
    """How far the edges are apart, in pixels, with a turn counted at the corners."""
    turn = np.radians(np.abs((other_angles - angles + 90) % 180 - 90))
    reach = np.hypot(boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]) / 2
    moved: Floats = np.abs(others - boxes).max(axis=1) + turn * reach
    return moved


def _unmatched(
    before: BoxTable, after: BoxTable, within: float, any_label: bool
) -> tuple[Bools, Bools]:
    """For each row of either table: does the other lack such a box, in whichever track?"""
    growth = np.array([-1, -1, 1, 1]) * (within + 1)  # so that thin boxes near each other overlap
    near = Overlaps.between(
        *(replace(t, boxes=t.bounds + growth, angles=t.angles * 0) for t in (before, after))
    )
    first, second = near.rows, near.columns
    moved = _displacement(
        before.boxes[first], before.angles[first], after.boxes[second], after.angles[second]
    )
    same = (moved <= within + SLACK) & (near.same_label | any_label)
    lost, new = np.ones(len(before.frames), bool), np.ones(len(after.frames), bool)
    lost[first[same]] = new[second[same]] = False
    return lost, new
