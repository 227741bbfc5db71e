"""Create a Label Studio project from each bundle. Only task/ and the scene's name are sent."""

import hashlib
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

import orjson

from generator.base.errors import InputError, OutputError
from generator.base.files import AnyPath
from generator.base.text import printable
from generator.formats.bundle import INSTRUCTION, VIDEO, Bundle, has_manifest, is_bundle
from generator.formats.instructions import instruction_html
from generator.grading.bundles import task_of

TOKEN_VARIABLE = "LABEL_STUDIO_API_KEY"
_SENT = (VIDEO, INSTRUCTION, "task/label_studio.xml", "task/start.json")
_START = "start"
_LONGEST_TITLE = 50
_MARK_LENGTH = 12
_SECONDS_TO_CONNECT, _SECONDS_TO_ANSWER = 10, 300


@dataclass(frozen=True)
class Pushed:
    """Where a bundle now is. `completed` means that an earlier push had stopped part-way."""

    bundle: str
    status: Literal["created", "completed", "unchanged"]
    project: int
    task: int
    url: str
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Parcel:
    """What is sent for one bundle."""

    bundle: Path
    video: Path
    mark: str
    """A hash of what is sent. It tells bundles apart without the seed."""
    title: str
    config: str
    instruction: str
    start: list[dict[str, Any]]
    notes: tuple[str, ...]


def push(
    bundles: AnyPath | Iterable[AnyPath],
    url: str,
    *,
    progress: Callable[[Pushed], None] | None = None,
) -> list[Pushed]:
    """Give each bundle, or each in a folder of bundles, a project on the server at `url`.

    The token is read from LABEL_STUDIO_API_KEY. What the server already has is left alone, so
    pushing again is always safe. `progress` is told of each bundle as it is done.
    """
    url = _server_address(url)
    given = [bundles] if isinstance(bundles, str | os.PathLike) else bundles
    parcels = [_pack(Bundle.open(each)) for path in given for each in _bundles_at(Path(path))]
    outcomes = []
    with _connected(url, _token()) as server:
        for parcel in parcels:
            outcomes.append(server.deliver(parcel))
            if progress:
                progress(outcomes[-1])
    return outcomes


def _server_address(url: str) -> str:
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
            "url: must be like http://localhost:8080 or https://example.org, with no user name"
        )
    root = re.sub(r"/(projects|user|organization|api)(/.*)?$", "", parts.path).rstrip("/")
    return f"{parts.scheme}://{parts.netloc}{root}"


def _token() -> str:
    pasted = os.environ.get(TOKEN_VARIABLE, "").strip().strip("\"'")
    token = re.sub(r"(?i)^(token|bearer) +", "", pasted)
    if not re.fullmatch(r"[\w.=+/-]+", token, re.ASCII):
        fault = "holds characters that no token has" if token else "is not set"
        raise InputError(
            f"{TOKEN_VARIABLE} {fault}; copy a token from Account & Settings in Label Studio"
        )
    return token


def _bundles_at(path: Path) -> list[Path]:
    if has_manifest(path):
        return [path]
    # A hidden folder is a bundle that is still being built.
    return sorted(filter(is_bundle, path.glob("[!.]*"))) or [path]


def _pack(bundle: Bundle) -> _Parcel:
    if VIDEO not in bundle.checksums:
        raise InputError(f"{bundle.folder}: has no video; generate it again without video=false")
    video = bundle.file(VIDEO)
    text, config, start = map(bundle.text, _SENT[1:])
    sums = {name: bundle.checksums[name] for name in _SENT}

    task = task_of(bundle)
    notes = []
    if task and (what := task.beyond("label_studio")):
        notes.append(f"a Label Studio export has no {what}, so `grade` will refuse it; use CVAT")
    if not (task and task.tool == "label_studio") and re.search(r"(?i)\bframes?\W+\d", text):
        text += "\nFrames in this text count from 0. Label Studio shows frame 0 as 1."
    mark = hashlib.sha256(orjson.dumps([bundle.name, sums])).hexdigest()[:_MARK_LENGTH]
    return _Parcel(
        bundle=bundle.folder,
        video=video,
        mark=mark,
        title=f"{bundle.name[: _LONGEST_TITLE - _MARK_LENGTH - 1]} {mark}",
        config=config,
        instruction=instruction_html(text),
        start=orjson.loads(start)[0]["predictions"][0]["result"],
        notes=tuple(notes),
    )


