"""The exact share of each pixel that a shape covers.

OpenCV's polygon fill fattens every edge, so it paints colours only; opacity comes from here.
"""

import numpy as np
import shapely
from numpy.typing import NDArray

from generator.arrays import Floats
from generator.drawing import Shape


def coverage(
    shape: Shape, scale: float, origin: Floats, size: tuple[int, int]
) -> NDArray[np.float32]:
    """Coverage (height, width) of `(shape - origin) × scale`, which must lie inside `size`.

    Each edge is cut at the pixel grid. A piece adds its signed height to every pixel on its
    right, and to its own pixel the share of that which lies right of it.
    """
    width, height = size
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shape)))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    points = (points - origin) * scale
    is_edge = (ring[1:] == ring[:-1]) & (points[1:, 1] != points[:-1, 1])
    start, end = points[:-1][is_edge], points[1:][is_edge]

    edges = np.arange(len(start))
    cut_edges, cut_shares = [edges, edges], [np.zeros(len(start)), np.ones(len(start))]
    for a, b in ((start[:, 0], end[:, 0]), (start[:, 1], end[:, 1])):
        first = np.floor(np.minimum(a, b)) + 1
        counts = np.maximum(np.ceil(np.maximum(a, b)) - first, 0).astype(np.int64)
        edge = np.repeat(edges, counts)
        lines = first[edge] + np.arange(len(edge)) - (np.cumsum(counts) - counts)[edge]
        cut_edges.append(edge)
        cut_shares.append((lines - a[edge]) / (b - a)[edge])
    edge, share = np.concatenate(cut_edges), np.concatenate(cut_shares)
    order = np.argsort(edge + share / 2)
    edge, share = edge[order], share[order]
    cuts = start[edge] + (end - start)[edge] * share[:, None]

    rise = (cuts[:-1, 1] - cuts[1:, 1]) * (edge[1:] == edge[:-1])
    middle = (cuts[1:] + cuts[:-1]) / 2
    column = np.clip(middle[:, 0].astype(np.int64), 0, width - 1)
    cell = np.clip(middle[:, 1].astype(np.int64), 0, height - 1) * (width + 1) + column
    beyond = rise * (middle[:, 0] - column)
    steps = np.zeros(height * (width + 1), np.float32)
    np.add.at(steps, cell, (rise - beyond).astype(np.float32))
    np.add.at(steps, cell + 1, beyond.astype(np.float32))
    covered: NDArray[np.float32] = np.cumsum(steps.reshape(height, -1), axis=1)[:, :width]
    return covered
