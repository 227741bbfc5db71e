"""A row of shop and house fronts. Each is drawn in metres from its lower left corner."""

from random import Random

import numpy as np

from generator.base.arrays import Floats
from generator.base.colors import RGB, darker, lighter, mix, rgb
from generator.world.art.outlines import CIRCLE, DOT
from generator.world.art.palette import CHALK, IRON, PANE, SHADOW, STONE
from generator.world.art.sketch import Sketch
from generator.world.backgrounds.layout import Layout
from generator.world.backgrounds.nature import any_tree, sky, treeline
from generator.world.sprites.props.foliage import BLOSSOMS, GREENS
from generator.world.sprites.props.hedge import Hedge

WALLS = tuple(
    map(
        rgb,
        ("#e8d9bd", "#d9ae98", "#bccbd0", "#e6cf9f", "#c3cdb4", "#e9e2d6", "#cfb9b4", "#c79c88"),
    )
)
ROOFS = tuple(map(rgb, ("#a9786a", "#7b8494", "#8f7f7a", "#b58a72")))
_TRIMS = tuple(map(rgb, ("#5f8a80", "#66809f", "#a9746c", "#b99a5c", "#7d7592", "#667080")))
_GROUND_FLOOR, _STOREY, _LOT = 3.4, 2.5, 6.6


def town(art: Layout, ground: float, scale: float) -> None:
    """Sky, and fronts standing on `ground` with a garden here and there."""
    sky(art, ground)
    treeline(art, "gardens", ground - 0.6 * scale, 3 * scale, 0.45)
    lot, row = _LOT * scale, art.streams("row")
    shift, walls, garden = row.uniform(0, lot), row.sample(WALLS, len(WALLS)), row.randrange(6)

    def edge(index: int) -> float:
        return index * lot - shift + art.streams("lot", index).uniform(-0.8, 0.8) * scale

    lots = [(index, edge(index), edge(index + 1)) for index in art.indices(lot, 1.5 * lot)]
    lots = [(i, a, b) for i, a, b in lots if b + scale > art.view[0] and a - scale < art.view[2]]
    for index, left, right in sorted(lots, key=lambda lot: lot[0] % 6 != garden):
        rng, width = art.streams("front", index), (right - left) / scale
        if index % 6 == garden:
            art.stand(any_tree(rng, 5.6, 0.3), (left + right) / 2, ground - 4, scale)
            art.stand(
                Hedge(width=width, color=rgb(GREENS[4])),
                (left + right) / 2,
                ground,
                scale,
            )
        else:
            art.place(_front(rng, width, walls[index % len(walls)]), (left, ground), scale)
    art.styled(opacity=0.12).box(
        SHADOW, art.view[0] - 2, ground, art.view[2] + 2, ground + 0.12 * scale
    )


def _front(rng: Random, width: float, wall: RGB) -> Sketch:
    art, trim = Sketch(), rng.choice(_TRIMS)
    storeys = rng.choice((0, 1, 1, 1, 1, 2))
    top = -_GROUND_FLOOR - storeys * _STOREY - 0.3
    art.box(wall, 0, top, width, 0)
    x, y = np.meshgrid(np.arange(0.2, width - 0.7, 0.42), np.arange(top + 0.3, -0.5, 0.19))
    x[::2] += 0.21
    laid = np.random.default_rng(rng.getrandbits(32)).random(x.shape) < rng.choice((0.04, 0.14))
    art.boxes(darker(wall, 0.06), x[laid], y[laid], x[laid] + 0.36, y[laid] + 0.13)
    art.box(darker(wall, 0.12), width - 0.12, top, width, 0)
    art.box(darker(mix(wall, STONE, 0.6), 0.1), 0, -0.4, width, 0)
    _roof(art, rng, width, top, wall)
    count = 3 if width < 7.2 else 4
    bays, shutters = (np.arange(count) + 0.5) * width / count, rng.random() < 0.4
    for storey in range(storeys):
        sill = -_GROUND_FLOOR - storey * _STOREY - 0.7
        _windows(art, rng, bays, sill, wall, trim if shutters else None)
    if storeys:
        art.box(lighter(wall, 0.5), 0, -_GROUND_FLOOR - 0.14, width, -_GROUND_FLOOR)
    if rng.random() < 0.7:
        _shop(art, rng, width, trim)
    else:
        door = rng.randrange(count)
        _windows(art, rng, np.delete(bays, door), -1.0, wall, trim if shutters else None)
        _door(art, bays[door], trim)
        art.box(darker(trim), bays[door] - 0.8, -2.55, bays[door] + 0.8, -2.4, 0.05)
    return art


def _roof(art: Sketch, rng: Random, width: float, top: float, wall: RGB) -> None:
    tiles, style, middle = rng.choice(ROOFS), rng.choice(("flat", "pitched", "gable")), width / 2
    if style == "gable":
        peak = top - 0.24 * width
        art.polygon(wall, (0, top + 0.02), (middle, peak), (width, top + 0.02))
        art.line(tiles, 0.26, (0.05, top), (middle, peak), (width - 0.05, top))
        art.oval(CHALK, (middle, top - 0.45), 0.38)
        art.oval(darker(PANE, 0.1), (middle, top - 0.45), 0.28)
        return
    if style == "pitched":
        chimney = rng.uniform(1, width - 1.6)
        art.box(darker(wall, 0.15), chimney, top - 1.9, chimney + 0.55, top)
        art.box(darker(tiles), chimney - 0.07, top - 2, chimney + 0.62, top - 1.86)
        art.polygon(
            tiles, (-0.1, top), (0.5, top - 1.3), (width - 0.5, top - 1.3), (width + 0.1, top)
        )
        rise = np.arange(0.3, 1.2, 0.25)
        art.boxes(
            darker(tiles, 0.12), rise * 0.46, top - rise, width - rise * 0.46, top - rise + 0.04
        )
    else:
        art.box(wall, 0, top - 0.5, width, top)
        art.box(darker(wall), -0.05, top - 0.6, width + 0.05, top - 0.48)
    teeth = np.arange(0.15, width - 0.2, 0.4)
    art.boxes(darker(wall, 0.14), teeth, top, teeth + 0.18, top + 0.24)
    art.box(lighter(wall, 0.55), -0.1, top - 0.08, width + 0.1, top + 0.1)


