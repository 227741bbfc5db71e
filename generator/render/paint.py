"""Paint vector parts onto a supersampled RGBA canvas."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from generator.base.arrays import Floats, Pixels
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
    strokes = _strokes(parts, scale * _SAMPLES, origin, (width * _SAMPLES, height * _SAMPLES))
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


def paint(parts: Sequence[Part], scale: float, origin: Floats, size: tuple[int, int]) -> Pixels:
    """`(parts - origin) × scale` with hard edges, on a transparent canvas."""
    canvas = np.zeros((size[1], size[0], 4), np.uint8)
    _apply(_strokes(parts, scale, origin, size), canvas, 0)
    return canvas


class _Stroke(NamedTuple):
    part: Part
    rings: list[NDArray[np.int32]]
    """In OpenCV's fixed point, where whole numbers are pixel centres."""
    bounds: list[float]
    sigma: float


def _strokes(
    parts: Sequence[Part], scale: float, origin: Floats, size: tuple[int, int]
) -> list[_Stroke]:
    """The parts that reach the canvas, in its pixels."""
    shapes = np.array([part.shape for part in parts], object)
    all_bounds = ((shapely.bounds(shapes).reshape(-1, 2) - origin) * scale).reshape(-1, 4).tolist()
    width, height = size
    seen = []
    for index, (left, top, right, bottom) in enumerate(all_bounds):
        reach = 3 * parts[index].blur * scale + 2
        if right > -reach and bottom > -reach and left < width + reach and top < height + reach:
            seen.append(index)
            if min(left, top) < -_FAR or max(right - width, bottom - height) > _FAR:
                window = (*(origin - _FAR / scale), *(origin + np.add(size, _FAR) / scale))
                shapes[index] = shapely.clip_by_rect(shapes[index], *window)
    points, spans = Rings.of(shapes[seen])
    fixed = np.rint(((points - origin) * scale - 0.5) * (1 << _SHIFT)).astype(np.int32)
    return [
        _Stroke(parts[index], [fixed[s] for s in own], all_bounds[index], parts[index].blur * scale)
        for index, own in zip(seen, spans, strict=True)
        if own
    ]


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
