"""Write the zip that CVAT's "Create from backup" turns into a task."""

import shutil
from collections.abc import Container, Mapping, Sequence
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import orjson

from generator.formats.instructions import instruction_markdown
from generator.tracks.track import Annotation, Key, Track

Json = dict[str, Any]

IMAGE_QUALITY = 95
"""CVAT encodes the clip again for its UI, and its default of 70 blurs small cues."""
_LARGEST = (4096, 2304)


def too_large_for_cvat(size: tuple[int, int]) -> str | None:
    """Why CVAT would refuse a video of this size. Its limit is on the area."""
    if size[0] * size[1] <= _LARGEST[0] * _LARGEST[1]:
        return None
    return "CVAT refuses a video with more pixels than {}×{}, and this one is {}×{}".format(
        *_LARGEST, *size
    )


def write_backup(
    file: IO[bytes],
    name: str,
    video: Path,
    labels: Sequence[Json],
    instruction: str,
    start: Annotation,
) -> None:
    """A task of one job. `labels` is CVAT's own list, and `start` was read from a CVAT file."""
    task = {
        "version": "1.0",
        "name": name,
        "labels": labels,
        "data": {
            "image_quality": IMAGE_QUALITY,
            "chunk_type": "imageset",
            "storage": "local",
            "storage_method": "cache",
        },
        "jobs": [{"start_frame": 0, "stop_frame": (start.frames or 1) - 1, "status": "annotation"}],
    }
    fixed = {
        label["name"]: {item["name"] for item in label["attributes"] if not item["mutable"]}
        for label in labels
    }
    tracks = [_track(track, fixed[track.label]) for track in start.tracks if track.keys]
    texts = {
        "task.json": orjson.dumps(task),
        "annotations.json": orjson.dumps(
            [{"version": 0, "tags": [], "shapes": [], "tracks": tracks}]
        ),
        "annotation_guide.md": instruction_markdown(instruction).encode(),
    }
    with ZipFile(file, "w") as archive:
        for path, text in texts.items():
            archive.writestr(_entry(path, len(text)), text, ZIP_DEFLATED)
        entry = _entry("data/video.mp4", video.stat().st_size)
        with video.open("rb") as source, archive.open(entry, "w") as target:
            shutil.copyfileobj(source, target)


def _entry(path: str, size: int) -> ZipInfo:
    """Without a date, so that the same task gives the same bytes."""
    entry = ZipInfo(path)
    entry.file_size, entry.external_attr = size, 0o644 << 16
    return entry


def _track(track: Track, fixed: Container[str]) -> Json:
    """CVAT keeps an attribute that cannot change on the track, and the others on each shape."""
    keys = track.keys or ()
    return {
        "label": track.label,
        "frame": keys[0].frame,
        "group": 0,
        "source": "manual",
        "attributes": _attributes({k: v for k, v in keys[0].attributes.items() if k in fixed}),
        "shapes": [_shape(key, fixed) for key in keys],
    }


def _shape(key: Key, fixed: Container[str]) -> Json:
    return {
        "type": "rectangle",
        "frame": key.frame,
        "points": key.box,
        "rotation": key.angle,
        "outside": key.outside,
        "occluded": key.occluded,
        "z_order": 0,
        "attributes": _attributes({k: v for k, v in key.attributes.items() if k not in fixed}),
    }


def _attributes(values: Mapping[str, str]) -> list[Json]:
    return [{"name": name, "value": value} for name, value in values.items()]
