"""Frames, one at a time. Each is the same whatever was rendered before it or beside it."""

import math
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import cv2
import numpy as np

from generator.base.arrays import Bools, Floats, Pixels
from generator.base.cache import Cache
from generator.base.colors import RGB
from generator.render.backdrop import Backdrop
from generator.render.caustics import Caustics
from generator.render.layers import Layer
from generator.render.mottling import Mottling, Shown
from generator.render.specks import UNIT_GAIN
from generator.render.tiles import Rect, Tile
from generator.world.bodies import World
from generator.world.light import BLACK_AND_WHITE, Light

if TYPE_CHECKING:
    from generator.formats.video import Tuning

_SHADOW_REACH = 0.25  # of the picture's height; how far outside it a body still casts into it
_MAX_EXPOSURES = 24
_MAX_PATCHES = 48
_RASTER_BYTES = 170_000_000  # a raster that travels level keeps half as much again


class _Stack(NamedTuple):
    backdrop: Pixels
    tiles: list[Tile]
    """In painting order."""
    gains: list[Pixels]
    """Whole pictures by which it is then multiplied."""
    levels: tuple[RGB, RGB] | None
    """What the light makes of black and of white."""
    is_spare: bool
    """Whether no other frame needs the backdrop, so that the whole picture may be drawn on it."""

    def patch(self, rect: Rect) -> Pixels:
        left, top, right, bottom = rect
        patch = self.backdrop[top:bottom, left:right]
        patch = patch if self.is_spare else patch.copy()
        for tile in self.tiles:
            edges = tile.rect
            if edges[0] < right and edges[2] > left and edges[1] < bottom and edges[3] > top:
                tile.blend_into(patch, rect)
        for gain in self.gains:
            cv2.multiply(patch, gain[top:bottom, left:right], dst=patch, scale=1 / UNIT_GAIN)
        if self.levels is not None:
            black, white = np.array(self.levels, float)  # a look-up table takes four times as long
            cv2.multiply(patch, (*(white - black), 255), dst=patch, scale=1 / 255)
            cv2.add(patch, (*black, 0), dst=patch)
        return patch


