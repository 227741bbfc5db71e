"""A report's figures, as the plain data that `report --json` prints and every other form shows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from generator.base.arrays import Bools, Floats, Ints
from generator.benchmark.ladders import rung_of
from generator.benchmark.reporting.instances import TaskInstance
from generator.benchmark.reporting.outcomes import STATUSES, Outcome
from generator.benchmark.reporting.reaches import NOT_TRIED, ladder_figures
from generator.benchmark.reporting.statistics import all_drawn, bounded_mean
from generator.scene.composing import LEVELS

Json = dict[str, Any]
Missing = Literal["fail", "skip"]
MEASURES = {"pass_rate": 1, "mean_score": 100}
"""Each with its highest value."""
COSTS = ("steps", "tokens", "seconds")
EVERY_K = 16
"""Beyond it, only powers of two and the number of runs get a figure."""
_T = TypeVar("_T")


class _Tally(NamedTuple):
    """One agent's counted attempts. Each array has a value for each instance."""

    attempts: Ints
    passes: Ints
    points: Ints

    def means(self, among: Bools) -> dict[str, Floats]:
        sums = {"pass_rate": self.passes, "mean_score": self.points}
        return {measure: sums[measure][among] / self.attempts[among] for measure in MEASURES}


def summarise(
    instances: Sequence[TaskInstance], outcomes: Sequence[Outcome], missing: Missing
) -> Json:
    """Agents come best first, so that a difference is mostly the first one's lead."""
    numbers = {instance.id: number for number, instance in enumerate(instances)}
    tasks = np.unique([instance.task for instance in instances], return_inverse=True)[1]
    by_task = split(instances, lambda instance: instance.task)
    levels = sorted({instance.level for instance in instances}, key=_level_order)
    ladders = {
        task: rungs
        for task in sorted(by_task)
        if (rungs := sorted({rung for each in by_task[task] if (rung := rung_of(each.level))}))
    }

    agents, tallies = {}, {}
    for agent, own in split(outcomes, lambda outcome: outcome.agent).items():
        tallies[agent] = tally = _tally(_counted(own, missing), numbers)
        at_task = split(own, lambda outcome: outcome.task)
        at_level = split(own, lambda outcome: outcome.level)
        agents[agent] = {
            "runs": (runs := len({outcome.run for outcome in own})),
            **_figures(own, missing),
            "pending": sum(each.is_pending and each.reason != NOT_TRIED for each in own),
            "not_tried": sum(each.reason == NOT_TRIED for each in own),
            "out_of_steps": sum(each.ending in ("budget", "limit") for each in own),
            "without_protocol": sum(o.status != "missing" and o.protocol is None for o in own),
            "computer_tools": _noted(own, "computer_tool"),
            **_repeats(tally, tasks, runs),
            "by_task": {task: _figures(at_task[task], missing) for task in sorted(by_task)},
            "by_level": {level: _figures(at_level[level], missing) for level in levels},
            "by_check": {
                task: _checks(by_task[task], _counted(at_task[task], missing))
                for task in sorted(by_task)
            },
            "ladders": {
                task: ladder_figures(rungs, _counted(at_task[task], missing))
                for task, rungs in ladders.items()
            },
        }
    ranked = sorted(agents, key=lambda name: [-(agents[name][m] or 0) for m in MEASURES])
    return {
        "missing_exports": missing,
        "instances": len(instances),
        "guessable": [each.id for each in instances if each.is_guessable],
        "protocol": next(iter(_noted(outcomes, "protocol")), None),
        "tools": _noted(outcomes, "tool"),
        "levels": levels,
        "ladders": ladders,
        "tasks": {
            task: {"version": by_task[task][0].version, "instances": len(by_task[task])}
            for task in sorted(by_task)
        },
        "agents": {name: agents[name] for name in ranked},
        "differences": [
            {"first": first, "second": second} | _difference(tallies[first], tallies[second], tasks)
            for first, second in combinations(ranked, 2)
        ],
    }


def _figures(outcomes: Sequence[Outcome], missing: Missing) -> Json:
    counted, statuses = _counted(outcomes, missing), Counter(each.status for each in outcomes)
    name, groups = _coarsest(
        task=[each.task for each in counted],
        instance=[each.id for each in counted],
        attempt=range(len(counted)),
    )
    figures: Json = {"attempts": len(counted), **{status: statuses[status] for status in STATUSES}}
    figures["ui_not_checked"] = sum(
        each.status in ("passed", "failed") and each.made_in_ui is None for each in counted
    )
    figures |= _stated("pass_rate", [each.status == "passed" for each in counted], groups, 0, 1)
    figures |= _stated("mean_score", [each.score for each in counted], groups, 0, 100)
    figures |= _stated("mean_progress", [each.progress for each in counted], groups, 0, 1)
    for cost in COSTS:
        spent = [amount for each in counted if (amount := getattr(each, cost)) is not None]
        figures[f"mean_{cost}"] = sum(spent) / len(spent) if spent else None
    return figures | {"grouped_by": name}


