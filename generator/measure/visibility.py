"""What shows of each body, by exact polygon overlay."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from generator.base.arrays import Bools, Floats, Ints, Shapes
from generator.base.ranges import groups
from generator.measure.pairs import overlapping
from generator.world.art.drawing import Shape
from generator.world.bodies import World

_BATCH = 4000  # body-frames at a time, which bounds memory
_MANY_CORNERS = 100
_OFF_GRID = 1 / 1024  # cuts are made this far from whole pixels, where shapes often have edges


class Sightings(NamedTuple):
    """A row for each frame and wanted body whose bounds touch the picture."""

    frames: Ints
    bodies: Ints
    boxes: Floats
    visible_boxes: Floats
    shown: Floats
    """Square pixels; NaN where nothing is taken away, which spares uniting the silhouette."""
    hidden: Floats
    fractions: Floats


def sightings(world: World, wanted: Sequence[int]) -> Iterator[Sightings]:
    """Batches in frame order, for the bodies with these indices."""
    if not wanted:
        return
    bounds = np.array([world.bounds_near_picture(body) for body in world.bodies])
    seen = world.in_picture(bounds)
    # Each batch pays once for each body, so crowds get larger batches.
    step = max(_BATCH // len(world.bodies), 100)
    for start in range(0, world.frames, step):
        bodies, frames = np.nonzero(seen[:, start : start + step])
        frames = frames + start
        yield _overlay(world, frames, bodies, bounds[bodies, frames], np.isin(bodies, wanted))


def _overlay(world: World, frames: Ints, bodies: Ints, bounds: Floats, wanted: Bools) -> Sightings:
    """The wanted ones among these rows, which are in order of body and then of frame."""
    inside = np.clip(bounds, 0, world.size * 2)
    first, second = overlapping(frames, inside, wanted)
    ranks = world.ranks[frames, bodies]
    behind, front = np.where(ranks[first] < ranks[second], (first, second), (second, first))
    behind, front = behind[wanted[behind]], front[wanted[behind]]

    at_edge = wanted & (inside != bounds).any(axis=1)
    cut = at_edge.copy()
    cut[behind] = True
    whole = np.empty(len(frames), object)
    is_needed = cut.copy()
    is_needed[front] = True
    needed = np.flatnonzero(is_needed)
    for rows in (needed[own] for own in groups(bodies[needed])):
        whole[rows] = world.bodies[bodies[rows[0]]].silhouettes(frames[rows])
    in_view, areas = whole.copy(), shapely.area(whole)
    picture = shapely.box(0, 0, *world.size)
    in_view[at_edge] = _areas_only(shapely.intersection(whole[at_edge], picture))

    # Large covers come first, as they may leave nothing to do.
    order = np.lexsort((front, -areas[front], behind))
    pieces, owners = _uncovered(in_view[cut], cut.cumsum()[behind[order]] - 1, whole[front[order]])

    boxes, visible_boxes = bounds.copy(), bounds.copy()
    shown, hidden, fractions = np.full(len(cut), np.nan), np.zeros(len(cut)), np.ones(len(cut))
    count = int(cut.sum())
    boxes[cut] = _area_bounds(in_view[cut], np.arange(count), count)
    visible_boxes[cut] = _area_bounds(pieces, owners, count)
    shown[cut] = np.bincount(owners, shapely.area(pieces), count)
    hidden[cut], fractions[cut] = shapely.area(in_view[cut]) - shown[cut], shown[cut] / areas[cut]
    every = Sightings(frames, bodies, boxes, visible_boxes, shown, hidden, fractions)
    return Sightings._make(column[wanted] for column in every)


def _uncovered(shapes: Shapes, covered: Ints, covers: Shapes) -> tuple[Shapes, Ints]:
    """What the covers leave of the shapes, as pieces and the shape that each is of.

    `covered` says, in rising order, which shape each cover lies on.
    """
    pieces, owners = shapes.copy(), np.arange(len(shapes))
    turns = np.arange(len(covered)) - np.searchsorted(covered, covered)
    # Each round takes one cover from every shape.
    for turn in range(turns.max(initial=-1) + 1):
        now = np.full(len(shapes), None)
        now[covered[turns == turn]] = covers[turns == turn]
        now = now[owners]
        rows = np.flatnonzero(shapely.intersects(pieces, now))
        pieces[rows], now[rows], rest, of_rest = _narrowed(pieces[rows], now[rows])
        pieces[rows] = shapely.difference(pieces[rows], now[rows])
        pieces, owners = np.append(pieces, rest), np.append(owners, owners[rows[of_rest]])
    return pieces, owners


def _narrowed(shapes: Shapes, covers: Shapes) -> tuple[Shapes, Shapes, Shapes, Ints]:
    """Shapes and covers cut down to where they can touch; then the offcuts, and their shapes' rows.

    Overlay costs as much for a corner far from the other shape as for one inside it, while a cut
    along a rectangle costs little.
    """
    own, theirs = shapely.get_num_coordinates([shapes, covers])
    offcuts, owners = [], []
    for row in np.flatnonzero(own + theirs >= 2 * _MANY_CORNERS).tolist():
        shape = shapes[row]
        left, top, right, bottom = _widened(shape)
        covers[row] = shapely.clip_by_rect(covers[row], left, top, right, bottom)
        if own[row] >= _MANY_CORNERS:
            x0, y0, x1, y1 = _widened(covers[row])
            shapes[row] = shapely.clip_by_rect(shape, x0, y0, x1, y1)
            beside = (left, top, x0, bottom), (x1, top, right, bottom)
            for cell in (*beside, (x0, top, x1, y0), (x0, y1, x1, bottom)):
                if cell[0] < cell[2] and cell[1] < cell[3]:
                    offcuts.append(shapely.clip_by_rect(shape, *cell))
                    owners.append(row)
    return shapes, covers, np.array(offcuts, object), np.array(owners, np.int64)


def _widened(shape: Shape) -> list[float]:
    left, top, right, bottom = shape.bounds
    low = [math.floor(edge) - _OFF_GRID for edge in (left, top)]
    return low + [math.ceil(edge) + _OFF_GRID for edge in (right, bottom)]


def _area_bounds(shapes: Shapes, owners: Ints, count: int) -> Floats:
    """Each owner's bounds, less the lines and specks that overlay leaves where edges coincide."""
    several = shapely.get_num_geometries(shapes) > 1
    parts, index = shapely.get_parts(shapes[several], return_index=True)
    solid = shapely.area(parts) > 1e-6
    edges = shapely.bounds(np.append(shapes[~several], parts[solid]))
    owners, bounds = (
        np.append(owners[~several], owners[several][index[solid]]),
        np.full((count, 4), np.nan),
    )
    np.fmin.at(bounds[:, :2], owners, edges[:, :2])
    np.fmax.at(bounds[:, 2:], owners, edges[:, 2:])
    return bounds


def _areas_only(shapes: Shapes) -> Shapes:
    """Without the lines and points left where a shape only touches the picture's edge."""
    kinds = shapely.get_type_id(shapes)
    plain = np.isin(kinds, [shapely.GeometryType.POLYGON, shapely.GeometryType.MULTIPOLYGON])
    shapes[~plain] = shapely.buffer(shapes[~plain], 0)
    return shapes
