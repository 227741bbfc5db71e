"""The data that a page's script draws. Frames count from 0, and spans include both ends."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

import numpy as np

from generator.base.arrays import Bools, Floats
from generator.base.errors import InputError
from generator.grading.reference import Reference
from generator.pages.fit import Fit, fits_and_curves
from generator.pages.subject import Subject
from generator.tracks.gold import Event
from generator.tracks.track import Annotation, Track, intervals

Json = dict[str, Any]
_HAVE_LANES = ("occluded", "outside")


def page_data(subject: Subject) -> Json:
    gold, reference = subject.gold, _reference(subject)
    numbers = {actor.name: number for number, actor in enumerate(gold.tracks)}
    others = {"solution": subject.solution, "start": subject.start}
    if subject.submission is not None:
        others["submission"] = subject.submission
    layers = [
        {
            "name": "gold",
            "tracks": [
                _track(actor.as_track(), actor.name) | {"actor": number}
                for number, actor in enumerate(gold.tracks)
            ],
        },
        *(_layer(name, annotation, reference) for name, annotation in others.items()),
    ]
    targets = reference.targets if reference else ()
    return {
        "size": gold.size,
        "frames": gold.frames,
        "fps": gold.fps,
        "opensAt": subject.fault_frame or 0,
        "actors": [
            {"name": actor.name, "label": actor.label, "target": actor.name in targets}
            for actor in gold.tracks
        ],
        "layers": layers,
        "events": [_event(e, numbers) for e in gold.events if e.kind not in _HAVE_LANES],
        "failures": [
            {"name": check.name, "frame": check.frame, "actor": numbers.get(check.actor or "")}
            for check in (subject.verdict.checks if subject.verdict else ())
            if check.frame is not None
        ],
    }


def _reference(subject: Subject) -> Reference | None:
    try:
        if subject.task is None:
            return Reference(subject.gold, subject.start)
        return subject.task.reference(subject.gold, subject.start)
    except InputError:  # no actor shows, so there is nothing to pair with
        return None


def _layer(name: str, annotation: Annotation, reference: Reference | None) -> Json:
    tracks: Sequence[Track] = annotation.tracks
    if name != "submission":  # numbered as CVAT shows them, which instructions refer to
        tracks = [replace(track, id=str(number)) for number, track in enumerate(tracks, 1)]
    fits: dict[Track, Fit] = {}
    curves: list[Floats] = []
    if reference and (tracks or name == "submission"):
        fits, curves = fits_and_curves(reference, replace(annotation, tracks=tuple(tracks)))
    return {
        "name": name,
        "tracks": [_track(t, f"#{t.id}") | _fit(t, fits.get(t)) for t in tracks],
        "curves": [] if name == "solution" else [curve.round(3) for curve in curves],
    }


def _track(track: Track, name: str) -> Json:
    """Arrays have a value for each frame of `shown`; `boxes` has four."""
    return {
        "name": name,
        "label": track.label,
        "shown": _spans(track, np.ones(len(track.frames), bool)),
        "occluded": _spans(track, track.occluded),
        "boxes": track.boxes.round(2).ravel(),
        "angles": track.angles.round(2) if track.angles.any() else None,
        "visible": None if track.visibility is None else track.visibility.round(3),
        "keys": [key.frame for key in track.keys or () if not key.outside],
        "outsideKeys": [key.frame for key in track.keys or () if key.outside],
        "attributes": [[key, _changes(track, values)] for key, values in track.attributes.items()],
    }


def _fit(track: Track, fit: Fit | None) -> Json:
    if fit is None:
        return {"actor": None}
    return {"actor": fit.actor, "iou": fit.iou.round(3), "astray": _spans(track, fit.astray)}


def _spans(track: Track, chosen: Bools) -> list[tuple[int, int]]:
    frames = track.frames[chosen]
    if not len(frames):
        return []
    first = int(frames[0])
    flags = np.bincount(frames - first).astype(bool)
    return [(first + start, first + end) for start, end in intervals(flags)]


def _changes(track: Track, values: Sequence[str]) -> list[tuple[int, str]]:
    runs = groupby(range(len(values)), values.__getitem__)
    return [(int(track.frames[next(rows)]), value) for value, rows in runs]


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
