"""The data that a page's script draws. Frames count from 0, and spans include both ends."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

import numpy as np

from generator.base.arrays import Bools
from generator.base.errors import InputError
from generator.grading.attempt import Attempt
from generator.grading.faults import Fault
from generator.grading.numbering import start_numbers, submitted_numbers
from generator.grading.reference import HIT, Reference
from generator.pages.subject import Subject
from generator.tracks.geometry import iou
from generator.tracks.gold import Event, Gold
from generator.tracks.track import Annotation, Track, intervals

Json = dict[str, Any]
_HAVE_LANES = ("occluded", "outside")


def bundle_data(subject: Subject) -> Json:
    """What is the same for every attempt."""
    gold, start, solution = subject.gold, subject.start, subject.solution
    reference, numbers = _reference(subject), _actor_numbers(gold)
    actors = [
        _track(actor.as_track(), actor.name, gold) | {"actor": number}
        for number, actor in enumerate(gold.tracks)
    ]
    layers = [
        {"name": "gold", "tracks": actors},
        _layer("solution", solution, [track.id for track in solution.tracks], gold, reference),
        _layer("start", start, [f"#{n}" for n in start_numbers(start)], gold, reference),
    ]
    targets = reference.targets if reference else ()
    return {
        "size": gold.size,
        "frames": gold.frames,
        "fps": gold.fps,
        "actors": [
            {"name": actor.name, "label": actor.label, "target": actor.name in targets}
            for actor in gold.tracks
        ],
        "layers": layers,
        "events": [_event(e, numbers) for e in gold.events if e.kind not in _HAVE_LANES],
    }


def attempt_data(subject: Subject, failures: Mapping[str, Fault]) -> Json:
    if (submission := subject.submission) is None:
        return {"layers": [], "failures": []}
    names = [f"#{number}" for number in submitted_numbers(submission, subject.start)]
    numbers = _actor_numbers(subject.gold)
    return {
        "layers": [_layer("submission", submission, names, subject.gold, _reference(subject))],
        "failures": [_failure(check, fault, numbers) for check, fault in failures.items()],
    }


def _actor_numbers(gold: Gold) -> dict[str, int]:
    return {actor.name: number for number, actor in enumerate(gold.tracks)}


def _reference(subject: Subject) -> Reference | None:
    try:
        if subject.task is None:
            return Reference(subject.gold, subject.start)
        return subject.task.reference(subject.gold, subject.start)
    except InputError:  # no actor shows, so there is nothing to pair with
        return None


def _layer(
    name: str, annotation: Annotation, names: list[str], gold: Gold, reference: Reference | None
) -> Json:
    fits: dict[Track, Json] = {}
    curves: list[Json] = []
    if reference and (annotation.tracks or name == "submission"):
        attempt = Attempt(reference, annotation)
        for number, actor in _homes(attempt).items():
            fits[attempt.tracks[number]] = _fit(reference, actor, attempt.tracks[number])
        if name != "solution":
            curves = [_curve(attempt, actor.name) for actor in reference.actors]
    tracks = [
        _track(track, shown_as, gold) | fits.get(track, {"actor": None})
        for track, shown_as in zip(annotation.tracks, names, strict=True)
    ]
    return {"name": name, "tracks": tracks, "curves": curves}


def _track(track: Track, name: str, gold: Gold) -> Json:
    """Arrays have a value for each frame of `shown`; `boxes` has four."""
    return {
        "id": track.id,
        "name": name,
        "label": track.label,
        "shown": _spans(track, np.ones(len(track.frames), bool)),
        "occluded": _spans(track, track.occluded),
        "boxes": track.boxes.round(2).ravel(),
        "angles": track.angles.round(2) if track.angles.any() else None,
        "visible": None
        if (seen := track.visibility) is None or np.isnan(seen).any()
        else seen.round(3),
        "keys": [key.frame for key in track.keys or () if not key.outside],
        "outsideKeys": [key.frame for key in track.keys or () if key.outside],
        "attributes": list(_attributes(track, gold).items()),
    }


def _homes(attempt: Attempt) -> dict[int, int]:
    """A track's actor is its partner, or else the one of any label that it overlaps most."""
    actors, tracks, pair = attempt.overlaps.track_pairs
    rising = np.argsort(np.bincount(pair, attempt.overlaps.iou), kind="stable")
    homes = dict(zip(tracks[rising].tolist(), actors[rising].tolist(), strict=True))
    partners = enumerate(attempt.partners.tolist())
    return homes | {track: actor for actor, track in partners if track >= 0}


def _fit(reference: Reference, number: int, track: Track) -> Json:
    """A track beside its actor. It is astray where it misses the actor on a frame that counts."""
    actor = reference.actors[number]
    shown = ~actor.outside[track.frames]
    at = track.frames[shown]
    values = np.zeros(len(track.frames))
    values[shown] = iou(actor.boxes[at], track.boxes[shown], actor.angles[at], track.angles[shown])
    astray = (values < HIT) & ~reference.excused[actor.name][track.frames]
    return {"actor": number, "iou": values.round(3), "astray": _spans(track, astray)}


def _curve(attempt: Attempt, actor: str) -> Json:
    """The actor's IoU on the frames that count, paired as the grader pairs it."""
    counted, pair = attempt.reference.judged[actor], attempt.pair(actor)
    counted = counted | pair.surplus if pair else counted
    values = pair.iou[counted].round(3) if pair else np.zeros(counted.sum())
    return {"spans": intervals(counted), "iou": values}


def _spans(track: Track, chosen: Bools) -> list[tuple[int, int]]:
    frames = track.frames[chosen]
    if not len(frames):
        return []
    first = int(frames[0])
    flags = np.bincount(frames - first).astype(bool)
    return [(first + start, first + end) for start, end in intervals(flags)]


def _attributes(track: Track, gold: Gold) -> dict[str, list[tuple[int, str]]]:
    """Each attribute's changes. Where a track gives no value, its label's default counts."""
    defaults = {name: attribute.default for name, attribute in gold.offered(track.label).items()}
    changes = {}
    for name in defaults | dict(track.attributes):
        given = track.attributes.get(name, ("",) * len(track.frames))
        values = [value or defaults.get(name, "") for value in given]
        runs = groupby(range(len(values)), values.__getitem__)
        changes[name] = [(int(track.frames[next(rows)]), value) for value, rows in runs]
    return changes


def _failure(check: str, fault: Fault, numbers: Mapping[str, int]) -> Json:
    given = fault.start_tracks
    return {
        "name": check,
        "frame": fault.frame,
        "actor": numbers.get(fault.actor or ""),
        "wanted": fault.wanted._asdict(),
        "given": fault.given._asdict(),
        "ids": [track.id for track in fault.tracks],
        "startIds": None if given is None else [track.id for track in given],
    }


def _event(event: Event, numbers: Mapping[str, int]) -> Json:
    words = event.kind
    if event.kind == "fault":
        words = f"injected {event.details.get('kind', 'fault')}"
    elif isinstance(degrees := event.details.get("degrees"), int | float):
        words = f"{event.kind} {abs(degrees):.0f}°"
    return {
        "words": words.replace("_", " "),
        "fault": event.kind == "fault",
        "actors": [numbers[name] for name in event.actors if name in numbers],
        "start": event.start,
        "end": event.end,
    }
