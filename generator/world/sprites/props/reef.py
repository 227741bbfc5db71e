"""A heap of stones on the sea bed, with weed and perhaps a starfish, from above."""

from random import Random
from typing import Annotated, ClassVar

from generator.base.colors import darker, lighter, mix, rgb
from generator.base.fields import ranging
from generator.world.art.outlines import turn
from generator.world.art.sketch import Sketch
from generator.world.sprites.props.base import ANY_VARIANT, Prop, Variant

_STONES = [rgb(color) for color in ("#66797a", "#75827c", "#5a6c72", "#858a7c")]
_WEEDS = [rgb(color) for color in ("#3d7a52", "#55873f", "#2f6b55", "#7d7a34")]
_STARFISH = [rgb(color) for color in ("#d9683f", "#c9504f", "#de9440")]
_SHELL = rgb("#e4dfcc")


class Reef(Prop):
    seen_from: ClassVar = "top"
    varied: ClassVar = {"variant": ANY_VARIANT}

    width: Annotated[float, ranging(0.1, 10)] = 0.8
    variant: Variant = 0

    @property
    def footprint(self) -> tuple[float, float]:
        return self.width, self.width

    def sketch(self) -> Sketch:
        """It is drawn within a circle of radius 1."""
        art, rng = Sketch(), Random(self.variant)
        for _ in range(rng.randint(1, 3)):
            _weed(art, rng.uniform(0, 360), rng)
        angle = rng.uniform(0, 360)
        for radius in (0.13, 0.17, 0.22, 0.3):
            angle += rng.uniform(50, 110)
            _stone(art, (0.3 + 0.6 * radius) * turn(angle), radius * rng.uniform(0.85, 1.15), rng)
        _stone(art, 0j, 0.46, rng)
        if rng.random() < 0.45:
            _starfish(art, 0.2 * turn(rng.uniform(0, 360)), rng)
        return art.scaled(self.width / 2)


def _weed(art: Sketch, angle: float, rng: Random) -> None:
    green, root, bend = rng.choice(_WEEDS), 0.25 * turn(angle), rng.uniform(-18, 18)
    for blade in range(-4, 5):
        joints, step = [root], rng.uniform(0.1, 0.145) * turn(angle + 13 * blade)
        for _ in range(5):
            joints.append(joints[-1] + step)
            step *= turn(bend + rng.uniform(-16, 16))
        tone = lighter(green, 0.15) if blade % 2 else darker(green, rng.uniform(0, 0.2))
        art.limb(tone, (0.03, 0.05, 0.065, 0.06, 0.045, 0.012), *joints)


def _stone(art: Sketch, at: complex, radius: float, rng: Random) -> None:
    grey, first = rng.choice(_STONES), rng.uniform(0, 360)
    rim = [radius * rng.uniform(0.85, 1.15) * turn(first + 51 * n) for n in range(7)]
    shade = art.detail.styled(opacity=0.4, blur=0.03)
    shade.oval(darker(grey, 0.8), at + 0.03 + 0.03j, radius)
    art.polygon(darker(grey, 0.25), *(at + corner for corner in rim), rounding=0.3 * radius)
    for size, tone in ((0.84, grey), (0.52, lighter(grey, 0.14))):  # lit from the upper left
        lit = at - (1 - size) * radius * (0.4 + 0.4j)
        art.detail.polygon(tone, *(lit + size * corner for corner in rim), rounding=0.25 * radius)
    moss = art.detail.styled(opacity=0.45, blur=0.08 * radius)
    moss.oval(rng.choice(_WEEDS), at + 0.45 * rng.choice(rim), 0.35 * radius, 0.25 * radius)
    for _ in range(round(14 * radius)):  # barnacles
        spot = at + rng.uniform(0.3, 0.7) * rim[rng.randrange(3)] * turn(rng.uniform(-25, 25))
        art.detail.oval(mix(grey, _SHELL, 0.7), spot, rng.uniform(0.012, 0.024), sides=8)


def _starfish(art: Sketch, at: complex, rng: Random) -> None:
    color, first = rng.choice(_STARFISH), rng.uniform(0, 72)
    arms = [0.12 * turn(first + 72 * n) for n in range(5)]
    for arm in arms:
        tip = at + arm + arm * turn(rng.uniform(-25, 25))
        art.limb(color, (0.11, 0.075, 0.025), at, at + arm, tip)
    for arm in arms:
        for share in (0.5, 1):
            art.detail.oval(lighter(color, 0.55), at + share * arm, 0.012, sides=8)
