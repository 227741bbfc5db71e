"""A whole benchmark: the tasks, the server, every episode that is not yet done, and the report."""

import os
import re
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from filelock import FileLock, Timeout

from generator.base.arguments import type_checked
from generator.base.errors import InputError, OutputError
from generator.base.files import AnyPath
from generator.benchmark.browsing import protocol
from generator.benchmark.records import EPISODES, RunRecord
from generator.benchmark.reporting.reviews import Which
from generator.benchmark.reporting.runs import REPORT
from generator.benchmark.reporting.tables import counted
from generator.benchmark.reporting.writing import Report, report
from generator.benchmark.running.climbing import Climb
from generator.benchmark.running.selection import generated, named
from generator.grading.verdict import Verdict

if TYPE_CHECKING:
    from generator.benchmark.running.evaluation import Assignment

Scripted = Literal["solution", "idle"]
MOST_AT_ONCE, MOST_RUNS = 32, 1000
_PAUSES = 0, 5, 30
"""Seconds before each round. A later round takes up the episodes that a fault has cut short."""


@dataclass
class RunProgress:
    """Of the episodes that were left to do when `run` was called. A pass on a ladder adds some."""

    episodes: int
    graded: int = 0
    passed: int = 0
    tokens: int = 0


@type_checked
def run(
    bundles: AnyPath | None = None,
    *,
    out: AnyPath,
    model: Any = None,
    agent: Scripted | None = None,
    url: str | None = None,
    scenes: Sequence[AnyPath] | None = None,
    levels: Sequence[str] | None = None,
    runs: int = 1,
    parallel: int = 4,
    name: str | None = None,
    reviews: Which = "none",
    tell: Callable[[str], None] = lambda _: None,
    progress: Callable[[RunProgress], None] = lambda _: None,
) -> Report:
    """Let a `model` of Inspect's, or a scripted `agent`, try each task, and report on `out`.

    Without `bundles`, the `scenes` are generated at the `levels` on secret seeds, and kept beside
    `out`. Without `url`, a private Label Studio is started. Episodes that `out` already holds are
    not repeated. If faults leave some ungraded, OutputError is raised once the report is written.
    """
    _check_options(bundles, model, agent, scenes or levels, runs, parallel)
    try:
        from generator.benchmark.running import preparing
        from generator.benchmark.running.evaluation import Assignment
    except ImportError as error:
        raise InputError(f"run needs {error.name}: pip install '.[run]'") from None
    results = Path(out)
    private = Path(
        f"{os.path.normpath(out) if results.name.strip('.') else results.resolve()}-private"
    )
    folder = results / _folder_name(name or agent or str(model))
    model = model and preparing.loaded_model(model)
    tool = preparing.checked_tool(url)
    record = RunRecord(protocol=protocol.VERSION, tool=tool.tool, agent=agent or str(model))
    _check_comparable(results, folder, record)

    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(private / f".running-{folder.name}", timeout=0))
        except Timeout:
            raise OutputError(f"{folder}: another process is running these episodes") from None
        except OSError as error:
            raise OutputError(f"{private}: cannot be written ({error.strerror})") from None
        selection = (
            named(Path(bundles), tool)
            if bundles
            else generated(private, tool, scenes, levels, tell)
        )
        for task, cause in selection.left_out.items():
            tell(f"left out: {task}: {cause}")
        assignments = [
            Assignment(id, bundle, number)
            for number in range(1, runs + 1)
            for id, bundle in selection.bundles.items()
        ]
        record.left_out = selection.left_out
        rounds = _Rounds(folder, private / "logs", model, agent, url, parallel, tell, progress)
        fault = rounds.complete(assignments, record, tool.title)
    made = report(bundles or private, results, out=results / REPORT, reviews=reviews)
    if fault:
        raise OutputError(fault)
    return made


