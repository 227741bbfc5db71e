"""The scene key `task:`, which makes a scene a graded task."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import (
    ConfigDict,
    Field,
    SerializationInfo,
    SerializerFunctionWrapHandler,
    model_serializer,
    model_validator,
)

from generator.base.errors import suggest
from generator.base.fields import Count, Flag, Fraction, Model, Name, unknown_key
from generator.base.kinds import is_shipped
from generator.base.spelling import near_misses
from generator.grading.conditions import (
    attributes,
    continuity,
    crowd,
    keys,
    overlap,
    structure,
    timing,
)
from generator.grading.conditions.base import Condition
from generator.grading.conditions.plugins import CHECKS, revived, stored
from generator.grading.reference import Reference
from generator.tracks.corruptions import AnyCorruption
from generator.tracks.gold import Gold
from generator.tracks.moments import frame_of
from generator.tracks.track import Annotation

MAX_CHECKS = 100


class Check(Model):
    """Earns its weight if all the conditions that it names hold, and the checks it `needs`."""

    model_config = ConfigDict(extra="allow")  # for the conditions of plugins

    name: Name
    weight: Annotated[Count, Field(ge=1, le=100)]
    needs: tuple[Name, ...] = ()

    # The report tells of the first that fails, so the most telling come first.
    mot: crowd.Mot | None = None
    tracked: structure.Tracked | None = None
    begins: timing.Begins | None = None
    ends: timing.Ends | None = None
    gone: timing.Gone | None = None
    parted: timing.Parted | None = None
    interval: timing.Interval | None = None
    attribute: attributes.AttributeValues | None = None
    hidden: timing.Hidden | None = None
    keyframes_at: keys.KeyframesAt | None = None
    keyframe_count: keys.KeyframeCount | None = None
    keyframes_at_cuts: keys.KeyframesAtCuts | None = None
    clean_cuts: keys.CleanCuts | None = None
    unchanged: structure.Unchanged | None = None
    improved: overlap.Improved | None = None
    mean_iou: overlap.MeanIou | None = None
    min_iou: overlap.MinIou | None = None
    area: overlap.Area | None = None
    angle: overlap.Angle | None = None
    matched_iou: crowd.MatchedIou | None = None
    covered: structure.Covered | None = None
    one_track_each: structure.OneTrackEach | None = None
    followed: continuity.Followed | None = None
    closed: continuity.Closed | None = None
    hidden_parts: continuity.HiddenParts | None = None

    @property
    def conditions(self) -> dict[str, Condition]:
        return {key: value for key, value in self if isinstance(value, Condition)}

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        # YAML reads `tracked:` as null. Dropping it would quietly weaken the check.
        given: dict[str, object] = {
            key: {} if value is None else value for key, value in data.items()
        }
        for key, value in given.items():
            if key in cls.model_fields:
                if isinstance(value, Condition) and not is_shipped(value):
                    raise ValueError(f"`{key}` is taken; give {type(value).__name__} another key")
            elif (condition := revived(key, value)) is None:
                known = [*cls.model_fields, *CHECKS.names()]
                plugin = f"; or install the plugin that brings '{key}'"
                raise unknown_key(key, known, "" if near_misses(str(key), known) else plugin)
            else:
                given[key] = condition
        return given

    @model_validator(mode="after")
    def _checks_something(self) -> Self:
        if not self.conditions:
            raise ValueError("a check needs a condition, such as mean_iou: {at_least: 0.6}")
        return self

    @model_serializer(mode="wrap")
    def _without_unused(
        self, write: SerializerFunctionWrapHandler, info: SerializationInfo
    ) -> dict[str, Any]:
        used = {key: value for key, value in write(self).items() if value is not None}
        extras = (self.model_extra or {}).items()
        return used | {key: stored(key, condition, info) for key, condition in extras}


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
    tool: Literal["cvat", "label_studio"] = "cvat"
    actors: Annotated[tuple[Name, ...], Field(min_length=1)] | None = None
    """Those that the task is about; by default, all that have a label."""
    unjudged: tuple[structure.Window, ...] = ()
    """Frames on which the boxes of those actors count neither way."""
    accepts_mot: Flag = False
    rejects_pasted: Flag = False
    """Pasted interpolation scores 0, and does not merely fail the keyframe checks."""
    checks: Annotated[tuple[Check, ...], Field(min_length=1, max_length=MAX_CHECKS)]
    must_fail: Annotated[tuple[WrongAnswer, ...], Field(max_length=MAX_CHECKS)] = ()
    must_pass: Annotated[tuple[RightAnswer, ...], Field(max_length=MAX_CHECKS)] = ()
    audit: AuditBounds = AuditBounds()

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
        if self.tool == "label_studio" and (what := self.beyond("label_studio")):
            raise ValueError(f"Label Studio has no {what}, which a check needs")
        if self.accepts_mot and (what := self.beyond("mot")):
            raise ValueError(f"accepts_mot is set, but a MOT file has no {what}")
        return self

    def conditions(self) -> Iterator[Condition]:
        for check in self.checks:
            yield from check.conditions.values()

    def beyond(self, format: str) -> str | None:
        """Something that the checks look at, and that this format cannot carry."""
        for condition in self.conditions():
            if isinstance(condition, timing.Interval) and format in ("label_studio", "mot"):
                return f"'{condition.flag}' flag"
            if isinstance(condition, attributes.AttributeValues) and format in (
                "label_studio",
                "mot",
            ):
                return f"'{condition.name}' attribute"
            if isinstance(condition, keys.KeyCondition) and format == "mot":
                return "keyframes"
            if isinstance(condition, overlap.Angle) and format == "mot":
                return "rotation"
        return None

    def reference(self, gold: Gold, start: Annotation) -> Reference:
        sole = self.actors if self.actors and len(self.actors) == 1 else ()
        unjudged = [
            (frame_of(window.start, gold, *sole), frame_of(window.end, gold, *sole))
            for window in self.unjudged
        ]
        return Reference(gold, start, self.actors, unjudged)
