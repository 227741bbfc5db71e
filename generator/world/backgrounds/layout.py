"""Laying out a backdrop: bands across the view, and cells that each have a random stream."""

from collections.abc import Iterator, Sequence
from math import floor
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from generator.base.arrays import Floats
from generator.base.colors import RGB, darker, lighter
from generator.base.seeds import Streams
from generator.world.art.drawing import Bounds
from generator.world.art.outlines import DOT
from generator.world.art.palette import SHADOW
from generator.world.art.sketch import Sketch
from generator.world.sprites.props.base import Prop
from generator.world.sprites.props.tree import Tree

_FIRST_X, _LAST_X = -1920, 3200
"""Beyond these only the bands go on."""
_PATCH = 640


class Layout(Sketch):
    def __init__(self, view: Bounds, streams: Streams) -> None:
        super().__init__()
        self.view, self.streams = view, streams

    def band(self, color: RGB, top: float, bottom: float, fade_to: RGB | None = None) -> None:
        """A strip across the view. A flat one may have an infinite top or bottom."""
        left, first, right, last = self.view
        if fade_to is None:
            top, bottom = max(top, first - 2), min(bottom, last + 2)
        if top < bottom:
            self.styled(fade_to=fade_to).box(color, left - 2, top, right + 2, bottom)

    def shows(self, bounds: Bounds, reach: float) -> bool:
        """Whether art that spills up to `reach` beyond these bounds can be in view."""
        left, top, right, bottom = self.view
        gaps = bounds[0] - right, bounds[1] - bottom, left - bounds[2], top - bounds[3]
        return max(gaps) <= reach

    def indices(self, width: float, reach: float = 0) -> range:
        """The cells whose art, spilling up to `reach` over their sides, can show."""
        left, right = max(self.view[0] - reach, _FIRST_X), min(self.view[2] + reach, _LAST_X)
        return range(floor(left / width), floor(right / width) + 1)

    def cells(self, name: str, width: float, reach: float = 0) -> Iterator[tuple[float, Random]]:
        """The left edge and stream of each cell in a row that starts at a random x."""
        shift = self.streams(name).uniform(0, width)
        for index in self.indices(width, reach + width):
            left = index * width + shift
            if self.view[0] - reach - width < left < self.view[2] + reach:
                yield left, self.streams(name, index)

    def steps(self, spacing: float, reach: float = 0) -> Floats:
        """Evenly spaced x across the view."""
        return np.array(
            [index * spacing for index in self.indices(spacing, reach + spacing)], float
        )

    def strewn(self, name: str, top: float, bottom: float, spacing: float) -> Floats:
        """Rows of x, y and a number from 0 to 1, for points that keep apart."""
        columns, rows = max(1, round(_PATCH / spacing)), max(1, round(2 * (bottom - top) / spacing))
        grid = np.stack(np.meshgrid(np.arange(columns), np.arange(rows), [0]), -1).reshape(-1, 3)
        patches = [np.empty((0, 3))]
        for index in self.indices(_PATCH, 40):
            noise = np.random.default_rng(self.streams(name, index).getrandbits(64))
            spots = grid + noise.uniform((0.1, 0.1, 0), (0.9, 0.9, 1), grid.shape)
            spots = spots * (_PATCH / columns, (bottom - top) / rows, 1) + (index * _PATCH, top, 0)
            patches.append(spots[noise.random(len(spots)) < 0.6])
        return np.concatenate(patches).T

    def speckle(self, color: RGB, top: float, bottom: float, spacing: float = 44) -> None:
        """Grit a little darker and lighter than `color`."""
        x, y, pick = self.strewn(f"grit {top:.0f}", top + 2, bottom - 2, spacing)
        for tone, own in ((darker(color, 0.09), pick < 0.5), (lighter(color, 0.12), pick >= 0.5)):
            self.stamps(tone, DOT * (1.6, 0.8), x[own], y[own], 0.8 + 1.6 * (pick[own] % 0.5))

    def paving(self, color: RGB, rows: Sequence[float] | Floats, width: ArrayLike) -> None:
        """Courses of slabs between `rows`; `width` is one for all or one for each course."""
        self.band(color, rows[0], rows[-1])
        slabs = []
        for row, wide in enumerate(np.broadcast_to(width, len(rows) - 1)):
            x = self.steps(wide, wide)
            # A hash of the slab's place, so that its tone is the same in every view.
            salt = self.streams("slabs", round(rows[row])).uniform(1, 99)
            pick = np.sin(np.rint(x / wide) * 12.9898 + salt) * 43758.5453 % 1
            x = x + wide / 2 * (row % 2)
            slabs.append(np.broadcast_arrays(x, rows[row], x + wide, rows[row + 1], pick))
        left, top, right, bottom, pick = np.concatenate(slabs, axis=1)
        for tone, own in ((darker(color, 0.03), pick < 0.2), (lighter(color, 0.17), pick > 0.8)):
            self.boxes(tone, left[own], top[own] + 0.5, right[own] - 0.5, bottom[own])
        joint = darker(color, 0.08)
        self.boxes(joint, left - 0.5, top + 0.5, left + 0.5, bottom)
        self.boxes(joint, self.view[0], np.add(rows, -0.4), self.view[2], np.add(rows, 0.4))

    def stand(self, prop: Prop, x: float, y: float, scale: float) -> None:
        """A side-view prop on the ground, over its shadow."""
        reach = 0.55 * (prop.footprint or (1, 1))[0] * scale + 0.1 * scale
        if isinstance(prop, Tree):
            reach *= 2.2
        soft = self.styled(opacity=0.15, blur=0.03 * scale)
        soft.oval(SHADOW, (x + 0.2 * reach, y), reach, 0.13 * reach + 1)
        self.place(prop.sketch(), (x, y), scale)
