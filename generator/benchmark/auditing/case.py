"""One instance of a task, with what the audit's annotators need to know of it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from generator.base.arrays import Floats
from generator.base.colors import RGB
from generator.clip.instance import Instance
from generator.grading.attempt import Attempt
from generator.grading.effort import Effort, measure_effort
from generator.grading.reference import Reference
from generator.grading.task import Task
from generator.grading.verdict import judge
from generator.tracks.gold import Gold
from generator.tracks.track import Key, Track
from generator.world.bodies import Body, World

_ALIKE = 0.85  # the share of two sprites' area that has the same colours
_DISTRACTOR_KEYS = 10  # frames apart
_LEAST_DISTRACTION = 30  # frames


@dataclass(frozen=True, eq=False)
class Case:
    seed: int
    draws: int
    instruction: str
    task: Task
    reference: Reference
    solution: Mapping[str, Track]
    headings: Mapping[str, Floats]
    """Each actor's direction in degrees, unwrapped, which an upright box does not record."""
    distractor: Track | None
    """A track on something that moves, and that the task is not about."""
    look_alikes: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, instance: Instance, task: Task, seed: int) -> "Case":
        gold, world = instance.gold, instance.world
        reference = task.reference(gold, instance.answers.start)
        bodies = {body.name: body for body in world.bodies if not body.is_fixture}
        targets = [bodies[name] for name in reference.targets]
        extras = [bodies[extra.name] for extra in instance.scene.extras]
        return cls(
            seed=seed,
            draws=instance.draws,
            instruction=instance.scene.instruction,
            task=task,
            reference=reference,
            solution={track.id: track for track in instance.answers.solution.tracks},
            headings={body.name: body.angles for body in targets},
            distractor=next(_followed(extras, world, gold[targets[0].name].label), None),
            look_alikes=tuple(_look_alikes(targets)),
        )

    @property
    def gold(self) -> Gold:
        return self.reference.gold

    @property
    def start(self) -> tuple[Track, ...]:
        return self.reference.start.tracks

    @property
    def targets(self) -> tuple[str, ...]:
        return self.reference.targets

    @property
    def effort(self) -> Effort:
        solution = self.gold.annotation(tuple(self.solution.values()))
        return measure_effort(self.task, self.reference, solution)

    def fault(self, tracks: Iterable[Track], *, likely: bool = False) -> str | None:
        """Why these tracks fail; None if they pass. A `likely` fault is looked for cheaply."""
        attempt = Attempt(self.reference, self.gold.annotation(tuple(tracks)))
        for condition in self.task.conditions() if likely else ():
            if not (finding := condition.find(attempt)).passed:
                return finding.message
        failed = (check for check in judge(self.task, attempt).checks if not check.passed)
        return next((f"{check.name}: {check.message}" for check in failed), None)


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
