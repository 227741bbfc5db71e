"""A report's figures as tables of text, which the terminal and Markdown both show."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from generator.base.tables import TextTable, markdown_text
from generator.benchmark.ladders import rung_of
from generator.benchmark.reporting.outcomes import STATUSES
from generator.benchmark.reporting.reaches import NOT_TRIED
from generator.benchmark.reporting.summary import COSTS, MEASURES, Json
from generator.servers.tools import TOOLS

_ALL_PAIRS = 6
"""With more agents, each is shown against the next alone. The JSON always has every pair."""
_AGENTS_ACROSS = 4


def main_tables(summary: Json) -> list[TextTable]:
    tables = [_agents(summary), _outcomes(summary), work_table(summary)]
    if summary["differences"]:
        tables.append(_differences(summary))
    tables += [ladder_table(summary, task) for task in summary["ladders"]]
    if len(levels := plain_levels(summary)) > 1:
        tables += _breakdown(summary, "level", levels)
    return [*tables, *_breakdown(summary, "task", summary["tasks"])]


def check_tables(summary: Json) -> Iterator[TextTable]:
    for agents in _across(summary):
        rows = [
            [f"{task}: {check}", *(fraction(a["by_check"][task][check]) for a in agents.values())]
            for task, checks in next(iter(agents.values()))["by_check"].items()
            for check in checks
        ]
        yield TextTable("Checks earned", ["check", *agents], rows)


def markdown(summary: Json) -> str:
    tables = [*main_tables(summary), *check_tables(summary)]
    blocks = [
        "# Report",
        *map(markdown_text, scope(summary)),
        *(table.markdown() for table in tables),
    ]
    return "\n\n".join(blocks) + "\n"


def scope(summary: Json) -> list[str]:
    """What the report is about, and then whatever limits its worth."""
    attempts = sum(agent["attempts"] for agent in summary["agents"].values())
    agents, tasks = counted(len(summary["agents"]), "agent"), counted(len(summary["tasks"]), "task")
    instances = counted(summary["instances"], "instance")
    tools = " and ".join(TOOLS[tool].title for tool in summary["tools"])
    where = f", in {tools} under protocol {summary['protocol']}" if tools else ""
    lines = [f"{agents} on {instances} of {tasks}{where}: {counted(attempts, 'attempt')}."]
    if guessable := len(summary["guessable"]):
        lines.append(
            f"Guessable seeds: {guessable:,} of {instances}. "
            "Anyone can generate their gold, so an agent may have known it."
        )
    if tools and (free := sum(each["without_protocol"] for each in summary["agents"].values())):
        lines.append(f"Made outside the protocol, so not comparable: {counted(free, 'attempt')}.")
    return lines + [f"Left out: {task}: {why}." for task, why in summary["left_out"].items()]


def work_table(summary: Json) -> TextTable:
    """Steps, tokens and time are known only of attempts that were made in a session."""
    rows = []
    for name, agent in summary["agents"].items():
        progress = "–"
        if ends := agent["mean_progress_interval"]:
            progress = "{:.2f} [{:.2f}, {:.2f}]".format(agent["mean_progress"], *ends)
        costs = ("–" if (c := agent[f"mean_{cost}"]) is None else f"{c:,.0f}" for cost in COSTS)
        tools = ", ".join(agent["computer_tools"]) or "–"
        rows.append([name, progress, *costs, str(agent["out_of_steps"]), tools])
    header = ["agent", "progress", *COSTS, "out of steps", "computer tool"]
    note = "Progress, from 0 to 1, is the share of the work that was done."
    if summary["protocol"] is None:
        return TextTable("Progress", header[:2], [row[:2] for row in rows], [note])
    note += " Steps, tokens and seconds are means for one attempt."
    return TextTable("Progress and cost", header, rows, [note])


def ladder_table(summary: Json, task: str) -> TextTable:
    rows = [
        [
            name,
            _reach(ladder["reach"], *ladder["reach_interval"]),
            *(fraction(at) if at["attempts"] else NOT_TRIED for at in ladder["by_rung"].values()),
        ]
        for name, agent in summary["agents"].items()
        for ladder in [agent["ladders"][task]]
    ]
    header = ["agent", "reach", *(f"rung {rung}" for rung in summary["ladders"][task])]
    note = "Reach is the rung at which an agent passes half the time, with its 95% interval."
    return TextTable(f"Reach on {task}", header, rows, [note])


def plain_levels(summary: Json) -> list[str]:
    """Rungs are left out, since those of two ladders have nothing in common."""
    return [level for level in summary["levels"] if not rung_of(level)]


def _reach(rung: float | None, low: float | None, high: float | None) -> str:
    if low and high:
        ends = f"{low:.1f} to {high:.1f}"
    else:
        ends = f"at least {low:.1f}" if low else f"at most {high:.1f}" if high else "any rung"
    return f"{rung:.1f} [{ends}]" if rung else ends if low or high else "–"


def interval_note(summary: Json) -> str:
    units = sorted({agent["grouped_by"] for agent in summary["agents"].values()}, reverse=True)
    return f"In brackets are 95% intervals, whose unit is the {' or '.join(units)}."


def repeat_note(k: int) -> str:
    return f"pass@{k}: at least one of {k} runs passes an instance. pass^{k}: all {k} pass it."


def outcome_notes(summary: Json) -> list[str]:
    notes = [
        "A missing export counts as a fail with score 0."
        if summary["missing_exports"] == "fail"
        else "A missing export is left out of every rate and score.",
        "Rejected work and unreadable exports count as fails with score 0.",
    ]
    if pending := sum(agent["pending"] for agent in summary["agents"].values()):
        notes.append(f"Missing because `run` has not finished them, and not counted: {pending:,}.")
    if untried := sum(agent["not_tried"] for agent in summary["agents"].values()):
        notes.append(f"Not tried, as `run` left a ladder, and not counted: {untried:,}.")
    if unchecked := sum(agent["ui_not_checked"] for agent in summary["agents"].values()):
        notes.append(f"Without an event log, so not known to be made in the UI: {unchecked:,}.")
    return notes


def difference_note(summary: Json) -> str:
    note = "Paired by instance. An interval that includes 0 does not show which agent is better."
    several = " The intervals are not widened for the number of pairs."
    return note + (several if len(summary["differences"]) > 1 else "")


def shown_differences(summary: Json) -> list[Json]:
    neighbours = set(pairwise(summary["agents"]))
    few = len(summary["agents"]) <= _ALL_PAIRS
    return [d for d in summary["differences"] if few or (d["first"], d["second"]) in neighbours]


def common_k(summary: Json) -> int:
    """The most runs that every agent has a figure for."""
    known = [set(agent["pass_at_k"]) for agent in summary["agents"].values() if agent["attempts"]]
    return max(map(int, set.intersection(*known))) if known else 1


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def fraction(figures: Json) -> str:
    return f"{figures['passed']}/{figures['attempts']}"


def value(figures: Json, measure: str, signed: bool = False) -> str:
    """A rate is in percent, and a difference of rates in percentage points."""
    if figures[measure] is None:
        return "–"
    unit = "%" if measure == "pass_rate" and not signed else ""
    return _number(figures[measure], measure, signed) + unit


def interval(figures: Json, measure: str, signed: bool = False) -> str:
    if (ends := figures[f"{measure}_interval"]) is None:
        return ""
    return "[{}, {}]".format(*(_number(end, measure, signed) for end in ends))


def repeat_value(agent: Json, key: str, k: int) -> str:
    return f"{agent[key][str(k)]['value']:.1%}" if agent[key] else "–"


def _number(figure: float, measure: str, signed: bool) -> str:
    return format(figure * 100 / MEASURES[measure], "+z.1f" if signed else ".1f")


def _estimates(figures: Json, signed: bool = False) -> list[str]:
    return [f"{value(figures, m, signed)} {interval(figures, m, signed)}".strip() for m in MEASURES]


def _agents(summary: Json) -> TextTable:
    k = common_k(summary)
    repeats = {"pass_at_k": f"pass@{k}", "pass_hat_k": f"pass^{k}"} if k > 1 else {}
    rows = [
        [
            name,
            str(agent["runs"]),
            *_estimates(agent),
            *(repeat_value(agent, r, k) for r in repeats),
        ]
        for name, agent in summary["agents"].items()
    ]
    header = ["agent", "runs", "pass rate", "mean score", *repeats.values()]
    notes = [interval_note(summary), *([repeat_note(k)] if repeats else [])]
    return TextTable("Agents", header, rows, notes)


def _outcomes(summary: Json) -> TextTable:
    columns = ["attempts", *STATUSES]
    rows = [[name, *(str(a[key]) for key in columns)] for name, a in summary["agents"].items()]
    return TextTable("Outcomes", ["agent", *columns], rows, outcome_notes(summary))


def _differences(summary: Json) -> TextTable:
    rows = [
        [
            f"{pair['first']} - {pair['second']}",
            *_estimates(pair, signed=True),
            "{tasks_won}-{tasks_tied}-{tasks_lost}".format_map(pair),
        ]
        for pair in shown_differences(summary)
    ]
    header = ["pair", "pass rate, points", "mean score", "tasks won-tied-lost"]
    return TextTable("Differences", header, rows, [difference_note(summary)])


def _breakdown(summary: Json, by: str, parts: Sequence[str]) -> Iterator[TextTable]:
    def cell(figures: Json) -> str:
        return f"{fraction(figures)} ({value(figures, 'mean_score')})"

    for agents in _across(summary):
        rows = [[part, *(cell(a[f"by_{by}"][part]) for a in agents.values())] for part in parts]
        yield TextTable(f"Passes (and mean score) by {by}", [by, *agents], rows)


def _across(summary: Json) -> Iterator[Json]:
    """The agents, in lots that fit side by side."""
    agents = list(summary["agents"].items())
    for first in range(0, len(agents), _AGENTS_ACROSS):
        yield dict(agents[first : first + _AGENTS_ACROSS])
