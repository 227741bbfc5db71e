"""Each shape's place on each frame. Rendering and gold both read this, and nothing else."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import shapely

from generator.base.arrays import Bools, Floats, Ints, Shapes
from generator.base.seeds import Streams
from generator.base.sharing import without_caches
from generator.world.art.drawing import Drawing
from generator.world.backgrounds.base import Background
from generator.world.camera import Views
from generator.world.footprints import Footprints
from generator.world.motion.base import Trajectory
from generator.world.sprites.base import Heading, Pose, Sprite

EFFORTS = (0.0, 0.5, 1.0)
_BATCH = 2000  # frames at a time, which bounds memory


@dataclass(eq=False)
class Figure:
    """A sprite's poses by number, each drawn when first needed."""

    sprite: Sprite
    _drawings: dict[int, Drawing] = field(default_factory=dict)
    _outlines: dict[int, Drawing] = field(default_factory=dict)

    def __getstate__(self) -> dict[str, object]:
        return without_caches(self) | {"_drawings": {}, "_outlines": {}}

    def drawing(self, pose: int) -> Drawing:
        if pose not in self._drawings:
            step, rest = divmod(pose, len(EFFORTS))
            cycle = self.sprite.cycle
            phase = step / cycle.poses if cycle else 0.0
            self._drawings.setdefault(pose, self.sprite.draw(Pose(phase, EFFORTS[-1 - rest])))
        return self._drawings[pose]

    def outline(self, pose: int) -> Drawing:
        """The pose's drawing, or pose 0's if they differ only in details, to share the union."""
        if pose not in self._outlines:
            first, own = self.drawing(0), self.drawing(pose)
            self._outlines[pose] = first if own.solids == first.solids else own
        return self._outlines[pose]

    def shaped_like(self, pose: int) -> int:
        """The first pose that differs from this one only in its paint."""
        return pose

    @cached_property
    def reach(self) -> Floats:
        """Bounds that hold every pose: limbs swing, but by less than half the body's size."""
        hull = self.outline(0).hull
        low, high = hull.min(axis=0), hull.max(axis=0)
        swing = (high - low).max() / 2 if self.sprite.cycle else 0
        return np.concatenate([low - swing, high + swing])


@dataclass(frozen=True, eq=False)
class Body:
    """An actor, extra, occluder or fixture. Arrays have a row for each frame."""

    name: str
    figure: Figure
    poses: Ints
    cycles: Floats
    """How many cycles of its animation have been shown so far."""
    matrices: Floats
    """2×3 maps from the sprite's units to picture pixels."""
    trajectory: Trajectory
    heading: Heading
    angles: Floats
    """On the stage, unwrapped."""
    flipped: Bools
    ground: Floats
    """The stage y of the ground below it."""
    depth: float
    footprints: Footprints | None
    is_fixture: bool = False

    __getstate__ = without_caches

    def silhouettes(self, frames: Ints) -> Shapes:
        """Its whole, unclipped shape in the picture on each of these frames."""
        poses, which = np.unique(self.poses[frames], return_inverse=True)
        outlines = [self.figure.outline(pose).silhouette for pose in poses.tolist()]
        shapes = np.array(outlines, object)[which]
        m = self.matrices[frames].T.repeat(shapely.get_num_coordinates(shapes), axis=2)
        return shapely.transform(shapes, lambda xy: (m[0] * xy[:, 0] + m[1] * xy[:, 1] + m[2]).T)

    def bounds(self, frames: Ints) -> Floats:
        """The exact bounds of those shapes."""
        poses, which = np.unique(self.poses[frames], return_inverse=True)
        hulls = [self.figure.outline(pose).hull for pose in poses.tolist()]
        # Hulls are padded with their last corner, to be mapped together.
        corners = np.empty((len(hulls), max(map(len, hulls), default=1), 2))
        for padded, hull in zip(corners, hulls, strict=True):
            padded[: len(hull)], padded[len(hull) :] = hull, hull[-1]
        return _mapped_bounds(corners[which], self.matrices[frames])

    @cached_property
    def loose_bounds(self) -> Floats:
        """Bounds that hold it on each frame, found without drawing its poses."""
        corners = self.figure.reach[[[0, 1], [2, 1], [2, 3], [0, 3]]]
        return _mapped_bounds(corners[None], self.matrices)


@dataclass(frozen=True, eq=False)
class World:
    size: tuple[int, int]
    frames: int
    background: Background
    streams: Streams
    views: Views
    bodies: tuple[Body, ...]
    ranks: Ints
    """(frame, body): its turn in the painting order, so that a higher rank covers a lower one."""

    def bounds_near_picture(self, body: Body, margin: float = 0) -> Floats:
        """Its exact bounds on each frame; NaN where it is surely not within this of the picture."""
        bounds = np.full((self.frames, 4), np.nan)
        near = np.flatnonzero(self.in_picture(body.loose_bounds, margin))
        for start in range(0, len(near), _BATCH):
            frames = near[start : start + _BATCH]
            bounds[frames] = body.bounds(frames)
        return bounds

    def back_to_front(self, frame: int, among: Bools) -> list[int]:
        """The indices of the bodies that are marked, in painting order."""
        indices = np.flatnonzero(among)
        return list(indices[np.argsort(self.ranks[frame, indices])].tolist())

    def near_picture(self, margin: float) -> Bools:
        """(frame, body): whether it may be within this many pixels of the picture."""
        near = [self.in_picture(body.loose_bounds, margin) for body in self.bodies]
        return np.array(near, bool).reshape(-1, self.frames).T.copy()

    def in_picture(self, bounds: Floats, margin: float = 0) -> Bools:
        width, height = self.size[0] + margin, self.size[1] + margin
        left, top, right, bottom = np.moveaxis(bounds, -1, 0)
        inside: Bools = (right > -margin) & (bottom > -margin) & (left < width) & (top < height)
        return inside


def _mapped_bounds(corners: Floats, matrices: Floats) -> Floats:
    """The bounds of (frame, corner, xy) under each frame's matrix."""
    (x, y), (across, down, offsets) = corners.T[:, :, None], matrices.T
    mapped = x * across + y * down
    return np.vstack([mapped.min(axis=0) + offsets, mapped.max(axis=0) + offsets]).T
