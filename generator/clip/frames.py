"""A clip's pictures, as a sequence that renders on access."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from generator.base.arrays import Bools, Pixels
from generator.base.opencv import require_opencv
from generator.base.sharing import forks_wait, shared_property, without_caches
from generator.clip.per_frame import PerFrame
from generator.scene.schema import Scene
from generator.world.bodies import World

if TYPE_CHECKING:
    from generator.formats.video import Footage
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
    def footage(self) -> "Footage":
        """What the encoder is to be tuned for."""
        if self._film.renderer.hides_a_body:
            return "camouflaged"
        if self._film.renderer.is_textured:
            return "textured"
        return "moving" if self._film.renderer.camera_moves else "still"
