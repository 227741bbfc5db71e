"""How far the art carries: what a detector trained on photographs finds in it, with no tuning.

    pip install torch transformers
    python -m benchmarks.detector

It runs facebook/detr-resnet-50 on the middle frame of each of the 20 tasks at seed 0. Actors and
extras count if at least 80% of them shows. One is found if a box with a score of 0.5 or more
reaches IoU 0.5 with it, and named if that box also has a fitting COCO class.
"""

from collections import Counter, defaultdict

import numpy as np
import torch
from transformers import DetrForObjectDetection

from generator import generate
from generator.clip.extras import measure_extras
from generator.scene.library import scene_names
from generator.tracks.geometry import iou

MODEL = "facebook/detr-resnet-50"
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
MEAN, SPREAD = [0.485, 0.456, 0.406], [0.229, 0.224, 0.225]  # the model's own


def detect(model: DetrForObjectDetection, picture: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """The picture goes in at its own size."""
    pixels = torch.from_numpy(((picture / 255 - MEAN) / SPREAD).astype(np.float32))
    with torch.inference_mode():
        output = model(pixel_values=pixels.permute(2, 0, 1)[None])
    scores, classes = output.logits[0].softmax(-1)[:, :-1].max(-1)
    sure = scores >= 0.5
    centres, sides = np.hsplit(output.pred_boxes[0][sure].numpy() * (picture.shape[1::-1] * 2), 2)
    names = [model.config.id2label[number] for number in classes[sure].tolist()]
    return np.hstack([centres - sides / 2, centres + sides / 2]), names


def objects(scene: str):
    """The middle frame, and the sprite and box of each actor and extra that shows well on it."""
    clip = generate(scene)
    drawn, world = clip.scene, clip._instance.world
    frame, sprites = drawn.frames // 2, {body.name: body.sprite for _, body in drawn.bodies()}
    labels = {body.name: "extra" for body in (*drawn.extras, *drawn.occluders)}
    tracks = (*clip.gold.tracks, *measure_extras(drawn, world, labels))
    bodies = {body.name: body for body in world.bodies if not body.is_fixture}
    shown = (track.name for track in tracks if track.visible_fraction[frame] >= 0.8)
    boxes = {name: bodies[name].bounds(np.array([frame]))[0] for name in shown}
    size = drawn.size * 2
    return clip.frames[frame], [(sprites[n], np.clip(box, 0, size)) for n, box in boxes.items()]


def main() -> None:
    torch.set_num_threads(1)
    model = DetrForObjectDetection.from_pretrained(MODEL).eval()
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for scene in scene_names():
        picture, shown = objects(scene)
        if not (shown := [(sprite, box) for sprite, box in shown if sprite.kind in FITTING]):
            continue
        boxes, names = detect(model, picture)
        for sprite, box in shown:
            on_it = {names[row] for row in np.flatnonzero(iou(boxes, box) >= 0.5)}
            is_named = bool(on_it & FITTING[sprite.kind])
            counts[sprite.seen_from, sprite.kind].update(
                all=1, found=int(bool(on_it)), named=int(is_named)
            )
        print(scene, len(shown), flush=True)
    print("view   sprite    shown  found  named")
    for (view, kind), own in sorted(counts.items()):
        print(f"{view:6} {kind:8} {own['all']:6} {own['found']:6} {own['named']:6}")


if __name__ == "__main__":
    main()
