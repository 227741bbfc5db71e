"""A folder with a picture for each frame, or a MOTChallenge sequence that has one as img1/."""

import hashlib
import re
from collections.abc import Iterator
from configparser import ConfigParser
from configparser import Error as IniError
from itertools import pairwise
from pathlib import Path

import numpy as np

from generator.base.arrays import Pixels
from generator.base.errors import InputError
from generator.base.files import read_at_most
from generator.base.opencv import require_opencv
from generator.base.sharing import shared_property
from generator.base.text import decoded
from generator.footage.recording import Recording

_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp")
_MOST_BYTES = 256_000_000


class PictureFolder(Recording):
    def __init__(self, folder: Path) -> None:
        inside = folder / "img1" if (folder / "img1").is_dir() else folder
        files = (path for path in inside.iterdir() if path.suffix.lower() in _SUFFIXES)
        self._files = sorted((path for path in files if path.name[0] != "."), key=_natural)
        if not self._files:
            raise InputError(f"{folder}: holds no picture that ends in {', '.join(_SUFFIXES)}")
        _check_numbering(self._files)
        height, width = _decoded(self._files[0]).shape[:2]
        sequence = inside.resolve().parent if inside.name == "img1" else inside
        super().__init__(folder, (width, height), len(self._files), _rate(sequence))

    @shared_property
    def checksum(self) -> str:
        whole = hashlib.sha256()
        for path in self._files:
            whole.update(read_at_most(path, _MOST_BYTES, "a picture"))
        return whole.hexdigest()

    def rgb(self, frame: int) -> Pixels:
        picture = _decoded(self._files[frame])
        if (size := picture.shape[1::-1]) != self.own_size:
            sizes = "is {}×{}, and the first picture is {}×{}".format(*size, *self.own_size)
            raise InputError(f"{self._files[frame]}: {sizes}")
        return np.pad(picture, ((0, size[1] % 2), (0, size[0] % 2), (0, 0)))

    def i420(self, frames: range) -> Iterator[Pixels]:
        import cv2

        for frame in frames:
            yield np.asarray(cv2.cvtColor(self.rgb(frame), cv2.COLOR_RGB2YUV_I420), np.uint8)


def _decoded(path: Path) -> Pixels:
    require_opencv()
    import cv2

    data = np.frombuffer(read_at_most(path, _MOST_BYTES, "a picture"), np.uint8)
    if not len(data) or (picture := cv2.imdecode(data, cv2.IMREAD_COLOR_RGB)) is None:
        raise InputError(f"{path}: is damaged, or is no picture")
    return np.asarray(picture, np.uint8)


def _natural(path: Path) -> str:
    """So that 2.jpg comes before 10.jpg."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path.name)


def _check_numbering(files: list[Path]) -> None:
    """A picture that is missing or there twice would shift every later frame."""
    numbers = [re.search(r"(\d+)\D*$", path.stem) for path in files]
    for (a, before), (b, after) in pairwise(zip(numbers, files, strict=True)):
        if not (a and b and int(b[1]) == int(a[1]) + 1):
            cause = "number the pictures without gaps, and keep no others in the folder"
            raise InputError(f"{after}: does not follow {before.name}; {cause}")


def _rate(sequence: Path) -> float | None:
    if not (path := sequence / "seqinfo.ini").is_file():
        return None
    try:
        info = ConfigParser(interpolation=None)
        info.read_string(decoded(read_at_most(path, 100_000, "a sequence's description"), path))
        return info.getfloat("Sequence", "frameRate", fallback=None)
    except (IniError, ValueError) as error:
        raise InputError(f"{path}: {' '.join(str(error).split())}") from None
