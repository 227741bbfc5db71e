"""What a condition is, and what it reports."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from generator.base.fields import Model, Name
from generator.grading.attempt import Attempt, Pair
from generator.grading.conditions.contrast import Claim, Contrast, ids
from generator.grading.conditions.pointing import (
    Pointer,
    at_missing_track,
)
from generator.grading.reference import Reference
from generator.tracks.track import Track

SLACK = 1e-9
"""So that a figure exactly on its limit is not failed by rounding."""


@dataclass(frozen=True)
class Finding:
    """What was measured against what, in figures and in words, and where to look."""

    passed: bool
    measured: float | None
    required: str
    message: str
    frame: int | None = None
    actor: str | None = None
    contrast: Contrast | None = field(default=None, compare=False, repr=False)
    """Of a failure, for the review page. It names tracks by their ids, which mean nothing else."""

    def showing(self, wanted: Claim, given: Claim, *tracks: Track) -> "Finding":
        if self.passed:
            return self
        return replace(self, contrast=Contrast(wanted, given, ids(*tracks)))

    def at(self, pointer: Pointer) -> "Finding":
        return replace(self, **pointer._asdict())


def at_least(what: str, value: float, limit: float, frame: int | None = None) -> Finding:
    required = f"at least {limit:g}"
    message = f"{what} is {_figure(value, limit)}; needs {required}"
    return Finding(value >= limit - SLACK, value, required, message, frame)


def at_most(what: str, value: float, limit: float, frame: int | None = None) -> Finding:
    required = f"at most {limit:g}"
    message = f"{what} is {_figure(value, limit)}; allowed {required}"
    return Finding(value <= limit + SLACK, value, required, message, frame)


def near(done: str, frame: int, truth: str, expected: int, within: int) -> Finding:
    message = f"{done} at frame {frame}; {truth} at {expected}; allowed ±{within}"
    return Finding(abs(frame - expected) <= within, frame, f"{expected} ±{within}", message, frame)


def failure(required: str, message: str, frame: int | None = None) -> Finding:
    """For work on which the figure cannot be measured at all."""
    return Finding(False, None, required, message, frame)


def first_failure(findings: Iterable[Finding]) -> Finding:
    """The first that fails; if none does, the first."""
    passed = []
    for finding in findings:
        if not finding.passed:
            return finding
        passed.append(finding)
    return passed[0]


class Condition(Model):
    """One fact about submitted work. It raises InputError if the clip lacks what it looks for."""

    @abstractmethod
    def find(self, attempt: Attempt) -> Finding: ...

    def exact_frames(self, reference: Reference) -> Iterable[int]:
        """The frames on which a keyframe must sit with less than two frames of tolerance."""
        return ()

    def flaws(self, reference: Reference) -> Iterable[str]:
        """Reasons why this instance of the task is not the one that the condition describes."""
        return ()

    def attributes_to_see(self, reference: Reference) -> Iterable[tuple[str, str]]:
        """Each actor and attribute whose changes the annotator has to find in the picture."""
        return ()


C = TypeVar("C", bound=Condition)


def of_kind(conditions: Iterable[Condition], kind: type[C], actor: str | None = None) -> list[C]:
    """With `actor`, only those that concern it."""
    return [
        condition
        for condition in conditions
        if isinstance(condition, kind)
        and (actor is None or getattr(condition, "actor", None) in (None, actor))
    ]


class ActorCondition(Condition):
    """Holds for `actor`, or by default for each of the task's actors, on its paired track."""

    actor: Name | None = None

    @abstractmethod
    def measure(self, pair: Pair, attempt: Attempt) -> Finding: ...

    def actors(self, reference: Reference) -> tuple[str, ...]:
        return reference.targets if self.actor is None else (reference.gold[self.actor].name,)

    def find(self, attempt: Attempt) -> Finding:
        return first_failure(self._find(name, attempt) for name in self.actors(attempt.reference))

    def _find(self, name: str, attempt: Attempt) -> Finding:
        pair = attempt.pair(name)
        finding = unpaired(name, attempt) if pair is None else self.measure(pair, attempt)
        return replace(finding, actor=name)


def unpaired(name: str, attempt: Attempt) -> Finding:
    actor = attempt.reference.gold[name]
    message = f"'{name}' has no '{actor.label}' track of its own"
    if (label := attempt.wrong_label(name)) is not None:
        message = f"the track on '{name}' is labelled '{label}'; it should be '{actor.label}'"
    return failure(f"a '{actor.label}' track", message).at(at_missing_track(attempt, name))


def _figure(value: float, limit: float) -> str:
    """Three digits, or as many as it takes not to look equal to the limit."""
    text = f"{round(value, 3):g}"
    return text if float(text) != limit or abs(value - limit) <= SLACK else f"{value:.9g}"
