"""The solution as a careful person would really draw it: a little off in place and in time."""

from collections.abc import Collection, Mapping
from itertools import pairwise
from math import atan2, degrees, hypot
from random import Random

import numpy as np

from generator.base.seeds import stream
from generator.tracks.editing import nearest_key, pinned, rekeyed
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation, Key, Track

PIXELS = 2.0
ORDINARY_FRAMES = 2
SMALLEST_SIDE = 1.0
ROUNDING = 0.011
"""CVAT writes two decimals."""


def human_like(
    gold: Gold,
    solution: Annotation,
    start: Annotation,
    exact: Collection[int] = (),
    steady: bool = False,
) -> Annotation:
    """Keys that the start holds, as at a swap, are left alone. Cuts and `exact` keep frames.

    With `steady`, so are the boxes of a track whose start has them right: only flags are set.
    """
    given = {_identity(key) for track in start.tracks for key in track.keys or ()}
    fixed = {0, gold.frames - 1, *exact}
    for cut in gold.events_of("cut"):
        fixed |= {cut.start - 1, cut.start}
    started = {track.id: track for track in start.tracks}
    tracks = []
    for track in solution.tracks:
        drawn, own_start = _redrawn(gold, track, given, fixed), started.get(track.id)
        if steady and own_start is not None and _has_same_boxes(track, own_start):
            drawn = _on_boxes_of(own_start, drawn, gold.frames)
        tracks.append(drawn)
    return gold.annotation(tuple(tracks))


def _has_same_boxes(one: Track, other: Track) -> bool:
    return np.array_equal(one.frames, other.frames) and np.allclose(
        one.boxes, other.boxes, rtol=0, atol=ROUNDING
    )


def _on_boxes_of(given: Track, flagged: Track, frames: int) -> Track:
    """The given track, with a keyframe wherever the other's flags change."""
    keys = flagged.keys or ()
    changes = [b.frame for a, b in pairwise(keys) if _state(a) != _state(b) and not b.outside]
    marked = []
    for key in pinned(given, *changes):
        flags = nearest_key(flagged, key.frame)
        marked.append(key._replace(occluded=flags.occluded, attributes=flags.attributes))
    return rekeyed(flagged, marked, frames)


def _redrawn(gold: Gold, track: Track, given: set[object], fixed: set[int]) -> Track:
    keys = track.keys or ()
    if all(_identity(key) in given for key in keys):
        return track
    random = stream("human", track.id, *(key.frame for key in keys))
    truth = gold[track.id].as_track()
    events = {
        frame
        for event in gold.events
        if track.id in event.actors and event.kind in ("bounce", "stop", "turn", "motion_change")
        for frame in (event.start, event.end)
    }
    anchored = {key.frame for key in keys if key.frame in fixed or _identity(key) in given}
    drawn: list[Key] = []
    for index, key in enumerate(keys):
        before = keys[index - 1] if index else None
        closes = index + 1 < len(keys) and keys[index + 1].outside
        low = drawn[-1].frame + 1 if drawn else 0
        high = keys[index + 1].frame - 1 if index + 1 < len(keys) else gold.frames - 1
        if closes and key.frame + 1 not in anchored:
            # The outside key moves along with the last box.
            high = keys[index + 2].frame - 2 if index + 2 < len(keys) else gold.frames - 2

        if key.frame in anchored:
            shifts = [0]
        elif key.outside:
            shifts = [low - key.frame] if before and before.frame not in anchored else [0, 1]
        elif closes or before is None or _state(before) != _state(key) or key.frame in events:
            shifts = [-1, 1]
        else:
            shifts = list(range(-ORDINARY_FRAMES, ORDINARY_FRAMES + 1))
        frames = [key.frame + shift for shift in shifts if low <= key.frame + shift <= high]
        frame = random.choice(frames or [key.frame])

        if _identity(key) in given:
            drawn.append(key)
        elif key.outside:
            drawn.append(drawn[-1]._replace(frame=frame, outside=True))
        else:
            seen = _shaken(nearest_key(truth, frame), gold[track.id].rotated, gold.size, random)
            drawn.append(key._replace(frame=frame, box=seen.box, angle=seen.angle))
    return rekeyed(track, drawn, gold.frames)


def _shaken(key: Key, rotated: bool, size: tuple[int, int], random: Random) -> Key:
    left, top, right, bottom = (edge + random.uniform(-PIXELS, PIXELS) for edge in key.box)
    left, right = _side(left, right, None if rotated else size[0])
    top, bottom = _side(top, bottom, None if rotated else size[1])
    slip = degrees(atan2(PIXELS, hypot(right - left, bottom - top) / 2)) if rotated else 0.0
    angle = (key.angle + random.uniform(-slip, slip)) % 360
    return key._replace(box=(left, top, right, bottom), angle=angle)


def _side(low: float, high: float, limit: int | None) -> tuple[float, float]:
    if limit is not None:
        low, high = min(max(low, 0.0), limit - SMALLEST_SIDE), min(high, limit)
    return low, max(high, low + SMALLEST_SIDE)


def _state(key: Key) -> tuple[bool, bool, Mapping[str, str]]:
    return key.outside, key.occluded, key.attributes


def _identity(key: Key) -> object:
    """The same for a key and its copy in a file, which holds two decimals."""
    return key.frame, key.outside, *(round(edge, 2) for edge in key.box)
