"""Gold for every pixel: masks, optical flow and point tracks, each worked out on demand."""

import math
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from generator.base.arrays import Bools, Floats, Ints
from generator.base.errors import InputError
from generator.base.limits import MAX_POINT_FRAMES
from generator.base.ranges import expand, group_edges
from generator.base.sharing import shared_property, without_caches
from generator.clip.frames import AnyFrames, Frames
from generator.clip.instance import Instance
from generator.formats.run_lengths import Mask, coded
from generator.measure.collage import Collage, in_picture
from generator.measure.flow import FlowStep
from generator.measure.gold import body_indices
from generator.measure.points import follow, sample
from generator.measure.surfaces import Surfaces
from generator.tracks.box_rows import numbers
from generator.tracks.gold import Gold
from generator.tracks.points import Points
from generator.world.bodies import Body, World

Whole = TypeVar("Whole", np.uint8, np.int16, np.int64)


class DenseGold:
    """Bodies are numbered from 1: gold's tracks, then extras, occluders and the fixtures."""

    __getstate__ = without_caches

    def __init__(self, world: World, gold: Gold, frames: Frames) -> None:
        self._world, self.gold, self.frames = world, gold, frames

    @shared_property
    def _order(self) -> list[int]:
        """The world's index of each body, by number."""
        bodies, tracked = self._world.bodies, body_indices(self._world, self.gold.tracks)
        others = set(range(len(bodies))) - set(tracked)
        return tracked + sorted(others, key=lambda index: (bodies[index].is_fixture, index))

    @shared_property
    def bodies(self) -> list[Body]:
        return [self._world.bodies[index] for index in self._order]

    def mask(self, frame: int, labels: NDArray[Whole]) -> NDArray[Whole]:
        """A picture of each body's label where it shows. Bodies past the last label have 0."""
        collage, runs = self._surfaces.sight_of_bodies(frame)
        return runs.painted(self._labelled(collage, frame, labels), collage.size)

    def whole_masks(self, frame: int) -> dict[int, Bools]:
        collage, masks = self._surfaces.collage(frame), {}
        pieces, starts, stops = collage.spans()
        found = self._labelled(collage, frame, np.arange(len(self._order)) + 1, whole=True)[pieces]
        for first, last in pairwise(group_edges(pieces).tolist()):
            if number := int(found[first]):
                masks[number] = np.zeros(collage.size[::-1], bool)
                masks[number].ravel()[expand(starts[first:last], stops[first:last])[1]] = True
        return dict(sorted(masks.items()))

    def run_lengths(self, frame: int, labels: Ints, *, whole: bool = False) -> dict[int, Mask]:
        """The mask of each label that has a pixel, as COCO codes it; if `whole`, hidden or not."""
        collage = self._surfaces.collage(frame).transposed()
        if whole:
            pieces, starts, stops = collage.spans()
        else:
            starts, lengths, pieces = collage.runs()
            stops = starts + lengths
        found = self._labelled(collage, frame, labels, whole)[pieces]
        return coded(found[found > 0], starts[found > 0], stops[found > 0], self._world.size)

    def _labelled(
        self, collage: Collage, frame: int, labels: NDArray[Whole], whole: bool = False
    ) -> NDArray[Whole]:
        """Each piece's label, or 0. A sliver that has no box in gold has no mask either."""
        found, tracks = np.zeros(len(self._numbers), labels.dtype), self.gold.tracks
        found[1 : len(labels) + 1] = labels
        for number in set(self._numbers[collage.bodies].tolist()):
            if 0 < number <= len(tracks):
                boxes = tracks[number - 1].boxes if whole else tracks[number - 1].visible_boxes
                found[number] *= not math.isnan(boxes[frame, 0])
        return found[self._numbers[collage.bodies]]

    def flow(self, frame: int, *, step: int) -> NDArray[np.float32]:
        """To the next frame if `step` is 1, or to the one before if it is -1."""
        other = min(max(frame + step, 0), self._world.frames - 1)
        return FlowStep(self._surfaces, frame, other).flow()

    def flow_valid(self, frame: int, *, step: int) -> Bools:
        world, other = self._world, frame + step
        if not 0 <= other < world.frames or max(frame, other) in world.views.cuts:
            return np.zeros(world.size[::-1], bool)
        if world.background.recorded:  # nothing says how the things in a video move
            unsure = np.ones(world.size[::-1], bool)
        else:
            unsure = self.frames.changing_shade(frame, other)
        return FlowStep(self._surfaces, frame, other).shown(unsure)

    def points(self, queries: ArrayLike | int) -> Points:
        if isinstance(queries, int | np.integer) and not isinstance(queries, bool):
            self._check_count(int(queries))
            tracks = zip(self._order, self.gold.tracks, strict=False)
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
        return np.append(np.argsort(self._order).astype(np.int64) + 1, 0)

    @shared_property
    def _surfaces(self) -> Surfaces:
        return Surfaces(self._world)


def dense_gold(instance: Instance, frames: AnyFrames) -> DenseGold:
    """Raises InputError for the user's own footage, which has no world."""
    world = instance.world
    assert isinstance(frames, Frames)
    return DenseGold(world, instance.gold, frames)
