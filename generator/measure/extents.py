"""How much of each body shows and where, as numbers: by arcs among discs, else by overlay."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from generator.base.arrays import Bools, Floats, Ints
from generator.measure.discs import crowd
from generator.measure.discs.polygons import placed_discs
from generator.measure.visibility import Cast, Sightings, area_bounds, casts, covers, overlay
from generator.world.bodies import World

DECIMALS = 4
"""Of the pixels in gold's boxes."""


class Extents(NamedTuple):
    """A row for each frame and body whose bounds touch the picture."""

    frames: Ints
    bodies: Ints
    boxes: Floats
    visible_boxes: Floats
    shown: Floats
    """Square pixels; NaN where nothing is taken away, which spares drawing the silhouette."""
    hidden: Floats
    fractions: Floats


def extents(world: World, wanted: Sequence[int]) -> Iterator[Extents]:
    for cast in casts(world) if wanted else ():
        is_left = np.isin(cast.bodies, wanted)
        if by_arcs := _by_arcs(world, cast, is_left):
            rows, found = by_arcs
            is_left[rows] = False
            yield found
        yield _by_overlay(overlay(world, cast, is_left))


def _by_overlay(seen: Sightings) -> Extents:
    count, cut = len(seen.frames), seen.cut
    boxes, visible_boxes = seen.bounds.copy(), seen.bounds.copy()
    shown, hidden, fractions = np.full(count, np.nan), np.zeros(count), np.ones(count)
    boxes[cut], visible_boxes[cut] = area_bounds(seen.in_view), area_bounds(seen.visible)
    shown[cut] = shapely.area(seen.visible)
    hidden[cut] = shapely.area(seen.in_view) - shown[cut]
    fractions[cut] = shown[cut] / shapely.area(seen.whole)
    return Extents(seen.frames, seen.bodies, boxes, visible_boxes, shown, hidden, fractions)


def _by_arcs(world: World, cast: Cast, wanted: Bools) -> tuple[Ints, Extents] | None:
    """The wanted rows that arcs settle beyond doubt, and their extents."""
    discs = placed_discs(world.bodies, cast.bodies, cast.frames)
    rows = np.flatnonzero(discs.sides)
    if not len(rows) or not np.ptp(cast.bodies[rows]):
        return None
    behind, front = covers(world, cast, among=discs.sides == 0)
    settled = wanted.copy()
    settled[behind[discs.sides[front] == 0]] = False

    rows = rows[np.lexsort((cast.ranks[rows], cast.frames[rows]))]
    discs, bounds = discs.take(rows), cast.bounds[rows]
    in_view = crowd.in_view(discs, bounds, world.size)
    visible = crowd.visible(discs, cast.frames[rows], bounds, world.size)
    sure = settled[rows] & ~(in_view.doubtful | visible.doubtful)
    # Halfway between two roundings, the last bit decides, and overlay's is the one that counts.
    edges = np.hstack([in_view.bounds, visible.bounds])
    is_tie = np.abs(edges * 10**DECIMALS % 1 - 0.5) < 1e-5
    sure &= ~(is_tie & (edges != np.tile(bounds, 2))).any(axis=1)

    shown = np.maximum(visible.areas, 0)
    columns = in_view.bounds, visible.bounds, shown, in_view.areas - shown, shown / discs.areas
    rows = rows[sure]
    return rows, Extents(cast.frames[rows], cast.bodies[rows], *(each[sure] for each in columns))
