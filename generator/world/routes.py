"""Routes: lines on the ground, such as lanes, that bodies follow."""

from typing import Annotated

import numpy as np
from pydantic import Field, model_validator

from generator.base.arrays import Floats
from generator.base.fields import Model, NonNegative, Point, ranging

_ARC_STEPS = 48
_MOST_VISITS = 2000


class Route(Model):
    """Straight legs between points, with each corner rounded to `radius` pixels."""

    points: Annotated[tuple[Point, ...], Field(min_length=2, max_length=1000)]
    radius: NonNegative = 0
    laps: Annotated[int, ranging(0, 1000)] = 0
    """How often it goes from the last point back to the first, where it then ends."""

    @model_validator(mode="after")
    def _moves(self) -> "Route":
        if len(self.points) * self.laps > _MOST_VISITS:
            raise ValueError(f"its points times its laps are more than {_MOST_VISITS:,}")
        if not np.diff(self._visited(), axis=0).any(axis=1).all():
            raise ValueError("two points in a row are the same")
        return self

    def _visited(self) -> tuple[Point, ...]:
        return self.points * self.laps + self.points[:1] if self.laps else self.points

    def line(self) -> Floats:
        """The route as short straight pieces."""
        points = np.array(self._visited(), float)
        corners = [self._corner(points, index) for index in range(1, len(points) - 1)]
        line = np.concatenate([points[:1], *corners, points[-1:]])
        distinct: Floats = line[np.append(True, np.hypot(*np.diff(line, axis=0).T) > 1e-6)]
        return distinct

    def _corner(self, points: Floats, index: int) -> Floats:
        corner = points[index]
        into, out = corner - points[index - 1], points[index + 1] - corner
        heading = np.arctan2(into[1], into[0])
        turn = (np.arctan2(out[1], out[0]) - heading + np.pi) % (2 * np.pi) - np.pi
        if not self.radius or not 1e-6 < abs(turn) < np.pi - 1e-6:
            return points[index : index + 1]
        # A leg between two corners gives half of its length to each.
        room_in = np.hypot(*into) / (1 if index == 1 else 2)
        room_out = np.hypot(*out) / (1 if index == len(points) - 2 else 2)
        cut = min(self.radius * np.tan(abs(turn) / 2), room_in, room_out)
        radius = cut / np.tan(turn / 2)
        headings = heading + np.linspace(0, turn, _ARC_STEPS + 1)
        around = radius * np.column_stack([np.sin(headings), -np.cos(headings)])
        arc: Floats = corner - into / np.hypot(*into) * cut + around - around[0]
        return arc
