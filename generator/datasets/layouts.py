"""The files of a data set, in each format."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
import yaml

from generator.base.arrays import Floats, Pixels
from generator.base.files import write_file
from generator.clip.optional.mot_sequence import jpeg
from generator.formats.mot import sequence as mot
from generator.formats.writing import rounded
from generator.tracks.detections import Detections
from generator.tracks.gold import Gold
from generator.tracks.table import BoxTable
from generator.tracks.track import Track


@dataclass(frozen=True, eq=False)
class DatasetClip:
    """One clip. Its tracks' ids count up from `first_id`, and its images' from `first_image`."""

    name: str
    number: int
    first_id: int
    first_image: int
    gold: Gold
    tracks: tuple[Track, ...]
    frames: Iterator[tuple[int, Pixels]]
    detections: Callable[[], Detections]


Classes = Mapping[str, int]
"""They count from 1."""


def write_mot(out: Path, splits: Mapping[str, Iterable[DatasetClip]], classes: Classes) -> None:
    write_file(out / "classes.txt", "".join(f"{name}\n" for name in classes))
    for split, entries in splits.items():
        names = []
        for entry in entries:
            folder = out / split / entry.name
            write_file(folder / "seqinfo.ini", mot.seqinfo_text(entry.gold, entry.name))
            for name, kinds in (("gt.txt", None), ("gt_classes.txt", classes)):
                write_file(folder / "gt" / name, mot.gt_text(entry.tracks, entry.first_id, kinds))
            write_file(folder / "det" / "det.txt", mot.det_text(entry.detections()))
            for frame, picture in entry.frames:
                write_file(folder / "img1" / f"{frame + 1:06}.jpg", jpeg(picture))
            names.append(entry.name)
        write_file(out / "seqmaps" / f"{split}.txt", mot.seqmap_text(names))


def write_yolo(out: Path, splits: Mapping[str, Iterable[DatasetClip]], classes: Classes) -> None:
    # Trainers need both of the first two, even of a data set that has one split.
    folders = dict.fromkeys(("train", "val"), f"images/{next(iter(splits))}")
    folders |= {split: f"images/{split}" for split in splits}
    settings = {**folders, "nc": len(classes), "names": list(classes)}
    write_file(out / "data.yaml", yaml.safe_dump(settings, sort_keys=False))
    for split, entries in splits.items():
        for entry in entries:
            table = BoxTable.of(entry.tracks)
            boxes = _inside(table, entry.gold) / np.tile(entry.gold.size, 2)
            boxes = np.hstack([(boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2]])
            for frame, stem in _images(out / "images" / split, entry):
                lines = (
                    "{} {:.6f} {:.6f} {:.6f} {:.6f}\n".format(
                        classes[entry.tracks[table.owners[row]].label] - 1, *boxes[row]
                    )
                    for row in table.rows_on(frame)
                )
                write_file(out / "labels" / split / f"{stem}.txt", lines)


def write_coco(out: Path, splits: Mapping[str, Iterable[DatasetClip]], classes: Classes) -> None:
    count = 0
    for split, entries in splits.items():
        videos, images, before = [], [], count
        # Boxes wait in a file, so that memory does not grow with the data set.
        with TemporaryFile("w+", dir=out) as boxes:
            for entry in entries:
                videos.append({"id": entry.number, "name": entry.name, "fps": entry.gold.fps})
                width, height = entry.gold.size
                on_frame = _coco_boxes(entry, classes)
                for frame, stem in _images(out / "images" / split, entry):
                    image = {"id": entry.first_image + frame, "file_name": f"{stem}.jpg"}
                    place = {"video_id": entry.number, "frame_id": frame}
                    images.append(image | {"width": width, "height": height} | place)
                    for box in on_frame(frame):
                        count += 1
                        row = json.dumps({"id": count, "image_id": image["id"], **box})
                        boxes.write(f"{',' * (count > before + 1)}\n{row}")
            head = {
                "info": {"description": f"Synthetic clips with exact boxes: {split}"},
                "licenses": [],
                "categories": [{"id": number, "name": name} for name, number in classes.items()],
                "videos": videos,
                "images": images,
            }
            boxes.seek(0)
            # In ASCII, as pycocotools opens a file in the machine's own encoding.
            pieces = chain([json.dumps(head)[:-1], ', "annotations": ['], boxes, ["\n]}\n"])
            write_file(out / "annotations" / f"{split}.json", pieces)


def _coco_boxes(
    entry: DatasetClip, classes: Classes
) -> Callable[[int], Iterator[dict[str, object]]]:
    table = BoxTable.of(entry.tracks)
    boxes = rounded(_inside(table, entry.gold))
    boxes[:, 2:] = rounded(boxes[:, 2:] - boxes[:, :2])
    flags = [track.ignored for track in entry.tracks]

    def on_frame(frame: int) -> Iterator[dict[str, object]]:
        for row in table.rows_on(frame):
            owner, box = int(table.owners[row]), boxes[row].tolist()
            track = entry.tracks[owner]
            own = track.frames.searchsorted(frame)
            yield {
                "category_id": classes[track.label],
                "bbox": box,
                "area": round(box[2] * box[3], 4),
                "iscrowd": int(flags[owner][own]),  # the one mark that pycocotools ignores by
                "ignore": int(flags[owner][own]),
                "track_id": entry.first_id + owner,
                "visibility": 1.0 if track.visibility is None else float(track.visibility[own]),
            }

    return on_frame


def _images(folder: Path, entry: DatasetClip) -> Iterator[tuple[int, str]]:
    """Write each picture, and give its frame and its name."""
    for frame, picture in entry.frames:
        stem = f"{entry.name}_{frame + 1:06}"
        write_file(folder / f"{stem}.jpg", jpeg(picture))
        yield frame, stem


def _inside(table: BoxTable, gold: Gold) -> Floats:
    """Upright, and cut to the picture, which a rotated box is not."""
    inside: Floats = np.clip(table.bounds, 0, np.tile(gold.size, 2))
    return inside


LAYOUTS = {"mot": write_mot, "coco": write_coco, "yolo": write_yolo}
