"""How long work tells its caller how far it has come."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Progress = Callable[[int, int], None]
"""Is told how many steps are done, and of how many."""
_T = TypeVar("_T")


def counted(items: Sequence[_T], progress: Progress | None) -> Iterator[_T]:
    """Gives the items, and counts each as done when the next is asked for."""
    for done in range(len(items) + 1):
        if progress:
            progress(done, len(items))
        yield from items[done : done + 1]
