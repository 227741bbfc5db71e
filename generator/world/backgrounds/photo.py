"""A user's own picture as the backdrop. The stage is the photo, in its own pixels."""

from abc import abstractmethod
from itertools import product

import numpy as np
import shapely
from pydantic import model_validator

from generator.base.arrays import Floats, Pixels
from generator.base.fields import Number, Positive
from generator.base.seeds import Streams
from generator.world.art.drawing import Bounds, Part
from generator.world.art.pictures import PictureFile
from generator.world.backgrounds.base import Background

_METRES_HIGH = 18  # as on a plain 720-pixel stage
_LEAST_SHARE = 0.02  # of `scale`, so that nothing vanishes at the horizon
_GREY = (128, 128, 128)


class Pictured(Background):
    """A photo or a video, in which the scene says how large a metre is."""

    scale: Positive | None = None
    """Pixels per metre; with a horizon, on the bottom edge."""
    horizon: Number | None = None
    """The y towards which bodies shrink."""

    @model_validator(mode="after")
    def _has_ground(self) -> "Pictured":
        if self.horizon is not None and self.horizon >= self.stage[1]:
            raise ValueError(f"`horizon` must be above the bottom edge, {self.stage[1]}")
        return self

    @property
    @abstractmethod
    def stage(self) -> tuple[int, int]: ...  # type: ignore[override]

    @property
    def foreshortening(self) -> float:  # type: ignore[override]
        return 1 if self.horizon is None else 0.4

    def pixels_per_metre(self, ground_y: Floats) -> Floats:
        bottom = self.stage[1]
        scale = self.scale or bottom / _METRES_HIGH
        if self.horizon is None:
            return np.full_like(ground_y, scale)
        return scale * np.maximum((ground_y - self.horizon) / (bottom - self.horizon), _LEAST_SHARE)


class Photo(Pictured):
    file: PictureFile

    @property
    def stage(self) -> tuple[int, int]:  # type: ignore[override]
        return self.file.size

    def backdrop(self, view: Bounds, streams: Streams) -> list[Part]:
        """The photo amid its eight mirror images, so that a shaking camera finds no edge."""
        width, height = self.stage
        texture = _on_white(self.file.pixels)
        parts = [Part(shapely.box(*view), _GREY)]
        for x, y in product((-1, 1, 0), repeat=2):
            tile = shapely.box(x * width, y * height, (x + 1) * width, (y + 1) * height)
            parts.append(Part(tile, _GREY, texture=texture[:: -1 if y else 1, :: -1 if x else 1]))
        return parts


def _on_white(pixels: Pixels) -> Pixels:
    ink = (255 - pixels[..., :3]).astype(np.uint16) * pixels[..., 3:]
    return np.asarray(255 - (ink + 127) // 255, np.uint8)
