"""Time `evaluate` against motrics, from two MOT files of MOT17's size to the scores.

    .ci/oracles                                     builds the environment that has motrics
    ~/.cache/gold-track-generator/oracles/bin/python -m measurements.against_motrics

Ours computes all its metrics; motrics has HOTA, IDF1 and CLEAR. The two take turns in one process,
and each is given its median CPU time. Exits 1 if the target is missed or TrackEval disagrees.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import motrics
import numpy as np

from generator import evaluate, read_annotation
from tests.oracles import trackeval_reference as reference

TRACKS, LIFE, FRAMES = 60, 250, 750
LEAST_SPEED_UP = 1.5
TURNS = 21
BANDS = {"spread over the picture": (0, 800), "along one street": (380, 480)}
"""Where the tops of the boxes lie. In a street, most boxes overlap others."""


def write_pair(folder: Path, band: tuple[int, int], seed: int = 0) -> tuple[Path, Path]:
    """15,000 rows of gold, and a tracker that jitters, misses a fifth and changes some ids."""
    random = np.random.default_rng(seed)
    gold, found = [], []
    for number in range(1, TRACKS + 1):
        age = np.arange(LIFE)
        frames = random.integers(1, FRAMES - LIFE + 2) + age
        start = [random.uniform(0, 1800), random.uniform(*band)]
        corners = start + random.normal(0, [2, 0.2]) * age[:, None]
        boxes = np.hstack(
            [corners, np.tile(random.uniform(40, 100) * np.array([1, 2.5]), (LIFE, 1))]
        )
        ones = np.ones(LIFE)
        gold.append(
            np.column_stack([frames, number * ones, boxes, ones, ones, random.random(LIFE)])
        )
        ids = number + TRACKS * np.cumsum(random.random(LIFE) < 0.004)
        boxes = boxes + random.normal(0, 3, boxes.shape)
        rows = np.column_stack([frames, ids, boxes, random.uniform(0.5, 1, LIFE), *[-ones] * 3])
        found.append(rows[random.random(LIFE) >= 0.2])
    by_frame = np.vstack(found)[np.argsort(np.vstack(found)[:, 0], kind="stable")]
    paths = folder / "gt.txt", folder / "tracks.txt"
    np.savetxt(paths[0], np.vstack(gold), "%d,%d,%.2f,%.2f,%.2f,%.2f,%d,%d,%.4f")
    np.savetxt(paths[1], by_frame, "%d,%d,%.2f,%.2f,%.2f,%.2f,%.2f,%d,%d,%d")
    return paths


def with_motrics(gold: Path, tracks: Path) -> float:
    """As its README does it."""
    gold_ids, gold_boxes, ids, boxes = motrics.align_frames(
        motrics.load_motchallenge(gold), motrics.load_motchallenge(tracks)
    )
    sides = motrics.Frames(ids=gold_ids, boxes=gold_boxes), motrics.Frames(ids=ids, boxes=boxes)
    return motrics.evaluate(*sides).hota.hota


def measure(name: str, paths: tuple[Path, Path]) -> bool:
    figures = evaluate(*paths)["combined"]
    sides = (reference.by_frame(read_annotation(path).tracks, FRAMES) for path in paths)
    expected = reference.figures(reference.run(*sides))
    gap = max(abs(figures[figure] - value) for figure, value in expected.items())
    same_job = abs(with_motrics(*paths) - expected["HOTA"]) < 1e-6

    times = {evaluate: [], with_motrics: []}
    for _ in range(TURNS):
        for work, taken in times.items():
            start = time.process_time()
            work(*paths)
            taken.append(time.process_time() - start)
    ours, theirs = map(statistics.median, times.values())
    print(f"{name}: {figures['FN']:,} misses, {figures['IDSW']} switches")
    print(f"  motrics {theirs * 1000:.0f} ms, ours {ours * 1000:.0f} ms: {theirs / ours:.2f}x")
    print(f"  our figures differ from TrackEval's by at most {gap:.0e}")
    return theirs / ours >= LEAST_SPEED_UP and gap < 1e-9 and same_job


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        met = [measure(name, write_pair(Path(folder), band)) for name, band in BANDS.items()]
    sys.exit(0 if all(met) else 1)
