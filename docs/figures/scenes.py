"""Draw the gallery, the levels, the backgrounds, and the pictures of the README and a guide."""

import re
import shutil
import tempfile
from pathlib import Path

import cv2
import numpy as np

from generator import generate
from generator.scene.composing import LEVELS
from generator.scene.library import scene_names
from generator.tracks.geometry import box_corners

IMAGES = Path("docs/images")
CELL = (480, 270)
SEED = 1
HEADLINE = ["mot_full", "mot_dense", "swap_seq", "enter_seq", "turn_seq", "merge_seq"]
LEVELLED = ["ped_seq", "pole_seq", "split_seq"]
BACKGROUNDS = [
    *("street", "plaza", "intersection", "tunnel", "warehouse"),
    *("forest", "track", "court", "skyline"),
]
# How far through its clip a scene is most telling, where that is not the middle.
MOMENTS = {
    "cross_seq": 0.38,
    "enter_seq": 0.8,
    "merge_seq": 0.66,
    "mot_full": 0.12,
    "ped_seq": 0.2,
    "split_seq": 0.22,
    "swap_seq": 0.3,
    "zoom_seq": 0.8,
}


def with_gold(name, level="standard"):
    clip = generate(name, SEED, level=level)
    frame = round(MOMENTS.get(name, 0.45) * len(clip.frames))
    picture = clip.frames[frame]
    for color, width in (((30, 30, 30), 7), ((255, 214, 10), 3)):
        for track in (track for track in clip.gold.tracks if not track.outside[frame]):
            corners = box_corners(track.boxes[frame] + (-3, -3, 3, 3), track.angles[frame])
            cv2.polylines(picture, [np.int32(corners.round())], True, color, width, cv2.LINE_AA)
    return cv2.resize(picture, CELL, interpolation=cv2.INTER_AREA)


def background(kind):
    picture = generate({"frames": 1, "background": kind}, SEED).frames[0]
    picture = cv2.resize(picture, CELL, interpolation=cv2.INTER_AREA)
    cv2.rectangle(picture, (0, 0), (20 + 11 * len(kind), 30), (255, 255, 255), cv2.FILLED)
    cv2.putText(picture, kind, (8, 21), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (30, 30, 30), 1, cv2.LINE_AA)
    return picture


def grid(pictures):
    framed = [
        np.pad(picture, ((2, 2), (2, 2), (0, 0)), constant_values=255) for picture in pictures
    ]
    return np.vstack([np.hstack(framed[start : start + 3]) for start in range(0, len(framed), 3)])


def save(name, picture):
    (IMAGES / name).parent.mkdir(exist_ok=True)
    cv2.imwrite(str(IMAGES / name), picture[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 88])


def finished_task():
    guide = Path("docs/guides/writing-a-task.md").read_text()
    blocks = re.findall(r"```yaml\n(.*?)```", guide, re.DOTALL)
    with tempfile.TemporaryDirectory() as folder:
        (scene := Path(folder, "dog.yaml")).write_text("".join(blocks))
        bundle = generate(scene).save(Path(folder, "dog"))
        shutil.copy(bundle / "gold/preview.jpg", IMAGES / "writing-a-task.jpg")


if __name__ == "__main__":
    tasks = {name: with_gold(name) for name in scene_names()}
    for name, picture in tasks.items():
        save(f"gallery/{name}.jpg", picture)
    save("scenes.jpg", grid([tasks[name] for name in HEADLINE]))
    save("levels.jpg", grid([with_gold(name, level) for name in LEVELLED for level in LEVELS]))
    save("backgrounds.jpg", grid([background(kind) for kind in BACKGROUNDS]))
    finished_task()
