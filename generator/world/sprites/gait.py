"""How legs move: the path of a foot, and the joint that follows from it. Points are complex."""

import math
from dataclasses import dataclass

from generator.world.art.outlines import turn


def joint(root: complex, tip: complex, upper: float, lower: float, bend: int = 1) -> complex:
    """The knee between two bones: ahead of a hanging leg if `bend` is 1, behind it if -1."""
    span = abs(tip - root)
    if span >= upper + lower:
        return root + (tip - root) * upper / (upper + lower)
    along = (span**2 + upper**2 - lower**2) / (2 * span)
    return root + (tip - root) / span * complex(along, -bend * math.sqrt(upper**2 - along**2))


@dataclass(frozen=True)
class Stride:
    """One foot's round. It lands at phase 0, and stays put on the ground until `stance`."""

    distance: float
    stance: float
    landing: float
    """How far ahead of the leg's root the foot lands."""
    kick: complex
    """The way the foot sets off when it lifts."""
    reach: complex
    """The side it comes in from when it lands."""
    ankle: complex = 0
    heel: float = 0
    toe: float = 0
    """The sole's ends, on which it rocks. Like the ankle, they are measured on a flat foot."""
    toe_up: float = 0
    heel_up: float = 0

    def foot(self, phase: float, effort: float = 1, rest: float = 0) -> tuple[complex, float]:
        """The ankle, and how far the toes dip, in degrees. At no effort it is flat at `rest`."""
        phase %= 1
        if phase <= self.stance:
            ankle, pitch = self._planted(phase / self.stance)
        else:
            ankle, pitch = self._swinging((phase - self.stance) / (1 - self.stance))
        ankle = ankle * effort + (rest + self.ankle) * (1 - effort)
        pitch *= effort
        tilt = turn(pitch)
        lowest = max((ankle + (end - self.ankle) * tilt).imag for end in (self.heel, self.toe))
        return ankle - max(lowest, 0) * 1j, pitch

    def _planted(self, share: float) -> tuple[complex, float]:
        place = self.landing - self.distance * self.stance * share
        if share < 0.2:
            pivot, pitch = self.heel, -self.toe_up * (1 - share / 0.2)
        else:
            pivot, pitch = self.toe, self.heel_up * max(0, (share - 0.55) / 0.45) ** 1.5
        return place + pivot + (self.ankle - pivot) * turn(pitch), pitch

    def _swinging(self, share: float) -> tuple[complex, float]:
        (start, first_pitch), (end, last_pitch) = self._planted(1), self._planted(0)
        left = 1 - share
        ankle = (
            left**3 * start
            + 3 * left**2 * share * (start + self.kick)
            + 3 * left * share**2 * (end + self.reach)
            + share**3 * end
        )
        # The higher the heel is kicked, the further the toes trail.
        trail = -700 * self.kick.imag * share * left**2
        return ankle, first_pitch + (last_pitch - first_pitch) * share**2 * (3 - 2 * share) + trail
