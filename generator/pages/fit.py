"""How a layer's tracks lie on the actors, paired as the grader pairs them."""

from dataclasses import dataclass

import numpy as np

from generator.base.arrays import Bools, Floats
from generator.grading.attempt import Attempt
from generator.grading.reference import HIT, Reference
from generator.tracks.geometry import iou
from generator.tracks.track import Annotation, Track


@dataclass(frozen=True, eq=False)
class Fit:
    """A track beside its actor. The arrays have a value for each row of the track."""

    actor: int
    iou: Floats
    astray: Bools
    """The box misses the actor on a frame that counts."""


def fits_and_curves(
    reference: Reference, annotation: Annotation
) -> tuple[dict[Track, Fit], list[Floats]]:
    """Each track that meets an actor, and each actor's IoU by frame, NaN where none is counted."""
    attempt = Attempt(reference, annotation)
    fits = {
        attempt.tracks[track]: _fit(reference, actor, attempt.tracks[track])
        for track, actor in _homes(attempt).items()
    }
    curves = []
    for actor in reference.actors:
        if pair := attempt.pair(actor.name):
            curves.append(np.where(pair.judged | pair.surplus, pair.iou, np.nan))
        else:
            curves.append(np.where(reference.judged[actor.name], 0.0, np.nan))
    return fits, curves


def _homes(attempt: Attempt) -> dict[int, int]:
    """A track's actor is its partner, or else the one of any label that it overlaps most."""
    actors, tracks, pair = attempt.overlaps.track_pairs
    rising = np.argsort(np.bincount(pair, attempt.overlaps.iou), kind="stable")
    homes = dict(zip(tracks[rising].tolist(), actors[rising].tolist(), strict=True))
    partners = enumerate(attempt.partners.tolist())
    return homes | {track: actor for actor, track in partners if track >= 0}


def _fit(reference: Reference, number: int, track: Track) -> Fit:
    actor = reference.actors[number]
    shown = ~actor.outside[track.frames]
    at = track.frames[shown]
    values = np.zeros(len(track.frames))
    values[shown] = iou(actor.boxes[at], track.boxes[shown], actor.angles[at], track.angles[shown])
    return Fit(number, values, (values < HIT) & ~reference.excused[actor.name][track.frames])
