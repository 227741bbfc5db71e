"""Gold made by arithmetic, with no scene and no renderer."""

import numpy as np

from generator.tracks import Attribute, Label, intervals
from generator.truth import Event, Gold, GoldTrack

SIZE = (1280, 720)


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
