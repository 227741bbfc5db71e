"""A connection to Label Studio: its SDK, and plain requests for what the SDK lacks."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import orjson

from generator.base.errors import InputError
from generator.servers.remote import SECONDS_TO_ANSWER, SECONDS_TO_CONNECT, Remote, token_in

TOKEN_VARIABLE = "LABEL_STUDIO_API_KEY"


class LabelStudioApi:
    def __init__(self, remote: Remote, sdk: Any, http: Any) -> None:
        self.remote, self.sdk, self._http = remote, sdk, http

    def call(self, method: str, path: str, **options: object) -> Any:
        from label_studio_sdk.core.api_error import ApiError

        url, headers = f"{self.remote.url}/api/{path}", self.sdk.get_auth_headers()
        answer = self._http.request(method, url, headers=headers, **options)
        if method == "DELETE" and answer.status_code in (204, 404):
            return None
        if not answer.is_success:
            raise ApiError(status_code=answer.status_code, body=answer.json())
        return answer.json()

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
    token = token_in(TOKEN_VARIABLE, "Account & Settings in Label Studio")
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
            # The SDK would also repeat a request that failed, and could create its object twice.
            sdk = make_sdk(base_url=url, api_key=token, httpx_client=http, max_retries=0)
            yield LabelStudioApi(remote, sdk, http)
    except ApiError as error:
        raise remote.failure(_refusal(error.status_code, error.body)) from None
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.InvalidURL) as error:
        raise remote.failure(f"cannot connect ({error}); is Label Studio running there?") from None
    except httpx.HTTPError as error:
        raise remote.failure(f"the connection failed ({error}); try again to finish") from None


def _client(remote: Remote) -> Any:
    import httpx

    class Client(httpx.Client):
        def send(self, request: httpx.Request, **options: Any) -> httpx.Response:
            options["follow_redirects"] = False

            def once() -> tuple[int, Mapping[str, str], httpx.Response]:
                answer = httpx.Client.send(self, request, **options)
                answer.read()
                return answer.status_code, answer.headers, answer

            answer = remote.when_admitted(once)
            if "/api/" in request.url.path:
                _vet(remote, answer)
            return answer

    return Client(timeout=httpx.Timeout(SECONDS_TO_ANSWER, connect=SECONDS_TO_CONNECT))


def _vet(remote: Remote, answer: Any) -> None:
    """Catch what comes from a proxy or another program, before the SDK parses it."""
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


def _refusal(status: int | None, body: object) -> str:
    if isinstance(body, dict):
        body = body.get("validation_errors") or body.get("detail") or body
    if status == 401:
        return (
            f"the token in {TOKEN_VARIABLE} was refused ({body}); "
            "copy a current one from Account & Settings"
        )
    return f"Label Studio answered HTTP {status} ({body}); what was done so far is kept"
