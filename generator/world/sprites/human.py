"""What walkers, runners and riders share: a head, arms, legs and shoes."""

from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar, Literal

from generator.base.colors import RGB, darker, lighter, mix, rgb
from generator.base.fields import Color
from generator.world.art import palette
from generator.world.art.outlines import between, eased, turn
from generator.world.art.palette import INK, WHITE, one_of
from generator.world.art.sketch import Sketch
from generator.world.sprites.base import Sprite, View

Hairstyle = Literal["short", "cropped", "curly", "bob", "long", "ponytail", "bun"]
Joints = tuple[complex, complex, complex]
"""A shoulder, elbow and hand, or a hip, knee and ankle."""

FAR_SHADE = 0.2
"""How much darker the limbs on the far side are."""
HEAD_TOP = 0.15
HEEL, TOE, ANKLE = -0.06, 0.145, -0.08j
_SHOE = eased([(HEEL, 0, 0), (TOE, 0, 0), (0.155, -0.055), (0.045, -0.105), (-0.068, -0.11)], 0.04)
_SOLE = (HEEL, 0), (TOE, 0), (TOE + 0.003, -0.022), (HEEL - 0.002, -0.022)

_BROW = (-0.105, -0.125), (0.112, -0.125)
_NOSE = (0.116, -0.01, 0), (0.135, 0.032, 0), (0.112, 0.045, 0)
_JAW = (0.1, 0.135), (-0.03, 0.125), (-0.11, 0.04)
_TEMPLE = (0.02, -0.07, 0.04), (-0.012, 0.005, 0.02)
_HAIRLINE = (0.128, -0.065, 0.02), *_TEMPLE
_CROWN = (-0.135, -0.14), (0.115, -0.165)
_CURLS = (-0.13, -0.18), (0.05, -0.19), (0.15, -0.13)
_CROP = (-0.12, -0.14), (0.1, -0.145), (0.105, -0.08, 0)
_NAPE = (-0.06, 0, 0.02), (-0.08, 0.09, 0.02), (-0.13, 0.03)
_HAIR = {
    "short": eased([*_CROWN, *_HAIRLINE, *_NAPE], 0.11),
    "cropped": eased([*_CROP, *_TEMPLE, (-0.115, 0.06)], 0.1),
    "curly": eased([*_CURLS, *_HAIRLINE, (-0.07, 0.11), (-0.19, 0)], 0.1),
    "bob": eased([*_CROWN, *_HAIRLINE, (-0.005, 0.14, 0.02), (-0.165, 0.14, 0.04)], 0.11),
    "long": eased([*_CROWN, *_HAIRLINE, (-0.02, 0.27, 0.06), (-0.18, 0.27, 0.06)], 0.11),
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

    def _neck(self, art: Sketch) -> None:
        """With any hair that is tied back, about the middle of the head."""
        if self.hairstyle == "ponytail":
            art.limb(self.hair, (0.06, 0.085, 0.03), (-0.11, -0.07), (-0.185, -0.02), (-0.2, 0.15))
        elif self.hairstyle == "bun":
            art.oval(self.hair, (-0.135, -0.095), 0.062, sides=12)
        art.line(_shaded(self.skin, 0.2), 0.092, (-0.01, 0.07), (-0.015, 0.185))

    def _head(self, art: Sketch) -> None:
        """About its middle."""
        cheek, eye, ear = (0.045, 0.048), (0.072, -0.012), (-0.03, 0.018)
        art.polygon(self.skin, *_BROW, *_NOSE, *_JAW, rounding=0.09)
        art.detail.oval(mix(self.skin, palette.TAIL_LAMP, 0.18), cheek, 0.026, 0.02, sides=8)
        art.detail.oval(INK, eye, 0.012, 0.016, sides=8)
        art.polygon(self.hair, *_HAIR.get(self.hairstyle, _HAIR["short"]))
        if self.hairstyle not in ("bob", "long"):
            art.detail.oval(_shaded(self.skin, 0.1), ear, 0.024, 0.03, sides=8)

    def _arm(self, art: Sketch, arm: Joints, long_sleeve: bool, shade: float) -> None:
        shoulder, elbow, hand = arm
        wrist, skin = between(elbow, hand, 0.76), _shaded(self.skin, shade)
        art.limb(skin, (0.108, 0.088, 0.062, 0.078), shoulder, elbow, wrist, hand)
        # The near sleeve is lit, or it would vanish against the chest.
        cloth = darker(self.shirt, shade) if shade else lighter(self.shirt, 0.16)
        if long_sleeve:
            art.detail.limb(cloth, (0.116, 0.098, 0.078), shoulder, elbow, wrist, cut=True)
        else:
            art.detail.limb(cloth, (0.116, 0.11), shoulder, between(shoulder, elbow, 0.6), cut=True)

    def _leg(self, art: Sketch, leg: Joints, thigh: float, bare: bool, shade: float) -> None:
        if not bare:
            art.limb(darker(self.trousers, shade * 1.4), (thigh, 0.128, 0.09), *leg, cut=True)
            return
        hip, knee, ankle = leg
        calf, skin = between(knee, ankle, 0.35), _shaded(self.skin, shade)
        art.limb(skin, (thigh, 0.108, 0.11, 0.066), hip, knee, calf, ankle, cut=True)

    def _shorts(self, art: Sketch, leg: Joints, thigh: float, shade: float) -> None:
        hip, knee, _ = leg
        cloth, hem = darker(self.trousers, shade * 1.4), between(hip, knee, 0.62)
        art.detail.limb(cloth, (thigh + 0.008, thigh * 0.4 + 0.08), hip, hem, cut=True)

    def _shoe(self, art: Sketch, ankle: complex, pitch: float, shade: float) -> None:
        art.place(_flat_shoe(self.shoes, shade), ankle - ANKLE * turn(pitch), angle=pitch)


@lru_cache(maxsize=64)
def _flat_shoe(color: RGB, shade: float) -> Sketch:
    art, upper = Sketch(), darker(color, shade * 1.8)
    art.polygon(upper, *_SHOE)
    art.detail.polygon(palette.standing_out(upper, 0.45), *_SOLE)
    return art


def _shaded(skin: RGB, share: float) -> RGB:
    """Skin stays warm in shade; the usual blue would turn it the grey of a pavement."""
    return mix(skin, (70, 28, 16), share)
