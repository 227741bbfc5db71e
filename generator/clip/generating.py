"""The Python entry point: a scene in, a clip with its gold out."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from generator.base.arguments import type_checked
from generator.base.arrays import Bools, Floats, Pixels
from generator.base.errors import InputError
from generator.base.opencv import require_opencv
from generator.base.seeds import SECRET, strong_seed
from generator.base.sharing import forks_wait, shared_property, without_caches
from generator.clip.frames import AnyFrames, FilmedFrames, Frames
from generator.clip.instance import draw_instance
from generator.clip.per_frame import PerFrame
from generator.clip.tracking import Step, run_tracker
from generator.scene.composing import STANDARD
from generator.scene.schema import Scene
from generator.scene.source import SceneLike, Source, load
from generator.tracks.box_rows import Layout
from generator.tracks.detections import Detections
from generator.tracks.gold import Gold
from generator.tracks.points import Points
from generator.tracks.track import Annotation

if TYPE_CHECKING:
    from generator.clip.dense import DenseGold
    from generator.clip.player import Player

T = TypeVar("T")


class Clip:
    """One instance of a scene, made by `generate`. Nothing touches the disk until `save`.

    Threads and forked workers may read it at the same time, and it pickles without its caches.
    """

    __getstate__ = without_caches

    def __init__(self, source: Source, seed: int, certify: bool) -> None:
        self._source = source
        self._instance = draw_instance(source, seed, must_hold=certify)
        scene = self._instance.scene
        self._frames: AnyFrames = (
            FilmedFrames(scene.footage.video, scene.footage.part, scene.fps)
            if scene.footage
            else Frames(scene, self._instance.world)
        )
        self.name: str = source.name
        self.level: str = source.level
        self.seed: int = seed
        self.scene: Scene = scene
        """The scene with every value drawn."""
        self.gold: Gold = self._instance.gold
        self.solution: Annotation = self._instance.answers.solution
        self.start: Annotation = self._instance.answers.start
        self.frames: Sequence[Pixels] = self._frames
        """Lossless RGB arrays of shape (height, width, 3), rendered on access."""
        self.draws: int = self._instance.draws
        """How many draws it took for the scene's facts to hold."""

    @property
    def masks(self) -> Sequence[NDArray[np.int16]]:
        """For each frame, height × width numbers: n where `gold.tracks[n - 1]` shows, else 0."""
        return self._per_frame(self._dense.mask, labels=_numbers(self.gold.tracks))

    @property
    def bodies(self) -> list[str]:
        """The names of gold's tracks, then of the extras, the occluders and the fixtures."""
        return [body.name for body in self._dense.bodies]

    @property
    def body_masks(self) -> Sequence[NDArray[np.int16]]:
        """Like `masks`, with n where `bodies[n - 1]` shows."""
        return self._per_frame(self._dense.mask, labels=_numbers(self._instance.world.bodies))

    @property
    def whole_masks(self) -> Sequence[dict[int, Bools]]:
        """For each frame, by number, the mask of each body in the picture with its hidden parts."""
        return self._per_frame(self._dense.whole_masks)

    @property
    def flow(self) -> Sequence[NDArray[np.float32]]:
        """For each frame, height × width × (dx, dy) to the next. On the last it is zero."""
        return self._per_frame(self._dense.flow, step=1)

    @property
    def flow_valid(self) -> Sequence[Bools]:
        """Where a pixel's motion is defined, and its point also shows on the next frame."""
        return self._per_frame(self._dense.flow_valid, step=1)

    @property
    def backward_flow(self) -> Sequence[NDArray[np.float32]]:
        """Like `flow`, to the frame before."""
        return self._per_frame(self._dense.flow, step=-1)

    @property
    def backward_flow_valid(self) -> Sequence[Bools]:
        """Like `flow_valid`, for `backward_flow`."""
        return self._per_frame(self._dense.flow_valid, step=-1)

    @forks_wait()
    def points(self, queries: ArrayLike | int) -> Points:
        """The tracks of the points at rows of (frame, x, y), or of this many sampled points."""
        return self._dense.points(queries)

    def _per_frame(self, make: Callable[..., T], **keys: object) -> PerFrame[T]:
        return PerFrame(len(self.frames), partial(make, **keys))

    @shared_property
    def _dense(self) -> "DenseGold":
        from generator.clip.dense import dense_gold

        return dense_gold(self._instance, self._frames)

    @shared_property
    def detections(self) -> Detections:
        """What the scene's simulated `detector` finds."""
        return self.scene.detector.detect(self.gold, self._instance.streams)

    @shared_property
    def camera(self) -> Floats:
        """For each frame, the 3×3 matrix from a point (x, y, 1) of the stage to the picture."""
        views = self._instance.world.views
        matrices = np.tile(np.eye(3), (len(self.frames), 1, 1))
        matrices[:, [0, 1], [0, 1]], matrices[:, :2, 2] = views.scales, views.offsets
        matrices.setflags(write=False)
        return matrices

    @type_checked
    @forks_wait()
    def depth_order(self, frame: int) -> list[str]:
        """The names of the bodies in the picture, seen or hidden, the nearest first."""
        world = self._instance.world
        if not -world.frames <= frame < world.frames:
            raise InputError(f"frame: must be from 0 to {world.frames - 1}, not {frame!r:.40}")
        bodies = (world.bodies[index] for index in np.argsort(-world.ranks[frame]))
        near = (body for body in bodies if world.in_picture(body.loose_bounds[frame]))
        return [body.name for body in near if world.in_picture(body.bounds(np.array([frame]))[0])]

    @type_checked
    def track(self, step: Step, *, pictures: bool = True, layout: Layout = "xyxy") -> Annotation:
        """What `step(picture, detections)` finds, called on each frame in turn.

        It returns a dict of boxes by id, a tuple (ids, boxes), rows that each hold a box and
        then its id, or supervision's Detections. Without `pictures` it is given None for them.
        """
        frames = self.frames if pictures else [None] * len(self.frames)
        found = run_tracker(step, frames, self.detections, layout)
        return replace(found, size=self.gold.size, frames=self.gold.frames, fps=self.gold.fps)

    @type_checked
    @forks_wait()
    def play(self, tracks: Annotation | Gold | None = None) -> "Player":
        """Something that a notebook shows as a video, with these tracks drawn in."""
        require_opencv()
        from generator.clip.player import player
        from generator.formats.memory import checked
        from generator.formats.reading import Request

        tracks = tracks.annotation() if isinstance(tracks, Gold) else tracks
        drawn = checked(tracks, Request("the tracks")).tracks if tracks else ()
        return player(self.frames, self.gold, drawn, repr(self)[1:-1])

    def _repr_html_(self) -> str:
        return self.play()._repr_html_()

    def __repr__(self) -> str:
        width, height = self.scene.size
        name = self.name if self.level == STANDARD else f"{self.name}, {self.level}"
        return f"<Clip {name}, seed {self.seed}: {len(self.frames)} frames of {width}×{height}>"

    @type_checked
    def save(
        self,
        folder: str | os.PathLike[str],
        *,
        video: bool = True,
        also: str | Iterable[str] = (),
        force: bool = False,
        progress: Callable[[float], None] | None = None,
    ) -> Path:
        """Write the bundle as `folder`, whole or not at all.

        Unless forced, it replaces only an unedited bundle of the same scene file, level and seed.
        `also` names optional outputs, and `progress` is told the share of frames done.
        """
        from generator.clip.bundle.recipe import Recipe
        from generator.clip.bundle.writer import write_bundle

        recipe = Recipe.of(self._source, self.seed, video, also)
        write_bundle(self._instance, self._frames, recipe, Path(folder), progress, force)
        return Path(folder)


