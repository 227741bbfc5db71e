"""A body whose sprite changes over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.base.fields import Count, Frame, Model
from generator.world.art.drawing import Drawing
from generator.world.bodies import EFFORTS, Figure
from generator.world.sprites import AnySprite
from generator.world.sprites.base import Sprite


class Look(Model):
    """The body's sprite from this frame on."""

    frame: Frame
    sprite: AnySprite
    blink: Count = 0
    """It alternates with the last steady look, each showing for about this many frames."""


@dataclass(eq=False)
class ChangingFigure(Figure):
    """Numbers the poses of several figures, one figure after the other. `sprite` is the first's."""

    looks: tuple[Figure, ...] = ()

    @property
    def poses_each(self) -> int:
        return (self.sprite.cycle.poses if self.sprite.cycle else 1) * len(EFFORTS)

    def drawing(self, pose: int) -> Drawing:
        look, own = divmod(pose, self.poses_each)
        return self.looks[look].drawing(own)

    def outline(self, pose: int) -> Drawing:
        look, own = divmod(pose, self.poses_each)
        return self.looks[look].outline(own)

    def shaped_like(self, pose: int) -> int:
        own, solids = pose % self.poses_each, self.drawing(pose).solids
        earlier = range(own, pose, self.poses_each)
        return next((each for each in earlier if self.drawing(each).solids == solids), pose)

    @cached_property
    def reach(self) -> Floats:
        reaches = np.array([look.reach for look in self.looks])
        return np.concatenate([reaches[:, :2].min(axis=0), reaches[:, 2:].max(axis=0)])


def sprites_shown(
    first: Sprite, looks: Sequence[Look], mirrored: Bools
) -> tuple[list[Sprite], Ints]:
    """The sprites to draw, and the number of each frame's."""
    written = [first, *(look.sprite for look in looks)]
    which = (2 * _look_numbers(looks, len(mirrored)) + mirrored).tolist()
    sprites: dict[str, Sprite] = {}
    numbers = np.zeros(2 * len(written), np.int64)
    for used in dict.fromkeys(which):
        look, is_mirrored = divmod(used, 2)
        sprite = written[look].as_mirror_image() if is_mirrored else written[look]
        sprites.setdefault(repr(sprite), sprite)
        numbers[used] = list(sprites).index(repr(sprite))
    return list(sprites.values()), numbers[which]


def _look_numbers(looks: Sequence[Look], frames: int) -> Ints:
    numbers, steady = np.zeros(frames, np.int64), 0
    ends = [*(look.frame for look in looks[1:]), frames]
    for number, (look, end) in enumerate(zip(looks, ends, strict=False), 1):
        numbers[look.frame : end] = number
        if not look.blink:
            steady = number
            continue
        # An odd number of phases: it shows on its first and last frame, so both can be found.
        span = end - look.frame
        phases = min(2 * round((span / look.blink - 1) / 2) + 1, span - 1 + span % 2)
        dark = ((np.arange(span) + 0.5) * max(phases, 1) // span) % 2 == 1
        numbers[look.frame : end][dark] = steady
    return numbers
