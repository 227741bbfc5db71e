"""Grade every attempt. Nothing in an outcome tells a seed, a frame or a box."""

import os
import re
import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal, get_args

from generator.base.errors import InputError, OutputError
from generator.base.files import as_utf8
from generator.base.progress import Progress
from generator.benchmark.records import EpisodeRecord
from generator.benchmark.reporting.instances import Censor, TaskInstance
from generator.benchmark.reporting.reviews import Reviews
from generator.benchmark.reporting.runs import Run
from generator.formats.bundle import Bundle
from generator.grading.bundles import GradeOptions
from generator.grading.folder_grader import FolderGrader, Graded, check_user
from generator.grading.verdict import Verdict

Status = Literal["passed", "failed", "rejected", "unreadable", "missing"]
STATUSES: tuple[Status, ...] = get_args(Status)
_BATCH = 25
"""Attempts that share one reading of their bundle."""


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
    doubt: str | None = None
    """See `Graded.doubt`."""
    bad_log: bool = False
    """The fault lies in the event log, so the 0 says nothing of the work."""
    is_pending: bool = False
    """It is missing because `run` has not finished it, and never counts against the agent."""
    progress: float = 0
    # The rest is known only of an attempt that was made in a session.
    steps: int | None = None
    tokens: int | None = None
    seconds: float | None = None
    ending: str | None = None
    protocol: int | None = None
    tool: str | None = None
    computer_tool: str | None = None
    trajectory: str | None = None
    """Its page of steps, from the report's folder."""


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
        _ = bundle.gold, bundle.start  # a damaged bundle must not pass for a missing export
        outcomes = []
        for run in runs:
            graded = FolderGrader(run.files, None, GradeOptions(user=self.user)).grade(bundle)
            public = partial(self._public, instance, run)
            verdict = graded.verdict and _reworded(graded.verdict, public)
            outcome = _outcome(instance, run, replace(graded, verdict=verdict), public)
            if self.reviews and graded.work and verdict:
                review = self.reviews.write(bundle, instance.id, run, graded.work, verdict)
                outcome = replace(outcome, review=review)
            if not graded.is_missing and (record := EpisodeRecord.read(run.folder, instance.id)):
                noted = record.model_dump(exclude={"budget", "trajectory"})
                outcome = replace(outcome, steps=record.steps, **noted)
                if self.reviews and self.reviews.wants(outcome.status == "passed"):
                    page = self.reviews.write_steps(instance.id, run, record)
                    outcome = replace(outcome, trajectory=page)
            outcomes.append(outcome)
        return outcomes

    def _public(self, instance: TaskInstance, run: Run, text: str) -> str:
        """With the attempt's files named by the ID alone."""
        names = "|".join(map(re.escape, instance.names))
        folder = re.escape(f"{run.folder}{os.sep}")
        files = rf"(?i){folder}(?:{names})|(?<![\w-])(?:{names})(?=\.[a-z])"
        return as_utf8(self.censor(re.sub(files, instance.id, text)))


def grade_all(grader: Grader, workers: int, progress: Progress | None) -> list[Outcome]:
    """Instance after instance, each with every run."""
    outcomes: list[Outcome] = []
    for graded in _in_batches(grader, workers):
        outcomes += graded
        if progress:
            progress(len(outcomes), grader.attempts)
    check_user(grader.user, (outcome.doubt for outcome in outcomes))
    return outcomes


def check_one_protocol(outcomes: Sequence[Outcome]) -> None:
    examples = {each.protocol: each for each in outcomes if each.protocol is not None}
    if len(examples) > 1:
        one, other, *_ = (
            f"{each.agent}, run {each.run}, has protocol {version}"
            for version, each in sorted(examples.items())
        )
        raise InputError(f"two protocols cannot be mixed: {one}, and {other}; report on each apart")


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


def _outcome(
    instance: TaskInstance, run: Run, graded: Graded, public: Callable[[str], str]
) -> Outcome:
    known = Outcome(run.agent, run.name, instance.id, instance.task, instance.level, "missing")
    known = replace(known, doubt=graded.doubt, bad_log=graded.has_bad_log)
    if graded.is_missing:
        return replace(known, is_pending=run.record is not None)
    if (verdict := graded.verdict) is None:
        return replace(known, status="unreadable", reason=public(str(graded.error)))
    return replace(
        known,
        status="passed" if verdict.passed else "rejected" if verdict.rejected else "failed",
        score=verdict.score,
        progress=verdict.progress,
        checks={check.name: check.passed for check in verdict.checks},
        made_in_ui=verdict.made_in_ui,
        metrics=verdict.metrics,
        reason=verdict.rejected or "",
    )


def _reworded(verdict: Verdict, public: Callable[[str], str]) -> Verdict:
    return replace(
        verdict,
        checks=tuple(replace(check, message=public(check.message)) for check in verdict.checks),
        rejected=verdict.rejected and public(verdict.rejected),
        notes=tuple(map(public, verdict.notes)),
    )
