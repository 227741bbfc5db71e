"""What plain shapes share. They are in pixels, for clips whose answer is known by arithmetic."""

from typing import Annotated, Literal

import numpy as np

from generator.base.colors import mix
from generator.base.fields import Color, Count, ranging
from generator.base.seeds import stream
from generator.world.art.drawing import Drawing
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import Sprite

_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_MOST_CELLS = 128  # along a side; past that, the grain grows


class Flat(Sprite):
    color: Color = (255, 255, 255)
    texture: Literal["noise", "checks", "stripes"] | None = None
    """A pattern in shades of `color`, which moves with the shape and never alters its gold."""
    grain: Annotated[float, ranging(1, 1000)] = 4
    """The side of the pattern's cells."""
    variant: Count = 0
    """Which noise it is."""

    def _textured(self, art: Sketch) -> Drawing:
        plain = art.drawing()
        if self.texture is None:
            return plain
        low, high = plain.hull.min(axis=0), plain.hull.max(axis=0)
        grain = max(self.grain, (high - low).max() / _MOST_CELLS)
        xs, ys = (np.append(np.arange(a, b, grain), b) for a, b in zip(low, high, strict=True))
        row, column = np.indices((len(ys) - 1, len(xs) - 1))
        if self.texture == "noise":
            dice = stream("texture", self.variant).randbytes(row.size)
            shade = np.frombuffer(dice, np.uint8).reshape(row.shape) % 4
        else:
            shade = (column + row * (self.texture == "checks")) % 2
        shades = (_BLACK, 0.55), (_BLACK, 0.3), (_WHITE, 0.35)
        for number, (towards, share) in enumerate(shades, 1):
            x, y = column[shade == number], row[shade == number]
            art.detail.boxes(mix(self.color, towards, share), xs[x], ys[y], xs[x + 1], ys[y + 1])
        return art.drawing()
