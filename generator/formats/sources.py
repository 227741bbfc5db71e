"""Tell what a file, zip or folder holds, by content rather than by name, and read it."""

import io
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any, TypeVar

from generator.base.arguments import type_checked
from generator.base.files import read_at_most
from generator.base.text import first_characters
from generator.formats.archives import SUFFIXES, read_zip
from generator.formats.bundle import MANIFEST, TRACKS, Bundle, has_manifest, is_bundle
from generator.formats.cvat.reader import read_cvat
from generator.formats.label_studio.reader import check_clock, read_label_studio
from generator.formats.memory import checked
from generator.formats.mot.reader import read_mot
from generator.formats.neighbours import among_files
from generator.formats.reading import MAX_BYTES, Request
from generator.formats.rows import held_until
from generator.formats.writing import clip_length
from generator.tracks.track import Annotation

P = TypeVar("P", bound=PurePath)
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_MAX_COMPANION = 10_000_000  # bytes of a labels.txt or a seqinfo.ini
_MARKERS = (MANIFEST, "annotations.xml", "gt/gt.txt", "gt.txt")


@type_checked
def read_annotation(
    path: str | os.PathLike[str],
    *,
    size: tuple[int, int] | None = None,
    frames: int | None = None,
    fps: float | None = None,
    task: str | int | None = None,
    annotation: str | int | None = None,
    zero_based: bool = False,
    columns: str | Sequence[str] | None = None,
) -> Annotation:
    """The tracks of a CVAT, Label Studio or MOT export, or a bundle's gold.

    `size`, `frames` and `fps` say what the file may not; where it does, the result keeps the
    file's word. `task` and `annotation` choose, by id, where the file holds several.
    `zero_based` says that a MOT file counts its frames from 0, and `columns` names what
    each column of a table holds, with - for one to skip.
    """
    request = Request(
        str(path), size, frames, fps, task, annotation, zero_based=zero_based, columns=columns
    )
    return read(Path(path), request)


def parse_annotation(data: bytes, name: str, **options: Any) -> Annotation:
    """`read_annotation` for a file's content. Messages call it `name`."""
    request = Request(name, **options)
    if data.startswith(_ZIP):
        return read_zip(io.BytesIO(data), request, _parse)
    return _parse(data, PurePath(name), lambda _: b"", request)


def read(source: Path | Annotation, request: Request) -> Annotation:
    """An annotation that is already in memory gives what its file would give."""
    if isinstance(source, Path):
        return _read_path(source, request)
    return _again(checked(source, request), request)


def bundle_at(path: Path) -> Bundle | None:
    """The bundle that a path stands for: its folder, its manifest or its gold/tracks.json."""
    if path.name == MANIFEST and not path.is_dir():
        return Bundle.open(path.parent)
    if path.match(TRACKS) and has_manifest(path.parents[1]):
        return Bundle.open(path.parents[1])
    return Bundle.open(path) if os.path.isfile(path / MANIFEST) else None  # noqa: PTH113


def _again(annotation: Annotation, request: Request) -> Annotation:
    from_player = annotation.format == "label_studio"
    if from_player:
        # The count of frames is rounded, so the rate is known to one frame in the clip.
        slack = (annotation.fps or 0) / (annotation.frames or 1)
        check_clock(request, annotation.frames, annotation.fps, slack)
    tracks = annotation.tracks
    if request.frames and from_player:
        tracks = tuple(held_until(track, request.frames) for track in tracks)
    elif request.frames and annotation.format == "cvat" and annotation.frames is None:
        length = max(request.frames, clip_length(annotation))
        tracks = tuple(held_until(track, length) for track in tracks)
    return replace(
        annotation,
        tracks=tracks,
        size=annotation.size or request.size,
        frames=annotation.frames or request.frames,
        fps=annotation.fps or request.fps,
    )


