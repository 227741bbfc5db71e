"""Making one Ctrl-C, or a SIGTERM, stop a command wherever it lands.

Python drops an interrupt that lands in a finaliser, and libraries turn others into errors of their
own. So the interrupt is raised again until the command is seen to be stopping.
"""

import _thread
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

_CLEAN_UP_SECONDS = 5  # further presses wait this long, since a broken clean-up strands workers
_REPEAT_SECONDS = 0.05

_heard_at: float | None = None
_stopped = False


class _Interrupt(KeyboardInterrupt):
    """If a plain one passes through `exec`, Python dies of SIGINT though it was handled."""


def was_interrupted() -> bool:
    return _heard_at is not None


@contextmanager
def interruptible() -> Iterator[None]:
    """After an interrupt, whatever the block raises becomes a KeyboardInterrupt."""
    global _heard_at, _stopped
    _heard_at, _stopped = None, False
    show_dropped = sys.unraisablehook

    def show_unless_interrupt(dropped: "sys.UnraisableHookArgs") -> None:
        if not was_interrupted():
            show_dropped(dropped)

    sys.unraisablehook = show_unless_interrupt
    handlers = {signal.SIGTERM: signal.signal(signal.SIGTERM, _hear)}
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # as in a shell's background job
        handlers[signal.SIGINT] = signal.signal(signal.SIGINT, _hear)
    try:
        yield
    except Exception:
        if was_interrupted():
            raise _Interrupt from None
        raise
    finally:
        _stopped = True
        if not was_interrupted():  # otherwise they guard the clean-up at exit too
            sys.unraisablehook = show_dropped
            for number, handler in handlers.items():
                signal.signal(number, handler)


def _hear(*_: object) -> None:
    global _heard_at
    if _heard_at is None:
        _heard_at = time.monotonic()
        _thread.start_new_thread(_repeat, ())  # `threading` takes locks that may be held now
    elif _is_stopping() and time.monotonic() - _heard_at < _CLEAN_UP_SECONDS:
        return
    raise _Interrupt


def _repeat() -> None:
    until = time.monotonic() + _CLEAN_UP_SECONDS / 2
    time.sleep(_REPEAT_SECONDS)
    while not _stopped and time.monotonic() < until:
        _thread.interrupt_main(signal.SIGTERM)
        time.sleep(_REPEAT_SECONDS)


def _is_stopping() -> bool:
    error = sys.exception()
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return _stopped or error is not None
