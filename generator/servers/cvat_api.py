"""CVAT's REST API, over the logins, uploads and connections of its SDK.

Answers are read as plain JSON, since the SDK's models fit only servers of its own version.
"""

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http.cookies import SimpleCookie
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

import orjson

from generator.base.errors import InputError, OutputError
from generator.servers.remote import (
    LONGEST_WAIT,
    RETRIES,
    SECONDS_TO_ANSWER,
    SECONDS_TO_CONNECT,
    Remote,
    is_put_off,
    token_in,
)

TOKEN_VARIABLE = "CVAT_ACCESS_TOKEN"
USER_VARIABLE, PASSWORD_VARIABLE = "CVAT_USERNAME", "CVAT_PASSWORD"
ORGANIZATION_VARIABLE = "CVAT_ORG"
PAGE_SIZE = 100

Json = Any

_COOKIES = "sessionid", "csrftoken"
_SESSIONS: dict[tuple[str, str, str], dict[str, str]] = {}
"""The operator's cookies, by server and login. CVAT takes only 100 anonymous requests a minute."""

# The SDK logs a failed upload with its traceback, and then raises it all the same.
_SILENT = logging.Logger(__name__, logging.CRITICAL)


class CvatApi:
    """It acts as nobody until it has logged in."""

    def __init__(self, remote: Remote) -> None:
        from cvat_sdk import Client

        self.remote = remote
        self._client = Client(remote.url, logger=_SILENT, check_server_version=False)
        # Without it, CVAT fails to begin an upload unless its proxy sends X-Forwarded-Host.
        origin = urlsplit(remote.url)._replace(path="").geturl()
        self._client.api_client.set_default_header("Origin", origin)
        self._rest = self._client.api_client.rest_client
        # The SDK has no setting for time limits or redirects, but all it sends goes through here.
        self._send = self._rest.pool_manager.request
        self._rest.pool_manager.request = self._guarded

    def close(self) -> None:
        self._rest.pool_manager.clear()
        self._client.close()

    def is_cvat(self) -> bool:
        answer = self.request("GET", "server/about", check=False)
        if answer.status >= 500:
            raise self.remote.failure(f"is down or still starting (HTTP {answer.status})")
        with suppress(ValueError):
            about = orjson.loads(answer.data)
            return answer.status == 200 and isinstance(about, dict) and "version" in about
        return False

    def log_in_as_operator(self) -> Json:
        """Gives the operator's account."""
        from cvat_sdk.core.client import AccessTokenCredentials

        user, password = (os.environ.get(n, "") for n in (USER_VARIABLE, PASSWORD_VARIABLE))
        login = self.remote.url, user, password
        if uses_token() or not (operator := self._resume(_SESSIONS.get(login))):
            if not self.is_cvat():  # no other program gets the login
                raise self.stranger()
            if uses_token():
                token = token_in(TOKEN_VARIABLE, "Profile, Security in CVAT")
                self.remote.secrets.append(token)
                self._client.login(AccessTokenCredentials(token))
            elif user and password:
                _SESSIONS[login] = self.log_in(user.strip(), password)
            else:
                raise InputError(
                    f"CVAT needs a login: set {TOKEN_VARIABLE}, "
                    f"or {USER_VARIABLE} and {PASSWORD_VARIABLE}"
                )
            operator = self.call("GET", "users/self")
        self._client.organization_slug = os.environ.get(ORGANIZATION_VARIABLE, "").strip() or None
        return operator

    def _resume(self, cookies: Mapping[str, str] | None) -> Json:
        """The account of an earlier session, or None if that has ended."""
        if cookies is None:
            return None
        client = self._client.api_client
        self.remote.secrets += cookies.values()
        client.cookies.load(cookies)
        if (answer := self.request("GET", "users/self", check=False)).status != 200:
            client.cookies.clear()
            return None
        client.set_default_header("X-CSRFToken", cookies["csrftoken"])
        return self._json(answer)

    def register(self, form: Mapping[str, str]) -> dict[str, str]:
        """Gives the new account's cookies, if CVAT signs it in at once."""
        jar = SimpleCookie()
        for line in self.request("POST", "auth/register", form).headers.getlist("Set-Cookie"):
            jar.load(line)
        if not jar.keys() >= set(_COOKIES):
            return {}
        self.remote.secrets += [jar[name].value for name in _COOKIES]
        return {name: jar[name].value for name in _COOKIES}

    def log_in(self, user: str, password: str) -> dict[str, str]:
        """Gives the session's cookies."""
        from cvat_sdk.api_client.exceptions import ApiException

        self.remote.secrets.append(password)
        try:
            self._client.login((user, password))
        except ApiException as error:
            if error.status != 400:
                raise
            raise self.remote.failure(f"cannot log in as '{user}' ({_detail(error)})") from None
        cookies = {name: each.value for name, each in self._client.api_client.cookies.items()}
        self.remote.secrets += cookies.values()
        return cookies

    @property
    def organization(self) -> str | None:
        return self._client.organization_slug  # type: ignore[no-any-return]

    def request(
        self, method: str, path: str, body: Json = None, check: bool = True, **query: object
    ) -> Any:
        from cvat_sdk.core.helpers import make_request_headers

        url = f"{self.remote.url}/api/{path}" + (f"?{urlencode(query)}" if query else "")
        headers = make_request_headers(self._client.api_client)
        return self._rest.request(method, url, headers=headers, body=body, _check_status=check)

    def call(self, method: str, path: str, body: Json = None, **query: object) -> Json:
        return self._json(self.request(method, path, body, True, **query))

    def listed(self, path: str, **query: object) -> Iterator[Json]:
        for page in count(1):
            answer = self.call("GET", path, **query, sort="id", page=page, page_size=PAGE_SIZE)
            yield from answer["results"]
            if not answer["next"]:
                return

    def delete(self, path: str) -> None:
        """It is no fault if someone else was quicker."""
        answer = self.request("DELETE", path, check=False)
        if answer.status != 404:
            _raise_for(answer)

    def upload_video(self, task: int, video: Path, **options: object) -> None:
        from cvat_sdk.core.uploading import DataUploader

        url = f"{self.remote.url}/api/tasks/{task}/data/"
        answer = DataUploader(self._client).upload_files(url, [video], **options)
        self._finished(answer, "read the clip")

    def upload_annotations(self, task: int, file: Path) -> None:
        from cvat_sdk.core.uploading import Uploader

        url, name = f"{self.remote.url}/api/tasks/{task}/annotations/", {"filename": file.name}
        query = {"format": "CVAT 1.1", **name}
        answer = Uploader(self._client).upload_file(url, file, meta=name, query_params=query)
        self._finished(answer, "import the start")

    def export(self, path: str, **query: object) -> tuple[bytes, str]:
        """The file, and the id under which the request for it is logged."""
        # CVAT answers 409 while it is making the same file, which may predate the last save.
        while (answer := self.request("POST", path, None, False, **query)).status == 409:
            self._finished(answer, "export")
        _raise_for(answer)
        address = urlsplit(self._finished(answer, "export")["result_url"])
        file = self.request("GET", f"{address.path.partition('/api/')[2]}?{address.query}")
        return file.data, answer.headers.get("X-Request-Id", "")

    def _finished(self, answer: Any, job: str) -> Json:
        """Wait for the background request that this answer names."""
        path = f"requests/{quote(self._json(answer)['rq_id'], safe='')}"

        def outcome() -> Json:
            request = self.call("GET", path)
            if request["status"] == "failed":
                raise self.remote.failure(f"CVAT could not {job}: {request['message']}")
            return request if request["status"] == "finished" else None

        cause = f"CVAT has yet to {job}; are its workers running?"
        return self.remote.wait_for(outcome, cause, LONGEST_WAIT)

    def _json(self, answer: Any) -> Json:
        try:
            return orjson.loads(answer.data)
        except ValueError:
            raise self.stranger() from None

    def stranger(self) -> OutputError:
        return self.remote.failure("does not answer as CVAT does; is that the right address?")

    def _guarded(self, method: str, url: str, **options: Any) -> Any:
        import urllib3

        # The server names where an upload goes on, and behind a proxy it may name another host.
        root = urlsplit(self.remote.url)
        url = urlsplit(url)._replace(scheme=root.scheme, netloc=root.netloc).geturl()
        timeout = urllib3.Timeout(connect=SECONDS_TO_CONNECT, read=SECONDS_TO_ANSWER)
        retries = urllib3.Retry(
            total=RETRIES,
            connect=False,
            read=False,
            other=0,
            allowed_methods=None,
            status_forcelist=[429],
            backoff_factor=1,
            backoff_max=60,
            retry_after_max=60,
            raise_on_status=False,
        )
        options |= {"timeout": timeout, "retries": retries, "preload_content": True}
        answer = self._send(method, url, redirect=False, **options)
        if is_put_off(answer.status, answer.headers):
            raise self.remote.busy(answer.status)
        if answer.get_redirect_location():
            raise self.remote.redirected(answer.headers)
        return answer


