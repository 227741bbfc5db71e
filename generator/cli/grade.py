"""`python -m generator grade BUNDLE EXPORT`, or a folder of each."""

import argparse
import json
import textwrap
from dataclasses import fields, replace
from glob import escape
from pathlib import Path

from rich.console import Console
from rich.text import Text

from generator.base.errors import InputError
from generator.base.files import as_utf8, write_whole
from generator.base.outputs import check_not_input, check_private, check_replaceable
from generator.base.tables import TextTable
from generator.base.text import printable
from generator.cli.options import add_export_options, add_force, add_log_options
from generator.cli.progress import progress_bar
from generator.formats.bundle import Bundle, has_manifest
from generator.formats.bundle_ids import id_of
from generator.grading.bundles import GradeOptions, graded_task, read_and_grade
from generator.grading.feedback import Feedback, feedback_on
from generator.grading.filing import log_beside
from generator.grading.folder_grader import FolderGrader
from generator.grading.folders import Result, Results, by_id, grade_all
from generator.grading.verdict import Verdict


def main(argv: list[str]) -> int:
    options = _parser().parse_args(argv)
    bundle, export = options.bundle, options.export
    how = GradeOptions(
        **{field.name: getattr(options, field.name) for field in fields(GradeOptions)}
    )
    if options.csv is not None:
        check_private(options.csv)
        check_replaceable(options.csv, options.force)
        # Scores saved under the name of a log would replace it.
        logs = filter(
            None, map(log_beside, options.csv.parent.glob(f"{escape(options.csv.stem)}.*"))
        )
        check_not_input(options.csv, [export, options.events, *logs])

    if many := bundle.is_dir() and not has_manifest(bundle) and export.is_dir():
        with progress_bar("bundles") as progress:
            results = grade_all(bundle, FolderGrader.at(export, how), options.feedback, progress)
    else:
        results = Results((_one(options, how),))

    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    verdict = None if many else results.results[0].verdict
    if options.feedback and options.json:
        told = [_told(result) for result in results.results]
        print(json.dumps(told if many else told[0], indent=2))
    elif options.feedback:
        for result in results.results:
            _show_feedback(console, result)
    elif options.json:
        print(json.dumps((verdict or results).as_dict(), indent=2))
    elif verdict:
        _show_verdict(console, verdict)
    else:
        _show_results(console, results)
    if options.csv is not None:
        write_whole(options.csv, results.as_csv(), options.force)
    if unjudged := [result for result in results.results if result.bad_log]:
        count = f"{len(unjudged)} of {len(results.results)}"
        raise InputError(f"{unjudged[0].error} (logs that cannot be used, counted as 0: {count})")
    return 0 if results.passed else 1


def _one(options: argparse.Namespace, how: GradeOptions) -> Result:
    bundle = Bundle.open(options.bundle)
    work, verdict = read_and_grade(bundle, options.export, how)
    result = Result(
        as_utf8(options.bundle.resolve().name), verdict.task, verdict.difficulty, verdict
    )
    result = replace(result, id=id_of(bundle), task_version=verdict.task_version)
    if options.feedback:
        told = feedback_on(graded_task(bundle), bundle.gold, bundle.start, work, verdict)
        result = replace(result, feedback=told)
    return by_id(result) if options.export.stem == result.id else result


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m generator grade",
        description="Grade an export against a bundle's checks. Given a folder of bundles and a "
        "folder of exports named by their IDs or as they are, grade them all.",
        epilog="Exits 0 on a pass, 1 on a fail, and 2 on input that cannot be used.",
    )
    add = parser.add_argument
    add("bundle", type=Path, metavar="BUNDLE", help="a bundle, or a folder of bundles")
    add("export", type=Path, metavar="EXPORT", help="a CVAT, Label Studio or MOT file, or a folder")
    add_log_options(parser)
    add_export_options(parser)
    add("--feedback", action="store_true", help="tell a trainee what to mend, and show no gold")
    add("--json", action="store_true", help="print JSON in place of the report")
    add("--csv", type=_csv_path, metavar="FILE.csv", help="also write a row for each bundle")
    add_force(parser)
    return parser


def _csv_path(text: str) -> Path:
    # A slip in the order of the arguments must not overwrite an export.
    if not text.lower().endswith(".csv"):
        raise argparse.ArgumentTypeError(f"{text} does not end in .csv")
    return Path(text)


def _mark(passed: bool) -> Text:
    return Text("PASS", "bold green") if passed else Text("FAIL", "bold red")


def _show_verdict(console: Console, verdict: Verdict) -> None:
    figures = f"{verdict.score}/100, progress {verdict.progress:.2f}"
    console.print(printable(f"{verdict.task}:"), _mark(verdict.passed), figures)
    if verdict.rejected:
        console.print(printable(f"rejected: {verdict.rejected}"))
    width = max(len(check.name) for check in verdict.checks)
    for check in verdict.checks:
        points = f"{check.weight * check.passed:>3}/{check.weight:<3}"
        told = printable(f"{check.name:{width}}  {check.message}")
        console.print(" ", _mark(check.passed), points, told)
    console.print("  ".join(f"{name} {value:.3f}" for name, value in verdict.metrics.items()))
    in_ui = {True: "yes", False: "no", None: "not checked"}[verdict.made_in_ui]
    console.print(f"made in the UI: {in_ui}")
    if verdict.task_version is not None:
        console.print(f"task version: {verdict.task_version}")
    for note in verdict.notes:
        console.print(printable(f"note: {note}"))


def _told(result: Result) -> dict[str, object]:
    told = result.feedback or Feedback(result.task, 0, False, ())
    return {"id": result.id, **told.as_dict(), "error": result.error}


def _show_feedback(console: Console, result: Result) -> None:
    name = printable(f"{result.id or result.task}:")
    console.print(name, _mark(result.passed), f"{result.score}/100")
    if result.error:
        console.print(printable(f"  Not graded: {result.error}"))
    for mistake in result.feedback.mistakes if result.feedback else ():
        console.print(Text(f"  {printable(mistake.what)}", "bold"))
        console.print(textwrap.indent(textwrap.fill(mistake.remedy, 76), "    "))


def _show_results(console: Console, results: Results) -> None:
    summary = results.as_dict()
    groups = [
        *((name, row["difficulty"], row) for name, row in summary["by_task"].items()),
        *(("all tasks", level, row) for level, row in summary["by_difficulty"].items()),
        ("all tasks", "all", summary["overall"]),
    ]
    figures = "{passed}/{count}", "{pass_rate:.0%}", "{mean_score:.1f}", "{mean_progress:.2f}"
    rows = [
        [name, str(level or "-"), *(f.format_map(row) for f in figures)]
        for name, level, row in groups
    ]
    titles = ["task", "difficulty", "passed", "pass rate", "mean score", "mean progress"]
    TextTable("", titles, rows).print()
    if not results.passed:
        console.print()
    for result in results.results:
        if not result.passed:
            console.print(printable(f"{result.bundle} ({result.score}): {result.reason}"))
            for note in result.verdict.notes if result.verdict else ():
                console.print(printable(f"  note: {note}"))
