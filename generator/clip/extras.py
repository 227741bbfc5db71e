"""Gold for extras, which a scene draws but does not track."""

from collections.abc import Mapping

from generator.measure.gold import measure
from generator.scene.cast import Actor
from generator.scene.schema import Scene
from generator.tracks.gold import GoldTrack
from generator.world.bodies import World


def measure_extras(scene: Scene, world: World, labels: Mapping[str, str]) -> tuple[GoldTrack, ...]:
    """A track for each body that `labels` names, as if it were an actor with that label."""
    promoted = tuple(
        Actor.model_construct(**vars(body), label=labels[body.name])
        for _, body in scene.bodies()
        if body.name in labels
    )
    keys = {name: getattr(scene, name) for name in Scene.model_fields}
    keys.update(actors=promoted, labels=())
    return measure(Scene.model_construct(**keys), world).tracks if promoted else ()
