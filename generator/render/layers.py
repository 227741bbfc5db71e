"""One body's tile and shadow on any frame, from cached rasters."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from generator.base.arrays import Floats
from generator.render.shadows import shadow_matrices, shadow_of
from generator.render.tiles import Affine, Painting, Raster, Tile, exact_tile
from generator.world.bodies import Body, World

_CACHE_BYTES = 170_000_000  # a raster that travels level keeps half as much again
_LARGEST_RASTER = 1_000_000  # pixels
_SCALE_STEP = 1.4
Kept = TypeVar("Kept", Raster, Painting)


class Rasters:
    """The most recently used rasters and paintings, within a memory budget."""

    def __init__(self) -> None:
        self._kept: OrderedDict[object, Any] = OrderedDict()
        self._bytes = 0

    def get(self, key: object, make: Callable[[], Kept]) -> Kept:
        if key in self._kept:
            self._kept.move_to_end(key)
            return cast(Kept, self._kept[key])
        raster = self._kept[key] = make()
        self._bytes += raster.nbytes
        while self._bytes > _CACHE_BYTES:
            self._bytes -= self._kept.popitem(last=False)[1].nbytes
        return raster


class Layer:
    """It returns the very same tile for as long as nothing changes, so callers can tell."""

    def __init__(self, body: Body, world: World, rasters: Rasters, shadows: bool) -> None:
        self.body, self._size, self._rasters = body, world.size, rasters
        self._shadow = shadow_of(body, world) if shadows else None
        self.shadow_matrices = shadow_matrices(body, world) if self._shadow else body.matrices
        self._stays = bool((body.matrices == body.matrices[0]).all())
        self.is_still = (
            self._stays
            and not np.ptp(body.poses)
            and not np.ptp(self.shadow_matrices, axis=0).any()
        )
        self.drawn: tuple[Tile | None, Tile | None] | None = None
        """The last shadow and tile."""
        self._scales = _raster_scales(np.hypot(body.matrices[:, 0, 1], body.matrices[:, 1, 1]))
        sides = np.ptp(body.figure.outline(0).hull, axis=0).tolist()
        self._area, self._longest = sides[0] * sides[1], max(sides)
        self._tile: tuple[object, Tile | None] = None, None
        self._shadow_tile: tuple[object, Tile | None] = None, None

    def tiles(self, frame: int, shadow: Affine, matrix: Affine) -> tuple[Tile | None, Tile | None]:
        """Its shadow and itself, each placed by its matrix."""
        if self._shadow and self._shadow_tile[0] != shadow:
            self._shadow_tile = shadow, self._shadow.placed(shadow)
        pose, scale = int(self.body.poses[frame]), float(self._scales[frame])
        if self._tile[0] != (pose, scale, matrix):
            self._tile = (pose, scale, matrix), self._draw(pose, scale, matrix)
        self.drawn = self._shadow_tile[1], self._tile[1]
        return self.drawn

    def _draw(self, pose: int, scale: float, matrix: Affine) -> Tile | None:
        figure = self.body.figure
        drawing, silhouette = figure.drawing(pose), figure.outline(pose).silhouette
        too_large = self._area * scale**2 > _LARGEST_RASTER or self._longest * scale > 4000
        if self._stays or too_large:
            return exact_tile(drawing, silhouette, matrix, self._size)
        raster = self._rasters.get((figure, pose, scale), lambda: self._raster(pose, scale))
        return raster.placed(matrix, (0, 0, *self._size))

    def _raster(self, pose: int, scale: float) -> Raster:
        outline = self.body.figure.outline(pose)
        drawing = self.body.figure.drawing(pose)
        if drawing is outline:  # most poses have a silhouette of their own, not worth keeping
            return Painting(outline, scale).raster(drawing)
        return self._rasters.get((outline, scale), lambda: Painting(outline, scale)).raster(drawing)


def _raster_scales(scales: Floats) -> Floats:
    """The fewest raster scales that keep every frame's own within 19% of one."""
    logs = np.log(scales / scales.min())
    span = round(float(logs.max()), 9)
    if not span:
        return np.full_like(scales, round(float(scales[0]), 9))
    count = np.ceil(span / np.log(_SCALE_STEP))
    band = np.minimum(np.floor(logs / span * count), count - 1)
    chosen: Floats = scales.min() * np.exp((band + 0.5) * span / count)
    return chosen
