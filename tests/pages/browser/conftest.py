import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from generator import review
from tests.pages.attempts import WRONG, write_export, write_task


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"],
        )
        yield chromium
        chromium.close()


@contextmanager
def _opened(browser, width, height, **options):
    """A page with no network. Any error in it, or any request beyond the disk, fails the test."""
    faults = []
    viewport = {"width": width, "height": height}
    with browser.new_context(viewport=viewport, offline=True, **options) as context:
        opened = context.new_page()
        opened.on("pageerror", lambda error: faults.append(str(error)))
        opened.on("console", lambda line: line.type == "error" and faults.append(line.text))
        opened.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
        yield opened
    assert faults == []


@pytest.fixture
def page(browser):
    with _opened(browser, 1440, 900) as opened:
        yield opened


@pytest.fixture
def phone(browser):
    with _opened(browser, 390, 664, has_touch=True, is_mobile=True) as opened:
        yield opened


@pytest.fixture
def attempt(tmp_path):
    """Writes the page of an answer, or of one of WRONG by its name, and gives its address."""

    def address(answer, *checks, **task):
        tracks = WRONG[answer] if isinstance(answer, str) else answer
        bundle = write_task(tmp_path / "task", *checks, **task)
        return review(bundle, write_export(tmp_path / "export.xml", tracks)).as_uri()

    return address
