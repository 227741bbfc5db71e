"""Clocks and the encoder-only floor that the generation benchmarks share."""

import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from generator import Clip
from generator.clip.frames import Frames
from generator.formats.video import encoder_command


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_seconds(work: Callable[[], object]) -> float:
    """User and system time, of this process and of the processes that it waits for."""
    before = time.process_time() + children_cpu()
    work()
    return time.process_time() + children_cpu() - before


def wall_seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def in_turns(*measures: Callable[[], float], rounds: int = 3) -> list[float]:
    """Each one's median. Taking turns lets a machine's slow spells fall on all alike."""
    rows = [[measure() for measure in measures] for _ in range(rounds)]
    return [median(column) for column in zip(*rows, strict=True)]


def floor_seconds(clip: Clip) -> float:
    """CPU time of ffmpeg alone, with the same settings, on the clip's raw frames in a file."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as raw:
        for frame in Frames(clip._instance).i420():
            raw.write(frame.data)
        command = encoder_command(
            Path(folder, "floor.mp4"), clip.scene.size, clip.scene.fps, clip.frames.footage
        )
        raw.seek(0)
        before = children_cpu()
        subprocess.run(command, stdin=raw, check=True)
        return children_cpu() - before
