"""Formats that are easily taken for the ones that are read. Each is named, with what to do."""

import re
from collections.abc import Iterable, Mapping, Sequence

EXPORT_FOR_VIDEO = 'export as "CVAT for video 1.1"'

_BY_FILE = {
    "task.json": "a CVAT task backup",
    "project.json": "a CVAT project backup",
    "labelmap.txt": "a PASCAL VOC export",
    "obj.data": "a YOLO export",
    "data.yaml": "a YOLO export",
}
_BY_KEYS = {
    "a Datumaro export": {"categories", "items"},
    "a COCO file": {"images", "annotations"},
    "part of a CVAT backup, or a reply of its API": {"shapes", "tracks"},
}
# Each pattern is of a row's cells, joined by spaces.
_NUMBER, _SHARE, _FAR_EDGE = r"-?[\d.]+", r"(0(\.\d+)?|1)", r"([3-9]|\d\d+)(\.\d+)?"
_KITTI_START = r"\d+ -?\d+ \S+ -?[0-2](\.\d+)? -?[0-3] -?(10|[0-6])(\.\d+)?"
_BY_ROW = {
    rf"{_KITTI_START}( {_NUMBER}){{2}}( {_FAR_EDGE}){{2}}( \S+)*": (
        "this is KITTI's layout; to read it, remove the DontCare rows, add the header 'frame id "
        "class truncated occluded alpha x1 y1 x2 y2', and use --zero-based if frames count from 0"
    ),
    rf"\d+( {_NUMBER}){{4}} \d+( [01]){{3}} [^\d\s-].*": (
        "this is the layout of VATIC and the Stanford Drone data; to read it, remove the lost "
        "rows, add the header 'id x1 y1 x2 y2 frame lost occluded generated class', and use "
        "--zero-based"
    ),
    r"(-?\d+ ){4}[01] \d\d? [0-2] [0-2]": (
        "this is VisDrone's layout for detections in one picture, which has no frames or tracks"
    ),
    rf"\d+ (?=.*\.){_SHARE}( {_SHARE}){{3}}( {_NUMBER}){{0,2}}": (
        "this is YOLO's layout, which gives one picture's boxes as fractions and has no frames"
    ),
    r"(\d+ ){5}(?=.*[:-o])[0-o]{8,}": "this is MOTS, which holds masks and no boxes",
}


def among_files(names: Iterable[str]) -> str | None:
    """What a zip or folder with files of these names is."""
    return _advice(next((_BY_FILE[name] for name in names if name in _BY_FILE), None))


def in_json(item: Mapping[str, object]) -> str | None:
    return _advice(next((kind for kind, keys in _BY_KEYS.items() if keys <= item.keys()), None))


def in_rows(rows: Sequence[Sequence[str]]) -> str | None:
    """What a table without a header is, if most of these rows have another layout than MOT's."""
    misfits = dict.fromkeys(_BY_ROW, 0)
    for row in rows:
        line = " ".join(map(_plainly, row[:20]))
        counts = ((form, n + (not re.fullmatch(form, line))) for form, n in misfits.items())
        if not (misfits := {form: n for form, n in counts if 5 * n < len(rows)}):
            break
    return _BY_ROW[next(iter(misfits))] if rows and misfits else None


def _plainly(cell: str) -> str:
    """A number without an exponent or needless zeros, or the start of a word."""
    try:
        return f"{float(cell):.6f}".rstrip("0").rstrip(".")[:20]
    except ValueError:
        return cell[:20]


def _advice(kind: str | None) -> str | None:
    return kind and f"this is {kind}, which is not read; {EXPORT_FOR_VIDEO}"