@dataclass
class _Rounds:
    folder: Path
    logs: Path
    model: Any
    agent: str | None
    url: str | None
    parallel: int
    tell: Callable[[str], None]
    progress: Callable[[RunProgress], None]

    def complete(self, wanted: Sequence["Assignment"], record: RunRecord, tool: str) -> str | None:
        """Run those that are due. Gives a message if some still have no export."""
        from generator.benchmark.running.preparing import check_answers, serving

        climb = Climb(self.folder, wanted)
        unfinished, left, fault = climb.unfinished(), climb.due(), ""
        self._counts = RunProgress(len(left))
        steps = sum(protocol.budget(each.bundle) for each in unfinished)
        count = "up to " * (len(left) < len(unfinished)) + counted(len(unfinished), "episode")
        plan = f"{count} in {tool}, of at most {steps:,} steps in all"
        for pause in _PAUSES:
            if not left:
                return None
            if pause:
                self.tell(f"trying {counted(len(left), 'episode')} again, after a fault: {fault}")
                time.sleep(pause)
            with serving(self.url, self.tell) as address:
                if not pause:
                    self.tell(f"{plan}; {len(wanted) - len(unfinished):,} done before")
                    if self.model:
                        check_answers(self.model)
                    for number in {each.run for each in unfinished}:
                        record.write(self.folder / str(number))
                begun: set[str] = set()
                faults: dict[str, str] = {}
                while due := [each for each in left if each.name not in begun]:
                    self._counts.episodes = self._counts.graded + len(left)
                    begun.update(each.name for each in due)
                    faults |= self._evaluate(due, address)
                    left = climb.due()
            if left:
                fault = f"{left[0].name}: {faults.get(left[0].name, 'no cause is known')}"
        if not left:
            return None
        return (
            f"faults left {counted(len(left), 'episode')} ungraded, which the report does not "
            f"count; the same command takes them up again ({fault})"
        )

    def _evaluate(self, assignments: Sequence["Assignment"], url: str) -> dict[str, str]:
        from inspect_ai import eval as evaluate

        from generator.benchmark.running.evaluation import Evaluation

        evaluation = Evaluation(url, self.agent, self.folder, self._count_tokens, self._count)
        self.progress(self._counts)
        with closing(evaluation):
            logs = evaluate(
                evaluation.task(assignments),
                model=self.model,
                log_dir=str(self.logs),
                max_samples=self.parallel,
                display="none",
                log_level="error",
                ctl_server=False,
            )
        if not logs or logs[0].status == "cancelled":  # Inspect has taken the interrupt
            raise KeyboardInterrupt
        return evaluation.faults

    def _count_tokens(self, tokens: int) -> None:
        self._counts.tokens += tokens
        self.progress(self._counts)

    def _count(self, verdict: Verdict) -> None:
        self._counts.graded += 1
        self._counts.passed += verdict.passed
        self.progress(self._counts)


def _check_options(
    bundles: object, model: object, agent: object, chosen: object, runs: int, parallel: int
) -> None:
    if (model is None) == (agent is None):
        raise InputError("give either a model, as --model PROVIDER/MODEL, or --agent")
    if not (model is None or isinstance(model, str) or hasattr(model, "generate")):
        raise InputError(f"model: must be a name or a model of Inspect's, not {model!r:.40}")
    if bundles and chosen:
        raise InputError("scenes and levels say what to generate, so name no bundles with them")
    for option, given, most in (("runs", runs, MOST_RUNS), ("parallel", parallel, MOST_AT_ONCE)):
        if not 1 <= given <= most:
            raise InputError(f"{option}: must be from 1 to {most:,}, not {given}")


def _folder_name(agent: str) -> str:
    name = re.sub(r"[^\w.-]+", "_", agent).strip(".")[:100]
    if name.lower() in ("", REPORT):
        raise InputError(f"name: '{agent}' cannot name an agent's folder; choose another")
    return name


def _check_comparable(results: Path, folder: Path, new: RunRecord) -> None:
    """What `results` holds already must be of the same protocol and tool, and this agent's own."""
    for place in results.glob(f"*/*/{EPISODES}"):
        if (old := RunRecord.read(place.parent)) is None:
            continue
        for key in ("protocol", "tool", *(["agent"] if place.is_relative_to(folder) else [])):
            if getattr(old, key) != getattr(new, key):
                raise InputError(
                    f"{place.parent}: was run with {key} {getattr(old, key)}, and not "
                    f"{getattr(new, key)}; choose another --{'name' if key == 'agent' else 'out'}"
                )
