"""A whole task, done by one annotator."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

import numpy as np

from generator.base.seeds import stream
from generator.grading.annotator.brief import Brief
from generator.grading.annotator.habit import Habit
from generator.grading.annotator.hand import SimulatedHand
from generator.grading.annotator.sight import Sight
from generator.grading.reference import CROWDED
from generator.grading.regrouping import Leg, Legs, regroup
from generator.tracks.editing import key_identity
from generator.tracks.editor import Job
from generator.tracks.geometry import iou
from generator.tracks.track import Track

_SWAP_SLIP = 3
"""Frames by which anyone may misjudge a swap, while the two objects overlap."""
_TIGHT = 2
"""Under a tolerance of so many frames, a careful annotator steps to the very frame."""


def annotate(
    brief: Brief,
    habit: Habit,
    seed: int = 0,
    sights: Mapping[str, Sight] | None = None,
    legs: Legs | None = None,
) -> list[Track]:
    """Their answer, in which the tracks of the task's actors have those names for ids.

    Someone who guesses has `sights` and `legs` of their own. An actor that they do not see is
    left as the start has it.
    """
    if habit.traces:
        return _traced(brief, habit)
    random, job = (
        stream("audit", habit.name, seed),
        Job(brief.start, brief.gold.size, brief.gold.frames),
    )
    if sights is None:  # true sights are fetched one at a time, as a long video has many
        labels = {name: brief.gold[name].label for name in brief.targets}
    else:
        labels = {name: sight.label for name, sight in sights.items()}
    legs = _as_noticed(brief, habit, random) if legs is None else legs
    objects = regroup(job, legs, labels)
    for name in labels:
        sight = brief.sight(name) if sights is None else sights[name]
        if sight.shown.any():
            hand = SimulatedHand(brief, habit, random, job, name, sight)
            objects[name] = hand.draw(objects.get(name))
    names = {item: name for name, item in objects.items()}
    return [replace(job.track(item), id=names.get(item, "")) for item in job.objects]


def _traced(brief: Brief, habit: Habit) -> list[Track]:
    gold, tracks = brief.gold, []
    given = {key_identity(key) for track in brief.start for key in track.keys or ()}
    timed = brief.limits.on("begin", "end", "hide", "flag", "key")
    fixed = {frame for limit in timed if limit.amount < _TIGHT for frame in limit.frames}
    fixed |= {0, gold.frames - 1, *(cut.start - s for cut in gold.events_of("cut") for s in (0, 1))}
    for track in brief.solution.tracks:
        keys = track.keys or ()
        if any(key_identity(key) not in given for key in keys):
            # Boxes that are right already, and must not move, only get their flags.
            right = [t for t in brief.start if brief.limits.on("unmoved") and _same_boxes(t, track)]
            random = stream("human", track.id, *(key.frame for key in keys))
            job = Job(right[:1], gold.size, gold.frames)
            hand = SimulatedHand(brief, habit, random, job, track.id, brief.sight(track.id))
            if right:
                hand.set_flags(job.objects[0])
            else:
                hand.trace(track, given, fixed)
            track = replace(job.tracks()[0], id=track.id, label=track.label)
        tracks.append(track)
    return tracks


def _same_boxes(one: Track, other: Track) -> bool:
    return np.array_equal(one.frames, other.frames) and np.allclose(
        one.boxes, other.boxes, rtol=0, atol=0.011
    )


def _as_noticed(brief: Brief, habit: Habit, random: Random) -> Legs:
    """Where they take each of the start's tracks to change its object."""
    lean = random.uniform(-1, 1) if habit.first is None else habit.first
    within = int(brief.limits.least("parted"))

    def noticed(before: Leg, leg: Leg) -> Leg:
        low, high = leg.earliest - within, leg.latest + within
        if low == high and lean:
            boxes = (brief.gold[each.actor].boxes for each in (before, leg))
            together = np.flatnonzero(iou(*boxes) >= CROWDED)
            near = together[np.abs(together - low) <= _SWAP_SLIP]
            low, high = int(near.min(initial=low)), int(near.max(initial=high))
        return leg._replace(latest=round((low + high + lean * (high - low)) / 2))

    return [[*own[:1], *map(noticed, own, own[1:])] for own in brief.legs]
