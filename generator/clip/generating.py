"""The Python entry point: a scene in, a clip with its gold out."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from generator.base.arrays import Pixels
from generator.base.errors import InputError
from generator.clip.frames import Frames
from generator.clip.instance import draw_instance
from generator.scene.composing import STANDARD
from generator.scene.schema import Scene
from generator.scene.source import SceneLike, Source, load
from generator.tracks.detections import Detections
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation


class Clip:
    """One instance of a scene, made by `generate`. Nothing touches the disk until `save`."""

    def __init__(self, source: Source, seed: int, certify: bool) -> None:
        self._source = source
        self._instance = draw_instance(source, seed, must_hold=certify)
        self._frames = Frames(self._instance)
        self.name: str = source.name
        self.level: str = source.level
        self.seed: int = seed
        self.scene: Scene = self._instance.scene
        """The scene with every value drawn."""
        self.gold: Gold = self._instance.gold
        self.solution: Annotation = self._instance.answers.solution
        self.start: Annotation = self._instance.answers.start
        self.frames: Sequence[Pixels] = self._frames
        """Lossless RGB arrays of shape (height, width, 3), rendered on access."""
        self.draws: int = self._instance.draws
        """How many draws it took for the scene's facts to hold."""

    @cached_property
    def detections(self) -> Detections:
        """What the scene's simulated `detector` finds."""
        return self.scene.detector.detect(self.gold, self._instance.world.streams)

    def __repr__(self) -> str:
        width, height = self.scene.size
        name = self.name if self.level == STANDARD else f"{self.name}, {self.level}"
        return f"<Clip {name}, seed {self.seed}: {len(self.frames)} frames of {width}×{height}>"

    def save(
        self,
        folder: str | os.PathLike[str],
        *,
        video: bool = True,
        also: Iterable[str] = (),
        progress: Callable[[float], None] | None = None,
    ) -> Path:
        """Write the bundle as `folder`, whole or not at all, replacing only an older bundle.

        `also` names optional outputs, and `progress` is told the share of frames done.
        """
        from generator.clip.bundle.recipe import Recipe
        from generator.clip.bundle.writer import write_bundle

        recipe = Recipe.of(self._source, self.seed, video, also)
        write_bundle(self._instance, self._frames, recipe, Path(folder), progress)
        return Path(folder)


def generate(
    scene: SceneLike,
    seed: int = 0,
    *,
    level: str = STANDARD,
    vars: Mapping[str, object] | None = None,
    overrides: Mapping[str, object] | None = None,
    certify: bool = True,
) -> Clip:
    """The clip for a shipped scene's name, a scene file, or a scene as a dict.

    `vars` sets the scene's own names, and `overrides` maps dotted keys, such as "actors.0.label",
    to values; both apply after the `level`. With `certify=False`, a scene whose requirements or
    task hold on no draw still gives a clip, marked as uncertified.
    """
    if isinstance(seed, bool) or not hasattr(seed, "__index__") or not 0 <= seed < 2**63:
        raise InputError(f"seed: must be a whole number from 0 to 2^63 - 1, not {seed!r}")
    changes = {**(overrides or {}), **{f"vars.{name}": v for name, v in (vars or {}).items()}}
    clip = Clip(load(scene, changes, level), int(seed), certify)
    for warning in clip._instance.warnings:
        warnings.warn(f"{clip.name}: {warning}", stacklevel=2)
    return clip
