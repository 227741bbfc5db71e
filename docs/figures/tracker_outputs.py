"""Draw docs/images/tracker_outputs.jpg from the files of a bundle. It needs pycocotools."""

import tempfile
from pathlib import Path

import cv2
import numpy as np
from pycocotools.coco import COCO

from generator import generate

FRAME = 76
WINDOW = np.s_[330:720, 0:520]
CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
COLORS = [
    (230, 159, 0),
    (86, 180, 233),
    (0, 158, 115),
    (240, 228, 66),
    (213, 94, 0),
    (204, 121, 167),
]


def detections(picture: np.ndarray, bundle: Path) -> np.ndarray:
    rows = np.loadtxt(bundle / "mot/crowd/det/det.txt", delimiter=",")
    panel = picture.copy()
    for left, top, width, height, score in rows[rows[:, 0] == FRAME + 1, 2:7]:
        x, y = round(left), round(top)
        cv2.rectangle(panel, (x, y), (round(left + width), round(top + height)), (25, 25, 25))
        write(panel, f"{score:.2f}", (x, y - 4), 0.4)
    return panel


def masks(picture: np.ndarray, file: Path) -> np.ndarray:
    coco, panel = COCO(file), picture // 5 + 200
    found = [
        (coco.annToMask(each), np.array(COLORS[each["track_id"] % len(COLORS)]))
        for each in coco.imgToAnns[FRAME + 1]
    ]
    for mask, color in found:
        panel[mask > 0] = (panel[mask > 0] + color) / 2
    for mask, color in found:
        panel[mask > cv2.erode(mask, CROSS)] = color // 2
    return panel


def write(panel: np.ndarray, text: str, at: tuple[int, int], size: float) -> None:
    cv2.putText(panel, text, at, cv2.FONT_HERSHEY_SIMPLEX, size, (25, 25, 25), 1, cv2.LINE_AA)


def titled(panel: np.ndarray, title: str) -> np.ndarray:
    framed = np.pad(panel[WINDOW], [(34, 4), (4, 4), (0, 0)], constant_values=255)
    write(framed, title, (6, 23), 0.65)
    return framed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        clip = generate("examples/crowd")
        bundle = clip.save(Path(folder, "crowd"), also=["mot", "masks"])
        frame = clip.frames[FRAME]
        panels = [
            titled(detections(frame, bundle), "Detections and their scores"),
            titled(masks(frame, bundle / "gold/masks_visible.json"), "Visible masks"),
            titled(masks(frame, bundle / "gold/masks_whole.json"), "Whole masks"),
        ]
    target = Path(__file__).parents[1] / "images" / "tracker_outputs.jpg"
    cv2.imwrite(str(target), np.hstack(panels)[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 92])
