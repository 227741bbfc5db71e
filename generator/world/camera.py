"""The camera: which part of the stage each frame shows."""

from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Annotated

import numpy as np
from pydantic import model_validator

from generator.base.arrays import Floats
from generator.base.fields import Frame, Model, Point, ranging
from generator.world.easing import Ease, eased

Zoom = Annotated[float, ranging(0.1, 50)]


@dataclass(frozen=True, eq=False)
class Views:
    """Each frame's map from the stage to the picture: `picture = stage × scales + offsets`."""

    scales: Floats
    """For x and y; x is negative in a mirrored scene."""
    offsets: Floats
    cuts: tuple[int, ...]

    def shots(self) -> list[slice]:
        return [slice(*ends) for ends in pairwise([0, *self.cuts, len(self.scales)])]

    def between(self, frame: int, other: int) -> tuple[Floats, Floats]:
        """The scales and offsets that take the stage from one frame's picture to the other's."""
        scales = self.scales[other] / self.scales[frame]
        return scales, self.offsets[other] - self.offsets[frame] * scales

    def windows(self, size: tuple[int, int]) -> Floats:
        """The stage bounds that each frame shows."""
        corners = np.stack([-self.offsets / self.scales, (size - self.offsets) / self.scales])
        return np.hstack([corners.min(axis=0), corners.max(axis=0)])


class Framing(Model):
    """A framing to reach on a frame. What is left out stays as it was."""

    frame: Frame
    at: Point | None = None
    zoom: Zoom | None = None
    ease: Ease = "linear"


class _Take(Model):
    at: Point | None = None
    """The stage point in the middle of the picture; the stage's middle if left out."""
    zoom: Zoom = 1
    moves: tuple[Framing, ...] = ()

    def film(self, start: int, centres: Floats, zooms: Floats) -> None:
        """Fill in the frames from `start` on, over the stage's middle."""
        at, zoom, now = np.array(self.at or centres[0]), self.zoom, 0
        for move in self.moves:
            to_at, to_zoom, until = np.array(move.at or at), move.zoom or zoom, move.frame - start
            share = eased(np.arange(until - now) / (until - now or 1), move.ease)
            zooms[now:until] = zoom * (to_zoom / zoom) ** share
            if to_zoom != zoom:  # panning in step with the view's width keeps one point fixed
                share = (1 / zooms[now:until] - 1 / zoom) / (1 / to_zoom - 1 / zoom)
            centres[now:until] = at + (to_at - at) * share[:, None]
            at, zoom, now = to_at, to_zoom, until
        centres[now:], zooms[now:] = at, zoom


class Cut(_Take):
    frame: Frame
    """The first frame of the new shot."""


class Camera(_Take):
    """The first shot, and the cuts that start the others."""

    cuts: tuple[Cut, ...] = ()
    shake: Annotated[float, ranging(0, 100)] = 0
    """Standard deviation of a hand-held wobble, in picture pixels."""

    @model_validator(mode="after")
    def _in_order(self) -> "Camera":
        frames = [move.frame for move in self.moves]
        for cut in self.cuts:
            if cut.frame == 0:
                raise ValueError("a cut's frame is the first of the new shot, so it cannot be 0")
            frames += [cut.frame, *(move.frame for move in cut.moves)]
        for before, after in pairwise(frames):
            if after <= before:
                raise ValueError(f"moves and cuts must be in order; frame {after} follows {before}")
        return self

    def views(
        self,
        frames: int,
        size: tuple[int, int],
        stage: tuple[int, int],
        mirror: bool,
        random: Random,
    ) -> Views:
        centres, zooms = np.tile(np.divide(stage, 2), (frames, 1)), np.ones(frames)
        cuts = tuple(cut.frame for cut in self.cuts)
        for take, (start, stop) in zip(
            (self, *self.cuts), pairwise([0, *cuts, frames]), strict=True
        ):
            take.film(start, centres[start:stop], zooms[start:stop])
        fit = max(size[0] / stage[0], size[1] / stage[1])
        scales = (zooms * fit)[:, None] * (-1 if mirror else 1, 1)
        offsets = np.divide(size, 2) - centres * scales
        if self.shake:
            offsets += self.shake * np.column_stack([_wobble(frames, random) for _ in "xy"])
        return Views(scales, offsets, cuts)


def _wobble(frames: int, random: Random, waves: int = 6) -> Floats:
    """Smooth noise with a standard deviation of about 1."""
    periods = np.array([5 * 1.5 ** (wave + random.random()) for wave in range(waves)])
    phases = np.array([random.random() for _ in range(waves)])
    sines = np.sin(2 * np.pi * (np.arange(frames)[:, None] / periods + phases))
    wobble: Floats = sines.sum(axis=1) * np.sqrt(2 / waves)
    return wobble
