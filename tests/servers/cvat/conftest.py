"""With CVAT_TEST_URL set, these tests run against that server, and otherwise on its recordings.

A live run needs an administrator in CVAT_USERNAME and CVAT_PASSWORD, and deletes only the tasks and
accounts that it has made. With CVAT_TEST_RECORD=1 it also renews the recordings, which come from
CVAT 2.54.1.
"""

import itertools
import os
import re
import secrets
import shutil
import time
from pathlib import Path

import pytest

from tests.servers.cvat.recorder import REMOVED, Recorder
from tests.servers.cvat.visitor import LONG_AGO, Operator
from tests.support.loopback import serving

STORED = Path(__file__).parents[2] / "released/format_1/bundle"


@pytest.fixture
def bundle(tmp_path):
    """Its bytes never change. Its folder tells a seed, as a batch's would."""
    return shutil.copytree(STORED, tmp_path / "bundles" / "scene-8675309123")


@pytest.fixture
def pauses(monkeypatch):
    """How long the code under test asked to sleep. Only a live server is really waited for."""
    asked, sleep = [], time.sleep if os.environ.get("CVAT_TEST_URL") else lambda _: None
    monkeypatch.setattr(time, "sleep", lambda seconds: (asked.append(seconds), sleep(seconds)))
    return asked


@pytest.fixture
def cvat(request, monkeypatch, pauses):
    pytest.importorskip("cvat_sdk")
    upstream = os.environ.get("CVAT_TEST_URL", "").rstrip("/")
    if not upstream:
        monkeypatch.setenv("CVAT_USERNAME", "operator")
        monkeypatch.setenv("CVAT_PASSWORD", f"{REMOVED}-{secrets.token_hex(4)}")
    for name in list(os.environ):
        if re.fullmatch("LABEL_STUDIO_.*|CVAT_(ACCESS_TOKEN|ORG|URL|PROXY_URL)", name):
            monkeypatch.delenv(name)
    names = (f"episode-{LONG_AGO + number}-0000beef" for number in itertools.count())
    monkeypatch.setattr("generator.benchmark.episodes._new_name", lambda: next(names))

    recorder = Recorder(request.node.name.removeprefix("test_"), upstream)
    login = os.environ["CVAT_USERNAME"], os.environ["CVAT_PASSWORD"]
    with serving(recorder.handler()) as url:
        try:
            yield Operator(url, login, recorder)
        finally:
            if upstream:
                Operator(upstream, login, None).clean_up()
    assert recorder.surprises == []
    if not upstream:
        assert recorder.exchanges == [], "less was sent than the recording has"
    elif os.environ.get("CVAT_TEST_RECORD"):
        recorder.save()
