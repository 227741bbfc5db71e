"""BrowserGym on the CVAT at CVAT_TEST_URL."""

import json
import os
from contextlib import closing

import gymnasium
import pytest

from generator import read_annotation, report
from generator.benchmark.browsergym import TASK_IDS
from tests.benchmark.agents.acting import ACTIONS, SEED, moves_in, playwright  # noqa: F401
from tests.servers.cvat.editor import Editor

URL = os.environ.get("CVAT_TEST_URL", "").rstrip("/")
pytestmark = pytest.mark.skipif(not URL, reason="CVAT_TEST_URL names no live CVAT")


@pytest.fixture
def operator(monkeypatch):
    """In place of Label Studio's. The login is already in the environment."""
    monkeypatch.setenv("CVAT_URL", URL)


@pytest.fixture
def environment():
    """No Label Studio is started."""


def opened(task, folder, **options):
    (id,) = (id for id in TASK_IDS if id.endswith(f".{task}"))
    folders = {"bundles": folder / "bundles", "results": folder / "results/agent/1"}
    options |= {"task_kwargs": folders, "action_mapping": ACTIONS, "disable_env_checker": True}
    return closing(gymnasium.make(id, **options))


def reported(folder):
    (outcome,) = report(folder / "bundles", folder / "results", missing="skip").outcomes
    return outcome.status, outcome.score, outcome.made_in_ui


@pytest.mark.parametrize("task", ["slow_seq.standard", "pole_seq.hard"])
def test_a_scripted_agent_solves_a_task(task, tmp_path):
    with opened(task, tmp_path, use_raw_page_output=True) as env:
        seen, _ = env.reset(seed=SEED)
        (solution,) = tmp_path.glob("bundles/*/gold/solution.xml")
        answer = read_annotation(solution)
        editor = Editor(seen["page"], answer.size, moves_in(env))
        editor.trace(answer.tracks[0])
        editor.save()
        _, reward, done, _, info = env.step("send_msg_to_user('Done.')")
    assert (reward, done) == (1, True), info["task_info"]
    assert reported(tmp_path) == ("passed", 100, True)


def test_an_idle_agent_scores_0_and_has_nothing_else_within_reach(tmp_path):
    with opened("swap_seq.standard", tmp_path) as env:
        seen, info = env.reset(seed=SEED)
        assert seen["url"].startswith(f"{URL}/tasks/")
        assert "press Save" in seen["goal"]
        assert str(SEED) not in json.dumps([seen["goal"], seen["dom_object"], info])
        (solution,) = tmp_path.glob("bundles/*/gold/solution.xml")
        for place in (solution.as_uri(), f"{URL}/api/jobs"):
            seen, *_ = env.step(f"goto({place!r})")
            assert "net::ERR_FAILED" in seen["last_action_error"]
        _, reward, done, _, _ = env.step("send_msg_to_user('Done.')")
    assert (reward, done) == (0, True)
    assert reported(tmp_path) == ("rejected", 0, None)
