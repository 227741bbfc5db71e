"""What every server needs: a checked address, messages without secrets, and time limits."""

import os
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar
from urllib.parse import urlsplit

from generator.base.errors import InputError, OutputError
from generator.base.text import printable

SECONDS_TO_CONNECT, SECONDS_TO_ANSWER = 10, 300
LONGEST_WAIT = 900
"""Seconds for which a server may work on a request in the background."""
RETRIES = 15
"""How often a client repeats a request that was put off, each time after at most a minute."""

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

    def busy(self, status: int) -> OutputError:
        return self.failure(f"is still busy (HTTP {status}) after {RETRIES} tries; try again later")

    def wait_for(self, look: Callable[[], _T | None], cause: str, seconds: float) -> _T:
        """The first thing that `look` finds. `cause` explains why it might never come."""
        deadline, pause = time.monotonic() + seconds, 0.1
        while (found := look()) is None:
            if time.monotonic() > deadline:
                raise self.failure(f"after {seconds:g} s, {cause}")
            time.sleep(pause)
            pause = min(pause * 1.2, 3)
        return found


def is_put_off(status: int | None, headers: Mapping[str, str], body: bytes = b"") -> bool:
    """Only such a request may be sent again. One that failed otherwise could take effect twice."""
    is_locked = status == 500 and b"database is locked" in body  # as SQLite says to a second writer
    return status == 429 or (status == 503 and "retry-after" in headers) or is_locked
