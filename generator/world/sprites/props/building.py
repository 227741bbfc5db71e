"""Landmark buildings, with detail enough for a close zoom. Each is drawn 20 m tall, then scaled."""

from typing import Annotated, ClassVar, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from generator.base.colors import RGB, darker, lighter, rgb
from generator.base.fields import Color, ranging
from generator.world.art.outlines import CIRCLE
from generator.world.art.palette import CHALK, IRON, PANE, STONE, WOOD, one_of
from generator.world.art.sketch import Sketch
from generator.world.sprites.props.base import Prop

Style = Literal["clock_tower", "town_hall", "lighthouse"]
_HEIGHT = 20
_WIDTHS = {"clock_tower": 7.6, "town_hall": 19.0, "lighthouse": 7.6}
_GOLD = rgb("#efc453")
_DARK_PANE = darker(PANE, 0.45)
_DOME = np.vstack([CIRCLE[14:], CIRCLE[:1]])


class Building(Prop):
    varied: ClassVar = {
        "style": one_of(*get_args(Style)),
        "color": one_of("#c8503c", "#d9822f", "#b8434f", "#3f74b5"),
        "roof": one_of("#2f8576", "#3d4a63", "#5a3f4a"),
    }

    style: Style = "clock_tower"
    height: Annotated[float, ranging(4, 200)] = 20
    color: Color = rgb("#c8503c")
    roof: Color = rgb("#2f8576")

    @property
    def footprint(self) -> tuple[float, float]:
        scale = self.height / _HEIGHT
        return _WIDTHS[self.style] * scale, 6 * scale

    def sketch(self) -> Sketch:
        art, half = Sketch(), _WIDTHS[self.style] / 2
        styles = {"clock_tower": self._tower, "town_hall": self._hall, "lighthouse": self._beacon}
        styles[self.style](art)
        art.box(STONE, -half, -0.6, half, 0)
        _arches(art, CHALK, 0, -0.6, 2.0, 3.0)
        _arches(art, darker(WOOD, 0.35), 0, -0.6, 1.5, 2.7)
        art.box(darker(WOOD, 0.6), -0.03, -3.28, 0.03, -0.6)
        art.stamps(_GOLD, CIRCLE, [-0.16, 0.16], -1.7, 0.06)
        for step in range(3):
            reach, top = 1.2 + 0.25 * step, 0.2 * step - 0.6
            art.box(lighter(STONE, 0.5 - 0.18 * step), -reach, top, reach, top + 0.2)
        return art.scaled(self.height / _HEIGHT)

    def _tower(self, art: Sketch) -> None:
        self._storey(art, 2.8, -15.2, -4.4)
        self._storey(art, 3.5, -4.6, 0)
        _cornice(art, 3.1, -10.4)
        _windows(art, np.array([-1.1, 1.1]), -5.6, 1.0, 1.7)
        _windows(art, np.array([-1.1, 1.1]), -8.0, 1.0, 1.7)
        _windows(art, np.array([-2.05, 2.05]), -1.6, 0.6, 1.6)
        _clock(art, -12.6, 1.7)
        self._spire(art, 3.3, -15.2)
        _windows(art, np.zeros(1), -15.8, 0.6, 1.1)

    def _hall(self, art: Sketch) -> None:
        art.polygon(self.roof, (-9.5, -8), (-7.6, -11), (7.6, -11), (9.5, -8))
        art.polygon(darker(self.roof), (6.9, -8), (7.6, -11), (9.5, -8))
        courses = np.arange(-10.6, -8, 0.45)
        art.boxes(darker(self.roof, 0.15), -7.6, courses, 7.2, courses + 0.06)
        self._storey(art, 9.1, -8, 0)
        _cornice(art, 9.2, -4.3)
        bays = np.array([-7.5, -5.6, -3.7, 3.7, 5.6, 7.5])
        for sill in (-1.5, -5.1):
            _windows(art, bays, sill, 1.0, 2.0)
        _windows(art, bays[[1, 4]], -8.8, 0.8, 1.2)
        self._storey(art, 2.4, -15.6, 0)
        _cornice(art, 2.6, -11.2)
        _windows(art, np.array([-0.8, 0.8]), -8.4, 0.8, 1.8)
        _windows(art, np.zeros(1), -4.6, 1.4, 2.7)
        _railing(art, CHALK, 1.6, -4.3)
        _clock(art, -13.2, 1.4)
        self._spire(art, 2.8, -15.6)

    def _beacon(self, art: Sketch) -> None:
        levels = np.linspace(0, -14.5, 6)
        reach = np.linspace(3.4, 2.1, 6)
        for band in range(5):
            color = CHALK if band % 2 else self.color
            (low, high), (wide, slim) = levels[band : band + 2], reach[band : band + 2]
            for tone, left in ((color, -1), (darker(color, 0.17), 0.5)):
                art.polygon(
                    tone, (left * wide, low), (left * slim, high), (slim, high), (wide, low)
                )
        for sill in (-6.3, -9.3, -12.1):
            _windows(art, np.zeros(1), sill, 0.8, 1.5)
        art.box(IRON, -1.7, -17.8, 1.7, -14.8)
        panes = np.array([-1.55, -0.48, 0.59])
        art.boxes(lighter(_GOLD, 0.55), panes, -17.5, panes + 0.96, -15.6)
        art.oval(_GOLD, (0, -16.6), 0.42, 0.6)
        art.polygon(darker(CHALK), (-2.1, -14.1), (-2.9, -14.8), (2.9, -14.8), (2.1, -14.1))
        _railing(art, IRON, 3.0, -14.9)
        art.stamps(darker(self.roof), _DOME * (2.0, 1.7), 0, -17.7)
        art.stamps(self.roof, _DOME * (1.6, 1.6), -0.35, -17.7)
        art.box(darker(self.roof), -2.2, -17.85, 2.2, -17.6, 0.1)
        art.oval(_GOLD, (0, -19.65), 0.35)

    def _storey(self, art: Sketch, half: float, top: float, bottom: float) -> None:
        """Brickwork with corner stones, under a cornice."""
        art.box(self.color, -half, top, half, bottom)
        x, y = np.meshgrid(
            np.arange(0.6 - half, half - 1.2, 0.6), np.arange(top, bottom - 0.3, 0.3)
        )
        x[::2] += 0.3
        pick = np.random.default_rng(0).random(x.shape)
        for tone, own in (
            (darker(self.color, 0.1), pick < 0.18),
            (lighter(self.color, 0.1), pick > 0.85),
        ):
            art.boxes(tone, x[own], y[own], x[own] + 0.52, y[own] + 0.22)
        art.box(darker(self.color), half - 0.75, top, half, bottom)
        art.box(darker(self.color), -half, top, half, top + 0.6)
        y = np.arange(top + 0.3, bottom - 0.5, 0.55)
        depth = 0.35 + 0.22 * (np.arange(len(y)) % 2)
        art.boxes(CHALK, -half, y, depth - half, y + 0.47)
        art.boxes(darker(CHALK), half - depth, y, half, y + 0.47)
        _cornice(art, half + 0.3, top)

    def _spire(self, art: Sketch, half: float, eaves: float) -> None:
        art.polygon(
            self.roof,
            (-half, eaves),
            (-0.5 * half, eaves - 1.3),
            (0, -19.6),
            (0.5 * half, eaves - 1.3),
            (half, eaves),
        )
        art.polygon(
            darker(self.roof),
            (0.4 * half, eaves),
            (0.2 * half, eaves - 1.3),
            (0, -19.6),
            (0.5 * half, eaves - 1.3),
            (half, eaves),
        )
        art.oval(_GOLD, (0, -19.65), 0.35)


