"""Agents on a real Label Studio. Run them with .ci/agents."""

import shutil

import pytest
from playwright import sync_api

from tests.servers.label_studio.fixtures import operator, server  # noqa: F401
from tests.servers.label_studio.server import PATIENCE

OFFLINE = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
]


@pytest.fixture(autouse=True)
def environment(operator, server, monkeypatch):  # noqa: F811
    monkeypatch.setenv("LABEL_STUDIO_URL", server.url)


@pytest.fixture(autouse=True)
def chromium(monkeypatch):
    """Every browser is the system's Chromium, also the one that BrowserGym opens for its chat."""
    sync_api.expect.set_options(timeout=PATIENCE * 1000)

    def launch(self, *, args=(), original=sync_api.BrowserType.launch, **options):
        options["executable_path"] = shutil.which("chromium")
        return original(self, args=[*args, *OFFLINE, "--headless=new"], **options)

    monkeypatch.setattr(sync_api.BrowserType, "launch", launch)
