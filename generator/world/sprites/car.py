"""Cars of four body shapes, from the side and from above."""

from typing import ClassVar, Literal, NamedTuple, Self

from generator.base.colors import darker, lighter, rgb
from generator.world.art.outlines import Corner, Spot, symmetric
from generator.world.art.palette import GLASS, GLINT, HEADLAMP, INK, TAIL_LAMP, TRIM, one_of
from generator.world.art.sketch import Sketch
from generator.world.sprites.vehicle import Chassis, Vehicle, seam, window


class Profile(NamedTuple):
    chassis: Chassis
    heights: tuple[float, float, float]
    """Of the sill, the windows' lower edge and the roof."""
    cabin: tuple[float, float, float, float]
    """From the back: the foot of the rear window, the roof's two ends, the windscreen's foot."""
    pillars: tuple[float, ...]
    rails: bool = False


_BODIES = {
    "sedan": Profile(
        Chassis(4.5, 1.8, 0.33, (-1.3, 1.4)), (0.2, 0.94, 1.45), (-1.62, -0.95, 0.35, 1.12), (-0.2,)
    ),
    "hatchback": Profile(
        Chassis(3.9, 1.75, 0.32, (-1.25, 1.22)),
        (0.2, 0.94, 1.5),
        (-1.9, -1.42, 0.27, 1.03),
        (-0.35,),
    ),
    "estate": Profile(
        Chassis(4.6, 1.8, 0.33, (-1.33, 1.45)),
        (0.2, 0.94, 1.47),
        (-2.26, -1.9, 0.42, 1.17),
        (-1.15, -0.12),
        rails=True,
    ),
    "suv": Profile(
        Chassis(4.5, 1.9, 0.39, (-1.33, 1.4)),
        (0.29, 1.13, 1.72),
        (-2.22, -1.97, 0.48, 1.06),
        (-1.15, -0.15),
        rails=True,
    ),
}
_FLASH = rgb("#ffa400")


