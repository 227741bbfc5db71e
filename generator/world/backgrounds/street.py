"""A town street, seen from across the road."""

from collections.abc import Mapping
from functools import cached_property
from math import inf
from typing import Annotated, Literal

import numpy as np

from generator.base.arrays import Floats
from generator.base.colors import darker, lighter, mix, rgb
from generator.base.fields import Flag, Number, ranging
from generator.world.art.palette import ASPHALT, MARKING, PAVEMENT
from generator.world.backgrounds.fronts import town
from generator.world.backgrounds.layout import Layout
from generator.world.backgrounds.nature import any_tree, lawn
from generator.world.backgrounds.scenery import Scenery, across, both_ways, receding
from generator.world.routes import Route
from generator.world.sprites.props.bench import Bench
from generator.world.sprites.props.lamp import Lamp
from generator.world.sprites.props.planter import Planter

_FAR_SCALE, _NEAR_SCALE = 46, 58
_CYCLE_LANE = mix(ASPHALT, rgb("#b58a80"), 0.55)


class Street(Scenery):
    lanes: Annotated[int, ranging(1, 2)] = 1
    """In each direction."""
    parking: Flag = True
    cycle_lanes: Flag = False
    crossing: Number | None = None
    """The x of a zebra crossing."""
    viewpoint: Literal["raised", "low"] = "raised"
    """From low down, a bus in the near lane hides a person on the far pavement."""

    @property
    def foreshortening(self) -> float:  # type: ignore[override]
        return 0.17 if self.viewpoint == "low" else 0.36

    @cached_property
    def _strips(self) -> dict[str, tuple[float, float]]:
        """The top and bottom of each strip of ground, from far to near."""
        cycle, second = 1.8 * self.cycle_lanes, 3.2 * (self.lanes - 1)
        metres = {
            "far_pavement": 3.0,
            "parking": 2.4 * self.parking,
            "far_cycle_lane": cycle,
            "far_lane_2": second,
            "far_lane": 3.2,
            "near_lane": 3.2,
            "near_lane_2": second,
            "near_cycle_lane": cycle,
            "near_pavement": 6.0 if self.viewpoint == "low" else 3.6,
        }
        depths = np.array(list(metres.values())) * 52 * self.foreshortening
        edges = np.rint(680 - depths.sum() + np.append(0, depths.cumsum())).tolist()
        return {name: (edges[i], edges[i + 1]) for i, name in enumerate(metres) if metres[name]}

    def _row(self, strip: str, share: float = 0.6) -> float:
        top, bottom = self._strips[strip]
        return round(top + share * (bottom - top))

    def marks(self) -> Mapping[str, float]:
        return {
            **{name: self._row(name) for name in self._strips},
            "fronts": self._row("far_pavement", 0),
            "far_curb": self._row("far_pavement", 1),
            "centre_line": self._row("far_lane", 1),
            "near_curb": self._row("near_pavement", 0),
            **({} if self.crossing is None else {"crossing": self.crossing}),
        }

    def routes(self) -> Mapping[str, Route]:
        rows = {name: self._row(name) for name in self._strips}
        lanes = {
            name: across(y, name.startswith("far")) for name, y in rows.items() if "lane" in name
        }
        return lanes | both_ways(
            far_pavement=rows["far_pavement"], near_pavement=rows["near_pavement"]
        )

    def pixels_per_metre(self, ground_y: Floats) -> Floats:
        far, near = self._row("far_pavement"), self._row("near_pavement")
        return receding(ground_y, (far, _FAR_SCALE), (near, _NEAR_SCALE))

    def draw(self, art: Layout) -> None:
        (fronts, far_curb), (near_curb, verge) = (
            self._strips["far_pavement"],
            self._strips["near_pavement"],
        )
        art.paving(PAVEMENT, np.linspace(fronts, far_curb, 4), 44)
        self._road(art, far_curb, near_curb)
        art.paving(PAVEMENT, np.linspace(near_curb, verge, 4), 58)
        lawn(art, verge, 760, _NEAR_SCALE)
        art.band(darker(PAVEMENT, 0.22), far_curb - 1, far_curb + 4)
        for y in (far_curb - 5, near_curb - 1, verge - 3):
            art.band(lighter(PAVEMENT, 0.45), y, y + 5)
            art.boxes(darker(PAVEMENT, 0.12), art.steps(72), y, art.steps(72) + 1, y + 5)
        town(art, fronts, 45)
        self._furnish(art, self._row("far_pavement", 0.24))

    def _road(self, art: Layout, top: float, bottom: float) -> None:
        art.band(ASPHALT, top, inf)
        art.speckle(ASPHALT, top + 4, bottom, 34)
        thick = 1.5 + 4 * self.foreshortening
        for name, (upper, lower) in self._strips.items():
            if name == "parking":
                art.band(lighter(ASPHALT, 0.07), upper, lower)
                art.band(lighter(ASPHALT, 0.5), lower - 1, lower + 1)
                tick = ((0, upper), (3, upper), (-5, lower), (-8, lower))
                art.stamps(lighter(ASPHALT, 0.5), tick, art.steps(290), 0)
            elif "cycle" in name:
                art.band(_CYCLE_LANE, upper, lower)
                edge = lower if name.startswith("far") else upper
                art.band(MARKING, edge - 1, edge + 1)
            elif name in ("far_lane", "far_lane_2", "near_lane_2"):
                y, x = upper if name == "near_lane_2" else lower, art.steps(170)
                if self.crossing is not None:
                    x = x[np.abs(x + 42 - self.crossing) > 135]
                art.boxes(
                    MARKING, x, y - thick / 2, x + (85 if name == "far_lane" else 45), y + thick / 2
                )
        for left, _ in art.cells("drains", 560, 40):
            bars = left + 5 * np.arange(7)
            art.boxes(darker(ASPHALT, 0.3), bars, bottom - 3 * thick, bars + 3, bottom - 2)
        if self.crossing is not None:
            rows = np.linspace(
                top + 7, bottom - 3, 2 * round((bottom - top) / 60 / self.foreshortening)
            )
            half = 1.6 * self.pixels_per_metre(rows[::2])
            art.boxes(MARKING, self.crossing - half, rows[::2], self.crossing + half, rows[1::2])

    def _furnish(self, art: Layout, y: float) -> None:
        lamp = Lamp(style=art.streams("lamps").choice(("lantern", "arm")))
        for left, rng in art.cells("furniture", 620, 110):
            art.stand(any_tree(rng, 4.9), left + rng.uniform(0, 120), y, 45)
            art.stand(lamp, left + 360, y, 45)
            extra = rng.choice((Bench(), Planter(kind="planter", width=1.2)))
            art.stand(extra, left + rng.choice((230, 470)), y, 45)
