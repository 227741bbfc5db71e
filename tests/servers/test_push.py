"""What `push` and `pull` do without an annotation tool. The folders here have the real ones."""

import json
import shutil
import sys
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler

import pytest

from generator import generate
from generator.cli import main
from tests.support.loopback import closed_port, serving
from tests.support.sample_scenes import actor, behind_wall, scene

TOKEN = "0f1e2d3c4b5a69788796a5b4c3d2e1f00f1e2d3c"


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    return generate(behind_wall()).save(tmp_path_factory.mktemp("push") / "bundle")


@pytest.fixture
def url():
    with closed_port() as address:
        yield address


@pytest.fixture
def sdk():
    pytest.importorskip("label_studio_sdk")


@pytest.fixture
def for_cvat(refusal, monkeypatch):
    pytest.importorskip("cvat_sdk")
    monkeypatch.delenv("LABEL_STUDIO_API_KEY")
    monkeypatch.setenv("CVAT_ACCESS_TOKEN", TOKEN)


@pytest.fixture
def refusal(monkeypatch, capsys):
    """Runs the command, which must exit 2 with one line and no token, and gives that line."""
    monkeypatch.setenv("LABEL_STUDIO_API_KEY", TOKEN)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in ("LABEL_STUDIO_URL", "CVAT_URL", "CVAT_ACCESS_TOKEN", "CVAT_PASSWORD"):
        monkeypatch.delenv(name, raising=False)

    def run(*arguments):
        assert main(["push", "--public", *map(str, arguments)]) == 2
        out, err = capsys.readouterr()
        assert (out, len(err.splitlines())) == ("", 1)
        assert TOKEN not in err
        return err

    return run


def answering(status, body, seen, **headers):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            seen.append((self.path.partition("?")[0], self.headers["Authorization"]))
            self.send_response_only(status)
            for name, value in ({"content_type": "application/json"} | headers).items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(body.encode())

    return serving(Handler)


@pytest.mark.parametrize(
    "form", ["{host}", "ftp://{host}", "http://me:{token}@{host}", "http://{host}x", "{token}"]
)
def test_an_unusable_address_is_refused_and_not_repeated(refusal, bundle, url, form):
    address = form.format(host=url.removeprefix("http://"), token=TOKEN)
    assert "url: must be like http://localhost:8080" in refusal(bundle, "--url", address)


def test_there_is_no_default_server(refusal, bundle):
    assert "name the server with --url" in refusal(bundle)


@pytest.mark.parametrize(
    ("token", "cause"),
    [
        (" ", "is not set"),
        (f"{TOKEN}\nmore", "holds characters"),
        (f"{TOKEN}…", "holds characters"),
    ],
)
def test_a_missing_or_mangled_token_is_named(refusal, bundle, url, monkeypatch, token, cause):
    monkeypatch.setenv("LABEL_STUDIO_API_KEY", token)
    assert f"LABEL_STUDIO_API_KEY {cause}" in refusal(bundle, "--url", url)


def test_a_token_on_the_command_line_is_refused_and_not_repeated(refusal, bundle, url):
    assert "the login goes in" in refusal(bundle, "--url", url, "--token", TOKEN)


def test_a_missing_sdk_says_what_to_install(refusal, bundle, url, monkeypatch):
    monkeypatch.setitem(sys.modules, "label_studio_sdk", None)
    assert "pip install 'label-studio-sdk>=2.1'" in refusal(bundle, "--url", url)


def test_every_bundle_is_checked_before_the_server_is_called(refusal, bundle, url, tmp_path):
    (tmp_path / "extension").mkdir()
    (tmp_path / "extension/manifest.json").write_text('{"name": "some other program"}')
    assert f"{tmp_path}: neither a bundle nor" in refusal(bundle, tmp_path, "--url", url)
    silent = generate(behind_wall()).save(tmp_path / "silent", video=False)
    assert f"{silent}: has no video" in refusal(bundle, silent, "--url", url)


def test_a_damaged_bundle_in_a_folder_is_not_passed_over(refusal, bundle, url, tmp_path):
    for name in ("sound", "cut", ".being-built"):
        shutil.copytree(bundle, tmp_path / name)
    for name in ("cut", ".being-built"):
        (tmp_path / name / "manifest.json").write_text('{"format": "gold-tr')
    assert f"{tmp_path / 'cut/manifest.json'}: not valid JSON" in refusal(tmp_path, "--url", url)


def test_gold_copied_over_the_start_is_refused(refusal, bundle, url, tmp_path):
    copy = shutil.copytree(bundle, tmp_path / "copy")
    shutil.copy(copy / "gold" / "label_studio.json", copy / "task" / "start.json")
    assert f"{copy / 'task' / 'start.json'}: missing or changed" in refusal(tmp_path, "--url", url)


