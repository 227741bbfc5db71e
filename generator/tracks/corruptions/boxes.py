"""Faults in where a track's boxes and keyframes are."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from generator.base.fields import Count, Flag, Name, Point
from generator.tracks.corruptions.base import Corruption, Draft, WindowCorruption
from generator.tracks.editing import pinned, rekeyed, row_of
from generator.tracks.geometry import upright_bounds
from generator.tracks.gold import Event
from generator.tracks.track import Key, Track


class Drift(WindowCorruption):
    """From `start` to `end` the box wanders off by up to `offset` pixels, on a few wrong keys."""

    offset: Point
    keys: Annotated[Count, Field(ge=1)] = 4
    lost: Flag = False
    """The box wanders off the straight line across the window, and says nothing of the actor."""

    def apply(self, draft: Draft) -> Event:
        start, end = self.window(draft.gold)
        track = draft.showing(self.actor, start, end)
        keys = {key.frame: key for key in _thinned(track, start, end)}
        if self.lost:
            track = rekeyed(track, keys.values(), draft.gold.frames)
        count = min(self.keys, end - start + 1)
        for index in range(count):
            row = row_of(track, start + int((index + 0.5) / count * (end - start + 1)))
            if row is not None:
                key, growth = track.key_at(row), ((index + 1) / count) ** 0.25
                keys[key.frame] = self._moved(key, growth, draft.gold.size)
        draft.rekey(track, keys.values())
        return self.fault([self.actor], start, end)

    def _moved(self, key: Key, share: float, size: tuple[int, int]) -> Key:
        left, top, right, bottom = key.box
        x, y = self.offset[0] * share, self.offset[1] * share
        if not key.angle:  # CVAT keeps upright boxes inside the picture.
            x, y = min(max(x, -left), size[0] - right), min(max(y, -top), size[1] - bottom)
        return key._replace(box=(left + x, top + y, right + x, bottom + y))


class DropKeys(WindowCorruption):
    """No keyframe from `start` to `end`: the box goes straight across."""

    def apply(self, draft: Draft) -> Event:
        start, end = self.window(draft.gold)
        for track in draft.pieces(self.actor):
            draft.rekey(track, _thinned(track, start, end))
        return self.fault([self.actor], start, end)


class Resample(Corruption):
    """The track has `keys` evenly spaced keyframes: 1 is a static box, and `all` every frame."""

    actor: Name
    keys: Annotated[Count, Field(ge=1)] | Literal["all"]

    def apply(self, draft: Draft) -> Event:
        track = draft.pieces(self.actor)[0]
        rows = len(track.frames)
        if self.keys == 1:
            keys = [track.key_at(rows // 2)._replace(frame=int(track.frames[0]))]
        else:
            count = rows if self.keys == "all" else min(self.keys, rows)
            keys = [track.key_at(round(row)) for row in np.linspace(0, rows - 1, count).tolist()]
        end = int(track.frames[-1])
        draft.rekey(track, [*keys, keys[-1]._replace(frame=end + 1, outside=True)])
        return self.fault([self.actor], int(track.frames[0]), end)


class Unrotate(Corruption):
    """The box keeps its first angle, or with `upright` is the upright box around the object."""

    actor: Name
    upright: Flag = False

    def apply(self, draft: Draft) -> Event:
        track = draft.pieces(self.actor)[0]
        angle = float(track.angles[0])
        keys = track.keys or ()
        draft.rekey(track, [_upright(k) if self.upright else k._replace(angle=angle) for k in keys])
        return self.fault([self.actor], int(track.frames[0]), int(track.frames[-1]))


def _upright(key: Key) -> Key:
    left, top, right, bottom = upright_bounds(np.array(key.box), np.array(key.angle)).tolist()
    return key._replace(box=(left, top, right, bottom), angle=0.0)


def _thinned(track: Track, start: int, end: int) -> list[Key]:
    """Keys beside the window, and inside it only those on which the track appears or ends."""
    return [
        key
        for key in pinned(track, start - 1, end + 1)
        if not start <= key.frame <= end
        or key.outside
        or row_of(track, key.frame - 1) is None
        or row_of(track, key.frame + 1) is None
    ]
