"""Gold tracks: boxes, visible fractions and flags for each actor on each frame."""

from collections.abc import Iterable

import numpy as np
import shapely

from generator.base.arrays import Bools, Floats
from generator.measure.events import find_events, stopped
from generator.measure.visibility import sightings
from generator.scene.attributes import per_frame
from generator.scene.cast import Actor
from generator.scene.schema import Scene
from generator.tracks.gold import Gold, GoldTrack
from generator.world.bodies import Body, World

_DECIMALS = 4  # of a pixel
LEAST_AREA = 1 - 1e-9
"""One square pixel: less than this neither shows nor counts as hidden."""


def body_indices(world: World, actors: Iterable[Actor | GoldTrack]) -> list[int]:
    """Where each of these is among the world's bodies."""
    indices = {body.name: i for i, body in enumerate(world.bodies) if not body.is_fixture}
    return [indices[actor.name] for actor in actors]


def measure(scene: Scene, world: World) -> Gold:
    indices = body_indices(world, scene.actors)
    row_of = np.zeros(len(world.bodies), np.int64)
    row_of[indices] = np.arange(len(indices))
    shape = (len(indices), world.frames)
    boxes, visible_boxes = np.full((2, *shape, 4), np.nan)
    fractions, shown, hidden = np.zeros((3, *shape))

    for seen in sightings(world, indices):
        at = row_of[seen.bodies], seen.frames
        boxes[at], visible_boxes[at] = seen.boxes, seen.visible_boxes
        shown[at], hidden[at], fractions[at] = seen.shown, seen.hidden, seen.fractions

    labels = {label.name: label for label in scene.offered_labels}
    tracks = []
    for row, (actor, index) in enumerate(zip(scene.actors, indices, strict=True)):
        body = world.bodies[index]
        uncut = np.isnan(shown[row])
        shown[row, uncut] = _areas(body, uncut)
        outside = shown[row] < LEAST_AREA
        in_picture = shown[row] + hidden[row] >= LEAST_AREA
        angles = np.zeros(world.frames)
        if actor.box == "rotated":
            boxes[row, in_picture], angles[in_picture] = _rotated_boxes(body, in_picture)
        boxes[row, ~in_picture] = visible_boxes[row, outside] = np.nan
        still = stopped(body)
        attributes = {
            offered.name: per_frame(actor.attributes.get(offered.name, offered.default), still)
            for offered in labels[actor.label].attributes
        }
        tracks.append(
            GoldTrack(
                name=actor.name,
                label=actor.label,
                rotated=actor.box == "rotated",
                boxes=_tidy(boxes[row]),
                angles=_tidy(angles) % 360,
                visible_boxes=_tidy(visible_boxes[row]),
                visible_fraction=np.round(fractions[row], 6),
                occluded=~outside & (hidden[row] >= LEAST_AREA),
                outside=outside,
                attributes=attributes,
            )
        )
    events = find_events(scene, world, tracks, [world.bodies[index] for index in indices])
    clip = scene.size, scene.frames, scene.fps, scene.offered_labels
    return Gold(*clip, tuple(tracks), events, hidden_rule=scene.mot.rule)


def _tidy(values: Floats) -> Floats:
    return np.round(values, _DECIMALS) + 0.0  # adding zero turns -0.0 into 0.0


def _areas(body: Body, frames: Bools) -> Floats:
    """Areas that are exact near `LEAST_AREA`; far above it, one part's area will do."""
    m = body.matrices[frames]
    magnification = np.abs(m[:, 0, 0] * m[:, 1, 1] - m[:, 0, 1] * m[:, 1, 0])
    poses, which = np.unique(body.poses[frames], return_inverse=True)
    first_parts = [body.figure.outline(pose).solids[0] for pose in poses.tolist()]
    areas: Floats = shapely.area(np.array(first_parts, object))[which] * magnification
    small = areas < LEAST_AREA
    areas[small] = shapely.area(body.silhouettes(np.flatnonzero(frames)[small]))
    return areas


def _rotated_boxes(body: Body, frames: Bools) -> tuple[Floats, Floats]:
    """Boxes along the sprite's own axes, and their angles."""
    m = body.matrices[frames]
    poses, which = np.unique(body.poses[frames], return_inverse=True)
    hulls = [body.figure.outline(pose).hull for pose in poses.tolist()]
    own = np.array([[hull.min(axis=0), hull.max(axis=0)] for hull in hulls]).reshape(-1, 2, 2)[
        which
    ]
    centres = (m[:, :, :2] * own.mean(axis=1)[:, None]).sum(axis=2) + m[:, :, 2]
    halves = (own[:, 1] - own[:, 0]) / 2 * np.hypot(m[:, 0, 1], m[:, 1, 1])[:, None]
    # The sprite's downward axis gives the angle, since mirroring leaves that axis alone.
    angles = np.degrees(np.arctan2(-m[:, 0, 1], m[:, 1, 1])) % 360
    return np.hstack([centres - halves, centres + halves]), angles
