"""Read MOT text, with the labels.txt and seqinfo.ini that may come with it."""

import configparser
from dataclasses import replace

import numpy as np

from generator.base.arrays import Floats, Ints
from generator.base.text import decoded
from generator.formats.mot.classes import name_classes
from generator.formats.mot.columns import COLUMNS
from generator.formats.mot.table import read_table
from generator.formats.reading import (
    MAX_FRAMES,
    Request,
    number,
    whole_number,
)
from generator.tracks.box_rows import NO_ID, corners, sound_boxes
from generator.tracks.track import Annotation, Label, Track


def read_mot(
    data: bytes, request: Request, labels: bytes = b"", seqinfo: bytes = b""
) -> Annotation:
    clip = _clip(seqinfo, request)
    table = read_table(data, request)
    absent = np.full(len(table.lines), -1.0)
    values, lines = np.array([table.columns.get(name, absent) for name in COLUMNS]).T, table.lines
    if "outside" in table.columns:
        values, lines = (each[table.columns["outside"] == 0] for each in (values, lines))
    _check_numbers(values, lines, request, clip.frames if seqinfo else None)
    order = np.lexsort((values[:, 0], values[:, 1]))
    values, lines = values.T.take(order, 1).T, lines[order]
    frames, ids = (
        values[:, 0].astype(np.int64) - _first_frame(request),
        values[:, 1].astype(np.int64),
    )
    boxes, notes = _boxes(values[:, 2:6], lines, request)
    if not table.is_named and _could_be_corners(values[:, 2:4], values[:, 4:6]):
        notes.append(
            "the fifth and sixth columns are MOT's width and height; if they are the far corner, "
            f"add {request.option_prefix}columns frame,id,x1,y1,x2,y2"
        )
    same_track = (np.diff(ids) == 0) & (ids[1:] != NO_ID)
    if len(twice := np.flatnonzero((np.diff(frames) == 0) & same_track)):
        row = twice[0]
        cause = f"id {ids[row]} is on frame {values[row, 0]:.0f} twice; give each object its own id"
        raise request.error(cause, f"lines {lines[row]} and {lines[row + 1]}")
    if loose := int((ids == NO_ID).sum()):
        advice = "; if these are detections, run a tracker on them" if loose == len(ids) else ""
        notes.append(f"each box with id -1 is a track of its own ({loose}){advice}")

    flags, classes, visibility = map(np.array, values[:, 6:].T)  # a view would keep the table
    if (classes != np.trunc(classes)).any():  # something else, such as a position in the world
        classes = visibility = np.full(len(values), -1.0)
    starts = np.flatnonzero(np.append(True, ~same_track))[: len(ids)]
    edges = [*starts.tolist(), len(ids)]
    angles, occluded = np.zeros(len(ids)), visibility == 0  # as CVAT writes the flag
    changes = np.append(False, same_track & (np.diff(classes) != 0))[: len(ids)]
    by_row = [changes, visibility < 0, flags != -1]
    by_track = zip(*np.logical_or.reduceat(by_row, starts, axis=1).tolist(), strict=True)
    tracks, mixed = [], 0
    for rows, (is_mixed, lacks_visibility, has_flags) in zip(
        map(slice, edges, edges[1:]), by_track, strict=True
    ):
        id, kind = int(ids[rows.start]), classes[rows.start]
        if is_mixed:
            kinds, counts = np.unique(classes[rows], return_counts=True)
            kind, mixed = kinds[counts.argmax()], mixed + 1
        track = Track(
            id=f"{id} (line {lines[rows.start]})" if id == NO_ID else str(id),
            label=str(int(kind)) if kind >= 0 else "",
            frames=frames[rows],
            boxes=boxes[rows],
            angles=angles[rows],
            occluded=occluded[rows],
            visibility=None if lacks_visibility else visibility[rows],
            confidence=flags[rows] if has_flags else None,
        )
        tracks.append(track)
    if mixed:
        notes.append(f"tracks that change class took their commonest one ({mixed})")

    names = table.classes or [
        name.strip() for name in decoded(labels, f"{request.name}: labels.txt").splitlines()
    ]
    annotation = replace(clip, tracks=tuple(tracks), notes=tuple(notes))
    return name_classes(annotation, [Label(name) for name in names if name])


def _first_frame(request: Request) -> int:
    return 0 if request.zero_based else 1


def _could_be_corners(near: Floats, far: Floats) -> bool:
    """Few objects are always wider and taller than their distance from the picture's corner."""
    return bool(len(near) and (far > near).all() and near.max(axis=1).min() > 50)


def _boxes(values: Floats, lines: Ints, request: Request) -> tuple[Floats, list[str]]:
    """Corners from left, top, width and height, and notes on them."""
    with request.naming():
        boxes, notes = sound_boxes(corners(values, "xywh"), lambda row: f"line {lines[row]}")
    if len(values) and np.abs(values).max() <= 1 and (values % 1).any():
        cause = "every box lies within one pixel; give boxes in pixels, not as fractions"
        raise request.error(f"{cause} of the picture")
    return np.ascontiguousarray(boxes), list(notes)


def _check_numbers(values: Floats, lines: Ints, request: Request, clip_frames: int | None) -> None:
    first = _first_frame(request)
    last = (clip_frames or MAX_FRAMES) - 1 + first
    way_out = f"if this file counts from 0, add {request.option_prefix}zero-based"
    with np.errstate(invalid="ignore"):
        faults = {
            "it must be a finite number": ~(np.abs(values) < 2**53),
            "it must be a whole number": values[:, :2] != np.trunc(values[:, :2]),
            "it cannot be negative": values[:, :1] < 0,
            f"MOT counts frames from 1, so {way_out}": values[:, :1] < first,
            f"the last frame can be {last:,}": values[:, :1] > last,
            "it must be a fraction up to 1": (values > 1) & (np.array(COLUMNS) == "visibility"),
        }
    for cause, faulty in faults.items():
        if faulty.any():
            row, column = np.argwhere(faulty)[0]
            found = f"{COLUMNS[column]} is {values[row, column]:.12g}"
            raise request.error(f"{found}; {cause}", f"line {lines[row]}")


def _clip(seqinfo: bytes, request: Request) -> Annotation:
    parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=(";", "#"))
    try:
        lines = decoded(seqinfo, f"{request.name}: seqinfo.ini").splitlines()
        parser.read_file(lines, "seqinfo.ini")
    except configparser.Error as error:
        raise request.error(" ".join(str(error).split())[:200], "seqinfo.ini") from None
    info = {key: value for section in parser.values() for key, value in section.items()}

    def whole(key: str) -> int:
        return whole_number(request, info.get(key.lower()), key, "seqinfo.ini", least=1)

    fps = number(request, info.get("framerate", 0), "frameRate", "seqinfo.ini")
    return Annotation(
        tracks=(),
        size=(whole("imWidth"), whole("imHeight")) if "imwidth" in info else request.size,
        frames=whole("seqLength") if "seqlength" in info else request.frames,
        fps=fps if fps > 0 else request.fps,
        name=info.get("name", ""),
        format="mot",
    )
