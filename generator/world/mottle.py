"""A mottle: light and dark grains that lie on a surface, move with it, and may be short-lived."""

import math
from collections.abc import Callable
from itertools import product
from random import Random
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from generator.base.arrays import Complexes, Floats
from generator.base.fields import Fraction, Model, ranging

DENSITY = 0.25
"""Grains in a square whose side is a grain's radius. They overlap, so no single one stands out."""
_CELL = 128  # radii


class Grains(NamedTuple):
    places: Complexes
    tones: Floats
    """Negative for dark and positive for light, with a variance of 1."""


class Mottle(Model):
    grain: Annotated[float, ranging(0.5, 100)] = 1
    """The radius (sigma) of the finest grains, in stage pixels."""
    contrast: Annotated[float, Field(strict=True, gt=0, le=0.5)] = 0.11
    """The standard deviation of the brightness, as a share of the surface's own."""
    kept: Fraction = 1
    """The share of the grains that last from one frame to the next. New ones replace the rest."""

    def grains(self, bounds: Floats, frame: int, streams: Callable[..., Random]) -> Grains:
        """The grains within these bounds, all measured in radii.

        They are a Poisson process in space and time, which is drawn cell by cell. So a frame needs
        no earlier one. And pieces of two such mottles, however they are cut, turned and joined,
        are again such a mottle: no picture can show the join.
        """
        lifetimes, age = divmod(frame * (1 - self.kept), 1)
        left, top, right, bottom = bounds.tolist()
        columns = range(math.floor(left / _CELL), math.floor(right / _CELL) + 1)
        rows = range(math.floor(top / _CELL), math.floor(bottom / _CELL) + 1)
        places, tones = [np.empty(0, complex)], [np.empty(0)]
        for column, row, is_new in product(columns, rows, (False, True) if age else (False,)):
            seed = streams(column, row, int(lifetimes) + is_new).getrandbits(128)
            dice = np.random.default_rng(seed)
            count = dice.poisson(DENSITY * _CELL**2)
            # The grains are in order of birth, and each lives for one lifetime.
            born = np.count_nonzero(dice.random(count, np.float32) < age)
            x, y, tone = dice.random((3, count), np.float32)[
                :, slice(born) if is_new else slice(born, count)
            ]
            spots = (x + 1j * y + np.complex128(column, row)) * _CELL
            if not (columns[0] < column < columns[-1] and rows[0] < row < rows[-1]):
                x, y = spots.real, spots.imag
                inside = np.flatnonzero((x >= left) & (x < right) & (y >= top) & (y < bottom))
                spots, tone = spots[inside], tone[inside]
            places.append(spots)
            tones.append((tone - 0.5) * math.sqrt(12))
        return Grains(np.concatenate(places), np.concatenate(tones))


class SpriteMottle(Mottle):
    camouflage: Fraction = 0
    """How far the sprite's own paint and shadow give way to the colours of the background."""
