"""Whether what a task grades can be seen in the picture at all."""

from collections.abc import Iterator
from itertools import pairwise

from generator.grading.reference import Reference
from generator.grading.task import Task
from generator.tracks.gold import Gold

_NEAR = 1  # frames


def unseen_changes(gold: Gold, name: str, attribute: str) -> list[int]:
    """The frames on which an attribute changes, though no event of its actor begins or ends."""
    actor = gold[name]
    edges = {
        frame + offset
        for event in gold.events
        if event.kind != "fault" and (name in event.actors or not event.actors)
        for frame in (event.start, event.end + 1)
        for offset in range(-_NEAR, _NEAR + 1)
    }
    values = enumerate(pairwise(actor.attributes.get(attribute, ())), 1)
    return [f for f, (a, b) in values if a != b and f not in edges and not actor.outside[f]]


def missing_cues(task: Task, reference: Reference) -> Iterator[str]:
    for condition in task.conditions():
        for name, attribute in condition.attributes_to_see(reference):
            for frame in unseen_changes(reference.gold, name, attribute)[:1]:
                yield (
                    f"'{attribute}' of '{name}' is graded and changes on frame {frame}, but "
                    "nothing in the picture shows it; tie it to the actor's motion or look, or if "
                    "the picture does show it, say so with `visible: true` in the condition"
                )
