"""An outdoor basketball court, looking towards one hoop."""

from math import inf
from typing import ClassVar

import numpy as np

from generator.base.colors import darker, lighter, mix, rgb
from generator.world.art.palette import CHALK, GRASS, IRON, MARKING, PAVEMENT, ZINC
from generator.world.backgrounds.layout import Layout
from generator.world.backgrounds.nature import HAZE, any_tree, sky, treeline
from generator.world.backgrounds.scenery import Scenery
from generator.world.sprites.props.bench import Bench

_FENCE, _BASELINE = 470, 520
_SURFACES = (("#7fa8a0", "#6f93b4"), ("#84a1bd", "#8fb59b"), ("#92b18e", "#7f9db8"))


class Court(Scenery):
    foreshortening: ClassVar = 0.3
    scales: ClassVar = (_FENCE, 92), (720, 112)
    walks: ClassVar = {"back": 505.0, "floor": 630.0, "front": 690.0}
    places: ClassVar = {"ground_top": 500, "ground_bottom": 710}

    def draw(self, art: Layout) -> None:
        hoop = art.streams("hoop").uniform(380, 900)
        sky(art, 400)
        treeline(art, "far trees", 440, 190, 0.55)
        art.band(mix(GRASS, HAZE, 0.2), 425, _FENCE)
        for left, rng in art.cells("trees", 420, 160):
            art.stand(any_tree(rng, 5.5, 0.2, haze=0.25), left + rng.uniform(0, 160), 445, 60)
        self._fence(art)
        self._floor(art, hoop)
        for side in (-1, 1):
            art.stand(Bench(), hoop + side * 400, _FENCE + 16, 88)
        self._hoop(art, hoop)

    def _fence(self, art: Layout) -> None:
        top, wire, x = 250, mix(ZINC, HAZE, 0.25), art.steps(26, 240)
        for lean in (-210, 210):
            art.stamps(wire, ((0, top), (0.8, top), (lean + 0.8, 460), (lean, 460)), x, 0)
        posts = art.steps(260)
        art.boxes(darker(ZINC, 0.15), posts, top - 6, posts + 6, _FENCE)
        art.band(darker(ZINC, 0.15), top - 2, top + 2)
        art.band(darker(PAVEMENT, 0.12), _FENCE - 16, _FENCE)
        art.band(lighter(PAVEMENT, 0.3), _FENCE - 20, _FENCE - 15)

    def _floor(self, art: Layout, hoop: float) -> None:
        surround, key = map(rgb, art.streams("surface").choice(_SURFACES))
        art.band(darker(surround, 0.07), _FENCE, inf)
        art.band(surround, _BASELINE, inf)
        art.speckle(surround, _FENCE + 4, 730, 36)
        lane = [
            (hoop - 225, _BASELINE),
            (hoop - 265, 680),
            (hoop + 265, 680),
            (hoop + 225, _BASELINE),
        ]
        art.polygon(key, *lane)
        turn = np.linspace(0, np.pi, 48)
        for radius, depth, y in ((120, 50, _BASELINE + 14), (190, 58, 680), (680, 250, _BASELINE)):
            arc = np.column_stack([hoop + radius * np.cos(turn), y + depth * np.sin(turn)])
            art.line(MARKING, 3.5, *arc)
        art.line(MARKING, 3.5, *lane)
        art.band(MARKING, _BASELINE - 1.7, _BASELINE + 1.7)

    def _hoop(self, art: Layout, x: float) -> None:
        foot, rim = _BASELINE - 26, _BASELINE - 3.05 * 95
        art.oval(darker(rgb("#7fa8a0"), 0.25), (x + 8, foot), 30, 6)
        art.box(IRON, x - 7, rim - 40, x + 7, foot, 3)
        art.box(lighter(IRON, 0.15), x - 13, foot - 130, x + 13, foot, 6)
        art.box(darker(ZINC, 0.2), x - 88, rim - 88, x + 88, rim + 16, 9)
        art.box(CHALK, x - 84, rim - 84, x + 84, rim + 12, 6)
        art.box(IRON, x - 29, rim - 44, x + 29, rim + 2)
        art.box(CHALK, x - 25, rim - 40, x + 25, rim - 2)
        for start, end in ((-21, -4), (-10, 5), (0, 12), (21, 12)):
            for side in (-1, 1):
                art.line(
                    darker(CHALK, 0.22), 1.4, (x + side * start, rim), (x + side * end, rim + 42)
                )
        art.box(rgb("#b8604a"), x - 24, rim - 2, x + 24, rim + 3, 2)
