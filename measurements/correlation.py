"""Whether OpenCV's correlation trackers follow the box of tiny/turn, with its texture and without.

    pip uninstall opencv-python-headless && pip install opencv-contrib-python-headless
    python -m measurements.correlation

That build replaces the OpenCV that this package uses, so give it an environment of its own.
Exits 1 if a tracker loses the textured box.
"""

import sys

import cv2
import numpy as np

from generator import Clip, evaluate, generate

TRACKERS = {
    # MOSSE looks only inside the box that it is given, where the others add a margin themselves.
    "MOSSE": (cv2.legacy.TrackerMOSSE.create, 8),
    "KCF": (cv2.TrackerKCF.create, 0),
    "CSRT": (cv2.TrackerCSRT.create, 0),
}


def frames_followed(clip: Clip, name: str) -> int:
    """Of those after the first, on which it is given the box."""
    create, margin = TRACKERS[name]
    tracker, wider = create(), margin * np.array([-1, -1, 2, 2])

    def step(picture, detections):
        picture = cv2.cvtColor(picture, cv2.COLOR_RGB2BGR)
        if detections.frames[0] == 0:
            start = np.rint(np.append(detections.boxes[0, :2], [32, 32]) + wider)
            tracker.init(picture, start.astype(int).tolist())
            return None
        is_found, box = tracker.update(picture)
        return {1: box - wider} if is_found else None

    return evaluate(clip, clip.track(step, layout="xywh"))["combined"]["TP"]


if __name__ == "__main__":
    cv2.setNumThreads(1)
    textured = generate("tiny/turn")
    plain = generate("tiny/turn", overrides={"actors.0.sprite.texture": None})
    whole, is_lost = len(textured.frames) - 1, False
    for name in TRACKERS:
        followed, without = (frames_followed(clip, name) for clip in (textured, plain))
        print(f"{name:6} textured: {followed} of {whole} frames; plain: {without}", flush=True)
        is_lost |= followed < whole
    sys.exit(is_lost)
