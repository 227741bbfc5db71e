"""The scene key `task:`, which makes a scene a graded task."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field, model_validator

from generator.base.errors import suggest
from generator.base.fields import Count, Flag, Fraction, Model, Name
from generator.grading.conditions.base import Condition
from generator.grading.conditions.check import RULES, Check
from generator.grading.conditions.unchanged import FrameWindow
from generator.grading.limits import Limits
from generator.grading.reference import Reference
from generator.grading.wording import Tool
from generator.tracks.corruptions import AnyCorruption
from generator.tracks.gold import Gold
from generator.tracks.moments import frame_of
from generator.tracks.track import Annotation

MAX_CHECKS = 100


class WrongAnswer(Model):
    """The solution after these corruptions, which must fail the check named by `fails`."""

    name: Name
    fails: Name
    corruptions: Annotated[tuple[AnyCorruption, ...], Field(min_length=1)]


class RightAnswer(Model):
    """The solution after these corruptions, which the instruction allows, so it must pass."""

    name: Name
    corruptions: Annotated[tuple[AnyCorruption, ...], Field(min_length=1)]


class AuditBounds(Model):
    """The pass rates within which `audit` finds a task sound."""

    blind: Fraction = 0.05
    honest: Fraction = 0.99
    careless: Fraction = 0
    allows: tuple[Name, ...] = ()
    """Shortcuts that the instruction allows. They count as honest work, so they must pass."""
    skips: tuple[Name, ...] = ()
    """Shortcuts that the instruction neither allows nor forbids."""


class Task(Model):
    version: Annotated[Count, Field(ge=1)] | None = None
    """Scores compare only within a version. The newer rules of certification bind only with one."""
    difficulty: Annotated[Count, Field(ge=1, le=5)] = 3
    tool: Tool = "cvat"
    actors: Annotated[tuple[Name, ...], Field(min_length=1)] | None = None
    """Those that the task is about; by default, all that have a label."""
    unjudged: tuple[FrameWindow, ...] = ()
    """Frames on which the boxes of those actors count neither way."""
    accepts_mot: Flag = False
    rejects_pasted: Flag = False
    """Pasted interpolation scores 0, and does not merely fail the keyframe checks."""
    checks: Annotated[tuple[Check, ...], Field(min_length=1, max_length=MAX_CHECKS)]
    waives: tuple[Name, ...] = ()
    """The shared rules that do not hold."""
    must_fail: Annotated[tuple[WrongAnswer, ...], Field(max_length=MAX_CHECKS)] = ()
    must_pass: Annotated[tuple[RightAnswer, ...], Field(max_length=MAX_CHECKS)] = ()
    audit: AuditBounds = AuditBounds()
    least_steps: Annotated[Count, Field(le=100_000)] = 0
    """For an agent's budget, where the work is in searching, which effort does not measure."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        names: list[str] = []
        for check in self.checks:
            if check.name in names:
                raise ValueError(f"two checks are named '{check.name}'")
            for need in check.needs:
                if need not in names:
                    raise ValueError(
                        f"'{check.name}' needs '{need}', which is no check above it; "
                        + suggest(need, names)
                    )
            names.append(check.name)
        if (total := sum(check.weight for check in self.checks)) != 100:
            raise ValueError(f"the weights of the checks add up to {total}, and must make 100")
        for wrong in self.must_fail:
            if wrong.fails not in names:
                raise ValueError(
                    f"must_fail '{wrong.name}' names no check; {suggest(wrong.fails, names)}"
                )
        for rule in self.waives:
            if rule not in RULES:
                raise ValueError(f"waives: no rule is named '{rule}'; {suggest(rule, RULES)}")
        if self.accepts_mot and (what := self.beyond("mot")):
            raise ValueError(f"accepts_mot is set, but a MOT file has no {what}")
        return self

    def conditions(self) -> Iterator[Condition]:
        for check in self.checks:
            yield from check.conditions.values()

    def beyond(self, format: str) -> str | None:
        """Something that the checks look at, and that this format cannot carry."""
        if format not in ("label_studio", "mot"):
            return None
        return next(filter(None, (each.beyond(format) for each in self.conditions())), None)

    def limits(self, reference: Reference) -> Limits:
        return Limits(limit for each in self.conditions() for limit in each.limits(reference))

    def reference(self, gold: Gold, start: Annotation) -> Reference:
        sole = self.actors if self.actors and len(self.actors) == 1 else ()
        unjudged = [
            (frame_of(window.start, gold, *sole), frame_of(window.end, gold, *sole))
            for window in self.unjudged
        ]
        return Reference(gold, start, self.actors, unjudged)
