"""What lets threads and forked workers share one clip.

A forked child has only the thread that forked. Any lock that another thread held at that moment,
in an import, a cache or OpenCV, stays locked in the child for ever. So work that may hold one runs
under `forks_wait`, and a fork waits until no other thread is inside.
"""

# It takes a lock of its own before a fork. Hooks run last first, so importing it here puts its
# hook after ours, and the work that we wait for can still log.
import logging  # noqa: F401
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any

_door = threading.RLock()  # held by a fork, so that no new work starts while it waits
_finished = threading.Condition()
_working: set[int] = set()


@contextmanager
def forks_wait() -> Iterator[None]:
    """A block, or as a decorator a function, during which no other thread forks the process."""
    thread = threading.get_ident()
    if thread in _working:
        yield
        return
    try:
        with _door:
            _working.add(thread)
        yield
    finally:
        with _finished:
            _working.discard(thread)
            _finished.notify_all()


def _before_fork() -> None:
    thread = threading.get_ident()
    is_working = thread in _working
    with _finished:  # two threads that fork from inside their work must not wait for each other
        _working.discard(thread)
        _finished.notify_all()
    _door.acquire()
    _finished.acquire()
    _finished.wait_for(lambda: not _working)
    if is_working:
        _working.add(thread)


def _after_fork() -> None:
    _finished.release()
    _door.release()


def _in_child() -> None:
    global _door, _finished
    _door, _finished = threading.RLock(), threading.Condition()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_parent=_after_fork, after_in_child=_in_child)


if TYPE_CHECKING:
    shared_property = cached_property
else:

    class shared_property(cached_property):  # noqa: N801 (named like the decorator that it extends)
        """A `cached_property` that is worked out under `forks_wait`."""

        def __get__(self, instance, owner=None):
            with forks_wait():
                return super().__get__(instance, owner)


def without_caches(thing: object) -> dict[str, Any]:
    """As a class's `__getstate__`, it leaves the values of cached properties out of a pickle."""
    kind = type(thing)
    return {
        name: value
        for name, value in vars(thing).copy().items()
        if not isinstance(getattr(kind, name, None), cached_property)
    }
