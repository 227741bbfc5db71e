"""Holding back what a launcher's processes print, since Ctrl-C reaches each of them too."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from tempfile import TemporaryFile

from generator.cli.interrupts import was_interrupted

_STDERR = 2


@contextmanager
def holding_worker_output() -> Iterator[None]:
    """Their standard error is shown at the end, or after Ctrl-C not at all. Ours is not held."""
    encoding = sys.stderr.encoding
    with (
        TemporaryFile("a+", errors="replace") as held,
        os.fdopen(os.dup(_STDERR), "w", 1, encoding, "backslashreplace") as ours,
        redirect_stderr(ours),
    ):
        os.dup2(held.fileno(), _STDERR)
        try:
            yield
        finally:
            os.dup2(ours.fileno(), _STDERR)
            if not was_interrupted():
                held.seek(0)
                ours.write(held.read())
