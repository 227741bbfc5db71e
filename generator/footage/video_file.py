"""A video file, decoded by ffmpeg. Only its pixels come out: no sound, and no metadata."""

import hashlib
import io
import os
import re
import subprocess
import threading
from collections.abc import Generator, Iterator
from contextlib import closing
from fractions import Fraction
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import numpy as np

from generator.base.arrays import Pixels
from generator.base.errors import InputError
from generator.base.sharing import shared_property
from generator.footage.recording import Recording
from generator.formats.video import ffmpeg, widen

# Playlists and the like are left out, since they can name other files and addresses.
_CONTAINERS = "mov,matroska,avi,mpegts,mpeg,asf,flv,ogg,mxf,ivf,yuv4mpegpipe,gif,h264,hevc"
_KEPT_MATRICES = ("bt709", "bt2020nc")
_DISCARDED = 4  # a packet's flag: an edit list hides it
_UNTIMED = -(2**63)  # the time of a packet that has none, as in AVI
_RUN_UP = 2  # seconds that are decoded before a frame that is sought
_WORTH_SEEKING = 100  # frames


class VideoFile(Recording):
    def __init__(self, name: Path, path: Path) -> None:
        self.name, self._path, self._cursors = name, path, threading.local()
        _, said = self._ask("info", "-frames:v", "1", "-vf", "showinfo", "-f", "null")
        if not (size := re.search(r"showinfo.* s:(\d+)x(\d+)", said)):
            raise self._damage("it has no picture")
        if (matrix := re.search(r"color_space:(\w+)", said)) and matrix[1] in _KEPT_MATRICES:
            self.matrix = matrix[1]
        self._tick, self._times = self._index()
        stated = re.search(r"config in .*frame_rate: (\d+)/([1-9]\d*)", said)
        rate = _rate(stated and int(stated[1]) / int(stated[2]), self._times, self._tick)
        super().__init__(name, (int(size[1]), int(size[2])), len(self._times), rate)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_cursors": None}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, _cursors=threading.local())

    @shared_property
    def checksum(self) -> str:
        with self._path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def rgb(self, frame: int) -> Pixels:
        """Each thread of each process has a decoder of its own, which stays where it was."""
        own, process = vars(self._cursors), str(os.getpid())
        at, picture, pictures = own.pop(process, (None, None, None))
        if at is None or not 0 <= frame - at <= _WORTH_SEEKING:
            at, pictures = frame - 1, self._pictures(range(frame, self.frames), "rgb24")
        for _ in range(frame - at):
            picture = next(pictures)
        own[process] = frame, picture, pictures
        return np.array(picture).reshape(*self.size[::-1], 3)

    def i420(self, frames: range) -> Iterator[Pixels]:
        with closing(self._pictures(frames, "yuv420p")) as pictures:
            yield from (picture.reshape(-1, self.size[0]) for picture in pictures)

    def _pictures(self, frames: range, layout: str) -> Generator[Pixels, None, None]:
        """A seek is trusted only if it leads cleanly to the very time of the first frame."""
        if frames.start > _WORTH_SEEKING and len(set(self._times)) == self.frames:
            time = self._times[frames.start]
            seek = ["-seek_timestamp", "1", "-noaccurate_seek"]
            seek += ["-ss", f"{float(max(time, 0) * self._tick) - _RUN_UP:.6f}"]
            sought = self._decoded(
                frames, layout, f"select=gt(selected_n\\,0)+eq(pts\\,{time})", seek
            )
            try:
                first = next(sought)
            except InputError:
                pass
            else:
                with closing(sought):
                    yield from chain([first], sought)
                return
        yield from self._decoded(frames, layout, f"trim=start_frame={frames.start}", [])

    def _decoded(
        self, frames: range, layout: str, skipping: str, seek: list[str]
    ) -> Generator[Pixels, None, None]:
        width, height = self.size
        filters = [skipping, "setpts=N/TB"]
        if self.size != self.own_size:  # halved colour planes cannot be padded by one pixel
            filters += ["format=yuv444p", f"pad={width}:{height}"]
        filters += ["scale=out_range=tv"] * (layout != "rgb24")
        # At the end, one frame more is asked for, to see that the index left none out.
        count = len(frames) + (frames.stop == self.frames)
        command = [
            *self._opening("error", *seek),
            "-vf",
            ",".join(filters),
            "-frames:v",
            str(count),
        ]
        command += ["-fps_mode", "passthrough", "-pix_fmt", layout, "-f", "rawvideo", "-"]
        with TemporaryFile() as log:
            process = subprocess.Popen(command, bufsize=0, stdout=subprocess.PIPE, stderr=log)
            assert process.stdout is not None
            owner, pipe = os.getpid(), io.BufferedReader(process.stdout, 1)  # type: ignore[type-var]
            try:
                widen(pipe.fileno())
                for frame in frames:
                    picture = np.empty(
                        width * height * 3 // (1 if layout == "rgb24" else 2), np.uint8
                    )
                    is_whole = pipe.readinto(picture.data) == len(picture)
                    if (said := _first_line(log)) or not is_whole:
                        raise self._damage(f"near frame {frame}: {said or 'it ends early'}")
                    yield picture
                if pipe.read(1) or process.wait() or (said := _first_line(log)):
                    raise self._damage(said or "it shows other frames than its index lists")
            finally:
                pipe.close()
                if os.getpid() == owner:  # a forked worker must not stop its parent's decoder
                    process.kill()
                    process.wait()

    def _index(self) -> tuple[Fraction, list[int]]:
        """The length of a tick, and the time of each frame in ticks. Nothing is decoded."""
        listing, said = self._ask("error", "-c", "copy", "-f", "framecrc")
        if said or not (tick := re.search(r"^#tb 0: (\d+/\d+)", listing, re.MULTILINE)):
            raise self._damage(_cause(said))
        packets = re.findall(
            r"^0, +\S+, +(\S+), +\S+ +(\d+), \w+(?:, F=0x(\w+))?", listing, re.MULTILINE
        )
        shown = (
            int(time)
            for time, size, flags in packets
            if int(size) and not int(flags or "0", 16) & _DISCARDED
        )
        times = sorted(shown)
        return Fraction(tick[1]), [0] * len(times) if _UNTIMED in times[:1] else times

    def _ask(self, level: str, *options: str) -> tuple[str, str]:
        command = [*self._opening(level), *options, "-"]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode and "not on whitelist" in done.stderr:
            cause = "is no plain video; a playlist, a single picture or an address is not read"
            raise InputError(f"{self.name}: {cause}")
        if done.returncode:
            raise self._damage(_cause(done.stderr.strip().rpartition("\n")[2]))
        return done.stdout, done.stderr

    def _opening(self, level: str, *options: str) -> list[str]:
        return [
            ffmpeg(), "-nostdin", "-hide_banner", "-nostats", "-loglevel", level, "-copyts",
            "-protocol_whitelist", "file", "-format_whitelist", _CONTAINERS, *options,
            "-i", f"file:{self._path}", "-map", "0:V:0",
        ]  # fmt: skip

    def _damage(self, cause: str) -> InputError:
        return InputError(f"{self.name}: is damaged, or is no video ({cause})")


def _rate(stated: float | None, times: list[int], tick: Fraction) -> float | None:
    """The rate that the file states, or the average if its frames come unevenly."""
    if len(times) < 2 or times[0] == times[-1]:
        return stated
    average = float((len(times) - 1) / ((times[-1] - times[0]) * tick))
    return stated if stated and abs(stated / average - 1) < 0.02 else average


def _first_line(log: IO[bytes]) -> str:
    if not os.fstat(log.fileno()).st_size:
        return ""
    log.seek(0)
    return _cause(log.read(500).decode(errors="replace"))


def _cause(said: str) -> str:
    """ffmpeg's first complaint, without the address that it begins with."""
    return re.sub(r"^(\[.*?\] *)+", "", said.strip().partition("\n")[0]).rstrip(".")
