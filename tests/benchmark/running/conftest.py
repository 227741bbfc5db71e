"""Sessions and runs on a real Label Studio, and on the CVAT at CVAT_TEST_URL if there is one."""

import os

import pytest

from generator.servers.label_studio_api import PRIVATE_TOKENS
from generator.servers.private_label_studio import private_label_studio


@pytest.fixture(scope="session")
def label_studio():
    with private_label_studio() as url:
        yield url


@pytest.fixture
def token(label_studio, monkeypatch):
    """In the environment, for other processes and for other addresses of the same server."""
    for name in ("CVAT_PASSWORD", "CVAT_ACCESS_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LABEL_STUDIO_API_KEY", PRIVATE_TOKENS[label_studio])
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture(params=["label_studio", "cvat"])
def tool(request):
    """Its name and its address."""
    if request.param == "label_studio":
        return request.param, request.getfixturevalue("label_studio")
    if not (url := os.environ.get("CVAT_TEST_URL")):
        pytest.skip("CVAT_TEST_URL names no live CVAT")
    return request.param, url
