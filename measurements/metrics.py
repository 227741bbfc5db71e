"""Time the metrics against TrackEval, and show how their cost grows with the clip.

    .ci/oracles                                     builds the environment that has TrackEval
    ~/.cache/gold-track-generator/oracles/bin/python -m measurements.metrics

Times are CPU seconds, the best of three runs. Exits 1 if a target is missed.
"""

import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np

from generator.formats.cvat.writer import cvat_xml
from generator.formats.label_studio.writer import label_studio_json
from generator.formats.mot.writer import mot_text
from generator.formats.sources import parse_annotation
from generator.metrics.scores import score
from generator.tracks.track import Annotation, Track

SIZE = (1920, 1080)
LEAST_SPEED_UP = 3
MOST_GROWTH = 15
"""For ten times the frames. Quadratic growth would give 100."""
Pair = tuple[list[Track], list[Track]]


def crowd(frames: int, objects: int, life: int) -> Pair:
    """Walkers who live `life` frames, and a tracker that jitters, drops boxes and loses ids."""
    random = np.random.default_rng(0)
    gold: list[Track] = []
    predicted: list[Track] = []

    def add(side: list[Track], at: np.ndarray, boxes: np.ndarray) -> None:
        side.append(Track(str(len(side)), "walker", at, boxes, np.zeros(len(at)), at < 0))

    for _ in range(objects):
        for start in range(0, frames, life):
            at = np.arange(start, min(start + life, frames))
            sides = random.uniform(30, 70) * np.array([1, 2.5])
            room = SIZE - sides
            travel = random.uniform(0, room) + random.normal(0, 2, 2) * (at - start)[:, None]
            corner = np.abs(travel % (2 * room) - room)
            boxes = np.hstack([corner, corner + sides])
            add(gold, at, boxes)
            seen = np.flatnonzero(random.random(len(at)) > 0.05)
            for rows in np.split(seen, np.flatnonzero(random.random(len(seen)) < 0.002)):
                add(predicted, at[rows], boxes[rows] + random.normal(0, 3, (len(rows), 4)))
    return gold, predicted


def seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(once() for _ in range(3))


def peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def against_trackeval() -> bool:
    try:
        from tests.oracles import trackeval_reference as reference
    except ImportError:
        print("TrackEval is not installed, so the comparison was not run; see this file's top")
        return False
    gold, predicted = crowd(3000, 100, life=3000)
    # TrackEval starts from boxes already grouped by frame, and that work is not charged to it.
    theirs = partial(reference.run, *(reference.by_frame(side, 3000) for side in (gold, predicted)))
    ours = partial(score, gold, predicted)
    figures, expected = ours(), reference.figures(theirs())
    gap = max(abs(figures[name] - value) for name, value in expected.items())
    slow, fast = seconds(theirs), seconds(ours)
    print(f"3,000 frames of 100 objects: TrackEval {slow:.2f} s, ours {fast:.2f} s")
    print(f"  {slow / fast:.1f}x faster; the figures differ by at most {gap:.0e}")
    return slow / fast >= LEAST_SPEED_UP and gap < 1e-9


def scoring(frames: int, life: int, horizons: tuple[float, ...] = ()) -> Callable[[], object]:
    return partial(score, *crowd(frames, 20, life), horizons=horizons)


def reading(frames: int, write: Callable[[Annotation], object]) -> Callable[[], object]:
    annotation = Annotation(tuple(crowd(frames, 5, life=10)[0]), SIZE, frames, 25)
    data = "".join(write(annotation)).encode()
    return partial(parse_annotation, data, "export", size=SIZE)


def growth() -> bool:
    jobs = {
        "four families, long tracks": partial(scoring, life=10**6),
        "four families, 10-frame tracks": partial(scoring, life=10),
        "with ALTA, long tracks": partial(scoring, life=10**6, horizons=(0, 5, 25)),
        "with ALTA, 10-frame tracks": partial(scoring, life=10, horizons=(0, 5, 25)),
        "read MOT, 10-frame tracks": partial(reading, write=mot_text),
        "read CVAT, 10-frame tracks": partial(reading, write=cvat_xml),
        "read Label Studio, 10-frame tracks": partial(reading, write=label_studio_json),
    }
    print("From 1,000 to 10,000 frames:")
    worst = 0.0
    for name, job in jobs.items():
        short, long = job(1000), job(10_000)
        taken, held = seconds(long), peak_bytes(long)
        time_ratio, memory_ratio = taken / seconds(short), held / peak_bytes(short)
        print(
            f"  {name:36} time {time_ratio:4.1f}x, to {taken:.2f} s;"
            f" memory {memory_ratio:4.1f}x, to {held / 1e6:.0f} MB"
        )
        worst = max(worst, time_ratio, memory_ratio)
    return worst <= MOST_GROWTH


if __name__ == "__main__":
    sys.exit(0 if all([against_trackeval(), growth()]) else 1)
