"""Track camouflaged animals by their motion alone, and have the result graded.

    python examples/spot.py [SCENE] [--level rung8] [--seed N]

The tracker gets what an annotator gets: the decoded video and the instruction. It asks, for each
small square of each frame and for each step that an animal might take, whether the last frame's
grain turns up one step on, or stays with the ground. One pair of frames says little, so it adds up
the answers along the way that the animal would go.
"""

import argparse
import re
import tempfile
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
from scipy.interpolate import make_interp_spline
from scipy.ndimage import maximum_filter
from scipy.signal import savgol_filter

from generator import Annotation, GeneratorError, generate, grade

CELL = 8  # pixels
STEPS = np.array([(x, y) for x in range(-4, 5) for y in range(-4, 5) if 9 <= x * x + y * y <= 20])
"""How far an animal may move over the ground in one frame."""
WINDOW, STRIDE = 9, 3  # it goes nearly straight for this many frames, and is sought this often
REACH = 3  # cells that it may move in one stride
CLEAR = 5  # standard deviations by which an animal stands out, on average


def track(pictures: Iterable[np.ndarray], instruction: str) -> Annotation:
    """One track for each animal in these BGR pictures."""
    label = re.search(r"label\s+`(.+?)`", instruction)[1]
    length, width = map(
        int, re.search(r"(\d+)\s+pixels\s+long\s+and\s+(\d+)", instruction).groups()
    )
    pairs = [compared(*pair) for pair in pairwise(map(grain_of, pictures))]
    pans, evidence = np.array([pan for pan, _ in pairs]), [each for _, each in pairs]

    frames, ids, boxes = np.arange(len(pairs) + 1), [], [np.empty((0, 4))]
    for number, course in enumerate(courses(evidence, pans, length, width)):
        ahead = np.gradient(course, axis=0) - np.median(pans, axis=0)
        ahead /= np.hypot(*ahead.T)[:, None]
        half = np.hypot(length * ahead, width * ahead[:, ::-1]) / 2  # the box round an ellipse
        boxes.append(np.hstack([course - half, course + half]))
        ids += [number] * len(frames)
    rows = np.resize(frames, len(ids))
    return Annotation.from_rows(rows, ids, np.concatenate(boxes), labels=[label] * len(ids))


def grain_of(picture: np.ndarray) -> np.ndarray:
    """The finest detail, at an even contrast. That leaves out the light and the ground's shades."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32)
    fine = grey - cv2.GaussianBlur(grey, (0, 0), 1)
    return fine / cv2.sqrt(cv2.blur(fine * fine, (11, 11)) + 1)


def compared(before: np.ndarray, after: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How far the ground moves, and how much better than that each step fits each cell."""
    height, width = after.shape
    middle = np.s_[height // 4 : -height // 4, width // 4 : -width // 4]
    pan = np.array(cv2.phaseCorrelate(*(cv2.blur(x[middle], (2, 2)) for x in (before, after)))[0])
    rim = np.abs(STEPS).max()
    panned = moved(before, pan + rim, (width + 2 * rim, height + 2 * rim), cv2.INTER_CUBIC)

    def fit(x: int, y: int) -> np.ndarray:
        return by_cell(after * panned[rim - y : rim - y + height, rim - x : rim - x + width])

    still = fit(0, 0)
    still += np.median(still) * (1 - by_cell(after * after))  # a smooth stone counts as ground
    return pan, np.array([fit(*step) for step in STEPS]) - still


def by_cell(picture: np.ndarray) -> np.ndarray:
    """Each cell's mean. Halving again and again is quicker than one step."""
    for _ in range(CELL.bit_length() - 1):
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return picture


def moved(picture, by, size=None, interpolation=cv2.INTER_LINEAR) -> np.ndarray:
    matrix = np.column_stack([np.eye(2), by])
    return cv2.warpAffine(picture, matrix, size or picture.shape[::-1], flags=interpolation)


def courses(evidence: list, pans: np.ndarray, length: int, width: int) -> Iterator[np.ndarray]:
    """Each animal's middle on every frame, the clearest animal first."""
    starts = np.arange(0, len(evidence) - WINDOW + 1, STRIDE)
    scores = np.array([gathered(evidence[s : s + WINDOW], pans[s], width) for s in starts])
    usual = np.median(scores)
    least = max(usual + CLEAR * 1.48 * np.median(np.abs(scores - usual)), usual / 4)
    left, knots = scores.copy(), np.arange(len(starts))
    while left[knots, *(cells := best_way(left)).T].mean() > least:
        rows, columns = np.indices(left.shape[1:]) + 0.5
        middles = []
        for score, (row, column) in zip(left, cells + 0.5, strict=True):
            away = np.hypot(rows - row, columns - column) * CELL
            weights = np.maximum(score - usual, 1e-9) ** 2 * (away < length / 3)
            middles.append([np.average(each, weights=weights) * CELL for each in (columns, rows)])
            score[away < 0.6 * length] = usual
        yield on_every_frame(np.array(middles), starts + (WINDOW + 1) / 2, len(evidence) + 1)


def gathered(evidence: list, pan: np.ndarray, width: int) -> np.ndarray:
    """For each cell, the best evidence for a straight way that passes it halfway through."""
    lags = (len(evidence) - 1) / 2 - np.arange(len(evidence))
    sums = (
        sum(
            moved(each[n], lag * (step + pan) / CELL)
            for each, lag in zip(evidence, lags, strict=True)
        )
        for n, step in enumerate(STEPS)
    )
    return np.max([cv2.GaussianBlur(each, (0, 0), width / 3 / CELL) for each in sums], axis=0)


def best_way(scores: np.ndarray) -> np.ndarray:
    """A (row, column) in each map, within reach of the last, such that their sum is greatest."""
    totals = [scores[0]]
    for score in scores[1:]:
        totals.append(maximum_filter(totals[-1], 2 * REACH + 1) + score)
    way, corner, side = [], np.zeros(2, int), max(scores.shape)
    for total in reversed(totals):
        near = total[corner[0] : corner[0] + side, corner[1] : corner[1] + side]
        way.append(corner + np.unravel_index(near.argmax(), near.shape))
        corner, side = np.maximum(way[-1] - REACH, 0), 2 * REACH + 1
    return np.array(way[::-1])


def on_every_frame(middles: np.ndarray, times: np.ndarray, frames: int) -> np.ndarray:
    """A smooth course through these places, which goes straight on before and after them."""
    smooth = savgol_filter(middles, min(9, len(middles)), 2, axis=0)
    return make_interp_spline(times, smooth, k=1)(np.arange(frames))


def decoded(video: Path) -> Iterator[np.ndarray]:
    capture = cv2.VideoCapture(str(video))
    while (picture := capture.read()[1]) is not None:
        yield picture


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scene", nargs="?", default="ladder/spot")
    parser.add_argument("--level", default="rung8")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    try:
        clip = generate(arguments.scene, arguments.seed, level=arguments.level)
        with tempfile.TemporaryDirectory() as folder:
            bundle = clip.save(Path(folder, "bundle"))
            instruction = (bundle / "task/instruction.md").read_text(encoding="utf-8")
            found = track(decoded(bundle / "task/video.mp4"), instruction)
            verdict = grade(bundle, found)
    except GeneratorError as error:
        parser.exit(2, f"{error}\n")
    print(f"found {len(found.tracks)} of {len(clip.gold.tracks)}")
    print("passed" if verdict.passed else "failed", "with a score of", verdict.score)


if __name__ == "__main__":
    main()