def _numbers(bodies: Sized) -> NDArray[np.int16]:
    return np.arange(1, len(bodies) + 1, dtype=np.int16)


@type_checked
@forks_wait()
def generate(
    scene: SceneLike,
    seed: int | str = 0,
    *,
    level: str = STANDARD,
    vars: Mapping[str, object] | None = None,
    overrides: Mapping[str, object] | None = None,
    certify: bool = True,
) -> Clip:
    """The clip for a shipped scene's name, a scene file, or a scene as a dict.

    The seed "secret" draws one that nobody can guess, which the clip then holds as its `seed`.
    `vars` sets the scene's own names, and `overrides` maps dotted keys, such as "actors.0.label",
    to values; both apply after the `level`. With `certify=False`, a scene whose requirements or
    task hold on no draw still gives a clip, marked as uncertified.
    """
    if seed == SECRET:
        seed = strong_seed()
    if isinstance(seed, str) or not 0 <= seed < 2**63:
        wanted = f"a whole number from 0 to 2^63 - 1, or '{SECRET}'"
        raise InputError(f"seed: must be {wanted}, not {seed!r:.60}")
    changes = {**(overrides or {}), **{f"vars.{name}": v for name, v in (vars or {}).items()}}
    clip = Clip(load(scene, changes, level), seed, certify)
    for warning in clip._instance.warnings:
        warnings.warn(f"{clip.name}: {warning}", stacklevel=4)
    return clip
