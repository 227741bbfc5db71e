"""A warehouse floor seen from above, with racks round a free middle."""

from math import inf
from random import Random
from typing import ClassVar

import numpy as np

from generator.base.colors import darker, lighter, mix, rgb
from generator.world.art.palette import IRON, MARKING, SHADOW
from generator.world.backgrounds.layout import Layout
from generator.world.backgrounds.scenery import Scenery
from generator.world.sprites.props.pallet import LOADS, Pallet

_SCALE = 55
_AISLE = 48  # half an aisle's width
_FLOOR = {"floor_left": 130, "floor_top": 84, "floor_right": 1150, "floor_bottom": 636}
_CONCRETES = ("#b4b8bb", "#b9b8b2", "#aeb6ba")
_BEAMS = ("#c98a5c", "#5f86ad", "#6f9c8a")
_WARNING = rgb("#e6cb6b")
_BAY, _RACK = 236, 66  # the length of three places on a rack, and its depth


class Warehouse(Scenery):
    scales: ClassVar = (0, _SCALE), (720, _SCALE)
    walks: ClassVar = {"top_aisle": 132.0, "bottom_aisle": 588.0}
    places: ClassVar = _FLOOR

    def draw(self, art: Layout) -> None:
        self._concrete(art)
        for left in (14, 1178):
            for row in range(4):
                _floor_bay(art, left, 200 + 80 * row, art.streams("bay", left, row))
        for top in (6 - _RACK - 10, 6, 714 - _RACK, 724):
            _rack(art, top)

    def _concrete(self, art: Layout) -> None:
        rng = art.streams("floor")
        concrete = rgb(rng.choice(_CONCRETES))
        art.band(concrete, -inf, inf)
        art.paving(concrete, np.linspace(-180, 900, 7), rng.uniform(240, 300))
        for y in self.walks.values():
            art.band(mix(concrete, rgb("#7f9c98"), 0.4), y - _AISLE, y + _AISLE)
            for edge in (y - _AISLE, y + _AISLE):
                art.band(_WARNING, edge - 2.5, edge + 2.5)
            for way in (-1, 1):
                arrow = np.array([(62, 0), (40, -13), (40, -4), (6, -4), (6, 4), (40, 4), (40, 13)])
                art.stamps(
                    mix(concrete, MARKING, 0.7), (arrow - (6, 0)) * way, art.steps(430, 70), y
                )
        art.speckle(concrete, 80, 640, 40)
        for _ in range(5):
            at = rng.uniform(180, 1100), rng.uniform(220, 500)
            art.styled(opacity=0.06, blur=6).oval(
                SHADOW, at, rng.uniform(14, 40), rng.uniform(10, 24)
            )
        for _ in range(3):  # tyre marks
            x, y, turn = rng.uniform(330, 950), rng.uniform(330, 390), rng.uniform(0, 7)
            arc = np.exp(1j * (turn + np.linspace(0, rng.uniform(1, 1.8), 16)))
            for radius in (130, 182):
                track = np.column_stack([x + radius * arc.real, y + radius * arc.imag])
                art.styled(opacity=0.04, blur=1.5).line(SHADOW, 8, *track)
        x, y = rng.uniform(200, 1040), rng.choice((200, 490))
        art.box(darker(concrete, 0.14), x, y, x + 38, y + 30, 3)
        slots = x + 5 + 6 * np.arange(5)
        art.boxes(darker(concrete, 0.42), slots, y + 5, slots + 3.5, y + 25)


def _pallet(art: Layout, x: float, y: float, rng: Random) -> None:
    art.styled(opacity=0.28, blur=3).box(SHADOW, x - 30, y - 24, x + 38, y + 33)
    pallet = Pallet(load=rng.choice((*LOADS, "cartons", "cartons")))
    art.place(pallet.sketch(), (x, y), _SCALE, rng.uniform(-3, 3))


def _floor_bay(art: Layout, left: float, top: float, rng: Random) -> None:
    right, bottom = left + 88, top + 80
    art.line(MARKING, 3, (left, top), (right, top), (right, bottom), (left, bottom), (left, top))
    if rng.random() < 0.75:
        _pallet(art, left + 44, top + 40, rng)


def _rack(art: Layout, top: float) -> None:
    if not art.shows((-inf, top, inf, top + _RACK), reach=20):
        return
    beam, bottom = rgb(art.streams("beams").choice(_BEAMS)), top + _RACK
    art.styled(opacity=0.35, blur=3).box(
        SHADOW, art.view[0] - 30, top + 3, art.view[2] + 30, bottom + 8
    )
    for y in (top + 5, bottom - 11):
        art.band(beam, y, y + 6)
    for left, rng in art.cells(f"rack {top}", _BAY, 20):
        art.box(IRON, left - 2, top, left + 2, bottom)
        art.boxes(lighter(IRON, 0.1), left - 5, [top, bottom - 12], left + 5, [top + 12, bottom])
        for place in (-1, 0, 1):
            if rng.random() < 0.85:
                _pallet(art, left + _BAY / 2 + 74 * place, top + _RACK / 2, rng)