def test_an_absent_server_is_named(sdk, refusal, bundle, url, monkeypatch):
    monkeypatch.setenv("LABEL_STUDIO_URL", url)
    assert refusal(bundle).startswith(f"error: {url}: cannot connect")


@pytest.mark.parametrize(
    ("status", "body", "kind", "cause"),
    [
        (200, "<h1>Hello</h1>", "text/html", "does not answer as Label Studio does (HTTP 200)"),
        (200, '{"hello": 1}', "application/json", "does not answer as Label Studio does"),
        (200, "[1, 2]", "application/json", "does not answer as Label Studio does"),
        (200, '{"cut": ', "application/json", "does not answer as Label Studio does"),
        (502, "Bad gateway", "text/plain", "(HTTP 502)"),
        (413, "Too large", "text/html", "too large"),
        (500, '{"detail": "Disk\\nfull"}', "application/json", "HTTP 500 (Disk full)"),
        (401, json.dumps({"detail": f"No {TOKEN}"}), "application/json", "refused (No [secret])"),
    ],
)
def test_a_bad_answer_is_explained_and_not_retried(sdk, refusal, bundle, status, body, kind, cause):
    seen = []
    with answering(status, body, seen, content_type=kind) as url:
        assert cause in refusal(bundle, "--url", url)
    assert len(seen) == 1


def test_a_redirect_is_reported_and_not_followed(sdk, refusal, bundle):
    seen = []
    with (
        answering(200, "{}", seen) as elsewhere,
        answering(307, "", [], location=elsewhere) as url,
    ):
        assert f"redirects to {elsewhere}" in refusal(bundle, "--url", url)
    assert seen == []


@pytest.mark.parametrize(
    ("page", "root", "token"),
    [
        ("/", "", f" {TOKEN}\r\n"),
        ("/projects/3/data?task=4", "", f"Token {TOKEN}"),
        ("/studio/user/account#top", "/studio", f'"{TOKEN}"'),
    ],
)
def test_a_pasted_address_and_token_work(sdk, refusal, bundle, monkeypatch, page, root, token):
    monkeypatch.setenv("LABEL_STUDIO_API_KEY", token)
    seen = []
    with answering(403, "{}", seen) as url:
        refusal(bundle, "--url", url + page)
    assert seen == [(f"{root}/api/projects/", f"Token {TOKEN}")]


def test_without_a_login_both_kinds_are_named(refusal, bundle, url, monkeypatch):
    monkeypatch.delenv("LABEL_STUDIO_API_KEY")
    message = refusal(bundle, "--url", url)
    assert "CVAT_ACCESS_TOKEN" in message
    assert "LABEL_STUDIO_API_KEY" in message


@pytest.mark.parametrize("tool", ["sdk", "for_cvat"])
@pytest.mark.parametrize(
    ("status", "asked", "pause"),
    [(429, "40", 40), (503, formatdate(1040, usegmt=True), 40), (429, "400", 60)],
)
def test_a_busy_server_is_waited_for_as_it_asks_but_not_for_ever(
    request, refusal, bundle, monkeypatch, tool, status, asked, pause
):
    request.getfixturevalue(tool)
    slept = []
    monkeypatch.setattr(time, "sleep", slept.append)
    monkeypatch.setattr(time, "time", lambda: 1000)
    with answering(status, "{}", [], retry_after=asked) as url:
        assert f"is still busy (HTTP {status})" in refusal(bundle, "--url", url)
    assert slept == [pause] * 15


def test_an_absent_cvat_is_named(for_cvat, refusal, bundle, url):
    assert "is CVAT running there?" in refusal(bundle, "--url", url)


@pytest.mark.parametrize(("status", "body"), [(200, "<h1>Hello</h1>"), (200, "[]"), (404, "{}")])
def test_another_program_is_not_given_cvats_login(for_cvat, refusal, bundle, status, body):
    seen = []
    with answering(status, body, seen) as url:
        assert "does not answer as CVAT does" in refusal(bundle, "--url", f"{url}/tasks/3/jobs/4")
    assert seen == [("/api/server/about", None)]


def test_a_cvat_that_is_down_behind_its_proxy_is_named(for_cvat, refusal, bundle):
    with answering(502, "Bad gateway", []) as url:
        assert "is down or still starting (HTTP 502)" in refusal(bundle, "--url", url)


def test_cvats_redirect_is_not_followed(for_cvat, refusal, bundle):
    seen = []
    with (
        answering(200, "{}", seen) as elsewhere,
        answering(307, "", [], location=elsewhere) as url,
    ):
        assert f"redirects to {elsewhere}" in refusal(bundle, "--url", url)
    assert seen == []


def test_a_clip_too_large_for_cvat_is_refused_before_the_upload(for_cvat, refusal, url, tmp_path):
    large = generate(scene(actor(at=[50, 50]), size=(4096, 2306), frames=1)).save(tmp_path / "b")
    assert "more pixels than 4096×2304" in refusal(large, "--url", url)
