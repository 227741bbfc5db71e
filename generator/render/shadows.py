"""Soft shadows on the ground, cast from the upper left. They lie beneath every body."""

import math
from functools import lru_cache

import cv2
import numpy as np
import shapely

from generator.base.arrays import Floats, Pixels
from generator.render.coverage import coverage
from generator.render.tiles import Affine, Raster, Tile
from generator.world.art.drawing import Shape
from generator.world.art.palette import SHADOW
from generator.world.art.sketch import Sketch
from generator.world.bodies import Body, World

_DARKNESS = 0.3
_TEXELS_PER_SIGMA = 1.5
_STEPS = 8  # to a pixel
_LONGEST_KEPT = 1000  # pixels
_EVERYWHERE = (-(10**9), -(10**9), 10**9, 10**9)


class Shadow:
    """It is soft, so it is placed to an eighth of a pixel, and then the same few tiles recur."""

    def __init__(self, raster: Raster, size: tuple[int, int]) -> None:
        self._raster, self._picture = raster, (0, 0, *size)
        self._recent: dict[Affine, Tile | None] = {}

    def placed(self, matrix: Affine) -> Tile | None:
        a, b, x, c, d, y = matrix
        span = max(self._raster.pixels.shape) * self._raster.pitch * math.hypot(a, c)
        if span > _LONGEST_KEPT:
            return self._raster.placed(matrix, self._picture)
        (left, across), (top, down) = (divmod(round(at * _STEPS), _STEPS) for at in (x, y))
        within = (a, b, across / _STEPS, c, d, down / _STEPS)
        if (tile := self._recent.get(within)) is None:
            if len(self._recent) >= _STEPS:
                self._recent.clear()
            tile = self._recent[within] = self._raster.placed(within, _EVERYWHERE)
        return tile and tile.moved(left, top, self._picture)

    def darken(self, light: Pixels, matrix: Floats) -> None:
        """Cast it on a grey picture."""
        if tile := self.placed(tuple(matrix.ravel().tolist())):
            left, top, right, bottom = tile.rect
            under = light[top:bottom, left:right]
            cv2.multiply(under, cv2.extractChannel(tile.kept, 0), dst=under, scale=1 / 255)


def shadow_of(body: Body, world: World) -> Shadow | None:
    sprite = body.figure.sprite
    if sprite.footprint is None or sprite.camouflaged == 1:
        return None
    length, width = sprite.footprint
    if sprite.seen_from == "top":
        raster = _blurred(body.figure.outline(0).silhouette, _spread(length, width))
        return Shadow(raster, world.size)
    x, y = length * 0.52 + 0.05, min(max(width, 0.3), 3) * world.background.foreshortening * 0.36
    return Shadow(_on_ground(x, y, is_boxy=width > 1.2), world.size)


@lru_cache(maxsize=64)
def _on_ground(x: float, y: float, is_boxy: bool) -> Raster:
    """The shadow of something that stands, with these half sides."""
    ground = Sketch()
    if is_boxy:
        ground.box(SHADOW, -x, -y, x, y, y)
    else:
        ground.oval(SHADOW, (0, 0), x * 1.05, y, sides=24)
    return _blurred(ground.parts[0].shape, min(x, y) * 0.4)


def shadow_matrices(body: Body, world: World) -> Floats:
    """The body's own matrices, moved to where its shadow falls."""
    matrices = body.matrices.copy()
    scales = np.hypot(matrices[:, 0, 1], matrices[:, 1, 1])
    views = world.views
    length, width = body.figure.sprite.footprint or (0, 0)
    if body.figure.sprite.seen_from == "top":
        fall = _spread(length, width) * (1.6 if body.depth >= 0 else 5)
        matrices[:, :, 2] += np.sign(views.scales) * scales[:, None] * fall
        return matrices
    height = (body.ground - body.trajectory.positions[:, 1]) * views.scales[:, 1]
    matrices[:, :, :2] = np.eye(2) * scales[:, None, None]
    matrices[:, 0, 2] += np.sign(views.scales[:, 0]) * scales * min(0.1, length / 8)
    matrices[:, 1, 2] += height
    return matrices


def _spread(length: float, width: float) -> float:
    return min(min(length, width) * 0.08, 0.2)


def _blurred(shape: Shape, sigma: float) -> Raster:
    bounds = shapely.bounds(shape)
    sigma = max(sigma, (bounds[2:] - bounds[:2]).max() / 500)
    pitch = sigma / _TEXELS_PER_SIGMA
    origin = bounds[:2] - 2.5 * sigma
    width, height = np.ceil((bounds[2:] + 2.5 * sigma - origin) / pitch).astype(int).tolist()
    soft = cv2.GaussianBlur(
        coverage([shape], 1 / pitch, origin[None], (width, height))[0], (0, 0), _TEXELS_PER_SIGMA
    )
    x, y = (origin + pitch / 2).tolist()
    return Raster(np.rint(255 * (1 - _DARKNESS * soft)).astype(np.uint8), (x, y), pitch)
