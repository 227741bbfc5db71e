"""Overlap of upright and rotated boxes, in the conventions of `generator.tracks.track`."""

import numpy as np

from generator.base.arrays import Floats


def box_area(boxes: Floats) -> Floats:
    return (boxes[..., 2] - boxes[..., 0]) * (boxes[..., 3] - boxes[..., 1])


def box_corners(boxes: Floats, angles: Floats) -> Floats:
    """The corners (..., 4, 2) after rotation, clockwise from the box's own top-left."""
    centre = (boxes[..., None, :2] + boxes[..., None, 2:]) / 2
    x = boxes[..., [0, 2, 2, 0]] - centre[..., 0]
    y = boxes[..., [1, 1, 3, 3]] - centre[..., 1]
    radians = np.radians(angles)[..., None]
    cos, sin = np.cos(radians), np.sin(radians)
    corners: Floats = centre + np.stack([x * cos - y * sin, x * sin + y * cos], axis=-1)
    return corners


def upright_bounds(boxes: Floats, angles: Floats) -> Floats:
    """The upright box around each rotated one. If none is, these very boxes."""
    if not angles.any():
        return boxes
    corners = box_corners(boxes, angles)
    around = np.concatenate([corners.min(axis=-2), corners.max(axis=-2)], axis=-1)
    return np.where((angles == 0)[..., None], boxes, around)


def iou(
    first: Floats,
    second: Floats,
    first_angles: Floats | None = None,
    second_angles: Floats | None = None,
) -> Floats:
    """Intersection over union of boxes (..., 4), which broadcast. An empty union gives 0."""
    first, second = np.broadcast_arrays(first, second)
    shape = first.shape[:-1]
    first_angles = np.broadcast_to(0.0 if first_angles is None else first_angles, shape)
    second_angles = np.broadcast_to(0.0 if second_angles is None else second_angles, shape)
    rotated = (first_angles != 0) | (second_angles != 0)
    if rotated.any():
        shared = np.array(
            shared_area(upright_bounds(first, first_angles), upright_bounds(second, second_angles))
        )
        near = rotated & (shared > 0)
        shared[near] = _shared_polygon_area(
            box_corners(first[near], first_angles[near]),
            box_corners(second[near], second_angles[near]),
        )
    else:
        shared = shared_area(first, second)
    union = box_area(first) + box_area(second) - shared
    result: Floats = np.divide(shared, union, out=np.zeros(shape), where=union > 0)
    return result


def shared_area(first: Floats, second: Floats) -> Floats:
    width, height = (
        np.minimum(first[..., n + 2], second[..., n + 2])
        - np.maximum(first[..., n], second[..., n])
        for n in (0, 1)
    )
    area: Floats = np.maximum(width, 0) * np.maximum(height, 0)
    return area


def _shared_polygon_area(first: Floats, second: Floats) -> Floats:
    import shapely  # upright boxes, the common case, never pay for this import

    # On a fixed grid, overlay is robust even where edges all but coincide.
    shared = shapely.intersection(shapely.polygons(first), shapely.polygons(second), grid_size=1e-9)
    return np.asarray(shapely.area(shared), np.float64)