def uses_token() -> bool:
    """A password comes first, since it can do all that a token can, and more."""
    has_password = os.environ.get(USER_VARIABLE) and os.environ.get(PASSWORD_VARIABLE)
    return bool(os.environ.get(TOKEN_VARIABLE)) and not has_password


@contextmanager
def opened(remote: Remote) -> Iterator[CvatApi]:
    try:
        from cvat_sdk.api_client.exceptions import ApiException, OpenApiException
        from cvat_sdk.core.exceptions import CvatSdkException
        from urllib3.exceptions import ConnectTimeoutError, HTTPError
    except ImportError:
        raise InputError("CVAT needs its SDK: pip install cvat-sdk") from None

    api = CvatApi(remote)
    try:
        yield api
    except ApiException as error:
        raise remote.failure(_refusal(error)) from None
    except ConnectTimeoutError as error:  # a refused connection is one too
        cause = error.__cause__ or "timed out"
        raise remote.failure(f"cannot connect ({cause}); is CVAT running there?") from None
    except (HTTPError, CvatSdkException, OpenApiException) as error:
        raise remote.failure(f"the connection failed ({error}); try again to finish") from None
    finally:
        api.close()


def _raise_for(answer: Any) -> None:
    from cvat_sdk.api_client.exceptions import ApiException

    if answer.status >= 300:
        raise ApiException(http_resp=answer)


def _refusal(error: Any) -> str:
    if not error.status:
        return f"cannot connect ({error.reason})"
    if error.status == 401:
        variable = TOKEN_VARIABLE if uses_token() else USER_VARIABLE
        return f"the login in {variable} was refused ({_detail(error)})"
    if error.status == 403 and uses_token():
        return (
            f"the token in {TOKEN_VARIABLE} may not do this (HTTP 403); "
            "a new token is read-only by default, and none may change accounts"
        )
    if error.status == 413:
        return "refused the clip as too large (HTTP 413)"
    return f"CVAT answered HTTP {error.status} ({_detail(error)}); what was done so far is kept"


def _detail(error: Any) -> str:
    try:
        body = orjson.loads(error.body or b"")
    except ValueError:
        return str(error.reason)
    parts = body.values() if isinstance(body, dict) else [body]
    return " ".join(" ".join(map(str, p)) if isinstance(p, list) else str(p) for p in parts)
