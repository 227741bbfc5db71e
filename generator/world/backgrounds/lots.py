"""Town lots seen from above: houses, flat roofs and gardens. Sizes are in stage pixels."""

from random import Random

import numpy as np

from generator.base.colors import darker, lighter, rgb
from generator.world.art.drawing import Bounds
from generator.world.art.outlines import DOT, cloud
from generator.world.art.palette import CHALK, GRASS, PANE, PAVEMENT, SHADOW, STONE, ZINC
from generator.world.art.sketch import Sketch
from generator.world.sprites.props.foliage import BLOSSOMS, GREENS, foliage
from generator.world.sprites.props.tree import Tree

_TILES = ("#b9806c", "#a8746a", "#c4957a", "#7f8a99", "#8c8586")
_FELTS = ("#b9bcc0", "#c6c0b4", "#a9b2b8")
_SOLAR = rgb("#5d7496")
_WATER = rgb("#9cc6d8")


def crown(art: Sketch, x: float, y: float, radius: float, rng: Random) -> None:
    tree = Tree(
        view="top",
        style="conifer" if rng.random() < 0.15 else "leafy",
        height=10,
        color=darker(rgb(rng.choice(GREENS)), 0.08),
        variant=rng.randrange(9999),
    )
    art.styled(opacity=0.2, blur=2).polygons(
        SHADOW, cloud((x + 0.25 * radius, y + 0.25 * radius), radius, radius, rng)
    )
    art.place(tree.sketch(), (x, y), 2 * radius / tree.footprint[0])


def house(art: Sketch, lot: Bounds, pavement_y: float, rng: Random) -> None:
    """A hipped roof, and a path from it to the pavement."""
    left, top, right, bottom = np.add(lot, [rng.uniform(8, 20) * way for way in (1, 1, -1, -1)])
    x, y = rng.uniform(left + 30, right - 30), (top + bottom) / 2
    art.box(lighter(PAVEMENT, 0.1), x - 9, min(y, pavement_y), x + 9, max(y, pavement_y))
    art.styled(opacity=0.22, blur=2).box(SHADOW, left + 4, top + 4, right + 11, bottom + 11)
    tiles, hip = rgb(rng.choice(_TILES)), 0.36 * min(right - left, bottom - top)
    art.box(darker(tiles, 0.3), left - 2, top - 2, right + 2, bottom + 2)
    west, east = (left + hip, y), (right - hip, y)
    slopes = (
        (lighter(tiles, 0.16), (left, top), (right, top), east, west),
        (lighter(tiles, 0.05), (left, bottom), (left, top), west, west),
        (darker(tiles, 0.1), (right, bottom), (left, bottom), west, east),
        (darker(tiles, 0.19), (right, top), (right, bottom), east, east),
    )
    up = np.linspace(0.1, 0.9, 8)[:, None]
    for tone, *corners in slopes:
        art.polygon(tone, *corners)
        a, b, c, d = np.array(corners)
        ends = ((a, d, up), (b, c, up), (b, c, up + 0.018), (a, d, up + 0.018))
        courses = [eave + (ridge - eave) * share for eave, ridge, share in ends]
        art.polygons(darker(tone, 0.09), np.stack(courses, axis=1))
    art.line(lighter(tiles, 0.3), 2.5, west, east)
    x = rng.uniform(west[0], east[0] - 12)
    art.styled(opacity=0.25, blur=1).box(SHADOW, x + 3, y - 24, x + 18, y - 8)
    art.box(STONE, x, y - 27, x + 13, y - 13)
    art.box(darker(STONE, 0.6), x + 3.5, y - 23.5, x + 9.5, y - 16.5)
    panes = (left + right) / 2 + np.array([-24, 8])[: rng.randint(0, 2)]
    art.boxes(darker(CHALK, 0.15), panes, y + 20, panes + 16, y + 40)
    art.boxes(darker(PANE), panes + 2, y + 22, panes + 14, y + 38)


def block(art: Sketch, lot: Bounds, pavement_y: float, rng: Random) -> None:
    """A flat roof with solar panels and fans, behind a forecourt."""
    left, top, right, bottom = np.add(lot, (8, 8, -8, -8))
    felt = rgb(rng.choice(_FELTS))
    court = min(top, pavement_y), max(bottom, pavement_y)
    art.box(lighter(PAVEMENT, 0.1), left + 50, court[0], right - 50, court[1])
    art.styled(opacity=0.22, blur=2).box(SHADOW, left + 4, top + 4, right + 13, bottom + 13)
    art.box(lighter(felt, 0.5), left, top, right, bottom)
    art.box(darker(felt, 0.18), left + 5, top + 5, right - 5, bottom - 5)
    art.box(felt, left + 9, top + 9, right - 5, bottom - 5)
    panels, fans = rng.sample((top + 18, bottom - 72), 2)
    x, y = np.meshgrid(np.arange(left + 18, right - 30, 17)[: rng.randint(4, 9)], [0, 29])
    art.boxes(lighter(ZINC, 0.5), x, y + panels, x + 16, y + panels + 24)
    art.boxes(_SOLAR, x + 1, y + panels + 1, x + 15, y + panels + 23)
    for index in range(rng.randint(1, 3)):
        x0, y0 = right - 42 - 34 * index, fans + 18
        art.styled(opacity=0.25, blur=1).box(SHADOW, x0 + 3, y0 + 3, x0 + 28, y0 + 28)
        art.box(lighter(ZINC, 0.55), x0, y0, x0 + 24, y0 + 24, 2)
        art.oval(darker(ZINC, 0.25), (x0 + 12, y0 + 12), 8.5)
        art.oval(ZINC, (x0 + 12, y0 + 12), 3)


def garden(art: Sketch, lot: Bounds, pavement_y: float, rng: Random) -> None:
    """A pond or a flower bed, between shrubs and trees."""
    left, top, right, bottom = lot
    x, y = (left + right) / 2, (top + bottom) / 2
    art.box(lighter(PAVEMENT, 0.1), x - 7, min(y, pavement_y), x + 7, max(y, pavement_y))
    art.oval(lighter(PAVEMENT, 0.1), (x, y), 48)
    if rng.random() < 0.5:
        for tone, radius in ((darker(STONE, 0.1), 34), (_WATER, 30), (lighter(_WATER, 0.4), 12)):
            art.oval(tone, (x, y), radius)
        art.oval(CHALK, (x, y), 4)
    else:
        art.oval(darker(GRASS, 0.25), (x, y), 33)
        turn, reach = 2.4 * np.arange(40), 4.6 * np.sqrt(np.arange(40) + 0.5)
        flowers = x + reach * np.cos(turn), y + reach * np.sin(turn)
        art.stamps(rgb(rng.choice(BLOSSOMS)), DOT, *flowers, 2.6)
    for across in (left + 34, right - 34):
        for down in (top + 26, bottom - 26):
            if rng.random() < 0.55:
                crown(art, across, down, rng.uniform(27, 36), rng)
            else:
                foliage(art, darker(rgb(rng.choice(GREENS)), 0.1), (across, down), 30, 30, rng)
