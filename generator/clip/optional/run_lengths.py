"""Shapes as COCO's run-length masks, with no picture in between.

A pixel belongs to a shape if its centre does. Centres on a left or top edge are in and those on a
right or bottom edge are out, so shapes that only touch never share a pixel.
"""

from typing import NamedTuple

import numpy as np

from generator.base.arrays import Ints, Shapes
from generator.base.ranges import expand
from generator.world.art.rings import Rings

_DECIMALS = 7  # so that rounding in the overlay does not decide a tie
_GROUPS = np.arange(6)  # of 5 bits; enough for a signed count of 4096 × 4096 pixels


class Mask(NamedTuple):
    counts: str
    area: int


def masks(shapes: Shapes, size: tuple[int, int]) -> list[Mask]:
    """One for each shape, all of which lie inside the picture."""
    pixels = size[0] * size[1]
    stride = pixels + 1
    ends = np.arange(len(shapes)) * stride + pixels
    owner, stops = np.divmod(np.union1d(_switches(shapes, size, stride), ends), stride)
    turn = np.arange(len(owner)) - np.searchsorted(owner, owner)
    runs = np.where(turn == 0, stops, np.diff(stops, prepend=0))
    areas = np.bincount(owner, runs * (turn % 2), len(shapes)).astype(np.int64)

    # From the fourth on, a run is stored as its difference from the last of the same colour.
    text, lengths = _spelled(runs - np.roll(runs, 2) * (turn > 2))
    cuts = np.cumsum(np.bincount(owner, lengths, len(shapes))).astype(np.int64).tolist()
    return [
        Mask(text[start:stop], area)
        for start, stop, area in zip([0, *cuts], cuts, areas.tolist(), strict=False)
    ]


def _switches(shapes: Shapes, size: tuple[int, int], stride: int) -> Ints:
    """Where masks turn on or off, counting down each column; each shape starts `stride` later."""
    rings = Rings.of(shapes)
    points, (starts, owner) = rings.points - 0.5, rings.edges()
    columns = np.ceil(points[:, 0].round(_DECIMALS)).astype(np.int64)
    crossing, column = expand(*np.sort([columns[starts], columns[starts + 1]], axis=0))
    edge = starts[crossing]
    (x, y), (run, rise) = points[edge].T, (points[edge + 1] - points[edge]).T
    heights = y + rise * np.clip((column - x) / run, 0, 1)
    row = np.ceil(heights.round(_DECIMALS)).astype(np.int64)
    places, times = np.unique(owner[crossing] * stride + column * size[1] + row, return_counts=True)
    switches: Ints = places[times % 2 == 1]
    return switches


def _spelled(numbers: Ints) -> tuple[str, Ints]:
    """Signed numbers, five bits a character with a sixth for "more", and each one's length."""
    magnitudes = np.where(numbers < 0, ~numbers, numbers)[:, None]
    more = magnitudes >> (5 * _GROUPS + 4) > 0
    lengths = more.sum(axis=1) + 1
    characters = (numbers[:, None] >> (5 * _GROUPS) & 31) + 32 * more + ord("0")
    return characters[lengths[:, None] > _GROUPS].astype(np.uint8).tobytes().decode(), lengths
