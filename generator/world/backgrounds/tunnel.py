"""A country road that runs through a hill."""

from collections.abc import Mapping
from random import Random
from typing import Annotated, ClassVar

import numpy as np
import shapely

from generator.base.colors import darker, lighter, mix, rgb
from generator.base.fields import ranging
from generator.base.seeds import Streams
from generator.world.art.drawing import Drawing
from generator.world.art.palette import ASPHALT, GRASS, MARKING, STONE, ZINC, anywhere
from generator.world.art.sketch import Sketch
from generator.world.backgrounds.base import Fixture
from generator.world.backgrounds.layout import Layout
from generator.world.backgrounds.nature import (
    HAZE,
    TUFT,
    any_bush,
    any_tree,
    lawn,
    ridge,
    sky,
    treeline,
)
from generator.world.backgrounds.scenery import Scenery, across
from generator.world.routes import Route
from generator.world.sprites.base import Pose, Sprite

_FAR_EDGE, _NEAR_EDGE = 478, 566
_LANES = {"far_lane": 508.0, "near_lane": 552.0}
_MOUTH = 64  # how far a portal's far pier stands beyond its near one
_SLOPE = darker(GRASS, 0.08)
_DARK = rgb("#262c3a")
_TURN = np.linspace(0, np.pi, 17)
_ARCH = np.column_stack(
    [_MOUTH * (1 - np.cos(_TURN)) / 2, 425 - 25 * (1 - np.cos(_TURN)) - 52 * np.sin(_TURN)]
)
"""From the near pier to the far one; x is measured outwards from the tunnel's end."""


class Tunnel(Scenery):
    varied: ClassVar = {"centre": anywhere(570, 710)}
    foreshortening: ClassVar = 0.4
    scales: ClassVar = (_FAR_EDGE, 31), (720, 38)

    centre: Annotated[float, ranging(0, 1280)] = 640
    length: Annotated[float, ranging(120, 900)] = 340

    def marks(self) -> Mapping[str, float]:
        ends = {
            "tunnel_left": self.centre - self.length / 2,
            "tunnel_right": self.centre + self.length / 2,
        }
        return {**_LANES, **ends, "tunnel": self.centre, "meadow": 660}

    def routes(self) -> Mapping[str, Route]:
        return {name: across(y, name == "far_lane", 260) for name, y in _LANES.items()}

    def fixtures(self, streams: Streams) -> list[Fixture]:
        hill = _Hill(half=self.length / 2, variant=streams("hill").randrange(10_000))
        return [Fixture("the tunnel", hill, (self.centre, 0), depth=-1)]

    def draw(self, art: Layout) -> None:
        sky(art, 360)
        ridge(art, "mountains", mix(rgb("#8fa9bd"), HAZE, 0.45), 260, 50, _FAR_EDGE)
        ridge(art, "hills", mix(GRASS, HAZE, 0.45), 345, 24, _FAR_EDGE)
        treeline(art, "wood", 420, 80, 0.35, firs=0.5)
        lawn(art, 414, 740, 36)
        for left, rng in art.cells("trees", 210, 90):
            art.stand(
                any_tree(rng, 5.5, 0.35), left + rng.uniform(0, 90), rng.uniform(436, 456), 30
            )
        posts = art.steps(62)
        art.boxes(darker(ZINC, 0.2), posts, _FAR_EDGE - 24, posts + 3, _FAR_EDGE - 4)
        art.band(lighter(ZINC, 0.35), _FAR_EDGE - 26, _FAR_EDGE - 18)
        art.band(STONE, _FAR_EDGE - 4, _NEAR_EDGE + 5)
        art.band(ASPHALT, _FAR_EDGE, _NEAR_EDGE)
        art.speckle(ASPHALT, _FAR_EDGE, _NEAR_EDGE, 30)
        for y in (_FAR_EDGE + 4, _NEAR_EDGE - 5):
            art.band(MARKING, y - 0.8, y + 0.8)
        art.boxes(MARKING, art.steps(110), 520, art.steps(110) + 55, 522.4)
        for left, rng in art.cells("bushes", 300, 60):
            x = left + rng.uniform(0, 150)
            if abs(x - self.centre) > self.length / 2 + 220:  # clear of the hill's foot
                art.stand(any_bush(rng), x, rng.uniform(690, 716), 38)
        for side in (-1, 1):
            art.place(_mouth(), (self.centre + side * self.length / 2, 0), flip=side < 0)


