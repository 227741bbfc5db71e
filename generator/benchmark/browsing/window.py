"""The one page in which an agent works: it takes actions, and shows the screen once at rest."""

import asyncio
import base64
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from importlib.resources import files
from typing import Any, Self
from urllib.parse import parse_qs, urlsplit

from playwright.async_api import Browser, CDPSession, Error, Page, Route

from generator.base.errors import OutputError
from generator.benchmark.browsing.actions import PIXELS_PER_NOTCH, Action
from generator.benchmark.browsing.chromium import check_h264
from generator.benchmark.browsing.protocol import SCREEN
from generator.servers.gate import Gate
from generator.servers.remote import is_put_off

_SECONDS = 120
"""For the tool to answer, or to show a frame. After that the fault is the tool's."""
_TRIES = 6
_CLICKS = {"left_click": 1, "double_click": 2, "triple_click": 3, "right_click": 1}
_SAVES = re.compile(r"/api/((jobs|tasks)/\d+/annotations|annotations/\d+)/?$")
_AT_REST = """async (test) => {
  const paint = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  do await paint(); while (!window.benchmarkEditor[test]());
}"""
_SECONDS_FOR_MENUS = 0.15
"""Some open only once the pointer has rested for a moment."""
_ANY_JOB = "/tasks/0/jobs/0"


