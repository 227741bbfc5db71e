import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from generator import generate, push
from tests.servers.label_studio.editor import Editor
from tests.servers.label_studio.fixtures import operator, server  # noqa: F401
from tests.servers.label_studio.server import EMAIL, PATIENCE


# While Playwright is open, no other test could start an event loop.
@pytest.fixture(scope="module")
def signed_in(server):  # noqa: F811
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"],
        )
        context = browser.new_context(viewport={"width": 1600, "height": 1080})
        context.set_default_timeout(PATIENCE * 1000)
        with context.new_page() as page:
            page.goto(f"{server.url}/user/login/")
            for field, text in (("#email", EMAIL), ("#password", server.password)):
                page.click(field)
                page.keyboard.type(text)
            page.keyboard.press("Enter")
            page.wait_for_url(lambda url: "/login" not in url)
        yield context
        browser.close()


@pytest.fixture
def page(signed_in, tmp_path):
    with signed_in.new_page() as opened:
        yield opened
        opened.screenshot(path=tmp_path / "last_seen.png")


@pytest.fixture
def opened(server, page, tmp_path):  # noqa: F811
    """Generates a scene, pushes it and opens it: its bundle, its project's id and the editor."""

    def open_scene(scene):
        clip = generate(scene)
        bundle = clip.save(tmp_path / "bundle")
        (pushed,) = push(bundle, server.url, public=True)
        page.goto(pushed.url)
        return bundle, pushed.project, Editor(page, clip.scene.size, len(clip.frames))

    return open_scene
