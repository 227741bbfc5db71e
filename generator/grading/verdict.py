"""The checks of a task applied to one annotation."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from generator.base.errors import InputError
from generator.grading.attempt import Attempt
from generator.grading.conditions.base import Finding, failure, first_failure
from generator.grading.conditions.contrast import Contrast
from generator.grading.conditions.keys import pasted
from generator.grading.task import Check, Task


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
    contrast: Contrast | None = field(default=None, compare=False, repr=False)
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
        fields = asdict(self, dict_factory=_without_contrast)
        return {"task": self.task, "score": self.score, "passed": self.passed, **fields}

    def reject(self, reason: str) -> "Verdict":
        """This verdict with no check earned; what each condition found is kept."""
        checks = (
            replace(check, passed=False, message=f"rejected: {reason}") if check.passed else check
            for check in self.checks
        )
        return replace(self, checks=tuple(checks), rejected=reason)


def judge(task: Task, attempt: Attempt) -> Verdict:
    results: dict[str, CheckResult] = {}
    for check in task.checks:
        results[check.name] = _result(check, attempt, results)
    verdict = Verdict(
        tuple(results.values()), difficulty=task.difficulty, task_version=task.version
    )
    for track in attempt.tracks if task.rejects_pasted else ():
        if refusal := pasted(track, attempt.reference.gold.frames):
            rejected = verdict.reject(refusal.message)
            checks = (
                replace(check, frame=refusal.frame, actor=None, contrast=refusal.contrast)
                if results[check.name].passed
                else check
                for check in rejected.checks
            )
            return replace(rejected, checks=tuple(checks))
    return verdict


def _without_contrast(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, value in fields if name != "contrast"}


def _result(check: Check, attempt: Attempt, earlier: Mapping[str, CheckResult]) -> CheckResult:
    try:
        findings = {key: condition.find(attempt) for key, condition in check.conditions.items()}
    except InputError as error:
        raise InputError(f"check '{check.name}' cannot be applied to this clip: {error}") from None
    unmet = [
        replace(
            failure(f"the check '{name}'", f"counts only with '{name}'", earlier[name].frame),
            actor=earlier[name].actor,
            contrast=earlier[name].contrast,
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
        contrast=told.contrast,
    )
