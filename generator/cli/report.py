"""`python -m generator report BUNDLES RESULTS`"""

import argparse
import json
import os
import sys
from pathlib import Path
from typing import get_args

from generator.base.errors import InputError
from generator.base.text import printable
from generator.benchmark.reporting import tables
from generator.benchmark.reporting.reviews import PAGE, Which
from generator.benchmark.reporting.summary import Missing
from generator.benchmark.reporting.writing import Report, report
from generator.cli.options import add_force
from generator.cli.progress import progress_bar

_MOST_LISTED = 5


def main(argv: list[str]) -> int:
    options = vars(_parser().parse_args(argv))
    as_json = options.pop("json")
    with progress_bar("attempts") as progress:
        made = report(**options, progress=progress)

    if as_json:
        print(json.dumps(made.as_dict(), indent=2))
    else:
        show(made, options["out"])
    _warn(made)
    if unjudged := [outcome for outcome in made.outcomes if outcome.bad_log]:
        first, count = unjudged[0], f"{len(unjudged)} of {len(made.outcomes)}"
        raise InputError(
            f"{first.agent}, run {first.run}: {first.reason} "
            f"(logs that cannot be used, counted as 0: {count})"
        )
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m generator report",
        description="Grade RESULTS/AGENT/RUN/ID.zip for every bundle, and compare the agents. "
        "CVAT's event log is applied where ID.csv lies beside an export.",
        epilog="Exits 0 once the report is made, whatever the scores, and 2 on input that cannot "
        "be used.",
    )
    add = parser.add_argument
    add("bundles", type=Path, metavar="BUNDLES", help="a folder of bundles")
    add("results", type=Path, metavar="RESULTS", help="a folder with a folder for each agent")
    add("--out", type=Path, metavar="FOLDER", help="also write HTML, JSON, CSV and Markdown here")
    add("--json", action="store_true", help="print JSON in place of the tables")
    add(
        "--missing",
        choices=get_args(Missing),
        default="fail",
        help="count a missing export as a fail (the default), or leave it out",
    )
    add_reviews(parser)
    add("--user", help="the annotator's name or id in the logs, if others edited too")
    add("--workers", type=int, default=_cores(), metavar="N", help="processes (default: each core)")
    add_force(parser)
    return parser


def add_reviews(parser: argparse.ArgumentParser) -> None:
    text = "which attempts get pages in the report's reviews/; those show gold (default: none)"
    parser.add_argument("--reviews", choices=get_args(Which), default="none", help=text)


def _cores() -> int:
    """On a cluster, a job may use fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def show(made: Report, out: Path | None) -> None:
    print(*map(printable, tables.scope(made.summary)), sep="\n")
    for table in tables.main_tables(made.summary):
        print()
        table.print()
    if out is not None:
        print(f"\n{printable(out / PAGE)}")


def _warn(made: Report) -> None:
    unreadable = [
        f"{outcome.agent}, run {outcome.run}: {outcome.reason}"
        for outcome in made.outcomes
        if outcome.status == "unreadable" and not outcome.bad_log
    ]
    strays = [f"{path}: is the export of no bundle, and is left out" for path in made.strays]
    for notes in (unreadable, strays):
        for note in notes[:_MOST_LISTED]:
            print(printable(f"note: {note}"), file=sys.stderr)
        if len(notes) > _MOST_LISTED:
            print(f"note: and {len(notes) - _MOST_LISTED:,} more of those", file=sys.stderr)
