"""A sequence with an item for each frame of a clip, which is worked out when it is read."""

import operator
from collections.abc import Callable, Sequence
from typing import TypeVar, overload

from generator.base.sharing import forks_wait

T = TypeVar("T")


class PerFrame(Sequence[T]):
    """A slice gives a list."""

    def __init__(self, frames: int, make: Callable[[int], T]) -> None:
        self._frames, self._make = frames, make

    def __len__(self) -> int:
        return self._frames

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self[frame] for frame in range(len(self))[index]]
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"frame {index} is not in a clip of {len(self)} frames")
        with forks_wait():
            return self._make(operator.index(index) % len(self))
