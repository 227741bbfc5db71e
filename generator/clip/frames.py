"""A clip's pictures, as a sequence that renders on access."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from generator.base.arrays import Bools, Pixels
from generator.base.opencv import require_opencv
from generator.base.sharing import shared_property, without_caches
from generator.clip.instance import Instance
from generator.clip.per_frame import PerFrame

if TYPE_CHECKING:
    from generator.formats.video import Footage
    from generator.render.renderer import Renderer


class Frames(PerFrame[Pixels]):
    """Lossless RGB arrays of shape (height, width, 3)."""

    __getstate__ = without_caches

    def __init__(self, instance: Instance) -> None:
        super().__init__(instance.scene.frames, self._rgb)
        self._instance = instance

    def _rgb(self, frame: int) -> Pixels:
        return self._renderer.rgb(frame)

    def changing_shade(self, frame: int, other: int) -> Bools:
        """The pixels of this frame where the ground is shaded differently on the other."""
        return self._renderer.changing_shade(frame, other)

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
