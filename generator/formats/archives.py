"""Take files out of a zip, in memory and within limits."""

import zipfile
import zlib
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import PurePosixPath
from typing import BinaryIO

from generator.formats.neighbours import EXPORT_FOR_VIDEO, among_files
from generator.formats.reading import MAX_BYTES, Request, choose
from generator.tracks.track import Annotation

MAX_RATIO = 300
RATIO_APPLIES_FROM = 10_000_000
SUFFIXES = (".xml", ".json", ".txt", ".csv", ".tsv")
_CONVENTIONAL = ("annotations.xml", "gt.txt")
_COMPANIONS = ("labels.txt", "labels.json", "det.txt", "readme.txt", "dataset_meta.json")


def read_zip(source: BinaryIO, request: Request, parse: Callable[..., Annotation]) -> Annotation:
    """`parse` gets the annotation file's content, its name, a reader of others, and a request."""
    try:
        with zipfile.ZipFile(source) as file:
            members = {
                PurePosixPath(member.filename.replace("\\", "/")): member
                for member in file.infolist()
                if not member.is_dir()
            }

            def read(name: PurePosixPath) -> bytes:
                return (
                    _unpacked(file, members[name], str(name), request) if name in members else b""
                )

            name, rest = _annotation_file(members, request)
            return parse(read(name), name, read, replace(rest, name=f"{request.name}: {name}"))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise request.error(f"a damaged zip ({error}); export or download it again") from None


def _annotation_file(
    members: Collection[PurePosixPath], request: Request
) -> tuple[PurePosixPath, Request]:
    """The file to read, and the request without a `task` that was used up in choosing it."""
    names = [
        name
        for name in members
        if name.suffix.lower() in SUFFIXES
        and name.name.lower() not in _COMPANIONS
        and not name.name.startswith(".")  # macOS adds such a twin of each file
    ]
    if usual := [name for name in names if name.name in _CONVENTIONAL]:
        names = usual
    elif other := among_files(name.name for name in members):
        raise request.error(other)
    if not names:
        raise request.error(f"the zip has no annotations.xml or gt/gt.txt; {EXPORT_FOR_VIDEO}")
    if len(names) == 1:
        return names[0], request
    options = [(str(name), _sequence_name(name), name) for name in names]
    return choose(request, "task", options), replace(request, task=None)


def _unpacked(file: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, request: Request) -> bytes:
    size = member.file_size
    if size > min(MAX_BYTES, max(RATIO_APPLIES_FROM, member.compress_size * MAX_RATIO)):
        limits = f"{MAX_BYTES:,} bytes and {MAX_RATIO} times the packed size"
        raise request.error(f"unpacks to {size:,} bytes; the limits are {limits}", name)
    # With other methods, zipfile unpacks without bound whatever size is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise request.error("packed by an unusual method; unzip it first", name)
    if member.flag_bits & 1:
        raise request.error("has a password; unzip it first", name)
    with file.open(member) as content:
        return content.read(size + 1)


def _sequence_name(name: PurePosixPath) -> str:
    parts = [part for part in name.with_suffix("").parts if part not in ("gt", "annotations")]
    return parts[-1] if parts else ""
