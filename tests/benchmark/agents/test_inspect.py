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

CHECK = {"name": "boxed", "weight": 100, "tracked": {"at_least": 0.8}}
SCENE = scene(
    actor(sprite=rectangle(120, 80, "magenta"), at=[160, 120]),
    size=(320, 240),
    instruction="Box the car.",
    task={"difficulty": 1, "tool": "label_studio", "checks": [CHECK]},
)


def magenta_box(messages):
    png = base64.b64decode(messages[-1].content[0].image.partition(",")[2])
    picture = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR)
    x, y, width, height = cv2.boundingRect(cv2.inRange(picture, (200, 0, 200), (255, 60, 255)))
    return {"x": x, "y": y, "to_x": x + width, "to_y": y + height} if width > 100 else None


def scripted(*steps):
    """It looks until the clip shows, then takes its steps. Its box comes from the screenshot."""
    remaining, found = list(steps), {}

    def answer(messages, *_):
        if not found and messages[-1].role == "tool":
            found.update(magenta_box(messages) or {})
        if found and not remaining:
            output = ModelOutput.from_content("mockllm/model", "Done.")
        else:
            tool, arguments = remaining.pop(0) if found else ("look", {})
            output = ModelOutput.for_tool_call(
                "mockllm/model", tool, found if tool == "drag" else arguments
            )
        output.usage = ModelUsage()  # or else the mock fetches a tokenizer to count with
        return output

    return get_model("mockllm/model", custom_outputs=answer, memoize=False)


def test_a_model_that_draws_the_box_scores_1_and_one_out_of_messages_0(
    server, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    generate(SCENE).save(tmp_path / "bundles" / "box-8675309123")
    tracking = runpy.run_path(ROOT / "examples/inspect_task.py")["tracking"]
    options = {"log_dir": str(tmp_path / "logs"), "log_format": "json", "display": "none"}

    look = ("look", {})
    steps = [
        look,
        ("press", {"keys": ["1"]}),
        ("drag", {}),
        look,
        ("press", {"keys": ["Control+Enter"]}),
        look,
        look,
    ]
    busy = tracking(str(tmp_path / "bundles"), str(tmp_path / "results"))
    stopped = tracking(str(tmp_path / "bundles"), messages=2)
    logs = [inspect_ai.eval(task, model=scripted(*steps), **options)[0] for task in (busy, stopped)]

    assert [log.error for log in logs] == [None, None]
    assert [log.samples[0].scores["verdict"].value for log in logs] == [1, 0]
    assert len(list((tmp_path / "results/run-1").glob("*.json"))) == 1
    assert not any("8675309123" in path.read_text() for path in (tmp_path / "logs").glob("*.json"))
    assert server.project_ids() == set()
