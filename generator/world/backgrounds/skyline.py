"""A distant village among fields, with room on its main street for a landmark."""

from collections.abc import Mapping
from random import Random
from typing import ClassVar

import numpy as np

from generator.base.colors import darker, lighter, mix, rgb
from generator.world.art.palette import ASPHALT, CHALK, GRASS, MARKING, PANE, PAVEMENT
from generator.world.backgrounds.layout import Layout
from generator.world.backgrounds.nature import HAZE, any_bush, any_tree, lawn, ridge, sky, treeline
from generator.world.backgrounds.scenery import Scenery, across
from generator.world.routes import Route

_GROUND = 410
_LANES = {"far_lane": 420.0, "near_lane": 426.0}
_WALLS = ("#eee6d6", "#e6d8bd", "#dfe0dc", "#e8d2c2")
_ROOFS = ("#b98672", "#8b93a1", "#a98f7c")
_CROPS = ("#a9c583", "#d5cc8a", "#8bb673", "#c2cb86")


class Skyline(Scenery):
    foreshortening: ClassVar = 0.35
    scales: ClassVar = (_GROUND, 5), (720, 11)
    places: ClassVar = {"ground": _GROUND, **_LANES}

    def routes(self) -> Mapping[str, Route]:
        return {name: across(y, name == "far_lane", 60) for name, y in _LANES.items()}

    def draw(self, art: Layout) -> None:
        sky(art, 330)
        ridge(art, "mountains", mix(rgb("#8fa9bd"), HAZE, 0.45), 255, 46, _GROUND)
        ridge(art, "far hills", mix(rgb("#86b094"), HAZE, 0.45), 312, 22, _GROUND)
        treeline(art, "wood", 362, 26, 0.35, firs=0.5)
        ridge(art, "hills", mix(GRASS, HAZE, 0.22), 358, 7, _GROUND)
        lawn(art, 386, 412, 5, flowers=False)
        for name, y, scale, spacing in (("back", 384, 3.8, 74), ("front", 399, 4.5, 88)):
            for left, rng in art.cells(f"{name} houses", spacing, 40):
                _house(art, left + rng.uniform(0, 16), y + rng.uniform(-2, 2), scale, rng)
                tree = any_tree(rng, 7, 0.25, haze=0.1)
                art.stand(tree, left + spacing * rng.uniform(0.55, 0.7), y + 2, scale)
        self._street(art)
        self._fields(art)

    def _street(self, art: Layout) -> None:
        art.paving(PAVEMENT, np.linspace(_GROUND - 5, 415, 4), 7)
        art.band(ASPHALT, 415, 429)
        art.band(lighter(PAVEMENT, 0.4), 414.4, 415.2)
        art.boxes(MARKING, art.steps(16), 421.8, art.steps(16) + 8, 422.4)
        art.band(PAVEMENT, 428.6, 431.5)

    def _fields(self, art: Layout) -> None:
        lawn(art, 431.5, 470, 6)
        for top, bottom, width in ((470, 520, 260), (526, 600, 380), (608, 760, 560)):
            for left, rng in art.cells(f"fields {top}", width, 200):
                crop, lean = rgb(rng.choice(_CROPS)), 0.9 * (bottom - top)
                right = left + width - 8
                art.polygon(
                    crop, (left, top), (right, top), (right - lean, bottom), (left - lean, bottom)
                )
                furrow = (
                    (0, top + 2),
                    (width / 150, top + 2),
                    (width / 110 - lean, bottom),
                    (-lean, bottom),
                )
                art.stamps(darker(crop, 0.07), furrow, np.linspace(left + 8, right - 10, 20), 0)
            scale = float(self.pixels_per_metre(np.array([top], float))[0])
            for left, rng in art.cells(f"hedges {top}", width * 1.1, 90):
                for step in range(3):
                    art.stand(any_bush(rng, 3.4), left + step * 2.8 * scale, top + 1, scale)
                if top > 470:
                    art.stand(any_tree(rng, 7.5), left - 3 * scale, top + 2, scale)


def _house(art: Layout, x: float, y: float, scale: float, rng: Random) -> None:
    half, tall = scale * rng.uniform(3.2, 4.4), scale * rng.uniform(2.7, 3.2)
    wall, roof = rgb(rng.choice(_WALLS)), rgb(rng.choice(_ROOFS))
    eaves, top = y - tall, y - tall - 2.3 * scale
    art.box(darker(roof), x + 0.3 * half, top - 0.6 * scale, x + 0.3 * half + 0.6 * scale, eaves)
    art.box(wall, x - half, eaves, x + half, y)
    art.box(darker(wall, 0.12), x - half, eaves, x + half, eaves + 0.3 * scale)
    overhang = half + 0.4 * scale
    art.polygon(
        roof,
        (x - overhang, eaves),
        (x - 0.6 * half, top),
        (x + 0.6 * half, top),
        (x + overhang, eaves),
    )
    windows = x + half * np.array([-0.58, 0.58])
    for color, size in ((CHALK, 0.62 * scale), (PANE, 0.48 * scale)):
        art.boxes(
            color, windows - size, y - 1.5 * scale - size, windows + size, y - 1.5 * scale + size
        )
    art.box(darker(roof, 0.25), x - 0.45 * scale, y - 2.1 * scale, x + 0.45 * scale, y)
