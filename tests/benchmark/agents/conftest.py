"""Agents on a real Label Studio, behind the example's proxy. Run them with .ci/agents."""

import shutil

import pytest
from playwright import async_api, sync_api

from tests.servers.label_studio.fixtures import operator, server  # noqa: F401
from tests.servers.label_studio.server import PATIENCE
from tests.support.proxy import proxies

OFFLINE = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
]


@pytest.fixture(scope="session")
def proxy(server, tmp_path_factory):  # noqa: F811
    with proxies(server.url, tmp_path_factory.mktemp("nginx")) as doors:
        yield doors["label_studio"]


@pytest.fixture(autouse=True)
def environment(operator, server, proxy, monkeypatch):  # noqa: F811
    monkeypatch.setenv("LABEL_STUDIO_URL", server.url)
    monkeypatch.setenv("LABEL_STUDIO_PROXY_URL", proxy)


@pytest.fixture(autouse=True)
def chromium(monkeypatch):
    """Every browser is the system's Chromium, also the one that BrowserGym opens for its chat."""
    sync_api.expect.set_options(timeout=PATIENCE * 1000)
    for api in (sync_api, async_api):

        def launch(self, *, args=(), original=api.BrowserType.launch, **options):
            options["executable_path"] = shutil.which("chromium")
            return original(self, args=[*args, *OFFLINE, "--headless=new"], **options)

        monkeypatch.setattr(api.BrowserType, "launch", launch)
