"""An episode in a browser, which an agent works step by step under the protocol."""

import asyncio
import atexit
import io
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import Any, Self, TypeVar

from PIL import Image, ImageOps

from generator.base.arguments import type_checked
from generator.base.errors import InputError, OutputError
from generator.base.files import AnyPath
from generator.benchmark.browsing import protocol
from generator.benchmark.browsing.actions import Action, Region
from generator.benchmark.episodes import Episode, server_for
from generator.benchmark.records import Ending, EpisodeRecord, Step
from generator.formats.bundle import Bundle
from generator.grading.verdict import Verdict

_T = TypeVar("_T")


@dataclass(frozen=True)
class Observation:
    """What an agent gets after a step: a JPEG picture, and a few words to pass on with it."""

    picture: bytes = field(repr=False)
    text: str
    error: str | None = None
    """Why the step's actions were refused. It is part of `text` too."""


class Session:
    """Starts an episode and opens it in a browser. `url`, `user` and `password` go to `Episode`.

    The agent may be given `prompt` and each observation, of which `seen` is the latest. An
    OutputError means that the server or the browser failed, and says nothing about the agent.
    """

    @type_checked
    def __init__(
        self,
        bundle: AnyPath,
        url: str | None = None,
        *,
        user: str | None = None,
        password: str | None = None,
    ) -> None:
        try:
            from anyio.from_thread import start_blocking_portal

            from generator.benchmark.browsing.chromium import chromium
            from generator.benchmark.browsing.window import Window
        except ImportError as error:
            raise InputError(f"a session needs {error.name}: pip install '.[run]'") from None
        if user and not password:
            raise InputError(f"the browser cannot be signed in as '{user}' without `password`")
        stored = Bundle.open(bundle)
        tool, self._origin = server_for(stored, url)
        self.budget = protocol.budget(stored)
        self._trajectory: list[Step] = []
        self._pictures: list[bytes] = []
        self._verdict: Verdict | None = None
        self._closing = Lock()

        with ExitStack() as stack:
            # The browser has a thread of its own, so it goes on while the agent thinks.
            self._portal = stack.enter_context(start_blocking_portal())
            self._browser = AsyncExitStack()

            async def open_window() -> Window:
                browser = await self._browser.enter_async_context(chromium(self._origin))
                return await Window.open(browser, tool.tool, self._origin)

            opening = self._portal.start_task_soon(open_window)
            stack.callback(self._portal.call, self._browser.aclose)
            stack.callback(opening.exception)  # what is still opening cannot be closed
            self._episode = episode = stack.enter_context(
                Episode(bundle, self._origin, proxy=self._origin, user=user, password=password)
            )
            self._window = self._call(asyncio.wrap_future, opening)
            self._call(self._window.show, episode.gate, episode.url, episode.cookies)
            self.id, self.tool = episode.id, episode.tool
            self.prompt = protocol.prompt(episode.tool, episode.instruction, self.budget)
            self._observe(Step(), [])
            self._stack = stack.pop_all()
        # Later in Python's exit the browser's thread is gone, and closing would wait for ever.
        atexit.register(self._abandon)
        self._began = self._ended = time.monotonic()

    @property
    def steps_left(self) -> int:
        return self.budget + 1 - len(self._trajectory)

    @type_checked
    def step(self, actions: Sequence[Any], said: str = "") -> Observation:
        """Take the actions in turn, and look. `said` is the agent's comment, for the trajectory.

        If one of them is not allowed, none is taken; the step counts, and the observation says why.
        """
        if self._verdict is not None or not self.steps_left:
            raise InputError(f"{self.id}: the episode has ended, and takes no more steps")
        step = Step(said=said, actions=list(actions))
        try:
            allowed = _allowed(actions)
        except InputError as error:
            return self._observe(step, [], error=f"No action was taken: {error}.")
        saves = self._window.saves
        for action in allowed:
            self._call(self._window.act, action)
        notes = ["Your work was stored."] if self._window.saves > saves else []
        if self._call(self._window.return_to_task):
            notes.append("You left the task, and it was opened again.")
        region = allowed[-1].region if allowed and allowed[-1].action == "zoom" else None
        self._ended = time.monotonic()
        return self._observe(step, notes, region)

    @type_checked
    def finish(
        self,
        results: AnyPath | None = None,
        *,
        tokens: int | None = None,
        computer_tool: str | None = None,
        ending: Ending | None = None,
    ) -> Verdict:
        """Grade what the agent has saved, as `Episode.finish` does, and close the browser.

        `results` also gets the trajectory, with the keywords as notes for the report.
        """
        if self._verdict is None:
            record = EpisodeRecord(
                protocol=protocol.VERSION,
                tool=self.tool,
                budget=self.budget,
                ending=ending or ("finished" if self.steps_left else "budget"),
                seconds=round(self._ended - self._began, 1),
                tokens=tokens,
                computer_tool=computer_tool,
                trajectory=self._trajectory,
            )
            self._episode.last_write = self._window.last_write
            closed = self._portal.start_task_soon(self._browser.aclose)
            try:
                if results is not None:
                    # The export goes last, since it marks the episode as finished.
                    self._episode.check_unused(Path(results))
                    record.write(Path(results), self.id, self._pictures)
                self._verdict = self._episode.finish(results)
            finally:
                closed.exception()
        return self._verdict

    def close(self) -> None:
        """Close the browser, and delete an episode that was not finished."""
        with self._closing:
            atexit.unregister(self._abandon)
            self._stack.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def read_page(self, script: str, argument: object = None) -> Any:
        """The value of a JavaScript function. It is for scripted agents, and not for a model."""
        return self._call(self._window.read, script, argument)

    def _abandon(self) -> None:
        with suppress(OutputError):  # a private server has ended by now
            self.close()

    def _observe(
        self, step: Step, notes: list[str], region: Region | None = None, error: str | None = None
    ) -> Observation:
        self._pictures.append(_picture(self._call(self._window.screenshot), region))
        self._trajectory.append(step)
        step.told = " ".join(filter(None, [error, *notes, f"Steps left: {self.steps_left}."]))
        self.seen = Observation(self._pictures[-1], step.told, error)
        return self.seen

    def _call(self, function: Callable[..., Awaitable[_T]], *arguments: object) -> _T:
        from playwright.async_api import Error

        try:
            return self._portal.call(function, *arguments)
        except Error as error:
            cause = error.message.partition("\n")[0]
            raise OutputError(f"{self._origin}: the browser failed ({cause})") from None
        except TimeoutError:
            raise OutputError(f"{self._origin}: the editor does not show its frame") from None


def _allowed(actions: Sequence[object]) -> list[Action]:
    if len(actions) > protocol.ACTIONS_PER_STEP:
        raise InputError(f"a step has at most {protocol.ACTIONS_PER_STEP} actions")
    read = [Action.read(action) for action in actions]
    if any(action.action == "zoom" for action in read[:-1]):
        raise InputError("zoom must be the last action of its step")
    return read


def _picture(png: bytes, region: Region | None) -> bytes:
    image = Image.open(io.BytesIO(png)).convert("RGB")
    if region:
        image = ImageOps.contain(image.crop(region), protocol.SCREEN, Image.Resampling.BICUBIC)
    jpeg = io.BytesIO()
    # Colour keeps its full resolution, since boxes are lines one pixel wide.
    image.save(jpeg, "JPEG", quality=protocol.JPEG_QUALITY, subsampling=0)
    return jpeg.getvalue()
