"""The straight of a running track, in front of an empty stand."""

from typing import ClassVar

import numpy as np

from generator.base.colors import darker, lighter, mix, rgb
from generator.world.art.palette import CHALK, MARKING, PAVEMENT, ZINC
from generator.world.backgrounds.layout import Layout
from generator.world.backgrounds.nature import lawn, sky, treeline
from generator.world.backgrounds.scenery import Scenery

_LINES = 400 + np.append(0, np.cumsum(np.linspace(38, 48, 6)))
_LANES = {f"lane_{6 - row}": float(round(_LINES[row] + 26)) for row in range(6)}
"""Lane 1 is the inside lane, nearest to the viewer."""
_SURFACES = ("#6f9bcb", "#6aa3c4", "#7c9acb")  # bare legs would vanish on a red track
_SEATS = ("#dca48f", "#a9cbb0", "#e3c67f", "#b7addb")


class RunningTrack(Scenery):
    foreshortening: ClassVar = 0.46
    scales: ClassVar = (_LINES[0], 70), (_LINES[-1], 85)
    walks: ClassVar = {**_LANES, "far_side": 384, "infield": 700}

    def draw(self, art: Layout) -> None:
        sky(art, 190)
        treeline(art, "trees", 190, 130, 0.4)
        self._stand(art)
        lawn(art, 356, 740, 70, flowers=False)
        self._fence(art)
        surface = rgb(art.streams("surface").choice(_SURFACES))
        art.band(surface, _LINES[0] - 7, _LINES[-1] + 6)
        art.speckle(surface, _LINES[0], _LINES[-1], 30)
        art.boxes(MARKING, art.view[0], _LINES - 1.3, art.view[2], _LINES + 1.3)
        art.band(CHALK, _LINES[-1] + 4, _LINES[-1] + 9)
        for left, _ in art.cells("staggers", 1100, 500):
            x = left + 70 * np.arange(6)[::-1]
            art.boxes(MARKING, x, _LINES[:-1], x + 4, _LINES[1:])

    def _stand(self, art: Layout) -> None:
        seat_color = rgb(art.streams("seats").choice(_SEATS))
        aisles = np.array([left for left, _ in art.cells("aisles", 448, 60)])
        for row in range(5):
            top, x = 160 + 32 * row, art.steps(32)
            art.band(darker(PAVEMENT, 0.34), top - 4 * (row == 0), top + 32)
            art.band(lighter(PAVEMENT, 0.2), top + 24, top + 32)
            x = x[(np.abs(x[:, None] + 13 - aisles) > 44).all(axis=1)]
            back = ((0, 4), (3, 0), (23, 0), (26, 4), (26, 20), (0, 20))
            art.stamps(seat_color, back, x, top)
            art.boxes(darker(seat_color, 0.16), x - 1, top + 19, x + 27, top + 25)
            art.boxes(lighter(PAVEMENT, 0.2), aisles - 26, top + 8, aisles + 26, top + 15)
        art.band(mix(CHALK, seat_color, 0.25), 318, 358)
        art.boxes(seat_color, art.steps(224) + 10, 326, art.steps(224) + 214, 331)

    def _fence(self, art: Layout) -> None:
        posts = art.steps(160)
        art.boxes(darker(ZINC, 0.1), posts, 300, posts + 4, 366)
        art.band(darker(ZINC, 0.1), 300, 304)
        art.band(CHALK, 297, 301)
