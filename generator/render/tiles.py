"""Sprites as rasters, and rasters placed in the picture.

Rasters and tiles hold premultiplied RGB. Their fourth channel is transparency, not opacity, as
that is what blending multiplies by.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from generator.base.arrays import Floats, Ints, Pixels
from generator.render.coverage import coverage
from generator.render.paint import paint, paint_picture
from generator.world.art.drawing import Drawing, Part, Shape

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

    def moved(self, x: int, y: int, window: Rect) -> "Tile | None":
        """The same pixels farther on, as far as they fall in the window."""
        if not (seen := _seen(self.rect[0] + x, self.rect[1] + y, self.kept.shape, window)):
            return None
        rect, part = seen
        return Tile(rect, None if self.color is None else self.color[part], self.kept[part])

    def blend_into(self, patch: Pixels, rect: Rect) -> None:
        """Draw over the patch that shows this part of the picture."""
        if seen := _seen(self.rect[0], self.rect[1], self.kept.shape, rect):
            (left, top, right, bottom), own = seen
            under = patch[top - rect[1] : bottom - rect[1], left - rect[0] : right - rect[0]]
            cv2.multiply(under, self.kept[own], dst=under, scale=1 / 255)
            if self.color is not None:
                cv2.add(under, self.color[own], dst=under)


@dataclass(eq=False)
class Raster:
    pixels: Pixels
    origin: tuple[float, float]
    """The sprite point at the centre of the first texel."""
    pitch: float
    """Sprite units from one texel to the next."""
    _level: tuple[tuple[float, bool], list[Pixels]] | None = None

    @property
    def nbytes(self) -> int:
        return self.pixels.nbytes

    def placed(self, matrix: Affine, window: Rect) -> Tile | None:
        """The part of it that falls in this window of the picture."""
        a, b, x, c, d, y = matrix
        x, y = (
            x + a * self.origin[0] + b * self.origin[1],
            y + c * self.origin[0] + d * self.origin[1],
        )
        a, b, c, d = a * self.pitch, b * self.pitch, c * self.pitch, d * self.pitch
        is_shadow = self.pixels.ndim == 2
        if not (is_shadow or b or c) and abs(abs(a) - 0.5) + abs(d - 0.5) < 1e-8:
            return self._shifted(x, y, a < 0, window)
        rows, columns = self.pixels.shape[0] - 1, self.pixels.shape[1] - 1
        left = max(math.floor(x + min(a * columns, 0) + min(b * rows, 0)), window[0])
        top = max(math.floor(y + min(c * columns, 0) + min(d * rows, 0)), window[1])
        right = min(math.ceil(x + max(a * columns, 0) + max(b * rows, 0)), window[2])
        bottom = min(math.ceil(y + max(c * columns, 0) + max(d * rows, 0)), window[3])
        if left >= right or top >= bottom:
            return None
        warp = np.array([[a, b, x - left - 0.5], [c, d, y - top - 0.5]])
        pixels = cv2.warpAffine(
            self.pixels,
            warp,
            (right - left, bottom - top),
            borderValue=255 if is_shadow else _CLEAR,
        )
        return _tile((left, top, right, bottom), np.asarray(pixels, np.uint8))

    def _shifted(self, x: float, y: float, mirrored: bool, window: Rect) -> Tile | None:
        """A sprite's raster, upright at its own scale, with its first texel at (x, y).

        This is what a warp gives, but along a level path each frame takes only one mix of columns.
        """
        if mirrored:
            x -= (self.pixels.shape[1] - 1) / 2
        # The first pixel whose centre is on the raster, and the texel that it is at.
        left, top = math.ceil(x - 0.5), math.ceil(y - 0.5)
        across, down = round(2 * (left + 0.5 - x), 6), round(2 * (top + 0.5 - y), 6)
        level = self._level  # read once, as another thread may replace it
        if level is None or level[0] != (down, mirrored):
            level = self._level = (down, mirrored), self._columns(down, mirrored)
        first = int(across)
        before, after = level[1][first % 2], level[1][1 - first % 2]
        before, after = before[:, first // 2 :], after[:, (first + 1) // 2 :]
        if not (seen := _seen(left, top, after.shape, window)):
            return None
        rect, part = seen
        return _tile(rect, mixed(before[part], after[part], across - first))

    def _columns(self, down: float, mirrored: bool) -> list[Pixels]:
        """Every second row from `down` on, as its even columns and its odd ones."""
        first = int(down)
        below = self.pixels[first + 1 :: 2]
        texels = mixed(self.pixels[first::2][: len(below)], below, down - first).view(np.uint32)
        texels = texels[:, ::-1] if mirrored else texels
        return [texels[:, parity::2].copy().view(np.uint8) for parity in (0, 1)]


def mixed(first: Pixels, second: Pixels, share: float) -> Pixels:
    """This share of the way from one picture to the other."""
    return np.asarray(cv2.addWeighted(first, 1 - share, second, share, 0), np.uint8)


@dataclass(frozen=True, eq=False)
class Painting:
    """A sprite's silhouette at one scale, from which each pose that has it gets its raster.

    A raster's texel holds what one whole pixel centred on it would show, at half-pixel steps.
    Sampling it between texels then gives nearly the exact coverage at any offset and angle.
    """

    outline: Drawing
    scale: float
    origin: Floats
    covered: NDArray[np.float32]
    texels: Pixels

    @classmethod
    def of_each(cls, outlines: Sequence[Drawing], scale: float) -> list["Painting"]:
        """Small sprites cost mostly by the call, so several are painted in one go."""
        silhouettes = [outline.silhouette for outline in outlines]
        bounds = shapely.bounds(silhouettes) * scale
        low, high = np.floor(bounds[:, :2]) - 1, np.ceil(bounds[:, 2:]) + 1
        origins, sizes = low / scale, (2 * (high - low)).astype(np.int64)
        covered = coverage(silhouettes, 2 * scale, origins, tuple(sizes.max(axis=0).tolist()))
        texels = _texels(outlines, scale, origins, sizes, covered)
        return [
            cls(
                outlines[n],
                scale,
                origins[n],
                covered[n, :rows, :columns],
                texels[n, :rows, :columns],
            )
            for n, (columns, rows) in enumerate(sizes.tolist())
        ]

    @property
    def nbytes(self) -> int:
        return self.covered.nbytes + self.texels.nbytes

    def raster(self, drawing: Drawing) -> Raster:
        """Only the details that differ, such as a vehicle's wheels, are painted again."""
        texels = self.texels
        if drawing is not self.outline:
            texels, (low, high) = texels.copy(), self._differing(drawing)
            if (low < high).all():
                window = np.s_[None, low[1] : high[1], low[0] : high[0]]
                origins, sizes = (self.origin + low / (2 * self.scale))[None], (high - low)[None]
                texels[window] = _texels(
                    [drawing], self.scale, origins, sizes, self.covered[window]
                )
        x, y = (self.origin + 0.5 / self.scale).tolist()
        pixels = np.ascontiguousarray(cv2.blur(texels, (2, 2))[1:, 1:], np.uint8)
        return Raster(pixels, (x, y), 0.5 / self.scale)

    def _differing(self, drawing: Drawing) -> Ints:
        """The two corners of the texels to paint again."""
        pairs = zip_longest(self.outline.parts, drawing.parts)
        parts = [part for pair in pairs if not _alike(*pair) for part in pair if part]
        if not parts:
            return np.zeros((2, 2), np.int64)
        reach = (3 * max(part.blur for part in parts) + 1 / self.scale) * np.array([[-1], [1]])
        corners = shapely.total_bounds([part.shape for part in parts]).reshape(2, 2) + reach
        texels = np.clip((corners - self.origin) * 2 * self.scale, 0, self.covered.shape[::-1])
        return np.asarray(np.nan_to_num(texels).round(), np.int64)


