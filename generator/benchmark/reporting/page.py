"""The report as one HTML page. Its plots are SVG, and it has no script."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from generator.benchmark.reporting import tables
from generator.benchmark.reporting.outcomes import STATUSES, Outcome
from generator.benchmark.reporting.rendering import rendered
from generator.benchmark.reporting.summary import EVERY_K, MEASURES, Json, split

_COLOURS = 7
"""So many agents get a colour of their own, and a line in the plots of repeated runs."""


class Axis(NamedTuple):
    """Ticks have a value and a label."""

    least: float
    most: float
    ticks: list[tuple[float, str]]

    def share(self, value: float) -> float:
        return (value - self.least) / (self.most - self.least)

    def percent(self, value: float) -> str:
        return f"{self.share(value):.2%}"


def report_page(summary: Json, outcomes: Sequence[Outcome]) -> str:
    pairs = tables.shown_differences(summary)
    attempts = {
        task: {
            id: split(at_instance, lambda outcome: outcome.agent)
            for id, at_instance in split(at_task, lambda outcome: outcome.id).items()
        }
        for task, at_task in split(outcomes, lambda outcome: outcome.task).items()
    }
    return rendered(
        "report.html",
        summary=summary,
        text=tables,
        statuses=STATUSES,
        colours={name: n + 1 for n, name in enumerate(list(summary["agents"])[:_COLOURS])},
        axes={measure: _whole_axis(measure) for measure in MEASURES},
        pairs=pairs,
        pair_axes={measure: _difference_axis(pairs, measure) for measure in MEASURES},
        k_axis=_k_axis(summary),
        token_axis=_token_axis(summary),
        rung_axes={task: _rung_axis(rungs) for task, rungs in summary["ladders"].items()},
        attempts=attempts,
        guessable=set(summary["guessable"]),
        has_reviews=any(outcome.review or outcome.trajectory for outcome in outcomes),
    )


def _whole_axis(measure: str) -> Axis:
    most, unit = MEASURES[measure], "%" if measure == "pass_rate" else ""
    return Axis(0, most, [(most * n / 100, f"{n}{unit}") for n in range(0, 101, 25)])


def _difference_axis(pairs: Sequence[Json], measure: str) -> Axis:
    """Round figures that take in 0 and every interval."""
    point = MEASURES[measure] / 100
    ends = [0, *(end / point for pair in pairs for end in pair[f"{measure}_interval"] or ())]
    step = next(step for step in (1, 2, 5, 10, 20, 50) if max(ends) - min(ends) <= 4 * step)
    first, last = math.floor(min(ends) / step), max(math.ceil(max(ends) / step), 1)
    marks = range(first * step, last * step + 1, step)
    ticks = [(n * point, f"{n:+}".replace("-", "−") if n else "0") for n in marks]
    return Axis(ticks[0][0], ticks[-1][0], ticks)


def _k_axis(summary: Json) -> tuple[Axis, dict[str, float]] | None:
    """The axis, and the place on it of each k that has a figure. Many runs make it logarithmic."""
    ks = sorted({int(k) for agent in summary["agents"].values() for k in agent["pass_at_k"]})
    if len(ks) < 2:
        return None
    is_even = ks[-1] <= EVERY_K
    places = {str(k): k if is_even else math.log2(k) for k in ks}
    ticks = [(places[str(k)], str(k)) for k in ks if is_even or k.bit_count() == 1]
    return Axis(places["1"], places[str(ks[-1])], ticks), places


def _rung_axis(rungs: Sequence[int]) -> Axis:
    return Axis(rungs[0] - 0.5, rungs[-1] + 0.5, [(rung, str(rung)) for rung in rungs])


def _token_axis(summary: Json) -> tuple[Axis, dict[str, float]] | None:
    """A logarithmic axis, and the place on it of each agent that has used tokens."""
    places = {
        name: math.log10(agent["mean_tokens"])
        for name, agent in summary["agents"].items()
        if agent["mean_tokens"]
    }
    if not places:
        return None
    first, last = math.ceil(min(places.values())) - 1, math.floor(max(places.values())) + 1
    powers = range(max(first, 0), last + 1)
    ticks = [(float(n), f"{10 ** (n % 3)}{' kMGT'[min(n // 3, 4)]}".strip()) for n in powers]
    return Axis(powers[0], last, ticks), places
