"""Positions along a polyline, by distance from its start."""

import numpy as np

from generator.base.arrays import Floats


class Line:
    """It runs straight on beyond both ends."""

    def __init__(self, points: Floats) -> None:
        self.points = points
        legs = np.diff(points, axis=0)
        self._lengths = np.hypot(*legs.T)
        self._forward = legs / self._lengths[:, None]
        self.distances = np.append(0, np.cumsum(self._lengths))

    def at(self, distances: Floats) -> Floats:
        leg = np.clip(np.searchsorted(self.distances, distances) - 1, 0, len(self._lengths) - 1)
        beyond = (distances - self.distances[leg])[:, None]
        positions: Floats = self.points[leg] + self._forward[leg] * beyond
        return positions

    def direction(self, distances: Floats, span: float = 12) -> Floats:
        """Taken over a chord, so that it turns evenly through the pieces of an arc."""
        chord = self.at(distances + span / 2) - self.at(distances - span / 2)
        unit: Floats = chord / np.maximum(np.hypot(*chord.T), 1e-9)[:, None]
        return unit

    def nearest(self, point: tuple[float, float]) -> float:
        low, high = self._leg_limits()
        along = np.clip(((point - self.points[:-1]) * self._forward).sum(axis=1), low, high)
        misses = np.hypot(*(self.points[:-1] + self._forward * along[:, None] - point).T)
        leg = np.argmin(misses)
        return float(self.distances[leg] + along[leg])

    def reaches(self, axis: int, value: float) -> float | None:
        """Where x (axis 0) or y (axis 1) has this value: first on the line, or else beyond it."""
        with np.errstate(divide="ignore", invalid="ignore"):
            along = (value - self.points[:-1, axis]) / self._forward[:, axis]
        for low, high in ((0, self._lengths), self._leg_limits()):
            legs = np.flatnonzero((along >= low - 1e-9) & (along <= high + 1e-9))
            if len(legs):
                return float(self.distances[legs[0]] + along[legs[0]])
        return None

    def _leg_limits(self) -> tuple[Floats, Floats]:
        low, high = np.zeros_like(self._lengths), self._lengths.copy()
        low[0], high[-1] = -1e7, 1e7
        return low, high