def _texels(
    drawings: Sequence[Drawing],
    scale: float,
    origins: Floats,
    sizes: Ints,
    covered: NDArray[np.float32],
) -> Pixels:
    """(drawing, row, column, channel), painted twice as finely and then given their coverage."""
    count, height, width = covered.shape
    fine = paint([drawing.parts for drawing in drawings], 4 * scale, origins, 2 * sizes)
    stacked = cv2.resize(
        fine.reshape(-1, 2 * width, 4), (width, count * height), interpolation=cv2.INTER_AREA
    )
    texels = _with_opacity(np.asarray(stacked, np.uint8), covered.reshape(-1, width))
    return texels.reshape(count, height, width, 4)


def _alike(first: Part | None, second: Part | None) -> bool:
    if first is None or second is None:
        return False
    return first is second or (first.ink == second.ink and first.shape == second.shape)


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
        (left, top, right, bottom),
        _with_opacity(colors, coverage([shape], 1, origin[None], extent)[0]),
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


def _seen(
    x: int, y: int, shape: tuple[int, ...], window: Rect
) -> tuple[Rect, tuple[slice, slice]] | None:
    """What the window holds of an array placed at (x, y): in the picture, and in the array."""
    left, top = max(x, window[0]), max(y, window[1])
    right, bottom = min(x + shape[1], window[2]), min(y + shape[0], window[3])
    if left >= right or top >= bottom:
        return None
    return (left, top, right, bottom), (slice(top - y, bottom - y), slice(left - x, right - x))
