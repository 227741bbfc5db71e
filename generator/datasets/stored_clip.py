"""A bundle as a data set needs it: its pictures, and gold for its extras too."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from generator.base.arrays import Pixels
from generator.base.errors import InputError, SceneError
from generator.base.opencv import opened_video
from generator.base.seeds import Streams
from generator.clip.dense import DenseGold
from generator.clip.extras import measure_extras
from generator.clip.frames import Frames
from generator.clip.instance import draw_key
from generator.formats.bundle import VIDEO, Bundle
from generator.formats.bundle_ids import level_of
from generator.measure.gold import measure
from generator.scene.library import SCENES
from generator.scene.problems import validated
from generator.scene.schema import Scene
from generator.scene.staging import build_world
from generator.scene.values import Dice
from generator.tracks.detections import Detections, Detector
from generator.tracks.gold import Gold
from generator.world.bodies import World

_NOT_OF_THE_WORLD = ("task", "requires", "corruptions", "keyframes")


@dataclass(frozen=True, eq=False)
class StoredClip:
    bundle: Bundle
    pictures: Path | None
    """The folder of the picture files that its scene names."""

    def gold_with(self, extras: Mapping[str, str]) -> Gold:
        """Its gold, followed by a track for each of these extras, under the label given."""
        gold = self.bundle.gold
        if not extras:
            return gold
        return replace(gold, tracks=gold.tracks + measure_extras(*self._staged, extras))

    def detections(self, gold: Gold) -> Detections:
        try:
            detector = validated(Detector, self.bundle.scene.get("detector", {}))
        except SceneError as error:
            raise InputError(f"{self.bundle.folder}: its scene's detector: {error}") from None
        return detector.detect(gold, self._streams)

    def dense(self, gold: Gold) -> DenseGold:
        """Masks, flow and points, with the bodies numbered as in this gold."""
        scene, world = self._staged
        return DenseGold(world, gold, Frames(scene, world))

    def frames(self, every: int) -> Iterator[tuple[int, Pixels]]:
        """From its video; a bundle without one is rendered."""
        import cv2

        length = self.bundle.gold.frames
        if VIDEO not in self.bundle.checksums:
            rendered = Frames(*self._staged)
            yield from ((frame, rendered[frame]) for frame in range(0, length, every))
            return
        with opened_video(self.bundle.file(VIDEO)) as video:
            for frame in range(length):
                if not video.grab():
                    raise InputError(f"{self.bundle.folder / VIDEO}: frame {frame} does not decode")
                if frame % every == 0:
                    rgb = cv2.cvtColor(video.retrieve()[1], cv2.COLOR_BGR2RGB)
                    yield frame, np.asarray(rgb, np.uint8)

    @property
    def _streams(self) -> Streams:
        bundle = self.bundle
        key = draw_key(bundle.seed, bundle.scene.get("salt"), level_of(bundle))
        attempt = bundle.manifest.get("draws", 1) - 1
        return Dice((*key, attempt)).stream

    @cached_property
    def _staged(self) -> tuple[Scene, World]:
        """The world again, from the drawn scene. It is trusted only if it gives the stored gold."""
        bundle = self.bundle
        if bundle.scene.get("footage"):
            cause = "is your own footage, so it has no masks, flow or points, and needs its video"
            raise InputError(f"{bundle.folder}: {cause}")
        data = {key: value for key, value in bundle.scene.items() if key not in _NOT_OF_THE_WORLD}
        shipped = SCENES / "examples"
        is_shipped = (shipped / f"{bundle.name}.yaml").exists()
        try:
            scene = validated(Scene, data, self.pictures or (shipped if is_shipped else Path()))
            world = build_world(scene, self._streams)
        except SceneError as error:
            advice = "; name the scene's folder with --pictures" * ("file" in error.place)
            raise InputError(f"{bundle.folder}: cannot be staged again: {error}{advice}") from None
        tracks, stored = measure(scene, world).tracks, bundle.gold.tracks
        if len(tracks) != len(stored) or not all(
            np.allclose(now.boxes, then.boxes, rtol=0, atol=0.01, equal_nan=True)
            and np.allclose(now.visible_fraction, then.visible_fraction, rtol=0, atol=1e-3)
            for now, then in zip(tracks, stored, strict=True)
        ):
            cause = "its scene no longer gives the gold that it holds"
            raise InputError(f"{bundle.folder}: {cause}; generate the bundle again")
        return scene, world