def _read_path(path: Path, request: Request) -> Annotation:
    try:
        if bundle := bundle_at(path):
            return replace(bundle.gold.annotation(), name=bundle.name)
        if path.is_dir():
            marker = _marker(path)
            if marker is None:
                check_holds_tracks(path, request)
                cause = f"not a bundle or a sequence: it has no {', '.join(_MARKERS)}"
                raise request.error(among_files(each.name for each in path.iterdir()) or cause)
            path = marker
        with path.open("rb") as file:
            # A zip may hold gigabytes of pictures, which are never unpacked.
            if file.peek(4).startswith(_ZIP):
                return read_zip(
                    file if file.seekable() else io.BytesIO(file.read()), request, _parse
                )
            size = os.fstat(file.fileno()).st_size
            most = size if size and path.is_file() else MAX_BYTES  # a pipe has no size
            if size > MAX_BYTES or len(data := file.read(most + 1)) > MAX_BYTES:
                raise request.error(f"larger than the limit of {MAX_BYTES:,} bytes")
        return _parse(data, path.absolute(), _read_companion, request)
    except OSError as error:
        raise request.error(f"cannot be read ({error.strerror or error})") from None


def sequences_in(path: Path) -> list[Path] | None:
    """The sequences in a folder of them; None if the path is itself one sequence."""
    if not path.is_dir() or _marker(path):
        return None
    if (path / "data").is_dir() and not _marker(path / "data") and _holds_results_only(path):
        path = path / "data"
    return [
        child
        for child in sorted(path.iterdir())
        if not child.name.startswith(".")
        and (_marker(child) if child.is_dir() else child.suffix.lower() in (*SUFFIXES, ".zip"))
    ]


def check_holds_tracks(folder: Path, request: Request) -> None:
    """Refuse a folder that has a numbered file for each frame, naming the files' layout."""
    for path in sorted(folder.glob("*_[0-9]*.txt"))[:1]:
        _read_path(path, replace(request, name=str(path)))


def check_stored_gold(path: Path) -> None:
    """Refuse a file of a bundle's gold/, named on its own, that is not as it was written."""
    file = ((_marker(path) if path.is_dir() else None) or path).resolve()
    if file.parent.name == "gold" and is_bundle(file.parents[1]):
        bundle, name = Bundle.open(file.parents[1]), f"gold/{file.name}"
        if name in bundle.checksums:
            bundle.file(name)


def _holds_results_only(tracker: Path) -> bool:
    """TrackEval keeps a tracker's files in its data/, and writes its results beside that."""
    others = (child for child in tracker.iterdir() if not child.name.startswith("."))
    return all(
        c.name == "data" or c.stem.endswith(("_summary", "_detailed", "_plot")) for c in others
    )


def _marker(folder: Path) -> Path | None:
    return next((folder / name for name in _MARKERS if (folder / name).is_file()), None)


def _read_companion(path: Path) -> bytes:
    return read_at_most(path, _MAX_COMPANION, "such a file") if path.is_file() else b""


def _parse(data: bytes, path: P, companion: Callable[[P], bytes], request: Request) -> Annotation:
    first = first_characters(data)
    # MOT's own description writes its header as <frame>, <id>, ...
    if first.startswith("<") and not first.lower().startswith("<frame"):
        return read_cvat(data, request)
    if first.startswith(("[", "{")):
        return read_label_studio(data, request)
    if path.suffix.lower() in (".xml", ".json", ".zip") and not first[:1].isdigit():
        kind = path.suffix[1:].upper()
        raise request.error(f"{f'not {kind}' if first else 'empty'}; export the file again")
    if path.name != "gt.txt":
        return read_mot(data, request)
    labels, seqinfo = path.with_name("labels.txt"), path.parent / "seqinfo.ini"
    if path.parent.name == "gt":
        seqinfo = path.parent.parent / "seqinfo.ini"
    return read_mot(data, request, companion(labels), companion(seqinfo))
