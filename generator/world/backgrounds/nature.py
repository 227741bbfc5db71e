"""Sky, hills, grass and trees, for any outdoor background."""

from collections.abc import Callable
from math import inf
from random import Random

import numpy as np

from generator.base.arrays import Floats
from generator.base.colors import RGB, darker, lighter, mix, rgb
from generator.world.art.outlines import CIRCLE, DOT, cloud
from generator.world.art.palette import GRASS
from generator.world.backgrounds.layout import Layout
from generator.world.sprites.props.bush import Bush
from generator.world.sprites.props.foliage import BLOSSOMS, GREENS
from generator.world.sprites.props.tree import Tree

HAZE = rgb("#dde9e8")
TUFT = ((-0.4, 0), (-0.75, -0.7), (-0.2, -0.3), (0, -1), (0.2, -0.3), (0.7, -0.8), (0.4, 0))
FIR = ((0, -1), (0.12, -0.7), (0.06, -0.7), (0.19, -0.4), (0.11, -0.4), (0.26, 0))
FIR_OUTLINE = np.vstack([FIR, np.multiply(FIR[:0:-1], (-1, 1))])
_SKIES = ("#a9cfe8", "#b2d4e6", "#a6c8e6", "#b7d8e4")


def sky(art: Layout, horizon: float) -> None:
    blue = rgb(art.streams("sky").choice(_SKIES))
    art.band(blue, -inf, 1)
    art.band(blue, 0, horizon + 2, fade_to=HAZE)
    dome = CIRCLE[14:]
    for left, rng in art.cells("clouds", 380, 130):
        x, y = left + rng.uniform(0, 260), rng.uniform(0.14, 0.5) * horizon
        size, white = rng.uniform(20, 36), lighter(blue, 0.8)
        for shift, radius in ((-1.1, 0.65), (0, 1.1), (1.1, 0.8)):
            art.stamps(white, dome, x + shift * size, y, size * radius * rng.uniform(0.85, 1.1))
        art.box(white, x - 2.3 * size, y - 0.3 * size, x + 2.4 * size, y + 0.12 * size, size)


def ridge(
    art: Layout, name: str, color: RGB, y: float, swell: float, foot: float
) -> Callable[[Floats], Floats]:
    """Rolling land about `y`, filled down to `foot`. Returns its crest's y at any x."""
    rng = art.streams(name)
    waves = [(rng.uniform(0.8, 1.2) * span, rng.uniform(0, 7)) for span in (210, 95, 47)]

    def crest(x: Floats) -> Floats:
        rise = [np.sin(x / span + phase) * span / 300 for span, phase in waves]
        return np.asarray(y + swell * np.sum(rise, axis=0))

    art.band(color, y + 1.5 * swell, foot)
    x = art.steps(8)
    if len(x) > 1:
        art.polygons(color, np.vstack([np.c_[x, crest(x)], (x[-1], foot), (x[0], foot)]))
    return crest


def treeline(
    art: Layout, name: str, y: float, height: float, haze: float, firs: float = 0.3
) -> None:
    """A continuous row of distant trees."""
    art.band(mix(darker(rgb(GREENS[2]), 0.2), HAZE, haze), y - 0.55 * height, y)
    for left, rng in art.cells(name, 0.36 * height, 0.5 * height):
        color = mix(darker(rgb(GREENS[2]), rng.uniform(0, 0.14)), HAZE, haze)
        tall = height * rng.uniform(0.7, 1.05)
        if rng.random() < firs:
            art.stamps(color, FIR_OUTLINE, left, y, 1.15 * tall)
        else:
            art.polygons(color, cloud((left, y - 0.48 * tall), 0.38 * height, 0.54 * tall, rng, 12))


def lawn(art: Layout, top: float, bottom: float, scale: float, flowers: bool = True) -> None:
    """Grass with tufts; it goes on below `bottom` until something covers it."""
    art.band(GRASS, top, inf)
    x, y, pick = art.strewn(f"tufts {top:.0f}", top + 0.15 * scale, bottom, 0.8 * scale + 14)
    size = scale * (0.1 + 0.4 * (pick % 0.2))
    for tone, own in ((darker(GRASS, 0.11), pick < 0.55), (lighter(GRASS, 0.2), pick >= 0.55)):
        art.stamps(tone, TUFT, x[own], y[own], size[own])
    for index, petal in enumerate(BLOSSOMS[:3] if flowers else ()):
        own = (pick >= 0.07 * index) & (pick < 0.07 * (index + 1))
        art.stamps(rgb(petal), DOT, x[own], y[own] - size[own], 0.04 * scale)


def any_tree(rng: Random, height: float, conifers: float = 0, haze: float = 0) -> Tree:
    return Tree(
        style="conifer" if rng.random() < conifers else "birch" if rng.random() < 0.25 else "leafy",
        height=height * rng.uniform(0.88, 1.12),
        color=mix(rgb(rng.choice(GREENS)), HAZE, haze),
        variant=rng.randrange(9999),
    )


def any_bush(rng: Random, width: float = 1.8) -> Bush:
    width *= rng.uniform(0.8, 1.25)
    return Bush(
        width=width,
        height=width * rng.uniform(0.48, 0.62),
        color=rgb(rng.choice(GREENS)),
        blossom=rgb(rng.choice(BLOSSOMS)) if rng.random() < 0.35 else None,
        variant=rng.randrange(9999),
    )
