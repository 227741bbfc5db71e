"""Each actor's visible and whole shape on each frame, as two COCO files."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import numpy as np

from generator.base.arrays import Ints, Shapes
from generator.clip.instance import Instance
from generator.clip.optional.run_lengths import masks
from generator.formats.writing import rounded
from generator.measure.gold import actor_indices
from generator.measure.visibility import area_bounds, sightings
from generator.tracks.gold import Gold

_DESCRIPTIONS = {
    "visible": "What shows of each actor",
    "whole": "Each actor inside the picture, hidden parts included",
}


class _Frame(NamedTuple):
    number: int
    actors: Ints
    """Places in `Gold.tracks`."""
    shapes: dict[str, Shapes]


def write_masks(instance: Instance, folder: Path) -> None:
    """Write `gold/masks_visible.json` and `gold/masks_whole.json`."""
    gold = instance.gold
    identities = _identities(gold)
    (folder / "gold").mkdir(exist_ok=True)
    with ExitStack() as stack:
        files = {
            kind: stack.enter_context((folder / "gold" / f"masks_{kind}.json").open("wb"))
            for kind in _DESCRIPTIONS
        }
        separators = dict.fromkeys(files, b"\n")
        for kind, file in files.items():
            file.write(_opening(gold, kind))
        for frame in _frames(instance):
            for kind, file in files.items():
                for annotation in _annotations(gold, identities, frame, kind):
                    file.write(separators[kind] + _json(annotation))
                    separators[kind] = b",\n"
        for file in files.values():
            file.write(b"\n]}\n")


def _json(value: object) -> bytes:
    """In ASCII, as pycocotools opens a file in the machine's own encoding."""
    return json.dumps(value, separators=(",", ":")).encode()


def _opening(gold: Gold, kind: str) -> bytes:
    """The file up to its first annotation. Images are numbered and named as MOT's are."""
    width, height = gold.size
    head = {
        "info": {"description": _DESCRIPTIONS[kind]},
        "licenses": [],
        "categories": [{"id": n, "name": label.name} for n, label in enumerate(gold.labels, 1)],
        "images": [
            {"id": n, "file_name": f"{n:06}.jpg", "width": width, "height": height, "frame": n - 1}
            for n in range(1, gold.frames + 1)
        ],
    }
    return _json(head)[:-1] + b',"annotations":['


def _identities(gold: Gold) -> list[dict[str, object]]:
    """Track ids are those of gt.txt; actors that never show are not in it, and come last."""
    categories = {label.name: number for number, label in enumerate(gold.labels, 1)}
    in_order = sorted(gold.tracks, key=lambda track: bool(track.outside.all()))
    ids = {track.name: number for number, track in enumerate(in_order, 1)}
    return [
        {"category_id": categories[track.label], "track_id": ids[track.name], "actor": track.name}
        for track in gold.tracks
    ]


def _frames(instance: Instance) -> Iterator[_Frame]:
    world = instance.world
    indices = actor_indices(instance.scene, world)
    actor_of = np.zeros(len(world.bodies), np.int64)
    actor_of[indices] = np.arange(len(indices))
    for batch in sightings(world, indices):
        whole = np.empty(len(batch.frames), object)
        for index in np.unique(batch.bodies[~batch.cut]).tolist():
            rows = ~batch.cut & (batch.bodies == index)
            whole[rows] = world.bodies[index].silhouettes(batch.frames[rows])
        visible = whole.copy()
        whole[batch.cut], visible[batch.cut] = batch.in_view, batch.visible
        for frame in np.unique(batch.frames).tolist():
            now = batch.frames == frame
            shapes = {"visible": visible[now], "whole": whole[now]}
            yield _Frame(frame, actor_of[batch.bodies[now]], shapes)


def _annotations(
    gold: Gold, identities: list[dict[str, object]], frame: _Frame, kind: str
) -> Iterator[dict[str, object]]:
    shapes = frame.shapes[kind]
    boxes = rounded(area_bounds(shapes))
    boxes[:, 2:] = rounded(boxes[:, 2:] - boxes[:, :2])
    rows = zip(frame.actors.tolist(), masks(shapes, gold.size), boxes.tolist(), strict=True)
    for actor, mask, box in rows:
        track = gold.tracks[actor]
        gold_boxes = track.visible_boxes if kind == "visible" else track.boxes
        if mask.area and not np.isnan(gold_boxes[frame.number, 0]):
            yield {
                "id": frame.number * len(gold.tracks) + actor + 1,
                "image_id": frame.number + 1,
                **identities[actor],
                "visible_fraction": float(track.visible_fraction[frame.number]),
                "bbox": box,
                "area": mask.area,
                "iscrowd": 0,
                "segmentation": {"size": gold.size[::-1], "counts": mask.counts},
            }
