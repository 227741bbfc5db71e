"""Formats that are easily taken for the ones that are read. Each is named, with what to do."""

from collections.abc import Iterable, Mapping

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


def among_files(names: Iterable[str]) -> str | None:
    """What a zip or folder with files of these names is."""
    return _advice(next((_BY_FILE[name] for name in names if name in _BY_FILE), None))


def in_json(item: Mapping[str, object]) -> str | None:
    return _advice(next((kind for kind, keys in _BY_KEYS.items() if keys <= item.keys()), None))


def _advice(kind: str | None) -> str | None:
    return kind and f"this is {kind}, which is not read; {EXPORT_FOR_VIDEO}"
