"""Run a published tracker on a clip's simulated detections, and score it against gold.

    python examples/track.py [SCENE] [--seed N] [--tracker bytetrack|sort|ocsort]

docs/guides/testing-a-tracker.md says how to install the trackers.
"""

import argparse

import supervision
from trackers import ByteTrackTracker, OCSORTTracker, SORTTracker

from generator import Annotation, Clip, GeneratorError, evaluate, generate

TRACKERS = {"bytetrack": ByteTrackTracker, "sort": SORTTracker, "ocsort": OCSORTTracker}


def track(clip: Clip, name: str = "bytetrack") -> Annotation:
    """The tracker's output at its default settings. It sees boxes and scores, and no pixels."""
    tracker = TRACKERS[name](frame_rate=clip.gold.fps)

    def step(picture, found):
        return tracker.update(supervision.Detections(found.boxes, confidence=found.scores))

    return clip.track(step, pictures=False)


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

    report = evaluate(clip, track(clip, arguments.tracker))
    scores = report["combined"]
    print(f"{arguments.tracker} on {clip.name}: {len(clip.detections)} detections")
    for metric in ("MOTA", "IDF1", "HOTA", "ATA"):
        print(f"{metric:5} {scores[metric]:.3f}")
    print(f"IDSW  {scores['IDSW']}")
    for cause, counts in scores["causes"].items():
        print(f"{cause}:", ", ".join(f"{count} {name}" for name, count in counts.items() if count))


if __name__ == "__main__":
    main()