def _noted(outcomes: Sequence[Outcome], name: str) -> list[Any]:
    return sorted({getattr(each, name) for each in outcomes} - {None})


def _repeats(tally: _Tally, tasks: Ints, runs: int) -> Json:
    """An instance counts towards each k for which it has enough attempts."""
    doubling = (2**power for power in range(runs.bit_length()))
    figures: Json = {"pass_at_k": {}, "pass_hat_k": {}}
    for k in sorted({*range(1, min(runs, EVERY_K) + 1), *doubling, runs}):
        if not (enough := tally.attempts >= k).any():
            break
        attempts, passes = tally.attempts[enough], tally.passes[enough]
        _, groups = _coarsest(task=tasks[enough], instance=range(len(attempts)))
        chances = {
            "pass_at_k": 1 - all_drawn(attempts - passes, attempts, k),
            "pass_hat_k": all_drawn(passes, attempts, k),
        }
        for key, values in chances.items():
            mean, *interval = bounded_mean(values, groups, 0, 1)
            figures[key][str(k)] = {"value": mean, "interval": interval, "instances": len(values)}
    return figures


def _difference(first: _Tally, second: _Tally, tasks: Ints) -> Json:
    """Instance by instance, on those that both have attempts at."""
    both = (first.attempts > 0) & (second.attempts > 0)
    name, groups = _coarsest(task=tasks[both], instance=range(int(both.sum())))
    ours, theirs = first.means(both), second.means(both)
    figures: Json = {"instances": len(groups)}
    for measure, most in MEASURES.items():
        figures |= _stated(measure, ours[measure] - theirs[measure], groups, -most, most)
    sums = np.bincount(tasks[both], ours["pass_rate"] - theirs["pass_rate"])
    signs = np.sign(sums[np.unique(tasks[both])].round(9)).tolist()
    counts = {"tasks_won": 1, "tasks_tied": 0, "tasks_lost": -1}
    return figures | {key: signs.count(sign) for key, sign in counts.items()} | {"grouped_by": name}


def _checks(instances: Sequence[TaskInstance], counted: Sequence[Outcome]) -> Json:
    """A level may have checks of its own, so a check counts the attempts that faced it."""
    names_at = {instance.level: [name for name, _ in instance.checks] for instance in instances}
    faced = Counter(name for outcome in counted for name in names_at[outcome.level])
    earned = Counter(name for each in counted for name, holds in each.checks.items() if holds)
    return {
        name: {
            "attempts": faced[name],
            "passed": earned[name],
            "pass_rate": earned[name] / faced[name] if faced[name] else None,
        }
        for level in sorted(names_at, key=_level_order)
        for name in names_at[level]
    }


def _tally(counted: Sequence[Outcome], numbers: dict[str, int]) -> _Tally:
    sums = np.zeros((3, len(numbers)), np.int64)
    for outcome in counted:
        sums[:, numbers[outcome.id]] += 1, outcome.status == "passed", outcome.score
    return _Tally(*sums)


def _counted(outcomes: Sequence[Outcome], missing: Missing) -> list[Outcome]:
    return [
        each
        for each in outcomes
        if each.status != "missing" or (missing == "fail" and not each.is_pending)
    ]


def _coarsest(**groupings: Any) -> tuple[str, Ints]:
    """The first grouping with several groups: within one task, it is the instances that vary."""
    for name, keys in groupings.items():  # noqa: B007
        found, groups = np.unique(keys, return_inverse=True)
        if len(found) > 1:
            break
    return name, groups


def _stated(measure: str, values: ArrayLike, groups: Ints, least: float, most: float) -> Json:
    if not len(groups):
        return {measure: None, f"{measure}_interval": None}
    mean, *interval = bounded_mean(np.asarray(values, np.float64), groups, least, most)
    return {measure: mean, f"{measure}_interval": interval}


def split(items: Iterable[_T], key: Callable[[_T], str]) -> dict[str, list[_T]]:
    parts = defaultdict(list)
    for item in items:
        parts[key(item)].append(item)
    return parts


def _level_order(level: str) -> tuple[int, int, str]:
    return LEVELS.index(level) if level in LEVELS else len(LEVELS), rung_of(level) or 0, level
