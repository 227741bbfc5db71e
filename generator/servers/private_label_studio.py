"""A Label Studio for this process alone: on loopback, with a database that is thrown away."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_cache_path

from generator.base.arguments import type_checked
from generator.base.errors import OutputError
from generator.servers.label_studio_api import PRIVATE_TOKENS

RELEASE = "label-studio==1.23.2"
_SECONDS_TO_START = 900
_INHERITED = ("PATH", "SYSTEMROOT", "TMPDIR", "TEMP", "LANG", "LD_LIBRARY_PATH")
_ENVIRONMENT = {
    "COLLECT_ANALYTICS": "false",
    "LATEST_VERSION_CHECK": "false",
    "FEATURE_FLAGS_OFFLINE": "true",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "DISABLE_SIGNUP_WITHOUT_LINK": "true",
    "LABEL_STUDIO_USERNAME": "operator@example.com",
    "DJANGO_SETTINGS_MODULE": "private_settings",
    "PYTHONUNBUFFERED": "1",
}
SETTINGS = """
from core.settings.base import *

SENTRY_DSN = ""  # the next module reads the settings while it loads
from label_studio.core.settings.label_studio import *

# Writers wait for each other. By default, one of two that meet fails with "database is locked".
DATABASES["default"]["OPTIONS"] = {
    "timeout": 120,
    "transaction_mode": "IMMEDIATE",
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF",
}
# Every password is long, random and short-lived, so a slow hash would protect nothing.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
"""
# Its input closes when this process ends, even by a kill, and so it never stays behind.
_MAIN = """
import os, shutil, sys, threading
from label_studio.server import main

def leave(folder=os.getcwd()):
    os.read(0, 1)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)

threading.Thread(target=leave, daemon=True).start()
main()
"""


@type_checked
@contextmanager
def private_label_studio(*, tell: Callable[[str], None] = lambda _: None) -> Iterator[str]:
    """Run a Label Studio for the length of the block, and give its address.

    Episodes, sessions, `push` and `pull` need no login for that address. On first use the server
    is installed in the user's cache, apart from this package, whose versions its own would
    replace. `tell` is told of each stage that takes long.
    """
    home = _installed(tell)
    tell("starting Label Studio")
    token = secrets.token_hex(20)
    with socket.create_server(("127.0.0.1", 0)) as reserved:
        port = str(reserved.getsockname()[1])
    login = {"LABEL_STUDIO_PASSWORD": token, "LABEL_STUDIO_USER_TOKEN": token}
    arguments = ["start", "--no-browser", "--internal-host", "127.0.0.1", "--port", port]
    with TemporaryDirectory(prefix="label-studio-", ignore_cleanup_errors=True) as name:
        shutil.copytree(home / "empty", name, dirs_exist_ok=True)
        with _process(home, Path(name), [*arguments, "--enable-legacy-api-token"], login) as server:
            url = _announced(server, Path(name, "log"))
            PRIVATE_TOKENS[url] = token
            try:
                yield url
            finally:
                PRIVATE_TOKENS.pop(url, None)


def _installed(tell: Callable[[str], None]) -> Path:
    """Its environment, and in `empty` a database whose tables are made, which takes a minute."""
    home = user_cache_path("gold-track-generator") / "-".join(
        [RELEASE.replace("==", "-"), sys.implementation.cache_tag]
    )
    try:
        with FileLock(f"{home}.lock"):
            if not ((home / "empty").is_dir() and _python(home).exists()):
                tell(f"installing {RELEASE} in {home}; this takes 1 GB and a few minutes, once")
                _install(home)
    except OSError as error:
        raise OutputError(f"{home}: cannot be written ({error.strerror})") from None
    return home


def _install(home: Path) -> None:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    for command in (
        [sys.executable, "-m", "venv", "--clear", str(home)],
        [str(_python(home)), "-m", "pip", "install", "--quiet", RELEASE],
    ):
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        if done.returncode:
            raise _failure("could not be installed", done.stdout + done.stderr)
    (draft := home / "draft").mkdir()
    with _process(home, draft, ["version"], {}) as migration:
        if migration.wait():
            raise _failure("could not make its database", (draft / "log").read_text("utf-8"))
    (draft / "data" / ".env").unlink(missing_ok=True)  # each server draws a secret key of its own
    draft.rename(home / "empty")


@contextmanager
def _process(
    home: Path, folder: Path, arguments: Sequence[str], login: dict[str, str]
) -> Iterator["subprocess.Popen[bytes]"]:
    """Settings that are meant for another Label Studio are not passed on to this one."""
    (folder / "private_settings.py").write_text(SETTINGS)
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment |= _ENVIRONMENT | login | {"HOME": str(folder), "USERPROFILE": str(folder)}
    command = [str(_python(home)), "-c", _MAIN, *arguments, "--data-dir", str(folder / "data")]
    with (
        (folder / "log").open("wb") as log,
        subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            start_new_session=True,  # Ctrl-C must not stop it before the episodes are closed
        ) as process,
    ):
        try:
            yield process
        finally:
            process.kill()


def _announced(server: "subprocess.Popen[bytes]", log: Path) -> str:
    """The address that it prints, since it moves to another port if ours was taken meanwhile."""
    deadline = time.monotonic() + _SECONDS_TO_START
    while True:
        text = log.read_text("utf-8", errors="replace")
        if found := re.search(r"server at (http://127\.0\.0\.1:\d+)/", text):
            return found[1]
        if server.poll() is not None or time.monotonic() > deadline:
            raise _failure("did not start", text)
        time.sleep(0.1)


def _python(home: Path) -> Path:
    return home / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def _failure(what: str, output: str) -> OutputError:
    last = " ".join(output.strip().splitlines()[-2:])
    return OutputError(f"Label Studio {what} ({last}); or name a server of your own with --url")
