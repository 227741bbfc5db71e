"""Finding and starting a browser of the Chromium family."""

import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from playwright.async_api import Browser, Error, Page, async_playwright

from generator.base.errors import InputError

VARIABLE = "CHROME_PATH"
_PROGRAMS = ("google-chrome", "chromium", "chromium-browser", "microsoft-edge")
_ADVICE = f"install Chrome or Chromium, or give its path in {VARIABLE}"
# The last three are the browser's own toolbar, which nobody sees and which takes seconds to load.
_FLAGS = (
    "--disable-gpu",
    "--disable-features=HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,Translate,"
    "InitialWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup",
)
_PLAYS_H264 = """document.createElement("video").canPlayType('video/mp4; codecs="avc1.640028"')"""


@asynccontextmanager
async def chromium(origin: str | None = None) -> AsyncIterator[Browser]:
    """A headless browser that can look up no host but that of `origin`."""
    path = os.environ.get(VARIABLE) or next(filter(None, map(shutil.which, _PROGRAMS)), None)
    own_host = f", EXCLUDE {urlsplit(origin).hostname}" if origin else ""
    async with async_playwright() as playwright:
        try:
            browser = await playwright.chromium.launch(
                executable_path=path,
                channel=None if path else "chrome",  # where macOS and Windows keep it
                args=[f"--host-resolver-rules=MAP * ~NOTFOUND{own_host}", *_FLAGS],
                handle_sigint=False,
            )
        except Error as error:
            cause = error.message.partition("\n")[0].removeprefix("BrowserType.launch: ")
            raise InputError(f"no browser starts ({cause}); {_ADVICE}") from None
        async with browser:
            yield browser


async def check_h264(page: Page) -> None:
    if not await page.evaluate(_PLAYS_H264):
        raise InputError(f"the browser cannot play H.264, which Label Studio needs; {_ADVICE}")
