"""The stretches of each disc's rim that lie inside another disc, or outside the picture."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.measure.discs.polygons import Discs, Points

_GRAZE = 1e-6  # pixels; rims this close may enclose a speck
_ROUNDS = 4
_CELLS = 80_000  # corners × edges compared at a time


class Arcs(NamedTuple):
    """From `starts` to `ends` on the rims of `discs`, never past corner 0."""

    discs: Ints
    starts: Floats
    ends: Floats
    inside: Ints
    """The disc that holds the arc, or -1 for what is outside the picture."""

    @classmethod
    def joined(cls, pieces: list["Arcs"]) -> "Arcs":
        none = cls(np.empty(0, np.int64), np.empty(0), np.empty(0), np.empty(0, np.int64))
        return cls(*map(np.concatenate, zip(none, *pieces, strict=True)))


def arcs_in_discs(discs: Discs, first: Ints, second: Ints) -> tuple[Arcs, Bools]:
    """The arcs that these pairs cut from each other, and the discs that graze another."""
    distances = np.abs(discs.centres[second] - discs.centres[first])
    meet = np.flatnonzero(distances < discs.radii[first] + discs.radii[second] + _GRAZE)
    first, second, distances = first[meet], second[meet], distances[meet]
    a, b = discs.take(first), discs.take(second)
    # Rims cross exactly twice if they meet at more of an angle than their edges turn by.
    slack = 1.5 * (a.radii - a.apothems + b.radii - b.apothems)
    squares = a.radii**2 + b.radii**2
    swing = 2 * a.radii * b.radii * np.cos(0.6 * (a.steps + b.steps))
    is_steep = (distances - slack > np.sqrt(squares - swing)) & (
        distances + slack < np.sqrt(squares + swing)
    )

    rows = np.flatnonzero(is_steep)
    on_a, on_b = _crossings(a.take(rows), b.take(rows))
    found = ~np.isnan(on_a[0] + on_a[1])
    rows = rows[found]
    is_hard = np.ones(len(first), bool)
    is_hard[rows] = False
    pieces = [
        *_wrapped(discs, first[rows], on_a[0, found], on_a[1, found], second[rows]),
        *_wrapped(discs, second[rows], on_b[1, found], on_b[0, found], first[rows]),
    ]

    small = np.where(a.radii < b.radii, first, second)
    nested = distances + slack + _GRAZE < np.abs(a.radii - b.radii)
    small, large = small[nested], (first + second - small)[nested]
    pieces.append(Arcs(small, np.zeros(len(small)), discs.sides[small].astype(float), large))

    is_hard &= ~nested
    own, other = (
        np.append(first[is_hard], second[is_hard]),
        np.append(second[is_hard], first[is_hard]),
    )
    grazing = np.zeros(len(discs.radii), bool)
    for rows in _in_handfuls(discs, own, int(discs.sides[other].max(initial=1))):
        cover = discs.take(other[rows])
        edges = np.arange(cover.sides.max()) + 0.5
        normals = np.exp(1j * (cover.phases[:, None] + edges * cover.steps[:, None]))
        limits = (normals.conj() * cover.centres[:, None]).real + cover.apothems[:, None]
        arcs, grazes = _clipped(discs, own[rows], other[rows], normals, limits)
        pieces.append(arcs)
        grazing[own[rows][grazes]] = grazing[other[rows][grazes]] = True
    return Arcs.joined(pieces), grazing


def arcs_outside(discs: Discs, bounds: Floats, size: tuple[int, int]) -> Arcs:
    pieces = []
    beyond = np.hstack([bounds[:, :2] < 0, bounds[:, 2:] > size])
    borders = ((1, 0), (1j, 0), (-1, -size[0]), (-1j, -size[1]))
    for crosses, (normal, limit) in zip(beyond.T, borders, strict=True):
        own = np.flatnonzero(crosses)
        for rows in _in_handfuls(discs, own, 1):
            normals, limits = np.full((1, 1), normal, complex), np.full((1, 1), limit, float)
            pieces.append(_clipped(discs, own[rows], np.full(len(rows), -1), normals, limits)[0])
    return Arcs.joined(pieces)


def _crossings(a: Discs, b: Discs) -> tuple[Floats, Floats]:
    """Places (2, pairs) on each rim: where a's enters b and where it leaves. NaN if not found."""
    distances, bearings = np.abs(b.centres - a.centres), np.angle(b.centres - a.centres)
    lead = (a.radii**2 - b.radii**2) / distances
    sign = np.array([[-1], [1]])
    # Angles are taken from the line of centres. Where the circles cross is the first guess.
    phase_a, phase_b, step_a, step_b = a.phases - bearings, b.phases - bearings, a.steps, b.steps
    angle_a = sign * np.arccos((distances + lead) / (2 * a.radii))
    angle_b = sign * np.arccos((lead - distances) / (2 * b.radii))
    edge_a = np.floor((angle_a - phase_a) / step_a).ravel()
    edge_b = np.floor((angle_b - phase_b) / step_b).ravel()

    on_a, on_b = np.full((2, len(edge_a)), np.nan)
    left = np.arange(len(edge_a))
    for _ in range(_ROUNDS):
        if not len(left):
            break
        pair = left % len(distances)
        alpha = phase_a[pair] + (edge_a + 0.5) * step_a[pair]
        beta = phase_b[pair] + (edge_b + 0.5) * step_b[pair]
        cos, sin, apart = np.cos(alpha - beta), np.sin(alpha - beta), distances[pair]
        own, its = a.apothems[pair], b.apothems[pair]
        with np.errstate(divide="ignore", invalid="ignore"):
            # From the middle of each edge to where their lines meet, in edges.
            off_a = (own * cos - apart * np.cos(beta) - its) / (sin * a.lengths[pair])
            off_b = (own - its * cos - apart * np.cos(alpha)) / (sin * b.lengths[pair])
        missed = ~((np.abs(off_a) <= 0.5) & (np.abs(off_b) <= 0.5))
        on_a[left], on_b[left] = edge_a + 0.5 + off_a, edge_b + 0.5 + off_b
        left = left[missed]
        edge_a = edge_a[missed] + np.rint(np.clip(off_a[missed], -1, 1))
        edge_b = edge_b[missed] + np.rint(np.clip(off_b[missed], -1, 1))
    on_a[left] = np.nan
    return on_a.reshape(2, -1), on_b.reshape(2, -1)


