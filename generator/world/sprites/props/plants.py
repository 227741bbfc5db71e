"""Trees, bushes, hedges and planters."""

from collections.abc import Mapping
from random import Random
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from generator.base.colors import RGB, darker, lighter, rgb
from generator.base.fields import Color
from generator.world.art.drawing import XY
from generator.world.art.outlines import CIRCLE, DOT, cloud
from generator.world.art.palette import STONE
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import View
from generator.world.sprites.props.base import ANY_VARIANT, Prop, Variant

GREENS = ("#6fa468", "#7fae69", "#5f9a6c", "#8db56a", "#6b9f75")
BLOSSOMS = ("#f3e9d6", "#eec86a", "#e2a0ae", "#b9a5d6")
BARK = rgb("#80695a")
_BIRCH_BARK = rgb("#e9e5da")
_LEAF = ((-1, 0.3), (-0.4, -0.45), (0.4, -0.6), (1, -0.3), (0.4, 0.45), (-0.4, 0.6))
_LOOKS: Mapping[str, object] = {"color": {"choice": list(GREENS)}, "variant": ANY_VARIANT}


def foliage(art: Sketch, color: RGB, centre: XY, width: float, height: float, rng: Random) -> None:
    """A mass of leaves, lit from the upper left."""
    (x, y), a, b = centre, width / 2, height / 2
    art.polygons(darker(color, 0.15), cloud(centre, a, b, rng, 11))
    art.polygons(color, cloud((x - 0.08 * a, y - 0.13 * b), 0.86 * a, 0.8 * b, rng))
    light = lighter(color, 0.17)
    art.polygons(light, cloud((x - 0.3 * a, y - 0.4 * b), 0.44 * a, 0.38 * b, rng, 7))
    across, down = _spiral(12, rng)
    art.stamps(light, _LEAF, x + 0.72 * a * across, y + 0.7 * b * down, 0.06 * min(a, b))


def _spiral(count: int, rng: Random) -> tuple[np.ndarray, np.ndarray]:
    """Points spread evenly over the unit disc."""
    turn = rng.uniform(0, 6) + 2.4 * np.arange(count)
    reach = np.sqrt((np.arange(count) + 0.5) / count)
    return reach * np.cos(turn), reach * np.sin(turn)


class Tree(Prop):
    varied: ClassVar[Mapping[str, object]] = {**_LOOKS, "height": {"between": [5.0, 6.5]}}

    kind: Literal["tree"]
    view: Literal["side", "top"] = "side"
    style: Literal["leafy", "birch", "conifer"] = "leafy"
    height: Annotated[float, Field(strict=True, ge=1, le=40)] = 5.5
    color: Color = rgb(GREENS[0])
    variant: Variant = 0

    @property
    def seen_from(self) -> View:
        return self.view

    @property
    def footprint(self) -> tuple[float, float]:
        side = self.height * (0.7 if self.view == "top" else 0.16)
        return side, side

    def sketch(self) -> Sketch:
        art, rng = Sketch(), Random(self.variant)
        if self.view == "top":
            self._crown_from_above(art, rng)
        elif self.style == "conifer":
            self._conifer(art, rng)
        else:
            self._broadleaf(art, rng)
        return art

    def _crown_from_above(self, art: Sketch, rng: Random) -> None:
        width = 0.7 * self.height
        if self.style != "conifer":
            foliage(art, self.color, (0, 0), width, width, rng)
            return
        star = CIRCLE * np.tile([1, 0.76], 14)[:, None] * width / 2
        for size, shade in ((1, 0.3), (0.7, 0.18), (0.38, 0.06)):
            shift = (size - 1) * width / 20
            art.stamps(darker(self.color, shade), star, shift, shift, size)

    def _conifer(self, art: Sketch, rng: Random) -> None:
        h, spread = self.height, self.height * rng.uniform(0.22, 0.27)
        art.box(darker(BARK, 0.1), -0.022 * h, -0.2 * h, 0.022 * h, 0)
        lit = [(0, 0), (-0.45, 0.58), (-1, 0.95), (-0.6, 0.94), (-0.5, 1.02), (-0.15, 0.97)]
        bough = np.array([*lit, (0, 1.04), *[(-x, y) for x, y in lit[:0:-1]]])
        for tier in range(5):
            size, top = (spread * (1 - 0.17 * tier), h * (0.32 - 0.02 * tier)), 0.44 + 0.14 * tier
            art.stamps(darker(self.color, 0.3 - 0.02 * tier), bough * size, 0, -top * h)
            sunny = np.array([*lit, (0, 1.04), (0.15, 0.8)]) * size
            art.stamps(darker(self.color, 0.17 - 0.025 * tier), sunny, 0, -top * h)

    def _broadleaf(self, art: Sketch, rng: Random) -> None:
        h, birch = self.height, self.style == "birch"
        bark, r = (_BIRCH_BARK, 0.019 * h) if birch else (BARK, 0.025 * h)
        width = h * (rng.uniform(0.42, 0.5) if birch else rng.uniform(0.58, 0.7))
        side = rng.choice((-1, 1))
        trunk = ((-1.4 * r, 0), (-r, -0.05 * h), (-0.6 * r, -0.6 * h), (0.6 * r, -0.6 * h))
        art.polygon(bark, *trunk, (r, -0.05 * h), (1.4 * r, 0))
        art.polygon(darker(bark), (0.3 * r, 0), (0, -0.6 * h), trunk[3], (r, -0.05 * h), (r, 0))
        for way, fork in ((side, 0.27), (-side, 0.33)):
            tip = (way * 0.24 * width, -0.52 * h)
            art.polygon(darker(bark, 0.1), (0, -fork * h), tip, (0, -(fork + 0.05) * h))
        if birch:
            scar = -h * np.array([0.05, 0.11, 0.16, 0.23])
            left = r * np.array([-0.9, 0, -0.8, -0.1])
            art.boxes(darker(bark, 0.6), left, scar, left + 0.9 * r, scar + 0.008 * h)
        foliage(art, self.color, (0, -0.73 * h), 0.86 * width, 0.55 * h, rng)
        for way, level in ((-side, 0.58), (side, 0.52)):
            tone = darker(self.color, 0.07) if way > 0 else self.color
            foliage(art, tone, (way * 0.24 * width, -level * h), 0.58 * width, 0.3 * h, rng)


