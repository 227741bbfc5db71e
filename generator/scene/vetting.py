"""What a user's own sprite or motion must deliver for gold to agree with the pixels."""

import numpy as np
import shapely

from generator.base.errors import Place, SceneError
from generator.world.art.drawing import Drawing
from generator.world.bodies import EFFORTS, Figure
from generator.world.motion.base import Trajectory

MAX_POSES = 1000


def vet_sprite(figure: Figure, place: Place) -> None:
    name, cycle = type(figure.sprite).__name__, figure.sprite.cycle
    if cycle and not (cycle.distance > 0 and 1 <= cycle.poses <= MAX_POSES):
        cause = f"its cycle needs a distance above 0, and 1 to {MAX_POSES} poses"
        raise SceneError(f"{name}: {cause}", place)
    for pose in range(cycle.poses * len(EFFORTS) if cycle else 1):
        if cause := _drawing_fault(figure, pose):
            raise SceneError(f"{name}.draw {cause}", place)


def _drawing_fault(figure: Figure, pose: int) -> str:
    drawing: object = figure.drawing(pose)
    if not isinstance(drawing, Drawing):
        return f"must return a Drawing, not {type(drawing).__name__}"
    if not drawing.solids:
        return "gives no solid part, so there is nothing to put a box round"
    for shape in drawing.solids:
        if not shapely.is_valid(shape):
            return f"gives a part that is no proper shape ({shapely.is_valid_reason(shape)})"
        if not shape.area:
            return "gives a solid part that has no area"
    # Frames on which `reach` misses the picture are never measured.
    slack = 1e-9 * np.abs(figure.reach).max()
    if (
        (drawing.hull < figure.reach[:2] - slack) | (drawing.hull > figure.reach[2:] + slack)
    ).any():
        return "gives a pose that reaches beyond the first by more than half of its size"
    return ""


def vet_trajectory(trajectory: object, frames: int, name: str) -> None:
    if not isinstance(trajectory, Trajectory):
        raise SceneError(f"{name}.trajectory must return a Trajectory")
    for rows in (trajectory.positions, trajectory.directions):
        if rows is not None and (not isinstance(rows, np.ndarray) or rows.shape != (frames, 2)):
            raise SceneError(f"{name}.trajectory must give an array of shape ({frames}, 2)")
        if rows is not None and not (rows.dtype == np.float64 and np.isfinite(rows).all()):
            raise SceneError(f"{name}.trajectory must give finite numbers of type float64")
    if not all(0 <= frame < frames for frame in trajectory.bounces or ()):
        raise SceneError(f"{name}.trajectory gives a bounce outside the clip")
