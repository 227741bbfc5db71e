"""Grade a folder of results against a folder of bundles, and sum them up."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from generator.base.errors import InputError
from generator.base.files import AnyPath
from generator.formats.bundle import Bundle, has_manifest
from generator.formats.cvat.event_log import EventLogError
from generator.grading.bundles import METRICS, grade, task_of
from generator.grading.verdict import Verdict

_EXPORTS = (".xml", ".zip", ".json", ".txt")


@dataclass(frozen=True)
class Result:
    """One bundle's outcome. Without a verdict it scores 0, and `error` says why."""

    bundle: str
    task: str
    difficulty: int | None
    verdict: Verdict | None = None
    error: str | None = None
    bad_log: bool = False
    """The error lies in the event log or the user's name, so the 0 says nothing of the work."""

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
                name: {"difficulty": group[0].difficulty, **_summary(group)}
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
        text = io.StringIO()
        writer = csv.DictWriter(text, [*_row(self.results[0]), *METRICS], lineterminator="\n")
        writer.writeheader()
        writer.writerows({key: _cell(value) for key, value in row.items()} for row in rows)
        return text.getvalue()


def grade_folder(
    bundles: AnyPath,
    exports: AnyPath,
    *,
    events: AnyPath | None = None,
    user: str | int | None = None,
    zero_based: bool = False,
) -> Results:
    """Grade each task in `bundles` by the export of the same name, such as swap_seq-7.zip.

    `events` is a folder with CVAT's log for each, such as swap_seq-7.csv.
    """
    if events is None and user is not None:
        raise InputError("a user is looked up in CVAT's event logs; give them with --events")
    folders = [path for path in children(bundles) if has_manifest(path)]
    files = children(exports)
    logs = None if events is None else children(events)
    results = (_result(folder, files, logs, user, zero_based) for folder in folders)
    if not (found := tuple(result for result in results if result is not None)):
        raise InputError(f"{bundles}: neither a bundle nor a folder that holds bundles of tasks")
    return Results(found)


def _result(
    bundle: Path,
    exports: list[Path],
    logs: list[Path] | None,
    user: str | int | None,
    zero_based: bool,
) -> Result | None:
    name, difficulty = bundle.name, None
    try:
        stored = Bundle.open(bundle)
        name = stored.name
        if (task := task_of(stored)) is None:
            return None
        difficulty = task.difficulty
        export, log = export_and_log(bundle.name, exports, logs)
        user = None if log is None else user
        verdict = grade(bundle, export, events=log, user=user, zero_based=zero_based)
    except InputError as error:
        bad_log = isinstance(error, EventLogError)
        return Result(bundle.name, name, difficulty, error=str(error), bad_log=bad_log)
    return Result(bundle.name, name, difficulty, verdict)


def children(folder: AnyPath) -> list[Path]:
    try:
        return sorted(path for path in Path(folder).iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise InputError(f"{folder}: cannot be read as a folder ({error.strerror})") from None


def export_and_log(
    name: str, exports: list[Path], logs: list[Path] | None
) -> tuple[Path, Path | None]:
    export = _named(exports, name, _EXPORTS, "export")
    if export.is_dir() and has_manifest(export):
        raise InputError(f"{export}: is a bundle, not an export")
    # Label Studio's JSON carries its own evidence, the lead time.
    if logs is None or export.suffix.lower() == ".json":
        return export, None
    return export, _named([path for path in logs if path.is_file()], name, [".csv"], "log")


def _named(paths: Iterable[Path], name: str, suffixes: Sequence[str], what: str) -> Path:
    wanted = {name.lower() + suffix for suffix in suffixes}
    found = [p for p in paths if p.name.lower() in wanted or (p.name == name and p.is_dir())]
    if not found:
        raise InputError(f"no {what}: there is no {name}{' or '.join(suffixes)}")
    if len(found) > 1:
        raise InputError(f"several {what}s: keep one of {', '.join(path.name for path in found)}")
    return found[0]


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
    }


def _cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe."""
    if isinstance(value, bool):
        return str(value).lower()
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value
