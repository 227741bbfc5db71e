"""The mp4: H.264 through the ffmpeg that imageio-ffmpeg ships."""

import math
import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import Literal

import imageio_ffmpeg

from generator.base.arrays import Pixels
from generator.base.errors import InputError, OutputError
from generator.base.files import is_closed_pipe
from generator.base.sharing import forks_wait

_OPENCV_MATRIX = "smpte170m"
_COLOURS = "color_primaries=bt709:color_trc=bt709:range=tv"
_PIPE_BYTES = 1 << 20
_QUIET = ("-nostdin", "-hide_banner", "-loglevel", "error")

Tuning = Literal["still", "moving", "textured", "camouflaged"]
"""Flat art under a still or a moving camera; anything with noise or a photograph in it; or a clip
in which something is meant to show only by its motion."""
# Flat art needs no look-ahead to share out the bits. These tools only blur it or cost time.
_FLAT = "scenecut=0:weightp=0:no-deblock=1:8x8dct=0:psy=0:chroma-me=0:cabac=0"
_QUANTISERS = {"still": (13, 23), "moving": (14, 20)}  # on keyframes and between them, at 25 fps


@cache
def ffmpeg() -> str:
    try:
        return str(imageio_ffmpeg.get_ffmpeg_exe())
    except RuntimeError:
        raise OutputError("no ffmpeg was found; set IMAGEIO_FFMPEG_EXE to one") from None


def x264_options(tuning: Tuning, fps: float) -> list[str]:
    """docs/reference/bundle.md gives the reason for each setting."""
    preset, settings = "veryfast", "crf=18"
    if tuning == "camouflaged":
        # A frame that is predicted from the last has other flaws where something has moved.
        settings = "qp=22:ipratio=1:keyint=1"
    elif tuning != "textured":
        key, between = _QUANTISERS[tuning]
        # As under CRF, a frame that stays longer on the screen gets more bits.
        quantiser = between + int(2.4 * math.log2(min(max(fps, 1), 100) / 25))
        preset, settings = (
            "superfast",
            f"qp={quantiser}:ipratio={2 ** ((between - key) / 6):.2f}:{_FLAT}",
        )
    if tuning == "still":
        # Motion is sought in whole pixels, which spares interpolating every frame.
        settings += ":subme=0:deadzone-inter=14"
    return [
        "-preset", preset, "-g", "25", "-bf", "0",
        "-threads", "2", "-x264-params", f"cpu-independent=1:{settings}",
    ]  # fmt: skip


def encoder_command(
    path: Path, size: tuple[int, int], fps: float, tuning: Tuning, matrix: str | None = None
) -> list[str]:
    """Reads I420 frames from standard input."""
    return [
        ffmpeg(), *_QUIET,
        "-f", "rawvideo", "-pix_fmt", "yuv420p", "-s", f"{size[0]}x{size[1]}",
        "-framerate", str(fps), "-i", "pipe:0",
        "-vf", f"setparams=colorspace={matrix or _OPENCV_MATRIX}:{_COLOURS}",
        "-c:v", "libx264", *x264_options(tuning, fps),
        "-fflags", "+bitexact", "-flags:v", "+bitexact", "-movflags", "+faststart",
        "-f", "mp4", "-y", f"file:{path}",
    ]  # fmt: skip


@forks_wait()  # a forked child would hold the pipe open, and ffmpeg would never finish
def encode(
    frames: Iterable[Pixels],
    path: Path,
    size: tuple[int, int],
    fps: float,
    tuning: Tuning,
    matrix: str | None = None,
) -> None:
    """Stream I420 frames into an mp4. ffmpeg never outlives the call."""
    command = encoder_command(path, size, fps, tuning, matrix)
    with TemporaryFile() as log:
        try:
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log, stderr=log)
        except OSError as error:
            raise OutputError(f"cannot start ffmpeg ({command[0]}): {error.strerror}") from None
        assert process.stdin is not None
        took_all = False
        try:
            widen(process.stdin.fileno())
            with _until_closed():
                for frame in frames:
                    process.stdin.write(frame.data)
                process.stdin.close()
                took_all = True
            status = process.wait()
        finally:
            process.kill()
            process.wait()
            with _until_closed():
                process.stdin.close()
        log.seek(0)
        said = log.read().decode(errors="replace").strip().splitlines()
    # ffmpeg can report a failed write and still exit with 0.
    if status or said or not took_all:
        ending = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        raise OutputError(f"ffmpeg failed ({ending})" + (f": {said[0]}" if said else ""))


@contextmanager
def _until_closed() -> Iterator[None]:
    """If ffmpeg stops reading, its exit status and its log say why."""
    try:
        yield
    except OSError as error:
        if not is_closed_pipe(error):
            raise


def count_frames(path: Path) -> int:
    """The number of frames that decode."""
    command = [ffmpeg(), *_QUIET, "-xerror", "-f", "mp4", "-i", f"file:{path}", "-map", "0:v:0"]
    command += ["-fps_mode", "passthrough", "-f", "framecrc", "pipe:1"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        cause = done.stderr.strip().splitlines()[-1:] or ["ffmpeg failed"]
        raise InputError(f"{path}: cannot be decoded: {cause[0]}")
    return sum(not line.startswith("#") for line in done.stdout.splitlines())


def widen(pipe: int) -> None:
    """With the default 64 kB, each frame costs twenty hand-overs between the processes."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # the system may cap it
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
