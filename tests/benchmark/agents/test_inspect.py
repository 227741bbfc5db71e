"""The example for Inspect, with a model that follows a script."""

import base64
import runpy

import cv2
import inspect_ai
import numpy as np
from inspect_ai.model import ModelOutput, ModelUsage, get_model

from generator import generate
from tests.support.command_line import ROOT
from tests.support.sample_scenes import actor, rectangle, scene

MODEL = "mockllm/model"
CHECK = {"name": "boxed", "weight": 100, "tracked": {"at_least": 0.8}}
SCENE = scene(
    actor(sprite=rectangle(120, 80, "magenta"), at=[160, 120]),
    size=(320, 240),
    instruction="Box the car.",
    task={"difficulty": 1, "tool": "label_studio", "checks": [CHECK]},
)


def magenta_box(messages):
    (shot,) = (part for part in messages[-1].content if part.type == "image")
    png = base64.b64decode(shot.image.partition(",")[2])
    picture = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR)
    x, y, width, height = cv2.boundingRect(cv2.inRange(picture, (200, 0, 200), (255, 60, 255)))
    return {"x": x, "y": y, "to_x": x + width, "to_y": y + height} if width > 100 else None


def boxing(server):
    """Yields tool calls, and is sent the messages so far. Its box comes from a screenshot."""
    while not (box := magenta_box((yield "look", {}))):
        pass
    yield "press", {"keys": ["2"]}  # 1 is the blank label
    yield "drag", box
    yield "look", {}
    yield "press", {"keys": ["Control+Enter"]}
    (project,) = server.project_ids()
    while not server.tasks(project)[0]["annotations"]:
        yield "look", {}


def scripted(calls):
    def answer(messages, *_):
        try:
            call = calls.send(messages if len(messages) > 1 else None)
            output = ModelOutput.for_tool_call(MODEL, *call)
        except StopIteration:
            output = ModelOutput.from_content(MODEL, "Done.")
        output.usage = ModelUsage()  # or else the mock fetches a tokenizer to count with
        return output

    return get_model(MODEL, custom_outputs=answer, memoize=False)


def test_a_model_that_draws_the_box_scores_1_and_one_out_of_messages_0(
    server, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    generate(SCENE).save(tmp_path / "bundles" / "box-8675309123")
    tracking = runpy.run_path(ROOT / "examples/inspect_task.py")["tracking"]
    options = {"log_dir": str(tmp_path / "logs"), "log_format": "json", "display": "none"}

    busy = tracking(str(tmp_path / "bundles"), str(tmp_path / "results"), messages=120)
    stopped = tracking(str(tmp_path / "bundles"), messages=2)
    logs = [
        inspect_ai.eval(task, model=scripted(boxing(server)), **options)[0]
        for task in (busy, stopped)
    ]

    assert [log.error for log in logs] == [None, None]
    assert [log.samples[0].scores["verdict"].value for log in logs] == [1, 0]
    assert len(list((tmp_path / "results/run-1").glob("*.json"))) == 1
    assert not any("8675309123" in path.read_text() for path in (tmp_path / "logs").glob("*.json"))
    assert server.project_ids() == set()
