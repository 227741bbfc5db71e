"""Tracks that a program hands over: an `Annotation` that it built, or a data frame."""

from dataclasses import replace
from typing import Any, Protocol, runtime_checkable

import numpy as np

from generator.base.errors import InputError
from generator.formats.mot.columns import find_columns, names_columns
from generator.formats.reading import Request
from generator.formats.rows import rows_at
from generator.tracks.box_rows import Layout, frame_numbers, numbers, sound_boxes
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
    header = list(columns)
    if not header:
        return Annotation(())
    positions: dict[str, int] = {}
    is_headed = False
    if names_columns(header):
        positions, is_headed = find_columns(header, len(header), request, "")
    if not is_headed:
        cause = f"the data frame's columns are {', '.join(header):.200}"
        raise request.error(f"{cause}; name them frame, id, x1, y1, x2, y2")
    found = {name: np.asarray(columns[header[position]]) for name, position in positions.items()}
    for name, values in found.items():
        if values.ndim > 1:
            raise request.error(f"the data frame has two columns '{header[positions[name]]:.40}'")
    # `find_columns` gives the box's four columns after the frame and the id.
    sides = list(found)[2:6]
    layout: Layout = "xyxy" if "right" in sides else "cxcywh" if "centre x" in sides else "xywh"
    try:
        frames = found["frame"]
        annotation = Annotation.from_rows(
            frames,
            found["id"],
            np.column_stack([numbers(found[side], side, len(frames)) for side in sides]),
            layout,
            labels=found.get("class"),
            confidence=found.get("flag"),
            visibility=found.get("visibility"),
        )
    except InputError as error:
        raise request.error(str(error)) from None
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
    try:
        clip = Request(
            request.name, annotation.size, annotation.frames or None, annotation.fps or None
        )
    except InputError as error:
        raise request.error(str(error)) from None
    annotation = replace(annotation, size=clip.size, frames=clip.frames, fps=clip.fps)
    tracks = [_checked_track(track, request) for track in annotation.tracks]
    ends = np.cumsum([len(track.frames) for track in tracks], dtype=np.int64)

    def place(row: int) -> str:
        number = int(np.searchsorted(ends, row, "right"))
        return f"track {tracks[number].id}, frame {tracks[number].frames[row - ends[number]]}"

    try:
        given = np.concatenate([np.empty((0, 4)), *(track.boxes for track in tracks)])
        boxes, notes = sound_boxes(given, place)
    except InputError as error:
        raise request.error(str(error)) from None
    if notes:
        parts = zip(tracks, np.split(boxes, ends[:-1]), strict=True)
        tracks = [replace(track, boxes=own) for track, own in parts]
    return replace(annotation, tracks=tuple(tracks)).noting(*notes)


def _checked_track(track: object, request: Request) -> Track:
    if not isinstance(track, Track):
        raise request.error(f"each of its tracks must be a Track, not {track!r:.60}")
    try:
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
    except InputError as error:
        raise request.error(str(error), f"track {track.id}") from None
    return track
