"""The cost of a task on 1080p footage, against a bare ffmpeg encode with the same settings.

python measurements/own_footage.py [MINUTES]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import report

from generator.formats.video import ffmpeg, x264_options

FPS, LOOP, PEOPLE = 25, 10, 4  # a loop's seconds, and the people who cross the picture in each


def cost(*command: object) -> tuple[float, float]:
    """CPU seconds, and the peak megabytes of the largest of its processes."""
    process = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def task(folder: Path, loops: int, seed: int) -> tuple[float, float]:
    video, tracks, span = folder / f"{loops}.mp4", folder / f"{loops}.txt", LOOP * FPS
    if not video.exists():
        repeated = "-stream_loop", loops - 1, "-i", folder / "loop.mp4", "-c", "copy"
        cost(ffmpeg(), "-v", "error", *repeated, video)
        rows = (
            f"{f + 1},{f // span * PEOPLE + n + 1},{f % span * 7},{50 + 250 * n},80,200\n"
            for f in range(loops * span)
            for n in range(PEOPLE)
        )
        tracks.write_text("".join(rows))
    files = f"scene.footage.video={video}", f"scene.footage.tracks={tracks}"
    settings = "scene=repair/own", f"seed={seed}", f"out={folder}/out{loops}"
    return cost(sys.executable, "-m", "generator", *settings, *files)


def main(minutes: float) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, loops = Path(name), round(minutes * 60 / LOOP)
        picture = "-f", "lavfi", "-i", f"testsrc2=s=1920x1080:r={FPS}:d={LOOP}"
        cost(ffmpeg(), "-v", "error", *picture, "-preset", "veryfast", folder / "loop.mp4")
        short, long, again = task(folder, 3, 1), task(folder, loops, 1), task(folder, loops, 2)
        encoding = "-i", folder / f"{loops}.mp4", "-c:v", "libx264", *x264_options("textured", FPS)
        bare = cost(ffmpeg(), "-v", "error", *encoding, folder / "bare.mp4")
    report(f"{minutes:g} minutes: CPU over bare ffmpeg's", long[0], bare[0], "s", "at most 1.5")
    report("Another seed: CPU over the first's", again[0], long[0], "s")
    report("Peak memory over that of half a minute", long[1], short[1], "MB")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 10)
