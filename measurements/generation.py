"""The speed and memory of generation, as ratios within one run. Linux only.

python measurements/generation.py [--against COMMIT] [--rounds N] [PART ...]

All parts run by default. `moviepy` needs the extra bench, and `cores` the extra joblib.
"""

import os

# As the command line does.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")

import argparse
import random
import subprocess
import sys
import tempfile
from functools import cache, partial
from itertools import product
from pathlib import Path

import numpy as np
from older import Comparison
from timing import both_seconds, cpu_seconds, in_turns, report, wall_seconds

from generator import Clip, generate
from generator.formats.video import encoder_command
from generator.measure.gold import measure
from generator.scene.staging import build_world

RELEASE = "e8818f7"  # version 1.1.0
BATCH = [sys.executable, "-m", "generator", "-m", "scene=glob(*)", "force=true"]
TINY = {
    "size": [160, 120],
    "frames": 20,
    "actors": [
        {
            "label": "box",
            "sprite": {"kind": "rectangle", "size": [16, 10]},
            "motion": {"kind": "path", "points": [{"at": [10, 40]}, {"at": [124, 40]}]},
        }
    ],
    "occluders": [{"sprite": {"kind": "disc", "radius": 15, "color": "navy"}, "at": [70, 40]}],
}
CLIPS = {
    "A crowd at 256×256": ("examples/crowd", {"overrides": {"frames": 24, "size": [256, 256]}}),
    "mot_full": ("mot_full", {}),
    "Hard cut_seq": ("cut_seq", {"level": "hard"}),
    "zoom_seq at 2560×1440": ("zoom_seq", {"overrides": {"size": [2560, 1440]}}),
}
LONG_CLIP = """
import sys
from generator import generate
strollers = {"label": "person", "count": 8, "sprite": "person",
             "motion": {"kind": "wander", "speed": 2, "area": [0, 420, 1280, 700]}}
scene = {"frames": int(sys.argv[1]), "background": "plaza", "actors": [strollers]}
generate(scene).save(sys.argv[2])
# Not ru_maxrss, which starts from the peak of the parent process.
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def cores(out: Path, rounds: int) -> None:
    for title, extra in (("one process", []), ("joblib", ["launcher=joblib"])):
        command, count = [*BATCH, f"out={out}", *extra], os.cpu_count() or 1
        wall, cpu = both_seconds(
            lambda c=command: subprocess.run(c, check=True, capture_output=True)
        )
        report(
            f"20 bundles, {title}: wall over CPU / {count}", wall, cpu / count, "s", "at most 1.2"
        )


def moviepy(out: Path, rounds: int) -> None:
    from with_moviepy import prepared

    compose = prepared(generate("mot_full"), out / "moviepy.mp4")
    sides = compose, lambda: generate("mot_full").save(out / "ours")
    theirs, ours = np.median(
        [[both_seconds(side) for side in sides] for _ in range(rounds)], axis=0
    )
    report("mot_full: MoviePy's wall time over our bundle's", theirs[0], ours[0], "s", "at least 5")
    report("mot_full: MoviePy's CPU time over our bundle's", theirs[1], ours[1], "s")


def first(out: Path, rounds: int) -> None:
    def fresh(code: str) -> float:
        return wall_seconds(lambda: subprocess.run([sys.executable, "-c", code], check=True))

    ours, imports = in_turns(
        lambda: fresh("from generator import generate; generate('examples/wall').frames[0]"),
        lambda: fresh("import numpy, cv2, shapely"),
        rounds=7 * rounds,
    )
    report("A fresh process: first frame over three imports", ours, imports, "s", "at most 3")


def tiny(out: Path, rounds: int) -> None:
    clip = generate(TINY)
    clip.save(out / "tiny")
    raw = b"".join(frame.tobytes() for frame in clip.frames.i420())
    command = encoder_command(out / "bare.mp4", (160, 120), 25, "still")
    ours, bare = in_turns(
        lambda: 1000 * wall_seconds(lambda: generate(TINY).save(out / "tiny")),
        lambda: 1000 * wall_seconds(lambda: subprocess.run(command, input=raw, check=True)),
        rounds=14 * rounds,
    )
    report("160×120, 20 frames, saved: wall over bare ffmpeg", ours, bare, "ms", "at most 3")


def frames(out: Path, rounds: int) -> None:
    def run(count: int) -> tuple[float, float]:
        command, printed = [sys.executable, "-c", LONG_CLIP, str(count), str(out / "long")], []
        cpu = cpu_seconds(lambda: printed.append(subprocess.check_output(command)))
        return cpu, int(printed[0]) / 1024

    short, long = run(300), run(3000)
    report("3,000 frames over 300: CPU", long[0], short[0], "s", "at most 11")
    report("3,000 frames over 300: peak memory", long[1], short[1], "MB", "at most 1.3")


def actors(out: Path, rounds: int) -> None:
    def people(count: int) -> Clip:
        return generate("examples/crowd", overrides={"vars.people": count})

    def discs(count: int) -> Clip:
        size = [2 * round(side * (count / 100) ** 0.5) for side in (320, 180)]
        motion = {
            "kind": "bounce",
            "at": [{"between": [21.0, side - 21.0]} for side in size],
            "velocity": [{"between": [-5.0, 5.0]}] * 2,
        }
        sprite = {"kind": "disc", "radius": 20}
        crowd = {"label": "disc", "count": count, "sprite": sprite, "motion": motion}
        return generate({"size": size, "frames": 30, "actors": [crowd]})

    def gold_seconds(clip: Clip) -> float:
        scene, streams = clip.scene, clip._instance.world.streams
        return cpu_seconds(lambda: measure(scene, build_world(scene, streams)))

    for crowd, count in ((people, 20), (discs, 200)):
        sides = (partial(gold_seconds, crowd(each)) for each in (10 * count, count))
        title = f"{10 * count} {crowd.__name__} over {count}, same density: CPU for gold"
        report(title, *in_turns(*sides, rounds=rounds), "s", "at most 12")


def reading(scene: str, keys: dict, names: list[str], shuffle: bool = False) -> float:
    """Milliseconds a frame to read these of a new clip."""
    clip = generate(scene, **keys)
    order = list(range(len(clip.frames)))
    if shuffle:
        random.Random(0).shuffle(order)

    def read() -> None:
        for frame, name in product(order, names):
            getattr(clip, name)[frame]

    return 1000 * cpu_seconds(read) / len(order)


def dense(out: Path, rounds: int) -> None:
    names = ["frames", "masks", "flow", "flow_valid"]
    for title, (scene, keys) in CLIPS.items():
        sides = (partial(reading, scene, keys, names[:count]) for count in (1, 3, 4))
        alone, with_flow, with_valid = in_turns(*sides, rounds=rounds)
        report(f"{title}: with masks and flow over frames", with_flow, alone, "ms", "at most 2")
        report(f"{title}: with flow_valid too", with_valid, alone, "ms")
        clip = generate(scene, **keys)
        points = 1000 * cpu_seconds(partial(clip.points, 256)) / len(clip.frames)
        report(f"{title}: 256 points over frames", points, alone, "ms")


def shuffled(out: Path, rounds: int) -> None:
    for title, (scene, keys) in CLIPS.items():
        sides = (partial(reading, scene, keys, ["frames"], shuffle) for shuffle in (True, False))
        report(
            f"{title}: at random over in order", *in_turns(*sides, rounds=rounds), "ms", "at most 2"
        )


PARTS = {
    part.__name__: part for part in (moviepy, first, cores, tiny, frames, actors, dense, shuffled)
}
COMPARISONS = ("batch", "hard", "short", "swap", "quality", "textured")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    names = [*COMPARISONS, *PARTS]
    parser.add_argument("parts", nargs="*", default=names, metavar="PART", help=", ".join(names))
    parser.add_argument(
        "--against", default=RELEASE, metavar="COMMIT", help="%(default)s by default"
    )
    parser.add_argument("--rounds", type=int, default=3, metavar="N", help="turns for each side")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(names):
        parser.error(f"no part is named {min(unknown)}; there are {', '.join(names)}")
    with tempfile.TemporaryDirectory() as folder:
        older = cache(lambda: Comparison(options.against, Path(folder)))
        for name in options.parts:
            if name in COMPARISONS:
                getattr(older(), name)(options.rounds)
            else:
                PARTS[name](Path(folder), options.rounds)


if __name__ == "__main__":
    main()
