"""What every test on a real Label Studio needs."""

import os

import pytest

from tests.servers.label_studio.server import running


@pytest.fixture(scope="session")
def server():
    with running() as started:
        yield started


@pytest.fixture(autouse=True)
def operator(server, monkeypatch):
    """Each test has the token in its environment, and leaves the server empty."""
    for name in list(os.environ):
        if name.startswith("CVAT_") or name.endswith("_PROXY_URL"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("LABEL_STUDIO_API_KEY", server.legacy_token)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield
    while projects := server.project_ids():
        for project in projects:
            server.call("DELETE", f"/api/projects/{project}/")
