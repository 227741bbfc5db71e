"""Rippled sand under shallow water, seen from above."""

from math import inf
from typing import ClassVar

import numpy as np

from generator.base.colors import darker, lighter, mix, rgb
from generator.base.fields import Color
from generator.world.art.palette import one_of
from generator.world.backgrounds.layout import Layout
from generator.world.backgrounds.scenery import Scenery
from generator.world.mottle import Mottle

_DEEP = rgb("#3a96a0")
_TOP, _BOTTOM = -720, 1440  # beyond these the sand is level
_RIPPLE = 46  # from one crest to the next


class Seabed(Scenery):
    varied: ClassVar = {"color": one_of("#b8ad84", "#b0af8a", "#bbab84")}
    scales: ClassVar = (0, 160), (720, 160)

    color: Color = rgb("#b8ad84")
    mottle: Mottle | None = Mottle.model_construct()

    def draw(self, art: Layout) -> None:
        """All of it is soft, so that a camouflaged body can take its colours and look natural."""
        art.band(self.color, -inf, inf)
        self._hollows(art)
        self._ripples(art)

    def _hollows(self, art: Layout) -> None:
        water = art.styled(opacity=0.42, blur=80)
        for top in range(_TOP, _BOTTOM, 360):
            for left, rng in art.cells(f"hollows {top}", 420, 450):
                at = left + rng.uniform(0, 420), top + rng.uniform(0, 360)
                tone = mix(self.color, _DEEP, rng.uniform(0.3, 1))
                water.oval(tone, at, rng.uniform(110, 240), rng.uniform(70, 150))

    def _ripples(self, art: Layout) -> None:
        rng, x = art.streams("ripples"), art.steps(16, 30)
        if not len(x):
            return
        rows = np.arange(_TOP, _BOTTOM, _RIPPLE)[:, None]
        y, depth = rows + rng.uniform(-0.25, 0.25) * (x - 640), np.ones((len(rows), len(x)))
        for length, sway in ((610, 20), (270, 9), (130, 4)):
            lean, phase = rng.uniform(-1.3, 1.3), rng.uniform(0, 7)
            y += sway * np.sin(2 * np.pi * (x + lean * rows) / length + phase)
            depth += 0.4 * np.sin(2 * np.pi * (x + rng.uniform(2, 6) * rows) / length + phase)
        y, depth = y[..., None], np.maximum(depth, 0.02)[..., None]
        for tone, opacity, edges in (
            (darker(mix(self.color, _DEEP, 0.5), 0.4), 0.34, (0, 9)),
            (lighter(self.color, 0.6), 0.3, (-9, 0)),
        ):
            upper, lower = np.moveaxis(y + depth * edges, -1, 0)
            outline = np.broadcast_arrays(np.append(x, x[::-1]), np.hstack([upper, lower[:, ::-1]]))
            art.styled(opacity=opacity, blur=4).polygons(tone, np.stack(outline, axis=-1))
