"""Showing on standard error how far long work has come."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from generator.base.text import printable

_SECONDS_BETWEEN_LINES = 15
_SECONDS_BETWEEN_DRAWINGS = 0.1


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[..., None]]:
    """Gives a function to tell how many steps are done, and of how many, and perhaps a note.

    A terminal shows a bar, and a log gets a line now and then.
    """
    title = printable(title)
    if not sys.stderr.isatty():
        yield _at_most_every(
            _SECONDS_BETWEEN_LINES,
            lambda *state: print(f"{title}: {_count(*state)}", file=sys.stderr),
        )
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    name, count = (
        TextColumn(f"{{task.{key}}}", markup=False) for key in ("description", "fields[n]")
    )
    # It is drawn only when told, since a thread of its own would not survive a worker's fork.
    with Progress(
        *(name, BarColumn(), count, TimeRemainingColumn()),
        console=Console(stderr=True, soft_wrap=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(title, total=None, n="")
        draw = _at_most_every(_SECONDS_BETWEEN_DRAWINGS, lambda *_: bar.refresh(), at_once=True)

        def show(done: float, total: int, note: str = "") -> None:
            bar.update(task, completed=done, total=total, n=_count(done, total, note))
            draw(done, total)

        yield show


def _count(done: float, total: int, note: str = "") -> str:
    share = f"{done / (total or 1):.0%}" + f", {int(done):,} of {total:,}" * (total > 1)
    return f"{share}, {note}" if note else share


def _at_most_every(
    seconds: float, show: Callable[..., None], at_once: bool = False
) -> Callable[..., None]:
    due = time.monotonic() + (0 if at_once else seconds)

    def now_and_then(*state: object) -> None:
        nonlocal due
        if time.monotonic() >= due:
            show(*state)
            due = time.monotonic() + seconds

    return now_and_then
