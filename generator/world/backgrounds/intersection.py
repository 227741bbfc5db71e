"""A crossroads seen from above. Traffic keeps to the right, and north is up."""

from collections.abc import Mapping
from itertools import permutations, product
from math import ceil, inf
from random import Random
from typing import ClassVar

import numpy as np

from generator.base.arrays import Floats
from generator.base.colors import darker, lighter, rgb
from generator.base.fields import Number, Point
from generator.base.seeds import Streams
from generator.world.art.outlines import DOT
from generator.world.art.palette import ASPHALT, GRASS, MARKING, PAVEMENT, WOOD, anywhere
from generator.world.art.sketch import Sketch
from generator.world.backgrounds.base import Fixture
from generator.world.backgrounds.layout import Layout
from generator.world.backgrounds.lots import block, crown, garden, house
from generator.world.backgrounds.scenery import Scenery
from generator.world.routes import Route
from generator.world.sprites.props.base import Prop

# Pixels from the middle of a road, or of the junction.
_CURB, _VERGE, _LOTS = 62, 102, 156
_ZEBRA, _STOP_LINE = (128, 170), 184
_FARTHEST = 2600
_CURB_RADIUS = 88
_LOT = (196, 172)
_ARMS = {"east": 1 + 0j, "south": 1j, "west": -1 + 0j, "north": -1j}
_GIRDER = rgb("#4f7482")


class Footbridge(Prop):
    """It spans a road that runs left to right, with a flight of steps at each end."""

    seen_from: ClassVar = "top"
    footprint: ClassVar = 2.6, 17

    def sketch(self) -> Sketch:
        art, planks = Sketch(), np.arange(-8.2, 8.2, 0.4)
        art.box(_GIRDER, -1.3, -8.5, 1.3, 8.5)
        for way in (-1, 1):
            y = 7.45 * way
            art.box(_GIRDER, 1.3, y - 1.05, 5.7, y + 1.05)
            art.box(darker(WOOD, 0.3), 0.9, y - 0.8, 5.7, y + 0.8)
            for step in range(11):
                x = 1.05 + 0.425 * step
                art.box(darker(lighter(WOOD, 0.3), 0.025 * step), x, y - 0.8, x + 0.32, y + 0.8)
        art.box(WOOD, -1, -8.25, 1, 8.25)
        art.boxes(lighter(WOOD, 0.3), -1, planks, 1, planks + 0.34)
        rails, posts = np.meshgrid([-1.25, 1.05], np.linspace(-6, 6, 9))
        art.boxes(lighter(_GIRDER, 0.45), rails, posts - 0.12, rails + 0.2, posts + 0.12)
        return art


