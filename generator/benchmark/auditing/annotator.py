"""One annotator at work on one object, drawing what they believe with their own habits."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from generator.base.arrays import Bools, Floats
from generator.benchmark.auditing.habits import Habit
from generator.benchmark.auditing.sight import Sight, choice_flags
from generator.benchmark.auditing.spacing import best_frames
from generator.benchmark.auditing.terms import Terms
from generator.grading.attempt import HIT
from generator.grading.conditions.attributes import AttributeValues
from generator.grading.conditions.timing import Interval
from generator.grading.effort import UNNOTICED, USUAL_HEIGHT
from generator.tracks.editor import Job, Object
from generator.tracks.track import Track, intervals

_GOOD_KEY = 0.7
_SMALLEST_SHAKY_SIDE = 36  # pixels; for a smaller object people zoom in
_ANGLE_SHAKE = 1.5  # degrees for each pixel


def wrong_frames(terms: Terms, sight: Sight, track: Track) -> Bools:
    """Where a track that was given needs mending."""
    boxed = np.isin(np.arange(len(sight.shown)), track.frames)
    wrong = np.where(sight.shown, sight.fit(track) < HIT, boxed) & ~sight.optional & terms.editable
    for start, end in intervals(wrong):
        wrong[start : end + 1] = end - start + 1 > max(UNNOTICED, terms.parted_within)
    return wrong


def _lowest(fits: Floats) -> int:
    """A box that is quite off for a while is furthest off in the middle of that time."""
    rows = np.flatnonzero(fits == fits.min())
    return int(rows[len(rows) // 2])


def _spare(item: Object, budget: int) -> int:
    return max(budget - sum(not key.outside for key in item.keys.values()), 0)


@dataclass
class Annotator:
    terms: Terms
    habit: Habit
    random: Random
    job: Job
    name: str
    sight: Sight

    def work(self, item: Object | None, marks: Iterable[int] = ()) -> None:
        """Draw the object, or mend the track that it has. `marks` are frames that need a key."""
        if item is None:
            item, todo = self.job.add(self.sight.label), np.ones(self.job.frames, bool)
            self._choose_top()
        else:
            todo = self._to_mend(item)
        if todo.any():
            self._draw(item, todo, marks)
        for condition in self.terms.all(Interval, self.name):
            self._flag(item, condition)
        for choice in self.terms.all(AttributeValues, self.name):
            self._choose(item, choice)

    def _choose_top(self) -> None:
        sight, turns = self.sight, self.habit.quarter_turns
        if sight.angles.any() and turns:
            centres, halves = (
                (sight.boxes[:, 2:] + sight.boxes[:, :2]) / 2,
                np.diff(sight.boxes.reshape(-1, 2, 2), axis=1)[:, 0] / 2,
            )
            halves = halves[:, ::-1] if turns % 2 else halves
            boxes = np.hstack([centres - halves, centres + halves])
            self.sight = replace(sight, boxes=boxes, angles=(sight.angles + 90 * turns) % 360)

    def _to_mend(self, item: Object) -> Bools:
        """The wrong frames, and those up to the good keyframes on both sides of them."""
        track = self.job.track(item)
        wrong, fit = wrong_frames(self.terms, self.sight, track), self.sight.fit(track)
        loose = self.terms.editable.copy()
        for frame, key in item.keys.items():
            if not wrong[frame] and (key.outside or fit[frame] >= _GOOD_KEY):
                loose[frame] = False
        for start, end in intervals(loose):
            loose[start : end + 1] = wrong[start : end + 1].any()
        return loose

    def _draw(self, item: Object, todo: Bools, marks: Iterable[int]) -> None:
        wanted = self._extent()
        mine = todo & wanted
        stale = [frame for frame in item.keys if todo[frame]]
        for frame in stale:
            del item.keys[frame]
        counts, budget = self.terms.key_counts(self.name), self.terms.key_budget(self.name)
        if counts:
            count = counts[round((1 - self.habit.thrift) * (len(counts) - 1))] - len(item.keys)
            frames = best_frames(self.sight.boxes, np.flatnonzero(mine), max(count, 1))
            for mark in marks:  # the instruction decides where it names a moment
                nearest = int(np.abs(np.subtract(frames, mark)).argmin())
                if 0 < nearest < len(frames) - 1:
                    frames[nearest] = mark
        else:
            frames = [
                *marks,
                *self._rhythm(wanted, None if budget else self.habit.every),
                *([] if self.habit.deletes_wrong_keys else stale),
            ]
        for frame in sorted(set(frames)):
            if 0 <= frame < self.job.frames and mine[frame]:
                self._place(item, frame)
        for _, end in intervals(wanted):
            if todo[end + 1 : end + 2].any() and min(item.keys, default=end + 1) <= end:
                self.job.set_outside(item, end + 1)
        if not counts:
            self._touch_up(item, mine, budget or self.job.frames)
        if budget and self.habit.every:
            self._spend(item, mine, budget)

    def _extent(self) -> Bools:
        """The frames on which they think that the object shows."""
        sight, habit, terms = self.sight, self.habit, self.terms
        shown = sight.shown.copy()
        for start, end in intervals(~shown) if habit.boxes_through else ():
            free = sight.optional[start : end + 1].all() or end - start + 1 < terms.shortest_hidden
            shown[start : end + 1] = free and start > 0 and end < len(shown) - 1

        spans, wanted, last = intervals(shown), np.zeros_like(shown), len(shown) - 1
        for index, (start, end) in enumerate(spans):
            early = terms.hidden_within if index else terms.begins_within(self.name)
            late = terms.hidden_within if index < len(spans) - 1 else terms.ends_within(self.name)
            first = start + habit.slip(habit.first, early, self.random) if start else 0
            if not start:
                first = max(habit.slip(habit.first, terms.clip_within(self.name), self.random), 0)
            final = end + habit.slip(habit.last, late, self.random) if end < last else last
            if final - first < (end - start) / 2:  # nobody misses most of a short glimpse
                first, final = start, end
            wanted[max(first, 0) : final + 1] = True
        return wanted

    def _rhythm(self, wanted: Bools, every: int | None) -> list[int]:
        habit, frames = self.habit, list[int]()
        every = every and max(every, 1 if self.terms.allows_every_frame else 3)
        # Label Studio ends a region on a keyframe that still shows.
        keys_last = habit.keys_last_frame or self.terms.case.task.tool == "label_studio"
        for start, end in intervals(wanted):
            frames += range(start, end + 1, every) if every else [start]
            if end == len(wanted) - 1:
                within = self.terms.clip_within(self.name)
                frames.append(end + min(habit.slip(habit.last, within, self.random), 0))
            elif keys_last:
                frames.append(end)
        return frames

    def _touch_up(self, item: Object, mine: Bools, budget: int) -> None:
        """Play the clip, fix the worst frame wherever the box slips, and play it again."""
        least = max(self.habit.fit, self.terms.least_fit + 0.05)
        watched = mine & self.sight.shown & ~self.sight.optional
        while True:
            watched[list(item.keys)] = False
            fit = self.sight.fit(self.job.track(item))
            slips = intervals(watched & (fit < least))
            worst = [start + _lowest(fit[start : end + 1]) for start, end in slips]
            if len(worst) > (spare := _spare(item, budget)):
                worst = sorted(worst, key=fit.__getitem__)[:spare]
            if not worst:
                return
            for frame in worst:
                self._place(item, frame)

    def _spend(self, item: Object, mine: Bools, budget: int) -> None:
        """What is left of a budget goes on evenly spaced keyframes."""
        frames = np.flatnonzero(mine)
        places = np.linspace(0, len(frames) - 1, _spare(item, budget) + 2)[1:-1]
        for frame in sorted(set(frames[places.astype(int)].tolist()) - item.keys.keys()):
            self._place(item, frame)

    def _place(self, item: Object, frame: int) -> None:
        left, top, right, bottom = self.sight.boxes[frame].tolist()
        scale = min(
            self.job.size[1] / USUAL_HEIGHT, min(right - left, bottom - top) / _SMALLEST_SHAKY_SIDE
        )

        def out() -> float:
            return (self.habit.margin + self.random.uniform(-1, 1) * self.habit.shake) * scale

        angle = float(self.sight.angles[frame])
        if self.sight.angles.any():
            angle += self.random.uniform(-1, 1) * self.habit.shake * _ANGLE_SHAKE
        self.job.drag(
            item, frame, (left - out(), top - out(), right + out(), bottom + out()), angle
        )

    def _flag(self, item: Object, condition: Interval) -> None:
        habit, marked = self.habit, np.zeros(self.job.frames, bool)
        for start, end in intervals(
            (self.sight.flags[condition.flag] == condition.value) & self.sight.shown
        ):
            start += habit.slip(habit.first, condition.within, self.random) if start else 0
            if end < len(marked) - 1:
                end += habit.slip(habit.last, condition.within, self.random)
            marked[max(start, 0) : end + 1] = True
        boxed = set(self.job.track(item).frames.tolist())
        changes = (np.flatnonzero(np.diff(marked)) + 1).tolist()
        for frame in sorted(boxed & {*item.keys, *changes}):
            value = str(bool(marked[frame]) == condition.value).lower()
            self.job.set_flag(item, frame, condition.flag, value)

    def _choose(self, item: Object, choice: AttributeValues) -> None:
        habit, flags = self.habit, choice_flags(self.terms, self.name, choice)
        seen = np.argmax([self.sight.flags[flag] for flag in flags.values()], axis=0)
        marked = np.full_like(seen, seen[0])
        for number, frame in enumerate((np.flatnonzero(np.diff(seen)) + 1).tolist()):
            slip = habit.slip(habit.last if number % 2 else habit.first, choice.within, self.random)
            marked[max(frame + slip, 0) :] = seen[frame]
        boxed = set(self.job.track(item).frames.tolist())
        changes = (np.flatnonzero(np.diff(marked)) + 1).tolist()
        for frame in sorted(boxed & {*item.keys, *changes}):
            self.job.set_flag(item, frame, choice.name, list(flags)[marked[frame]])
