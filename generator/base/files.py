"""Reading a file of limited size, and writing one so that it appears whole or not at all."""

import errno
import os
import secrets
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from generator.base.drafts import clear_abandoned
from generator.base.errors import InputError, OutputError
from generator.base.outputs import check_replaceable

AnyPath = str | os.PathLike[str]
Content = str | bytes | Iterable[str | bytes]
"""A file's content, at once or in pieces. Text is written as UTF-8, with its line ends as given."""


def read_at_most(path: Path, limit: int, what: str) -> bytes:
    """`what` is the kind of file, such as "a seqmap", for the message about a larger one."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    if len(data) > limit:
        raise InputError(f"{path}: {what} holds at most {limit:,} bytes")
    return data


def write_whole(target: Path, content: Content, force: bool = False) -> None:
    """Write beside the target, then rename. After a failure the target is as it was.

    A file of a bundle is replaced only if forced.
    """
    check_replaceable(target, force)
    real = Path(os.path.realpath(target))
    clear_abandoned(real.parent)
    draft = real.parent / f".partial-{secrets.token_hex(6)}"
    try:
        write_file(draft, content)
        draft.replace(real)
    except OSError as error:
        cause = "its folder is a file" if isinstance(error, FileExistsError) else error.strerror
        raise OutputError(f"{target}: cannot be written ({cause})") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def as_utf8(text: object) -> str:
    """With a file name's bytes that are not UTF-8 spelled out, so that any file can hold it."""
    return str(text).encode(errors="backslashreplace").decode()


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed because nobody reads any more. Windows says EINVAL for that."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def write_file(path: Path, content: Content) -> None:
    """Write in place, making the folder too. For files that nobody can see yet."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        for piece in [content] if isinstance(content, str | bytes) else content:
            file.write(piece.encode(errors="replace") if isinstance(piece, str) else piece)
