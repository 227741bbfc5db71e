"""The shipped scenes' clips, each generated once for all tests."""

from functools import cache

from generator import generate

SEEDS = (0, 1, 2)


@cache
def clip(name, seed):
    return generate(name, seed)
