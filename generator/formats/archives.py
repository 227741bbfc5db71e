"""Take files out of a zip, in memory and within limits."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from generator.formats.reading import MAX_BYTES, Option, Request, choose

MAX_RATIO = 300
RATIO_APPLIES_FROM = 10_000_000
SUFFIXES = (".xml", ".json", ".txt", ".csv", ".tsv")
CONVENTIONAL = ("annotations.xml", "gt.txt")
_COMPANIONS = ("labels.txt", "labels.json", "det.txt", "readme.txt", "dataset_meta.json")


class Archive:
    def __init__(self, file: zipfile.ZipFile, request: Request) -> None:
        self._file, self._request = file, request
        self._members = {
            PurePosixPath(member.filename.replace("\\", "/")): member
            for member in file.infolist()
            if not member.is_dir()
        }

    def file_names(self) -> list[str]:
        return [name.name for name in self._members]

    def annotation_files(self) -> list[PurePosixPath]:
        """The files that tools name by convention, or else all that could hold annotations."""
        names = [
            name
            for name in self._members
            if name.suffix.lower() in SUFFIXES
            and name.name.lower() not in _COMPANIONS
            and not name.name.startswith(".")  # macOS adds such a twin of each file
        ]
        return [name for name in names if name.name in CONVENTIONAL] or names

    def choose(self, names: list[PurePosixPath]) -> PurePosixPath:
        options = [(Option(str(name), _sequence_name(name)), name) for name in names]
        return choose(self._request, "task", options)

    def read(self, name: PurePosixPath) -> bytes:
        """Empty if there is no such file."""
        member = self._members.get(name)
        if member is None:
            return b""
        size, error = member.file_size, self._request.error
        if size > min(MAX_BYTES, max(RATIO_APPLIES_FROM, member.compress_size * MAX_RATIO)):
            limits = f"{MAX_BYTES:,} bytes and {MAX_RATIO} times the packed size"
            raise error(f"unpacks to {size:,} bytes; the limits are {limits}", str(name))
        # With other methods, zipfile unpacks without bound whatever size is asked for.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise error("packed by an unusual method; unzip it first", str(name))
        if member.flag_bits & 1:
            raise error("has a password; unzip it first", str(name))
        with self._file.open(member) as file:
            return file.read(size + 1)


@contextmanager
def open_archive(source: Path | BinaryIO, request: Request) -> Iterator[Archive]:
    try:
        with zipfile.ZipFile(source) as file:
            yield Archive(file, request)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise request.error(f"a damaged zip ({error}); export or download it again") from None


def _sequence_name(name: PurePosixPath) -> str:
    parts = [part for part in name.with_suffix("").parts if part not in ("gt", "annotations")]
    return parts[-1] if parts else ""
