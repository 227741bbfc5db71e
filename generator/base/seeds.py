"""Seeds, and named random streams: what one gives never depends on what another was asked."""

import hashlib
import secrets
from collections.abc import Callable
from random import Random

SECRET = "secret"
"""Stands for a seed that is to be drawn by `strong_seed`."""
STRONG = 2**48
"""Any seed from here on is taken to be drawn, and out of reach of a search."""
LONG = 10**6
"""A shorter seed cannot be told from any other number in a name or a message."""

Streams = Callable[..., Random]
"""Gives the scene's random stream of any name: `streams("front", 3)`."""


def strong_seed() -> int:
    """A seed from the system's source of secrets."""
    return STRONG + secrets.randbelow(2**63 - STRONG)


def stream(*name: object) -> Random:
    """The stream with this name, usually a seed followed by the path of the thing drawn."""
    digest = hashlib.blake2b("\x1f".join(map(str, name)).encode(), digest_size=16).digest()
    return Random(int.from_bytes(digest))
