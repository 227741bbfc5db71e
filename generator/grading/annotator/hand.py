"""One annotator at work on one object, drawing what they believe with their own habits."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from math import atan2, degrees, hypot
from random import Random

import numpy as np

from generator.base.arrays import Bools
from generator.grading.annotator.brief import Brief
from generator.grading.annotator.habit import Habit, slip
from generator.grading.annotator.sight import Sight
from generator.grading.annotator.spacing import best_frames
from generator.grading.limits import Limit
from generator.grading.reference import USUAL_HEIGHT
from generator.tracks.editing import key_identity
from generator.tracks.editor import Job, Object
from generator.tracks.track import Key, Track, intervals

_GOOD_KEY = 0.7
_SMALLEST_SHAKY_SIDE = 36  # pixels; for a smaller object people zoom in
_MOMENTS = ("bounce", "stop", "turn", "motion_change")


def state(key: Key) -> object:
    return key.outside, key.occluded, key.attributes


@dataclass
class SimulatedHand:
    brief: Brief
    habit: Habit
    random: Random
    job: Job
    name: str
    sight: Sight

    def draw(self, item: Object | None) -> Object:
        """Draw the object with keyframes of their own choice, or mend the track that it has."""
        if item is None:
            item, todo = self.job.add(self.sight.label), np.ones(self.job.frames, bool)
            self._choose_top()
        else:
            todo = self._to_mend(item)
        if todo.any():
            self._draw(item, todo)
        self.set_flags(item)
        return item

    def trace(self, track: Track, given: Collection[object], fixed: Collection[int]) -> Object:
        """Draw these keyframes again. Those that are `given` stay, and `fixed` frames do too."""
        item, keys, wobble = self.job.add(track.label), track.keys or (), self.habit.wobble
        events = (event for event in self.brief.gold.events if event.kind in _MOMENTS)
        moments = {f for e in events if self.name in e.actors for f in (e.start, e.end)}
        held = {key.frame for key in keys if key.frame in fixed or key_identity(key) in given}
        frame, ends = -1, [*(key.frame for key in keys), self.job.frames]
        for index, key in enumerate(keys):
            before, previous = keys[index - 1] if index else None, frame
            closes = index + 1 < len(keys) and keys[index + 1].outside
            # The outside key moves along with the last box.
            high = (
                ends[index + 2] - 2 if closes and key.frame + 1 not in held else ends[index + 1] - 1
            )
            if key.frame in held or not wobble:
                shifts = [0]
            elif key.outside:
                shifts = (
                    [previous + 1 - key.frame] if before and before.frame not in held else [0, 1]
                )
            elif closes or before is None or state(before) != state(key) or key.frame in moments:
                shifts = [-1, 1]
            else:
                shifts = list(range(-wobble, wobble + 1))
            frames = [key.frame + shift for shift in shifts if previous < key.frame + shift <= high]
            frame = self.random.choice(frames or [key.frame])

            if key_identity(key) in given:
                item.keys[frame] = key
            elif key.outside:
                item.keys[frame] = item.keys[previous]._replace(frame=frame, outside=True)
            else:
                self._place(item, frame)
                drawn = item.keys[frame]
                item.keys[frame] = key._replace(frame=frame, box=drawn.box, angle=drawn.angle)
        return item

    def set_flags(self, item: Object) -> None:
        for limit in self.brief.limits.on("flag", actor=self.name):
            seen = self.sight.flags[limit.flag]
            marked = np.full_like(seen, seen[0])
            for number, frame in enumerate((np.flatnonzero(seen[1:] != seen[:-1]) + 1).tolist()):
                marked[max(frame + self._slip(number % 2, limit.amount), 0) :] = seen[frame]
            changes = (np.flatnonzero(marked[1:] != marked[:-1]) + 1).tolist()
            for frame in sorted({*item.keys, *changes} & {*self.job.track(item).frames.tolist()}):
                self.job.set_flag(item, frame, limit.flag, marked[frame])

    def _slip(self, is_end: int, within: float) -> int:
        return slip(self.habit.last if is_end else self.habit.first, within, self.random)

    def _choose_top(self) -> None:
        sight, turns = self.sight, self.habit.quarter_turns
        if sight.angles.any() and turns:
            centres = (sight.boxes[:, 2:] + sight.boxes[:, :2]) / 2
            halves = (sight.boxes[:, 2:] - centres)[:, :: -1 if turns % 2 else 1]
            boxes = np.hstack([centres - halves, centres + halves])
            self.sight = replace(sight, boxes=boxes, angles=(sight.angles + 90 * turns) % 360)

    def _to_mend(self, item: Object) -> Bools:
        """The wrong frames, and those up to the good keyframes on both sides of them."""
        track = self.job.track(item)
        wrong, fit = self.brief.wrong_frames(self.sight, track), self.sight.fit(track)
        loose = self.brief.editable.copy()
        for frame, key in item.keys.items():
            if not wrong[frame] and (key.outside or fit[frame] >= _GOOD_KEY):
                loose[frame] = False
        for start, end in intervals(loose):
            loose[start : end + 1] = wrong[start : end + 1].any()
        return loose

    def _draw(self, item: Object, todo: Bools) -> None:
        wanted, known = self._extent(), self.sight.moments
        marks = [mark for mark in self._marks() if known is None or mark in known]
        mine = todo & wanted
        stale = [frame for frame in item.keys if todo[frame]]
        for frame in stale:
            del item.keys[frame]
        counts, budget = self.brief.key_counts(self.name), self.brief.key_budget(self.name)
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
        if budget and self.habit.every:  # what is left of it goes on evenly spaced keyframes
            spots = np.flatnonzero(mine)
            places = np.linspace(0, len(spots) - 1, _spare(item, budget) + 2)[1:-1]
            for frame in sorted(set(spots[places.astype(int)].tolist()) - item.keys.keys()):
                self._place(item, frame)

    def _extent(self) -> Bools:
        """The frames on which they think that the object shows."""
        sight, brief, shown = self.sight, self.brief, self.sight.shown.copy()
        shortest = min((limit.span for limit in brief.limits.on("hide")), default=0)
        for start, end in intervals(~shown) if self.habit.boxes_through else ():
            free = sight.optional[start : end + 1].all() or end - start + 1 < shortest
            shown[start : end + 1] = free and start > 0 and end < len(shown) - 1

        spans, wanted, last = intervals(shown), np.zeros_like(shown), len(shown) - 1
        for index, (start, end) in enumerate(spans):
            early = brief.tolerance("hide" if index else "begin", self.name)
            late = brief.tolerance("hide" if index < len(spans) - 1 else "end", self.name)
            first = start + self._slip(False, early) if start else self._at_clip_end(0)
            final = end + self._slip(True, late) if end < last else last
            if final - first < (end - start) / 2:  # nobody misses most of a short glimpse
                first, final = start, end
            wanted[max(first, 0) : final + 1] = True
        return wanted

    def _at_clip_end(self, frame: int) -> int:
        """Where they put the first or last keyframe, if the task lets that be a little off."""
        asked = self.brief.limits.on("key", actor=self.name)
        within = min((limit.amount for limit in asked if limit.frames == (frame,)), default=0)
        return min(max(frame + self._slip(frame, within), 0), self.job.frames - 1)

    def _rhythm(self, wanted: Bools, every: int | None) -> Iterator[int]:
        every = every and max(every, 1 if self.brief.allows_every_frame else 3)
        for start, end in intervals(wanted):
            yield from range(start, end + 1, every) if every else [start]
            if end == len(wanted) - 1:
                yield self._at_clip_end(end)
            # Label Studio ends a region on a keyframe that still shows.
            elif self.habit.keys_last_frame or self.brief.task.tool == "label_studio":
                yield end

    def _marks(self) -> Iterator[int]:
        """The frames on which the instruction asks for a keyframe, as they find them."""
        limits, last = self.brief.limits, self.job.frames - 1
        for number, limit in enumerate(limits.on("key", actor=self.name)):
            if limit.frames not in ((0,), (last,)):
                yield min(max(self._noticed(limit) + self._slip(number % 2, limit.amount), 0), last)
        for limit in limits.on("middle", actor=self.name):
            low, high = limit.frames
            yield (low + high + 1) // 2 + self._slip(False, max(high - low - 1, 0) // 2)
        for limit in limits.on("cut", actor=self.name):
            yield from (cut - side for cut in limit.frames for side in (0, 1))
        # Those without a rhythm rely on noticing a box that has slipped.
        for limit in limits.on("area", actor=self.name) if self.habit.every else ():
            yield from limit.frames

    def _noticed(self, limit: Limit) -> int:
        """The moment, or for an edge of a turn the frame on which the turn is plain to them."""
        (frame,), headings = limit.frames, self.brief.headings.get(self.name)
        for turn in self.brief.gold.events_of("turn", self.name) if headings is not None else ():
            if headings is not None and (frame == turn.start or frame + limit.span == turn.end):
                edge, way = (turn.start, 1) if frame == turn.start else (turn.end, -1)
                turned = np.abs(headings[turn.start : turn.end + 1][::way] - headings[edge])
                return edge + way * int(np.argmax(turned >= self.habit.turn_seen_at))
        return frame + limit.span // 2

    def _touch_up(self, item: Object, mine: Bools, budget: int) -> None:
        """Play the clip, fix the worst frame wherever the box slips, and play it again."""
        watched = mine & self.sight.shown & ~self.sight.optional
        while True:
            watched[list(item.keys)] = False
            track = self.job.track(item)
            fit, distance = self.sight.fit(track), np.zeros(len(mine))
            distance[track.frames] = np.abs(track.boxes - self.sight.boxes[track.frames]).max(
                axis=1
            )
            badness = distance / max(self.job.size) - fit  # the distance tells among clean misses
            slips = intervals(watched & (fit < self.habit.fit))
            worst = [start + int(badness[start : end + 1].argmax()) for start, end in slips]
            worst = sorted(worst, key=lambda frame: -badness[frame])[: _spare(item, budget)]
            if not worst:
                return
            for frame in worst:
                self._place(item, frame)

    def _place(self, item: Object, frame: int) -> None:
        habit, box, scale = self.habit, self.sight.boxes[frame].tolist(), 1.0
        if habit.zooms:
            side = min(box[2] - box[0], box[3] - box[1])
            scale = min(self.job.size[1] / USUAL_HEIGHT, side / _SMALLEST_SHAKY_SIDE)
        shake = habit.shake * scale
        left, top, right, bottom = (
            edge + self.random.uniform(-shake, shake) + way * habit.margin * scale + habit.offset
            for edge, way in zip(box, (-1, -1, 1, 1), strict=True)
        )
        twist = degrees(atan2(shake, hypot(right - left, bottom - top) / 2))
        twist *= self.brief.gold[self.name].rotated
        angle = float(self.sight.angles[frame]) + self.random.uniform(-twist, twist)
        self.job.drag(item, frame, (left, top, right, bottom), angle)


def _spare(item: Object, budget: int) -> int:
    return max(budget - sum(not key.outside for key in item.keys.values()), 0)