def _arches(
    art: Sketch, color: RGB, x: ArrayLike, sill: float, width: float, height: float
) -> None:
    half = width / 2
    art.stamps(
        color, np.vstack([_DOME * half + (0, half - height), [(half, 0), (-half, 0)]]), x, sill
    )


def _windows(art: Sketch, x: np.ndarray, sill: float, width: float, height: float) -> None:
    _arches(art, CHALK, x, sill, width + 0.3, height + 0.15)
    _arches(art, _DARK_PANE, x, sill, width, height)
    art.boxes(CHALK, x - 0.035, sill - height, x + 0.035, sill)
    art.boxes(CHALK, x - width / 2, sill - 0.6 * height, x + width / 2, sill - 0.6 * height + 0.07)
    art.boxes(CHALK, x - width / 2 - 0.25, sill, x + width / 2 + 0.25, sill + 0.16)


def _cornice(art: Sketch, half: float, top: float) -> None:
    teeth = np.arange(0.35 - half, half - 0.45, 0.4)
    art.boxes(darker(CHALK, 0.12), teeth, top + 0.25, teeth + 0.2, top + 0.45)
    art.box(CHALK, -half, top - 0.05, half, top + 0.28, 0.06)


def _railing(art: Sketch, color: RGB, half: float, floor: float) -> None:
    bars = np.linspace(0.1 - half, half - 0.1, round(half * 6))
    art.boxes(color, bars - 0.04, floor - 0.9, bars + 0.04, floor)
    art.box(color, -half, floor - 0.98, half, floor - 0.87)
    art.box(color, -half, floor - 0.05, half, floor + 0.22)


def _clock(art: Sketch, y: float, radius: float) -> None:
    art.oval(_GOLD, (0, y), radius)
    art.oval(CHALK, (0, y), 0.87 * radius)
    hours = np.arange(12) * np.pi / 6
    x, down = 0.71 * radius * np.cos(hours), 0.71 * radius * np.sin(hours)
    art.stamps(IRON, CIRCLE, x, y + down, 0.05 * radius)
    art.line(
        IRON,
        0.09 * radius,
        (-0.35 * radius, y - 0.24 * radius),
        (0, y),
        (0.5 * radius, y - 0.34 * radius),
    )
