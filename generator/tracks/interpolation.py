"""CVAT's interpolation between keyframes, for the keys of any number of tracks at once."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.base.ranges import expand


class Keys(NamedTuple):
    """A row for each keyframe, by track and then by frame."""

    owners: Ints
    """The number of its track."""
    frames: Ints
    boxes: Floats
    angles: Floats
    outside: Bools

    @property
    def is_last(self) -> Bools:
        """Whether it is the last of its track."""
        last: Bools = np.diff(self.owners, append=-1) != 0
        return last

    def at(self, rows: Ints | Bools) -> "Keys":
        owners, frames, boxes, angles, outside = self
        return Keys(owners[rows], frames[rows], boxes[rows], angles[rows], outside[rows])

    def spans(self, clip_frames: int) -> Ints:
        """On how many frames each shows a box. A visible last key holds to the end of the clip."""
        until = np.where(self.is_last, clip_frames, np.append(self.frames[1:], 0))
        spans: Ints = np.maximum(np.minimum(until, clip_frames) - self.frames, 0) * ~self.outside
        return spans

    def interpolated(self, clip_frames: int) -> tuple["Keys", Ints]:
        """A row for each frame on which a box shows, and the key that each row follows."""
        spans = self.spans(clip_frames)
        left, steps = expand(np.zeros_like(spans), spans)
        right = left + ~self.is_last[left]
        owners, frames, boxes, angles, outside = self.at(left)
        share = steps / np.maximum(self.frames[right] - frames, 1)
        turn = (self.angles[right] - angles + 180) % 360 - 180
        boxes = boxes + (self.boxes[right] - boxes) * share[:, None]
        return Keys(owners, frames + steps, boxes, (angles + turn * share) % 360, outside), left


def held_attributes(
    stated: Sequence[Mapping[str, str]], follows: Ints
) -> dict[str, tuple[str, ...]]:
    """Each attribute on each row of a track. A value holds until a later key states another."""
    found, rows = {}, follows.tolist()
    for name in dict.fromkeys(chain.from_iterable(stated)):
        value = ""
        values = [value := each.get(name, value) for each in stated]
        found[name] = tuple(map(values.__getitem__, rows))
    return found
