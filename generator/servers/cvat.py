"""A bundle as a CVAT task of one job, named by the bundle's ID."""

import secrets
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import orjson

from generator.base.errors import InputError
from generator.formats.bundle import INSTRUCTION, VIDEO, Bundle
from generator.formats.bundle_ids import required_id
from generator.formats.cvat.backup import IMAGE_QUALITY, too_large_for_cvat
from generator.formats.instructions import instruction_markdown
from generator.servers.cvat_api import (
    ORGANIZATION_VARIABLE,
    PASSWORD_VARIABLE,
    TOKEN_VARIABLE,
    CvatApi,
    Json,
    opened,
    uses_token,
)
from generator.servers.remote import Remote
from generator.servers.server import Account, Copy, Server, Work, copy_for, is_same_user

_LABELS, _START = "task/labels.json", "task/start.xml"
# Each of CVAT's processes hands its events on every 2 s, and they are then stored every 1 s.
_EVENTS_LAG = 3
_SECONDS_FOR_EVENTS = 120
_EPISODE_CHUNK = 16
"""Frames that are sent and decoded together. An agent jumps about, and waits for each chunk."""


class Cvat(Server):
    tool, title, url_variable = "cvat", "CVAT", "CVAT_URL"
    login_variables = TOKEN_VARIABLE, PASSWORD_VARIABLE

    def __init__(self, api: CvatApi) -> None:
        self._api, self.remote = api, api.remote
        self._connected = time.monotonic()
        self._operator = api.log_in_as_operator()

    @classmethod
    def is_at(cls, url: str) -> bool:
        """Asked without a login."""
        with opened(Remote(url)) as api:
            return api.is_cvat()

    @classmethod
    def vet(cls, bundle: Bundle) -> tuple[str, ...]:
        if cause := too_large_for_cvat(bundle.scene["size"]):
            raise InputError(f"{bundle.folder}: {cause}")
        for name in (VIDEO, INSTRUCTION, _LABELS, _START):
            bundle.file(name)
        return ()

    @classmethod
    @contextmanager
    def connect(cls, url: str) -> Iterator[Self]:
        with opened(Remote(url)) as api:
            yield cls(api)

    def copies(self, bundle: Bundle) -> list[Copy]:
        tasks = self._api.listed("tasks", name=required_id(bundle))
        return [copy for task in tasks if (copy := self._copy(task["id"]))]

    def deliver(self, bundle: Bundle, user: str | None) -> tuple[str, Copy]:
        assignee = None if user is None else self._user(user)
        status, copy = "unchanged", copy_for(user, self.copies(bundle))
        if copy is None:
            # A task gets its name once it is whole, so one with this name is a push cut short.
            id = required_id(bundle)
            draft = f"{id} (loading{'' if assignee is None else ' for ' + assignee['username']})"
            status = "created"
            for task in list(self._api.listed("tasks", name=draft)):
                self._api.delete(f"tasks/{task['id']}")
                status = "completed"
            copy = self._create(draft, bundle)
            self._api.call("PATCH", f"tasks/{copy.task}", {"name": id})
        if assignee and copy.user is None:
            copy = self._assign(copy, assignee)
            status = "completed" if status == "unchanged" else status
        return status, copy

    def fetch(self, copy: Copy, last_write: float | None = None) -> Work:
        time.sleep(max(0, (last_write or self._connected) + _EVENTS_LAG - time.monotonic()))
        path = f"tasks/{copy.task}/dataset/export"
        export, request = self._api.export(path, format="CVAT for video 1.1", save_images=False)
        if self.blind_spot():
            return Work(export, ".zip")

        def log() -> bytes | None:
            """Events arrive late. Those of the annotator are in once this export's own is."""
            events, _ = self._api.export("events/export", task_id=copy.task)
            return events if request.encode() in events else None

        cause = f"task {copy.task}'s log still lacks its latest event; is CVAT's analytics running?"
        return Work(export, ".zip", self.remote.wait_for(log, cause, _SECONDS_FOR_EVENTS))

    def blind_spot(self) -> str | None:
        if self._sees_all_events:
            return None
        return (
            f"CVAT shows '{self._operator['username']}' no events but their own; log in as an "
            f"administrator, or as a maintainer of the organization in {ORGANIZATION_VARIABLE}"
        )

    def add_account(self, episode: str) -> Account:
        if uses_token() or self._api.organization or not self._is_administrator:
            raise self.remote.failure(
                f"an episode's own account takes an administrator's {PASSWORD_VARIABLE}, and no "
                f"{ORGANIZATION_VARIABLE}; or else name an existing account with `user`"
            )
        password = secrets.token_urlsafe(18)
        self.remote.secrets.append(password)
        form = {"username": episode, "email": f"{episode}@example.invalid"}
        form |= {"password1": password, "password2": password}
        with opened(self.remote) as nobody:
            cookies = nobody.register(form)
        self._api.call("PATCH", f"users/{self._user(episode)['id']}", {"groups": ["worker"]})
        return Account(episode, password, cookies)

    def sign_in(self, account: Account) -> Mapping[str, str]:
        with opened(self.remote) as api:
            return api.log_in(account.name, account.password or "")

    def add_episode(self, episode: str, bundle: Bundle, user: str) -> Copy:
        assignee = self._user(user)
        copy = self._create(f"{episode} {required_id(bundle)}", bundle, chunk_size=_EPISODE_CHUNK)
        return self._assign(copy, assignee)

    def names(self, prefix: str) -> set[str]:
        return {name for _, name in self._named(prefix)}

    def remove_episode(self, episode: str) -> None:
        for path, name in self._named(episode):
            if name == episode:
                self._api.delete(path)

    def _named(self, prefix: str) -> list[tuple[str, str]]:
        found = [
            (f"{kind}/{each['id']}", each[key].partition(" ")[0])
            for kind, key in (("tasks", "name"), ("users", "username"))
            for each in self._api.listed(kind, search=prefix)
        ]
        return [(path, name) for path, name in found if name.startswith(prefix)]

    def _create(self, name: str, bundle: Bundle, **options: object) -> Copy:
        labels = orjson.loads(bundle.read(_LABELS))
        task = self._api.call("POST", "tasks", {"name": name, "labels": labels})["id"]
        # The SDK sends a file's whole path, and the bundle's folder may be named by its seed.
        with TemporaryDirectory() as folder:
            video = Path(shutil.copy(bundle.file(VIDEO), folder))
            options |= {"image_quality": IMAGE_QUALITY, "use_zip_chunks": True}
            self._api.upload_video(task, video, **options)
        if b"<track " in bundle.read(_START):
            self._api.upload_annotations(task, bundle.file(_START))
        if (text := bundle.text(INSTRUCTION)).strip():
            guide = {"task_id": task, "markdown": instruction_markdown(text)}
            self._api.call("POST", "guides", guide)
        if (copy := self._copy(task)) is None:
            raise self.remote.failure(f"task {task} has no job")
        return copy

    def _copy(self, task: int) -> Copy | None:
        if (job := next(self._api.listed("jobs", task_id=task, type="annotation"), None)) is None:
            return None
        url = f"{self.remote.url}/tasks/{task}/jobs/{job['id']}"
        user = (job["assignee"] or {}).get("username")
        return Copy(job["project_id"], task, job["id"], url, user)

    def _assign(self, copy: Copy, user: Json) -> Copy:
        """The job alone: the assignee of a task may also import into it and replace its clip."""
        self._api.call("PATCH", f"jobs/{copy.job}", {"assignee": user["id"]})
        return replace(copy, user=user["username"])

    def _user(self, name: str) -> Json:
        for user in self._api.listed("users", search=name):
            if is_same_user(user["username"], name):
                return user
        where = f" in {self._api.organization}" if self._api.organization else ""
        raise self.remote.failure(f"has no user '{name}'{where} whom this login can see")

    @property
    def _is_administrator(self) -> bool:
        return "admin" in self._operator.get("groups", ())

    @cached_property
    def _sees_all_events(self) -> bool:
        if self._is_administrator or not self._api.organization:
            return self._is_administrator
        members = self._api.listed("memberships", user=self._operator["username"])
        return any(member["role"] in ("owner", "maintainer") for member in members)
