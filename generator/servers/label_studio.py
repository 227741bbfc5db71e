"""A bundle as a Label Studio project of one task."""

import hashlib
import re
import secrets
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self
from urllib.parse import parse_qs, urlsplit

import orjson

from generator.formats.bundle import INSTRUCTION, VIDEO, Bundle
from generator.formats.bundle_ids import level_of, required_id
from generator.formats.instructions import instruction_html
from generator.grading.bundles import task_of
from generator.scene.composing import STANDARD
from generator.servers.label_studio_api import TOKEN_VARIABLE, LabelStudioApi, opened
from generator.servers.remote import LONGEST_WAIT
from generator.servers.server import Account, Copy, Server, Work, copy_for, is_same_user

_CONFIG, _START = "task/label_studio.xml", "task/start.json"
_SENT = (VIDEO, INSTRUCTION, _CONFIG, _START)
_START_VERSION = "start"
_LONGEST_TITLE = 50
_MARK_LENGTH = 12
_MARK = re.compile(rf"\b[0-9a-f]{{{_MARK_LENGTH}}}\b")
_NO_MAIL = "@example.invalid"


@dataclass
class _Project:
    id: int
    title: str
    description: str


class LabelStudio(Server):
    tool, title, url_variable = "label_studio", "Label Studio", "LABEL_STUDIO_URL"
    login_variables = (TOKEN_VARIABLE,)

    def __init__(self, api: LabelStudioApi) -> None:
        self._api, self._sdk, self.remote = api, api.sdk, api.remote
        # The answer shows that this is Label Studio, and that it takes the token.
        api.call("GET", "projects/", params={"include": "id", "page_size": 1})

    @classmethod
    def vet(cls, bundle: Bundle) -> tuple[str, ...]:
        for name in _SENT:
            bundle.file(name)
        if (task := task_of(bundle)) and (what := task.beyond(cls.tool)):
            return (f"a Label Studio export has no {what}, so `grade` will refuse it; use CVAT",)
        return ()

    @classmethod
    def instruction(cls, bundle: Bundle) -> str:
        text, task = super().instruction(bundle), task_of(bundle)
        if not (task and task.tool == cls.tool) and re.search(r"(?i)\bframes?\W+\d", text):
            text += "\nFrames in this text count from 0. Label Studio shows frame 0 as 1."
        return text

    @classmethod
    @contextmanager
    def connect(cls, url: str) -> Iterator[Self]:
        with opened(url) as api:
            yield cls(api)

    def copies(self, bundle: Bundle) -> list[Copy]:
        return [copy for copy in self._marked(bundle) if copy.task]

    def deliver(self, bundle: Bundle, user: str | None) -> tuple[str, Copy]:
        """Make whichever of project, task and prediction is missing. Each is one request."""
        user = None if user is None else self._email(user)
        mark = _mark(bundle)
        description = f"Video tracking task {mark}" + (f" for {user}" if user else "")
        if (found := copy_for(user, self._marked(bundle))) is None:
            title = f"{_name(bundle)[: _LONGEST_TITLE - _MARK_LENGTH - 1]} {mark}"
            project = self._create(title, description, bundle)
            self._by_mark[mark].append(project)
            return "created", self._fill(self._copy(project.id, 0, user), bundle)[0]
        copy, changed = self._fill(found, bundle)
        if user and copy.user is None:
            self._api.call("PATCH", f"projects/{copy.project}/", json={"description": description})
            next(p for p in self._by_mark[mark] if p.id == copy.project).description = description
            copy, changed = replace(copy, user=user), True
        return "completed" if changed else "unchanged", copy

    def fetch(self, copy: Copy, last_write: float | None = None) -> Work:
        """Anyone may annotate any project, so others' annotations are left out."""
        query = {"exportType": "JSON", "ids[]": copy.task, "download_all_tasks": True}
        tasks = self._api.call("GET", f"projects/{copy.project}/export", params=query)
        users, latest = self._users if copy.user else {}, {}
        for task in tasks:
            for annotation in sorted(task["annotations"], key=lambda each: each["updated_at"]):
                author = annotation["completed_by"]
                author = author["id"] if isinstance(author, dict) else author
                is_theirs = copy.user is None or is_same_user(users.get(author), copy.user)
                if is_theirs and not annotation["was_cancelled"]:
                    latest[author] = annotation
            task["annotations"] = list(latest.values())
        return Work(orjson.dumps(tasks), ".json", is_submitted=bool(latest))

    def add_account(self, episode: str) -> Account:
        account = Account(episode + _NO_MAIL, password := secrets.token_urlsafe(18))
        link = self._api.call("GET", "invite")["invite_url"]
        (invitation,) = parse_qs(urlsplit(link).query)["token"]
        self.remote.secrets += [password, invitation]
        form = {"email": account.name, "password": password}
        if (cookies := self._api.fill_in("signup", form, token=invitation)) is None:
            raise self.remote.failure(
                "lets no account be made for an episode; name an existing one with `user`"
            )
        vars(self).pop("_users", None)
        return replace(account, cookies=cookies)

    def sign_in(self, account: Account) -> Mapping[str, str]:
        form = {"email": account.name, "password": account.password or "", "persist_session": "on"}
        if (cookies := self._api.fill_in("login", form)) is None:
            raise self.remote.failure(f"cannot log in as '{account.name}'; is the password right?")
        return cookies

    def add_episode(self, episode: str, bundle: Bundle, user: str) -> Copy:
        user = self._email(user)
        project = self._create(episode, required_id(bundle), bundle)
        return self._fill(self._copy(project.id, 0, user), bundle)[0]

    def names(self, prefix: str) -> set[str]:
        accounts = (email.removesuffix(_NO_MAIL) for email in self._users.values())
        titles = (project.title for project in self._projects(title=prefix))
        return {name for name in (*accounts, *titles) if name.startswith(prefix)}

    def remove_episode(self, episode: str) -> None:
        for project in self._projects(title=episode):
            if project.title == episode:
                self._api.call("DELETE", f"projects/{project.id}/")
        for id, email in self._users.items():
            if email == episode + _NO_MAIL:
                self._api.call("DELETE", f"users/{id}/")

    def _marked(self, bundle: Bundle) -> list[Copy]:
        """A project that has no task yet gives a copy of task 0."""
        copies = []
        for project in self._by_mark[_mark(bundle)]:
            tasks = self._sdk.tasks.list(project=project.id, fields="task_only")
            first = min((task.id for task in tasks), default=0)
            user = re.search(r" for (\S+@\S+)$", project.description)
            copies.append(self._copy(project.id, first, user[1] if user else None))
        return copies

    @cached_property
    def _by_mark(self) -> defaultdict[str, list[_Project]]:
        # The mark is in both the title and the description, so that either may be edited.
        found = defaultdict(list)
        for project in self._projects():
            for mark in set(_MARK.findall(f"{project.title} {project.description}")):
                found[mark].append(project)
        return found

    def _projects(self, **containing: str) -> list[_Project]:
        """Oldest first."""
        listed = self._sdk.projects.list(
            include="id,title,description", ordering="id", page_size=100, **containing
        )
        projects = (_Project(each.id, each.title or "", each.description or "") for each in listed)
        return sorted(projects, key=lambda project: project.id)

    def _copy(self, project: int | None, task: int, user: str | None) -> Copy:
        url = f"{self.remote.url}/projects/{project}/data?task={task}"
        return Copy(project, task, None, url, user)

    def _create(self, title: str, description: str, bundle: Bundle) -> _Project:
        project = self._sdk.projects.create(
            title=title,
            description=description,
            label_config=bundle.text(_CONFIG),
            expert_instruction=instruction_html(self.instruction(bundle)),
            show_instruction=True,
            show_collab_predictions=True,
            model_version=_START_VERSION,
        )
        # A page that has to make the first tab asks for the task and the list of tasks at once.
        # If the list comes second, it replaces the task, and the editor opens without the start.
        tab = {"title": "Default", "type": "list", "target": "tasks"}
        self._api.call("POST", "dm/views/", json={"project": project.id, "data": tab})
        return _Project(project.id, title, description)

    def _fill(self, copy: Copy, bundle: Bundle) -> tuple[Copy, bool]:
        """The copy with its clip and its start, and whether one of them was missing."""
        if changed := not copy.task:
            copy = self._copy(copy.project, self._upload(copy.project, bundle), copy.user)
        start = orjson.loads(bundle.read(_START))[0]["predictions"][0]["result"]
        predictions = self._sdk.predictions.list(task=copy.task) if start else []
        if start and not any(each.model_version == _START_VERSION for each in predictions):
            self._sdk.predictions.create(task=copy.task, result=start, model_version=_START_VERSION)
            changed = True
        return copy, changed

    def _upload(self, project: int | None, bundle: Bundle) -> int:
        # The SDK's own import takes JSON only.
        with bundle.file(VIDEO).open("rb") as file:
            answer = self._api.call(
                "POST",
                f"projects/{project}/import",
                params={"return_task_ids": True},
                files={"file": ("video.mp4", file, "video/mp4")},
            )

        def imported() -> Any:
            state = self._api.call("GET", f"projects/{project}/imports/{answer['import']}/")
            if state["status"] == "failed":
                raise self.remote.failure(f"could not import the clip: {state['error']}")
            return state if state["status"] == "completed" else None

        if "import" in answer:  # editions other than Community import in the background
            answer = self.remote.wait_for(imported, "the clip is not yet imported", LONGEST_WAIT)
        if not answer.get("task_ids"):
            raise self.remote.failure("imported the clip, but made no task of it")
        return int(answer["task_ids"][0])

    def _email(self, user: str) -> str:
        for email in self._users.values():
            if is_same_user(email, user):
                return email
        raise self.remote.failure(f"has no user '{user}'; Label Studio knows users by their e-mail")

    @cached_property
    def _users(self) -> dict[int, str]:
        return {user["id"]: user["email"] for user in self._api.call("GET", "users/")}


def _name(bundle: Bundle) -> str:
    """Two levels may send the same files, and differ only in their checks."""
    level = level_of(bundle)
    return bundle.name if level == STANDARD else f"{bundle.name}-{level}"


def _mark(bundle: Bundle) -> str:
    """A hash of what is sent. It tells bundles apart without the seed."""
    sums = {name: bundle.checksums[name] for name in _SENT}
    return hashlib.sha256(orjson.dumps([_name(bundle), sums])).hexdigest()[:_MARK_LENGTH]
