"""The light of the day, as what it makes of black and of white."""

from typing import Literal

import numpy as np

from generator.base.arrays import Pixels

Light = Literal["day", "overcast", "dusk", "night", "haze"]

_BLACK_AND_WHITE = {
    "overcast": ((30, 32, 38), (168, 174, 184)),
    "dusk": ((20, 12, 34), (198, 164, 154)),
    "night": ((6, 10, 28), (126, 134, 170)),
    "haze": ((84, 88, 94), (224, 227, 229)),
}


def levels_under(light: Light) -> Pixels | None:
    """A look-up table of shape (256, 1, 4) for RGBA pixels; None if they stay as they are."""
    if light == "day":
        return None
    black, white = _BLACK_AND_WHITE[light]
    table: Pixels = np.linspace((*black, 0), (*white, 255), 256).round().astype(np.uint8)[:, None]
    return table
