"""Replacing a bundle in one step, so that it is seen whole or not at all."""

import ctypes
import errno
import glob
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from generator.base.errors import InputError, OutputError
from generator.formats.bundle import MANIFEST, Bundle, is_bundle

_ABANDONED_AFTER = 60  # seconds for which a workspace that was never locked is left alone
_ATTEMPTS = 10


def _check_replaceable(target: Path) -> None:
    for _ in range(_ATTEMPTS):  # another run may be replacing it at this very moment
        if not target.exists() or is_bundle(target):
            return
        with suppress(FileNotFoundError):
            if target.is_dir() and not any(target.iterdir()):
                return
    raise OutputError("it exists and is not a bundle; move it, or choose another `out`")


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """An empty folder to fill, which takes the target's place if the block succeeds."""
    target = Path(os.path.realpath(target))
    target.parent.mkdir(parents=True, exist_ok=True)
    clear_abandoned(target)
    _check_replaceable(target)
    workspace = Path(tempfile.mkdtemp(prefix=_prefix(target), dir=target.parent))
    try:
        with FileLock(workspace / "lock"):
            new = workspace / "new"
            new.mkdir()
            yield new
            _check_replaceable(target)
            _keep_users_files(target, new)
            _swap(new, target, workspace / "old")
    finally:
        _remove(workspace, target)


def clear_abandoned(target: Path) -> None:
    """Remove what killed runs left. A live run holds the lock in its workspace."""
    for workspace in target.parent.glob(glob.escape(_prefix(target)) + "*"):
        with suppress(Timeout, OSError):
            was_locked = (workspace / "new").exists() or (workspace / "old").exists()
            if was_locked or time.time() - workspace.stat().st_mtime > _ABANDONED_AFTER:
                with FileLock(workspace / "lock", timeout=0):
                    pass
                _remove(workspace, target)


def _prefix(target: Path) -> str:
    return f".{target.name}.partial-"


def _remove(workspace: Path, target: Path) -> None:
    if (workspace / "old").exists() and not target.exists():
        with suppress(OSError):
            (workspace / "old").rename(target)
    shutil.rmtree(workspace, ignore_errors=True)


def _keep_users_files(old: Path, new: Path) -> None:
    """Carry over what the old manifest does not list, such as an export saved in the bundle."""
    with suppress(InputError):
        listed = {MANIFEST, *Bundle.open(old).checksums}
        for folder, folders, files in os.walk(old):
            for path in (Path(folder, name) for name in (*folders, *files)):
                name = path.relative_to(old)
                is_file = path.is_symlink() or path.is_file()
                if is_file and name.as_posix() not in listed and not (new / name).exists():
                    (new / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy2(path, new / name, follow_symlinks=False)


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
        # If this run dies between its two renames, the next one puts the old bundle back.
        shutil.rmtree(old, ignore_errors=True)
        with suppress(FileNotFoundError):
            target.rename(old)
    raise OutputError("other runs keep replacing it")


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one system call, where the system and file system can."""
    if os.name != "posix":
        return False
    libc, a, b = ctypes.CDLL(None), os.fsencode(first), os.fsencode(second)
    here, exchange = -100, 2  # AT_FDCWD; RENAME_EXCHANGE on Linux and RENAME_SWAP on macOS
    if hasattr(libc, "renameat2"):
        return bool(libc.renameat2(here, a, here, b, exchange) == 0)
    return hasattr(libc, "renamex_np") and libc.renamex_np(a, b, exchange) == 0
