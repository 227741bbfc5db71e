"""Read MOT text, with the labels.txt and seqinfo.ini that may come with it."""

import configparser
from dataclasses import replace

import numpy as np

from generator.formats.mot.classes import name_classes
from generator.formats.mot.table import COLUMNS, Table, read_table
from generator.formats.reading import (
    MAX_FRAMES,
    Request,
    check_boxes,
    number,
    whole_number,
)
from generator.tracks.track import Annotation, Label, Track


def read_mot(
    data: bytes, request: Request, labels: bytes = b"", seqinfo: bytes = b""
) -> Annotation:
    clip = _clip(seqinfo, request)
    table = read_table(data, request)
    _check_numbers(table, request, clip.frames if seqinfo else None)
    order = np.lexsort((table.values[:, 0], table.values[:, 1]))
    values = table.values[order]
    frames, ids = values[:, 0].astype(np.int64) - 1, values[:, 1].astype(np.int64)
    boxes = np.hstack([values[:, 2:4], values[:, 2:4] + values[:, 4:6]])
    check_boxes(request, boxes, lambda row: f"line {table.lines[order[row]]}")
    if len(twice := np.flatnonzero((np.diff(frames) == 0) & (np.diff(ids) == 0))):
        row = twice[0]
        cause = f"id {ids[row]} is on frame {frames[row] + 1} twice"
        advice = "give each object its own id"
        if ids[row] == -1:
            advice = "these are detections, so run a tracker on them first"
        place = f"lines {table.lines[order[row]]} and {table.lines[order[row + 1]]}"
        raise request.error(f"{cause}; {advice}", place)

    flags, classes, visibility = values[:, 6:].T
    if (classes % 1 != 0).any():  # something else, such as a position in the world
        classes = visibility = np.full(len(values), -1.0)
    edges = [*np.unique(ids, return_index=True)[1].tolist(), len(ids)]
    angles, stated = np.zeros(len(ids)), (visibility >= 0) & (visibility <= 1)
    tracks, mixed = [], 0
    for rows in map(slice, edges, edges[1:]):
        kind = classes[rows.start]
        if (classes[rows] != kind).any():
            kinds, counts = np.unique(classes[rows], return_counts=True)
            kind, mixed = kinds[counts.argmax()], mixed + 1
        track = Track(
            id=str(ids[rows.start]),
            label=str(int(kind)) if kind >= 0 else "",
            frames=frames[rows],
            boxes=boxes[rows],
            angles=angles[rows],
            occluded=visibility[rows] == 0,  # as CVAT writes the flag
            visibility=visibility[rows] if stated[rows].all() else None,
            confidence=None if (flags[rows] == -1).all() else flags[rows],
        )
        tracks.append(track)

    names = [name.strip() for name in labels.decode("utf-8-sig", "replace").splitlines()]
    notes = (f"tracks that change class took their commonest one ({mixed})",) if mixed else ()
    annotation = replace(clip, tracks=tuple(tracks), notes=notes)
    return name_classes(annotation, [Label(name) for name in names if name])


def _check_numbers(table: Table, request: Request, clip_frames: int | None) -> None:
    values, last = table.values, clip_frames or MAX_FRAMES
    with np.errstate(invalid="ignore"):
        faults = {
            "it must be a finite number": ~(np.abs(values) < 2**53),
            "it must be a whole number": values[:, :2] % 1 != 0,
            "MOT counts frames from 1, so add 1 to every frame": values[:, :1] < 1,
            f"the last frame can be {last:,}": values[:, :1] > last,
        }
    for cause, faulty in faults.items():
        if faulty.any():
            row, column = np.argwhere(faulty)[0]
            found = f"{COLUMNS[column]} is {values[row, column]:.12g}"
            raise request.error(f"{found}; {cause}", f"line {table.lines[row]}")


def _clip(seqinfo: bytes, request: Request) -> Annotation:
    parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=(";", "#"))
    try:
        parser.read_string(seqinfo.decode("utf-8-sig", "replace"), "seqinfo.ini")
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
