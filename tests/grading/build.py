"""Gold made by arithmetic, with no scene and no renderer."""

import hashlib
import json

import numpy as np
from pydantic import TypeAdapter

from generator.base.outputs import BUNDLE_FORMAT
from generator.formats.bundle import FORMAT_VERSION
from generator.formats.cvat.writer import cvat_xml
from generator.formats.gold_json import events_json, tracks_json
from generator.grading.annotator import CAREFUL, Brief, annotate
from generator.grading.attempt import Attempt
from generator.grading.task import Task
from generator.grading.verdict import judge
from generator.tracks.answers import answers
from generator.tracks.corruptions import AnyCorruption, corrupt
from generator.tracks.gold import Event, Gold, GoldTrack
from generator.tracks.keyframes import Keyframes
from generator.tracks.track import Attribute, Key, Label, Track, intervals

SIZE = (1280, 720)
CORRUPTIONS = TypeAdapter(tuple[AnyCorruption, ...])


def mask(frames, *spans):
    flags = np.zeros(frames, bool)
    for start, end in spans:
        flags[start : end + 1] = True
    return flags


def actor(
    name,
    frames,
    path,
    *,
    size=(100, 60),
    label="car",
    outside=(),
    occluded=(),
    slivers=(),
    angles=None,
    attributes=None,
):
    """`path` lists (frame, x, y) of the centre, joined by straight lines."""
    at, xs, ys = zip(*path, strict=True)
    time = np.arange(frames)
    centre = np.stack([np.interp(time, at, xs), np.interp(time, at, ys)], axis=1)
    half = np.asarray(size) / 2
    boxes = np.concatenate([centre - half, centre + half], axis=1)
    gone, covered = mask(frames, *outside), mask(frames, *occluded)
    fraction = np.select([gone, mask(frames, *slivers), covered], [0, 0.1, 0.7], 1.0)
    return GoldTrack(
        name=name,
        label=label,
        rotated=angles is not None,
        boxes=boxes,
        angles=np.zeros(frames) if angles is None else np.asarray(angles, float) % 360,
        visible_boxes=np.where(gone[:, None], np.nan, boxes),
        visible_fraction=fraction,
        occluded=covered & ~gone,
        outside=gone,
        attributes=attributes or {},
    )


def event(kind, actors, start, end=None):
    return Event(kind, tuple(actors.split()), start, start if end is None else end)


def gold_of(*actors, events=(), labels=()):
    """Outside, occluded, entry and exit events are worked out from the actors' flags."""
    frames, found = len(actors[0].outside), list(events)
    for one in actors:
        names = (one.name,)
        found += [Event("occluded", names, *span) for span in intervals(one.occluded)]
        for start, end in intervals(one.outside):
            inner = start > 0 and end < frames - 1
            cause = "hidden" if inner else "out_of_view"
            found.append(Event("outside", names, start, end, {"cause": cause}))
            if start == 0 and end < frames - 1:
                found.append(Event("entry", names, end + 1, end + 1))
            elif not inner and start > 0:
                found.append(Event("exit", names, start, start))
    boxes = {
        one.label: tuple(
            Attribute(name, "checkbox", ("false", "true"), "false") for name in one.attributes
        )
        for one in actors
    }
    names = dict.fromkeys([*boxes, *labels])
    all_labels = tuple(Label(name, attributes=boxes.get(name, ())) for name in names)
    return Gold(SIZE, frames, 25, all_labels, actors, tuple(sorted(found, key=lambda e: e.start)))


def corrupted(gold, tracks, *corruptions):
    return corrupt(gold, tracks, CORRUPTIONS.validate_python(corruptions))[0]


def solved(gold, *corruptions, **keyframes):
    """The solution's tracks, after these corruptions."""
    tracks = answers(gold, Keyframes(**keyframes), ()).solution.tracks
    return corrupted(gold, tracks, *corruptions)


def keyed(gold, name, frames, *, end=None, shift=0.0):
    """Gold's boxes on these frames, moved right by `shift`, and an outside key on frame `end`."""
    boxes = gold[name].boxes + np.array([shift, 0, shift, 0])
    keys = [Key(f, tuple(boxes[f].tolist()), float(gold[name].angles[f])) for f in frames]
    if end is not None:
        keys.append(keys[-1]._replace(frame=end, outside=True))
    return Track.from_keys(name, gold[name].label, keys, gold.frames)


def careful(gold, solution, start, task):
    """The human-like answer of certification."""
    return annotate(Brief(task, task.reference(gold, start), solution), CAREFUL)


def verdict_on(gold, tracks, task, start=()):
    reference = task.reference(gold, gold.annotation(tuple(start)))
    return judge(task, Attempt(reference, gold.annotation(tuple(tracks))))


def checked(gold, tracks, *, start=(), task=None, **conditions):
    """The result of one check made of these conditions."""
    checks = [{"name": "only", "weight": 100, **conditions}]
    return verdict_on(gold, tracks, Task(checks=checks, **task or {}), start).checks[0]


def write_bundle(folder, gold, task, corruptions=(), name="example"):
    """What grading and verification read of a bundle that has no video."""
    made = answers(gold, Keyframes(), CORRUPTIONS.validate_python(corruptions))
    files = {
        "gold/tracks.json": b"".join(tracks_json(gold)),
        "gold/events.json": events_json(gold.events),
        "gold/solution.xml": "".join(cvat_xml(made.solution)).encode(),
        "gold/start.xml": "".join(cvat_xml(made.start)).encode(),
        "task/start.xml": "".join(cvat_xml(made.start)).encode(),
    }
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    manifest = {
        "format": BUNDLE_FORMAT,
        "format_version": FORMAT_VERSION,
        "name": name,
        "seed": 0,
        "scene": {"frames": gold.frames, "task": task and Task(**task).model_dump(mode="json")},
        "checksums": {path: hashlib.sha256(data).hexdigest() for path, data in files.items()},
        "video": False,
    }
    (folder / "manifest.json").write_text(json.dumps(manifest))
    return folder
