"""What a video file and a folder of pictures have in common. Frame n is the nth picture shown."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path

from generator.base.arrays import Pixels
from generator.base.errors import InputError
from generator.base.limits import MAX_SIDE

_LEAST_SIDE = 16


class Recording(ABC):
    matrix: str | None = None
    """The colour matrix of its I420 frames, as ffmpeg names it, unless it is that of OpenCV."""

    def __init__(self, name: Path, size: tuple[int, int], frames: int, fps: float | None) -> None:
        self.name, self.frames, self.fps = name, frames, fps
        self.own_size = size
        """Upright, as a player shows it."""
        self.size = size[0] + size[0] % 2, size[1] + size[1] % 2
        """With a black column or row after an odd side, since H.264 needs even ones."""
        if not _LEAST_SIDE <= min(size) <= max(size) <= MAX_SIDE:
            sides = f"a side must have {_LEAST_SIDE} to {MAX_SIDE:,} pixels"
            raise InputError(f"{name}: is {size[0]}×{size[1]}, and {sides}")

    @property
    @abstractmethod
    def checksum(self) -> str:
        """Of its content."""

    @abstractmethod
    def rgb(self, frame: int) -> Pixels:
        """Any thread or forked process may ask, and it is quickest in rising order."""

    @abstractmethod
    def i420(self, frames: range) -> Iterator[Pixels]:
        """These frames as the encoder takes them."""