def _windows(
    art: Sketch, rng: Random, x: Floats, sill: float, wall: RGB, shutter: RGB | None
) -> None:
    top = sill - 1.35
    if shutter:
        art.boxes(lighter(shutter, 0.2), x - 0.8, top, x + 0.8, sill)
    art.boxes(CHALK, x - 0.5, top - 0.07, x + 0.5, sill)
    art.boxes(PANE, x - 0.42, top, x + 0.42, sill - 0.06)
    art.stamps(lighter(PANE, 0.25), ((-0.42, 0), (0.3, 0), (-0.42, 1)), x, top)
    blinds = np.array([rng.choice((0.08, 0.08, 0.4, 0.7)) for _ in x])
    art.boxes(mix(wall, CHALK, 0.5), x - 0.42, top, x + 0.42, top + blinds)
    art.boxes(CHALK, x - 0.025, top, x + 0.025, sill)
    art.boxes(CHALK, x - 0.42, top + 0.42, x + 0.42, top + 0.47)
    art.boxes(darker(wall, 0.18), x - 0.57, sill, x + 0.57, sill + 0.09)
    if rng.random() < 0.35:
        plants = x[:, None] + np.linspace(-0.36, 0.36, 4)
        art.stamps(rgb(GREENS[0]), DOT * (1, 1.3), plants, sill - 0.08, 0.12)
        art.stamps(rgb(rng.choice(BLOSSOMS)), DOT, plants + 0.02, sill - 0.15, 0.05)
        art.boxes(ROOFS[0], x - 0.5, sill - 0.03, x + 0.5, sill + 0.16)


def _door(art: Sketch, x: float, color: RGB) -> None:
    art.box(CHALK, x - 0.58, -2.28, x + 0.58, 0)
    art.box(darker(color, 0.1), x - 0.48, -2.18, x + 0.48, -0.08)
    art.box(PANE, x - 0.32, -2, x + 0.32, -1.1, 0.04)
    art.box(darker(color, 0.25), x - 0.32, -0.85, x + 0.32, -0.28)
    art.oval(CHALK, (x + 0.38, -1), 0.04)
    art.box(STONE, x - 0.68, -0.09, x + 0.68, 0)


def _shop(art: Sketch, rng: Random, width: float, trim: RGB) -> None:
    door, left, right = rng.choice(((1.05, 1.9, width - 0.55), (width - 1.05, 0.55, width - 1.9)))
    art.box(lighter(trim, 0.15), 0.3, -3.2, width - 0.3, 0)
    art.box(trim, 0.2, -3.25, width - 0.2, -2.7, 0.04)
    art.stamps(
        lighter(trim, 0.7),
        CIRCLE[::7],
        width / 2 + np.array([-0.4, 0, 0.4]),
        -2.98,
        [0.08, 0.15, 0.08],
    )
    _door(art, door, trim)
    art.styled(fade_to=lighter(PANE, 0.25)).box(darker(PANE, 0.2), left, -2.4, right, -0.6)
    jar = (
        (-0.1, 0),
        (-0.13, -0.2),
        (-0.05, -0.3),
        (-0.05, -0.38),
        (0.05, -0.38),
        (0.05, -0.3),
        (0.13, -0.2),
        (0.1, 0),
    )
    ware = rng.choice(
        (np.array(jar), np.array([(-0.12, 0), (-0.12, -0.3), (0.12, -0.3), (0.12, 0)]))
    )
    spots = np.arange(left + 0.25, right - 0.15, 0.36)
    for shelf in (-0.7, -1.35):
        for turn, color in enumerate(rng.sample(WALLS, 2)):
            art.stamps(
                color, ware, spots[turn::2], shelf, [rng.uniform(0.7, 1.15) for _ in spots[turn::2]]
            )
        art.box(lighter(IRON, 0.6), left, shelf, right, shelf + 0.04)
    posts = np.linspace(left, right, 4)
    art.boxes(trim, posts - 0.035, -2.4, posts + 0.035, -0.6)
    art.boxes(trim, posts[:-1] + 0.1, -0.46, posts[1:] - 0.1, -0.14)
    if rng.random() < 0.75:
        edges = np.linspace(left - 0.15, right + 0.15, 2 * round((right - left) * 1.4) + 2)
        x, wide = (edges[1:] + edges[:-1]) / 2, edges[1] - edges[0]
        strip = np.vstack([CIRCLE[:15] * (wide / 2, 0.13), [(-wide / 2, -0.6), (wide / 2, -0.6)]])
        art.box(darker(PANE, 0.4), left, -2.4, right, -1.9)
        art.stamps(lighter(trim, 0.12), strip, x[::2], -2.15)
        art.stamps(rng.choice((CHALK, CHALK, lighter(trim, 0.35))), strip, x[1::2], -2.15)
        art.styled(opacity=0.1).box(SHADOW, edges[0], -2.75, edges[-1], -2.3)
