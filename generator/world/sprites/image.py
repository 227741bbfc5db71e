"""A user's own picture as a sprite. Its alpha channel is its silhouette."""

from typing import TYPE_CHECKING

import numpy as np
import shapely
from pydantic import field_validator, model_validator

from generator.base.arrays import Floats
from generator.base.fields import Fraction, Positive
from generator.base.opencv import require_opencv
from generator.world.art.drawing import Drawing, Part
from generator.world.art.pictures import Picture, PictureFile
from generator.world.sprites.base import Pose, Sprite, View

if TYPE_CHECKING:
    from generator.world.sprites.cutout import Cutout

_BLACK = (0, 0, 0)
_SIDE_DEPTH = 0.4  # of its width; a picture does not say how deep its subject is


def _cutout(picture: Picture) -> "Cutout":
    require_opencv()
    from generator.world.sprites.cutout import cut_out  # other scenes' gold needs no OpenCV

    return cut_out(picture)


class Image(Sprite):
    file: PictureFile
    view: View = "flat"
    width: Positive | None = None
    height: Positive | None = None
    """Of the silhouette. One side alone keeps its proportions; neither, the file's pixels."""
    anchor: tuple[Fraction, Fraction] | None = None
    """The point that motion places, across and down the silhouette's box."""

    @field_validator("file")
    @classmethod
    def _has_silhouette(cls, picture: Picture) -> Picture:
        try:
            _cutout(picture)
        except ValueError as error:
            raise ValueError(f"{picture.name}: {error}") from None
        return picture

    @model_validator(mode="after")
    def _sized(self) -> "Image":
        if self.view != "flat" and self.width is None and self.height is None:
            raise ValueError(f"a {self.view} view needs its `width` or `height`, in metres")
        return self

    @property
    def seen_from(self) -> View:
        return self.view

    @property
    def footprint(self) -> tuple[float, float] | None:
        if self.view == "flat":
            return None
        width, height = self._size.tolist()
        return width, height if self.view == "top" else _SIDE_DEPTH * width

    def draw(self, pose: Pose) -> Drawing:
        from generator.world.sprites.cutout import Decal

        cutout, size = _cutout(self.file), self._size
        anchor = self.anchor or (0.5, 1 if self.view == "side" else 0.5)
        shape, sheet = shapely.transform(
            [cutout.shape, cutout.sheet], lambda xy: (xy / cutout.size - anchor) * size
        )
        upright = Part(sheet, _BLACK, texture=cutout.texture)
        paint = Decal(sheet, _BLACK, detail=True, texture=cutout.texture, upright=upright)
        return Drawing((Part(shape, _BLACK), paint))

    @property
    def _size(self) -> Floats:
        own = _cutout(self.file).size
        if self.width and self.height:
            return np.array([self.width, self.height])
        if self.width:
            return np.array([self.width, self.width * own[1] / own[0]])
        return np.array([self.height * own[0] / own[1], self.height]) if self.height else own
