"""Draw docs/images/spot.jpg: a frame of rung 1, and one fish at the camouflage of rungs 1 to 5."""

import cv2
import numpy as np

from generator import generate
from generator.scene.source import load

SEED, FRAME, SIDE = 3, 40, 128


def close_up(rung):
    camouflage = load("ladder/spot", level=f"rung{rung}").data["vars"]["camouflage"]
    clip = generate("ladder/spot", SEED, level="rung1", vars={"camouflage": camouflage})
    x, y = (clip.gold.tracks[0].boxes[FRAME].reshape(2, 2).mean(axis=0) - SIDE / 2).astype(int)
    patch = clip.frames[FRAME][y : y + SIDE, x : x + SIDE]
    patch = cv2.resize(patch, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    cv2.rectangle(patch, (0, 0), (84, 32), (255, 255, 255), cv2.FILLED)
    font = cv2.FONT_HERSHEY_SIMPLEX
    cv2.putText(patch, f"rung {rung}", (10, 23), font, 0.6, (30, 30, 30), 1, cv2.LINE_AA)
    patch[:4] = patch[:, : 4 * (rung > 1)] = 255
    return patch


if __name__ == "__main__":
    whole = generate("ladder/spot", SEED, level="rung1").frames[FRAME]
    sheet = np.vstack([whole, np.hstack([close_up(rung) for rung in range(1, 6)])])
    cv2.imwrite("docs/images/spot.jpg", sheet[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 85])
