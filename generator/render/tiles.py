"""Sprites as rasters, and rasters placed in the picture.

Rasters and tiles hold premultiplied RGB. Their fourth channel is transparency, not opacity, as
that is what blending multiplies by.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from generator.base.arrays import Floats, Pixels
from generator.render.coverage import coverage
from generator.render.paint import paint, paint_picture
from generator.world.art.drawing import Drawing, Shape

Rect = tuple[int, int, int, int]
"""Left, top, right and bottom, in whole pixels; right and bottom are excluded."""
Affine = tuple[float, ...]
"""A 2×3 matrix, row by row."""
_CLEAR = (0, 0, 0, 255)


class Tile(NamedTuple):
    rect: Rect
    color: Pixels | None
    """None for a shadow, which only darkens."""
    kept: Pixels
    """How much of what lies beneath remains, in every channel."""

    def blend_into(self, patch: Pixels, rect: Rect) -> None:
        """Draw over the patch that shows this part of the picture."""
        x, y, own_right, own_bottom = self.rect
        left, top = max(x, rect[0]), max(y, rect[1])
        right, bottom = min(own_right, rect[2]), min(own_bottom, rect[3])
        if left < right and top < bottom:
            own = slice(top - y, bottom - y), slice(left - x, right - x)
            under = patch[top - rect[1] : bottom - rect[1], left - rect[0] : right - rect[0]]
            cv2.multiply(under, self.kept[own], dst=under, scale=1 / 255)
            if self.color is not None:
                cv2.add(under, self.color[own], dst=under)


@dataclass(frozen=True, eq=False)
class Raster:
    pixels: Pixels
    origin: tuple[float, float]
    """The sprite point at the centre of the first texel."""
    pitch: float
    """Sprite units from one texel to the next."""

    def placed(self, matrix: Affine, size: tuple[int, int]) -> Tile | None:
        a, b, x, c, d, y = matrix
        x, y = (
            x + a * self.origin[0] + b * self.origin[1],
            y + c * self.origin[0] + d * self.origin[1],
        )
        a, b, c, d = a * self.pitch, b * self.pitch, c * self.pitch, d * self.pitch
        rows, columns = self.pixels.shape[0] - 1, self.pixels.shape[1] - 1
        left = max(math.floor(x + min(a * columns, 0) + min(b * rows, 0)), 0)
        top = max(math.floor(y + min(c * columns, 0) + min(d * rows, 0)), 0)
        right = min(math.ceil(x + max(a * columns, 0) + max(b * rows, 0)), size[0])
        bottom = min(math.ceil(y + max(c * columns, 0) + max(d * rows, 0)), size[1])
        if left >= right or top >= bottom:
            return None
        warp = np.array([[a, b, x - left - 0.5], [c, d, y - top - 0.5]])
        is_shadow = self.pixels.ndim == 2
        pixels = cv2.warpAffine(
            self.pixels,
            warp,
            (right - left, bottom - top),
            borderValue=255 if is_shadow else _CLEAR,
        )
        return _tile((left, top, right, bottom), np.asarray(pixels, np.uint8))


def sprite_raster(drawing: Drawing, silhouette: Shape, scale: float) -> Raster:
    """Each texel holds what one whole pixel centred on it would show, at half-pixel steps.

    Sampling it between texels then gives nearly the exact coverage at any offset and angle.
    """
    bounds = np.array(silhouette.bounds) * scale
    low, high = np.floor(bounds[:2]) - 1, np.ceil(bounds[2:]) + 1
    width, height = (2 * (high - low)).astype(int).tolist()
    origin = low / scale
    fine = paint(drawing.parts, 4 * scale, origin, (2 * width, 2 * height))
    colors = cv2.resize(fine, (width, height), interpolation=cv2.INTER_AREA)
    covered = coverage(silhouette, 2 * scale, origin, (width, height))
    pixels = cv2.blur(_with_opacity(np.asarray(colors, np.uint8), covered), (2, 2))[1:, 1:]
    x, y = (origin + 0.5 / scale).tolist()
    return Raster(np.ascontiguousarray(pixels, np.uint8), (x, y), 0.5 / scale)


def exact_tile(
    drawing: Drawing, silhouette: Shape, matrix: Affine, size: tuple[int, int]
) -> Tile | None:
    """The drawing painted straight into the picture: for what is still, or too large to cache."""
    linear, offset = np.reshape(matrix, (2, 3))[:, :2].T, np.array(matrix[2::3])

    def mapped(points: Floats) -> Floats:
        return np.asarray(points @ linear + offset)

    shape = shapely.transform(silhouette, mapped)
    if (np.array(shape.bounds) != np.clip(shape.bounds, 0, size * 2)).any():
        shape = shapely.buffer(shapely.intersection(shape, shapely.box(0, 0, *size)), 0)
    if shape.is_empty:
        return None
    left, top = (math.floor(edge) for edge in shape.bounds[:2])
    right, bottom = (math.ceil(edge) for edge in shape.bounds[2:])
    magnification = math.hypot(matrix[0], matrix[3])
    shapes = shapely.transform([part.shape for part in drawing.parts], mapped)
    parts = [
        replace(part, shape=moved, blur=part.blur * magnification)
        for part, moved in zip(drawing.parts, shapes, strict=True)
    ]
    origin, extent = np.array([left, top], float), (right - left, bottom - top)
    colors = paint_picture(parts, 1, origin, extent)
    return _tile(
        (left, top, right, bottom), _with_opacity(colors, coverage(shape, 1, origin, extent))
    )


def _with_opacity(colors: Pixels, covered: NDArray[np.float32]) -> Pixels:
    """Painted colours, whose edges are too fat, rescaled to the exact coverage."""
    painted = cv2.extractChannel(colors, 3)
    opacity = cv2.convertScaleAbs(covered, alpha=255)
    # Only the rim differs, so only the rim is touched.
    rim = np.flatnonzero(painted != opacity)
    if len(rim):
        texels = colors.view(np.uint32).ravel()
        share = (opacity.ravel()[rim] / np.maximum(painted.ravel()[rim], 1)).repeat(4)
        texels[rim] = (
            cv2.convertScaleAbs(texels[rim].view(np.uint8) * share).ravel().view(np.uint32)
        )
    cv2.insertChannel(cv2.bitwise_not(opacity), colors, 3)
    return colors


def _tile(rect: Rect, pixels: Pixels) -> Tile:
    is_shadow = pixels.ndim == 2
    kept = cv2.cvtColor(pixels if is_shadow else cv2.extractChannel(pixels, 3), cv2.COLOR_GRAY2RGBA)
    return Tile(rect, None if is_shadow else pixels, np.asarray(kept, np.uint8))
