"""Tracks that a program hands over: an `Annotation` that it built, or a data frame."""

from dataclasses import replace
from typing import Any, Protocol, runtime_checkable

import numpy as np

from generator.base.errors import InputError
from generator.formats.mot.columns import corner_and_size, find_columns, unclear
from generator.formats.reading import Request
from generator.formats.rows import rows_at
from generator.tracks.box_rows import frame_numbers, numbers, sound_boxes
from generator.tracks.track import Annotation, Track


@runtime_checkable
class DataFrame(Protocol):
    """Such as that of pandas or polars."""

    @property
    def columns(self) -> Any: ...
    def __getitem__(self, column: Any, /) -> Any: ...


def from_data_frame(table: DataFrame, request: Request) -> Annotation:
    """Its columns may have the names that a MOT file's header may. Its frames count from 0."""
    columns = _columns(table)
    if not columns:
        return Annotation(())
    header = list(columns)
    if len(request.columns or ()) > len(header):
        raise unclear(request, f"the data frame has only {len(header)} columns")
    positions = find_columns(header, request)
    found = {name: np.asarray(columns[header[position]]) for name, position in positions.items()}
    for name, values in found.items():
        if values.ndim > 1:
            raise request.error(f"the data frame has two columns '{header[positions[name]]:.40}'")
    if "outside" in found:
        found = {name: values[found["outside"] == 0] for name, values in found.items()}
    with request.naming():
        sides = {name: numbers(found[name], name) for name in found.keys() - {"id", "class"}}
    box = corner_and_size(sides, request, "row {}".format)
    with request.naming():
        annotation = Annotation.from_rows(
            found["frame"],
            found["id"],
            np.column_stack(box),
            "xywh",
            labels=found.get("class"),
            confidence=found.get("flag"),
            visibility=found.get("visibility"),
        )
    if "class" not in found or not all(t.label.lstrip("-").isdecimal() for t in annotation.tracks):
        return annotation
    # Class numbers mean what they do in a MOT file, where a negative one stands for none.
    tracks = (replace(t, label="") if t.label[0] == "-" else t for t in annotation.tracks)
    return replace(annotation, tracks=tuple(tracks), format="mot")


def _columns(table: DataFrame) -> dict[str, Any]:
    """With the named levels of a pandas index, where motmetrics keeps the frame and the id."""
    index: Any = getattr(table, "index", None)
    levels = (name for name in getattr(index, "names", ()) if name is not None)
    columns = {str(name): index.get_level_values(name) for name in levels}
    return columns | {str(name): table[name] for name in table.columns}


def checked(annotation: Annotation, request: Request) -> Annotation:
    """Refuse what would be refused in a file, and put each track's rows in order."""
    if not isinstance(annotation.tracks, tuple | list):
        raise request.error(f"its tracks must be a tuple, not {annotation.tracks!r:.60}")
    with request.naming():
        clip = Request(
            request.name, annotation.size, annotation.frames or None, annotation.fps or None
        )
    annotation = replace(annotation, size=clip.size, frames=clip.frames, fps=clip.fps)
    tracks = [_checked_track(track, request) for track in annotation.tracks]
    ends = np.cumsum([len(track.frames) for track in tracks], dtype=np.int64)

    def place(row: int) -> str:
        number = int(np.searchsorted(ends, row, "right"))
        return f"track {tracks[number].id}, frame {tracks[number].frames[row - ends[number]]}"

    with request.naming():
        given = np.concatenate([np.empty((0, 4)), *(track.boxes for track in tracks)])
        boxes, notes = sound_boxes(given, place)
    if notes:
        parts = zip(tracks, np.split(boxes, ends[:-1]), strict=True)
        tracks = [replace(track, boxes=own) for track, own in parts]
    return replace(annotation, tracks=tuple(tracks)).noting(*notes)


def _checked_track(track: object, request: Request) -> Track:
    if not isinstance(track, Track):
        raise request.error(f"each of its tracks must be a Track, not {track!r:.60}")
    with request.naming(f"track {track.id}"):
        frames = frame_numbers(track.frames, "row {}".format)
        rows = len(frames)
        optional: dict[str, Any] = {
            name: numbers(values, name, rows)
            for name in ("visibility", "confidence")
            if (values := getattr(track, name)) is not None
        }
        track = replace(
            track,
            id=str(track.id),
            frames=frames,
            boxes=numbers(track.boxes, "boxes", rows, 4),
            angles=numbers(track.angles, "angles", rows),
            occluded=numbers(track.occluded, "occluded", rows) != 0,
            **optional,
        )
        if not isinstance(track.label, str):
            raise InputError(f"its label must be text, not {track.label!r:.40}")
        if not np.isfinite(track.angles).all():
            raise InputError("an angle is NaN or infinite")
        if any(len(values) != rows for values in track.attributes.values()):
            raise InputError(f"each attribute must have {rows} values, one for each frame")
        if (np.diff(frames) <= 0).any():
            track = rows_at(track, np.argsort(frames))
            if len(twice := track.frames[1:][np.diff(track.frames) == 0]):
                raise InputError(f"it is on frame {twice[0]} twice; give each object its own id")
    return track