def _mouth() -> Sketch:
    """What vehicles pass in front of: the hill's far flank, the far pier and the dark inside."""
    art, far = Sketch(), _MOUTH + 16
    flank = [(0, 260), (far, 296), (far + 50, 345), (far + 95, 420), (far + 150, _FAR_EDGE - 4)]
    art.polygon(darker(_SLOPE, 0.1), *flank, (0, _FAR_EDGE - 4))
    art.box(darker(STONE, 0.08), 0, 340, far, _FAR_EDGE)
    courses = np.arange(380, _FAR_EDGE, 16)
    art.boxes(darker(STONE, 0.25), _MOUTH, courses, far, courses + 1)
    art.polygon(_DARK, (-2, _NEAR_EDGE), (-2, 425), *_ARCH, (_MOUTH, _FAR_EDGE))
    art.polygon(mix(_DARK, ASPHALT, 0.35), (0, _NEAR_EDGE), (0, 500), (_MOUTH, _FAR_EDGE))
    return art


class _Hill(Sprite):
    """What vehicles pass behind. It is in pixels, with y as on the stage."""

    half: float
    variant: int

    def draw(self, pose: Pose) -> Drawing:
        art, rng, half, far = Sketch(), Random(self.variant), self.half, _MOUTH + 16
        across_top = np.linspace(-1, 1, 41)
        lumps = 9 * np.sin(7 * across_top + rng.uniform(0, 7)) * (1 - across_top**2)
        crest = np.column_stack(
            [across_top * (half + far), 298 - 125 * np.cos(across_top * np.pi / 2) + lumps]
        )
        flank = np.array(
            [
                (half - 8, 350),
                (half - 8, _NEAR_EDGE + 6),
                (half + 40, 610),
                (half + 130, 680),
                (half + 210, 780),
            ]
        )
        mound = shapely.Polygon(np.vstack([crest, flank, flank[::-1] * (-1, 1)]))
        art.styled(fade_to=GRASS).fill(_SLOPE, mound)
        spots = np.array(
            [(rng.uniform(-1, 1) * (half + 150), rng.uniform(190, 730)) for _ in range(170)]
        )
        spots = spots[shapely.contains_xy(shapely.buffer(mound, -10), *spots.T)]
        art.stamps(darker(_SLOPE, 0.1), TUFT, spots[:, 0], spots[:, 1], 6)
        for row, y in enumerate((400, 500, 590)):
            x, size = (
                (-1) ** row * rng.uniform(0.1, 0.45) * half,
                rng.uniform(0.22, 0.32) * min(half, 170),
            )
            crag = np.array([(-1, 0), (-0.75, -0.55), (-0.2, -0.85), (0.55, -0.65), (1, 0)])
            art.stamps(darker(STONE, 0.2), crag, x, y, size)
            art.stamps(STONE, [*crag[:3], (0.2, -0.5), (0, 0)], x, y, size)
            art.place(any_bush(rng, 1.6).sketch(), (x + size, y + 4), 30)
        for share in (-0.75, -0.3, 0.15, 0.7):
            at = ((share + rng.uniform(-0.1, 0.1)) * half, 240 + 70 * share**2 + rng.uniform(0, 30))
            art.place(any_tree(rng, 4.4, 0.7).sketch(), at, 28)
        for side in (-1, 1):
            art.place(_portal(), (side * half, 0), flip=side < 0)
        return art.drawing()


def _portal() -> Sketch:
    art, far = Sketch(), _MOUTH + 16
    pier = [(-22, 352), (-22, _NEAR_EDGE + 8), (0, _NEAR_EDGE + 8)]
    art.polygon(STONE, *pier, *_ARCH, (far, 372), (far, 298))
    courses = np.arange(430, _NEAR_EDGE, 18)
    art.boxes(darker(STONE, 0.2), -22, courses, 0, courses + 1.2)
    outer = _ARCH + np.column_stack([-12 * np.cos(_TURN), -17 * np.sin(_TURN)])
    for index in range(0, 16, 2):
        wedge = [*_ARCH[index : index + 3], *outer[index : index + 3][::-1]]
        art.polygon(darker(STONE, 0.2) if index % 4 else lighter(STONE, 0.35), *wedge)
    art.polygon(lighter(STONE, 0.4), (-27, 358), (-27, 347), (far + 4, 289), (far + 4, 300))
    return art
