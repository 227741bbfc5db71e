"""A reward for work that has not passed yet, made of the conditions' own credit.

A condition that the start fails is a goal, and counts by how much of the way it has come. One that
the start meets is a guard, and scales down what its check is worth by as much as it is harmed.
Work that looks guessed scales down the whole.
"""

from statistics import fmean

from generator.grading.attempt import Attempt
from generator.grading.task import Task

SHORT_OF_A_PASS = 0.99


def progress(task: Task, attempt: Attempt) -> float:
    start, gained, weights, kept = attempt.start, [], [], 0.0
    for check in task.checks:
        gains, guards = [], [1.0]
        for condition in check.conditions.values():
            before, now = (min(max(each.once(condition.credit), 0), 1) for each in (start, attempt))
            if before < 1 and not start.once(condition.find).passed:
                gains.append(max(now - before, 0) / (1 - before))
            elif now < before:
                guards.append(now / before)
        kept += check.weight / 100 * min(guards)
        if gains:
            gained.append(fmean(gains))
            weights.append(check.weight)
    kept *= min(attempt.once(condition.trust) for condition in task.conditions())
    return round(min(fmean(gained, weights) * kept, SHORT_OF_A_PASS), 4) if gained else 0.0
