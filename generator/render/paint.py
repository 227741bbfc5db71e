"""Paint vector parts onto a supersampled RGBA canvas."""

from collections.abc import Sequence

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from generator.arrays import Floats, Pixels
from generator.drawing import Part

_SHIFT = 4  # bits of subpixel position given to OpenCV
_BACKDROP_SAMPLES = 3
_STRIP_ROWS = 256


def paint_picture(
    parts: Sequence[Part], scale: float, origin: Floats, size: tuple[int, int]
) -> Pixels:
    """An antialiased RGBA picture of `(parts - origin) × scale`."""
    width, height = size
    picture = np.empty((height, width, 4), np.uint8)
    # Strips bound the memory of supersampling.
    for top in range(0, height, _STRIP_ROWS):
        strip = picture[top : top + _STRIP_ROWS]
        fine_size = (width * _BACKDROP_SAMPLES, len(strip) * _BACKDROP_SAMPLES)
        corner = origin + np.array([0, top / scale])
        fine = paint(parts, scale * _BACKDROP_SAMPLES, corner, fine_size)
        cv2.resize(fine, (width, len(strip)), dst=strip, interpolation=cv2.INTER_AREA)
    return picture


def paint(parts: Sequence[Part], scale: float, origin: Floats, size: tuple[int, int]) -> Pixels:
    """`(parts - origin) × scale` with hard edges, on a transparent canvas."""
    canvas = np.zeros((size[1], size[0], 4), np.uint8)
    shapes = np.array([part.shape for part in parts], object)
    bounds = (shapely.bounds(shapes) - np.tile(origin, 2)) * scale
    reach = np.array([3 * part.blur * scale + 2 for part in parts])[:, None]
    low, high = bounds[:, :2] - reach, bounds[:, 2:] + reach
    seen = np.flatnonzero(((high > 0) & (low < size)).all(axis=1))

    # Far-off corners would overflow OpenCV's fixed-point coordinates.
    margin = 8192
    far = seen[((low[seen] < -margin) | (high[seen] > np.add(size, margin))).any(axis=1)]
    window = (*(origin - margin / scale), *(origin + np.add(size, margin) / scale))
    shapes[far] = shapely.clip_by_rect(shapes[far], *window)

    areas = np.clip(np.hstack([low[seen], high[seen]]), 0, np.tile(size, 2)).astype(int).tolist()
    all_rings = _rings(shapes[seen], scale, origin)
    for index, rings, area in zip(seen.tolist(), all_rings, areas, strict=True):
        part = parts[index]
        if not rings or area[0] == area[2] or area[1] == area[3]:
            continue
        if part.opacity == 1 and not part.blur and part.fade_to is None and part.texture is None:
            cv2.fillPoly(canvas, rings, (*part.color, 255), shift=_SHIFT)
        else:
            _blend(canvas, part, rings, area, bounds[index], scale)
    return canvas


def _rings(
    shapes: NDArray[np.object_], scale: float, origin: Floats
) -> list[list[NDArray[np.int32]]]:
    """Each shape's rings in OpenCV's fixed point, where whole numbers are pixel centres."""
    polygons, owner = shapely.get_parts(shapes, return_index=True)
    rings, polygon = shapely.get_rings(polygons, return_index=True)
    points = (shapely.get_coordinates(rings) - origin) * scale - 0.5
    fixed = np.rint(points * (1 << _SHIFT)).astype(np.int32)
    ends = np.cumsum(shapely.get_num_coordinates(rings)).tolist()
    grouped: list[list[NDArray[np.int32]]] = [[] for _ in shapes]
    for index, start, end in zip(owner[polygon].tolist(), [0, *ends], ends, strict=False):
        grouped[index].append(fixed[start:end])
    return grouped


def _blend(
    canvas: Pixels,
    part: Part,
    rings: list[NDArray[np.int32]],
    area: list[int],
    bounds: Floats,
    scale: float,
) -> None:
    left, top, right, bottom = area
    region = canvas[top:bottom, left:right]
    mask = _mask(rings, area, part.blur * scale, round(255 * part.opacity))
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


paint_backdrop = paint_picture
