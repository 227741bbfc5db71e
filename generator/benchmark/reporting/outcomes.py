"""Grade every attempt. Nothing in an outcome tells a seed, a frame or a box."""

import os
import re
import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal, get_args

import orjson

from generator.base.errors import InputError, OutputError
from generator.base.files import read_at_most
from generator.benchmark.reporting.instances import Censor, TaskInstance
from generator.benchmark.reporting.reviews import Reviews
from generator.benchmark.reporting.runs import Run
from generator.formats.bundle import Bundle
from generator.formats.bundle_ids import DIGITS
from generator.formats.cvat.event_log import EventLogError
from generator.grading.bundles import grade_annotation, grade_export, read_export
from generator.grading.filing import MissingError, export_and_log
from generator.grading.made_in_ui import NoEventsError
from generator.grading.verdict import Verdict
from generator.tracks.track import Annotation

Status = Literal["passed", "failed", "rejected", "unreadable", "missing"]
STATUSES: tuple[Status, ...] = get_args(Status)
_BATCH = 25
"""Attempts that share one reading of their bundle."""
_IDLE = "not made in the UI: the log has no event by this user"
_UNSUBMITTED = "not made in the UI: nothing was submitted"
_BYTES_OF_A_TASK = 10**7


@dataclass(frozen=True)
class Outcome:
    """One agent's attempt at one instance, in one run."""

    agent: str
    run: str
    id: str
    task: str
    level: str
    status: Status
    score: int = 0
    checks: Mapping[str, bool] = field(default_factory=dict)
    """Whether each was earned; empty without a verdict."""
    made_in_ui: bool | None = None
    metrics: Mapping[str, float] = field(default_factory=dict)
    reason: str = ""
    """Why it was rejected, or could not be read."""
    review: str | None = None
    """Its page, from the report's folder."""
    has_log: bool = False
    bad_log: bool = False
    """The fault lies in the event log or the user's name, so the 0 says nothing of the work."""


@dataclass(frozen=True)
class Grader:
    """Everything that a process needs to grade any attempt."""

    instances: Sequence[TaskInstance]
    runs: Sequence[Run]
    censor: Censor
    user: str | int | None
    reviews: Reviews | None

    @property
    def attempts(self) -> int:
        return len(self.instances) * len(self.runs)

    def batches(self) -> list[tuple[int, int]]:
        """An instance's number, and that of the first of its runs."""
        firsts = range(0, len(self.runs), _BATCH)
        return [(number, first) for number in range(len(self.instances)) for first in firsts]

    def grade(self, batch: tuple[int, int]) -> list[Outcome]:
        instance, runs = self.instances[batch[0]], self.runs[batch[1] :][:_BATCH]
        bundle = Bundle.open(instance.folder)
        _ = bundle.gold, bundle.start  # a damaged bundle must not pass for a bad export
        outcomes = []
        for run in runs:
            outcome, export, verdict = self._attempt(instance, bundle, run)
            if self.reviews and export and verdict:
                review = self.reviews.write(bundle, instance.id, run, export, verdict)
                outcome = replace(outcome, review=review)
            outcomes.append(outcome)
        return outcomes

    def _attempt(
        self, instance: TaskInstance, bundle: Bundle, run: Run
    ) -> tuple[Outcome, Annotation | None, Verdict | None]:
        known = Outcome(run.agent, run.name, instance.id, instance.task, instance.level, "missing")
        public = partial(self._public, instance, run)
        try:
            logs = run.files if run.files.has_log(instance.names) else None
            file, log = export_and_log(instance.names, run.files, logs)
            export, verdict = self._graded(instance, bundle, file, log)
        except MissingError:
            return known, None, None
        except InputError as error:
            reason, bad_log = public(str(error)), isinstance(error, EventLogError)
            return replace(known, status="unreadable", reason=reason, bad_log=bad_log), None, None

        verdict = _reworded(verdict, public)
        outcome = replace(
            known,
            status="passed" if verdict.passed else "rejected" if verdict.rejected else "failed",
            score=verdict.score,
            checks={check.name: check.passed for check in verdict.checks},
            made_in_ui=verdict.made_in_ui,
            metrics=verdict.metrics,
            reason=verdict.rejected or "",
            has_log=log is not None,
        )
        return outcome, export, verdict

    def _public(self, instance: TaskInstance, run: Run, text: str) -> str:
        """With the attempt's files named by the ID alone."""
        names = "|".join(map(re.escape, instance.names))
        folder = re.escape(f"{run.folder}{os.sep}")
        files = rf"(?i){folder}(?:{names})|(?<![\w-])(?:{names})(?=\.[a-z])"
        return self.censor(re.sub(files, instance.id, text))

    def _graded(
        self, instance: TaskInstance, bundle: Bundle, file: Path, log: Path | None
    ) -> tuple[Annotation, Verdict]:
        """An idle agent is rejected in both tools: it had its turn, so nothing is missing."""
        name, user = str(file), None if log is None else self.user
        try:
            export = read_export(bundle.gold, file, name)
        except InputError:
            if not _is_unsubmitted(file):
                raise
            return bundle.start, _idle(bundle, bundle.start, name, _UNSUBMITTED)
        _check_instance(export, instance, file)
        try:
            return export, grade_export(bundle, export, name, log, user)
        except NoEventsError:
            return export, _idle(bundle, export, name, _IDLE)


