"""The area and bounds of what shows of each disc, from the arcs that enclose it."""

from typing import NamedTuple

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.measure.discs.arcs import Arcs
from generator.measure.discs.polygons import Discs

_SHORT = 0.02  # pixels of rim
_BOXLESS = 0.5  # square pixels; gold gives so small a region no box


class Regions(NamedTuple):
    areas: Floats
    bounds: Floats
    """NaN where nothing shows."""
    doubtful: Bools
    """Whether its bounds may rest on a speck, or it spans the picture. Overlay must decide."""


def regions(discs: Discs, bounds: Floats, arcs: Arcs, size: tuple[int, int]) -> Regions:
    """Within a frame, a later row hides an earlier one. `bounds` are those of the whole discs."""
    own, starts, ends, beneath = _open_stretches(discs, arcs)
    rim = discs.take(own)
    first, last = rim.spokes(starts), rim.spokes(ends)

    # Area is the integral of (x - origin) dy round a region. With the origin on the side of the
    # picture that a disc crosses, the picture's edges add nothing.
    beyond = np.hstack([bounds[:, :2] < 0, bounds[:, 2:] > size])
    origins = np.where(beyond[:, 0], 0, np.where(beyond[:, 2], size[0], discs.centres.real))
    swept = (ends - starts) * rim.apothems * rim.lengths / 2
    swept += (last.real * last.imag - first.real * first.imag) / 2
    # A stretch bounds its own disc's region, and in reverse that of the disc beneath it.
    over = np.flatnonzero(beneath >= 0)
    stretch, region = np.append(np.arange(len(own)), over), np.append(own, beneath[over])
    shares = (
        swept[stretch]
        + (rim.centres.real[stretch] - origins[region]) * ((last - first).imag[stretch])
    )
    shares[len(own) :] *= -1
    areas = np.bincount(region, shares, len(bounds)).astype(float)

    is_long = ((ends - starts) * rim.lengths > _SHORT)[stretch]
    first, last = first + rim.centres, last + rim.centres
    reaches = np.full((2, 4, len(bounds)), -np.inf)  # by short and by long stretches
    signs = np.array([-1, -1, 1, 1])
    for side, outward in enumerate((-1, -1j, 1, 1j)):
        corner = (np.rint((np.angle(outward) - discs.phases) / discs.steps) % discs.sides)[own]
        reach = np.maximum((first * np.conj(outward)).real, (last * np.conj(outward)).real)
        has_corner = (starts <= corner) & (corner <= ends) | (corner + rim.sides <= ends)
        reach[has_corner] = signs[side] * bounds[own[has_corner], side]
        np.maximum.at(reaches.ravel(), (is_long * 4 + side) * len(bounds) + region, reach[stretch])
    doubtful = (reaches[0] > reaches[1] + 1e-9).any(axis=0) & (areas > _BOXLESS)
    doubtful |= (beyond[:, :2] & beyond[:, 2:]).any(axis=1)
    return Regions(areas, np.where(np.isinf(reaches[1]), np.nan, reaches[1]).T * signs, doubtful)


def _open_stretches(discs: Discs, arcs: Arcs) -> tuple[Ints, Floats, Floats, Ints]:
    """Stretches of rim that nothing hides: disc, start, end, and the nearest disc beneath or -1."""
    every, count = np.arange(len(discs.sides)), len(arcs.discs)
    own = np.concatenate([arcs.discs, arcs.discs, every, every])
    places = np.concatenate(
        [arcs.starts, arcs.ends, np.zeros(len(every)), discs.sides], dtype=float
    )
    order = np.argsort(own * (discs.sides.max(initial=0) + 1) + places)
    hides = ((arcs.inside > arcs.discs) | (arcs.inside < 0)).astype(np.int8)
    layers = np.concatenate([hides, -hides, np.zeros(2 * len(every), np.int8)])[order].cumsum()
    own, places = own[order], places[order]
    is_open = (layers[:-1] == 0) & (own[1:] == own[:-1]) & (places[1:] > places[:-1])

    open_before = np.zeros(len(order), np.int64)
    open_before[order[1:]] = is_open.cumsum()
    first, counts = open_before[:count], open_before[count : 2 * count] - open_before[:count]
    under = np.flatnonzero(counts > 0)
    first, counts = first[under], counts[under]
    stretches = np.arange(counts.sum()) + (first - counts.cumsum() + counts).repeat(counts)
    at = np.flatnonzero(is_open)
    beneath = np.full(len(at), -1)
    np.maximum.at(beneath, stretches, arcs.inside[under].repeat(counts))
    # Stretches that differ only in what lies deeper are one.
    is_new = np.ones(len(at) + 1, bool)
    is_new[1:-1] = (np.diff(at) > 1) | (np.diff(beneath) != 0)
    opening, closing = at[is_new[:-1]], at[is_new[1:]]
    return own[opening], places[opening], places[closing + 1], beneath[is_new[:-1]]
