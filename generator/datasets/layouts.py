"""The files of a data set, in each format."""

import json
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
import yaml

from generator.base.arrays import Floats
from generator.base.errors import InputError
from generator.base.files import write_file
from generator.clip.optional.pictures import jpeg
from generator.datasets.clips import Classes, DatasetClip, Splits
from generator.datasets.pixel_layouts import write_davis, write_flow_set, write_mots, write_tapvid
from generator.formats import run_lengths
from generator.formats.mot import sequence as mot
from generator.formats.writing import rounded


def write_mot(out: Path, splits: Splits, classes: Classes) -> None:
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


def write_yolo(
    out: Path,
    splits: Splits,
    classes: Classes,
    shapes: Callable[[DatasetClip], Callable[[int], Iterator[tuple[int, Floats]]]],
) -> None:
    """`shapes` gives each frame's objects: a place in the clip's tracks, and coordinates."""
    # Trainers need both of the first two, even of a data set that has one split.
    folders = dict.fromkeys(("train", "val"), f"images/{next(iter(splits))}")
    folders |= {split: f"images/{split}" for split in splits}
    settings = {**folders, "nc": len(classes), "names": list(classes)}
    write_file(out / "data.yaml", yaml.safe_dump(settings, sort_keys=False))
    for split, entries in splits.items():
        for entry in entries:
            on_frame = shapes(entry)
            for frame, stem in _images(out / "images" / split, entry):
                lines = (
                    f"{classes[entry.tracks[owner].label] - 1} "
                    f"{' '.join(f'{value:.6f}' for value in values.tolist())}\n"
                    for owner, values in on_frame(frame)
                )
                write_file(out / "labels" / split / f"{stem}.txt", lines)


def _yolo_boxes(entry: DatasetClip) -> Callable[[int], Iterator[tuple[int, Floats]]]:
    table, boxes = entry.table, _inside(entry) / np.tile(entry.gold.size, 2)
    boxes = np.hstack([(boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2]])
    return lambda frame: ((int(table.owners[row]), boxes[row]) for row in table.rows_on(frame))


def _yolo_polygons(entry: DatasetClip) -> Callable[[int], Iterator[tuple[int, Floats]]]:
    from generator.datasets.outlines import outline

    def on_frame(frame: int) -> Iterator[tuple[int, Floats]]:
        labels = entry.labels_on(frame, np.arange(len(entry.tracks)) + 1)
        mask = entry.dense().mask(frame, labels.astype(np.int16))
        for track, label in zip(entry.gold.tracks, labels.tolist(), strict=True):
            if label and not track.outside[frame]:
                left, top, right, bottom = track.visible_boxes[frame].astype(int).tolist()
                if (own := mask[top : bottom + 1, left : right + 1] == label).any():
                    # A hair short of a pixel's middle, which both rounding and truncating find.
                    corners = outline(own) + np.array([left, top]) + 0.49
                    yield label - 1, (corners / entry.gold.size).ravel()

    return on_frame


def write_coco(out: Path, splits: Splits, classes: Classes) -> None:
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
    table, boxes, size = entry.table, rounded(_inside(entry)), entry.gold.size
    boxes[:, 2:] = rounded(boxes[:, 2:] - boxes[:, :2])
    try:
        dense = entry.dense()
    except InputError as error:
        dense = None
        warnings.warn(f"{entry.name} gets boxes without masks: {error}", stacklevel=2)

    def on_frame(frame: int) -> Iterator[dict[str, object]]:
        labels = entry.labels_on(frame, np.arange(len(entry.tracks)) + 1)
        masks = dense.run_lengths(frame, labels) if dense else {}
        for row in table.rows_on(frame):
            owner, box = int(table.owners[row]), boxes[row].tolist()
            track = entry.tracks[owner]
            own = track.frames.searchsorted(frame)
            seen = 1.0 if track.visibility is None else float(track.visibility[own])
            annotation = {
                "category_id": classes[track.label],
                "bbox": box,
                "area": round(box[2] * box[3], 4),
                "iscrowd": int(entry.ignored[row]),  # the one mark that pycocotools ignores by
                "ignore": int(entry.ignored[row]),
                "track_id": entry.first_id + owner,
                "visibility": None if np.isnan(seen) else seen,
            }
            if dense:
                counts, annotation["area"] = masks.get(owner + 1) or run_lengths.empty(size)
                annotation["segmentation"] = {"size": size[::-1], "counts": counts}
            yield annotation

    return on_frame


def _images(folder: Path, entry: DatasetClip) -> Iterator[tuple[int, str]]:
    """Write each picture, and give its frame and its name."""
    for frame, picture in entry.frames:
        stem = f"{entry.name}_{frame + 1:06}"
        write_file(folder / f"{stem}.jpg", jpeg(picture))
        yield frame, stem


def _inside(entry: DatasetClip) -> Floats:
    """Its boxes, upright and cut to the picture, which a rotated box is not."""
    inside: Floats = np.clip(entry.table.bounds, 0, np.tile(entry.gold.size, 2))
    return inside


LAYOUTS: dict[str, Callable[..., None]] = {
    "mot": write_mot,
    "coco": write_coco,
    "yolo": partial(write_yolo, shapes=_yolo_boxes),
    "yolo-seg": partial(write_yolo, shapes=_yolo_polygons),
    "davis": write_davis,
    "mots": write_mots,
    "tapvid": write_tapvid,
    "flow": write_flow_set,
}