def grade_all(
    grader: Grader, workers: int, progress: Callable[[int, int], None] | None
) -> list[Outcome]:
    """Instance after instance, each with every run."""
    outcomes: list[Outcome] = []
    for graded in _in_batches(grader, workers):
        outcomes += graded
        if progress:
            progress(len(outcomes), grader.attempts)
    # An idle agent leaves no event, but a name that is in no log at all is a slip.
    if {outcome.reason for outcome in outcomes if outcome.has_log} == {_IDLE}:
        raise InputError(f"--user: no log has an event by '{grader.user}'; check the name")
    return outcomes


def _in_batches(grader: Grader, workers: int) -> Iterator[list[Outcome]]:
    batches = grader.batches()
    workers = min(workers, len(batches), grader.attempts // _BATCH)
    if workers <= 1:
        yield from map(grader.grade, batches)
        return
    pool = ProcessPoolExecutor(workers, initializer=_take_up, initargs=(grader,))
    try:
        yield from pool.map(_grade, batches)
    except BrokenProcessPool:
        raise OutputError("a worker was killed, perhaps for memory; try fewer --workers") from None
    finally:
        pool.shutdown(cancel_futures=True)


_grader: Grader


def _take_up(grader: Grader) -> None:
    """Runs once in each worker. Ctrl-C is left to the parent, which stops them in order."""
    global _grader
    _grader = grader
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _grade(batch: tuple[int, int]) -> list[Outcome]:
    return _grader.grade(batch)


def _idle(bundle: Bundle, export: Annotation, name: str, cause: str) -> Verdict:
    return replace(grade_annotation(bundle, export, name), made_in_ui=False).reject(cause)


def _is_unsubmitted(file: Path) -> bool:
    """Whether it is Label Studio's export of a task that has no annotation."""
    try:
        tasks = orjson.loads(read_at_most(file, _BYTES_OF_A_TASK, "a task"))
    except (InputError, ValueError):
        return False
    match tasks:
        case [{"data": {}, "annotations": []}]:
            return True
    return False


def _check_instance(export: Annotation, instance: TaskInstance, file: Path) -> None:
    """On CVAT a task has its ID in its name, be it pushed, restored or an episode's."""
    id = rf"(?<![\w-]){re.escape(instance.task)}-\w+-[0-9a-f]{{{DIGITS}}}\b"
    named = re.search(id, export.name)
    if named and named[0] not in instance.names and instance.id in instance.names:
        raise InputError(f"{file}: is an export of {named[0]}, another instance or version")


def _reworded(verdict: Verdict, public: Callable[[str], str]) -> Verdict:
    return replace(
        verdict,
        checks=tuple(replace(check, message=public(check.message)) for check in verdict.checks),
        rejected=verdict.rejected and public(verdict.rejected),
        notes=tuple(map(public, verdict.notes)),
    )
