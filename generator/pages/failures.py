"""Where each failed check leads, and what is drawn there."""

from dataclasses import dataclass
from functools import cache

from generator.grading.attempt import Attempt
from generator.grading.conditions.contrast import Claim, Contrast, ids, on, where
from generator.grading.verdict import CheckResult
from generator.pages.subject import Subject


@dataclass(frozen=True)
class Failure:
    check: str
    frame: int
    actor: str | None
    """None if it is about tracks, wherever they lie."""
    contrast: Contrast


def failures_of(subject: Subject) -> list[Failure]:
    if subject.verdict is None or subject.task is None or subject.submission is None:
        return []
    # A check that only a rejection fails, as for work not made in the UI, has nothing to show.
    failed = [
        check
        for check in subject.verdict.checks
        if not check.passed
        and (check.frame is not None or not all(f.passed for f in check.conditions.values()))
    ]
    task, submission = subject.task, subject.submission
    attempt = cache(lambda: Attempt(task.reference(subject.gold, subject.start), submission))
    return [
        _in_general(check, attempt())
        if check.contrast is None or check.frame is None
        else Failure(check.name, check.frame, check.actor, check.contrast)
        for check in failed
    ]


def _in_general(check: CheckResult, attempt: Attempt) -> Failure:
    """For a user's own condition, which may say no more than what it required."""
    reference = attempt.reference
    name = check.actor if check.actor in reference.index else reference.targets[0]
    judged, pair = reference.judged[name], attempt.pair(name)
    frame = int(judged.argmax()) if check.frame is None else check.frame
    frame = min(max(int(frame), 0), reference.gold.frames - 1)
    wanted = where(check.required, judged).undated()
    if pair is None:
        return Failure(check.name, frame, name, Contrast(wanted, Claim("no track")))
    words = "this track" if check.measured is None else f"{check.measured:.3g}"
    given = on(words, pair.track.frames).undated()
    return Failure(check.name, frame, name, Contrast(wanted, given, ids(pair.track)))
