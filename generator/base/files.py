"""Reading a file of limited size, and writing one so that it appears whole or not at all."""

import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from generator.base.errors import InputError, OutputError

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


def write_whole(target: Path, content: Content) -> None:
    """Write beside the target, then rename. After a failure the target is as it was."""
    real = Path(os.path.realpath(target))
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


def write_file(path: Path, content: Content) -> None:
    """Write in place, making the folder too. For files that nobody can see yet."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        for piece in [content] if isinstance(content, str | bytes) else content:
            file.write(piece.encode(errors="replace") if isinstance(piece, str) else piece)
