"""One attempt at one task: a fresh copy on a server, which is then fetched, graded and deleted."""

import os
import re
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from generator.base.arguments import type_checked
from generator.base.errors import GeneratorError, InputError, OutputError
from generator.base.files import AnyPath
from generator.formats.bundle import Bundle
from generator.formats.bundle_ids import required_id
from generator.formats.cvat.event_log import EventLogError
from generator.grading.bundles import GradeOptions, grade_annotation, graded_task, read_and_grade
from generator.grading.made_in_ui import NoEventsError
from generator.grading.verdict import Verdict
from generator.servers.gate import Gate
from generator.servers.remote import server_address
from generator.servers.server import Account, Server, Work
from generator.servers.tools import TOOLS, tool_at

_PREFIX = "episode-"
_NAME = re.compile(rf"{_PREFIX}(\d{{10}})-[0-9a-f]{{8}}")
"""It holds the time of the start, so that a leftover tells its age."""


class Episode:
    """Starts an attempt at a bundle's task. The operator's login is read from the environment.

    `url` is the server, by default $CVAT_URL or $LABEL_STUDIO_URL as the task asks. `proxy` is
    where the agent's browser reaches it, by default $CVAT_PROXY_URL or $LABEL_STUDIO_PROXY_URL.
    The episode makes an account of its own, unless `user` names one.

    The agent may be given `url`, `instruction`, `user`, `password` and `cookies`. Gold is held in
    this object, and the bundle's folder is not read again.
    """

    @type_checked
    def __init__(
        self,
        bundle: AnyPath,
        url: str | None = None,
        *,
        proxy: str | None = None,
        user: str | None = None,
        password: str | None = None,
    ) -> None:
        self._bundle = stored = Bundle.open(bundle)
        self.id = required_id(stored)
        self._tool, self._root = server_for(stored, url)
        if cause := next(iter(self._tool.vet(stored)), None):
            raise InputError(f"{stored.folder}: {cause}")
        self._untouched = grade_annotation(stored, stored.start, "the start")
        proxy = proxy or os.environ.get(self._tool.url_variable.replace("_URL", "_PROXY_URL"))
        self.origin = server_address(proxy, "proxy") if proxy else self._root
        self.tool = self._tool.tool
        self.instruction = self._tool.instruction(stored)
        self.name = _new_name()
        self.last_write: float | None = None
        """When the agent's browser last wrote to the server, by `time.monotonic`, if known."""
        self._verdict: Verdict | None = None
        self._is_closed = self._holds_unfetched_work = False

        with self._tool.connect(self._root) as server:
            if cause := server.blind_spot():
                raise server.remote.failure(cause)
            try:
                account = Account(user, password) if user else server.add_account(self.name)
                self.cookies: Mapping[str, str] = account.cookies or (
                    server.sign_in(account) if account.password else {}
                )
                self._copy = server.add_episode(self.name, stored, account.name)
            except BaseException:
                with suppress(GeneratorError):
                    self.close()
                raise
        self.user, self.password = self._copy.user or account.name, account.password
        self.url = self.origin + self._copy.url.removeprefix(self._root)
        self.gate = Gate(self.tool, self.origin, self._copy.project, self._copy.task)

    @type_checked
    def finish(self, results: AnyPath | None = None) -> Verdict:
        """Grade what the agent has saved, with the rule about the UI, and clean up.

        The export and its log are kept in the folder `results`, if one is given. If they cannot
        be fetched or kept, the work stays on the server, and `finish` can be called again.
        """
        if self._verdict is not None:
            return self._verdict
        if self._is_closed:
            raise InputError(f"{self.name}: has been closed, so there is nothing to grade")
        self._holds_unfetched_work = True
        with self._tool.connect(self._root) as server:
            work = server.fetch(self._copy, self.last_write)
        if results is not None:
            self.check_unused(Path(results))
            work.write(Path(results), self.id)
        verdict = self._graded(work)
        try:
            self.close()
        except OutputError as error:
            verdict = replace(verdict, notes=(*verdict.notes, f"not cleaned up: {error}"))
        self._verdict = verdict
        return verdict

    def check_unused(self, results: Path) -> None:
        """Raise OutputError if the folder already holds an attempt at this bundle."""
        if earlier := attempt_in(results, self.id):
            advice = "give each run a folder of its own"
            raise OutputError(f"{earlier}: holds an earlier attempt; {advice}")

    def close(self) -> None:
        """Delete the copy, and the account if it is the episode's own, without grading."""
        if not self._is_closed:
            with self._tool.connect(self._root) as server:
                server.remove_episode(self.name)
            self._is_closed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if not self._holds_unfetched_work:
            self.close()

    def _graded(self, work: Work) -> Verdict:
        """Whatever the agent did or left undone is a score, and never an error."""
        if not work.is_submitted:
            return replace(self._untouched.not_made_in_ui("nothing was submitted"), notes=())
        with TemporaryDirectory() as folder:
            export, log = work.write(Path(folder), self.id)
            try:
                options = GradeOptions(log, None if log is None else self.user)
                return read_and_grade(self._bundle, export, options)[1]
            except NoEventsError:
                found = read_and_grade(self._bundle, export, GradeOptions())[1]
                return found.not_made_in_ui(f"the log has no event by '{self.user}'")
            except EventLogError:
                raise
            except InputError as error:
                cause = str(error).replace(str(export), export.name)
                return replace(self._untouched.reject(cause), notes=(), untouched=False)


@type_checked
def clear_episodes(url: str, *, older_than: float = 24 * 3600) -> list[str]:
    """Delete what crashed episodes have left on a server, and give their names.

    An episode that began less than `older_than` seconds ago may still be running, and stays.
    """
    url = server_address(url)
    with tool_at(url).connect(url) as server:
        found = filter(None, map(_NAME.fullmatch, sorted(server.names(_PREFIX))))
        stale = [name[0] for name in found if time.time() - int(name[1]) >= older_than]
        for name in stale:
            server.remove_episode(name)
    return stale


def attempt_in(results: Path, id: str) -> Path | None:
    """The export that an episode has left in this folder."""
    exports = (results / f"{id}{suffix}" for suffix in (".zip", ".json"))
    return next((export for export in exports if export.exists()), None)


def _new_name() -> str:
    return f"{_PREFIX}{int(time.time())}-{secrets.token_hex(4)}"


def server_for(bundle: Bundle, url: str | None) -> tuple[type[Server], str]:
    """The tool at `url` and its address; without `url`, those of the tool that the task names."""
    tool = TOOLS[graded_task(bundle).tool]
    if url is not None:
        return tool_at(url := server_address(url)), url
    if not (url := os.environ.get(tool.url_variable)):
        raise InputError(f"{bundle.name} is for {tool.title}; name a server in {tool.url_variable}")
    return tool, server_address(url)
