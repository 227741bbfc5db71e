"""The gestures that turn a bundle's start into its solution, whatever the scene."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from typing import Protocol

import numpy as np

from generator.base.arrays import Bools
from generator.formats.bundle import Bundle
from generator.grading.bundles import grade_annotation, graded_task
from generator.grading.regrouping import true_legs
from generator.tracks.editing import rekeyed
from generator.tracks.editor import Job, Object
from generator.tracks.track import Track, intervals

_NEAR = 0.005
"""Of the picture's height: a given box this near to the solution's is left alone."""


class Editor(Protocol):
    """A track's id names it throughout. Those of the start count from 0, in their order."""

    def delete(self, track: Track) -> None: ...
    def split(self, track: Track, frame: int, tail: str) -> None: ...
    def merge(self, track: Track, other: Track) -> None: ...
    def draw(self, wanted: Track) -> None: ...
    def change(self, track: Track, wanted: Track) -> None: ...
    def save(self) -> None: ...


Gesture = Callable[[Editor], None]


def gestures(bundle: Bundle, *, can_regroup: bool) -> list[Gesture]:
    """Only what is wrong is mended, if that passes. Or else every keyframe becomes the solution's.

    Without `can_regroup`, no track is split or merged.
    """
    plan = _Plan(bundle, can_regroup, _NEAR * bundle.gold.size[1])
    if not grade_annotation(bundle, bundle.gold.annotation(tuple(plan.result)), "the plan").passed:
        plan = _Plan(bundle, can_regroup, None)
    return plan.gestures


class _Plan:
    def __init__(self, bundle: Bundle, can_regroup: bool, near: float | None) -> None:
        gold, start = bundle.gold, bundle.start
        self.gestures: list[Gesture] = []
        self.result: list[Track] = []
        self._job = Job(start.tracks, gold.size, gold.frames)
        self._numbers = count()
        self._ids = {item: str(next(self._numbers)) for item in self._job.objects}
        self._legs = true_legs(graded_task(bundle).reference(gold, start)) if start.tracks else []
        labels = {track.id: track.label for track in bundle.solution.tracks}
        owned = self._regrouped(labels) if can_regroup else self._matched()
        for item in [item for item in self._job.objects if item not in owned.values()]:
            self._do("delete", self._track(item))
        for right in sorted(bundle.solution.tracks, key=lambda track: track.label):
            if right.id not in owned:
                wanted = replace(right, id=str(next(self._numbers)))
                self._do("draw", wanted)
            else:
                given = self._track(owned[right.id])
                wanted = right if near is None else _mended(given, right, near, gold.frames)
                if (wanted.label, wanted.keys) != (given.label, given.keys):
                    self._do("change", given, wanted)
            self.result.append(wanted)

    def _regrouped(self, labels: dict[str, str]) -> dict[str, Object]:
        """Split each track where it changes object, and merge the pieces of each object."""
        job, owned = self._job, dict[str, Object]()
        # The longest comes first, or a piece that has jumped onto an object would displace it.
        pieces = sorted(self._pieces(), key=lambda each: -len(self._track(each[1]).frames))
        for actor, piece in pieces:
            if (item := owned.setdefault(actor, piece)) is piece:
                continue
            first, second = self._track(item), self._track(piece)
            apart = not np.intersect1d(first.frames, second.frames).size
            if apart and item.label == piece.label and job.merge(item, piece):
                self._do("merge", first, second)
        return {actor: item for actor, item in owned.items() if actor in labels}

    def _pieces(self) -> Iterator[tuple[str, Object]]:
        for item, legs in zip(list(self._job.objects), self._legs, strict=True):
            for leg in legs:
                if leg is not legs[0]:
                    whole = self._track(item)
                    item = self._job.split(item, leg.latest)
                    self._ids[item] = str(next(self._numbers))
                    self._do("split", whole, leg.latest, self._ids[item])
                yield leg.actor, item

    def _matched(self) -> dict[str, Object]:
        """Each object gets the free track that follows it for longest."""
        stretches = []
        for item, legs in zip(self._job.objects, self._legs, strict=True):
            ends = [*(leg.earliest for leg in legs[1:]), *self._track(item).frames[-1:]]
            stretches += [
                (end - leg.latest, leg.actor, item) for leg, end in zip(legs, ends, strict=False)
            ]
        owned: dict[str, Object] = {}
        for _, actor, item in sorted(stretches, key=lambda stretch: -stretch[0]):
            if item not in owned.values():
                owned.setdefault(actor, item)
        return owned

    def _track(self, item: Object) -> Track:
        return Track.from_keys(self._ids[item], item.label, item.keys.values(), self._job.frames)

    def _do(self, gesture: str, *arguments: object) -> None:
        self.gestures.append(lambda editor: getattr(editor, gesture)(*arguments))


def _mended(given: Track, right: Track, near: float, frames: int) -> Track:
    """The given track, with the solution's keyframes between those of its own that are right."""
    wrong = _differences(given, right, near, frames)
    keys = {key.frame: key for key in given.keys or ()}
    sound = [frame for frame, key in keys.items() if not (wrong[frame] or key.outside)]
    for start, end in intervals(wrong):
        low = max((frame for frame in sound if frame < start), default=-1)
        high = min((frame for frame in sound if frame > end), default=frames)
        keys = {frame: key for frame, key in keys.items() if not low < frame < high}
        keys |= {key.frame: key for key in right.keys or () if low < key.frame < high}
    if not wrong.any():
        return replace(given, label=right.label)
    return rekeyed(right, keys.values(), frames)


def _differences(given: Track, right: Track, near: float, frames: int) -> Bools:
    """The frames on which the two tracks do not show the same."""
    shared, rows, others = np.intersect1d(given.frames, right.frames, return_indices=True)
    same = np.abs(given.boxes[rows] - right.boxes[others]).max(axis=1, initial=0) <= near
    same &= np.abs((given.angles[rows] - right.angles[others] + 180) % 360 - 180) < 1
    same &= given.occluded[rows] == right.occluded[others]
    for name in given.attributes.keys() & right.attributes.keys():
        same &= np.array(given.attributes[name])[rows] == np.array(right.attributes[name])[others]
    wrong = np.zeros(frames, bool)
    wrong[given.frames] = wrong[right.frames] = True
    wrong[shared[same]] = False
    return wrong
