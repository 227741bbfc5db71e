"""Things that are kept for later frames, within a memory budget."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, Protocol, TypeVar, cast


class _Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


Kept = TypeVar("Kept", bound=_Sized)


class Cache:
    """It keeps what was used last. Two threads may make the same thing, and one copy is kept."""

    def __init__(self, budget: int) -> None:
        self._kept: OrderedDict[object, Any] = OrderedDict()
        self._spare = budget
        self._lock = threading.Lock()

    def get(self, key: object, make: Callable[[], Kept]) -> Kept:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return cast(Kept, self._kept[key])
        made = make()
        with self._lock:
            kept: Kept = self._kept.setdefault(key, made)
            if kept is made:
                self._spare -= made.nbytes
            while self._spare < 0 and len(self._kept) > 1:
                self._spare += self._kept.popitem(last=False)[1].nbytes
        return kept
