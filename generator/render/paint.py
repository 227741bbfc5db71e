"""Paint vector parts onto a supersampled RGBA canvas."""

from collections.abc import Sequence
from itertools import islice, pairwise

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from generator.base.arrays import Floats, Ints, Pixels
from generator.base.ranges import group_edges
from generator.world.art.drawing import Part
from generator.world.art.rings import Rings

_SHIFT = 4  # bits of subpixel position given to OpenCV
_SAMPLES = 3
_STRIP_PIXELS = 200_000
_FAR = 8192  # pixels beyond the canvas; farther corners could overflow that fixed point


def paint_picture(
    parts: Sequence[Part], scale: float, origin: Floats, size: tuple[int, int]
) -> Pixels:
    """An antialiased RGBA picture of `(parts - origin) × scale`."""
    width, height = size
    picture = np.empty((height, width, 4), np.uint8)
    (strokes,) = _strokes([parts], scale * _SAMPLES, origin[None], np.multiply(size, _SAMPLES))
    # Strips bound the memory of supersampling.
    rows = min(max(_STRIP_PIXELS // width, 1), height)
    canvas = np.empty((rows * _SAMPLES, width * _SAMPLES, 4), np.uint8)
    for top in range(0, height, rows):
        strip = picture[top : top + rows]
        fine = canvas[: len(strip) * _SAMPLES]
        fine.fill(0)
        _apply(strokes, fine, top * _SAMPLES)
        _average(fine, strip)
    return picture


def _average(fine: Pixels, into: Pixels) -> None:
    """The same as INTER_AREA, which is slow at a factor of three."""
    rows = fine[::_SAMPLES].astype(np.uint16)
    rows += fine[1::_SAMPLES]
    rows += fine[2::_SAMPLES]
    texels = rows.view(np.uint64)  # the four channels are added at once
    sums = texels[:, ::_SAMPLES] + texels[:, 1::_SAMPLES]
    sums += texels[:, 2::_SAMPLES]
    cv2.convertScaleAbs(sums.view(np.uint16), dst=into, alpha=1 / _SAMPLES**2)


def paint(drawings: Sequence[Sequence[Part]], scale: float, origins: Floats, sizes: Ints) -> Pixels:
    """Each `(parts - origin) × scale` with hard edges, on a transparent canvas of its own.

    The canvases are all as large as the largest size, and each is painted within its own.
    """
    largest = sizes.max(axis=0)
    canvases = np.zeros((len(drawings), largest[1], largest[0], 4), np.uint8)
    strokes = _strokes(drawings, scale, origins, largest)
    for own, canvas, (width, height) in zip(strokes, canvases, sizes.tolist(), strict=True):
        _apply(own, canvas[:height, :width], 0)
    return canvases


_Stroke = tuple[Part, list[NDArray[np.int32]], list[float], float]
"""A part; its rings in OpenCV's fixed point, where whole numbers are pixel centres; its bounds; and
the sigma of its blur."""


def _strokes(
    drawings: Sequence[Sequence[Part]], scale: float, origins: Floats, size: Ints
) -> list[list[_Stroke]]:
    """Each drawing's parts that reach its canvas, in pixels."""
    parts = [part for own in drawings for part in own]
    owners = np.arange(len(drawings)).repeat([len(own) for own in drawings])
    shapes, origins = np.array([part.shape for part in parts], object), origins[owners]
    bounds = (shapely.bounds(shapes).reshape(-1, 2, 2) - origins[:, None]) * scale
    low, high, sigmas = bounds[:, 0], bounds[:, 1], np.array([p.blur for p in parts]) * scale
    reach = 3 * sigmas[:, None] + 2
    seen = np.flatnonzero(((high > -reach) & (low < size + reach)).all(axis=1))
    for index in seen[np.maximum(-low, high - size).max(axis=1)[seen] > _FAR].tolist():
        window = (*(origins[index] - _FAR / scale), *(origins[index] + (size + _FAR) / scale))
        shapes[index] = shapely.clip_by_rect(shapes[index], *window)

    points, starts, of_seen = Rings.of(shapes[seen])
    points -= origins[seen[of_seen]].repeat(np.diff(starts), axis=0)
    fixed = np.rint((points * scale - 0.5) * (1 << _SHIFT)).astype(np.int32)
    rings = [fixed[start:stop] for start, stop in pairwise(starts.tolist())]
    firsts = group_edges(of_seen)
    drawn = seen[of_seen[firsts[:-1]]]
    strokes = zip(
        [parts[index] for index in drawn.tolist()],
        [rings[start:stop] for start, stop in pairwise(firsts.tolist())],
        bounds[drawn].reshape(-1, 4).tolist(),
        sigmas[drawn].tolist(),
        strict=True,
    )
    counts = np.bincount(owners[drawn], minlength=len(drawings)).tolist()
    return [list(islice(strokes, count)) for count in counts]


def _apply(strokes: list[_Stroke], canvas: Pixels, first_row: int) -> None:
    height, width = canvas.shape[:2]
    offset = (0, -first_row << _SHIFT)
    for part, rings, (left, top, right, bottom), sigma in strokes:
        top, bottom, reach = top - first_row, bottom - first_row, 3 * sigma + 2
        if bottom <= -reach or top >= height + reach:
            continue
        if part.opacity == 1 and not sigma and part.fade_to is None and part.texture is None:
            cv2.fillPoly(canvas, rings, (*part.color, 255), cv2.LINE_8, _SHIFT, offset)
            continue
        area = [max(int(left - reach), 0), max(int(top - reach), 0)]
        area += [min(int(right + reach), width), min(int(bottom + reach), height)]
        if area[0] < area[2] and area[1] < area[3]:
            moved = [ring + np.array(offset, np.int32) for ring in rings]
            _blend(canvas, part, moved, area, np.array([left, top, right, bottom]), sigma)


def _blend(
    canvas: Pixels,
    part: Part,
    rings: list[NDArray[np.int32]],
    area: list[int],
    bounds: Floats,
    sigma: float,
) -> None:
    left, top, right, bottom = area
    region = canvas[top:bottom, left:right]
    mask = _mask(rings, area, sigma, round(255 * part.opacity))
    fill = _fill(part, area, bounds)
    if part.blur:
        weight = cv2.merge([mask] * 4)
        cv2.multiply(region, cv2.bitwise_not(weight), dst=region, scale=1 / 255)
        cv2.add(region, cv2.multiply(fill, weight, dst=fill, scale=1 / 255), dst=region)
        return
    if part.opacity < 1:
        cv2.addWeighted(fill, part.opacity, region, 1 - part.opacity, 0, dst=fill)
    cv2.copyTo(fill, mask, region)


def _mask(rings: list[NDArray[np.int32]], area: list[int], sigma: float, level: int) -> Pixels:
    left, top, right, bottom = area
    # A wide blur is made at low resolution, which looks the same.
    step = max(1, int(sigma / 2))
    pad = int(np.ceil(3 * sigma / step))
    width, height = -((left - right) // step), -((top - bottom) // step)
    mask = np.zeros((height + 2 * pad, width + 2 * pad), np.uint8)
    corner = (np.array([left, top]) - pad * step + (step - 1) / 2) * (1 << _SHIFT)
    moved = [((ring - corner) / step).astype(np.int32) for ring in rings]
    cv2.fillPoly(mask, moved, (level,), shift=_SHIFT)
    if not sigma:
        return mask
    soft = cv2.GaussianBlur(mask, (0, 0), sigma / step)[pad:-pad, pad:-pad]
    whole = cv2.resize(soft, (width * step, height * step))
    return np.asarray(whole[: bottom - top, : right - left], np.uint8)


def _fill(part: Part, area: list[int], bounds: Floats) -> Pixels:
    left, top, right, bottom = area
    size = (right - left, bottom - top)
    if part.texture is not None:
        return _stretched(part.texture, bounds - (left, top, left, top), size)
    down = (np.arange(top, bottom) + 0.5 - bounds[1]) / max(bounds[3] - bounds[1], 1e-9)
    first, last = np.array([(*part.color, 255), (*(part.fade_to or part.color), 255)])
    column = np.rint(first + (last - first) * np.clip(down, 0, 1)[:, None]).astype(np.uint8)
    return np.repeat(column.view(np.uint32), size[0], axis=1).view(np.uint8).reshape(size[1], -1, 4)


def _stretched(texture: Pixels, bounds: Floats, size: tuple[int, int]) -> Pixels:
    wanted = np.maximum(np.ceil(bounds[2:] - bounds[:2]), 1)
    source = cv2.cvtColor(texture, cv2.COLOR_RGB2RGBA)
    if wanted[0] < source.shape[1] / 2:
        source = cv2.resize(source, wanted.astype(int).tolist(), interpolation=cv2.INTER_AREA)
    x, y = (bounds[2:] - bounds[:2]) / source.shape[1::-1]
    matrix = np.array([[x, 0, bounds[0] + (x - 1) / 2], [0, y, bounds[1] + (y - 1) / 2]])
    stretched = cv2.warpAffine(source, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(stretched, np.uint8)
