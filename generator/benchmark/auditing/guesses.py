"""Answers as arrays, which learners can average, and the clues that a blind learner has."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from generator.base.arrays import Floats
from generator.benchmark.auditing.sight import Sight, true_sight
from generator.benchmark.auditing.terms import Terms

SHOWN = 6
"""A sheet is (actor, frame, channel). The channels are the box, the cosine and sine of twice its
angle, whether it shows, and then the flags."""
_START_TRACKS = 4
_START_FRAMES = 100
_NAMED_FRAMES = 2


def mirrored(sheet: Floats, width: float) -> Floats:
    flipped = sheet.copy()
    flipped[..., [0, 2]] = width - sheet[..., [2, 0]]
    flipped[..., 5:6] *= -1
    return flipped


@dataclass(frozen=True, eq=False)
class Example:
    """An instance as a learner meets it. Of the one to be answered it may use only the clues."""

    terms: Terms

    @cached_property
    def sights(self) -> dict[str, Sight]:
        return {name: true_sight(self.terms, name) for name in self.terms.case.targets}

    @cached_property
    def sheet(self) -> Floats:
        def channels(sight: Sight) -> Floats:
            twice = np.radians(2 * sight.angles)
            flags = (sight.flags.get(flag, sight.shown) for flag in self.flags)
            return np.column_stack([sight.boxes, np.cos(twice), np.sin(twice), sight.shown, *flags])

        return np.array([channels(sight) for sight in self.sights.values()])

    @cached_property
    def flags(self) -> list[str]:
        return sorted({flag for sight in self.sights.values() for flag in sight.flags})

    @cached_property
    def form(self) -> tuple[object, ...]:
        """Only examples of one form can be averaged. The instruction and the start tell it."""
        case = self.terms.case
        return case.gold.size, case.gold.frames, tuple(self.sights), len(case.start), *self.flags

    @cached_property
    def looks(self) -> list[int]:
        """The frames at which a lazy annotator would glance: the first, and any that are named."""
        case = self.terms.case
        named = map(int, re.findall(r"(?i)\bframes? (\d{1,6})\b", case.instruction))
        frames = dict.fromkeys([0, *(frame for frame in named if frame < case.gold.frames)])
        return list(frames)[: 1 + _NAMED_FRAMES]

    def clues(self, look: int | None) -> Floats:
        """Boxes (n, 4): those of the start, and those on the one frame that is looked at."""
        case = self.terms.case
        frames = np.linspace(0, case.gold.frames - 1, _START_FRAMES)
        boxes = [
            np.column_stack([np.interp(frames, track.frames, edge) for edge in track.boxes.T])
            for track in case.start[:_START_TRACKS]
        ]
        if look is not None:
            now = self.sheet[:, look]
            nowhere = np.tile([case.gold.size[0] / 2, -case.gold.size[1]], 2)
            boxes.append(np.where(now[:, SHOWN, None] > 0, now[:, :4], nowhere))
        return np.concatenate([np.empty((0, 4)), *boxes])

    def believed(self, sheet: Floats) -> dict[str, Sight]:
        """A guessed sheet, for the actors of this form."""
        sights = {}
        for (name, sight), own in zip(self.sights.items(), sheet, strict=True):
            angles = np.degrees(np.arctan2(own[:, 5], own[:, 4])) / 2
            flags = {flag: own[:, SHOWN + 1 + index] > 0.5 for index, flag in enumerate(self.flags)}
            sights[name] = replace(
                sight,
                boxes=np.hstack([own[:, :2], np.maximum(own[:, 2:4], own[:, :2] + 1)]),
                angles=np.unwrap(angles.round(3), period=180) % 360,
                shown=own[:, SHOWN] > 0.5,
                optional=np.zeros(len(own), bool),
                flags=flags,
            )
        return sights
