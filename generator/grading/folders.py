"""Grade a folder of results against a folder of bundles, and sum them up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from generator.base.arguments import type_checked
from generator.base.errors import InputError
from generator.base.files import AnyPath, as_utf8
from generator.base.progress import Progress, counted
from generator.base.spreadsheets import csv_text
from generator.formats.bundle import Bundle, has_manifest
from generator.formats.bundle_ids import id_of
from generator.formats.cvat.event_log import EventLogError
from generator.grading.bundles import METRICS, GradeOptions, task_of
from generator.grading.feedback import Feedback, feedback_on
from generator.grading.filing import children
from generator.grading.folder_grader import FolderGrader, Graded, check_user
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
    def progress(self) -> float:
        return 0 if self.verdict is None else self.verdict.progress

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
        return csv_text([*_FIRST_COLUMNS, *METRICS, "id", "task_version", "progress"], rows)


@type_checked
def grade_folder(
    bundles: AnyPath,
    exports: AnyPath,
    *,
    events: AnyPath | None = None,
    user: str | int | None = None,
    zero_based: bool = False,
    columns: str | Sequence[str] | None = None,
    feedback: bool = False,
    progress: Progress | None = None,
) -> Results:
    """Grade each task in `bundles` by the export named by its ID, or as its folder is.

    CVAT's log is applied where it lies beside an export, as swap_seq-7.csv for swap_seq-7.zip;
    `events` names another folder, which must hold them all. With `feedback`, each result that has
    a verdict also has what a trainee may be told.
    """
    options = GradeOptions(events, user, zero_based=zero_based, columns=columns)
    return grade_all(bundles, FolderGrader.at(exports, options), feedback, progress)


def grade_all(
    bundles: AnyPath, grader: FolderGrader, feedback: bool, progress: Progress | None
) -> Results:
    found, doubts = [], []
    for folder in counted([path for path in children(bundles) if has_manifest(path)], progress):
        name = as_utf8(folder.name)
        known = Result(name, name, None)
        try:
            bundle = Bundle.open(folder)
            known = replace(known, task=bundle.name, id=id_of(bundle))
            if (task := task_of(bundle)) is None:
                continue
            known = replace(known, difficulty=task.difficulty, task_version=task.version)
            graded = grader.grade(bundle)
        except InputError as error:
            graded = Graded(error=error)
        if feedback and graded.work and graded.verdict and task:
            told = feedback_on(task, bundle.gold, bundle.start, graded.work, graded.verdict)
            known = replace(known, feedback=told)
        cause = None if graded.error is None else as_utf8(graded.error)
        found.append(
            replace(known, verdict=graded.verdict, error=cause, bad_log=graded.has_bad_log)
        )
        doubts.append(graded.doubt)
    if not found:
        raise InputError(f"{bundles}: neither a bundle nor a folder that holds bundles of tasks")
    try:
        check_user(grader.options.user, doubts)
    except EventLogError as error:
        found = [
            replace(each, verdict=None, feedback=None, error=str(error), bad_log=True)
            if doubt
            else each
            for each, doubt in zip(found, doubts, strict=True)
        ]
    if any(result.id and result.id.lower() in grader.exports.exports for result in found):
        found = sorted(map(by_id, found), key=lambda result: result.bundle)
    return Results(tuple(found))


def by_id(result: Result) -> Result:
    return replace(result, bundle=result.id or result.bundle)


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
        "mean_progress": sum(result.progress for result in results) / len(results),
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
        "progress": result.progress,
    }
