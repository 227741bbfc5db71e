"""What talking to any server takes: its address, its secrets, and patience."""

import os
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import TypeVar
from urllib.parse import urlsplit

from generator.base.errors import InputError, OutputError
from generator.base.text import printable

SECONDS_TO_CONNECT, SECONDS_TO_ANSWER = 10, 300
LONGEST_WAIT = 900
"""Seconds for which a server may put a request off, or work on it in the background."""

_PAGES = "projects|user|organization|api|tasks|jobs|auth"
_T = TypeVar("_T")


def server_address(url: str, argument: str = "url") -> str:
    """The server's root, also from the address of one of its pages."""
    url = url.strip()
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    # The text is not repeated in the message, since it may hold a password or the token.
    if not usable or "@" in parts.netloc or not url.isprintable() or " " in url:
        raise InputError(
            f"{argument}: must be like http://localhost:8080 or https://example.org, "
            "with no user name"
        )
    root = re.sub(rf"/({_PAGES})(/.*)?$", "", parts.path).rstrip("/")
    return f"{parts.scheme}://{parts.netloc}{root}"


def token_in(variable: str, where_from: str) -> str:
    """A token as people paste it, with quotes or with the word before it."""
    pasted = os.environ.get(variable, "").strip().strip("\"'")
    token = re.sub(r"(?i)^(token|bearer) +", "", pasted)
    if not re.fullmatch(r"[\w.=+/-]+", token, re.ASCII):
        fault = "holds characters that no token has" if token else "is not set"
        raise InputError(f"{variable} {fault}; copy a token from {where_from}")
    return token


@dataclass
class Remote:
    url: str
    secrets: list[str] = field(default_factory=list, repr=False)

    def failure(self, cause: str) -> OutputError:
        # The cause may quote the server, and a server may quote a secret.
        known = [rf"(?<!\w){re.escape(secret)}(?!\w)" for secret in self.secrets if secret]
        cause = re.sub("|".join([*known, r"eyJ[\w.-]+"]), "[secret]", cause)
        return OutputError(f"{self.url}: {printable(' '.join(cause[:600].split()))}")

    def redirected(self, headers: Mapping[str, str]) -> OutputError:
        """A redirect is never followed, since the request may carry a secret."""
        target = headers.get("location", "").partition("?")[0]
        return self.failure(f"redirects to {target}; give the server's own address")

    def when_admitted(self, send: Callable[[], tuple[int, Mapping[str, str], _T]]) -> _T:
        """Repeat a request that the server has put off. Any other could be carried out twice."""
        waited, attempt = 0.0, 0
        while True:
            status, headers, answer = send()
            asked = headers.get("retry-after")
            if not (status == 429 or (status == 503 and asked)):
                return answer
            pause = _seconds(asked) or 2.0**attempt
            if (waited := waited + pause) > LONGEST_WAIT:
                raise self.failure(
                    f"is busy (HTTP {status}) for longer than {LONGEST_WAIT} s; try again later"
                )
            time.sleep(pause)
            attempt += 1

    def wait_for(self, look: Callable[[], _T | None], cause: str, seconds: float) -> _T:
        """The first thing that `look` finds. `cause` explains why it might never come."""
        deadline, pause = time.monotonic() + seconds, 0.2
        while (found := look()) is None:
            if time.monotonic() > deadline:
                raise self.failure(f"after {seconds:g} s, {cause}")
            time.sleep(pause)
            pause = min(pause * 1.5, 3)
        return found


def _seconds(retry_after: str | None) -> float | None:
    """The header holds seconds or a date."""
    if retry_after and retry_after.strip().isdecimal():
        return float(retry_after)
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(retry_after or "").timestamp() - time.time())
    return None
