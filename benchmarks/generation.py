"""The speed and memory of generation, as ratios within one run. Needs the extras bench and joblib.

python benchmarks/generation.py [PART ...]     all parts by default; Linux only
"""

import os

# As the command line does.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from timing import cpu_seconds, floor_seconds, in_turns, wall_seconds

from generator import generate
from generator.formats.video import encoder_command
from generator.measure.gold import measure
from generator.scene.library import scene_names
from generator.scene.staging import build_world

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


def report(what: str, ours: float, base: float, unit: str, target: str) -> None:
    print(
        f"{what:<52}{ours:8.3f} /{base:8.3f} {unit:<3} = {ours / base:5.2f}   {target}", flush=True
    )


def one(out: Path) -> None:
    generate("swap_seq", 1).save(out / "warm")  # start-up aside
    ours, floor = in_turns(
        lambda: cpu_seconds(lambda: generate("swap_seq").save(out / "one")),
        lambda: floor_seconds(generate("swap_seq")),
        rounds=9,
    )
    report("swap_seq: CPU over x264 alone", ours, floor, "s", "at most 1.6")


def batch(out: Path) -> None:
    ours, floor = in_turns(
        lambda: cpu_seconds(lambda: subprocess.check_output([*BATCH, f"out={out}"])),
        lambda: sum(floor_seconds(generate(name)) for name in scene_names()),
    )
    report("20 bundles, start-up included: CPU over x264 alone", ours, floor, "s", "at most 1.5")


def cores(out: Path) -> None:
    for title, extra in (("one process", []), ("joblib", ["launcher=joblib"])):
        command, began = [*BATCH, f"out={out}", *extra], time.perf_counter()
        cpu = cpu_seconds(lambda c=command: subprocess.run(c, check=True, capture_output=True))
        wall, count = time.perf_counter() - began, os.cpu_count() or 1
        report(
            f"20 bundles, {title}: wall over CPU / {count}", wall, cpu / count, "s", "at most 1.2"
        )


def moviepy(out: Path) -> None:
    from with_moviepy import prepared

    compose = prepared(generate("mot_full"), out / "moviepy.mp4")
    for title, clock in (("CPU", cpu_seconds), ("wall", wall_seconds)):
        theirs, ours = in_turns(
            partial(clock, compose), partial(clock, lambda: generate("mot_full").save(out / "ours"))
        )
        report(
            f"mot_full: MoviePy's {title} time over our bundle's", theirs, ours, "s", "at least 5"
        )
    theirs, floor = in_turns(
        partial(cpu_seconds, compose), lambda: floor_seconds(generate("mot_full"))
    )
    report("mot_full: MoviePy's CPU time over x264 alone", theirs, floor, "s", "the most possible")


def tiny(out: Path) -> None:
    clip = generate(TINY)
    clip.save(out / "tiny")
    raw = b"".join(frame.tobytes() for frame in clip.frames.i420())
    command = encoder_command(out / "bare.mp4", (160, 120), 25, "still")
    ours, bare = in_turns(
        lambda: 1000 * wall_seconds(lambda: generate(TINY).save(out / "tiny")),
        lambda: 1000 * wall_seconds(lambda: subprocess.run(command, input=raw, check=True)),
        rounds=41,
    )
    report("160×120, 20 frames, saved: wall over bare ffmpeg", ours, bare, "ms", "at most 3")


def frames(out: Path) -> None:
    def run(count: int) -> tuple[float, float]:
        command, printed = [sys.executable, "-c", LONG_CLIP, str(count), str(out / "long")], []
        cpu = cpu_seconds(lambda: printed.append(subprocess.check_output(command)))
        return cpu, int(printed[0]) / 1024

    short, long = run(300), run(3000)
    report("3,000 frames over 300: CPU", long[0], short[0], "s", "at most 11")
    report("3,000 frames over 300: peak memory", long[1], short[1], "MB", "at most 1.3")


def actors(out: Path) -> None:
    def gold_seconds(people: int, seed: int) -> float:
        instance = generate("examples/crowd", seed, overrides={"vars.people": people})._instance
        scene, streams = instance.scene, instance.world.streams
        return cpu_seconds(lambda: measure(scene, build_world(scene, streams)))

    many, few = in_turns(
        lambda: sum(gold_seconds(200, seed) for seed in range(3)),
        lambda: sum(gold_seconds(20, seed) for seed in range(3)),
    )
    report("200 actors over 20, same density: CPU for gold", many, few, "s", "at most 12")


PARTS = {part.__name__: part for part in (one, batch, cores, moviepy, tiny, frames, actors)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[name](Path(folder))
