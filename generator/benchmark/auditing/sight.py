"""What an annotator believes of an object: the truth if they looked, and a guess if not."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from generator.base.arrays import Bools, Floats
from generator.benchmark.auditing.terms import Terms
from generator.grading.conditions.attributes import AttributeValues
from generator.grading.conditions.timing import Interval
from generator.grading.cues import unseen_changes
from generator.tracks.geometry import iou
from generator.tracks.track import Track

_USELESS_TURN = 30  # degrees


@dataclass(frozen=True, eq=False)
class Sight:
    """Every array has a row for each frame."""

    label: str
    boxes: Floats
    """While it is out of the picture, the nearest box in time."""
    angles: Floats
    shown: Bools
    optional: Bools
    """A box may be there or not."""
    flags: Mapping[str, Bools]
    """Occluded, the checkboxes and each value of a choice, where the task asks for them."""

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


def choice_flags(terms: Terms, name: str, choice: AttributeValues) -> dict[str, str]:
    """Each value that the attribute offers, and the flag that stands for it in a sight."""
    gold = terms.case.gold
    label = next(label for label in gold.labels if label.name == gold[name].label)
    offered = next(item for item in label.attributes if item.name == choice.name)
    values = ("false", "true") if offered.input_type == "checkbox" else offered.values
    return {value: f"{choice.name}={value}" for value in values}


@lru_cache(maxsize=256)
def true_sight(terms: Terms, name: str) -> Sight:
    case = terms.case
    actor = case.gold[name]
    flags = {}
    for condition in terms.all(Interval, name):
        values = actor.attributes.get(condition.flag)
        flag = actor.occluded if values is None else np.array(values) == "true"
        if not condition.visible and unseen_changes(case.gold, name, condition.flag):
            flag = np.full_like(flag, flag[0])  # nobody can mark what the picture does not show
        flags[condition.flag] = flag
    for choice in terms.all(AttributeValues, name):
        chosen = np.array(actor.attributes[choice.name])
        if not choice.visible and unseen_changes(case.gold, name, choice.name):
            chosen[:] = chosen[0]
        flags |= {key: chosen == value for value, key in choice_flags(terms, name, choice).items()}
    known = np.flatnonzero(~np.isnan(actor.boxes[:, 0]))
    nearest = known[
        np.rint(np.interp(range(case.gold.frames), known, range(len(known)))).astype(int)
    ]
    return Sight(
        label=actor.label,
        boxes=actor.boxes[nearest],
        angles=actor.angles[nearest],
        shown=~actor.outside,
        optional=case.reference.excused[name],
        flags=flags,
    )
