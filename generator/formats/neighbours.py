"""Formats that are easily taken for the ones that are read. Each is named, with what to do."""

import re
from collections.abc import Iterable, Mapping, Sequence

EXPORT_FOR_VIDEO = 'export as "CVAT for video 1.1"'
WHAT_IS_READ = (
    "what is read is CVAT for video 1.1, Label Studio's JSON or JSON-MIN of video rectangles, "
    "and tables of boxes such as MOT's"
)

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
_NUMBER = r"-?[\d.]+(e-\d+)?"
_BY_ROW = {
    rf"\d+ -?\d+ \S+( {_NUMBER}){{11,15}}": (
        "if this is KITTI's layout, remove the DontCare rows and add {0}columns "
        "frame,id,class,-,-,-,x1,y1,x2,y2 and, if frames count from 0, {0}zero-based"
    ),
    rf"\d+( {_NUMBER}){{4}} \d+( [01]){{3}} [^\d\s-].*": (
        "if this is the layout of VATIC and the Stanford Drone data, add {0}columns "
        "id,x1,y1,x2,y2,frame,lost,-,-,class and {0}zero-based"
    ),
    rf"\d+( (0\.\d+|[01]|\S+e-\d+)){{4}}( {_NUMBER})*": (
        "YOLO's layout, in which ultralytics saves a file for each frame, gives boxes as fractions "
        "and is not read; write one table with the frame, the id and the box in pixels"
    ),
    r"(-?\d+ ){4}[01] \d\d? [0-2] [0-2]": (
        "VisDrone's layout for detections in one picture has no frames or tracks, and is not read"
    ),
    rf"\d+ \d+( {_NUMBER}){{11}}": (
        "MMOT's layout, which boxmot writes, has four corners; rotated boxes are read only from "
        "CVAT or Label Studio, and upright ones with {0}columns frame,id,x1,y1,-,-,x2,y2"
    ),
    rf"({_NUMBER} ){{3}}(({_NUMBER} ){{4}})?{_NUMBER}": (
        "VOT's and OTB's layouts have no frame or id; put those before each row's box"
    ),
    r"(\d+ ){5}(?=.*[:-o])[0-o]{8,}": "MOTS holds masks and no boxes, and is not read",
}


def among_files(names: Iterable[str]) -> str | None:
    """What a zip or folder with files of these names is."""
    return _advice(next((_BY_FILE[name] for name in names if name in _BY_FILE), None))


def in_json(item: Mapping[str, object]) -> str | None:
    return _advice(next((kind for kind, keys in _BY_KEYS.items() if keys <= item.keys()), None))


def in_row(cells: Sequence[str], option_prefix: str) -> str | None:
    """What to do with a table that has been found not to be MOT's, going by this row of it."""
    line = " ".join(cell[:20] for cell in cells[:20])
    advice = (text for form, text in _BY_ROW.items() if re.fullmatch(form, line))
    return next(advice, "").format(option_prefix) or None


def _advice(kind: str | None) -> str | None:
    return kind and f"this is {kind}, which is not read; {EXPORT_FOR_VIDEO}"
