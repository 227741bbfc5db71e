"""What a report says of ladders."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from generator.benchmark.ladders import climbed, reach, rung_of
from generator.benchmark.reporting.outcomes import Outcome

NOT_TRIED = "not tried"


def marked_untried(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """A rung that `run` did not climb to is not waiting to be finished."""
    rungs, passed = defaultdict(set), defaultdict(set)
    for each in outcomes:
        if rung := rung_of(each.level):
            rungs[each.agent, each.task].add(rung)
            passed[each.agent, each.task].update([rung] if each.status == "passed" else [])
    beyond = {
        (*ladder, f"rung{rung}")
        for ladder, own in rungs.items()
        for rung in own.difference(climbed(own, passed[ladder]))
    }
    return [
        replace(each, reason=NOT_TRIED)
        if each.is_pending and (each.agent, each.task, each.level) in beyond
        else each
        for each in outcomes
    ]


def ladder_figures(rungs: Sequence[int], counted: Sequence[Outcome]) -> dict[str, Any]:
    """One agent's attempts at one ladder. Runs of one instance are alike, and count as one."""
    tries: dict[int, dict[str, list[bool]]] = {rung: defaultdict(list) for rung in rungs}
    for each in counted:
        if rung := rung_of(each.level):
            tries[rung][each.id].append(each.status == "passed")
    shares = {rung: [sum(own) / len(own) for own in at.values()] for rung, at in tries.items()}
    value, *interval = reach(shares)
    by_rung = {
        str(rung): {
            "attempts": sum(map(len, at.values())),
            "passed": sum(map(sum, at.values())),
        }
        for rung, at in tries.items()
    }
    return {"reach": value, "reach_interval": interval, "by_rung": by_rung}
