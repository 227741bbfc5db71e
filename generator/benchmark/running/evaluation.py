"""Episodes as the samples of an Inspect task."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from anyio import CancelScope, from_thread, get_cancelled_exc_class, to_thread
from inspect_ai import Task
from inspect_ai.dataset import Sample
from inspect_ai.model import GenerateConfig, get_model
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import LimitExceededError, sample_limits

from generator.base.errors import OutputError
from generator.benchmark.browsing import protocol
from generator.benchmark.browsing.session import Session
from generator.benchmark.records import Ending
from generator.benchmark.running.computer_tools import computer_tool
from generator.benchmark.running.model_agent import work
from generator.benchmark.solving.agent import solve
from generator.formats.bundle import Bundle
from generator.formats.bundle_ids import level_of
from generator.grading.verdict import Verdict

PROVIDER_RETRIES = 10
_PAUSES_TO_FETCH = 2, 15, 60
_OPENERS = ThreadPoolExecutor(32)
"""Their results outlast the event loop, unlike those of its own threads."""


@dataclass(frozen=True)
class Assignment:
    """One episode that is to be run. Without a `run`, Inspect's epoch numbers it."""

    id: str
    bundle: Bundle
    run: int | None = None

    @property
    def name(self) -> str:
        return self.id if self.run is None else f"{self.id}/{self.run}"


@dataclass
class Evaluation:
    """Without a scripted `agent`, Inspect's model does the work.

    The attempts are kept in a numbered folder of `results` for each run.
    """

    url: str
    agent: str | None = None
    results: Path | None = None
    count_tokens: Callable[[int], None] = lambda _: None
    count_verdict: Callable[[Verdict], None] = lambda _: None
    faults: dict[str, str] = field(default_factory=dict)
    """By an assignment's name, why it was not graded."""
    _open: set[Future[Session]] = field(default_factory=set)

    def close(self) -> None:
        """Ctrl-C can stop the event loop at any point, and leave sessions open or opening."""
        for opening in list(self._open):
            if not opening.exception():
                with suppress(OutputError):
                    opening.result().close()

    def task(self, assignments: Iterable[Assignment]) -> Task:
        """Inspect logs what a sample and a solver are given, so neither gets a bundle's folder."""
        by_name = {each.name: each for each in assignments}
        samples = [
            Sample(
                each.bundle.name,
                id=name,
                metadata={"task": each.bundle.name, "level": level_of(each.bundle)},
            )
            for name, each in by_name.items()
        ]

        @solver
        def episode() -> Solver:
            async def attempt(state: TaskState, generate: Generate) -> TaskState:
                try:
                    await self._attempt(by_name[str(state.sample_id)], state)
                except Exception as error:
                    self.faults[str(state.sample_id)] = str(error) or type(error).__name__
                    raise
                return state

            return attempt

        return Task(
            samples,
            solver=episode(),
            scorer=verdict(),
            config=GenerateConfig(max_retries=PROVIDER_RETRIES),
            fail_on_error=False,
            name="tracking",
            version=protocol.VERSION,
            max_samples=4,
        )

    async def _attempt(self, assignment: Assignment, state: TaskState) -> None:
        results = self.results and self.results / str(assignment.run or state.epoch)
        kind, tool = (None, None) if self.agent else computer_tool(get_model())
        self._open.add(opening := _OPENERS.submit(Session, assignment.bundle.folder, self.url))
        session = await to_thread.run_sync(opening.result)
        ending: Ending | None = None
        try:
            if tool:
                ending = await work(session, state, tool, self.count_tokens)
            elif self.agent == "solution":
                stop = from_thread.check_cancelled
                await to_thread.run_sync(solve, session, assignment.bundle, stop)
            ending = ending or ("finished" if session.steps_left else "budget")
        except LimitExceededError:
            ending = "limit"
            raise
        except get_cancelled_exc_class():
            limits = sample_limits()
            if any((each.remaining or 1) < 0 for each in (limits.time, limits.working)):
                ending = "limit"
            raise
        finally:
            with CancelScope(shield=True):
                try:
                    if ending:
                        tokens = state.token_usage if tool else None
                        finish = partial(
                            session.finish,
                            results,
                            tokens=tokens,
                            computer_tool=kind,
                            ending=ending,
                        )
                        found = await to_thread.run_sync(_patiently, finish)
                        state.store.set("verdict", _scores(found))
                        self.count_verdict(found)
                finally:
                    await to_thread.run_sync(session.close)
                    self._open.discard(opening)


def _patiently(finish: Callable[[], Verdict]) -> Verdict:
    """The work is paid for and safe on the server, so a failure to fetch it is worth a wait."""
    for pause in _PAUSES_TO_FETCH:
        try:
            return finish()
        except OutputError:
            time.sleep(pause)
    return finish()


def _scores(found: Verdict) -> dict[str, float]:
    """A check's message is left out, since it tells the answer and logs get shared."""
    return {"passed": int(found.passed), "score": found.score, "progress": found.progress}


@scorer(metrics={"*": [mean()]})
def verdict() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        return Score(value=state.store.get("verdict"))

    return score