class Car(Vehicle):
    varied: ClassVar = {**Vehicle.varied, "body": one_of(*_BODIES)}

    body: Literal["sedan", "hatchback", "suv", "estate"] = "sedan"
    indicator: Literal["off", "left", "right"] = "off"
    """From the side, only the lamps of the near side show."""

    def as_mirror_image(self) -> Self:
        other = {"left": "right", "right": "left"}.get(self.indicator)
        return self.model_copy(update={"indicator": other}) if other else self

    @property
    def _chassis(self) -> Chassis:
        return _BODIES[self.body].chassis

    def _side(self, art: Sketch) -> None:
        chassis, heights, cabin, pillars, rails = _BODIES[self.body]
        sill, belt, roof = (-height for height in heights)
        rear, roof_rear, roof_front, scuttle = cabin
        nose, door, color, detail = chassis.length / 2, pillars[-1], self.color, art.detail
        floor = (-nose + 0.1, sill), (nose - 0.06, sill), (nose, sill - 0.2, 0.04)
        bonnet = (nose - 0.02, belt + 0.15, 0.3), (scuttle, belt - 0.02, 0.12)
        top = (roof_front, roof, 0.34), (roof_rear, roof, 0.34), (rear, belt - 0.04)
        boot = [(-nose + 0.05, belt, 0.14)] if self.body == "sedan" else []
        art.polygon(color, *floor, *bonnet, *top, *boot, (-nose, sill - 0.22, 0.04), rounding=0.1)
        detail.box(darker(color, 0.16), -nose, sill - 0.22, nose, sill)
        detail.box(TRIM, -nose, sill - 0.07, nose, sill + 0.01)
        detail.line(lighter(color), 0.05, (-nose, belt + 0.1), (nose - 0.6, belt + 0.14))

        glass: list[Corner] = [(rear + 0.24, belt - 0.02), (scuttle - 0.14, belt + 0.01)]
        glass += (roof_front - 0.04, roof + 0.08, 0.24), (roof_rear + 0.1, roof + 0.08, 0.22)
        window(art, glass, 0.04, glint_at=door + 0.18)
        for pillar in pillars:
            detail.box(color, pillar - 0.045, roof + 0.06, pillar + 0.045, belt + 0.02)
        hinge = (scuttle - 0.16, belt), (scuttle - 0.2, belt + 0.3), (scuttle - 0.3, sill - 0.08)
        seam(art, color, (door, belt), (door, sill - 0.08))
        seam(art, color, *hinge)
        for handle in (door - 0.8, door + 0.12):
            detail.box(darker(color, 0.45), handle, belt + 0.17, handle + 0.17, belt + 0.21)
        mirror = scuttle - 0.36, belt - 0.1, scuttle - 0.19, belt + 0.02
        detail.box(darker(color), *mirror, 0.05)

        lamp = ((-0.42, 0.17), (-0.28, 0.31), (0.05, 0.34), (0, 0.19))
        detail.polygon(HEADLAMP, *((nose + x, belt + y) for x, y in lamp), rounding=0.05)
        detail.box(TAIL_LAMP, -nose - 0.05, belt + 0.1, -nose + 0.26, belt + 0.24, 0.05)
        if self.indicator == "right":
            _flash(detail, 0.13, (nose - 0.3, belt + 0.24), (nose - 0.08, belt + 0.28))
            _flash(detail, 0.13, (0.08 - nose, belt + 0.18), (0.26 - nose, belt + 0.18))
        self._wheels(art, sill)
        if rails:
            start, end, bar = roof_rear + 0.3, roof_front - 0.35, roof - 0.035
            rail = (start, roof), (start + 0.1, bar), (end - 0.1, bar), (end, roof)
            art.limb(TRIM, [0.04] * 4, *rail)

    def _top(self, art: Sketch) -> None:
        chassis, _, cabin, pillars, rails = _BODIES[self.body]
        rear, roof_rear, roof_front, scuttle = cabin
        rear, roof_rear = rear + 0.08, roof_rear + 0.14
        nose, half, color, detail = chassis.length / 2, chassis.width / 2, self.color, art.detail
        shell = symmetric((-nose, half * 0.92, 0.36), (-1, half), (1.2, half), (nose, half * 0.88))
        glass = symmetric((rear, half * 0.84), (scuttle, half * 0.88, 0.2), (scuttle + 0.14, 0.2))
        roof = symmetric((roof_rear, half * 0.68), (roof_front - 0.05, half * 0.68))
        cowl = scuttle + 0.05
        for side in (-1, 1):
            mirror = (scuttle - 0.2, side * half * 0.95), (scuttle - 0.26, side * (half + 0.07))
            art.line(darker(color), 0.11, *mirror)
        art.polygon(color, *shell, rounding=0.4)
        for side in (-1, 1):
            detail.box(darker(color, 0.14), -nose, side * (half - 0.07), nose, side * half)
        detail.polygon(GLASS, *glass, rounding=0.25)
        detail.polygon(GLINT, (roof_front, -0.1), (roof_front, -0.35), (cowl, -0.1), (cowl, 0.15))
        for edge in (-half, half):
            detail.line(color, 0.07, (roof_front - 0.1, edge * 0.64), (scuttle - 0.04, edge * 0.87))
            detail.line(color, 0.11, (roof_rear + 0.06, edge * 0.62), (rear + 0.06, edge * 0.83))
            for pillar in pillars:
                detail.line(color, 0.08, (pillar, edge * 0.66), (pillar, edge * 0.88))
        detail.polygon(lighter(color, 0.14), *roof, rounding=0.12)
        for edge in (-half, half):
            crease = (scuttle + 0.2, edge * 0.56), (nose - 0.3, edge * 0.42)
            detail.line(lighter(color), 0.04, *crease)
            detail.line(HEADLAMP, 0.16, (nose - 0.07, edge * 0.5), (nose - 0.2, edge * 0.78))
            detail.line(TAIL_LAMP, 0.11, (0.03 - nose, edge * 0.5), (0.1 - nose, edge * 0.8))
            if rails:
                y = edge * 0.56
                detail.line(TRIM, 0.05, (roof_rear + 0.2, y), (roof_front - 0.3, y))
        if self.indicator != "off":
            y = half if self.indicator == "right" else -half
            _flash(detail, 0.26, (nose - 0.2, y * 0.58), (nose - 0.45, y * 0.77))
            _flash(detail, 0.26, (0.17 - nose, y * 0.6), (0.38 - nose, y * 0.79))


def _flash(art: Sketch, width: float, start: Spot, end: Spot) -> None:
    """A lit indicator. Its dark rim sets it off against yellow paint."""
    art.styled(opacity=0.85, blur=0.55 * width).line(_FLASH, 2.4 * width, start, end)
    art.styled(opacity=0.45).line(INK, 1.3 * width, start, end)
    art.line(_FLASH, width, start, end)
    art.line(lighter(_FLASH, 0.75), 0.4 * width, start, end)
