"""The checks of a task applied to one annotation."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from generator.base.errors import InputError
from generator.grading.attempt import Attempt
from generator.grading.conditions.base import Finding, failure, first_failure
from generator.grading.conditions.check import Check
from generator.grading.conditions.keys import pasted
from generator.grading.faults import Fault
from generator.grading.progress import progress
from generator.grading.task import Task


@dataclass(frozen=True)
class CheckResult:
    """Tells of the first condition that fails or, if none does, of the first."""

    name: str
    weight: int
    passed: bool
    measured: float | None
    required: str
    message: str
    frame: int | None = None
    actor: str | None = None
    conditions: Mapping[str, Finding] = field(default_factory=dict)
    fault: Fault | None = field(default=None, compare=False, repr=False)
    """Of a failure, for the review page."""


@dataclass(frozen=True)
class Verdict:
    checks: tuple[CheckResult, ...]
    rejected: str | None = None
    """Why the work scores 0 whatever its boxes are like. Every check then fails."""
    made_in_ui: bool | None = None
    """None if not checked."""
    task: str = ""
    difficulty: int | None = None
    metrics: Mapping[str, float] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    task_version: int | None = None
    """Scores compare only within a version. None if the scene declares none."""
    progress: float = 0.0
    """A reward from 0, for the untouched start and rejected work, to 1, for a pass alone."""
    untouched: bool = False
    """The work is just the start: nothing was done, or it was not saved."""

    @property
    def score(self) -> int:
        return sum(check.weight for check in self.checks if check.passed)

    @property
    def passed(self) -> bool:
        return all(check.passed for check in self.checks)

    def __getitem__(self, name: str) -> CheckResult:
        return {check.name: check for check in self.checks}[name]

    def as_dict(self) -> dict[str, Any]:
        """What `grade --json` prints."""
        checks = [_without_fault(check) for check in self.checks]
        fields = asdict(replace(self, checks=())) | {"checks": checks}
        return {"task": self.task, "score": self.score, "passed": self.passed, **fields}

    def not_made_in_ui(self, violation: str) -> "Verdict":
        """Rejected under the rule about the UI. Work that is not there breaks no rule."""
        if self.untouched:
            return self.reject("no work was saved")
        return replace(self.reject(f"not made in the UI: {violation}"), made_in_ui=False)

    def reject(self, reason: str, fault: Fault | None = None) -> "Verdict":
        """This verdict with no check earned; what each condition found is kept."""
        message, frame = f"rejected: {reason}", fault.frame if fault else None
        checks = (
            replace(check, passed=False, message=message, frame=frame, actor=None, fault=fault)
            if check.passed or fault
            else check
            for check in self.checks
        )
        return replace(self, checks=tuple(checks), rejected=reason, progress=0.0)


def judge(task: Task, attempt: Attempt) -> Verdict:
    verdict = scored(task, attempt)
    if verdict.rejected:
        return verdict
    return replace(verdict, progress=1.0 if verdict.passed else progress(task, attempt))


def scored(task: Task, attempt: Attempt) -> Verdict:
    """The verdict without its progress, which takes longer than the rest."""
    results: dict[str, CheckResult] = {}
    for check in task.checks:
        results[check.name] = _result(check, attempt, results)
    verdict = Verdict(
        tuple(results.values()), difficulty=task.difficulty, task_version=task.version
    )
    for track in attempt.tracks if task.rejects_pasted else ():
        if refusal := pasted(attempt, track, attempt.gold.frames):
            return verdict.reject(refusal.message, refusal.fault)
    return verdict


def _without_fault(found: CheckResult | Finding) -> dict[str, Any]:
    fields = {name: value for name, value in vars(found).items() if name != "fault"}
    if isinstance(found, CheckResult):
        fields["conditions"] = {key: _without_fault(f) for key, f in found.conditions.items()}
    return fields


def _result(check: Check, attempt: Attempt, earlier: Mapping[str, CheckResult]) -> CheckResult:
    try:
        findings = {
            key: attempt.once(condition.find) for key, condition in check.conditions.items()
        }
    except InputError as error:
        raise InputError(f"check '{check.name}' cannot be applied to this clip: {error}") from None
    unmet = [
        replace(
            failure(f"the check '{name}'", f"counts only with '{name}'"),
            frame=earlier[name].frame,
            actor=earlier[name].actor,
            fault=earlier[name].fault,
        )
        for name in check.needs
        if not earlier[name].passed
    ]
    told = first_failure([*findings.values(), *unmet])
    return CheckResult(
        name=check.name,
        weight=check.weight,
        passed=told.passed,
        measured=told.measured,
        required=told.required,
        message=told.message,
        frame=None if told.passed else told.frame,
        actor=told.actor,
        conditions=findings,
        fault=told.fault,
    )