class Window:
    """A fault of the browser or the server is raised as Playwright's Error or as OutputError."""

    def __init__(self, page: Page, devtools: CDPSession, gate: Gate) -> None:
        self._page, self._devtools, self._gate, self._url = page, devtools, gate, ""
        self._has_task = asyncio.Event()
        self._requests: set[asyncio.Task[Any]] = set()
        self._fault: str | None = None
        self.saves = 0
        """How often the tool has stored the agent's work."""
        self.last_write = time.monotonic()

    @classmethod
    async def open(cls, browser: Browser, tool: str, origin: str) -> Self:
        """As far as that can be done while the server is still making the task."""
        context = await browser.new_context(
            viewport={"width": SCREEN[0], "height": SCREEN[1]},
            locale="en-US",
            accept_downloads=False,
            service_workers="block",
        )
        context.set_default_timeout(_SECONDS * 1000)
        for name in ("common", tool):
            script = files(__package__).joinpath("editors", f"{name}.js").read_text("utf-8")
            await context.add_init_script(script)
        page = await context.new_page()
        window = cls(page, await context.new_cdp_session(page), Gate(tool, origin, None, 0))
        await context.route("**/*", window._route)
        context.on("page", lambda popup: popup.close())
        if tool == "cvat":  # its application is large, and needs no login to load
            await page.goto(origin + _ANY_JOB, wait_until="domcontentloaded")
        else:
            await check_h264(page)
        return window

    async def show(self, gate: Gate, url: str, cookies: Mapping[str, str]) -> None:
        self._gate, self._url = gate, url
        await self._page.context.add_cookies(
            [{"name": name, "value": value, "url": gate.origin} for name, value in cookies.items()]
        )
        if gate.tool == "cvat":
            await self.read("url => window.benchmarkEditor.enter(url)", url)
        self._has_task.set()
        await (self._rest("prepare") if gate.tool == "cvat" else self._load())

    async def act(self, action: Action) -> None:
        """Returns when the tool has taken the action in, so that the next may build on it."""
        keyboard, chord = self._page.keyboard, action.chord()
        held = chord[:-1] if action.action == "key" else chord
        for key in held:
            await keyboard.down(key)
        await self._perform(action)
        for key in reversed(held):
            await keyboard.up(key)
        await self._rest()

    async def return_to_task(self) -> bool:
        """Whether that was needed. There is no address bar by which the agent could do it."""
        here, task = urlsplit(self._page.url), urlsplit(self._url)
        has_task = parse_qs(task.query).items() <= parse_qs(here.query).items()
        if here.path.rstrip("/") == task.path and has_task:
            return False
        await self._load()
        return True

    async def screenshot(self) -> bytes:
        """As PNG."""
        await asyncio.sleep(_SECONDS_FOR_MENUS)
        await self._rest()
        shot = self._devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        return base64.b64decode((await asyncio.wait_for(shot, _SECONDS))["data"])

    async def read(self, script: str, argument: object = None) -> Any:
        return await asyncio.wait_for(self._page.evaluate(script, argument), _SECONDS)

    async def _load(self) -> None:
        await self._page.goto(self._url, wait_until="domcontentloaded")
        await self._rest("prepare")

    async def _perform(self, action: Action) -> None:
        mouse, keyboard, name = self._page.mouse, self._page.keyboard, action.action
        if place := action.start_coordinate if name == "left_click_drag" else action.coordinate:
            await mouse.move(*place)
            await self._rest()  # both editors choose a box when the pointer comes over it
        if name in _CLICKS:
            for count in range(1, _CLICKS[name] + 1):
                button: Any = name.partition("_")[0] if name == "right_click" else "left"
                await mouse.down(button=button, click_count=count)
                await mouse.up(button=button, click_count=count)
        elif name == "left_click_drag" and action.coordinate:
            await mouse.down()
            await self._rest()
            await mouse.move(*action.coordinate, steps=2)
            await self._rest()
            await mouse.up()
        elif name == "left_mouse_down":
            await mouse.down()
        elif name == "left_mouse_up":
            await mouse.up()
        elif name == "scroll":
            sign = -1 if action.scroll_direction in ("up", "left") else 1
            far = sign * action.scroll_amount * PIXELS_PER_NOTCH
            await mouse.wheel(
                *((0, far) if action.scroll_direction in ("up", "down") else (far, 0))
            )
        elif name == "key":
            for _ in range(action.repeat):
                await keyboard.press(action.chord()[-1])
                await self._rest()
        elif name == "type":
            await keyboard.type(action.text)
        elif name == "wait":
            await asyncio.sleep(action.duration)

    async def _rest(self, test: str = "showsItsFrame") -> None:
        """Wait until the server has answered, and the editor shows the frame that it names."""
        while True:
            try:
                await self.read(_AT_REST, test)
            except Error as error:
                if "navigat" not in error.message:  # the agent has followed a link
                    raise
                await self._page.wait_for_load_state()
            if self._fault:
                raise OutputError(f"{self._gate.origin}: {self._fault}")
            if not self._requests:
                return
            await asyncio.wait(self._requests)

    async def _route(self, route: Route) -> None:
        request = route.request
        with suppress(Error):  # the page may have closed meanwhile
            ruling = self._gate.ruling(request.method, request.url, request.headers)
            if ruling == "refuse":
                await route.abort("aborted")
            elif ruling == "empty":
                await route.fulfill(json=[])
            elif "/api/" in request.url:
                self._requests.add(relay := asyncio.create_task(self._relay(route)))
                relay.add_done_callback(self._requests.discard)
            else:
                await route.continue_()

    async def _relay(self, route: Route) -> None:
        """Send a request on, again if that is safe, and note it if the server fails for good."""
        method, path = route.request.method, urlsplit(route.request.url).path
        is_save = method != "GET" and bool(_SAVES.search(path))
        await self._has_task.wait()
        for attempt in range(_TRIES):
            try:
                answer = await route.fetch(max_redirects=0)
                if method != "GET":
                    self.last_write = time.monotonic()
                cause = f"HTTP {answer.status}"
                is_waiting = is_put_off(answer.status, answer.headers, await answer.body())
                is_signed_out = answer.status == 401 or (answer.status == 403 and is_save)
                if answer.status < 500 and not (is_waiting or is_signed_out):
                    self.saves += answer.ok and is_save
                    with suppress(Error):  # the page no longer wants it
                        await route.fulfill(response=answer)
                    await answer.dispose()
                    return
            except Error as error:
                cause, is_waiting = error.message.partition("\n")[0], False
            if method != "GET" and not is_waiting:
                break
            await asyncio.sleep(2**attempt / 2)
        self._fault = f"failed on {method} {path} ({cause})"
        with suppress(Error):
            await route.abort()
