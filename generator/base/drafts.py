"""Output is written as a hidden draft beside its place, so that it is seen whole or not at all.

A killed run leaves its draft behind. The next run that writes to that folder clears it.
"""

import errno
import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from generator.base.errors import OutputError
from generator.base.outputs import FORCE

_DRAFT = re.compile(r"(?s)(?:\.(?P<target>.+))?\.partial-(?:[a-z0-9_]{8}|[0-9a-f]{12})")
_IN_A_DRAFT = {"lock", "new", "old"}
_ABANDONED_AFTER = 60  # seconds for which a draft without a lock is left alone
_ATTEMPTS = 10
_next_clearing: dict[Path, float] = {}

Vet = Callable[[], Collection[str]]
"""Names the files of a folder that may be dropped, or raises OutputError if it must stay."""


@contextmanager
def replacing(target: Path, vet: Vet, force: bool = False) -> Iterator[Path]:
    """Gives an empty folder to fill, which takes the target's place if the block succeeds.

    The target's files that `vet` does not name are the user's, and are carried over.
    """
    target = Path(os.path.realpath(target))
    with workspace(target) as draft:
        _undisturbed(target, vet)
        (new := draft / "new").mkdir()
        yield new
        _undisturbed(target, lambda: _carry_over(target, new, vet(), force))
        _swap(new, target, draft / "old")


@contextmanager
def workspace(target: Path) -> Iterator[Path]:
    """Gives a hidden folder beside the target, which is removed when the block ends."""
    from filelock import FileLock  # slow to import, and single files do without it

    target.parent.mkdir(parents=True, exist_ok=True)
    clear_abandoned(target.parent)
    draft = Path(tempfile.mkdtemp(prefix=f".{target.name}.partial-", dir=target.parent))
    try:
        with FileLock(draft / "lock"):
            yield draft
    finally:
        _remove(draft, target)


def clear_abandoned(folder: Path) -> None:
    """Removes the drafts in this folder whose runs are dead."""
    began = time.monotonic()
    if began < _next_clearing.get(folder, 0):
        return
    names = []
    with suppress(OSError):
        names = os.listdir(folder)  # noqa: PTH208 (it may hold 100,000 bundles)
    # Listing a very large folder for each job of a batch would take longer than the jobs.
    if len(names) > 1000:
        _next_clearing[folder] = began + 100 * (time.monotonic() - began)
    for found in filter(None, map(_DRAFT.fullmatch, names)):
        with suppress(OSError):  # a lock that is held raises one too
            _clear(folder / found[0], found["target"])


def _clear(draft: Path, target: str | None) -> None:
    is_old = time.time() - draft.stat().st_mtime > _ABANDONED_AFTER
    if draft.is_file():
        if is_old:
            draft.unlink()
        return
    held = {path.name for path in draft.iterdir()}
    # A run takes its lock before it puts anything else there.
    if held <= _IN_A_DRAFT and (is_old or held - {"lock"}):
        from filelock import FileLock

        with FileLock(draft / "lock", timeout=0):
            pass
        _remove(draft, draft.with_name(target) if target else None)


def _remove(draft: Path, target: Path | None) -> None:
    if target and (draft / "old").exists() and not target.exists():
        with suppress(OSError):
            (draft / "old").rename(target)
    shutil.rmtree(draft, ignore_errors=True)


def _undisturbed(target: Path, look: Callable[[], object]) -> None:
    """Looks again if the look failed because another run replaced the target meanwhile."""
    for _ in range(_ATTEMPTS):
        before = _identity(target)
        try:
            look()
            return
        except (OutputError, OSError):
            if _identity(target) == before:
                raise
    raise OutputError("other runs keep replacing it")


def _identity(folder: Path) -> tuple[int, int] | None:
    with suppress(FileNotFoundError):
        return (status := folder.stat()).st_ino, status.st_ctime_ns
    return None


def _carry_over(old: Path, new: Path, dropped: Collection[str], force: bool) -> None:
    for folder, folders, files in os.walk(old):
        if not folders and not files:
            (new / Path(folder).relative_to(old)).mkdir(parents=True, exist_ok=True)
        for path in (Path(folder, name) for name in (*folders, *files)):
            name = path.relative_to(old).as_posix()
            if name in dropped or not (path.is_symlink() or path.is_file()):
                continue
            if not (new / name).exists():
                (new / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(path, new / name, follow_symlinks=False)
            elif not force:
                raise OutputError(f"it would replace your own {name}; move that, or {FORCE}")


def _swap(new: Path, target: Path, old: Path) -> None:
    for _ in range(_ATTEMPTS):
        try:
            new.rename(target)
            return
        except OSError as error:
            if error.errno not in (errno.ENOTEMPTY, errno.EEXIST):
                raise
        if _exchange(new, target):
            return
        # If this run dies between its two renames, the next one puts the old folder back.
        shutil.rmtree(old, ignore_errors=True)
        with suppress(FileNotFoundError):
            target.rename(old)
    raise OutputError("other runs keep replacing it")


def _exchange(first: Path, second: Path) -> bool:
    """Swaps two folders in one system call, where the system and file system can."""
    if os.name != "posix":
        return False
    import ctypes

    libc, a, b = ctypes.CDLL(None), os.fsencode(first), os.fsencode(second)
    here, exchange = -100, 2  # AT_FDCWD; RENAME_EXCHANGE on Linux and RENAME_SWAP on macOS
    if hasattr(libc, "renameat2"):
        return bool(libc.renameat2(here, a, here, b, exchange) == 0)
    return hasattr(libc, "renamex_np") and libc.renamex_np(a, b, exchange) == 0
