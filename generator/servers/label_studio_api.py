"""A connection to Label Studio: its SDK, and plain requests for what the SDK lacks."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import orjson

from generator.base.errors import InputError
from generator.servers.remote import (
    RETRIES,
    SECONDS_TO_ANSWER,
    SECONDS_TO_CONNECT,
    Remote,
    is_put_off,
    token_in,
)

TOKEN_VARIABLE = "LABEL_STUDIO_API_KEY"
PRIVATE_TOKENS: dict[str, str] = {}
"""The token of each server that this process has started, by its address."""


class LabelStudioApi:
    def __init__(self, remote: Remote, sdk: Any, http: Any) -> None:
        from label_studio_sdk.core.http_client import HttpClient

        self.remote, self.sdk = remote, sdk
        self._http = HttpClient(
            httpx_client=http,
            base_url=lambda: f"{remote.url}/api",
            base_headers=sdk.get_auth_headers,
            base_timeout=lambda: None,
            base_max_retries=RETRIES,
        )

    def call(self, method: str, path: str, **options: Any) -> Any:
        answer = self._http.request(path, method=method, **options)
        if _is_put_off(answer):
            raise self.remote.busy(answer.status_code)
        return None if method == "DELETE" else answer.json()

    def fill_in(self, page: str, form: Mapping[str, str], **query: str) -> dict[str, str] | None:
        """Send the form on one of the pages for signing in. Gives the cookies if it is taken."""
        url = f"{self.remote.url}/user/{page}/"
        with _client(self.remote) as visitor:
            visitor.get(url, params=query)
            data = {**form, "csrfmiddlewaretoken": visitor.cookies.get("csrftoken", "")}
            answer = visitor.post(url, params=query, data=data, headers={"Referer": url})
            cookies = {cookie.name: cookie.value for cookie in visitor.cookies.jar}
        return cookies if answer.is_redirect else None


@contextmanager
def opened(url: str) -> Iterator[LabelStudioApi]:
    token = PRIVATE_TOKENS.get(url) or token_in(
        TOKEN_VARIABLE, "Account & Settings in Label Studio"
    )
    remote = Remote(url, [token])
    try:
        import httpx
        import label_studio_sdk
        from label_studio_sdk.core.api_error import ApiError
    except ImportError:
        raise InputError(
            "Label Studio needs its SDK: pip install 'label-studio-sdk>=2.1'"
        ) from None

    make_sdk: Any = label_studio_sdk.LabelStudio  # its constructor is untyped
    try:
        with _client(remote) as http:
            sdk = make_sdk(base_url=url, api_key=token, httpx_client=http, max_retries=RETRIES)
            yield LabelStudioApi(remote, sdk, http)
    except ApiError as error:
        raise remote.failure(_refusal(error.status_code, error.body)) from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise remote.failure(f"the connection failed ({error}); try again to finish") from None


def _client(remote: Remote) -> Any:
    import httpx

    class Client(httpx.Client):
        def send(self, request: httpx.Request, **options: Any) -> httpx.Response:
            options["follow_redirects"] = False
            try:
                answer = super().send(request, **options)
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:  # or the SDK would retry
                cause = f"cannot connect ({error}); is Label Studio running there?"
                raise remote.failure(cause) from None
            answer.read()
            if "/api/" in request.url.path and not _is_put_off(answer):
                _vet(remote, answer)
            return answer

    timeout = httpx.Timeout(SECONDS_TO_ANSWER, connect=SECONDS_TO_CONNECT)
    # A proxy that the environment names could not reach a private server.
    return Client(timeout=timeout, trust_env=remote.url not in PRIVATE_TOKENS)


def _is_put_off(answer: Any) -> bool:
    return is_put_off(answer.status_code, answer.headers, answer.content)


def _vet(remote: Remote, answer: Any) -> None:
    """Raise for a failed request before the SDK sees it.

    The SDK would send it again, and could create an object twice. It would also try to parse what
    comes from a proxy or another program.
    """
    from label_studio_sdk.core.api_error import ApiError

    code = answer.status_code
    if answer.is_redirect:
        raise remote.redirected(answer.headers)
    if code == 413:
        raise remote.failure("refused the clip as too large (HTTP 413)")
    try:
        body = {} if code == 204 else orjson.loads(answer.content)
    except ValueError:
        body = None
    lists_projects = answer.request.url.path.endswith("/api/projects/") and code == 200
    if body is None or (lists_projects and not (isinstance(body, dict) and "results" in body)):
        raise remote.failure(
            f"does not answer as Label Studio does (HTTP {code}); a CVAT needs CVAT_ACCESS_TOKEN"
        )
    if answer.is_error and (answer.request.method, code) != ("DELETE", 404):
        raise ApiError(status_code=code, body=body)


def _refusal(status: int | None, body: object) -> str:
    if isinstance(body, dict):
        body = body.get("validation_errors") or body.get("detail") or body
    if status == 401:
        return (
            f"the token in {TOKEN_VARIABLE} was refused ({body}); "
            "copy a current one from Account & Settings"
        )
    return f"Label Studio answered HTTP {status} ({body}); what was done so far is kept"
