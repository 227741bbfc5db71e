"""Each actor's visible and whole shape on each frame, as two COCO files."""

import json
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import shapely

from generator.base.arrays import Floats
from generator.clip.dense import DenseGold
from generator.formats.writing import rounded
from generator.tracks.gold import Gold
from generator.world.bodies import Body

_DESCRIPTIONS = {
    "visible": "What shows of each actor",
    "whole": "Each actor inside the picture, hidden parts included",
}


def write_masks(dense: DenseGold, frames: Iterable[int], folder: Path) -> None:
    """Write `gold/masks_visible.json` and `gold/masks_whole.json`."""
    gold = dense.gold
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
        for frame in frames:
            for kind, file in files.items():
                for annotation in _annotations(dense, identities, frame, kind):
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


def _annotations(
    dense: DenseGold, identities: list[dict[str, object]], frame: int, kind: str
) -> Iterator[dict[str, object]]:
    gold, whole = dense.gold, kind == "whole"
    numbers = np.arange(1, len(gold.tracks) + 1)
    for number, mask in dense.run_lengths(frame, numbers, whole=whole).items():
        track = gold.tracks[number - 1]
        box = (track.boxes if whole else track.visible_boxes)[frame]
        if whole and track.rotated:
            box = _upright_box(dense.bodies[number - 1], frame, gold.size)
        corner, far = rounded(box).reshape(2, 2)
        yield {
            "id": frame * len(gold.tracks) + number,
            "image_id": frame + 1,
            **identities[number - 1],
            "visible_fraction": float(track.visible_fraction[frame]),
            "bbox": [*corner.tolist(), *rounded(far - corner).tolist()],
            "area": mask.area,
            "iscrowd": 0,
            "segmentation": {"size": gold.size[::-1], "counts": mask.counts},
        }


def _upright_box(body: Body, frame: int, size: tuple[int, int]) -> Floats:
    (shape,) = body.silhouettes(np.array([frame]))
    return shapely.bounds(shapely.clip_by_rect(shape, 0, 0, *size))
