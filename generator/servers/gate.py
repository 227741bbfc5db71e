"""Which requests an agent's browser may send. Imports, tokens, AI tools and others' work are shut.

examples/proxy/nginx.conf says the same for browsers that this package does not start.
"""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal
from urllib.parse import unquote, urlsplit

Ruling = Literal["allow", "refuse", "empty"]
"""`empty` is answered with an empty list, where a refusal would make the editor show an error."""

# The first rule that matches "METHOD /path?query" counts, and without one the request is refused.
_RULES: dict[str, list[tuple[str, Ruling]]] = {
    "cvat": [
        (r"GET /api/lambda/", "empty"),
        (r"\w+ /(admin|django-rq|assets/opencv|api/(auth/access_tokens|swagger|docs))", "refuse"),
        (r"(GET|HEAD) ", "allow"),
        (r"PATCH /api/jobs/\d+(/annotations|/data/meta)?\?", "allow"),
        # With a `format`, older versions take a PUT for an import.
        (r"PUT /api/jobs/\d+/annotations\?(org=[\w-]*)?$", "allow"),
        (r"POST /api/events\?", "allow"),
    ],
    "label_studio": [
        (r"GET /api/ml\b", "empty"),
        (r"\w+ /(admin|django-rq|docs|api-auth|logout|user/(signup|account))", "refuse"),
        (r"\w+ /api/(token|jwt|invite|current-user/(token|reset-token))", "refuse"),
        # Every user may open every project, and another may hold an attempt at the same clip.
        (r".*(/projects/|[?&]project=)(?!{project}\b)\d", "refuse"),
        (r".*/tasks/(?!{task}\b)\d", "refuse"),
        (r"(GET|HEAD) ", "allow"),
        (r"POST /api/tasks/\d+/(annotations|drafts|annotations/\d+/drafts)\?", "allow"),
        (r"(PATCH|DELETE) /api/(annotations|drafts)/\d+\?", "allow"),
        (r"\w+ /api/dm/views(/\d+)?\?", "allow"),
    ],
}


@dataclass(frozen=True)
class Gate:
    """`origin` is the tool's address, and `project` and `task` are the episode's own there."""

    tool: str
    origin: str
    project: int | None
    task: int

    def ruling(self, method: str, url: str, headers: Mapping[str, str]) -> Ruling:
        """The names of `headers` are in lower case."""
        if url.startswith("blob:"):  # what the page itself has made
            return "allow"
        parts, home = urlsplit(url), urlsplit(self.origin)
        if _host(url) != _host(self.origin) or {"authorization", "x-api-key"} & headers.keys():
            return "refuse"
        path = posixpath.normpath(re.sub("/+", "/", unquote(parts.path))).removeprefix(home.path)
        request = f"{method} {path or '/'}?{unquote(parts.query)}"
        # Both servers answer a browser that opens an API address with a page of forms.
        wants_page = "text/html" in headers.get("accept", "")
        if path.startswith("/api/") and (wants_page or re.search("(format|scheme)=api", request)):
            return "refuse"
        for pattern, ruling in _RULES[self.tool]:
            if re.match(pattern.format(project=self.project, task=self.task), request):
                return ruling
        return "refuse"


def _host(url: str) -> tuple[str, str | None, int]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)
