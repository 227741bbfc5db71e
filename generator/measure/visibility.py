"""What shows of each body, by exact polygon overlay."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from generator.base.arrays import Bools, Floats, Ints, Shapes
from generator.measure.pairs import overlapping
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
    if not wanted:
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
        yield _overlay(world, frames, bodies, bounds[bodies, frames], np.isin(bodies, wanted))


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


def _overlay(world: World, frames: Ints, bodies: Ints, bounds: Floats, wanted: Bools) -> Sightings:
    """The wanted ones among these rows, which are in order of body and then of frame."""
    first, second = overlapping(frames, np.clip(bounds, 0, world.size * 2), wanted)
    ranks = world.ranks[frames, bodies]
    behind, front = np.where(ranks[first] < ranks[second], (first, second), (second, first))
    behind, front = behind[wanted[behind]], front[wanted[behind]]

    at_edge = wanted & (np.clip(bounds, 0, world.size * 2) != bounds).any(axis=1)
    cut = at_edge.copy()
    cut[behind] = True
    whole = np.empty(len(frames), object)
    is_needed = cut.copy()
    is_needed[front] = True
    needed = np.flatnonzero(is_needed)
    for rows in np.split(needed, np.flatnonzero(np.diff(bodies[needed])) + 1):
        if len(rows):
            whole[rows] = world.bodies[bodies[rows[0]]].silhouettes(frames[rows])
    in_view = whole.copy()
    picture = shapely.box(0, 0, *world.size)
    in_view[at_edge] = _areas_only(shapely.intersection(whole[at_edge], picture))

    # Each round takes one nearer body away from every target; large ones first, as they may
    # leave nothing to do.
    order = np.lexsort((front, -shapely.area(whole)[front], behind))
    behind, front = behind[order], front[order]
    visible = in_view.copy()
    turn, is_last = np.flatnonzero(np.diff(behind, prepend=-1)), np.diff(behind, append=-1) != 0
    while len(turn):
        rows = behind[turn]
        visible[rows] = shapely.difference(visible[rows], whole[front[turn]])
        turn = turn[~is_last[turn] & ~shapely.is_empty(visible[rows])] + 1
    return Sightings(
        frames[wanted],
        bodies[wanted],
        bounds[wanted],
        cut[wanted],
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
