"""The light of the day, as what it makes of black and of white."""

from typing import Literal

from generator.base.colors import RGB

Light = Literal["day", "overcast", "dusk", "night", "haze"]

BLACK_AND_WHITE: dict[Light, tuple[RGB, RGB]] = {
    "overcast": ((30, 32, 38), (168, 174, 184)),
    "dusk": ((20, 12, 34), (198, 164, 154)),
    "night": ((6, 10, 28), (126, 134, 170)),
    "haze": ((84, 88, 94), (224, 227, 229)),
}
"""By day they stay as they are."""
