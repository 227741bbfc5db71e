"""Draw docs/images/dense_gold.jpg: a frame, and its masks, flow and point tracks."""

from pathlib import Path

import cv2
import numpy as np

from generator import generate

FRAME, TRAIL, SIZE = 22, 9, (1280, 720)
WINDOW = np.s_[250:710, 200:1100]
COLORS = np.array([(0, 158, 115), (230, 159, 0), (86, 180, 233), (204, 121, 167)], np.uint8)


def going(sprite: object, start: int, y: int, speed: float) -> dict[str, object]:
    motion = {"kind": "path", "points": [{"at": [x, y]} for x in (start, start + 29 * speed)]}
    return {"label": "thing", "name": f"at {y}", "sprite": sprite, "motion": motion}


# Each goes about one pose a frame.
ACTORS = [
    going({"kind": "person", "gait": "run", "shirt": "#e2574c"}, 1290, 540, -16),
    going({"kind": "cyclist", "shirt": "#2f7fd6", "bike": "#e2574c"}, 190, 600, 22),
    going({"kind": "person", "top": "jacket", "shirt": "#8a5cc7"}, 150, 660, 9),
    going({"kind": "dog", "color": "#cf9445", "size": 1}, 770, 685, 4.5),
]


def masks(picture: np.ndarray, mask: np.ndarray) -> np.ndarray:
    panel = picture // 5 + 200
    panel[mask > 0] = COLORS[mask[mask > 0] - 1]
    return panel


def flow_colors(flow: np.ndarray, valid: np.ndarray) -> np.ndarray:
    """Hue is the direction and saturation the speed. Grey is not valid."""
    speed, angle = cv2.cartToPolar(flow[..., 0], flow[..., 1], angleInDegrees=True)
    hsv = np.dstack([angle / 2, np.minimum(speed * 15, 255), np.where(valid, 255, 205)])
    return cv2.cvtColor(hsv.astype(np.uint8), cv2.COLOR_HSV2RGB)


def trails(picture: np.ndarray, points) -> np.ndarray:
    """Each point's last frames, left out where it was hidden."""
    panel = picture // 2 + 127
    for xy, visible, body in zip(points.xy, points.visible, points.bodies, strict=True):
        spots = np.rint((xy - 0.5) * 16).astype(int).tolist()
        color = (COLORS[body - 1] * 0.75).tolist()
        for frame in range(FRAME - TRAIL, FRAME):
            if visible[frame] and visible[frame + 1]:
                cv2.line(panel, spots[frame], spots[frame + 1], color, 1, cv2.LINE_AA, 4)
        cv2.circle(panel, spots[FRAME], 48, color, -1, cv2.LINE_AA, 4)
    return panel


def titled(panel: np.ndarray, title: str) -> np.ndarray:
    framed = np.pad(panel[WINDOW], [(44, 6), (6, 6), (0, 0)], constant_values=255)
    cv2.putText(framed, title, (8, 32), cv2.FONT_HERSHEY_SIMPLEX, 0.9, (25, 25, 25), 1, cv2.LINE_AA)
    return framed


if __name__ == "__main__":
    actors = [actor | {"pixels_per_metre": 150} for actor in ACTORS]
    clip = generate({"size": SIZE, "frames": 30, "background": "plaza", "actors": actors})
    picture, mask = clip.frames[FRAME], clip.masks[FRAME]
    rows, columns = np.nonzero(mask[::22, ::22])
    points = clip.points(
        [(FRAME, 22 * x + 0.5, 22 * y + 0.5) for y, x in zip(rows, columns, strict=True)]
    )
    flow = flow_colors(clip.flow[FRAME], clip.flow_valid[FRAME])
    top = titled(picture, "A frame"), titled(masks(picture, mask), "Its masks")
    bottom = (
        titled(flow, "Its flow, in grey where not valid"),
        titled(trails(picture, points), "Point tracks"),
    )
    target = Path(__file__).parents[1] / "images" / "dense_gold.jpg"
    whole = np.vstack([np.hstack(top), np.hstack(bottom)])
    cv2.imwrite(str(target), whole[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 90])
