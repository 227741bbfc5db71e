"""The stretches of each disc's rim that lie inside another disc, or outside the picture."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.measure.discs.polygons import Discs, Points

_GRAZE = 1e-6  # pixels; rims this close may enclose a speck
_RETRIES = 2
_CORNERS = 10_000  # at a time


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
    for rows, corners in _rims(discs, own):
        cover = discs.take(other[rows, None])
        corners = (corners - cover.centres) * np.exp(-1j * cover.phases)
        facing = np.floor(np.angle(corners) / cover.steps).astype(np.int64) % cover.sides
        normals = np.exp(1j * (np.arange(cover.sides.max()) + 0.5) * cover.steps)
        arcs, grazes = _clipped(own[rows], other[rows], corners, normals, cover.apothems, facing)
        pieces.append(arcs)
        grazing[own[rows][grazes]] = grazing[other[rows][grazes]] = True
    return Arcs.joined(pieces), grazing


def arcs_outside(discs: Discs, bounds: Floats, size: tuple[int, int]) -> Arcs:
    pieces = []
    beyond = np.hstack([bounds[:, :2] < 0, bounds[:, 2:] > size])
    borders = ((1, 0), (1j, 0), (-1, -size[0]), (-1j, -size[1]))
    for crosses, (normal, limit) in zip(beyond.T, borders, strict=True):
        own = np.flatnonzero(crosses)
        for rows, corners in _rims(discs, own):
            normals, limits = (np.full((len(rows), 1), value) for value in (normal, limit))
            facing, nowhere = np.zeros(corners.shape, np.int64), np.full(len(rows), -1)
            pieces.append(_clipped(own[rows], nowhere, corners, normals, limits, facing)[0])
    return Arcs.joined(pieces)


def _crossings(a: Discs, b: Discs) -> tuple[Floats, Floats]:
    """Places (2, pairs) on each rim: where a's enters b and where it leaves. NaN if not found."""
    offsets = b.centres - a.centres
    distances, bearings = np.abs(offsets), np.angle(offsets)
    lead = (a.radii**2 - b.radii**2) / distances
    sign = np.array([[-1], [1]])
    # Where the circles cross is the first guess. Each miss then moves on by an edge.
    angle_a = bearings + sign * np.arccos((distances + lead) / (2 * a.radii))
    angle_b = bearings + sign * np.arccos((lead - distances) / (2 * b.radii))
    middle_a = np.floor((angle_a - a.phases) / a.steps) + 0.5
    middle_b = np.floor((angle_b - b.phases) / b.steps) + 0.5
    off_a, off_b = _meeting(a, b, middle_a, middle_b)
    for _ in range(_RETRIES):
        missed = np.nonzero(np.maximum(np.abs(off_a), np.abs(off_b)) > 0.5)
        middle_a[missed] += np.rint(np.clip(off_a[missed], -1, 1))
        middle_b[missed] += np.rint(np.clip(off_b[missed], -1, 1))
        off_a[missed], off_b[missed] = _meeting(
            a.take(missed[1]), b.take(missed[1]), middle_a[missed], middle_b[missed]
        )
    is_found = np.maximum(np.abs(off_a), np.abs(off_b)) <= 0.5
    return np.where(is_found, middle_a + off_a, np.nan), middle_b + off_b


def _meeting(a: Discs, b: Discs, middle_a: Floats, middle_b: Floats) -> tuple[Floats, Floats]:
    """How many edge lengths it is from the middles of two edges to where their lines meet."""
    normal_a, normal_b = a.normals(middle_a), b.normals(middle_b).conj()
    turn, offsets = normal_a * normal_b, b.centres - a.centres
    gap_a = a.apothems * turn.real - (offsets * normal_b).real - b.apothems
    gap_b = a.apothems - b.apothems * turn.real - (offsets.conj() * normal_a).real
    with np.errstate(divide="ignore", invalid="ignore"):
        return gap_a / (turn.imag * a.lengths), gap_b / (turn.imag * b.lengths)


def _wrapped(discs: Discs, own: Ints, starts: Floats, ends: Floats, inside: Ints) -> Iterator[Arcs]:
    """An arc that passes corner 0 becomes two."""
    sides = discs.sides[own]
    turns = np.floor(starts / sides) * sides
    starts, ends = starts - turns, ends - np.floor(ends / sides) * sides
    passes = ends < starts
    yield Arcs(own, starts, np.where(passes, sides, ends), inside)
    yield Arcs(own[passes], np.zeros(passes.sum()), ends[passes], inside[passes])


def _rims(discs: Discs, own: Ints) -> Iterator[tuple[Ints, Points]]:
    """A handful at a time: indices into `own`, and those discs' corners, the first one twice."""
    for sides in set(discs.sides[own].tolist()):
        unit = np.exp(2j * np.pi / sides * np.arange(sides + 1))
        alike = np.flatnonzero(discs.sides[own] == sides)
        for rows in np.array_split(alike, len(alike) * sides // _CORNERS + 1):
            rim = discs.take(own[rows, None])
            yield rows, rim.centres + rim.radii * np.exp(1j * rim.phases) * unit


def _clipped(
    own: Ints, inside: Ints, corners: Points, normals: Points, limits: Floats, facing: Ints
) -> tuple[Arcs, Bools]:
    """Each rim's arcs where `point · normal < limit` for all of its normals, edge by edge.

    `facing` is the normal along which a corner lies farthest. Also tells which rims graze a limit.
    """
    normals = normals.conj()
    faced = np.take_along_axis(normals, facing, axis=1)
    beyond = (corners * faced).real - limits
    is_in = beyond < 0
    has_end_in, has_end_out = is_in[:, :-1] | is_in[:, 1:], ~(is_in[:, :-1] & is_in[:, 1:])
    may_dip_in = (corners[:, 1:] * faced[:, :-1]).real < limits

    row, edge = np.nonzero(has_end_out & (has_end_in | may_dip_in))
    before, after = (
        (corners[row, at, None] * normals[row]).real - limits[row] for at in (edge, edge + 1)
    )
    share = before / np.where(before == after, 1, before - after)
    enters, leaves = np.zeros(has_end_in.shape), np.ones(has_end_in.shape)
    enters[row, edge] = np.where(before >= 0, share, 0).max(axis=1)
    leaves[row, edge] = np.where(after >= 0, share, 1).min(axis=1)
    misses = ((before >= 0) & (after >= 0)).any(axis=1) | (enters[row, edge] > leaves[row, edge])
    touches = has_end_in.copy()
    touches[row, edge] |= ~misses

    is_in[:, 0] = is_in[:, -1] = False  # arcs end at corner 0
    row, first = np.nonzero(touches & ~is_in[:, :-1])
    _, last = np.nonzero(touches & ~is_in[:, 1:])
    arcs = Arcs(own[row], first + enters[row, first], last + leaves[row, last], inside[row])
    return arcs, np.abs(beyond).min(axis=1) < _GRAZE
