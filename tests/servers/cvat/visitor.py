"""CVAT as its users see it, through plain HTTP and not through the code under test."""

import json
import secrets
from http.cookies import SimpleCookie
from urllib.parse import urlencode

ID = "scene-standard-136ded740f"
"""Of the stored bundle."""
LONG_AGO = 1_000_000_000
"""When the tests' episodes claim to have begun, so that no real one is taken for theirs."""
PREFIX = "gold-test-"
BROWSER = "Mozilla/5.0 (a test in the role of the UI)"


class Visitor:
    def __init__(self, url, cookies=None, agent="a test"):
        self.url, self._headers = url, {"User-Agent": agent}
        if cookies:
            cookie = "; ".join(f"{name}={value}" for name, value in cookies.items())
            self._headers |= {"Cookie": cookie, "X-CSRFToken": cookies["csrftoken"], "Origin": url}

    def send(self, method, path, body=None, **query):
        import urllib3

        url = f"{self.url}/api/{path}" + (f"?{urlencode(query)}" if query else "")
        return urllib3.request(
            method, url, json=body, headers=self._headers, retries=False, timeout=300
        )

    def call(self, method, path, body=None, **query):
        answer = self.send(method, path, body, **query)
        assert answer.status < 300, answer.data
        return json.loads(answer.data or "null")

    def listed(self, path, **query):
        return self.call("GET", path, sort="id", page_size=100, **query)["results"]


class Operator(Visitor):
    def __init__(self, url, login, recorder):
        form = dict(zip(("username", "password"), login, strict=True))
        jar = SimpleCookie()
        for line in Visitor(url).send("POST", "auth/login", form).headers.getlist("Set-Cookie"):
            jar.load(line)
        super().__init__(url, {name: cookie.value for name, cookie in jar.items()})
        self.recorder = recorder

    def add_user(self, name, group="worker"):
        name, password = PREFIX + name, secrets.token_hex(8)
        form = {"username": name, "email": f"{name}@example.invalid"}
        form |= {"password1": password, "password2": password}
        Visitor(self.url).call("POST", "auth/register", form)
        (user,) = self.listed("users", username=name)
        self.call("PATCH", f"users/{user['id']}", {"groups": [group]})
        return name, password

    def tasks(self):
        return self.listed("tasks", search=ID)

    def episode_accounts(self):
        return [user["username"] for user in self.listed("users", search="-0000beef")]

    def clean_up(self):
        own = {"tasks": [ID], "organizations": [PREFIX], "users": [PREFIX, "-0000beef"]}
        own["auth/access_tokens"] = [PREFIX]
        for kind, searches in own.items():
            for each in [each for search in searches for each in self.listed(kind, search=search)]:
                self.call("DELETE", f"{kind}/{each['id']}")


class Annotator(Visitor):
    """Sends what the UI sends when a job is edited and saved. It is no browser."""

    def __init__(self, url, cookies, agent=BROWSER):
        super().__init__(url, cookies, agent)

    def mend(self, job):
        """The stored bundle's two tracks change places on frame 13. Change them back."""
        about = self.call("GET", f"jobs/{job}")
        first, second = self.call("GET", f"jobs/{job}/annotations")["tracks"]
        shapes = [
            [shape for shape in early["shapes"] if shape["frame"] < 13]
            + [shape for shape in late["shapes"] if shape["frame"] >= 13]
            for early, late in ((first, second), (second, first))
        ]
        tracks = [
            track | {"shapes": [shape | {"id": None} for shape in own]}
            for track, own in zip((first, second), shapes, strict=True)
        ]
        self.call("PATCH", f"jobs/{job}/annotations", {"tracks": tracks}, action="update")
        # The server counts an event's time back from the moment at which it arrives.
        now = "2026-01-01T00:00:00Z"
        event = {"timestamp": now, "job_id": job, "task_id": about["task_id"], "payload": "{}"}
        events = [event | {"scope": scope} for scope in ("merge:objects", "save:job")]
        self.call("POST", "events", {"events": events, "previous_event": None, "timestamp": now})
