"""The net of light that waves on the surface of shallow water throw on all that lies below."""

import numpy as np

from generator.base.arrays import Floats, Pixels
from generator.render.specks import as_gain, in_picture, summed
from generator.world.bodies import World

_WAVES = 14
_LENGTHS = (55, 170)  # stage pixels
_BENDING = 0.28  # of each wave; rays begin to cross where the waves' bendings add up to 1
_PERIOD = 70  # frames, of a wave 100 pixels long
_SPACING = 3  # stage pixels between rays, and the sigma of the spot that each one lights
_TINT = (1.1, 1, 0.85)  # shade is lit by the blue of the water
_BRIGHTEST = 3.2  # times the mean light


class Caustics:
    def __init__(self, world: World, strength: float) -> None:
        self._size, self._strength, random = world.size, strength, world.streams("caustics")
        lengths = np.geomspace(*_LENGTHS, _WAVES)
        # Successive waves run a golden angle apart, so that the net has no direction.
        angles = np.array([2.4 * wave + random.uniform(-0.5, 0.5) for wave in range(_WAVES)])
        self._numbers = 2 * np.pi / lengths * np.exp(1j * angles)
        self._phases = np.array([random.uniform(0, 2 * np.pi) for _ in range(_WAVES)])
        self._rates = 2 * np.pi / (_PERIOD * np.sqrt(lengths / 100))

    def gain(self, time: float, scales: Floats, offsets: Floats) -> Pixels:
        """At this time in frames, for the camera at these scales and offsets."""
        size, spacing = self._size, max(_SPACING, 2 / scales[1])
        shifts = _BENDING / self._numbers.conj()
        margin = np.abs(shifts).sum()
        low, high = np.sort((np.array([(0, 0), size]) - offsets) / scales, axis=0)
        x, y = (
            np.arange((start - margin) // spacing, (end + margin) / spacing) * spacing
            for start, end in zip(low, high, strict=True)
        )
        # The sine of a sum is a sum of products, so each row and column needs only one.
        across = np.outer(self._numbers.real, x) + (self._phases + self._rates * time)[:, None]
        down = np.outer(self._numbers.imag, y)
        columns = np.vstack([np.sin(across), np.cos(across)]).astype(np.float32)
        rows = np.vstack([np.cos(down), np.sin(down)])
        bent_x, bent_y = (
            np.einsum("wy,wx->yx", (rows * np.tile(shift, 2)[:, None]).astype(np.float32), columns)
            for shift in (shifts.real, shifts.imag)
        )
        places = ((x + bent_x) * scales[0] + 1j * scales[1] * (y[:, None] + bent_y)).ravel()
        places += complex(*offsets)
        places = places[in_picture(places, size)]
        side = spacing * scales[1]
        light = summed(places, np.full(len(places), side**2), 0.85 * side, size)
        return as_gain((np.minimum(light, np.float32(_BRIGHTEST)) - 1) * self._strength, _TINT)