class _Server:
    def __init__(self, url: str, sdk: Any, http: Any) -> None:
        self._url, self._sdk, self._http = url, sdk, http
        # The mark is in both the title and the description, so that either may be edited.
        listed = sdk.projects.list(include="id,title,description", ordering="id", page_size=100)
        self._projects: dict[str, int] = {}
        for project in sorted(listed, key=lambda project: project.id):
            text = f"{project.title} {project.description}"
            for mark in re.findall(rf"\b[0-9a-f]{{{_MARK_LENGTH}}}\b", text):
                self._projects.setdefault(mark, project.id)

    def deliver(self, parcel: _Parcel) -> Pushed:
        """Make whichever of project, task and prediction is missing. Each is one request."""
        status: Literal["created", "completed", "unchanged"] = "unchanged"
        if is_new := parcel.mark not in self._projects:
            self._projects[parcel.mark] = self._create_project(parcel)
        project = self._projects[parcel.mark]
        tasks = [] if is_new else self._sdk.tasks.list(project=project, fields="task_only")
        if not (task := min((task.id for task in tasks), default=0)):
            task, status = self._upload(project, parcel.video), "completed"
        if parcel.start and not self._has_start(task):
            self._sdk.predictions.create(task=task, result=parcel.start, model_version=_START)
            status = "completed"
        url = f"{self._url}/projects/{project}/data?task={task}"
        status = "created" if is_new else status
        return Pushed(str(parcel.bundle), status, project, task, url, parcel.notes)

    def _create_project(self, parcel: _Parcel) -> int:
        project = self._sdk.projects.create(
            title=parcel.title,
            description=f"Video tracking task {parcel.mark}",
            label_config=parcel.config,
            expert_instruction=parcel.instruction,
            show_instruction=True,
            show_collab_predictions=True,
            model_version=_START,
        )
        return int(project.id)

    def _upload(self, project: int, video: Path) -> int:
        from label_studio_sdk.core.api_error import ApiError

        # The SDK's own import takes JSON only.
        with video.open("rb") as file:
            response = self._http.post(
                f"{self._url}/api/projects/{project}/import",
                params={"return_task_ids": True},
                headers=self._sdk.get_auth_headers(),
                files={"file": (video.name, file, "video/mp4")},
            )
        if not response.is_success:
            raise ApiError(status_code=response.status_code, body=response.json())
        return int(response.json()["task_ids"][0])

    def _has_start(self, task: int) -> bool:
        return any(each.model_version == _START for each in self._sdk.predictions.list(task=task))


@contextmanager
def _connected(url: str, token: str) -> Iterator[_Server]:
    try:
        import httpx
        import label_studio_sdk
        from label_studio_sdk.core.api_error import ApiError
    except ImportError:
        raise InputError(
            "push needs Label Studio's SDK: pip install 'label-studio-sdk>=2.1'"
        ) from None

    def check(response: httpx.Response) -> None:
        """Catch what comes from a proxy or another program, before the SDK parses it."""
        code = response.status_code
        if response.is_redirect:  # never followed, since a request may carry the token
            target = response.headers.get("location", "").partition("?")[0]
            raise _failure(url, token, f"redirects to {target}; give the server's own address")
        if code == 413:
            raise _failure(url, token, "refused the clip as too large (HTTP 413)")
        try:
            answer = orjson.loads(response.read())
        except ValueError:
            answer = None
        lists_projects = response.request.url.path.endswith("/api/projects/") and code == 200
        if answer is None or (
            lists_projects and not (isinstance(answer, dict) and "results" in answer)
        ):
            raise _failure(url, token, f"does not answer as Label Studio does (HTTP {code})")

    make_sdk: Any = label_studio_sdk.LabelStudio  # its constructor is untyped
    timeout = httpx.Timeout(_SECONDS_TO_ANSWER, connect=_SECONDS_TO_CONNECT)
    try:
        with httpx.Client(timeout=timeout, event_hooks={"response": [check]}) as http:
            # A request that is sent again after an error could create its object twice.
            sdk = make_sdk(base_url=url, api_key=token, httpx_client=http, max_retries=0)
            yield _Server(url, sdk, http)
    except ApiError as error:
        raise _failure(url, token, _refusal(error.status_code, error.body)) from None
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.InvalidURL) as error:
        cause = f"cannot connect ({error}); is Label Studio running there?"
        raise _failure(url, token, cause) from None
    except httpx.HTTPError as error:
        cause = f"the connection failed ({error}); push again to finish"
        raise _failure(url, token, cause) from None


def _refusal(status: int | None, body: object) -> str:
    if isinstance(body, dict):
        body = body.get("validation_errors") or body.get("detail") or body
    if status == 401:
        return (
            f"the token in {TOKEN_VARIABLE} was refused ({body}); "
            "copy a current one from Account & Settings"
        )
    return f"Label Studio answered HTTP {status} ({body}); what was pushed so far is kept"


def _failure(url: str, token: str, cause: str) -> OutputError:
    # The cause may quote the server, and a server may quote a token.
    cause = re.sub(rf"(?<!\w){re.escape(token)}(?!\w)|eyJ[\w.-]+", "[token]", cause)
    on_one_line = " ".join(cause[:600].split())
    return OutputError(f"{url}: {printable(on_one_line)}")
