"""Putting the rules that all tasks share into a task's checks."""

from collections.abc import Callable

from generator.grading.conditions.base import Condition
from generator.grading.conditions.check import RULES
from generator.grading.task import Task
from generator.grading.wording import Wording


def with_rules(task: Task, words: Wording, is_fair: Callable[[str, Condition], bool]) -> Task:
    """The task as a new bundle holds it. What `is_fair` refuses is left as it was written."""
    written = [check.conditions for check in task.checks]
    held = [dict(conditions) for conditions in written]

    def hold(key: str, places: list[int], *options: Condition) -> None:
        fair = next((condition for condition in options if is_fair(key, condition)), None)
        if fair is not None:
            for place in places:
                held[place][key] = fair

    for place, conditions in enumerate(written):
        for key, condition in conditions.items():
            if (completed := condition.completed(words)) is not condition:
                hold(key, [place], completed)
    for key, rule in RULES.items():
        is_settled = key in task.waives or any(key in conditions for conditions in written)
        if is_settled or (default := rule.by_default(words.limits)) is None:
            continue
        related = (
            place
            for place, conditions in enumerate(written)
            for condition in conditions.values()
            if any(limit.topic in rule.beside for limit in condition.limits(words.reference))
        )
        places = [*range(len(held))] if rule.in_every_check else [next(related, 0)]
        hold(key, places, default.completed(words), default)
    checks = (check.model_copy(update=own) for check, own in zip(task.checks, held, strict=True))
    return task.model_copy(update={"checks": tuple(checks)})