class Intersection(Scenery):
    varied: ClassVar = {"centre": [anywhere(540, 740), anywhere(335, 385)]}
    scales: ClassVar = (0, 17), (720, 17)

    centre: Point = (640, 360)
    footbridge: Number | None = None
    """The x of a bridge over the west or east arm."""

    def marks(self) -> Mapping[str, float]:
        x, y = self.centre
        return {
            "centre_x": x,
            "centre_y": y,
            "west_stop": x - _STOP_LINE,
            "north_stop": y - _STOP_LINE,
            "east_stop": x + _STOP_LINE,
            "south_stop": y + _STOP_LINE,
            **({} if self.footbridge is None else {"footbridge": self.footbridge}),
        }

    def routes(self) -> Mapping[str, Route]:
        """FROM_TO for each two arms. Each starts at its stop line, which makes timing easy."""
        routes = {}
        for (source, come), (goal, go) in permutations(_ARMS.items(), 2):
            lane_in, lane_out = -0.5j * _CURB * come, 0.5j * _CURB * go
            corner = [] if go == -come else [lane_in + lane_out]
            spots = (_STOP_LINE * come + lane_in, *corner, _STOP_LINE * go + lane_out)
            points = tuple((self.centre[0] + z.real, self.centre[1] + z.imag) for z in spots)
            routes[f"{source}_{goal}"] = Route(points=points, radius=_CURB_RADIUS + _CURB / 2)
        return routes

    def fixtures(self, streams: Streams) -> list[Fixture]:
        if self.footbridge is None:
            return []
        at, outwards = (self.footbridge, self.centre[1]), 180 * (self.footbridge < self.centre[0])
        return [Fixture("footbridge", Footbridge(), at, depth=-1, angle=outwards)]

    def draw(self, art: Layout) -> None:
        art.band(GRASS, -inf, inf)
        art.speckle(GRASS, -240, 960, 36)
        reach = np.abs(np.subtract(art.view, self.centre * 2))
        length = max(reach.max(), 400) + 200
        for color, inset in (
            (darker(GRASS, 0.15), _VERGE - _CURB + 2),
            (PAVEMENT, _VERGE - _CURB),
            (lighter(PAVEMENT, 0.5), 4),
            (darker(ASPHALT, 0.16), 0),
            (ASPHALT, -3),
        ):
            art.polygons(color, _roads(length, inset) + self.centre)
        for quarter in range(4):
            art.place(_arm(length, art.streams("arm", quarter)), self.centre, angle=90 * quarter)
        columns, rows = (
            ceil((min(reach[axis::2].max(), _FARTHEST) + 40 - _LOTS) / _LOT[axis])
            for axis in (0, 1)
        )
        for side_x, side_y, row, column in product((-1, 1), (-1, 1), range(rows), range(columns)):
            self._lot(art, side_x, side_y, column, row)

    def _lot(self, art: Layout, side_x: int, side_y: int, column: int, row: int) -> None:
        rng = art.streams("lot", side_x, side_y, column, row)
        x, y = self.centre
        left, right = sorted(x + side_x * (_LOTS + _LOT[0] * (column + edge)) for edge in (0, 1))
        top, bottom = sorted(y + side_y * (_LOTS + _LOT[1] * (row + edge)) for edge in (0, 1))
        if not art.shows((left, top, right, bottom), reach=90):
            return
        path_end = (top + bottom) / 2 if row else y + side_y * _VERGE
        rng.choice((house, house, house, block, garden))(
            art, (left, top, right, bottom), path_end, rng
        )
        tree_x = (right if side_x > 0 else left) + rng.uniform(-10, 10)
        clear = self.footbridge is None or abs(tree_x - self.footbridge) > 130
        if row == 0 and clear and rng.random() < 0.8:
            crown(art, tree_x, y + side_y * (_VERGE + 26), rng.uniform(27, 36), rng)
        if column == 0 and rng.random() < 0.8:
            tree_y = (top + bottom) / 2 + rng.uniform(-30, 50) * side_y
            crown(art, x + side_x * (_VERGE + 24), tree_y, rng.uniform(25, 33), rng)


def _roads(length: float, outset: float) -> Floats:
    """Both roads about the origin, widened by `outset` beyond their curbs."""
    turn = np.linspace(0, np.pi / 2, 16)
    bend = (_CURB + _CURB_RADIUS) * (1 + 1j) - (_CURB_RADIUS - outset) * 1j * np.exp(-1j * turn)
    half = _CURB + outset
    corner = np.array([length + half * 1j, *bend, half + length * 1j])
    edge = np.concatenate([corner * way for way in _ARMS.values()])
    return np.column_stack([edge.real, edge.imag])


def _arm(length: float, rng: Random) -> Sketch:
    """The markings of the east arm, about the junction's middle."""
    art, length = Sketch(), min(length, _FARTHEST)
    grit = np.random.default_rng(rng.getrandbits(64)).random((int(length / 9), 2))
    x, y = _CURB + 9 * np.arange(len(grit)), (grit[:, 0] - 0.5) * 1.8 * _CURB
    for tone, own in (
        (darker(ASPHALT, 0.1), grit[:, 1] < 0.5),
        (lighter(ASPHALT, 0.1), grit[:, 1] >= 0.5),
    ):
        art.stamps(tone, DOT, x[own], y[own], 1.3)
    x, y = np.meshgrid(np.arange(_CURB + _CURB_RADIUS, length, 26), [-_VERGE, _CURB + 4])
    art.boxes(darker(PAVEMENT, 0.09), x, y, x + 1, y + _VERGE - _CURB - 4)
    stripes = np.linspace(8 - _CURB, _CURB - 17, 7)
    art.boxes(MARKING, _ZEBRA[0], stripes, _ZEBRA[1], stripes + 9)
    art.box(MARKING, _STOP_LINE - 5, 4 - _CURB, _STOP_LINE, 0)
    art.box(MARKING, _STOP_LINE - 5, -1.3, _STOP_LINE + 120, 1.3)
    dashes = np.arange(_STOP_LINE + 150, length, 68)
    art.boxes(MARKING, dashes, -1.3, dashes + 36, 1.3)
    arrow = ((0, 0), (16, -7), (16, -1.7), (46, -1.7), (46, 1.7), (16, 1.7), (16, 7))
    art.stamps(lighter(ASPHALT, 0.65), arrow, _STOP_LINE + 36, -_CURB / 2)
    manhole = rng.uniform(240, 520), rng.uniform(20, 40)
    art.oval(darker(ASPHALT, 0.22), manhole, 7)
    art.oval(darker(ASPHALT, 0.08), manhole, 5)
    return art
