"""Colours are (red, green, blue) from 0 to 255, in sRGB."""

from functools import lru_cache

import webcolors

from generator.base.errors import suggest
from generator.base.spelling import near_misses

RGB = tuple[int, int, int]


def rgb(color: object) -> RGB:
    """Read a CSS name, '#rgb', '#rrggbb' or three whole numbers."""
    if color is None or color == "":
        raise ValueError("the colour is empty; in YAML '#' starts a comment, so quote '#ff0000'")
    if isinstance(color, str):
        text = color.strip()
        try:
            found = (webcolors.hex_to_rgb if text[:1] == "#" else webcolors.name_to_rgb)(text)
        except ValueError:
            hint = "write a CSS name such as teal, or '#rrggbb'"
            if near_misses(text, webcolors.names()):
                hint = suggest(text, webcolors.names())
            raise ValueError(f"'{color}' is not a colour; {hint}") from None
        return found.red, found.green, found.blue
    if (
        isinstance(color, list | tuple)
        and len(color) == 3
        and all(type(channel) is int and 0 <= channel <= 255 for channel in color)
    ):
        return color[0], color[1], color[2]
    raise ValueError("a colour is a CSS name, '#rrggbb' or three whole numbers from 0 to 255")


def to_hex(color: RGB) -> str:
    return "#{:02x}{:02x}{:02x}".format(*color)


@lru_cache(maxsize=4096)
def mix(first: RGB, second: RGB, share: float) -> RGB:
    """`first` at share 0, `second` at share 1."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def darker(color: RGB, share: float = 0.2) -> RGB:
    """Shade leans blue, as it does under an open sky."""
    return mix(color, (16, 20, 36), share)


def lighter(color: RGB, share: float = 0.2) -> RGB:
    return mix(color, (255, 252, 245), share)
