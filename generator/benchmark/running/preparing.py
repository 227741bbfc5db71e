"""What is checked before the first episode, so that no token is paid for a run that cannot work."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import anyio
from inspect_ai.model import GenerateConfig, Model, get_model

from generator.base.errors import InputError
from generator.benchmark.browsing.chromium import check_h264, chromium
from generator.servers.label_studio import LabelStudio
from generator.servers.private_label_studio import private_label_studio
from generator.servers.remote import server_address
from generator.servers.server import Server
from generator.servers.tools import tool_at


def checked_tool(url: str | None) -> type[Server]:
    """The tool at `url`, or else Label Studio, once the login and the browser are seen to work."""
    tool = LabelStudio if url is None else tool_at(url := server_address(url))
    if url is not None:
        with tool.connect(url) as server:
            if cause := server.blind_spot():
                raise server.remote.failure(cause)

    async def open_browser() -> None:
        async with chromium() as browser:
            if tool is LabelStudio:
                await check_h264(await browser.new_page())

    _completed(open_browser)
    return tool


def serving(url: str | None, tell: Callable[[str], None]) -> AbstractContextManager[str]:
    return private_label_studio(tell=tell) if url is None else nullcontext(server_address(url))


def loaded_model(model: "str | Model") -> Model:
    """Inspect refuses a provider whose package or key is missing."""
    try:
        return get_model(model, memoize=False)
    except Exception as error:
        raise InputError(f"{model}: {_in_one_line(error)}") from None


def check_answers(model: Model) -> None:
    """A request of a few tokens shows that the provider takes the key and knows the model."""
    try:
        _completed(model.generate, "Say OK.", config=GenerateConfig(max_tokens=16, max_retries=2))
    except Exception as error:
        raise InputError(f"{model}: does not answer ({_in_one_line(error)})") from None


def _completed(function: Any, *arguments: object, **keywords: object) -> None:
    """In a thread of its own, since the caller's may already run an event loop."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(anyio.run, lambda: function(*arguments, **keywords)).result()


def _in_one_line(error: BaseException) -> str:
    from rich.text import Text

    error = error.__cause__ if type(error).__name__ == "RetryError" and error.__cause__ else error
    return " ".join(Text.from_markup(str(error)).plain.split())[:400]
