"""Soft shadows on the ground, cast from the upper left. They lie beneath every body."""

import cv2
import numpy as np
import shapely

from generator.base.arrays import Floats
from generator.render.coverage import coverage
from generator.render.tiles import Raster
from generator.world.art.drawing import Shape, ellipse, rectangle
from generator.world.bodies import Body, World

_DARKNESS = 0.3
_TEXELS_PER_SIGMA = 1.5


def shadow_raster(body: Body, world: World) -> Raster | None:
    sprite = body.figure.sprite
    if sprite.footprint is None:
        return None
    length, width = sprite.footprint
    if sprite.seen_from == "top":
        return _blurred(body.figure.outline(0).silhouette, _spread(length, width))
    x, y = length * 0.52 + 0.05, min(max(width, 0.3), 3) * world.background.foreshortening * 0.36
    is_boxy = width > 1.2
    ground = rectangle(-x, -y, x, y, y) if is_boxy else ellipse((0, 0), x * 1.05, y)
    return _blurred(ground, min(x, y) * 0.4)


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
        coverage(shape, 1 / pitch, origin, (width, height)), (0, 0), _TEXELS_PER_SIGMA
    )
    x, y = (origin + pitch / 2).tolist()
    return Raster(np.rint(255 * (1 - _DARKNESS * soft)).astype(np.uint8), (x, y), pitch)
