"""A picture cut out along its alpha channel: a polygon, and the colours to paint it with."""

from dataclasses import dataclass, field
from functools import lru_cache

import cv2
import numpy as np
import shapely

from generator.base.arrays import Bools, Floats, Pixels
from generator.world.art.drawing import Part, Shape
from generator.world.art.pictures import Picture

_LONGEST_SIDE = 2048  # pixels; larger pictures are scaled down
_EXACT_SIDE = 256  # up to here, a picture with hard edges keeps every step of its outline
_TRACING_SIDE = 768  # smaller pictures with soft edges are enlarged, to trace between pixels
_MAX_STRETCHES = 50_000
_OPAQUE = 250
_RIM = 2.5  # pixels


@dataclass(frozen=True, eq=False)
class Cutout:
    shape: Shape
    """In the file's pixels, with the top-left corner of its bounds at (0, 0)."""
    texture: Pixels
    """RGB that reaches past the shape, so that no pixel of its rim is left unpainted."""
    sheet: Shape
    """The rectangle that the texture covers."""

    @property
    def size(self) -> Floats:
        return np.array(self.shape.bounds[2:])


@lru_cache(maxsize=64)
def cut_out(picture: Picture) -> Cutout:
    """The silhouette is wherever the picture is at least half opaque."""
    colors, alpha = _without_fringe(picture.pixels), picture.pixels[..., 3]
    if (shrink := _LONGEST_SIDE / max(alpha.shape)) < 1:
        size = np.maximum(np.rint(np.multiply(alpha.shape[::-1], shrink)), 1).astype(int).tolist()
        colors, alpha = (_resized(each, size, cv2.INTER_AREA) for each in (colors, alpha))

    side, soft = max(alpha.shape), bool(((alpha > 0) & (alpha < 255)).any())
    zoom = int(np.clip(_TRACING_SIDE // side, 1, 8))
    size = [zoom * length for length in alpha.shape[::-1]]
    # Hard-edged art stays crisp when it is drawn large.
    method = cv2.INTER_LINEAR if soft else cv2.INTER_NEAREST
    colors, solid = _resized(colors, size, method), _resized(alpha, size, method) >= 128
    shape = _traced(solid)
    if soft or side > _EXACT_SIDE:
        shape = shapely.simplify(shape, 0.9)

    left, top, right, bottom = map(round, shape.bounds)
    pitch = np.divide(picture.size, size)
    shape = shapely.transform(shape, lambda xy: (xy - (left, top)) * pitch)
    bleed = max(right - left, bottom - top) // 16 + 1
    texture = np.pad(colors[top:bottom, left:right], [(bleed, bleed)] * 2 + [(0, 0)], "edge")
    low, high = -bleed * pitch, np.add((right - left, bottom - top), bleed) * pitch
    return Cutout(shape, texture, shapely.box(*low, *high))


def _resized(pixels: Pixels, size: list[int], method: int) -> Pixels:
    return np.asarray(cv2.resize(pixels, size, interpolation=method), np.uint8)


def _without_fringe(pixels: Pixels) -> Pixels:
    """RGB in which clear and rim pixels, whose colours are unsound, copy the nearest other."""
    alpha = pixels[..., 3]
    to_opaque = cv2.distanceTransform((alpha < _OPAQUE).astype(np.uint8), cv2.DIST_L2, 3)
    sound = (alpha >= _OPAQUE) | ((alpha >= 128) & (to_opaque > _RIM))
    if not sound.any():
        raise ValueError("nothing in it is even half opaque, so it has no silhouette")
    _, nearest = cv2.distanceTransformWithLabels(
        (~sound).astype(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    return np.asarray(pixels[sound, :3][nearest.astype(np.int32) - 1], np.uint8)


def _traced(solid: Bools) -> Shape:
    """The union of these pixels' squares."""
    # Equal rows, which enlarging makes, are traced as one band.
    tops = np.flatnonzero(np.append(True, (solid[1:] != solid[:-1]).any(axis=1)))
    bottoms = np.append(tops[1:], len(solid))
    bands, columns = np.nonzero(np.diff(solid[tops], prepend=False, append=False))
    if not len(bands):
        raise ValueError("what is opaque in it is too thin to trace")
    if len(bands) > 2 * _MAX_STRETCHES:
        raise ValueError(
            f"its rows hold over {_MAX_STRETCHES:,} opaque stretches; clean up its alpha channel"
        )
    boxes = shapely.box(columns[::2], tops[bands[::2]], columns[1::2], bottoms[bands[::2]])
    return shapely.simplify(shapely.union_all(boxes), 0)


@dataclass(eq=False, slots=True)
class Decal(Part):
    """A textured part whose texture follows when a copy is given a turned or mirrored shape."""

    upright: Part | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.texture is None or self.upright is None or self.upright.texture is None:
            return
        texture, before = self.upright.texture, self.upright.shape
        low, high = np.reshape(before.bounds, (2, 2))
        texels = (shapely.get_coordinates(before) - low) / (high - low) * texture.shape[1::-1]
        after = shapely.get_coordinates(self.shape)
        fitted = np.linalg.lstsq(np.column_stack([texels, np.ones(len(texels))]), after)[0].T
        linear = (fitted[:, :2] / np.hypot(*fitted[:, :2]).min()).round(9)
        if linear[0, 1] or linear[1, 0] or (linear < 0).any():
            turned = texels @ linear.T
            extent = np.ptp(turned, axis=0)
            size = np.clip(np.rint(extent), 1, 2 * _LONGEST_SIDE)
            matrix = np.column_stack([linear, -turned.min(axis=0)]) * (size / extent)[:, None]
            matrix[:, 2] += (matrix[:, :2].sum(axis=1) - 1) / 2  # OpenCV counts pixel centres
            warped = cv2.warpAffine(
                texture, matrix, size.astype(int).tolist(), borderMode=cv2.BORDER_REPLICATE
            )
            texture = np.asarray(warped, np.uint8)
        self.texture = texture
