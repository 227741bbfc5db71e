"""A clip's pictures, as a sequence that renders on access."""

import operator
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, overload

from generator.base.arrays import Pixels
from generator.base.opencv import require_opencv
from generator.base.sharing import forks_wait, shared_property, without_caches
from generator.clip.instance import Instance

if TYPE_CHECKING:
    from generator.formats.video import Footage
    from generator.render.renderer import Renderer


class Frames(Sequence[Pixels]):
    """Lossless RGB arrays of shape (height, width, 3). A slice gives a list."""

    def __init__(self, instance: Instance) -> None:
        self._instance = instance

    __getstate__ = without_caches

    def __len__(self) -> int:
        return self._instance.scene.frames

    @overload
    def __getitem__(self, index: int) -> Pixels: ...
    @overload
    def __getitem__(self, index: slice) -> list[Pixels]: ...
    def __getitem__(self, index: int | slice) -> Pixels | list[Pixels]:
        if isinstance(index, slice):
            return [self[frame] for frame in range(len(self))[index]]
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"frame {index} is not in a clip of {len(self)} frames")
        with forks_wait():
            return self._renderer.rgb(operator.index(index) % len(self))

    def i420(self) -> Iterator[Pixels]:
        """Every frame as the encoder takes it, in one buffer that the next frame overwrites."""
        return self._renderer.i420()

    @shared_property
    def footage(self) -> "Footage":
        """What the encoder is to be tuned for."""
        if self._renderer.is_textured:
            return "textured"
        return "moving" if self._renderer.camera_moves else "still"

    @shared_property
    def _renderer(self) -> "Renderer":
        require_opencv()
        from generator.render.renderer import Renderer  # gold alone needs no OpenCV

        scene = self._instance.scene
        return Renderer(self._instance.world, scene.shadows, **dict(scene.effects))
