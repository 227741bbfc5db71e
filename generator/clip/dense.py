"""Gold for every pixel: masks, optical flow and point tracks, each worked out on demand."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from generator.base.arrays import Bools, Floats, Ints
from generator.base.errors import InputError
from generator.base.limits import MAX_POINT_FRAMES
from generator.base.ranges import expand
from generator.base.sharing import shared_property, without_caches
from generator.clip.frames import Frames
from generator.clip.instance import Instance
from generator.measure.collage import Collage, in_picture
from generator.measure.flow import Step
from generator.measure.gold import actor_indices
from generator.measure.points import follow, sample
from generator.measure.surfaces import Surfaces
from generator.tracks.box_rows import numbers
from generator.tracks.points import Points


class DenseGold:
    """Bodies are numbered from 1: gold's tracks, then extras, occluders and the fixtures."""

    __getstate__ = without_caches

    def __init__(self, instance: Instance, frames: Frames) -> None:
        self._instance, self._frames, self._world = instance, frames, instance.world

    @shared_property
    def order(self) -> list[int]:
        """The world's index of each body, by number."""
        actors, bodies = actor_indices(self._instance.scene, self._world), self._world.bodies
        others = set(range(len(bodies))) - set(actors)
        return actors + sorted(others, key=lambda index: (bodies[index].is_fixture, index))

    def numbered(
        self, frame: int, *, actors_only: bool, hidden: bool = False
    ) -> tuple[Collage, NDArray[np.int16]]:
        """The frame's silhouettes and the number of each, which is 0 if it is to have no mask.

        A sliver under one square pixel has no box in gold, and so no mask.
        """
        collage, tracks = self._surfaces.collage(frame), self._instance.gold.tracks
        found = self._numbers[collage.bodies].astype(np.int16)
        for piece, number in enumerate(found.tolist()):
            if 0 < number <= len(tracks):
                track = tracks[number - 1]
                found[piece] *= not np.isnan(
                    (track.boxes if hidden else track.visible_boxes)[frame, 0]
                )
        return collage, found * (found <= len(tracks)) if actors_only else found

    def mask(self, frame: int, *, actors_only: bool) -> NDArray[np.int16]:
        collage, found = self.numbered(frame, actors_only=actors_only)
        return collage.runs().painted(found, collage.size)

    def whole_masks(self, frame: int) -> dict[int, Bools]:
        collage, found = self.numbered(frame, actors_only=False, hidden=True)
        (pieces, starts, stops), masks = collage.spans(), {}
        for piece in np.unique(pieces[found[pieces] > 0]).tolist():
            mask = masks[int(found[piece])] = np.zeros(collage.size[::-1], bool)
            mask.ravel()[expand(starts[pieces == piece], stops[pieces == piece])[1]] = True
        return dict(sorted(masks.items()))

    def flow(self, frame: int, *, step: int) -> NDArray[np.float32]:
        """To the next frame if `step` is 1, or to the one before if it is -1."""
        other = min(max(frame + step, 0), self._world.frames - 1)
        return Step(self._surfaces, frame, other).flow()

    def flow_valid(self, frame: int, *, step: int) -> Bools:
        world, other = self._world, frame + step
        if not 0 <= other < world.frames or max(frame, other) in world.views.cuts:
            return np.zeros(world.size[::-1], bool)
        return Step(self._surfaces, frame, other).shown(self._frames.changing_shade(frame, other))

    def points(self, queries: ArrayLike | int) -> Points:
        if isinstance(queries, int | np.integer) and not isinstance(queries, bool):
            self._check_count(int(queries))
            tracks = zip(self.order, self._instance.gold.tracks, strict=False)
            shown = {index: ~track.outside for index, track in tracks}
            rows = sample(self._surfaces, int(queries), shown, self._world.streams("points"))
        else:
            rows = self._checked(numbers(queries, "queries", width=3))
        return follow(self._surfaces, rows, self._numbers)

    def _check_count(self, count: int) -> None:
        most = MAX_POINT_FRAMES // self._world.frames
        if not 0 <= count <= most:
            raise InputError(
                f"queries: this clip takes 0 to {most:,} points at once, not {count:,}"
            )

    def _checked(self, queries: Floats) -> Floats:
        self._check_count(len(queries))
        last, (width, height) = self._world.frames - 1, self._world.size
        frames, spots = queries[:, 0], queries[:, 1:].copy().view(np.complex128)[:, 0]
        for sound, cause in (
            (
                (frames >= 0) & (frames <= last) & (frames == np.trunc(frames)),
                f"a whole frame from 0 to {last}",
            ),
            (in_picture(spots, (width, height)), f"a point inside the {width}×{height} picture"),
        ):
            if not sound.all():
                row = int(sound.argmin())
                given = ", ".join(f"{value:g}" for value in queries[row])
                raise InputError(f"queries: row {row} is ({given}); (frame, x, y) needs {cause}")
        return queries

    @shared_property
    def _numbers(self) -> Ints:
        """Each body's number, by its index in the world. The last is the background's."""
        return np.append(np.argsort(self.order).astype(np.int64) + 1, 0)

    @shared_property
    def _surfaces(self) -> Surfaces:
        return Surfaces(self._world)
