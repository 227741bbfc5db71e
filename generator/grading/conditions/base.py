"""What a condition is, and what it reports."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import ClassVar, ParamSpec, Self

from generator.base.fields import Model, Name
from generator.grading.attempt import Attempt, Pair
from generator.grading.faults import Fault, no_track
from generator.grading.limits import Limit, Limits, Topic
from generator.grading.reference import Reference
from generator.grading.wording import Wording

SLACK = 1e-9
"""So that a figure exactly on its limit is not failed by rounding."""
P = ParamSpec("P")


@dataclass(frozen=True)
class Finding:
    """What was measured against what, in figures and in words, and where to look."""

    passed: bool
    measured: float | None
    required: str
    message: str
    frame: int | None = None
    actor: str | None = None
    fault: Fault | None = field(default=None, compare=False, repr=False)
    """Of a failure, for the review page and for feedback."""

    def blaming(self, find: Callable[P, Fault], *args: P.args, **keys: P.kwargs) -> "Finding":
        """If this is a failure, it points at the fault that `find` gives for these arguments."""
        if self.passed:
            return self
        fault = find(*args, **keys)
        message = "; ".join(filter(None, [self.message, fault.words]))
        return replace(self, message=message, frame=fault.frame, actor=fault.actor, fault=fault)


def at_least(what: str, value: float, limit: float) -> Finding:
    required = f"at least {limit:g}"
    message = f"{what} is {_figure(value, limit)}; needs {required}"
    return Finding(value >= limit - SLACK, value, required, message)


def at_most(what: str, value: float, limit: float) -> Finding:
    required = f"at most {limit:g}"
    message = f"{what} is {_figure(value, limit)}; allowed {required}"
    return Finding(value <= limit + SLACK, value, required, message)


def near(done: str, frame: int, truth: str, expected: int, within: int) -> Finding:
    message = f"{done} on frame {frame}; {truth} on {expected}; allowed ±{within}"
    return Finding(abs(frame - expected) <= within, frame, f"{expected} ±{within}", message)


def success(required: str) -> Finding:
    return Finding(True, 0, required, required)


def failure(required: str, message: str = "") -> Finding:
    """For work on which the figure cannot be measured at all."""
    return Finding(False, None, required, message)


def first_failure(findings: Iterable[Finding]) -> Finding:
    """The first that fails; if none does, the first."""
    passed = []
    for finding in findings:
        if not finding.passed:
            return finding
        passed.append(finding)
    return passed[0]


def unpaired(name: str, attempt: Attempt) -> Finding:
    return failure(f"a '{attempt.gold[name].label}' track").blaming(no_track, attempt, name)


class Condition(Model):
    """One fact about submitted work. It raises InputError if the clip lacks what it looks for."""

    @abstractmethod
    def find(self, attempt: Attempt) -> Finding: ...

    def sentences(self, words: Wording) -> Iterable[str]:
        """What the instruction says of it. They state every limit, and give no answer away."""
        return ()

    def credit(self, attempt: Attempt) -> float:
        """How much of what it asks is there, from 0 to 1. Right work never lowers it."""
        return float(self.find(attempt).passed)

    def trust(self, attempt: Attempt) -> float:
        """From 1 down to 0, as more of the work is set amiss, as a guess is. It scales progress."""
        return 1

    def limits(self, reference: Reference) -> Iterable[Limit]:
        """What the simulated annotator keeps to, and the audit tries from both sides."""
        return ()

    def flaws(self, reference: Reference) -> Iterable[str]:
        """Reasons why this instance of the task is not the one that the condition describes."""
        return ()

    def beyond(self, format: str) -> str | None:
        """Something that it looks at, and that a "mot" or "label_studio" file cannot carry."""
        return None

    def completed(self, words: Wording) -> Self:
        """As a new bundle holds it. A limit that stored bundles lack is filled in here."""
        return self


class Rule(Condition):
    """A condition that every new bundle holds, unless its task names or waives it."""

    beside: ClassVar[tuple[Topic, ...]] = ("begin", "end", "lapse", "mean_iou")
    """It joins the first check with a limit on one of these, or else the very first check."""
    in_every_check: ClassVar[bool] = False

    @classmethod
    def by_default(cls, limits: Limits) -> Self | None:
        """The rule, relaxed as far as the task's own limits ask; None if they rule it out."""
        return cls()


class ActorCondition(Condition):
    """Holds for `actor`, or by default for each of the task's actors, on its paired track."""

    actor: Name | None = None

    @abstractmethod
    def measure(self, pair: Pair, attempt: Attempt) -> Finding: ...

    def share(self, pair: Pair, attempt: Attempt) -> float:
        """The credit for one actor, from the settled part of the work."""
        return float(self.holds_for(pair.name, attempt))

    def actors(self, reference: Reference) -> tuple[str, ...]:
        return reference.targets if self.actor is None else (reference.gold[self.actor].name,)

    def find(self, attempt: Attempt) -> Finding:
        return first_failure(self._find(name, attempt) for name in self.actors(attempt.reference))

    def credit(self, attempt: Attempt) -> float:
        pairs = map(attempt.settled.pair, self.actors(attempt.reference))
        return fmean(self.share(pair, attempt.settled) if pair else 0 for pair in pairs)

    def holds_for(self, name: str, attempt: Attempt) -> bool:
        return self._find(name, attempt).passed

    def _find(self, name: str, attempt: Attempt) -> Finding:
        pair = attempt.pair(name)
        finding = unpaired(name, attempt) if pair is None else self.measure(pair, attempt)
        return replace(finding, actor=name)


class Restraint(Condition):
    """Something that no actor's track may do. An actor without a track does not break it."""

    required: ClassVar[str]

    @abstractmethod
    def breaches(self, pair: Pair, attempt: Attempt) -> Iterator[Finding]: ...

    def find(self, attempt: Attempt) -> Finding:
        return next(filter(None, self._first_breaches(attempt)), success(self.required))

    def credit(self, attempt: Attempt) -> float:
        return fmean(breach is None for breach in self._first_breaches(attempt.settled))

    def _first_breaches(self, attempt: Attempt) -> Iterator[Finding | None]:
        for pair in map(attempt.pair, attempt.reference.targets):
            yield next(self.breaches(pair, attempt), None) if pair else None


def _figure(value: float, limit: float) -> str:
    """Three digits, or as many as it takes not to look equal to the limit."""
    text = f"{round(value, 3):g}"
    return text if float(text) != limit or abs(value - limit) <= SLACK else f"{value:.9g}"
