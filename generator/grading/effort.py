"""What an instance takes, found by putting ever thinner and rougher answers to its own checks."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil, log2

import numpy as np

from generator.grading.attempt import HIT, Attempt
from generator.grading.claims import time_tolerances
from generator.grading.conditions import attributes, keys, timing
from generator.grading.conditions.base import of_kind
from generator.grading.reference import Reference
from generator.grading.regrouping import regroup, true_legs
from generator.grading.task import Task
from generator.tracks.editing import rekeyed
from generator.tracks.editor import Job
from generator.tracks.geometry import iou
from generator.tracks.keyframes import Kept, Keyframes
from generator.tracks.track import Annotation, Box, Key, Track, intervals

USUAL_HEIGHT = 720
"""The picture for which figures in pixels are written."""
_ERRORS = (2, 3, 4, 5, 6, 8, 10, 12, 15, 19, 24, 30, 40, 55, 80)
_SHIFTS = (0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 5.5, *range(6, 17), *range(18, 35, 2))
UNNOTICED = 3
"""Frames for which a given track can be wrong without anyone mending it."""
_UNSTATED = 5  # frames of tolerance, where no check gives one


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


def measure_effort(task: Task, reference: Reference, solution: Annotation) -> Effort:
    work = _Work(task, reference, solution)
    answer: Sequence[Track] = work.given
    pixels = None
    if not reference.start.tracks or not work.passes(answer):
        scale = reference.gold.size[1] / USUAL_HEIGHT
        error = _highest(_ERRORS, lambda error: work.passes(work.thinned(error * scale)))
        answer = solution.tracks if error is None else work.thinned(error * scale)
        if work.new_keys(answer):
            shift = _highest(_SHIFTS, lambda shift: work.passes(work.shifted(shift * scale)))
            pixels = round((shift or 0) * scale, 2)

    new = work.new_keys(answer)
    tolerances = time_tolerances(task)
    tolerance = min(tolerances, default=_UNSTATED)
    halvings = max(ceil(log2(reference.gold.frames / (2 * tolerance + 1))), 1)
    searches = len(work.moments(answer)) * halvings + 2 * _meetings(reference)
    return Effort(
        keyframes=sum(not key.outside for key in new),
        edits=len(new) + work.deleted_keys(answer) + work.regroupings,
        looks=min(
            len({key.frame for key in new}) + searches + len(reference.start.tracks),
            reference.gold.frames,
        ),
        pixels=pixels,
        frames=tolerance if tolerances else None,
    )


def _meetings(reference: Reference) -> int:
    """How often two objects of one label cross, so that one must see who comes out where."""
    gold = reference.gold
    return sum(
        len({gold[name].label for name in event.actors}) == 1
        for event in gold.events_of("crossing")
        if set(event.actors) <= set(reference.targets)
    )


def _highest(ladder: Sequence[float], passes: Callable[[float], bool]) -> float | None:
    """By halving, so it is a step that passes below one that fails."""
    failed = bisect_left(ladder, True, key=lambda step: not passes(step))
    return ladder[failed - 1] if failed else None


def _graded_changes(task: Task) -> Iterator[Kept]:
    flags = {each.flag for each in of_kind(task.conditions(), timing.Interval)}
    if "occluded" in flags:
        yield "occluded"
    if flags - {"occluded"} or of_kind(task.conditions(), attributes.AttributeValues):
        yield "attribute"


class _Work:
    def __init__(self, task: Task, reference: Reference, solution: Annotation) -> None:
        self._task, self._reference, self._solution = task, reference, solution
        gold, start = reference.gold, reference.start.tracks
        self._legs = true_legs(reference) if start else []
        job = Job(start, gold.size, gold.frames)
        objects = regroup(job, self._legs, {name: gold[name].label for name in reference.targets})
        names = {item: name for name, item in objects.items()}
        self.given = [replace(job.track(item), id=names.get(item, "")) for item in job.objects]
        """The start once it is split, merged and labelled. Tracks of targets have their names."""
        self._own = {track.id: track for track in self.given if track.id}
        splits = sum(max(len(legs) - 1, 0) for legs in self._legs)
        relabelled = sum(
            track.label != gold[legs[0].actor].label
            for track, legs in zip(start, self._legs, strict=True)
            if legs
        )
        self.regroupings = 2 * splits + len(start) - len(self.given) + relabelled
        self._marks = {name: list(self._asked_frames(name)) for name in reference.targets}
        self._keep = tuple(_graded_changes(task))

    def passes(self, tracks: Iterable[Track]) -> bool:
        attempt = Attempt(self._reference, self._reference.gold.annotation(tuple(tracks)))
        return all(condition.find(attempt).passed for condition in self._task.conditions())

    def thinned(self, error: float) -> Sequence[Track]:
        """No box is further than `error` from gold, unless the start has it so and may keep it."""
        keep = self._keep
        keyframes = Keyframes(max_error=error, keep=keep, occluded_flag="occluded" in keep)
        reduced = keyframes.reduce(self._reference.gold, self._marks)
        mended = [
            track if keep else self._mended(track) for track in reduced if track.id in self._marks
        ]
        return [*mended, *(track for track in self.given if not track.id)]

    def shifted(self, pixels: float) -> Iterator[Track]:
        for track in self._solution.tracks:
            if track.id in self._marks:
                given = _boxes(self._own.get(track.id))
                moved = (
                    key
                    if (key.frame, key.box) in given
                    else key._replace(box=_moved(key.box, pixels))
                    for key in track.keys or ()
                )
                track = rekeyed(track, moved, self._reference.gold.frames)
            yield track

    def new_keys(self, answer: Sequence[Track]) -> list[Key]:
        return [
            key
            for track in answer
            if track.id in self._marks
            for key in _beyond(track, self._own.get(track.id))
        ]

    def deleted_keys(self, answer: Sequence[Track]) -> int:
        return sum(
            len(_frames(self._own[track.id]) - _frames(track))
            for track in answer
            if track.id in self._own
        )

    def moments(self, answer: Sequence[Track]) -> set[tuple[str, int]]:
        """What must be found in time: events to key, changes of state, and changes of object."""
        ends = {0, self._reference.gold.frames - 1}
        found = {(name, frame) for name, frames in self._marks.items() for frame in frames}
        found |= {(leg.actor, leg.latest) for legs in self._legs for leg in legs[1:]}
        for track in answer:
            if track.id in self._marks and (own := track.keys):
                new = {key.frame for key in _beyond(track, self._own.get(track.id))}
                changes = [b.frame for a, b in pairwise(own) if _state(a) != _state(b)]
                found |= {(track.id, f) for f in (own[0].frame, *changes) if f in new}
        return {(name, frame) for name, frame in found if frame not in ends}

    def _asked_frames(self, name: str) -> Iterator[int]:
        gold = self._reference.gold
        for condition in of_kind(self._task.conditions(), keys.KeyCondition, name):  # type: ignore[type-abstract]
            if isinstance(condition, keys.KeyframesAt):
                yield from ((first + last) // 2 for first, last, _ in condition.moments(gold, name))
                yield from [(gold.frames - 1) // 2] * (condition.middle is not None)
            elif isinstance(condition, keys.KeyframesAtCuts | keys.CleanCuts):
                yield from (cut.start - side for cut in gold.events_of("cut") for side in (0, 1))

    def _mended(self, reduced: Track) -> Track:
        """The given track, with the reduced one's keyframes wherever it is wrong."""
        if (given := self._own.get(reduced.id)) is None:
            return reduced
        reference, at = self._reference, given.frames
        actor = reference.gold[reduced.id]
        wrong = reference.judged[reduced.id].copy()
        fit = iou(given.boxes, np.nan_to_num(actor.boxes[at]), given.angles, actor.angles[at])
        wrong[at] = ((fit < HIT) | actor.outside[at]) & ~reference.excused[reduced.id][at]
        solution = next(track for track in self._solution.tracks if track.id == reduced.id)
        right = _boxes(solution)
        good = {key.frame for key in given.keys or () if (key.frame, key.box) in right}
        kept = {key.frame: key for key in given.keys or ()}
        for start, end in intervals(wrong):
            if end - start >= UNNOTICED:
                low = max((frame for frame in good if frame < start), default=-1)
                high = min((frame for frame in good if frame > end), default=len(wrong))
                kept = {frame: key for frame, key in kept.items() if not low < frame < high}
                kept |= {key.frame: key for key in reduced.keys or () if low < key.frame < high}
        return rekeyed(given, kept.values(), len(wrong))


def _moved(box: Box, pixels: float) -> Box:
    left, top, right, bottom = box
    return left + pixels, top + pixels, right + pixels, bottom + pixels


def _boxes(track: Track | None) -> set[tuple[int, Box]]:
    return {(key.frame, key.box) for key in (track.keys if track else None) or ()}


def _frames(track: Track) -> set[int]:
    return {key.frame for key in track.keys or ()}


def _beyond(track: Track, given: Track | None) -> list[Key]:
    had = {key.frame: key for key in (given.keys if given else None) or ()}
    return [key for key in track.keys or () if had.get(key.frame) != key]


def _state(key: Key) -> object:
    return key.outside, key.occluded, key.attributes
