"""One body's tile and shadow on any frame, from cached rasters."""

import numpy as np

from generator.base.arrays import Floats
from generator.base.cache import Cache
from generator.render.shadows import shadow_matrices, shadow_of
from generator.render.tiles import Affine, Painting, Raster, Tile, exact_tile
from generator.world.bodies import Body, World

_LARGEST_RASTER = 1_000_000  # pixels
_SCALE_STEP = 1.4


class Layer:
    """It returns the very same tile for as long as nothing changes, so callers can tell.

    Threads share it, so each remembered tile is stored with its key, and read once.
    """

    def __init__(self, body: Body, world: World, rasters: Cache, shadows: bool) -> None:
        self.body, self._size, self._rasters = body, world.size, rasters
        self.shadow = shadow_of(body, world) if shadows else None
        self.shadow_matrices = shadow_matrices(body, world) if self.shadow else body.matrices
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
        below, above = self._shadow_tile, self._tile
        if self.shadow and below[0] != shadow:
            below = self._shadow_tile = shadow, self.shadow.placed(shadow)
        pose, scale = int(self.body.poses[frame]), float(self._scales[frame])
        if above[0] != (pose, scale, matrix):
            above = self._tile = (pose, scale, matrix), self._draw(pose, scale, matrix)
        drawn = self.drawn = below[1], above[1]
        return drawn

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
