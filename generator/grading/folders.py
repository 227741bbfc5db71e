"""Grade a folder of results against a folder of bundles, and sum them up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from generator.base.arguments import type_checked
from generator.base.errors import InputError
from generator.base.files import AnyPath
from generator.base.spreadsheets import csv_text
from generator.formats.bundle import Bundle, has_manifest
from generator.formats.bundle_ids import id_of, names_of
from generator.formats.cvat.event_log import EventLogError
from generator.grading.bundles import METRICS, read_and_grade, task_of
from generator.grading.feedback import Feedback, feedback_on
from generator.grading.filing import Filed, children, export_and_log
from generator.grading.verdict import Verdict

_FIRST_COLUMNS = ("bundle", "task", "difficulty", "score", "passed", "made_in_ui", "reason")


@dataclass(frozen=True)
class Result:
    """One bundle's outcome. Without a verdict it scores 0, and `error` says why."""

    bundle: str
    """Its folder's name; or, where exports are named by ID, its ID, which tells no seed."""
    task: str
    difficulty: int | None
    verdict: Verdict | None = None
    error: str | None = None
    bad_log: bool = False
    """The error lies in the event log or the user's name, so the 0 says nothing of the work."""
    id: str | None = None
    task_version: int | None = None
    feedback: Feedback | None = None
    """Only if it was asked for."""

    @property
    def score(self) -> int:
        return 0 if self.verdict is None else self.verdict.score

    @property
    def passed(self) -> bool:
        return self.verdict is not None and self.verdict.passed

    @property
    def reason(self) -> str:
        """The first thing to fix."""
        if self.verdict is None:
            return self.error or ""
        failed = (f"{c.name}: {c.message}" for c in self.verdict.checks if not c.passed)
        return self.verdict.rejected or next(failed, "")


@dataclass(frozen=True)
class Results:
    results: tuple[Result, ...]

    @property
    def passed(self) -> bool:
        return all(result.passed for result in self.results)

    def as_dict(self) -> dict[str, Any]:
        """What `grade --json` prints for a folder."""
        tasks: dict[str, list[Result]] = {}
        levels: dict[int, list[Result]] = {}
        for result in self.results:
            tasks.setdefault(result.task, []).append(result)
            if result.difficulty is not None:
                levels.setdefault(result.difficulty, []).append(result)
        return {
            "overall": _summary(self.results),
            "by_task": {
                name: {"difficulty": _shared_difficulty(group), **_summary(group)}
                for name, group in tasks.items()
            },
            "by_difficulty": {str(level): _summary(levels[level]) for level in sorted(levels)},
            "results": [
                {**_row(result), "verdict": result.verdict and result.verdict.as_dict()}
                for result in self.results
            ],
        }

    def as_csv(self) -> str:
        """A row for each bundle."""
        rows = [
            _row(result) | dict(result.verdict.metrics if result.verdict else {})
            for result in self.results
        ]
        return csv_text([*_FIRST_COLUMNS, *METRICS, "id", "task_version"], rows)


@type_checked
def grade_folder(
    bundles: AnyPath,
    exports: AnyPath,
    *,
    events: AnyPath | None = None,
    user: str | int | None = None,
    zero_based: bool = False,
    feedback: bool = False,
) -> Results:
    """Grade each task in `bundles` by the export named by its ID, or as its folder is.

    `events` is a folder with CVAT's log for each, such as swap_seq-7.csv for swap_seq-7.zip.
    With `feedback`, each result that has a verdict also has what a trainee may be told.
    """
    if events is None and user is not None:
        raise InputError("a user is looked up in CVAT's event logs; give them with --events")
    folders = [path for path in children(bundles) if has_manifest(path)]
    files, logs = Filed.at(exports), None if events is None else Filed.at(events)
    results = (_result(folder, files, logs, user, zero_based, feedback) for folder in folders)
    if not (found := [result for result in results if result is not None]):
        raise InputError(f"{bundles}: neither a bundle nor a folder that holds bundles of tasks")
    if any(result.id and result.id.lower() in files.exports for result in found):
        found = sorted(map(by_id, found), key=lambda result: result.bundle)
    return Results(tuple(found))


def by_id(result: Result) -> Result:
    return replace(result, bundle=result.id or result.bundle)


def _result(
    folder: Path,
    exports: Filed,
    logs: Filed | None,
    user: str | int | None,
    zero_based: bool,
    feedback: bool,
) -> Result | None:
    known = Result(folder.name, folder.name, None)
    try:
        bundle = Bundle.open(folder)
        known = replace(known, task=bundle.name, id=id_of(bundle))
        if (task := task_of(bundle)) is None:
            return None
        known = replace(known, difficulty=task.difficulty, task_version=task.version)
        export, log = export_and_log(names_of(bundle), exports, logs)
        user = None if log is None else user
        work, verdict = read_and_grade(bundle, export, log, user, None, None, None, zero_based)
    except InputError as error:
        return replace(known, error=str(error), bad_log=isinstance(error, EventLogError))
    told = feedback_on(task, bundle.gold, bundle.start, work, verdict) if feedback else None
    return replace(known, verdict=verdict, feedback=told)


def _shared_difficulty(results: Sequence[Result]) -> int | None:
    """None where levels are mixed."""
    known = {result.difficulty for result in results} - {None}
    return known.pop() if len(known) == 1 else None


def _summary(results: Sequence[Result]) -> dict[str, float]:
    passed = sum(result.passed for result in results)
    return {
        "count": len(results),
        "passed": passed,
        "pass_rate": passed / len(results),
        "mean_score": sum(result.score for result in results) / len(results),
    }


def _row(result: Result) -> dict[str, Any]:
    return {
        "bundle": result.bundle,
        "task": result.task,
        "difficulty": result.difficulty,
        "score": result.score,
        "passed": result.passed,
        "made_in_ui": result.verdict and result.verdict.made_in_ui,
        "reason": result.reason,
        "id": result.id,
        "task_version": result.task_version,
    }
