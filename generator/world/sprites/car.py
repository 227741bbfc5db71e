"""Cars of four body shapes, from the side and from above."""

from collections.abc import Mapping
from typing import ClassVar, Literal, NamedTuple

from generator.base.colors import darker, lighter
from generator.world.art.palette import GLASS, GLINT, HEADLAMP, TAIL_LAMP, TRIM, one_of
from generator.world.art.pen import Patch, both_sides, line, mirrored, paint, slab, soft, solid
from generator.world.sprites.vehicle import Chassis, Vehicle, seam, window


class Profile(NamedTuple):
    chassis: Chassis
    sill: float
    belt: float
    """The height of the windows' lower edge."""
    roof: float
    cabin: tuple[float, float, float, float]
    """From the back: the foot of the rear window, the roof's two ends, the windscreen's foot."""
    pillars: tuple[float, ...]
    rails: bool = False


_BODIES = {
    "sedan": Profile(
        Chassis(4.5, 1.8, 0.33, (-1.3, 1.4)), 0.2, 0.94, 1.45, (-1.62, -0.95, 0.35, 1.12), (-0.2,)
    ),
    "hatchback": Profile(
        Chassis(3.9, 1.75, 0.32, (-1.25, 1.22)), 0.2, 0.94, 1.5, (-1.9, -1.42, 0.27, 1.03), (-0.35,)
    ),
    "estate": Profile(
        Chassis(4.6, 1.8, 0.33, (-1.33, 1.45)),
        *(0.2, 0.94, 1.47, (-2.26, -1.9, 0.42, 1.17), (-1.15, -0.12)),
        rails=True,
    ),
    "suv": Profile(
        Chassis(4.5, 1.9, 0.39, (-1.33, 1.4)),
        *(0.29, 1.13, 1.72, (-2.22, -1.97, 0.48, 1.06), (-1.15, -0.15)),
        rails=True,
    ),
}


class Car(Vehicle):
    varied: ClassVar[Mapping[str, object]] = {**Vehicle.varied, "body": one_of(*_BODIES)}

    kind: Literal["car"]
    body: Literal["sedan", "hatchback", "suv", "estate"] = "sedan"

    @property
    def _chassis(self) -> Chassis:
        return _BODIES[self.body].chassis

    def _side(self) -> list[Patch]:
        chassis, sill, belt, roof, cabin, pillars, rails = _BODIES[self.body]
        rear, roof_rear, roof_front, scuttle = cabin
        nose, color = chassis.length / 2, self.color
        low, waist, high = sill * 1j, belt * 1j, roof * 1j
        boot = [(-nose + 0.05 + waist, 0.14)] if self.body == "sedan" else []
        shell = soft(
            0.1,
            *(-nose + 0.1 + low, nose - 0.06 + low, (nose + low + 0.2j, 0.04)),
            *((nose - 0.02 + waist - 0.15j, 0.3), (scuttle + waist + 0.02j, 0.12)),
            *((roof_front + high, 0.34), (roof_rear + high, 0.34), rear + waist + 0.04j),
            *boot,
            (-nose + low + 0.22j, 0.04),
        )
        glass = soft(
            0.04,
            *(rear + 0.24 + waist + 0.02j, scuttle - 0.14 + waist - 0.01j),
            *((roof_front - 0.04 + high - 0.08j, 0.24), (roof_rear + 0.1 + high - 0.08j, 0.22)),
        )
        door = pillars[-1]
        headlamp = soft(
            0.05,
            *(nose - 0.42 + waist - 0.17j, nose - 0.28 + waist - 0.31j),
            *(nose + 0.05 + waist - 0.34j, nose + waist - 0.19j),
        )
        patches = [
            solid(shell, color),
            paint(slab(-nose, sill, nose, sill + 0.22), darker(color, 0.16)),
            paint(slab(-nose, sill - 0.01, nose, sill + 0.07), TRIM),
            paint(line(0.05, -nose + waist - 0.1j, nose - 0.6 + waist - 0.14j), lighter(color)),
            *window(glass, glint_at=door + 0.18),
            *(paint(slab(x - 0.045, belt - 0.02, x + 0.045, roof - 0.06), color) for x in pillars),
            seam(color, door + waist, door + low + 0.08j),
            seam(
                color,
                scuttle - 0.16 + waist,
                scuttle - 0.2 + waist - 0.3j,
                scuttle - 0.3 + low + 0.08j,
            ),
            *(
                paint(slab(x, belt - 0.21, x + 0.17, belt - 0.17), darker(color, 0.45))
                for x in (door - 0.8, door + 0.12)
            ),
            paint(
                slab(scuttle - 0.36, belt - 0.02, scuttle - 0.19, belt + 0.1, 0.05), darker(color)
            ),
            paint(headlamp, HEADLAMP),
            paint(slab(-nose - 0.05, belt - 0.24, -nose + 0.26, belt - 0.1, 0.05), TAIL_LAMP),
            *self._wheels(sill),
        ]
        if rails:
            start, end, lift = roof_rear + 0.3 + high, roof_front - 0.35 + high, 0.035j
            patches.append(
                solid(line(0.04, start, start + 0.1 + lift, end - 0.1 + lift, end), TRIM)
            )
        return patches

    def _top(self) -> list[Patch]:
        chassis, _, _, _, cabin, pillars, rails = _BODIES[self.body]
        rear, roof_rear, roof_front, scuttle = cabin
        rear, roof_rear = rear + 0.08, roof_rear + 0.14
        nose, side, color = chassis.length / 2, chassis.width / 2 * 1j, self.color
        shell = mirrored(
            0.4, (-nose + side * 0.92, 0.36), -1 + side, 1.2 + side, nose + side * 0.88
        )
        glass = mirrored(
            0.25, rear + side * 0.84, (scuttle + side * 0.88, 0.2), scuttle + 0.14 + 0.2j
        )
        roof = mirrored(0.12, roof_rear + side * 0.68, roof_front - 0.05 + side * 0.68)
        glint = [
            roof_front + 0.1j,
            roof_front + 0.35j,
            scuttle + 0.05 + 0.1j,
            scuttle + 0.05 - 0.15j,
        ]
        posts = [
            line(0.07, roof_front - 0.1 + side * 0.64, scuttle - 0.04 + side * 0.87),
            line(0.11, roof_rear + 0.06 + side * 0.62, rear + 0.06 + side * 0.83),
            *(line(0.08, x + side * 0.66, x + side * 0.88) for x in pillars),
        ]
        crease = line(0.04, scuttle + 0.2 + side * 0.56, nose - 0.3 + side * 0.42)
        mirror = line(0.11, scuttle - 0.2 + side * 0.95, scuttle - 0.26 + side + 0.07j)
        patches = [
            *both_sides(solid(mirror, darker(color))),
            solid(shell, color),
            *both_sides(paint(slab(-nose, side.imag - 0.07, nose, side.imag), darker(color, 0.14))),
            paint(glass, GLASS),
            paint(glint, GLINT),
            *both_sides(*(paint(post, color) for post in posts)),
            paint(roof, lighter(color, 0.14)),
            *both_sides(
                paint(crease, lighter(color)),
                paint(line(0.16, nose - 0.07 + side * 0.5, nose - 0.2 + side * 0.78), HEADLAMP),
                paint(line(0.11, -nose + 0.03 + side * 0.5, -nose + 0.1 + side * 0.8), TAIL_LAMP),
            ),
        ]
        if rails:
            rail = line(0.05, roof_rear + 0.2 + side * 0.56, roof_front - 0.3 + side * 0.56)
            patches += both_sides(paint(rail, TRIM))
        return patches
