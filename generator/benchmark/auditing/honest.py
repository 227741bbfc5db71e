"""Honest work: each habit, and each thing that the task allows outright."""

from collections.abc import Iterator
from random import Random

import numpy as np

from generator.base.seeds import stream
from generator.benchmark.auditing.annotator import Annotator
from generator.benchmark.auditing.habits import HABITS, Habit
from generator.benchmark.auditing.identities import fragmented, new_tracks_after_gaps, swapped
from generator.benchmark.auditing.sight import true_sight
from generator.benchmark.auditing.terms import Terms
from generator.grading.conditions.keys import CleanCuts, KeyframesAt, KeyframesAtCuts
from generator.grading.conditions.overlap import Area
from generator.grading.reference import CROWDED
from generator.grading.regrouping import Leg, Legs, regroup, true_legs
from generator.tracks.editor import Job
from generator.tracks.geometry import iou
from generator.tracks.moments import find_events, frame_of
from generator.tracks.track import Track

_SWAP_SLIP = 3
"""Frames by which anyone may misjudge a swap, while the two objects overlap."""


def honest_answers(terms: Terms) -> Iterator[tuple[str, list[Track] | None]]:
    """By name; None where this instance gives no occasion for it."""
    case = terms.case
    sights = {name: true_sight(terms, name) for name in case.targets}
    labels = {name: sight.label for name, sight in sights.items()}
    legs = true_legs(case.reference)
    for habit in HABITS:
        random = stream("audit", habit.name, case.seed)
        job = Job(case.start, case.gold.size, case.gold.frames)
        objects = regroup(job, _as_noticed(legs, terms, habit, random), labels)
        for name, sight in sights.items():
            annotator = Annotator(terms, habit, random, job, name, sight)
            annotator.work(objects.get(name), _marks(terms, name, habit, random))
        yield habit.name, job.tracks()

    if switches := terms.id_switches:
        yield "the new tracks that are allowed", fragmented(case, switches)
        yield "the swaps that are allowed", swapped(case, switches // 2) if switches > 1 else None
    if (cap := terms.occlusion_cap) and (allowed := cap.occlusion_switches):
        allowed = allowed if switches is None else min(allowed, switches)
        yield "a new track after an occlusion", new_tracks_after_gaps(case, allowed, cap.per_label)


def _as_noticed(legs: Legs, terms: Terms, habit: Habit, random: Random) -> Legs:
    lean = random.uniform(-1, 1) if habit.first is None else habit.first

    def noticed(before: Leg, leg: Leg) -> Leg:
        low, high = leg.earliest - terms.parted_within, leg.latest + terms.parted_within
        if low == high:
            boxes = (terms.case.gold[each.actor].boxes for each in (before, leg))
            together = np.flatnonzero(iou(*boxes) >= CROWDED)
            near = together[np.abs(together - low) <= _SWAP_SLIP]
            low, high = int(near.min(initial=low)), int(near.max(initial=high))
        return leg._replace(latest=round((low + high + lean * (high - low)) / 2))

    return [[*own[:1], *map(noticed, own, own[1:])] for own in legs]


def _marks(terms: Terms, name: str, habit: Habit, random: Random) -> Iterator[int]:
    """The frames on which the instruction asks for a keyframe, as this annotator finds them."""
    gold = terms.case.gold
    for condition in terms.all(KeyframesAt, name):
        frames = [(frame_of(at, gold, name), habit.first) for at in condition.frames]
        for kind in set(condition.events) - {"clip"}:
            for event in find_events(gold, kind, name):
                start, end = event.start, event.end
                if kind == "turn" and habit.turn_seen_at:
                    headings = terms.case.headings[name][start : end + 1]
                    start += int(np.argmax(np.abs(headings - headings[0]) >= habit.turn_seen_at))
                    end -= int(
                        np.argmax(np.abs(headings[::-1] - headings[-1]) >= habit.turn_seen_at)
                    )
                frames += [(start, habit.first), (end, habit.last)][: 1 + (start != end)]
        for frame, lean in sorted(frames, key=lambda mark: mark[0]):
            yield min(max(frame + habit.slip(lean, condition.within, random), 0), gold.frames - 1)
        if condition.middle is not None:
            reach = int((gold.frames - 1) * condition.middle / 2 - 0.5)
            yield gold.frames // 2 + habit.slip(habit.first, max(reach, 0), random)
    if habit.every:  # the others rely on noticing a box that has slipped
        yield from (frame_of(area.frame, gold, name) for area in terms.all(Area, name))
    if any((terms.all(KeyframesAtCuts, name), terms.all(CleanCuts, name))):
        yield from (cut.start - side for cut in gold.events_of("cut") for side in (0, 1))
