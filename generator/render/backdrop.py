"""The background's backdrop on each frame, from as few paintings as the camera allows."""

import math
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from generator.base.arrays import Floats, Pixels
from generator.base.cache import Cache
from generator.render.paint import paint_picture
from generator.render.tiles import mixed
from generator.world.bodies import World

_MARGIN = 2  # pixels
_LARGEST_PLATE = 3  # pictures
_ZOOM_STEP = 1.5
_PLATE_BYTES = 100_000_000


@dataclass(frozen=True, eq=False)
class _Plate:
    """A painting of part of the stage, which serves a run of frames."""

    window: Floats
    scale: float


class Backdrop:
    def __init__(self, world: World) -> None:
        self._world = world
        self._windows = world.views.windows(world.size)
        low, high = self._windows[:, :2].min(axis=0), self._windows[:, 2:].max(axis=0)
        margin = (_MARGIN + 2) / world.views.scales[:, 1].min()
        view = (*(low - margin).tolist(), *(high + margin).tolist())
        self.parts = world.background.backdrop(view, partial(world.streams, "background"))
        self.plates = [plate for shot in world.views.shots() for plate in self._plan(shot)]
        self._painted = Cache(_PLATE_BYTES, growth=10 * _PLATE_BYTES)

    def picture(self, frame: int, scales: Floats, offsets: Floats) -> Pixels:
        """The backdrop as this frame's camera sees it. The caller must not draw on it."""
        if recorded := self._world.background.recorded:
            return self._filmed(recorded[0].rgb(recorded[1][frame]), scales, offsets)
        plate = self.plates[frame]
        pixels = self._painted.get(plate, partial(self._paint, plate))
        factors = scales / plate.scale
        shifts = plate.window[:2] * scales + offsets + (factors - 1) / 2
        width, height = self._world.size
        if (factors == 1).all() and (
            window := _cut_out(pixels, -shifts, width, height)
        ) is not None:
            return window
        matrix = np.array([[factors[0], 0, shifts[0]], [0, factors[1], shifts[1]]])
        warped = cv2.warpAffine(pixels, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(warped, np.uint8)

    def _filmed(self, rgb: Pixels, scales: Floats, offsets: Floats) -> Pixels:
        """A video's frame, whose own pixels are the stage. Beyond its edges it is mirrored."""
        pixels, size = cv2.cvtColor(rgb, cv2.COLOR_RGB2RGBA), self._world.size
        if (shrink := float(np.abs(scales).max())) < 1:  # a warp alone would skip pixels
            wanted = np.maximum(np.multiply(rgb.shape[1::-1], shrink).round(), 1).astype(int)
            pixels = cv2.resize(pixels, wanted.tolist(), interpolation=cv2.INTER_AREA)
            scales = scales * rgb.shape[1::-1] / wanted
        if pixels.shape[1::-1] != size or offsets.any() or (scales != 1).any():
            matrix = np.column_stack([np.diag(scales), offsets + (scales - 1) / 2])
            pixels = cv2.warpAffine(pixels, matrix, size, borderMode=cv2.BORDER_REFLECT)
        return np.asarray(pixels, np.uint8)

    def _paint(self, plate: _Plate) -> Pixels:
        extent = np.ceil((plate.window[2:] - plate.window[:2]) * plate.scale - 1e-6)
        width, height = extent.astype(int).tolist()
        return paint_picture(self.parts, plate.scale, plate.window[:2], (width, height))

    def _plan(self, shot: slice) -> list[_Plate]:
        """Each frame's plate: never magnified, so a zoom stays sharp."""
        windows, scales = self._windows[shot], self._world.views.scales[shot, 1]
        if (windows == windows[0]).all():
            return [_Plate(windows[0], scales[0])] * len(windows)
        steps = np.floor(np.log(scales.max() / scales) / np.log(_ZOOM_STEP) + 1e-9)
        levels = scales.max() / _ZOOM_STEP**steps
        largest = _LARGEST_PLATE * np.prod(self._world.size)
        plates: list[_Plate] = []
        while (start := len(plates)) < len(windows):
            ahead = slice(start, start + 2000)
            low = np.minimum.accumulate(windows[ahead, :2])
            high = np.maximum.accumulate(windows[ahead, 2:])
            fits = (levels[ahead] == levels[start]) & (
                np.prod(high - low, axis=1) * levels[start] ** 2 <= largest
            )
            count = max(int(np.argmin(np.append(fits, False))), 1)
            margin = _MARGIN / levels[start]
            window = np.concatenate([low[count - 1] - margin, high[count - 1] + margin])
            plates += [_Plate(window, levels[start])] * count
        return plates


def _cut_out(pixels: Pixels, corner: Floats, width: int, height: int) -> Pixels | None:
    """The window at this corner, if it starts on a whole row. A warp takes three times as long."""
    x, y = np.round(corner, 6).tolist()
    left, top = math.floor(x), math.floor(y)
    window = pixels[top : top + height, left : math.ceil(x) + width]
    if y != top or min(left, top) < 0 or window.shape[:2] != (height, width + (x != left)):
        return None
    return window if x == left else mixed(window[:, :-1], window[:, 1:], x - left)