def _wrapped(discs: Discs, own: Ints, starts: Floats, ends: Floats, inside: Ints) -> Iterator[Arcs]:
    """An arc that passes corner 0 becomes two."""
    sides = discs.sides[own]
    turns = np.floor(starts / sides) * sides
    starts, ends = starts - turns, ends - np.floor(ends / sides) * sides
    passes = ends < starts
    yield Arcs(own, starts, np.where(passes, sides, ends), inside)
    yield Arcs(own[passes], np.zeros(passes.sum()), ends[passes], inside[passes])


def _in_handfuls(discs: Discs, own: Ints, edges: int) -> Iterator[Ints]:
    """Indices into `own`, of discs that have one number of sides."""
    for sides in set(discs.sides[own].tolist()):
        rows, count = np.flatnonzero(discs.sides[own] == sides), max(_CELLS // (sides * edges), 1)
        yield from (rows[start : start + count] for start in range(0, len(rows), count))


def _clipped(
    discs: Discs, own: Ints, inside: Ints, normals: Points, limits: Floats
) -> tuple[Arcs, Bools]:
    """Edge by edge, each rim's arcs in the region where `point · normal < limit` for a whole row.

    Also whether a corner grazes that region's border.
    """
    rim = discs.take(own)
    sides = int(rim.sides[0])
    unit = np.exp(2j * np.pi / sides * np.arange(sides + 1))
    turned = normals * np.exp(-1j * rim.phases[:, None]) * rim.radii[:, None]
    spare = limits - (normals.conj() * rim.centres[:, None]).real
    # (disc, border, corner): how far the corner is beyond the border.
    beyond = np.stack([turned.real, turned.imag, -spare], axis=-1) @ np.array(
        [unit.real, unit.imag, np.ones(sides + 1)]
    )
    farthest, is_out = beyond.max(axis=1), beyond >= 0
    is_in = farthest < 0
    enters, leaves = np.zeros((len(own), sides)), np.ones((len(own), sides))
    touches = ~(is_out[:, :, :-1] & is_out[:, :, 1:]).any(axis=1)

    row, edge = np.nonzero(touches & ~(is_in[:, :-1] & is_in[:, 1:]))
    before, after = beyond[row, :, edge], beyond[row, :, edge + 1]
    share = before / np.where(before == after, 1, before - after)
    enters[row, edge] = np.where(before >= 0, share, 0).max(axis=1)
    leaves[row, edge] = np.where(after >= 0, share, 1).min(axis=1)
    touches &= enters <= leaves

    is_in[:, 0] = is_in[:, -1] = False  # arcs end at corner 0
    row, first = np.nonzero(touches & ~is_in[:, :-1])
    _, last = np.nonzero(touches & ~is_in[:, 1:])
    arcs = Arcs(own[row], first + enters[row, first], last + leaves[row, last], inside[row])
    return arcs, np.abs(farthest).min(axis=1) < _GRAZE
