import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from generator import generate
from generator.servers.label_studio import push
from tests.servers.label_studio.editor import Editor
from tests.servers.label_studio.server import EMAIL, PATIENCE, running


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    if not (program := os.environ.get("LABEL_STUDIO_PROGRAM")):
        pytest.exit("run these tests with .ci/label-studio", returncode=2)
    with running(Path(program), tmp_path_factory.mktemp("server")) as started:
        yield started


@pytest.fixture(autouse=True)
def operator(server, monkeypatch):
    """Each test has the token in its environment, and leaves the server empty."""
    monkeypatch.setenv("LABEL_STUDIO_API_KEY", server.legacy_token)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield
    while projects := server.project_ids():
        for project in projects:
            server.call("DELETE", f"/api/projects/{project}/")


@pytest.fixture(scope="session")
def signed_in(server):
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
def opened(server, page, tmp_path):
    """Generates a scene, pushes it and opens it: its bundle, its project's id and the editor."""

    def open_scene(scene):
        clip = generate(scene)
        bundle = clip.save(tmp_path / "bundle")
        (pushed,) = push(bundle, server.url)
        return bundle, pushed.project, Editor(page, pushed.url, clip.scene.size, len(clip.frames))

    return open_scene
