"""Answers as arrays, which learners can average, and the clues that a blind learner has."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from generator.base.arrays import Floats
from generator.benchmark.auditing.case import Case
from generator.grading.annotator.sight import Sight

SHOWN = 6
"""A sheet is (actor, frame, channel). The channels are the box, the cosine and sine of twice its
angle, whether it shows, and then one for each value of each flag."""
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

    case: Case

    @cached_property
    def sights(self) -> dict[str, Sight]:
        return {name: self.case.sight(name) for name in self.case.targets}

    @cached_property
    def sheet(self) -> Floats:
        def channels(sight: Sight) -> Floats:
            twice = np.radians(2 * sight.angles)
            flags = (sight.flags.get(flag, sight.shown) == value for flag, value in self.flags)
            return np.column_stack([sight.boxes, np.cos(twice), np.sin(twice), sight.shown, *flags])

        return np.array([channels(sight) for sight in self.sights.values()])

    @cached_property
    def flags(self) -> list[tuple[str, str]]:
        """Each graded flag with each value that it offers."""
        offered = {a.name: a.values for label in self.case.gold.labels for a in label.attributes}
        names = sorted({limit.flag for limit in self.case.limits.on("flag")})
        return [(n, v) for n in names for v in offered.get(n) or ("false", "true")]

    @cached_property
    def form(self) -> tuple[object, ...]:
        """Only examples of one form can be averaged. The instruction and the start tell it."""
        case = self.case
        return case.gold.size, case.gold.frames, tuple(self.sights), len(case.start), *self.flags

    @cached_property
    def looks(self) -> list[int]:
        """The frames at which a lazy annotator would glance: the first, and any that are named."""
        case = self.case
        named = map(int, re.findall(r"(?i)\bframes? (\d{1,6})\b", case.instruction))
        frames = dict.fromkeys([0, *(frame for frame in named if frame < case.gold.frames)])
        return list(frames)[: 1 + _NAMED_FRAMES]

    def clues(self, look: int | None) -> Floats:
        """Boxes (n, 4): those of the start, and those on the one frame that is looked at."""
        case = self.case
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
            flags = {}
            for flag in sight.flags:
                channels = [index for index, (of, _) in enumerate(self.flags) if of == flag]
                values = np.array([self.flags[index][1] for index in channels], object)
                flags[flag] = values[own[:, SHOWN + 1 :][:, channels].argmax(axis=1)]
            sights[name] = replace(
                sight,
                boxes=np.hstack([own[:, :2], np.maximum(own[:, 2:4], own[:, :2] + 1)]),
                angles=np.unwrap(angles.round(3), period=180) % 360,
                shown=own[:, SHOWN] > 0.5,
                optional=np.zeros(len(own), bool),
                flags=flags,
                moments=self.looks,
            )
        return sights
