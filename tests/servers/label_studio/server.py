"""A Label Studio server of the tests' own, on loopback."""

import time
from contextlib import contextmanager
from unittest.mock import patch

import httpx

from generator.servers import private_label_studio as private
from generator.servers.label_studio_api import PRIVATE_TOKENS

EMAIL = "operator@example.com"
# Every wait ends as soon as its state is reached. The limit only bounds a failure.
PATIENCE = 90
# Other editions import in the background. The code for that is in this one too, behind a setting,
# which a request can switch for as long as it runs.
EDITIONS = """
MIDDLEWARE = [*MIDDLEWARE, "private_settings.edition"]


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
def running():
    """It poses as a user's own server, whose token comes from the environment."""
    with patch.object(private, "SETTINGS", private.SETTINGS + EDITIONS):
        started = private.private_label_studio()
        url = started.__enter__()
    try:
        token = PRIVATE_TOKENS.pop(url)
        yield Server(url, token, token)
    finally:
        started.__exit__(None, None, None)
