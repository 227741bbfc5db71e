"""One instance of a task, with what the audit's annotators need to know of it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from generator.base.colors import RGB
from generator.clip.instance import Instance
from generator.grading.annotator import Brief
from generator.grading.attempt import Attempt
from generator.grading.task import Task
from generator.grading.verdict import scored
from generator.tracks.track import Key, Track
from generator.world.bodies import Body, World

_ALIKE = 0.85  # the share of two sprites' area that has the same colours
_DISTRACTOR_KEYS = 10  # frames apart
_LEAST_DISTRACTION = 30  # frames


@dataclass(frozen=True, eq=False, kw_only=True)
class Case(Brief):
    seed: int
    draws: int
    instruction: str
    warnings: tuple[str, ...]
    distractor: Track | None
    """A track on something that moves, and that the task is not about."""
    look_alikes: tuple[tuple[str, str], ...]
    is_filmed: bool
    """Its gold is the same on every seed, so only the start can give a fault away."""

    @classmethod
    def of(cls, instance: Instance, task: Task, seed: int) -> "Case":
        gold, world = instance.gold, instance.staged
        reference = task.reference(gold, instance.answers.start)
        bodies = {body.name: body for body in world.bodies if not body.is_fixture} if world else {}
        targets = [bodies[name] for name in reference.targets if name in bodies]
        extras = [bodies[extra.name] for extra in instance.scene.extras]
        label = gold[reference.targets[0]].label
        return cls(
            task,
            reference,
            instance.answers.solution,
            {body.name: body.angles for body in targets},
            seed=seed,
            draws=instance.draws,
            instruction=instance.scene.instruction,
            warnings=tuple(instance.warnings),
            distractor=next(_followed(extras, world, label), None) if world else None,
            look_alikes=tuple(_look_alikes(targets)),
            is_filmed=world is None,
        )

    @cached_property
    def solved(self) -> dict[str, Track]:
        """The solution's tracks by actor."""
        return {track.id: track for track in self.solution.tracks}

    def having(self, *tracks: Track) -> list[Track]:
        """The solution, with these in place of the tracks of the same ids."""
        return list((self.solved | {track.id: track for track in tracks}).values())

    def attempt(self, tracks: Iterable[Track]) -> Attempt:
        return Attempt(self.reference, self.gold.annotation(tuple(tracks)))

    def fault(self, tracks: Iterable[Track]) -> str | None:
        """Why these tracks fail; None if they pass."""
        attempt = self.attempt(tracks)
        for check in self.task.checks:
            for condition in check.conditions.values():
                if not (finding := attempt.once(condition.find)).passed:
                    return f"{check.name}: {finding.message}"
        return scored(self.task, attempt).rejected


def _followed(extras: list[Body], world: World, label: str) -> Iterator[Track]:
    frames = np.arange(0, world.frames, _DISTRACTOR_KEYS)
    for body in extras:
        if np.ptp(body.trajectory.positions, axis=0).any():
            boxes = body.bounds(frames)
            inside = ((boxes[:, :2] >= 0) & (boxes[:, 2:] <= world.size)).all(axis=1)
            if np.ptp(frames[inside] if inside.any() else 0) >= _LEAST_DISTRACTION:
                rows = zip(frames[inside].tolist(), boxes[inside].tolist(), strict=True)
                keys = [Key(frame, tuple(box)) for frame, box in rows]
                keys.append(keys[-1]._replace(frame=keys[-1].frame + 1, outside=True))
                yield Track.from_keys(body.name, label, keys, world.frames)


def _look_alikes(bodies: list[Body]) -> Iterator[tuple[str, str]]:
    colors = {body.name: _color_shares(body) for body in bodies}
    for first, second in combinations(colors, 2):
        if (colors[first] & colors[second]).total() >= 1000 * _ALIKE:
            yield first, second


def _color_shares(body: Body) -> Counter[RGB]:
    """In thousandths."""
    parts = body.figure.drawing(0).parts
    whole, shares = sum(part.shape.area for part in parts), Counter[RGB]()
    for part in parts:
        shares[part.color] += round(1000 * part.shape.area / whole)
    return shares
