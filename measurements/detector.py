"""How far the art carries: what a detector trained on photographs finds in it, with no tuning.

    pip install torch torchvision timm transformers
    python -m measurements.detector [FOLDER]      FOLDER gets each picture, with the boxes drawn in

docs/guides/data-sets.md gives the method, the figures and the model's credit.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

import cv2
import numpy as np
import torch
from transformers import DetrForObjectDetection

from generator import Clip, generate
from generator.benchmark.intervals import wilson
from generator.clip.extras import measure_extras
from generator.metrics.assignment import best_matching
from generator.scene.library import scene_names
from generator.tracks.geometry import iou, upright_bounds

MODEL = "facebook/detr-resnet-50"
MEAN, SPREAD = [0.485, 0.456, 0.406], [0.229, 0.224, 0.225]  # the model's own
MOMENTS = (0.5, 0.25, 0.75)
"""For each seed, how far into the clip its one frame is. So no object is counted twice."""
LEAST_VISIBLE, LEAST_SCORE, LEAST_IOU = 0.8, 0.5, 0.5
FITTING = {
    "person": {"person"},
    "cyclist": {"person", "bicycle"},
    "car": {"car"},
    "van": {"car", "truck"},
    "truck": {"truck"},
    "bus": {"bus"},
    "dog": {"dog"},
    "ball": {"sports ball"},
}
"""The sprites that COCO has a class for."""


def detect(model: DetrForObjectDetection, picture: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """The picture goes in at its own size."""
    pixels = torch.from_numpy(((picture / 255 - MEAN) / SPREAD).astype(np.float32))
    with torch.inference_mode():
        output = model(pixel_values=pixels.permute(2, 0, 1)[None])
    scores, classes = output.logits[0].softmax(-1)[:, :-1].max(-1)
    sure = scores >= LEAST_SCORE
    centres, sides = np.hsplit(output.pred_boxes[0][sure].numpy() * (picture.shape[1::-1] * 2), 2)
    names = [model.config.id2label[number] for number in classes[sure].tolist()]
    return np.hstack([centres - sides / 2, centres + sides / 2]), names


def objects(clip: Clip, frame: int) -> tuple[list[tuple[str, str]], np.ndarray]:
    """The view, the kind and the box of each actor and extra that COCO knows and that shows."""
    scene = clip.scene
    sprites = {body.name: body.sprite for _, body in scene.bodies() if body.sprite.kind in FITTING}
    extras = {b.name: "extra" for b in (*scene.extras, *scene.occluders) if b.name in sprites}
    tracks = (*clip.gold.tracks, *measure_extras(scene, clip._instance.world, extras))
    shown = [t for t in tracks if t.name in sprites and t.visible_fraction[frame] >= LEAST_VISIBLE]
    boxes = np.reshape([track.boxes[frame] for track in shown], (-1, 4))
    boxes = upright_bounds(boxes, np.array([track.angles[frame] for track in shown]))
    kinds = [(sprites[track.name].seen_from, sprites[track.name].kind) for track in shown]
    return kinds, np.clip(boxes, 0, scene.size * 2)


def matched(overlap: np.ndarray) -> np.ndarray:
    """The rows that get a column of their own."""
    rows, columns = np.nonzero(overlap >= LEAST_IOU)
    return rows[best_matching(rows, columns, 1 + overlap[rows, columns])]


def draw(path: Path, picture: np.ndarray, gold: np.ndarray, found: np.ndarray, names: list[str]):
    """Gold is green, and what was found is magenta."""
    picture = cv2.cvtColor(picture, cv2.COLOR_RGB2BGR)
    for boxes, color in ((gold, (0, 255, 0)), (found, (255, 0, 255))):
        for box in boxes.round().astype(int).tolist():
            cv2.rectangle(picture, box[:2], box[2:], color, 2)
    for corner, name in zip(found[:, :2].astype(int).tolist(), names, strict=True):
        cv2.putText(picture, name, corner, cv2.FONT_HERSHEY_SIMPLEX, 0.6, (255, 0, 255), 2)
    path.parent.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(path), picture)


def main(folder: str = "") -> None:
    torch.set_num_threads(1)
    model = DetrForObjectDetection.from_pretrained(MODEL).eval()
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    pictures = 0
    for seed, moment in enumerate(MOMENTS):
        for scene in scene_names():
            clip = generate(scene, seed)
            frame = int(moment * len(clip.frames))
            kinds, gold = objects(clip, frame)
            if not kinds:
                continue
            found, names = detect(model, picture := clip.frames[frame])
            overlap = iou(gold[:, None], found[None])
            fits = np.array([[name in FITTING[kind] for name in names] for _, kind in kinds], bool)
            hits = {"found": matched(overlap), "named": matched(overlap * fits)}
            for what, rows in {"shown": range(len(kinds)), **hits}.items():
                for row in rows:
                    counts[kinds[row]][what] += 1
            pictures += 1
            print(f"{scene}, seed {seed}: {len(hits['found'])} of {len(kinds)}", flush=True)
            if folder:
                draw(Path(folder, f"{scene}-{seed}.jpg"), picture, gold, found, names)
    print(f"{pictures} pictures\nview   sprite    shown  found  named  95% interval of found")
    for (view, kind), own in sorted(counts.items()):
        low, high = wilson(own["found"] / own["shown"], own["shown"])
        numbers = " ".join(f"{own[what]:6}" for what in ("shown", "found", "named"))
        print(f"{view:6} {kind:8} {numbers}  {low:.0%} to {high:.0%}")


if __name__ == "__main__":
    main(*sys.argv[1:2])
