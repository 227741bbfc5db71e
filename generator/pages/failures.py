"""Where each failed check leads, and what is drawn there."""

from functools import cache

from generator.grading.attempt import Attempt
from generator.grading.faults import Claim, Fault, on
from generator.grading.feedback import OTHER
from generator.grading.verdict import CheckResult
from generator.pages.subject import Subject


def failures_of(subject: Subject) -> dict[str, Fault]:
    """By the name of the check."""
    if subject.verdict is None or subject.task is None or subject.submission is None:
        return {}
    task, submission = subject.task, subject.submission
    attempt = cache(lambda: Attempt(task.reference(subject.gold, subject.start), submission))
    # A check that only a rejection fails, as for work not made in the UI, has nothing to show.
    return {
        check.name: check.fault or _in_general(check, attempt())
        for check in subject.verdict.checks
        if not check.passed
        and (check.frame is not None or not all(f.passed for f in check.conditions.values()))
    }


def _in_general(check: CheckResult, attempt: Attempt) -> Fault:
    """For a user's own condition, which may say no more than what it required."""
    reference = attempt.reference
    name = check.actor if check.actor in reference.index else reference.targets[0]
    judged, pair = reference.judged[name], attempt.pair(name)
    frame = int(judged.argmax()) if check.frame is None else check.frame
    frame = min(max(int(frame), 0), reference.gold.frames - 1)
    wanted = on(check.required, judged, dated=False)
    if pair is None:
        return Fault(OTHER, frame, name, "", wanted, Claim("no track"))
    words = "this track" if check.measured is None else f"{check.measured:.3g}"
    return Fault(OTHER, frame, name, "", wanted, on(words, pair.shown, dated=False), (pair.track,))
