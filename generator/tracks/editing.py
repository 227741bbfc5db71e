"""Edits to a keyed track that leave the frames they do not concern exactly as they were."""

from bisect import bisect_right
from collections.abc import Iterable

import numpy as np

from generator.tracks.track import Key, Track

# CVAT's server and its client turn opposite ways through a step of exactly half a turn.
HALF_TURN_MARGIN = 0.02


def rekeyed(track: Track, keys: Iterable[Key], clip_frames: int) -> Track:
    """The track with these keys, less any that mean nothing or lie past the end of the clip."""
    kept: list[Key] = []
    for key in sorted(keys, key=lambda key: key.frame):
        if key.frame >= clip_frames or (key.outside and (not kept or kept[-1].outside)):
            continue
        if kept and abs((key.angle - kept[-1].angle) % 360 - 180) < HALF_TURN_MARGIN:
            key = key._replace(angle=(kept[-1].angle + 180 - 2 * HALF_TURN_MARGIN) % 360)
        kept.append(key)
    return Track.from_keys(track.id, track.label, kept, clip_frames)


def key_identity(key: Key) -> object:
    """The same for a key and its copy in a file, which holds two decimals."""
    return key.frame, key.outside, *(round(edge, 2) for edge in key.box)


def row_of(track: Track, frame: int) -> int | None:
    """The row for this frame; None if no box shows on it."""
    row = int(np.searchsorted(track.frames, frame))
    return row if row < len(track.frames) and track.frames[row] == frame else None


def nearest_key(track: Track, frame: int) -> Key:
    """A key on this frame with the box that shows nearest to it in time."""
    return track.key_at(int(np.abs(track.frames - frame).argmin()))._replace(frame=frame)


def pinned(track: Track, *frames: int) -> list[Key]:
    """The track's keys, with one more on each of these frames on which it shows."""
    keys = list(track.keys or ())
    for frame in frames:
        row = row_of(track, frame)
        place = bisect_right(keys, frame, key=lambda key: key.frame)
        if row is not None and (place == 0 or keys[place - 1].frame != frame):
            keys.insert(place, track.key_at(row))
    return keys


def keys_before(track: Track, frame: int) -> list[Key]:
    """The keys that draw the track before this frame, without an outside key to close it."""
    return [key for key in pinned(track, frame - 1) if key.frame < frame]


def keys_from(track: Track, frame: int) -> list[Key]:
    return [key for key in pinned(track, frame) if key.frame >= frame]


def closed(keys: list[Key]) -> list[Key]:
    """These keys, and an outside key on the frame after the last."""
    if not keys or keys[-1].outside:
        return keys
    return [*keys, keys[-1]._replace(frame=keys[-1].frame + 1, outside=True)]
