import shutil

import pytest
from playwright.sync_api import expect, sync_playwright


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


@pytest.fixture
def page(browser):
    """A page with no network. Any error in it, or any request beyond the disk, fails the test."""
    faults = []
    with browser.new_context(viewport={"width": 1440, "height": 900}, offline=True) as context:
        opened = context.new_page()
        opened.on("pageerror", lambda error: faults.append(str(error)))
        opened.on("console", lambda line: line.type == "error" and faults.append(line.text))
        opened.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
        yield opened
    assert faults == []
