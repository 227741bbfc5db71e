"""Which requests get through to a tool: by the example's proxy, and by a session's own gate."""

import shutil
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler

import pytest

from generator.servers.gate import Gate
from tests.support.loopback import serving
from tests.support.proxy import proxies

REACHED = 299


def by_the_gate(tool, request, **headers):
    method, path = request.split()
    gate = Gate(tool, "http://tool", project=1, task=2)
    ruling = gate.ruling(method, f"http://tool{path}", {k.lower(): v for k, v in headers.items()})
    return {"allow": REACHED, "refuse": 403, "empty": 200}[ruling]


@pytest.fixture(scope="module", params=["nginx", "gate"])
def status(request, tmp_path_factory):
    if request.param == "gate":
        yield by_the_gate
        return
    if not shutil.which("nginx"):
        pytest.skip("needs nginx")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response_only(REACHED)
            self.end_headers()

        do_POST = do_PUT = do_PATCH = do_DELETE = do_GET  # noqa: N815

    with serving(Handler) as url, proxies(url, tmp_path_factory.mktemp("nginx")) as doors:

        def ask(tool, request, **headers):
            connection = HTTPConnection(doors[tool].removeprefix("http://"))
            connection.request(*request.split(), headers=headers)
            with connection.getresponse() as answer:
                return answer.status

        yield ask


@pytest.mark.parametrize(
    ("tool", "request_line"),
    [
        ("cvat", "GET /tasks/1/jobs/2"),
        ("cvat", "GET /api/jobs/2/data?org=&quality=compressed&type=chunk&index=0"),
        ("cvat", "PATCH /api/jobs/2/annotations?action=create&org="),
        ("cvat", "PUT /api/jobs/2/annotations?org=my-team"),
        ("cvat", "PATCH /api/jobs/2?org="),
        ("cvat", "POST /api/events?org="),
        ("label_studio", "GET /projects/1/data?task=2"),
        ("label_studio", "POST /api/tasks/2/annotations?project=1"),
        ("label_studio", "POST /api/tasks/2/drafts?project=1"),
        ("label_studio", "PATCH /api/annotations/3?taskID=2"),
    ],
)
def test_annotation_goes_through_but_not_with_a_token(status, tool, request_line):
    assert status(tool, request_line) == REACHED
    assert status(tool, request_line, Authorization="Token 123") == 403


@pytest.mark.parametrize(
    ("tool", "request_line"),
    [
        ("cvat", "POST /api/jobs/2/annotations?format=CVAT+1.1"),
        ("cvat", "POST /api/jobs/2/annotations/"),
        ("cvat", "PUT /api/jobs/2/annotations?format=CVAT+1.1"),
        ("cvat", "PUT /api/jobs/2/annotations?org=&%66ormat=CVAT+1.1"),
        ("cvat", "PATCH /api/jobs/2/annotations/0b0e5ea1-1111-4111-8111-111111111111"),
        ("cvat", "POST /api/tasks/1/annotations"),
        ("cvat", "PATCH /api/tasks/1/annotations?action=create"),
        ("cvat", "POST /api/tasks/backup"),
        ("cvat", "POST /api/events/../jobs/2/annotations"),
        ("cvat", "POST /api/auth/access_tokens"),
        ("cvat", "GET /api//auth/%61ccess_tokens"),
        ("cvat", "POST /api/auth/register"),
        ("cvat", "POST /api/lambda/functions/tracker"),
        ("cvat", "POST /api/lambda/requests"),
        ("cvat", "GET /assets/opencv_4.8.0.js"),
        ("cvat", "GET /api/swagger/"),
        ("cvat", "GET /api/jobs/2/annotations?scheme=api"),
        ("label_studio", "POST /api/projects/1/import"),
        ("label_studio", "POST /api/predictions/"),
        ("label_studio", "POST /api/dm/actions?id=predictions_to_annotations"),
        ("label_studio", "DELETE /api/projects/1/"),
        ("label_studio", "GET /api/current-user/token"),
        ("label_studio", "POST /api/token/"),
        ("label_studio", "POST /api/ml/1/interactive-annotating"),
        ("label_studio", "GET /user/signup/"),
    ],
)
def test_a_forbidden_door_is_shut(status, tool, request_line):
    assert status(tool, request_line) == 403


@pytest.mark.parametrize("tool", ["cvat", "label_studio"])
def test_the_api_cannot_be_opened_as_a_page(status, tool):
    assert status(tool, "GET /api/tasks/2", Accept="text/html,*/*") == 403
    assert status(tool, "GET /tasks/2", Accept="text/html,*/*") == REACHED


def test_the_lists_of_ai_tools_come_from_the_proxy(status):
    assert status("cvat", "GET /api/lambda/functions") == 200
    assert status("label_studio", "GET /api/ml?project=1") == 200


@pytest.mark.parametrize(
    ("tool", "page"), [("cvat", "/api/auth/login"), ("label_studio", "/user/login/")]
)
def test_only_the_proxy_lets_a_browser_sign_in(status, tool, page):
    assert status(tool, f"POST {page}") == (403 if status is by_the_gate else REACHED)


@pytest.mark.parametrize(
    "path",
    ["/projects/11/data", "/api/projects/3", "/api/tasks/21", "/api/tasks?view=1&project=12"],
)
def test_the_gate_shuts_the_other_projects_of_a_label_studio(path):
    assert by_the_gate("label_studio", f"GET {path}") == 403


@pytest.mark.parametrize(
    ("url", "ruling"),
    [
        ("https://tool.test:443/under/tasks/2", "allow"),
        ("https://tool.test/under/api/auth/access_tokens", "refuse"),
        ("http://tool.test/under/tasks/2", "refuse"),
        ("https://tool.test:8443/under/tasks/2", "refuse"),
        ("https://tool.test.other.test/under/tasks/2", "refuse"),
        ("file:///bundles/gold/tracks.json", "refuse"),
    ],
)
def test_the_gate_lets_nothing_out_but_to_the_tool(url, ruling):
    assert Gate("cvat", "https://Tool.test/under", None, 2).ruling("GET", url, {}) == ruling
