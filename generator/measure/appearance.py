"""The frames on which an actor's look changes, and how much of each change shows."""

from collections.abc import Iterator

import numpy as np
import shapely

from generator.scene.cast import Actor
from generator.tracks.gold import Event, GoldTrack
from generator.world.art.drawing import Drawing, Shape
from generator.world.bodies import Body, Figure, World


def appearance_events(actor: Actor, track: GoldTrack, body: Body, world: World) -> Iterator[Event]:
    before = actor.sprite
    for look in actor.appearance:
        frame, old, new = look.frame, before, look.sprite
        before = new
        if track.outside[frame] or old == new:
            continue
        old_keys, new_keys = (sprite.model_dump(mode="json") for sprite in (old, new))
        if np.linalg.det(body.matrices[frame, :, :2]) < 0:
            old, new = old.as_mirror_image(), new.as_mirror_image()
        changed = _difference(Figure(old).drawing(0), Figure(new).drawing(0))
        if changed.area:
            details = {
                "sprite": {
                    key: new_keys[key] for key in new_keys if new_keys[key] != old_keys[key]
                },
                "visible_fraction": _visible_fraction(changed, body, frame, world),
            }
            yield Event("appearance", (actor.name,), frame, frame, details)


def _difference(old: Drawing, new: Drawing) -> Shape:
    """The parts that only one of the two has."""
    first, second = ({(p.shape.wkb, p.ink): p.shape for p in each.parts} for each in (old, new))
    shapes = [shape for key, shape in (first | second).items() if (key in first) != (key in second)]
    changed = shapely.union_all(shapely.make_valid(np.array(shapes, object)))
    return changed.intersection(old.silhouette.union(new.silhouette))


def _visible_fraction(shape: Shape, body: Body, frame: int, world: World) -> float:
    matrix = body.matrices[frame]
    placed = shapely.transform(shape, lambda xy: xy @ matrix[:, :2].T + matrix[:, 2])
    shown = placed.intersection(shapely.box(0, 0, *world.size))
    ranks = world.ranks[frame]
    for index in np.flatnonzero(ranks > ranks[world.bodies.index(body)]).tolist():
        nearer = world.bodies[index]
        if shown.intersects(shapely.box(*nearer.loose_bounds[frame])):
            shown = shown.difference(nearer.silhouettes(np.array([frame]))[0])
    return round(float(shown.area / placed.area), 4)
