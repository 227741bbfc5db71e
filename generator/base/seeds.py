"""Named random streams: what one stream gives never depends on what another was asked."""

import hashlib
from collections.abc import Callable
from random import Random

Streams = Callable[..., Random]
"""Gives the scene's random stream of any name: `streams("front", 3)`."""


def stream(*name: object) -> Random:
    """The stream with this name, usually a seed followed by the path of the thing drawn."""
    digest = hashlib.blake2b("\x1f".join(map(str, name)).encode(), digest_size=16).digest()
    return Random(int.from_bytes(digest))
