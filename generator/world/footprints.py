"""The ground that bodies take up: turned rectangles, on a plan with no foreshortening."""

from dataclasses import dataclass

import numpy as np

from generator.base.arrays import Bools, Floats


@dataclass(frozen=True)
class Footprints:
    """Rows of centre x, centre y, half length, half width and heading in radians."""

    rows: Floats

    def reach(self) -> Floats:
        return np.hypot(self.rows[..., 2], self.rows[..., 3])

    def overlap(self, other: "Footprints") -> Bools:
        """Row against row, with broadcasting, by the separating axis test."""
        first, second = np.broadcast_arrays(self.rows, other.rows)
        dx, dy = second[..., 0] - first[..., 0], second[..., 1] - first[..., 1]
        near: Bools = dx * dx + dy * dy < np.square(self.reach() + other.reach())
        a, b, dx, dy = first[near].T, second[near].T, dx[near], dy[near]
        cos, sin = np.abs(np.cos(a[4] - b[4])), np.abs(np.sin(a[4] - b[4]))
        touching = np.ones(len(dx), bool)
        for own, its in ((a, b), (b, a)):
            along = np.abs(dx * np.cos(own[4]) + dy * np.sin(own[4]))
            across = np.abs(dy * np.cos(own[4]) - dx * np.sin(own[4]))
            touching &= along < own[2] + its[2] * cos + its[3] * sin
            touching &= across < own[3] + its[2] * sin + its[3] * cos
        near[near] = touching
        return near
