"""What shows of each body, by exact polygon overlay."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from generator.base.arrays import Bools, Floats, Ints, Shapes
from generator.world.bodies import World

_BATCH = 4000  # body-frames at a time, which bounds memory


@dataclass(frozen=True)
class Sightings:
    """A row for each frame and wanted body whose bounds touch the picture."""

    frames: Ints
    bodies: Ints
    bounds: Floats
    """Of the whole silhouette."""
    cut: Bools
    """Whether the picture's edge or a nearer body may take something away."""
    whole: Shapes
    """This and the next two have a row only for each sighting that is `cut`."""
    in_view: Shapes
    visible: Shapes


def sightings(world: World, wanted: Sequence[int]) -> Iterator[Sightings]:
    """Batches in frame order, for the bodies with these indices."""
    is_wanted = np.isin(np.arange(len(world.bodies)), wanted)
    if not is_wanted.any():
        return
    bounds = np.full((len(world.bodies), world.frames, 4), np.nan)
    for own, body in zip(bounds, world.bodies, strict=True):
        near = np.flatnonzero(world.in_picture(body.loose_bounds))
        for start in range(0, len(near), _BATCH):
            frames = near[start : start + _BATCH]
            own[frames] = body.bounds(frames)
    seen = world.in_picture(bounds)
    # Each batch pays once for each body, so crowds get larger batches.
    step = max(_BATCH // len(world.bodies), 100)
    for start in range(0, world.frames, step):
        bodies, frames = np.nonzero(seen[:, start : start + step])
        frames = frames + start
        yield _batch(world, frames, bodies, bounds[bodies, frames], is_wanted[bodies])


def overlapping(
    frames: Ints, first: Floats, other_frames: Ints, second: Floats
) -> tuple[Ints, Ints]:
    """Index pairs of bounds that overlap on the same frame."""
    if not len(first) or not len(second):
        return np.empty(0, np.int64), np.empty(0, np.int64)
    # Frames are laid side by side, so one tree answers for all of them.
    width = max(first[:, 2].max(), second[:, 2].max()) - min(first.min(), second.min()) + 1
    columns = np.array([1, 0, 1, 0]) * width
    tree = shapely.STRtree(shapely.box(*(second + other_frames[:, None] * columns).T))
    a, b = tree.query(shapely.box(*(first + frames[:, None] * columns).T))
    real = ((first[a, :2] < second[b, 2:]) & (second[b, :2] < first[a, 2:])).all(axis=1)
    return a[real], b[real]


def area_bounds(shapes: Shapes) -> Floats:
    """Bounds that ignore the lines and specks that overlay leaves where edges coincide."""
    bounds: Floats = shapely.bounds(shapes)
    several = np.flatnonzero(shapely.get_num_geometries(shapes) > 1)
    parts, owner = shapely.get_parts(shapes[several], return_index=True)
    solid = shapely.area(parts) > 1e-6
    edges, owner = shapely.bounds(parts[solid]), several[owner[solid]]
    bounds[several] = np.nan
    np.fmin.at(bounds[:, :2], owner, edges[:, :2])
    np.fmax.at(bounds[:, 2:], owner, edges[:, 2:])
    return bounds


def _batch(world: World, frames: Ints, bodies: Ints, bounds: Floats, wanted: Bools) -> Sightings:
    picture = (0, 0, *world.size)
    targets = np.flatnonzero(wanted)
    clipped = np.clip(bounds, 0, np.tile(world.size, 2))
    among_targets, front = overlapping(frames[targets], clipped[targets], frames, clipped)
    behind = targets[among_targets]
    ranks = world.ranks[frames, bodies]
    covers = ranks[front] > ranks[behind]
    behind, front = behind[covers], front[covers]

    at_edge = wanted & (clipped != bounds).any(axis=1)
    cut = at_edge.copy()
    cut[behind] = True
    whole = np.empty(len(frames), object)
    needed = np.union1d(np.flatnonzero(cut), front)
    for rows in np.split(needed, np.flatnonzero(np.diff(bodies[needed])) + 1):
        if len(rows):
            whole[rows] = world.bodies[bodies[rows[0]]].silhouettes(frames[rows])
    in_view = whole.copy()
    in_view[at_edge] = _areas_only(shapely.intersection(whole[at_edge], shapely.box(*picture)))

    # Each round takes one nearer body away from every target; large ones first, as they may
    # leave nothing to do.
    order = np.lexsort((front, -shapely.area(whole[front]), behind))
    behind, front = behind[order], front[order]
    turn = np.arange(len(behind)) - np.searchsorted(behind, behind)
    visible = in_view.copy()
    for now in range(turn.max(initial=-1) + 1):
        rows, covering = behind[turn == now], front[turn == now]
        visible[rows] = shapely.difference(visible[rows], whole[covering])
    return Sightings(
        frames[targets],
        bodies[targets],
        bounds[targets],
        cut[targets],
        whole[cut],
        in_view[cut],
        visible[cut],
    )


def _areas_only(shapes: Shapes) -> Shapes:
    """Without the lines and points left where a shape only touches the picture's edge."""
    kinds = shapely.get_type_id(shapes)
    plain = np.isin(kinds, [shapely.GeometryType.POLYGON, shapely.GeometryType.MULTIPOLYGON])
    shapes[~plain] = shapely.buffer(shapes[~plain], 0)
    return shapes
