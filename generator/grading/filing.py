"""Find the bundles in a folder, and the export and event log of each, by its ID or its name."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from generator.base.errors import InputError
from generator.base.files import AnyPath
from generator.formats.bundle import Bundle, has_manifest, is_foreign

EXPORTS = (".xml", ".zip", ".json", ".txt")
LOG = ".csv"
_SCORES = b"bundle,task,"
"""How the file begins that `grade --csv` writes, which is no log wherever it lies."""


class MissingError(InputError):
    """There is no export, which is not the same as one that cannot be read."""


class Filed:
    """The files of one folder. Letter case does not count, since some systems lose it."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.exports: dict[str, list[Path]] = defaultdict(list)
        self.logs: dict[str, list[Path]] = defaultdict(list)
        for path in paths:
            if path.is_dir():  # an unpacked export
                self.exports[path.name.lower()].append(path)
            if path.suffix.lower() in EXPORTS:
                self.exports[path.stem.lower()].append(path)
            elif path.suffix.lower() == LOG and _may_be_log(path):
                self.logs[path.stem.lower()].append(path)

    @classmethod
    def at(cls, folder: AnyPath) -> Self:
        return cls(children(folder))

    def export(self, names: Sequence[str]) -> Path:
        export = _only(self.exports, names, "export", EXPORTS)
        if export.is_dir() and has_manifest(export):
            raise InputError(f"{export}: is a bundle, not an export")
        return export

    def has_log(self, names: Sequence[str]) -> bool:
        return any(name.lower() in self.logs for name in names)

    def log(self, names: Sequence[str]) -> Path:
        return _only(self.logs, names, "log", [LOG])


def log_beside(export: Path) -> Path | None:
    """The event log as `pull` leaves it: a file with the export's name that ends in .csv."""
    if not takes_log(export) or export.suffix.lower() == LOG or not export.name:
        return None
    stem = export.stem if export.suffix.lower() in EXPORTS else export.name
    beside = (export.with_name(stem + suffix) for suffix in (LOG, LOG.upper()))
    return next(filter(_may_be_log, beside), None)


def bundle_folders(path: Path) -> list[Path]:
    """The bundle that this is, or those in this folder, be they sound or not."""
    if has_manifest(path):
        return [path]
    folders = [each for each in children(path) if has_manifest(each) and not is_foreign(each)]
    if not folders:
        raise InputError(f"{path}: neither a bundle nor a folder that holds bundles")
    return folders


def bundles_at(path: Path) -> list[Bundle]:
    """A damaged one is refused: to pass it over would make a benchmark smaller unnoticed."""
    return list(map(Bundle.open, bundle_folders(path)))


def children(folder: AnyPath) -> list[Path]:
    try:
        return sorted(path for path in Path(folder).iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise InputError(f"{folder}: cannot be read as a folder ({error.strerror})") from None


def takes_log(export: Path) -> bool:
    """Label Studio's JSON carries its own evidence, the lead time."""
    return export.suffix.lower() != ".json"


def _may_be_log(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return file.read(len(_SCORES)) != _SCORES
    return os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises on an overlong name)


def _only(
    files: dict[str, list[Path]], names: Sequence[str], what: str, suffixes: Sequence[str]
) -> Path:
    found = [path for name in {name.lower() for name in names} for path in files.get(name, ())]
    if not found:
        cause = f"no {what}: there is no {names[0]}{' or '.join(suffixes)}"
        raise (MissingError if what == "export" else InputError)(cause)
    if len(found) > 1:
        listed = ", ".join(sorted(path.name for path in found))
        raise InputError(f"several {what}s: keep one of {listed}")
    return found[0]
