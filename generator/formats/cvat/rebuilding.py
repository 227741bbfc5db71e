"""From the boxes that an export lists for a track to the frames on which it shows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from math import inf
from typing import NamedTuple

import numpy as np

from generator.formats.cvat.meta import Meta
from generator.formats.reading import Budget, Request
from generator.formats.rows import take
from generator.tracks.track import Key, Track


class Listed(NamedTuple):
    """A `<track>` element. Both lists are in frame order."""

    id: str
    label: str
    keys: list[Key]
    between: list[Key]
    """The boxes that CVAT interpolated."""


@dataclass(frozen=True, eq=False)
class _Plan:
    listed: Listed
    keys: list[Key]
    """Those from which interpolation gives the track, the annotator's among them."""
    skipped: int | None = None
    """The first frame on which the file should have a box of it, and has none."""


def rebuild(listed: list[Listed], meta: Meta, request: Request) -> tuple[list[Track], list[str]]:
    """The tracks, and notes on them."""
    last = max((box.frame for each in listed for box in each.keys + each.between), default=0)
    frames = meta.frames or max(request.frames or 0, last + 1)
    # CVAT writes either every frame that has a box, or keyframes alone.
    lists_all = any(each.between for each in listed)
    listed = list(map(_with_a_keyframe, listed))
    plans = [
        _as_listed(each, meta, meta.frames or last + 1) if lists_all else _Plan(each, each.keys)
        for each in listed
    ]
    budget = Budget(request)
    for plan in plans:
        ends = [key.frame for key in plan.keys[1:]] + [frames]
        spans = [
            (key.frame, end) for key, end in zip(plan.keys, ends, strict=True) if not key.outside
        ]
        request.check_near_clip(spans[-1][1] - 1 if spans else 0, f"track {plan.listed.id}")
        attributes = {name for key in plan.keys for name in key.attributes}
        budget.spend(sum(end - start for start, end in spans), len(attributes))
    tracks = [_track(plan, meta, frames) for plan in plans]
    return tracks, list(_notes(plans, tracks, meta, frames))


def _with_a_keyframe(track: Listed) -> Listed:
    """FiftyOne marks no box as a keyframe. With nothing to interpolate from, each box is one."""
    if any(not key.outside for key in track.keys):
        return track
    return track._replace(
        keys=sorted(track.keys + track.between, key=lambda k: k.frame), between=[]
    )


def _as_listed(listed: Listed, meta: Meta, frames: int) -> _Plan:
    """Keys that show the track on its listed frames only.

    A deleted frame takes its keyframe with it, so the boxes on either side of a gap stand in.
    """
    keys = {key.frame: key for key in listed.keys}
    shown = [box for box in listed.between if not box.outside]
    boxes = sorted(listed.keys + shown, key=lambda box: box.frame)
    skipped = [] if boxes[0].frame in keys else [max(boxes[0].frame - meta.step, meta.start)]
    keys[boxes[0].frame] = boxes[0]
    for before, after in zip_longest(boxes, boxes[1:]):
        following = before.frame + meta.step
        if after is not None and after.frame == following:
            continue
        if after is not None:
            keys[after.frame] = after
        if not before.outside and following < frames:
            keys[before.frame] = before
            skipped.append(following)
        if not before.outside and (following < frames or meta.frames is None):
            keys[following] = before._replace(frame=following, outside=True)
    return _Plan(listed, [keys[frame] for frame in sorted(keys)], min(skipped, default=None))


def _track(plan: _Plan, meta: Meta, frames: int) -> Track:
    id, label, placed, _ = plan.listed
    track = Track.from_keys(id, label, plan.keys, frames)
    if meta.step > 1:
        track = take(track, (track.frames - meta.start) % meta.step == 0)
    # Stand-ins are not the annotator's keyframes, but a track that ends must say so.
    closing = plan.keys[-1:] if plan.keys[-1].outside and plan.keys[-1] is not placed[-1] else []
    return replace(
        track, keys=tuple(key for key in (*placed, *closing) if key.frame < (meta.frames or inf))
    )


def _notes(plans: list[_Plan], tracks: list[Track], meta: Meta, frames: int) -> Iterator[str]:
    if skipped := [plan.skipped for plan in plans if plan.skipped is not None]:
        yield (
            f"tracks leave out frames, the first being {min(skipped)}, as they do where frames "
            f"were deleted in CVAT; those frames have no box ({len(skipped)})"
        )
    pairs = zip(tracks, plans, strict=True)
    if stale := sum(_disagrees(track, plan.listed.between) for track, plan in pairs):
        yield (
            'tracks have keyframe="0" boxes that disagree with their keyframes; '
            f"as in CVAT's import, the keyframes count ({stale})"
        )
    if unclosed := sum(_stops_early(plan.keys, meta.step, frames) for plan in plans):
        yield (
            "tracks stop early without an outside keyframe; as in CVAT, the last box stays "
            f"to the end of the clip ({unclosed})"
        )


def _disagrees(track: Track, between: list[Key]) -> bool:
    shown = [box for box in between if not box.outside]
    frames = [box.frame for box in shown]
    if not shown or not np.isin(frames, track.frames).all():
        return bool(shown)
    rebuilt = track.boxes[np.searchsorted(track.frames, frames)]
    return bool(np.abs(rebuilt - [box.box for box in shown]).max() > 0.05)


def _stops_early(keys: list[Key], step: int, frames: int) -> bool:
    """Some edited data sets key every frame of a track, and never close it."""
    dense = len(keys) > 2 and keys[-1].frame - keys[-3].frame == 2 * step
    return dense and not keys[-1].outside and keys[-1].frame < frames - 1
