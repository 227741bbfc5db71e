"""What walkers, runners and riders share: a head, arms, legs and shoes."""

from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar, Literal

from generator.base.colors import RGB, darker, lighter, mix, rgb
from generator.base.fields import Color
from generator.world.art import palette
from generator.world.art.palette import INK, WHITE, one_of
from generator.world.art.pen import (
    Patch,
    between,
    dot,
    line,
    moved,
    oval,
    paint,
    ribbon,
    soft,
    solid,
)
from generator.world.sprites.base import Sprite, View

Hairstyle = Literal["short", "cropped", "curly", "bob", "long", "ponytail", "bun"]

FAR_SHADE = 0.2
"""How much darker the limbs on the far side are."""
HEAD_TOP = 0.15
HEEL, TOE, ANKLE = -0.06, 0.145, 0.08j
_SHOE = soft(0.04, (HEEL, 0), (TOE, 0), 0.155 + 0.055j, 0.045 + 0.105j, -0.068 + 0.11j)
_SOLE = [HEEL, TOE, TOE + 0.003 + 0.022j, HEEL - 0.002 + 0.022j]

_FACE = soft(
    0.09,
    *(-0.105 + 0.125j, 0.112 + 0.125j, (0.116 + 0.01j, 0), (0.135 - 0.032j, 0)),
    *((0.112 - 0.045j, 0), 0.1 - 0.135j, -0.03 - 0.125j, -0.11 - 0.04j),
)
_HAIRLINE = ((0.128 + 0.065j, 0.02), (0.02 + 0.07j, 0.04), (-0.012 - 0.005j, 0.02))
_CROWN = (-0.135 + 0.14j, 0.115 + 0.165j)
_HAIR = {
    "short": soft(0.11, *_CROWN, *_HAIRLINE, (-0.06, 0.02), (-0.08 - 0.09j, 0.02), -0.13 - 0.03j),
    "cropped": soft(
        0.1, -0.12 + 0.14j, 0.1 + 0.145j, (0.105 + 0.08j, 0), *_HAIRLINE[1:], -0.115 - 0.06j
    ),
    "curly": soft(
        0.1, -0.13 + 0.18j, 0.05 + 0.19j, 0.15 + 0.13j, *_HAIRLINE, -0.07 - 0.11j, -0.19 + 0j
    ),
    "bob": soft(0.11, *_CROWN, *_HAIRLINE, (-0.005 - 0.14j, 0.02), (-0.165 - 0.14j, 0.04)),
    "long": soft(0.11, *_CROWN, *_HAIRLINE, (-0.02 - 0.27j, 0.06), (-0.18 - 0.27j, 0.06)),
}
_TIED = {
    "ponytail": ribbon([-0.11 + 0.07j, -0.185 + 0.02j, -0.2 - 0.15j], [0.06, 0.085, 0.03]),
    "bun": dot(-0.135 + 0.095j, 0.062),
}


class Human(Sprite):
    varied: ClassVar[Mapping[str, object]] = {
        "skin": one_of(*palette.SKINS),
        "hair": one_of(*palette.HAIRS),
        "hairstyle": one_of("short", "short", "cropped", "curly", "bob", "long", "ponytail", "bun"),
        "shirt": one_of(*palette.SHIRTS),
        "trousers": one_of(*palette.TROUSERS),
        "shoes": one_of(*palette.SHOES),
    }

    skin: Color = rgb("#eab993")
    hair: Color = rgb("#4a3022")
    hairstyle: Hairstyle = "short"
    shirt: Color = rgb("#2f7fd6")
    trousers: Color = rgb("#27324d")
    shoes: Color = WHITE

    @property
    def seen_from(self) -> View:
        return "side"

    def _arm(
        self, shoulder: complex, elbow: complex, hand: complex, long_sleeve: bool, shade: float
    ) -> list[Patch]:
        wrist = between(elbow, hand, 0.76)
        arm = ribbon([shoulder, elbow, wrist, hand], [0.108, 0.088, 0.062, 0.078])
        if long_sleeve:
            sleeve = ribbon([shoulder, elbow, wrist], [0.116, 0.098, 0.078], cut=True)
        else:
            sleeve = ribbon([shoulder, between(shoulder, elbow, 0.6)], [0.116, 0.11], cut=True)
        # The near sleeve is lit, or it would vanish against the chest.
        cloth = darker(self.shirt, shade) if shade else lighter(self.shirt, 0.16)
        return [solid(arm, _shaded(self.skin, shade)), paint(sleeve, cloth)]

    def _leg(
        self, hip: complex, knee: complex, ankle: complex, thigh: float, bare: bool, shade: float
    ) -> list[Patch]:
        if not bare:
            leg = ribbon([hip, knee, ankle], [thigh, 0.128, 0.09], cut=True)
            return [solid(leg, darker(self.trousers, shade * 1.4))]
        calf = between(knee, ankle, 0.35)
        leg = ribbon([hip, knee, calf, ankle], [thigh, 0.108, 0.11, 0.066], cut=True)
        return [solid(leg, _shaded(self.skin, shade))]

    def _shorts(self, hip: complex, knee: complex, thigh: float, shade: float) -> Patch:
        leg = ribbon([hip, between(hip, knee, 0.62)], [thigh + 0.008, thigh * 0.4 + 0.08], cut=True)
        return paint(leg, darker(self.trousers, shade * 1.4))

    def _shoe(self, ankle: complex, tilt: complex, shade: float) -> list[Patch]:
        upper = darker(self.shoes, shade * 1.8)
        shoe = [solid(_SHOE, upper), paint(_SOLE, palette.standing_out(upper, 0.45))]
        return moved(shoe, ankle - ANKLE * tilt, tilt)


def _shaded(skin: RGB, share: float) -> RGB:
    """Skin stays warm in shade; the usual blue would turn it the grey of a pavement."""
    return mix(skin, (70, 28, 16), share)


@lru_cache(maxsize=256)
def head(skin: RGB, hair: RGB, hairstyle: Hairstyle) -> tuple[Patch, ...]:
    """A head and neck, about the middle of the head."""
    patches = [solid(_TIED[hairstyle], hair)] if hairstyle in _TIED else []
    patches += [
        solid(line(0.092, -0.01 - 0.07j, -0.015 - 0.185j), _shaded(skin, 0.2)),
        solid(_FACE, skin),
        paint(oval(0.045 - 0.048j, 0.026, 0.02, 8), mix(skin, palette.TAIL_LAMP, 0.18)),
        paint(oval(0.072 + 0.012j, 0.012, 0.016, 8), INK),
        solid(_HAIR.get(hairstyle, _HAIR["short"]), hair),
    ]
    if hairstyle not in ("bob", "long"):
        patches.append(paint(oval(-0.03 - 0.018j, 0.024, 0.03, 8), _shaded(skin, 0.1)))
    return tuple(patches)