class Bush(Prop):
    varied: ClassVar[Mapping[str, object]] = _LOOKS

    kind: Literal["bush"]
    width: Annotated[float, Field(strict=True, ge=0.3, le=12)] = 1.8
    height: Annotated[float, Field(strict=True, ge=0.2, le=6)] = 1.1
    color: Color = rgb(GREENS[0])
    blossom: Color | None = None
    variant: Variant = 0

    @property
    def footprint(self) -> tuple[float, float]:
        return self.width, self.width / 2

    def sketch(self) -> Sketch:
        art, rng, w, h = Sketch(), Random(self.variant), self.width, self.height
        art.box(darker(self.color, 0.15), -0.44 * w, -0.4 * h, 0.44 * w, 0, 0.15 * h)
        foliage(art, self.color, (rng.uniform(-0.1, 0.1) * w, -0.53 * h), 0.68 * w, 0.96 * h, rng)
        for way in (-1, 1):
            low = h * rng.uniform(0.55, 0.72)
            foliage(art, self.color, (way * 0.25 * w, -0.52 * low), 0.5 * w, low, rng)
        if self.blossom:
            x, y = _spiral(13, rng)
            art.stamps(self.blossom, DOT, 0.36 * w * x, h * (0.3 * y - 0.45), 0.04 * min(w, h))
        return art


class Hedge(Prop):
    """Clipped, and opaque down to the ground."""

    varied: ClassVar[Mapping[str, object]] = _LOOKS

    kind: Literal["hedge"]
    width: Annotated[float, Field(strict=True, ge=0.5, le=100)] = 4
    height: Annotated[float, Field(strict=True, ge=0.4, le=6)] = 1.2
    color: Color = rgb(GREENS[2])
    variant: Variant = 0

    @property
    def footprint(self) -> tuple[float, float]:
        return self.width, 0.8

    def sketch(self) -> Sketch:
        art, half, h = Sketch(), self.width / 2, self.height
        noise = np.random.default_rng(self.variant)
        x = np.linspace(0.1 - half, half - 0.1, 6 * round(self.width * 2.5) + 1)
        scallops = 0.06 * np.abs(np.sin(np.arange(len(x)) * np.pi / 6))
        art.box(darker(self.color, 0.15), -half, 0.06 - h, half, 0, 0.12)
        for color, depth in ((self.color, 0.75 * h), (lighter(self.color, 0.17), 0.2 * h)):
            top = np.column_stack([x, 0.06 - h - scallops])
            hem = np.column_stack([x, depth - h + scallops])
            art.polygons(color, np.vstack([top, hem[::-1]]))
        grid = np.meshgrid(x[2:-2:5], np.arange(0.32 * h, 0.9 * h - 0.05, 0.27) - h)
        leaf_x, leaf_y = np.array(grid) + noise.uniform(-0.07, 0.07, (2, *grid[0].shape))
        art.stamps(lighter(self.color, 0.14), _LEAF, leaf_x, leaf_y, 0.05)
        return art


class Planter(Prop):
    varied: ClassVar[Mapping[str, object]] = {**_LOOKS, "blossom": {"choice": list(BLOSSOMS)}}

    kind: Literal["planter"]
    width: Annotated[float, Field(strict=True, ge=0.5, le=8)] = 1.6
    color: Color = rgb(GREENS[0])
    blossom: Color | None = rgb(BLOSSOMS[0])
    variant: Variant = 0

    @property
    def footprint(self) -> tuple[float, float]:
        return self.width, 0.7

    def sketch(self) -> Sketch:
        art, half = Sketch(), self.width / 2
        plant = Bush(
            kind="bush",
            width=self.width,
            height=0.7,
            color=self.color,
            blossom=self.blossom,
            variant=self.variant,
        )
        art.place(plant.sketch(), (0, -0.4))
        art.box(darker(STONE, 0.18), 0.04 - half, -0.48, half - 0.04, 0, 0.05)
        art.box(STONE, 0.04 - half, -0.36, half - 0.18, 0, 0.04)
        art.box(lighter(STONE, 0.35), -half, -0.52, half, -0.41, 0.03)
        return art
