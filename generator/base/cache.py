"""Things that are kept for later, within a memory budget."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from operator import attrgetter
from typing import Any, TypeVar, cast

Kept = TypeVar("Kept")
_BYTES = attrgetter("nbytes")


class Cache:
    """It keeps what was used last. Two threads may make the same thing, and one copy is kept."""

    def __init__(self, budget: int, size: Callable[[Any], int] = _BYTES) -> None:
        self._kept: OrderedDict[object, Any] = OrderedDict()
        self._spare, self._size = budget, size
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
            kept: Kept = self._kept.setdefault(key, made)
            if kept is made:
                self._spare -= self._size(made)
            while self._spare < 0 and len(self._kept) > 1:
                self._spare += self._size(self._kept.popitem(last=False)[1])
        return kept
