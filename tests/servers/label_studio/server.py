"""A Label Studio server of the tests' own, on loopback."""

import os
import re
import secrets
import socket
import subprocess
import time
from contextlib import contextmanager

import httpx

EMAIL = "operator@example.com"
# Every wait ends as soon as its state is reached. The limits only bound a failure.
SECONDS_TO_START, PATIENCE = 900, 90
OFFLINE = {
    "COLLECT_ANALYTICS": "false",
    "LATEST_VERSION_CHECK": "false",
    "FEATURE_FLAGS_OFFLINE": "true",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
}
# Other editions import in the background. The code for that is in this one too, behind a setting,
# which a request can switch for as long as it runs.
SETTINGS = """
from core.settings.base import *

SENTRY_DSN = ""  # the next module reads the settings while it loads
from label_studio.core.settings.label_studio import *

MIDDLEWARE = [*MIDDLEWARE, "test_settings.edition"]


def edition(answer):
    from django.test import override_settings

    def middleware(request):
        if "X-Test-Edition" not in request.headers:
            return answer(request)
        with override_settings(VERSION_EDITION=request.headers["X-Test-Edition"]):
            return answer(request)

    return middleware
"""


def until(look, what, accept=bool, seconds=PATIENCE):
    """The first result of `look` that is accepted."""
    deadline = time.monotonic() + seconds
    while not accept(seen := look()):
        assert time.monotonic() < deadline, f"waited in vain for {what}; last saw {seen!r:.500}"
        time.sleep(0.05)
    return seen


class Server:
    """The server as its operator sees it, through plain HTTP and not through the SDK."""

    def __init__(self, url, password, legacy_token):
        self.url, self.password, self.legacy_token = url, password, legacy_token

    def call(self, method, path, **keys):
        headers = {"Authorization": f"Token {self.legacy_token}"}
        response = httpx.request(
            method, self.url + path, headers=headers, timeout=PATIENCE, trust_env=False, **keys
        )
        return response.raise_for_status()

    def get(self, path, **params):
        return self.call("GET", path, params=params).json()

    def project_ids(self):
        return {each["id"] for each in self.get("/api/projects/", page_size=100)["results"]}

    def tasks(self, project):
        return self.get("/api/tasks/", project=project, fields="all")["tasks"]

    def export(self, project, path, kind="JSON"):
        response = self.call("GET", f"/api/projects/{project}/export", params={"exportType": kind})
        path.write_bytes(response.content)
        return path


@contextmanager
def running(program, folder):
    with socket.create_server(("127.0.0.1", 0)) as reserved:
        port = reserved.getsockname()[1]
    password, token = secrets.token_hex(8), secrets.token_hex(20)
    command = [
        *(program, "start", "--no-browser", "--internal-host", "127.0.0.1", "--port", str(port)),
        *("--data-dir", folder / "data", "--username", EMAIL, "--password", password),
        *("--user-token", token, "--enable-legacy-api-token"),
    ]
    # Nothing is inherited, so settings meant for another Label Studio cannot reach this one.
    env = OFFLINE | {"HOME": str(folder), "PATH": os.environ["PATH"], "PYTHONUNBUFFERED": "1"}
    (folder / "test_settings.py").write_text(SETTINGS)
    env |= {"PYTHONPATH": str(folder), "DJANGO_SETTINGS_MODULE": "test_settings"}
    log = folder / "server.log"
    with log.open("wb") as output:
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=output)

    def announced():
        # The server moves to another port if ours has been taken meanwhile.
        text = log.read_text(errors="replace")
        assert process.poll() is None, f"Label Studio stopped:\n{text[-3000:]}"
        return re.search(r"server at (http://127\.0\.0\.1:\d+)/", text)

    try:
        server = Server(
            until(announced, "the server", seconds=SECONDS_TO_START)[1], password, token
        )
        server.call("GET", "/health/")
        yield server
    finally:
        process.kill()
        process.wait()
