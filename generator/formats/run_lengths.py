"""Masks in COCO's run-length code, which MOTS uses too."""

from typing import NamedTuple

import numpy as np

from generator.base.arrays import Ints

_GROUPS = np.arange(6)  # of 5 bits; enough for a signed count of 4096 × 4096 pixels


class Mask(NamedTuple):
    counts: str
    area: int


def coded(labels: Ints, starts: Ints, stops: Ints, size: tuple[int, int]) -> dict[int, Mask]:
    """A mask for each label, from its stretches of pixels, which are counted down each column."""
    pixels = size[0] * size[1]
    names, owners = np.unique(labels, return_inverse=True)
    stride = pixels + 1
    # Where one stretch ends and the next begins, nothing switches.
    switches = np.setxor1d(owners * stride + starts, owners * stride + stops, assume_unique=True)
    ends = np.arange(len(names)) * stride + pixels
    owner, places = np.divmod(np.union1d(switches, ends), stride)
    turn = np.arange(len(owner)) - np.searchsorted(owner, owner)
    runs = np.where(turn == 0, places, np.diff(places, prepend=0))
    areas = np.bincount(owner, runs * (turn % 2), len(names)).astype(np.int64).tolist()

    # From the fourth on, a run is stored as its difference from the last of the same colour.
    text, lengths = _spelled(runs - np.roll(runs, 2) * (turn > 2))
    cuts = np.cumsum(np.bincount(owner, lengths, len(names))).astype(np.int64).tolist()
    return {
        name: Mask(text[start:stop], area)
        for name, start, stop, area in zip(names.tolist(), [0, *cuts], cuts, areas, strict=False)
    }


def empty(size: tuple[int, int]) -> Mask:
    return Mask(_spelled(np.array([size[0] * size[1]]))[0], 0)


def _spelled(numbers: Ints) -> tuple[str, Ints]:
    """Signed numbers, five bits a character with a sixth for "more", and each one's length."""
    magnitudes = np.where(numbers < 0, ~numbers, numbers)[:, None]
    more = magnitudes >> (5 * _GROUPS + 4) > 0
    lengths = more.sum(axis=1) + 1
    characters = (numbers[:, None] >> (5 * _GROUPS) & 31) + 32 * more + ord("0")
    return characters[lengths[:, None] > _GROUPS].astype(np.uint8).tobytes().decode(), lengths
