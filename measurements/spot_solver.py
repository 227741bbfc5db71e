"""How often the reference solver passes `ladder/spot`, and what optical flow on two frames finds.

python measurements/spot_solver.py FOLDER [SETTING...] [--seeds N] [--chunks zip|video]

A setting is a level and then any vars, as in rung8,kept=0.1,length=32. By default it tries the
eight rungs. The bundles are kept in FOLDER. It exits with 1 if a setting passes on under 95% of the
seeds.
"""

import argparse
import sys
from pathlib import Path

import cv2
import numpy as np
from spot_clips import CHUNKS, bundles, pictures, track

from generator import Gold, evaluate, grade
from generator.formats.bundle import Bundle


def found_by_flow(frames: list[np.ndarray], gold: Gold, frame: int) -> list[bool]:
    """Whether each animal's box holds a peak of the flow, with one peak taken for each animal."""
    pair = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in frames[frame : frame + 2])
    flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)
    flow.setFinestScale(0)
    steps = flow.calc(*pair, None)
    boxes = np.array([each.boxes[frame] for each in gold.tracks])
    side = np.mean(boxes[:, 2:] - boxes[:, :2])
    speeds = np.hypot(
        *cv2.GaussianBlur(steps - np.median(steps, (0, 1)), (0, 0), side / 4).T
    ).T.copy()
    found = np.zeros(len(boxes), bool)
    for _ in boxes:
        peak = cv2.minMaxLoc(speeds)[3]
        found |= ((boxes[:, :2] <= peak) & (peak <= boxes[:, 2:])).all(axis=1)
        cv2.circle(speeds, peak, round(0.7 * side), 0, cv2.FILLED)
    return found.tolist()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("settings", nargs="*", default=[f"rung{n}" for n in range(1, 9)])
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--chunks", choices=CHUNKS, default="none")
    arguments = parser.parse_args()
    print("| Setting | Passed | Mean IoU | Found by flow |", "|---|---|---|---|", sep="\n")
    rates = []
    for setting in arguments.settings:
        passed, ious, by_flow = [], [], []
        for bundle in bundles(arguments.folder, setting, arguments.seeds):
            frames = list(pictures(bundle / "task/video.mp4", arguments.chunks))
            tracks = track(frames, (bundle / "task/instruction.md").read_text(encoding="utf-8"))
            passed.append(grade(bundle, tracks).passed)
            ious.append(evaluate(bundle, tracks)["combined"]["MOTP"])
            by_flow += found_by_flow(frames, Bundle.open(bundle).gold, len(frames) // 2)
        rates.append(np.mean(passed))
        cells = f"{sum(passed)} of {len(passed)} | {np.mean(ious):.2f} | {np.mean(by_flow):.0%}"
        print(f"| {setting} | {cells} |", flush=True)
    return int(min(rates) < 0.95)


if __name__ == "__main__":
    sys.exit(main())
