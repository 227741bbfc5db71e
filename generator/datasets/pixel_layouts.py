"""The files of a data set of masks, point tracks or optical flow, in each format."""

import json
import pickle
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from generator.base.arrays import Ints
from generator.base.errors import InputError
from generator.base.files import write_file
from generator.clip.optional.motion import POINTS, write_flow
from generator.clip.optional.pictures import jpeg, png
from generator.datasets.clips import Classes, DatasetClip, Splits
from generator.formats.mot import sequence as mot

_VOID = 255  # DAVIS's index for pixels that are not judged
_MOTS_PEDESTRIAN, _MOTS_IGNORED = 2, 10
_MOTS_IDS = 1000  # MOTS counts a class's ids up from this many times its number
_MAX_VIDEO_BYTES = 4_000_000_000


def write_davis(out: Path, splits: Splits, classes: Classes) -> None:
    from PIL import Image

    # The usual palette: an index's bits go to red, green and blue in turn, from the top bit down.
    bits = np.arange(256)[:, None, None] >> np.arange(9).reshape(3, 3) & 1
    palette = (bits * [[128], [64], [32]]).sum(axis=1).astype(np.uint8).tobytes()
    objects = {}
    for split, entries in splits.items():
        names = []
        for entry in entries:
            counted = [n for n, track in enumerate(entry.tracks) if not track.ignored.all()]
            if len(counted) >= _VOID:
                cause = f"it has {len(counted)} objects, and DAVIS holds at most {_VOID - 1}"
                raise InputError(f"{entry.name}: {cause}; choose mots or coco")
            indices = np.zeros(len(entry.tracks), np.int64)
            indices[counted] = np.arange(1, len(counted) + 1)
            (folder := out / "Annotations" / entry.name).mkdir(parents=True)
            for frame, picture in entry.frames:
                write_file(out / "JPEGImages" / entry.name / f"{frame:05}.jpg", jpeg(picture))
                labels = entry.labels_on(frame, indices, _VOID).astype(np.uint8)
                image = Image.fromarray(entry.dense().mask(frame, labels))
                image.putpalette(palette)
                image.save(folder / f"{frame:05}.png", compress_level=1)
            objects[entry.name] = {int(indices[n]): entry.tracks[n].label for n in counted}
            names.append(f"{entry.name}\n")
        write_file(out / "ImageSets" / "2017" / f"{split}.txt", names)
    write_file(out / "classes.json", json.dumps(objects, indent=1) + "\n")


def write_mots(out: Path, splits: Splits, classes: Classes) -> None:
    objects: dict[str, dict[int, str]] = {}
    for split, entries in splits.items():
        before = len(objects)
        for entry in entries:
            folder = out / split / entry.name
            ids = np.arange(1, len(entry.tracks) + 1) + _MOTS_PEDESTRIAN * _MOTS_IDS
            write_file(folder / "seqinfo.ini", mot.seqinfo_text(entry.gold, entry.name))
            write_file(folder / "gt" / "gt.txt", _mots_rows(entry, ids))
            for frame, picture in entry.frames:
                write_file(folder / "img1" / f"{frame + 1:06}.jpg", jpeg(picture))
            objects[entry.name] = {int(ids[n]): t.label for n, t in enumerate(entry.tracks)}
        write_file(out / "seqmaps" / f"{split}.txt", mot.seqmap_text(list(objects)[before:]))
    write_file(out / "classes.json", json.dumps(objects, indent=1) + "\n")


def _mots_rows(entry: DatasetClip, ids: Ints) -> Iterator[str]:
    (width, height), ignored = entry.gold.size, _MOTS_IGNORED * _MOTS_IDS
    for frame in range(entry.gold.frames):
        masks = entry.dense().run_lengths(frame, entry.labels_on(frame, ids, ignored))
        for id, mask in masks.items():
            kind = _MOTS_IGNORED if id == ignored else _MOTS_PEDESTRIAN
            yield f"{frame + 1} {id} {kind} {height} {width} {mask.counts}\n"


def write_tapvid(out: Path, splits: Splits, classes: Classes, points: int = POINTS) -> None:
    for split, entries in splits.items():
        with (out / f"{split}.pkl").open("wb") as file:
            pickler = pickle.Pickler(file, protocol=5)
            pickler.fast = True  # or it would hold on to every video that it has written
            pickler.dump(_StreamedDict((entry.name, _tapvid(entry, points)) for entry in entries))


def _tapvid(entry: DatasetClip, count: int) -> dict[str, np.ndarray]:
    """The format cannot say that a place is unknown, so points with such a place are left out."""
    width, height = entry.gold.size
    if 3 * width * height * entry.gold.frames > _MAX_VIDEO_BYTES:
        cause = f"TAP-Vid holds a video uncompressed, in at most {_MAX_VIDEO_BYTES:,} bytes"
        raise InputError(f"{entry.name}: {cause}; make the clip smaller or shorter")
    points, frames = entry.dense().points(count), entry.dense().frames
    kept = points.valid.all(axis=1)
    return {
        "video": np.fromiter(frames, (np.uint8, (height, width, 3)), len(frames)),
        "points": (points.xy[kept] / (width, height)).astype(np.float32),
        "occluded": ~points.visible[kept],
    }


class _StreamedDict:
    """It pickles as a plain dict, whose items are made as they are written."""

    def __init__(self, items: Iterator[tuple[str, object]]) -> None:
        self._items = items

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (), None, None, self._items


def write_flow_set(out: Path, splits: Splits, classes: Classes) -> None:
    for split, entries in splits.items():
        for entry in entries:
            pictures, flow, valid = (
                out / split / each / entry.name for each in ("clean", "flow", "valid")
            )
            for frame, picture in enumerate(entry.dense().frames):
                write_file(pictures / f"{frame + 1:06}.png", png(picture))
                if frame:
                    write_flow(entry.dense(), frame - 1, flow, valid)
