"""What an annotator believes of an object: the truth if they looked, and a guess if not."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from generator.base.arrays import Bools, Floats
from generator.grading.limits import Limits
from generator.grading.reference import Reference
from generator.tracks.flags import Values, true_values
from generator.tracks.geometry import iou
from generator.tracks.track import Track

_USELESS_TURN = 30  # degrees


@dataclass(frozen=True, eq=False)
class Sight:
    """Every array has a row for each frame."""

    label: str
    boxes: Floats
    """While nothing of it shows, the nearest box in time."""
    angles: Floats
    shown: Bools
    optional: Bools
    """A box may be there or not."""
    flags: Mapping[str, Values]
    """Occluded and the attributes, where the task asks for them."""
    moments: Collection[int] | None = None
    """Of the frames that need a keyframe, those that they know of; None for all."""

    def fit(self, track: Track) -> Floats:
        """How well the track lies on it, from 0 to 1: IoU, lessened by any error of angle."""
        fits = np.zeros(len(self.shown))
        twist = np.abs((track.angles - self.angles[track.frames] + 90) % 180 - 90)
        true, drawn = self.boxes[track.frames], track.boxes
        if self.angles.any():  # the miss counts along the box's own axes
            x, y = (drawn - true).reshape(-1, 2, 2).mean(axis=1).T
            miss = (x + 1j * y) * (np.exp(-1j * np.radians(self.angles[track.frames])) - 1)
            drawn = drawn + np.tile(np.column_stack([miss.real, miss.imag]), 2)
        fits[track.frames] = iou(drawn, true)
        fits[track.frames] *= np.maximum(1 - twist / _USELESS_TURN, 0)
        return fits


def true_sight(reference: Reference, limits: Limits, name: str) -> Sight:
    actor, flags = reference.gold[name], {}
    for limit in limits.on("flag", actor=name):
        flags[limit.flag] = values = true_values(actor, limit.flag)
        if limit.unseen is not None:  # nobody can mark what the picture does not show
            values[:] = values[0]
    shown = np.flatnonzero(~actor.outside)
    halfway = (shown[1:] + shown[:-1]) // 2
    nearest_on = np.diff(halfway, prepend=-1, append=reference.gold.frames - 1)
    return Sight(
        label=actor.label,
        boxes=actor.boxes[shown].repeat(nearest_on, axis=0),
        angles=actor.angles[shown].repeat(nearest_on),
        shown=~actor.outside,
        optional=reference.excused[name],
        flags=flags,
    )
