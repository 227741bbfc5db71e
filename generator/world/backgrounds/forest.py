"""A meadow at the edge of a forest."""

from typing import ClassVar

import numpy as np

from generator.base.colors import darker, lighter, mix, rgb
from generator.world.art.outlines import DOT
from generator.world.art.palette import GRASS, STONE
from generator.world.backgrounds.layout import Layout
from generator.world.backgrounds.nature import HAZE, any_bush, any_tree, lawn, ridge, sky, treeline
from generator.world.backgrounds.scenery import Scenery

_EDGE = 410
_EARTH = rgb("#cdbb94")


class Forest(Scenery):
    foreshortening: ClassVar = 0.4
    scales: ClassVar = (_EDGE, 62), (720, 84)
    walks: ClassVar = {"back": 500.0, "middle": 580.0, "front": 665.0}
    places: ClassVar = {"ground_top": 470, "ground_bottom": 710}

    def draw(self, art: Layout) -> None:
        sky(art, 260)
        ridge(art, "mountains", mix(rgb("#8fb3ad"), HAZE, 0.5), 150, 40, _EDGE)
        treeline(art, "farthest", 330, 190, 0.55, firs=0.8)
        treeline(art, "far", 385, 220, 0.3, firs=0.6)
        art.band(darker(GRASS, 0.28), 372, _EDGE)
        lawn(art, _EDGE - 8, 740, 70)
        for left, rng in art.cells("back trees", 200, 160):
            tree = any_tree(rng, 6, conifers=0.7, haze=0.1)
            art.stand(tree, left + rng.uniform(0, 90), rng.uniform(388, 398), 54)
        for left, rng in art.cells("trees", 330, 190):
            art.stand(any_tree(rng, 6, 0.25), left + rng.uniform(0, 110), rng.uniform(418, 436), 63)
            art.stand(any_bush(rng), left + rng.uniform(170, 280), rng.uniform(424, 446), 63)
        self._trail(art)

    def _trail(self, art: Layout) -> None:
        phase, x = art.streams("trail").uniform(0, 7), art.steps(16)
        if len(x) < 2:
            return
        middle = self.walks["back"] + 9 * np.sin(x / 230 + phase)
        half = 19 + 2.5 * np.sin(x / 47 + phase) + 1.5 * np.sin(x / 19)
        for color, grow in ((mix(GRASS, _EARTH, 0.45), 5), (_EARTH, 0)):
            top, bottom = middle - half - grow, middle + half + grow
            art.polygons(color, np.c_[np.r_[x, x[::-1]], np.r_[top, bottom[::-1]]])
        x, y, pick = art.strewn("pebbles", -12, 12, 36)
        y += self.walks["back"] + 9 * np.sin(x / 230 + phase)
        art.stamps(darker(_EARTH, 0.13), DOT * (1.5, 0.8), x, y, 1.2 + 1.8 * pick)
        for left, rng in art.cells("stones", 520, 40):
            at, size = (left + rng.uniform(0, 200), rng.uniform(448, 462)), rng.uniform(14, 24)
            boulder = np.array([(-1, 0), (-0.8, -0.5), (-0.2, -0.8), (0.6, -0.6), (1, 0)])
            art.stamps(darker(STONE, 0.15), boulder, *at, size)
            art.stamps(lighter(STONE, 0.1), [*boulder[:3], (0.25, -0.5), (0, 0)], *at, size)
