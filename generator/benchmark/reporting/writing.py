"""A report, from the folders that it reads to the files that it writes."""

import os
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

import orjson

from generator.base.arguments import type_checked
from generator.base.errors import InputError, OutputError
from generator.base.files import AnyPath, write_whole
from generator.base.outputs import FORCE
from generator.base.progress import Progress
from generator.base.spreadsheets import csv_text
from generator.base.version import __version__
from generator.benchmark.reporting.instances import Censor, read_instances
from generator.benchmark.reporting.outcomes import (
    STATUSES,
    Grader,
    Outcome,
    check_one_protocol,
    grade_all,
)
from generator.benchmark.reporting.page import report_page
from generator.benchmark.reporting.reaches import marked_untried
from generator.benchmark.reporting.reviews import PAGE, Which, replacing_reviews
from generator.benchmark.reporting.runs import (
    FORMAT,
    REPORT,
    REPORT_JSON,
    find_runs,
    is_report,
    left_out,
    strays,
)
from generator.benchmark.reporting.summary import COSTS, MEASURES, Json, Missing, summarise
from generator.benchmark.reporting.tables import markdown
from generator.formats.bundle import has_manifest
from generator.grading.bundles import METRICS
from generator.grading.filing import children

_ATTEMPT = ("agent", "run", "id", "task", "level", "status", "score", "made_in_ui", "reason")
_WORK = ("progress", *COSTS, "ending", "protocol", "tool", "computer_tool")


@dataclass(frozen=True)
class Report:
    """Only `strays` may name a seed, and none of the forms has it."""

    summary: Json
    outcomes: tuple[Outcome, ...]
    strays: tuple[Path, ...] = ()
    """Exports that belong to none of the bundles."""

    def as_dict(self) -> Json:
        """What `report --json` prints."""
        fields = (*_ATTEMPT, "checks", "metrics", "review", *_WORK, "trajectory")
        results = [{key: getattr(outcome, key) for key in fields} for outcome in self.outcomes]
        return {"format": FORMAT, "generator": __version__, **self.summary, "results": results}

    def as_markdown(self) -> str:
        return markdown(self.summary)

    def as_csv(self) -> str:
        """A row for each attempt."""
        rows = (
            {**vars(outcome), **outcome.metrics}
            | {"failed_checks": "; ".join(n for n, holds in outcome.checks.items() if not holds)}
            for outcome in self.outcomes
        )
        return csv_text([*_ATTEMPT, "failed_checks", *METRICS, *_WORK], rows)


@type_checked
def report(
    bundles: AnyPath,
    results: AnyPath,
    *,
    out: AnyPath | None = None,
    missing: Missing = "fail",
    reviews: Which = "none",
    user: str | int | None = None,
    workers: int = 1,
    force: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Grade `results`/AGENT/RUN/ID.zip against `bundles`, and compare the agents.

    A missing export counts as a fail, or with `missing="skip"` not at all. CVAT's log is applied
    where ID.csv lies beside an export, for `user` if given. With `out`, the report is written to
    that folder, and may be published. `reviews` adds pages that show gold, for "all" attempts or
    the "failed" ones. `progress` is told how many attempts are done, and of how many.
    """
    if workers < 1:
        raise InputError(f"workers: must be 1 or more, not {workers}")
    instances = read_instances(Path(bundles))
    censor = Censor(instances)
    runs = find_runs(Path(results), instances, censor)
    not_offered = {task: censor(why) for task, why in left_out(runs).items()}
    tried = {name for run in runs for name in run.files.exports}
    offered = [
        each
        for each in instances
        if each.task not in not_offered or not tried.isdisjoint(map(str.lower, each.names))
    ]
    folder = None if out is None else _checked_place(Path(out), Path(results), force)

    with replacing_reviews(folder, reviews, force) if folder else nullcontext() as pages:
        outcomes = grade_all(Grader(offered, runs, censor, user, pages), workers, progress)
        outcomes = marked_untried(outcomes)
        check_one_protocol(outcomes)
        summary = summarise(offered, outcomes, missing) | {"left_out": not_offered}
        made = Report(summary, tuple(outcomes), tuple(strays(runs, instances)))
        if folder:
            _write(made, folder)
    return made


def _checked_place(out: Path, results: Path, force: bool) -> Path:
    real = Path(os.path.realpath(out))
    if real.is_relative_to(root := os.path.realpath(results)) and real != Path(root, REPORT):
        cause = "is among the results, so it would pass for an agent or a run"
        raise InputError(f"{out}: {cause}; only {results / REPORT} may be")
    if any(map(has_manifest, real.parents)):
        raise InputError(f"{out}: is inside a bundle; choose another folder")
    if out.exists() and not out.is_dir():
        raise OutputError(f"{out}: exists and is not a report; choose a new or an empty folder")
    if out.exists() and children(out) and not (force or is_report(out)):
        raise OutputError(f"{out}: exists and is not a report; choose another folder, or {FORCE}")
    return out


def _write(made: Report, out: Path) -> None:
    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    write_whole(out / REPORT_JSON, orjson.dumps(made.as_dict(), option=options))
    write_whole(out / "attempts.csv", made.as_csv())
    write_whole(out / "summary.csv", _summary_csv(made.summary))
    write_whole(out / "report.md", made.as_markdown())
    write_whole(out / PAGE, report_page(made.summary, made.outcomes))


def _summary_csv(summary: Json) -> str:
    """A row for each agent, and for each of its levels, tasks and checks."""
    rows = []
    for name, agent in summary["agents"].items():
        parts = [
            agent,
            *(figures | {"level": level} for level, figures in agent["by_level"].items()),
            *(figures | {"task": task} for task, figures in agent["by_task"].items()),
            *(
                figures | {"task": task, "check": check}
                for task, checks in agent["by_check"].items()
                for check, figures in checks.items()
            ),
        ]
        rows += [{"agent": name, **part, **_ends(part)} for part in parts]
    estimates = [measure + end for measure in MEASURES for end in ("", "_low", "_high")]
    work = [f"mean_{name}" for name in ("progress", *COSTS)]
    columns = ["agent", "level", "task", "check", "attempts", *STATUSES, *estimates, *work]
    return csv_text(columns, rows)


def _ends(figures: Json) -> dict[str, float]:
    return {
        f"{measure}_{end}": value
        for measure in MEASURES
        for end, value in zip(
            ("low", "high"), figures.get(f"{measure}_interval") or (), strict=False
        )
    }
