"""Things that are kept for later, within a memory budget."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from operator import attrgetter
from typing import Any, TypeVar, cast

Kept = TypeVar("Kept")
_BYTES = attrgetter("nbytes")


class Cache:
    """It keeps what was used last. Two threads may make the same thing, and one copy is kept.

    Whenever something that it dropped is needed again, as when frames are read at random, the
    budget grows to hold that too, by up to `growth` in all.
    """

    def __init__(self, budget: int, growth: int = 0, size: Callable[[Any], int] = _BYTES) -> None:
        self._kept: OrderedDict[object, Any] = OrderedDict()
        self._dropped: set[object] = set()
        self._spare, self._growth, self._size = budget, growth, size
        self._lock = threading.Lock()

    def __contains__(self, key: object) -> bool:
        return key in self._kept

    def get(self, key: object, make: Callable[[], Kept]) -> Kept:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return cast(Kept, self._kept[key])
        return self.keep(key, make())

    def keep(self, key: object, made: Kept) -> Kept:
        """What is now kept under the key, which another thread may have put there first."""
        with self._lock:
            if key in self._kept:
                return cast(Kept, self._kept[key])
            self._kept[key], size = made, self._size(made)
            if key in self._dropped and size <= self._growth:
                self._growth -= size
            else:
                self._spare -= size
            while self._spare < 0 and len(self._kept) > 1:
                oldest, thing = self._kept.popitem(last=False)
                self._spare += self._size(thing)
                if self._growth:
                    self._dropped.add(oldest)
        return made
