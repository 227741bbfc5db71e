"""One body's tile and shadow on any frame, from cached rasters."""

import numpy as np

from generator.base.arrays import Floats
from generator.base.cache import Cache
from generator.render.shadows import shadow_matrices, shadow_of
from generator.render.tiles import Affine, Painting, Raster, Tile, exact_tile
from generator.world.bodies import Body, World

_LARGEST_RASTER = 1_000_000  # pixels
_SCALE_STEP = 1.4
_RIM = 2  # pixels; how far the soft edge of a raster can reach past its shape
_BATCH_PIXELS, _BATCH_FRAMES = 50_000, 24


class Layer:
    """It returns the very same tile for as long as nothing changes, so callers can tell.

    Threads share it, so each remembered tile is stored with its key, and read once.
    """

    def __init__(
        self, body: Body, world: World, rasters: Cache, shadows: bool, blurs: bool
    ) -> None:
        self.body, self._size, self._rasters = body, world.size, rasters
        self.shadow = shadow_of(body, world) if shadows else None
        self.shadow_matrices = shadow_matrices(body, world) if self.shadow else body.matrices
        self._stays = bool((body.matrices == body.matrices[0]).all())
        self.is_still = (
            self._stays
            and not np.ptp(body.poses)
            and not np.ptp(self.shadow_matrices, axis=0).any()
        )
        # Under motion blur, a body just outside the picture may smear into it.
        self._shows = blurs | world.in_picture(world.bounds_near_picture(body, _RIM), _RIM)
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
            above = self._tile = (pose, scale, matrix), self._draw(frame, pose, scale, matrix)
        drawn = self.drawn = below[1], above[1]
        return drawn

    def _draw(self, frame: int, pose: int, scale: float, matrix: Affine) -> Tile | None:
        if not self._shows[frame]:
            return None
        figure = self.body.figure
        too_large = self._area * scale**2 > _LARGEST_RASTER or self._longest * scale > 4000
        if self._stays or too_large:
            silhouette = figure.outline(pose).silhouette
            return exact_tile(figure.drawing(pose), silhouette, matrix, self._size)
        raster = self._rasters.get((figure, pose, scale), lambda: self._raster(frame, pose, scale))
        return raster.placed(matrix, (0, 0, *self._size))

    def _raster(self, frame: int, pose: int, scale: float) -> Raster:
        figure = self.body.figure
        outline, drawing = figure.outline(pose), figure.drawing(pose)
        if drawing is not outline:
            shared = self._rasters.get(
                (outline, scale), lambda: Painting.of_each([outline], scale)[0]
            )
            return shared.raster(drawing)
        # Most poses have a silhouette of their own, whose painting is not worth keeping.
        poses = [pose, *self._soon_needed(frame, scale)]
        paintings = Painting.of_each([figure.drawing(each) for each in poses], scale)
        first, *others = (painting.raster(painting.outline) for painting in paintings)
        for each, raster in zip(poses[1:], others, strict=True):
            self._rasters.keep((figure, each, scale), raster)
        return first

    def _soon_needed(self, frame: int, scale: float) -> list[int]:
        """The next frames' poses that are still to be painted; none, if only one frame is read."""
        if self.drawn is None:
            return []
        figure, ahead = self.body.figure, slice(frame, frame + _BATCH_FRAMES)
        wanted = self._shows[ahead] & (self._scales[ahead] == scale)
        _, *poses = dict.fromkeys(self.body.poses[ahead][wanted].tolist())
        poses = [pose for pose in poses if (figure, pose, scale) not in self._rasters]
        poses = poses[: int(_BATCH_PIXELS / (self._area * scale**2 + 1))]
        return [pose for pose in poses if figure.outline(pose) is figure.drawing(pose)]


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
