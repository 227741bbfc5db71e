"""One seed's instance of a scene: drawn, and drawn again until its facts hold."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from generator.base.errors import BadDrawError, InputError, SceneError, WrongToolError
from generator.base.fields import last_key, leaves
from generator.base.limits import MAX_DRAWS
from generator.base.seeds import Streams
from generator.clip.circumstances import Circumstances
from generator.measure.events import events_of_boxes, in_order
from generator.measure.gold import measure
from generator.scene.composing import STANDARD
from generator.scene.draw import Draw
from generator.scene.schema import Scene
from generator.scene.source import Source
from generator.scene.staging import build_world
from generator.scene.values import Dice
from generator.tracks.answers import Answers, answers
from generator.tracks.gold import Gold
from generator.world.bodies import World

if TYPE_CHECKING:
    from generator.grading.effort import Effort


@dataclass(frozen=True, eq=False)
class Instance:
    scene: Scene
    staged: World | None
    """None for the user's own footage."""
    streams: Streams
    gold: Gold
    answers: Answers
    draws: int
    certification: dict[str, object] | None
    """As the manifest records it; None for a scene that is no task and broke no requirement."""

    @property
    def world(self) -> World:
        if self.staged is None:
            raise InputError(
                "masks, flow, points, depth and the camera are known only for a drawn scene, "
                "and this one is your own footage"
            )
        return self.staged

    @cached_property
    def effort(self) -> "Effort | None":
        """What it takes to pass; None unless it is a certified task."""
        task = self.scene.task
        if task is None or not (self.certification or {}).get("certified"):
            return None
        from generator.grading.annotator import Brief
        from generator.grading.effort import measure_effort

        reference = task.reference(self.gold, self.answers.start)
        return measure_effort(Brief(task, reference, self.answers.solution))

    @property
    def warnings(self) -> list[str]:
        found = (self.certification or {}).get("warnings")
        return found if isinstance(found, list) else []


def draw_key(seed: int, salt: str | None, level: str) -> tuple[object, ...]:
    """With the attempt's number, it names a draw's streams. `standard` adds nothing to it."""
    return (seed, salt or "") if level == STANDARD else (seed, salt or "", level)


def draw_instance(source: Source, seed: int, must_hold: bool = True) -> Instance:
    """The first draw whose facts hold; failing that, if they need not, the first that exists."""
    failures: list[BadDrawError] = []
    key = draw_key(seed, source.data.get("salt"), source.level)
    try:
        for attempt in range(MAX_DRAWS):
            draw = Draw(source.data, Dice((*key, attempt)), source.folders)
            try:
                with draw.as_written():
                    if must_hold:
                        draw.check_ranges()
                    return _drawn(draw, attempt + 1, must_hold=True)
            except BadDrawError as error:
                failures.append(error.with_traceback(None))
            if not draw.dice.rolled:
                break
        for attempt in range(0 if must_hold else len(failures)):
            draw = Draw(source.data, Dice((*key, attempt)), source.folders)
            try:
                with draw.as_written():
                    return _drawn(draw, attempt + 1, must_hold=False)
            except BadDrawError:
                continue
        raise _refusal(failures, seed)
    except SceneError as error:
        raise source.located(error) from None


def _drawn(draw: Draw, number: int, must_hold: bool) -> Instance:
    scene = draw.scene()
    world, broken = None, []
    if scene.footage:
        gold = scene.footage_gold
        gold = replace(gold, events=events_of_boxes(scene, gold.tracks), hidden_rule=scene.mot.rule)
    else:
        world = build_world(scene, draw.dice.stream)
        gold = measure(scene, world)
        gold = replace(gold, circumstances=Circumstances(scene, world, gold))
        for index, breach in _breaches(scene, gold, world):
            if must_hold:
                raise _UnmetError(breach, ("requires", index))
            broken.append(f"requires[{index}]: {breach}")

    try:
        given = answers(gold, scene.keyframes, scene.corruptions, draw.dice.stream)
    except SceneError:
        raise
    except InputError as error:
        raise BadDrawError(str(error)) from None
    gold = replace(gold, events=in_order([*gold.events, *given.faults]))

    record: dict[str, object] | None = None
    if scene.task is not None:
        from generator.grading.certification import issue  # only tasks load the graders

        if scene.task.tool == "label_studio" and (what := scene.task.beyond("label_studio")):
            raise WrongToolError(f"this task needs CVAT, since Label Studio has no {what}")
        fixed = _fixed_frames(draw.data["task"].get("checks"))
        task, text, certificate = issue(scene.task, gold, given, scene.instruction, fixed)
        scene = scene.model_copy(update={"task": task, "instruction": text})
        if certificate.problems and must_hold:
            raise _UnmetError(certificate.problems[0], ("task",))
        record = certificate.record()
        broken += certificate.problems
    if broken:
        record = {**(record or {}), "certified": False, "problems": broken}
    return Instance(scene, world, draw.dice.stream, gold, given, number, record)


def _breaches(scene: Scene, gold: Gold, world: World) -> Iterator[tuple[int, str]]:
    """The first breach of each requirement that has one, with the requirement's number."""
    for index, requirement in enumerate(scene.requires):
        try:
            breach = next(requirement.breaches(gold, world), None)
        except SceneError as error:
            raise SceneError(str(error), ("requires", index)) from None
        if breach is not None:
            yield index, breach


def _fixed_frames(checks: object) -> set[int]:
    """The frames that a task's checks give as plain numbers. No seed makes a secret of those."""
    keys = ("start", "end", "frame", "frames")
    return {n for place, n in leaves(checks) if isinstance(n, int) and last_key(place) in keys}


class _UnmetError(BadDrawError):
    """The clip exists, but is not what its scene promises."""


def _refusal(failures: list[BadDrawError], seed: int) -> SceneError:
    place, count = Counter(failure.place for failure in failures).most_common(1)[0]
    failure = next(failure for failure in failures if failure.place == place)
    cause = str(failure)
    if len(failures) > 1:
        cause += f" (all {len(failures)} draws of seed {seed} failed, {count} of them here)"
    if any(isinstance(failure, _UnmetError) for failure in failures):
        cause += "; to generate it uncertified, set certify=false"
    return SceneError(cause, place)
