"""What a model is sent, as Inspect's own provider code writes it for a server on loopback."""

import base64
import io
import json
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler

import anyio
import pytest
from inspect_ai.model import (
    ChatMessageUser,
    ContentImage,
    GenerateConfig,
    get_model,
)
from PIL import Image

from generator import InputError, run
from generator.benchmark.browsing.actions import NEEDS
from generator.benchmark.running.computer_tools import computer_tool
from generator.benchmark.running.model_agent import with_latest_pictures
from tests.benchmark.running.pictures import magenta_in, magenta_task
from tests.support.loopback import serving


@contextmanager
def provider(name, answer, **options):
    """A model whose requests go to `answer`, which gives a status and a body."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"  # a connection is then kept, as by a real provider
        timeout = 30

        def do_POST(self):
            status, body = answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response_only(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", len(data := json.dumps(body).encode()))
            self.end_headers()
            self.wfile.write(data)

    with serving(Handler) as url:
        options |= (
            {"streaming": False, "config": GenerateConfig(max_tokens=1000)}
            if name.startswith("anthropic")
            else {}
        )
        yield get_model(name, base_url=url, api_key="made-up", memoize=False, **options)


@pytest.fixture(autouse=True)
def without_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def declared(name):
    """The kind that is recorded, and the tools in the request."""
    requests = []
    with provider(name, lambda body: (requests.append(body), (400, {}))[1]) as model:
        kind, tool = computer_tool(model)
        with suppress(Exception):
            anyio.run(lambda: model.generate("Hello", [tool], config=GenerateConfig(max_retries=0)))
    return kind, requests[-1]["tools"]


def test_claude_gets_its_native_tool_with_our_screen_and_with_zoom():
    kind, (tool,) = declared("anthropic/claude-opus-4-6")
    assert kind == tool["type"] == "computer_20251124"
    assert (tool["display_width_px"], tool["display_height_px"]) == (1366, 768)
    assert tool["enable_zoom"]


def test_a_newer_claude_gets_its_native_toolset():
    kind, (tool,) = declared("anthropic/claude-opus-5-5")
    assert kind == tool["type"] == "computer_toolset_20260801"


@pytest.mark.parametrize(
    "name", ["anthropic/claude-sonnet-4-5", "openai/gpt-5.4", "google/gemini-3-flash-preview"]
)
def test_a_native_tool_without_zoom_gives_way_to_the_plain_one(name):
    kind, (tool,) = declared(name)
    (function,) = tool.get("functionDeclarations", [tool])
    assert (kind, function["name"]) == ("plain", "browser")
    assert all(f'"{action}"' in json.dumps(function) for action in NEEDS)


@pytest.mark.parametrize(("taken", "kept"), [(1, 1), (15, 15), (16, 8), (23, 15), (24, 8)])
def test_a_model_keeps_its_latest_8_to_15_pictures(taken, kept):
    messages = [ChatMessageUser(content=[ContentImage(image=str(n))]) for n in range(taken)]
    sent = [part for message in with_latest_pictures(messages) for part in message.content]
    assert [int(part.image) for part in sent if part.type == "image"] == [*range(taken)][-kept:]
    assert all(message.content[0].type == "image" for message in messages)


def pictures_in(blocks):
    for block in blocks:
        if block.get("type") == "image":
            yield base64.b64decode(block["source"]["data"])
        elif isinstance(block.get("content"), list):
            yield from pictures_in(block["content"])


@pytest.mark.parametrize("name", ["claude-opus-4-6", "claude-opus-5-5"])
def test_native_calls_become_steps_and_pictures_come_back(label_studio, tmp_path, name):
    requests = []

    def call(number, action, **arguments):
        use = {"type": "tool_use", "id": f"toolu_{len(requests)}_{number}"}
        if name == "claude-opus-5-5":
            return use | {"name": action, "toolset_name": "computer", "input": arguments}
        return use | {"name": "computer", "input": {"action": action, **arguments}}

    def answer(request):
        content = [{"type": "text", "text": "Done."}]
        if request.get("tools"):
            requests.append(request)
            box = magenta_in(next(pictures_in(request["messages"])))
            turns = [
                [call(0, "hold_key", text="a", duration=1)],
                [
                    call(0, "zoom", region=[0, 0, 400, 400]),
                    call(1, "key", text="2"),
                    call(2, "left_click_drag", start_coordinate=box[:2], coordinate=box[2:]),
                    call(3, "key", text="ctrl+Return"),
                ],
                content,
            ]
            content = turns[len(requests) - 1]
        reason = "tool_use" if content[0]["type"] == "tool_use" else "end_turn"
        usage = {"input_tokens": 1000, "output_tokens": 50}
        message = {"id": "msg", "type": "message", "role": "assistant", "model": name}
        return 200, message | {"content": content, "stop_reason": reason, "usage": usage}

    bundle = magenta_task(tmp_path / "bundle", moves=False)
    with provider(f"anthropic/{name}", answer) as model:
        (outcome,) = run(bundle, model=model, url=label_studio, out=tmp_path / "out").outcomes
    assert (outcome.status, outcome.steps, outcome.tokens) == ("passed", 3, 3 * 1050)
    assert outcome.computer_tool == requests[0]["tools"][0]["type"]
    (refusal,) = requests[1]["messages"][-1]["content"]
    assert refusal["is_error"] and "'hold_key' is no action" in json.dumps(refusal)
    sizes = [Image.open(io.BytesIO(each)).size for each in pictures_in(requests[2]["messages"])]
    assert sizes == [(1366, 768), (768, 768), (1366, 768)]


def test_a_refused_key_stops_the_run_before_any_episode(label_studio, tmp_path):
    refusal = 401, {"error": {"type": "authentication_error", "message": "invalid x-api-key"}}
    bundle = magenta_task(tmp_path / "bundle")
    with (
        provider("anthropic/claude-opus-4-6", lambda _: refusal) as model,
        pytest.raises(InputError, match=r"does not answer .*invalid x-api-key"),
    ):
        run(bundle, model=model, url=label_studio, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()
