"""A deep paved square with a free middle."""

from math import inf
from typing import ClassVar, Literal

import numpy as np

from generator.base.colors import darker, lighter, mix, rgb
from generator.world.art.outlines import CIRCLE
from generator.world.art.palette import IRON, PAVEMENT, one_of
from generator.world.backgrounds.fronts import town
from generator.world.backgrounds.layout import Layout
from generator.world.backgrounds.nature import any_bush, any_tree, lawn, sky, treeline
from generator.world.backgrounds.scenery import Scenery
from generator.world.sprites.props.bench import Bench
from generator.world.sprites.props.foliage import BLOSSOMS
from generator.world.sprites.props.lamp import Lamp
from generator.world.sprites.props.planter import Planter

_EDGE = 330
_INLAYS = ("#c9ad9c", "#aeb6bc", "#c8bb9c")


class Plaza(Scenery):
    varied: ClassVar = {"behind": one_of("fronts", "fronts", "park")}
    foreshortening: ClassVar = 0.45
    scales: ClassVar = (_EDGE, 55), (720, 78)
    walks: ClassVar = {"back": 400.0, "middle": 540.0, "front": 680.0}
    places: ClassVar = {"ground_top": 372, "ground_bottom": 712}

    behind: Literal["fronts", "park"] = "fronts"

    def draw(self, art: Layout) -> None:
        if self.behind == "park":
            self._park(art)
        self._pave(art)
        if self.behind == "fronts":
            town(art, _EDGE, 52)
        for left, rng in art.cells("furniture", 560, 150):
            if self.behind == "fronts":
                art.stand(any_tree(rng, 4.6), left + rng.uniform(-20, 20), 348, 56)
            art.stand(Bench(), left + rng.uniform(130, 170), 352, 56)
            art.stand(Lamp(height=4), left + 280, 350, 56)
            planter = Planter(blossom=rgb(rng.choice(BLOSSOMS)), variant=rng.randrange(99))
            art.stand(planter, left + rng.uniform(380, 440), 354, 56)

    def _pave(self, art: Layout) -> None:
        rng = art.streams("paving")
        inlay = mix(PAVEMENT, rgb(rng.choice(_INLAYS)), 0.55)
        rows = _EDGE + np.append(0, np.cumsum(np.linspace(15, 29, 20)))
        art.band(PAVEMENT, _EDGE, inf)
        art.paving(PAVEMENT, rows, self.pixels_per_metre(rows[:-1]) * rng.uniform(0.9, 1.3))
        for row in (2, 17):
            art.paving(inlay, np.linspace(rows[row], rows[row + 1], 3), 22)
        x, y, radius = rng.uniform(440, 840), (rows[3] + rows[17]) / 2, rng.uniform(220, 280)
        for share, color in ((1, inlay), (0.9, lighter(PAVEMENT)), (0.62, inlay), (0.57, PAVEMENT)):
            turn = np.linspace(0, 2 * np.pi, 72, endpoint=False)
            art.stamps(
                color, np.column_stack([np.cos(turn), 0.45 * np.sin(turn)]), x, y, share * radius
            )
        setts = np.stack(
            [
                CIRCLE * 0.63,
                CIRCLE * 0.89,
                CIRCLE * 0.89 + 0.006 * np.roll(CIRCLE, 7, 0),
                CIRCLE * 0.63 + 0.006 * np.roll(CIRCLE, 7, 0),
            ],
            1,
        )
        art.polygons(darker(PAVEMENT, 0.08), setts * (radius, 0.45 * radius) + (x, y))
        turn = np.arange(16) * np.pi / 8
        star = (
            np.column_stack([np.cos(turn), 0.45 * np.sin(turn)])
            * np.tile([0.52, 0.16, 0.36, 0.16], 4)[:, None]
        )
        art.stamps(inlay, star, x, y, radius)

    def _park(self, art: Layout) -> None:
        sky(art, 280)
        treeline(art, "far trees", 290, 150, 0.5)
        lawn(art, 282, _EDGE, 48)
        for left, rng in art.cells("trees", 230, 150):
            art.stand(any_tree(rng, 5.2, 0.2), left + rng.uniform(0, 70), rng.uniform(296, 312), 50)
            art.stand(any_bush(rng), left + 150, 320, 52)
        bars = art.steps(11)
        art.boxes(lighter(IRON, 0.1), bars, _EDGE - 62, bars + 1.6, _EDGE)
        art.band(lighter(IRON, 0.1), _EDGE - 56, _EDGE - 54)
        art.band(darker(PAVEMENT, 0.15), _EDGE - 14, _EDGE)
        art.band(lighter(PAVEMENT, 0.3), _EDGE - 18, _EDGE - 13)