class Renderer:
    def __init__(
        self,
        world: World,
        shadows: bool = True,
        noise: float = 0,
        blur: float = 0,
        light: Light = "day",
        caustics: float = 0,
    ) -> None:
        self._levels = BLACK_AND_WHITE.get(light)
        self._world, self._shadows, self._noise, self._blur = world, shadows, noise, blur
        self._whole: Rect = (0, 0, *world.size)
        self._mottling = Mottling.of(world)
        self._caustics = Caustics(world, caustics) if caustics else None
        self._backdrop = Backdrop(world)
        self._seen_backdrop: tuple[object, Pixels] | None = None
        self._rasters = Cache(_RASTER_BYTES, growth=4 * _RASTER_BYTES)
        self._layers: dict[int, Layer] = {}
        still = ~np.diff(world.views.windows(world.size), axis=0).any(axis=1)
        self._rests = np.append(still, False) | np.append(False, still)
        self._cuts = {0, *world.views.cuts, world.frames}
        self._near = world.near_picture(_SHADOW_REACH * world.size[1])

    def tuning(self) -> "Tuning":
        """What kind of pictures these are, for the encoder. A cut is no movement."""
        world, figures = self._world, [body.figure for body in self._world.bodies]
        if any(figure.sprite.camouflaged == 1 for figure in figures):
            return "camouflaged"
        parts = chain(self._backdrop.parts, *(figure.drawing(0).parts for figure in figures))
        is_grainy = self._noise or self._mottling or self._caustics or world.background.recorded
        if is_grainy or any(part.texture is not None for part in parts):
            return "textured"
        windows = world.views.windows(world.size)
        moves = any(np.ptp(windows[shot], axis=0).any() for shot in world.views.shots())
        return "moving" if moves else "still"

    def rgb(self, frame: int) -> Pixels:
        return np.asarray(cv2.cvtColor(self._exposed(frame), cv2.COLOR_RGBA2RGB), np.uint8)

    def i420(self) -> Iterator[Pixels]:
        """Every frame in order, in one reused buffer of which only what changed is redrawn."""
        width, height = self._world.size
        buffer = np.empty((height * 3 // 2, width), np.uint8)
        luma, chroma = buffer[:height], buffer[height:].reshape(2, height // 2, width // 2)
        before: _Stack | None = None
        for frame in range(self._world.frames):
            if self._noise or self._blur:
                cv2.cvtColor(self._exposed(frame), cv2.COLOR_RGBA2YUV_I420, dst=buffer)
                yield buffer
                continue
            stack = self._stack(frame)
            for rect in _changed(before, stack, self._whole):
                left, top, right, bottom = rect
                if rect == self._whole:
                    cv2.cvtColor(stack.patch(rect), cv2.COLOR_RGBA2YUV_I420, dst=buffer)
                    continue
                planes = cv2.cvtColor(stack.patch(rect), cv2.COLOR_RGBA2YUV_I420)
                rows = bottom - top
                luma[top:bottom, left:right] = planes[:rows]
                halved = planes[rows:].reshape(2, rows // 2, -1)
                chroma[:, top // 2 : bottom // 2, left // 2 : right // 2] = halved
            before = stack
            yield buffer

    def changing_shade(self, frame: int, other: int) -> Bools:
        """The pixels of this frame where the ground is shaded differently on the other."""
        shades = np.full((2, *self._world.size[::-1]), 255, np.uint8)
        scale, shift = self._world.views.between(other, frame)
        for index in np.flatnonzero(self._near[frame] | self._near[other]).tolist():
            layer = self._layer(index)
            here, there = (
                layer.shadow_matrices[frame],
                layer.shadow_matrices[other] * scale[:, None],
            )
            there[:, 2] += shift
            if layer.shadow and np.abs(here - there).max() > 1e-6:
                layer.shadow.darken(shades[0], here)
                layer.shadow.darken(shades[1], there)
        # Where shade changes slowly, rounding would leave it in speckles.
        changing = cv2.dilate((shades[0] != shades[1]).view(np.uint8), np.ones((3, 3), np.uint8))
        return np.asarray(changing).view(bool)

    def _layer(self, index: int) -> Layer:
        if index not in self._layers:
            body = self._world.bodies[index]
            self._layers[index] = Layer(
                body, self._world, self._rasters, self._shadows, self._blur > 0
            )
        return self._layers[index]

    def _exposed(self, frame: int) -> Pixels:
        shifts = self._shutter(frame)
        if len(shifts) == 1:
            picture = self._stack(frame).patch(self._whole)
        else:
            total = np.zeros((*self._world.size[::-1], 4), np.float32)
            for shift in shifts:
                cv2.accumulate(self._stack(frame, shift).patch(self._whole), total)
            picture = np.asarray(cv2.convertScaleAbs(total, alpha=1 / len(shifts)), np.uint8)
        if self._noise:
            random = np.random.default_rng(self._world.streams("noise", frame).getrandbits(128))
            grain = random.standard_normal(picture.shape[:2], np.float32) * self._noise
            grey = cv2.merge([np.rint(grain).astype(np.int16)] * 4)
            picture = np.asarray(cv2.add(picture, grey, dtype=cv2.CV_8U), np.uint8)
        return picture

    def _shutter(self, frame: int) -> list[float]:
        """The moments to average, in frames from this one's instant, about a pixel apart."""
        if not self._blur:
            return [0]
        world = self._world
        matrices = [world.bodies[i].matrices for i in np.flatnonzero(self._near[frame])]
        moving = [world.views.offsets, *(each[:, :, 2] for each in matrices)]
        speed = max(float(np.hypot(*self._rate(positions, frame))) for positions in moving)
        count = min(max(math.ceil(speed * self._blur), 3), _MAX_EXPOSURES)
        return [self._blur * ((index + 0.5) / count - 0.5) for index in range(count)]

    def _rate(self, values: Floats, frame: int) -> Floats:
        """Change per frame, never taken across a cut."""
        first, last = frame - (frame not in self._cuts), frame + (frame + 1 not in self._cuts)
        rate: Floats = (values[last] - values[first]) / max(last - first, 1)
        return rate

    def _at(self, values: Floats, frame: int, shift: float) -> Floats:
        now: Floats = values[frame]
        if not shift:
            return now
        rate = self._rate(values, frame)
        if now.ndim == 2 and np.abs(rate[:, :2]).max() > np.abs(now[:, :2]).max() / 2:
            rate[:, :2] = 0  # a sprite that turns round does so in an instant
        return now + rate * shift

    def _stack(self, frame: int, shift: float = 0) -> _Stack:
        world = self._world
        scales = self._at(world.views.scales, frame, shift)
        offsets = self._at(world.views.offsets, frame, shift)
        plate = frame if world.background.recorded else self._backdrop.plates[frame]
        view = (plate, *scales.tolist(), *offsets.tolist())
        backdrop = self._seen_backdrop  # read once, as another thread may replace it
        is_spare = False
        if backdrop is None or backdrop[0] != view:
            backdrop = view, self._backdrop.picture(frame, scales, offsets)
            is_spare = backdrop[1].base is None and not self._rests[frame]
            self._seen_backdrop = None if is_spare else backdrop

        shadows, tiles = [], []
        order = world.back_to_front(frame, self._near[frame])
        for layer in map(self._layer, order):
            if layer.is_still and layer.drawn:
                shadow, tile = layer.drawn
            else:
                matrices = (
                    self._at(layer.shadow_matrices, frame, shift),
                    self._at(layer.body.matrices, frame, shift),
                )
                shadow, tile = layer.tiles(frame, *(tuple(m.ravel().tolist()) for m in matrices))
            shadows.append(shadow)
            tiles.append(tile)
        gains = [self._caustics.gain(frame + shift, scales, offsets)] if self._caustics else []
        if self._mottling:
            placed = (self._at(world.bodies[index].matrices, frame, shift) for index in order)
            shown = [Shown(i, m, t) for i, m, t in zip(order, placed, tiles, strict=True) if t]
            gains.append(self._mottling.gain(frame, scales, offsets, shown))
            shadows, tiles = self._mottling.camouflaged(backdrop[1], order, shadows, tiles)
        drawn = [tile for tile in shadows + tiles if tile]
        return _Stack(backdrop[1], drawn, gains, self._levels, is_spare)


def _changed(before: _Stack | None, now: _Stack, whole: Rect) -> list[Rect]:
    """Even-sided rectangles that hold every pixel that may differ."""
    if before is None or before.backdrop is not now.backdrop or now.gains:
        return [whole]
    old, new = ({id(tile): tile.rect for tile in stack.tiles} for stack in (before, now))
    if [key for key in old if key in new] != [key for key in new if key in old]:
        return [whole]
    changed = [rect for key, rect in (old | new).items() if (key in old) != (key in new)]
    if len(changed) > 4 * _MAX_PATCHES:
        return [whole]
    patches: list[Rect] = []
    for left, top, right, bottom in changed:
        left, top, right, bottom = left & ~1, top & ~1, right + (right & 1), bottom + (bottom & 1)
        index = 0
        while index < len(patches):
            other = patches[index]
            if other[0] < right and other[2] > left and other[1] < bottom and other[3] > top:
                left, top = min(left, other[0]), min(top, other[1])
                right, bottom = max(right, other[2]), max(bottom, other[3])
                del patches[index]
                index = 0
            else:
                index += 1
        patches.append((left, top, right, bottom))
    return patches
