"""Giving each object one track of the start, by splitting and merging."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from generator.grading.reference import HIT, Reference
from generator.metrics.overlaps import Overlaps
from generator.tracks.editor import Job, Object
from generator.tracks.table import BoxTable

_BRIEF = 3  # frames


class Leg(NamedTuple):
    """A track follows this actor, which it takes up on some frame from `earliest` to `latest`."""

    actor: str
    earliest: int
    latest: int


Legs = Sequence[Sequence[Leg]]
"""For each track of the start, in file order."""


def true_legs(reference: Reference) -> Legs:
    gold, start = reference.gold, reference.start.tracks
    met = Overlaps.between(reference.boxes, BoxTable.of(start))
    met = met.where(met.iou >= HIT)
    met = met.where(np.argsort(met.iou, kind="stable"))
    follows = np.full((len(start), gold.frames), -1)
    follows[met.predicted_owners, met.frames] = met.gold_owners  # the best fit is written last

    legs = []
    for actors in follows:
        frames = np.flatnonzero(actors >= 0).tolist()
        runs = [list(run) for _, run in groupby(frames, actors.__getitem__)]
        lasting = [frame for run in runs if len(run) >= _BRIEF for frame in run] or frames
        own, ended = [], 0
        for actor, run in groupby(lasting, actors.__getitem__):
            span = list(run)
            own.append(Leg(gold.tracks[actor].name, ended, span[0]))
            ended = span[-1] + 1
        legs.append(own)
    return legs


def regroup(job: Job, legs: Legs, labels: dict[str, str]) -> dict[str, Object]:
    """Split at each leg's `latest`. `labels` names the task's actors; the rest is left alone."""
    pieces: dict[str, list[Object]] = {}
    for item, own in zip(list(job.objects), legs, strict=True):
        if not own:
            job.objects.remove(item)
        for index, leg in enumerate(own):
            if index and leg.latest > min(item.keys):
                item = job.split(item, leg.latest)
            pieces.setdefault(leg.actor, []).append(item)

    objects = {}
    for actor in labels.keys() & pieces.keys():
        objects[actor], *others = (
            item for item in dict.fromkeys(pieces[actor]) if item in job.objects
        )
        objects[actor].label = labels[actor]
        for other in others:
            if not job.merge(objects[actor], other):
                job.objects.remove(other)
    return objects
