"""Discs as the regular polygons that they are drawn with."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from generator.base.arrays import Floats, Ints
from generator.world.bodies import Body, Figure

Points = NDArray[np.complex128]
"""x + iy."""
_FEWEST_SIDES = 24
_EXACT = 1e-13


class Discs(NamedTuple):
    """A row for each. A place on a rim is counted in edges from corner 0, by rising angle."""

    centres: Points
    radii: Floats
    """To the corners."""
    phases: Floats
    """The angle of corner 0."""
    sides: Ints
    apothems: Floats
    """To the middles of the edges."""
    lengths: Floats
    """Of an edge."""

    def take(self, rows: Ints) -> "Discs":
        return Discs._make(column.take(rows) for column in self)

    @property
    def steps(self) -> Floats:
        """The angle that an edge spans."""
        return 2 * np.pi / self.sides

    @property
    def areas(self) -> Floats:
        return self.sides * self.apothems * self.lengths / 2

    def normals(self, middles: Floats) -> Points:
        """The outward unit vectors of the edges with these middles."""
        # One tangent of the half angle costs much less than a sine and a cosine.
        tangents = np.tan((self.phases + middles * self.steps) / 2)
        scales = 2 / (1 + tangents**2)
        normals = np.empty(tangents.shape, complex)
        normals.real, normals.imag = scales - 1, scales * tangents
        return normals

    def spokes(self, places: Floats) -> Points:
        """From each centre to this place on its rim."""
        middles = np.floor(places) + 0.5
        along = (places - middles) * self.lengths
        spokes: Points = (self.apothems + 1j * along) * self.normals(middles)
        return spokes


def as_disc(figure: Figure) -> tuple[complex, int] | None:
    """Its first corner and number of sides, if it is always one regular polygon on its origin."""
    solids = [part.shape for part in figure.outline(0).parts if not part.detail]
    if not figure.is_rigid or len(solids) > 1:
        return None
    corners = shapely.get_coordinates(solids[0])[:-1] @ np.array([1, 1j])
    if len(corners) < _FEWEST_SIDES:
        return None
    regular = corners[0] * np.exp(2j * np.pi * np.arange(len(corners)) / len(corners))
    is_regular = np.abs(corners - regular).max() < _EXACT * abs(corners[0])
    return (complex(corners[0]), len(corners)) if is_regular else None


def placed_discs(bodies: tuple[Body, ...], which: Ints, frames: Ints) -> Discs:
    """These bodies, in rising order, on these frames. What is no disc there has no sides."""
    centres, corners = np.zeros((2, len(which)), complex)
    sides = np.zeros(len(which), np.int64)
    shapes = {figure: as_disc(figure) for figure in {bodies[i].figure for i in set(which.tolist())}}
    starts = np.searchsorted(which, np.arange(len(bodies) + 1)).tolist()
    for body, start, stop in zip(bodies, starts, starts[1:], strict=False):
        if start < stop and (shape := shapes[body.figure]):
            matrices = body.matrices[frames[start:stop]]
            across, down, centres[start:stop] = (matrices[:, 0] + 1j * matrices[:, 1]).T
            corners[start:stop] = across * shape[0].real + down * shape[0].imag
            is_round = np.abs(across**2 + down**2) < _EXACT * np.abs(across) ** 2
            sides[start:stop] = is_round * shape[1]
    radii, half = np.abs(corners), np.pi / np.maximum(sides, 1)
    return Discs(
        centres, radii, np.angle(corners), sides, radii * np.cos(half), 2 * radii * np.sin(half)
    )
