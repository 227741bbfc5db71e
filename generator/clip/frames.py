"""A clip's pictures, as a sequence that renders or decodes each one when it is read."""

import hashlib
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from generator.base.arrays import Bools, Pixels
from generator.base.opencv import require_opencv
from generator.base.sharing import forks_wait, shared_property, without_caches
from generator.base.version import __version__
from generator.clip.per_frame import PerFrame
from generator.scene.schema import Scene
from generator.world.bodies import World

if TYPE_CHECKING:
    from generator.footage.recording import Recording
    from generator.formats.video import Tuning
    from generator.render.renderer import Renderer


class _Film:
    """The renderer, made on first use. Inside `Frames`, a cycle would keep it alive."""

    __getstate__ = without_caches

    def __init__(self, scene: Scene, world: World) -> None:
        self._scene, self._world = scene, world

    def __call__(self, frame: int) -> Pixels:
        return self.renderer.rgb(frame)

    @shared_property
    def renderer(self) -> "Renderer":
        require_opencv()
        from generator.render.renderer import Renderer  # gold alone needs no OpenCV

        return Renderer(self._world, self._scene.shadows, **dict(self._scene.effects))


class Frames(PerFrame[Pixels]):
    """Lossless RGB arrays of shape (height, width, 3)."""

    matrix = fingerprint = None

    def __init__(self, scene: Scene, world: World) -> None:
        self._film = _Film(scene, world)
        super().__init__(scene.frames, self._film)

    def changing_shade(self, frame: int, other: int) -> Bools:
        """The pixels of this frame where the ground is shaded differently on the other."""
        return self._film.renderer.changing_shade(frame, other)

    def i420(self) -> Iterator[Pixels]:
        """Every frame as the encoder takes it, in one buffer that the next frame overwrites."""
        return self._film.renderer.i420()

    @property
    @forks_wait()
    def tuning(self) -> "Tuning":
        """What the encoder is to be tuned for."""
        return self._film.renderer.tuning()


class FilmedFrames(PerFrame[Pixels]):
    """The same for a part of the user's own video."""

    tuning: "Tuning" = "textured"

    def __init__(self, video: "Recording", part: range, fps: float) -> None:
        self._video, self._part, self._fps = video, part, fps
        self.matrix = video.matrix
        super().__init__(len(part), partial(_filmed, video, part))

    def i420(self) -> Iterator[Pixels]:
        return self._video.i420(self._part)

    @property
    def fingerprint(self) -> str:
        """Every seed has the same, so that one encoding can serve them all."""
        facts = self._video.checksum, self._part, self._fps, __version__
        return hashlib.sha256(repr(facts).encode()).hexdigest()


def _filmed(video: "Recording", part: range, frame: int) -> Pixels:
    return video.rgb(part[frame])


AnyFrames = Frames | FilmedFrames
