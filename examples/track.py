"""Run a published tracker on a clip's simulated detections, and score it against gold.

    python examples/track.py [SCENE] [--seed N] [--tracker bytetrack|sort|ocsort]

docs/trackers.md says how to install the trackers.
"""

import argparse
from collections import defaultdict

import numpy as np
import supervision
from trackers import ByteTrackTracker, OCSORTTracker, SORTTracker

from generator import Annotation, Clip, GeneratorError, Track, evaluate, generate

TRACKERS = {"bytetrack": ByteTrackTracker, "sort": SORTTracker, "ocsort": OCSORTTracker}


def track(clip: Clip, name: str = "bytetrack") -> Annotation:
    """The tracker's output at its default settings. It sees boxes and scores, and no pixels."""
    tracker = TRACKERS[name](frame_rate=clip.gold.fps)
    boxes_by_id: dict[int, dict[int, list[float]]] = defaultdict(dict)
    for frame in range(clip.gold.frames):
        found = clip.detections.on(frame)
        tracked = tracker.update(supervision.Detections(found.boxes, confidence=found.scores))
        for number, box in zip(tracked.tracker_id.tolist(), tracked.xyxy.tolist(), strict=True):
            if number >= 0:  # -1 marks a box that belongs to no confirmed track
                boxes_by_id[number][frame] = box
    tracks = (
        Track(
            id=str(number),
            label="",
            frames=np.array(list(boxes)),
            boxes=np.array(list(boxes.values())),
            angles=np.zeros(len(boxes)),
            occluded=np.zeros(len(boxes), bool),
        )
        for number, boxes in boxes_by_id.items()
    )
    return Annotation(tuple(tracks))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scene", nargs="?", default="examples/crowd")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tracker", choices=TRACKERS, default="bytetrack")
    arguments = parser.parse_args()
    try:
        clip = generate(arguments.scene, arguments.seed)
    except GeneratorError as error:
        parser.exit(2, f"{error}\n")

    scores = evaluate(clip.gold, track(clip, arguments.tracker))["combined"]
    print(f"{arguments.tracker} on {clip.name}: {len(clip.detections)} detections")
    for metric in ("MOTA", "IDF1", "HOTA", "ATA"):
        print(f"{metric:5} {scores[metric]:.3f}")
    print(f"IDSW  {scores['IDSW']}")


if __name__ == "__main__":
    main()
