import json
from contextlib import closing

import browsergym.core
import gymnasium
import pytest
from browsergym.core.action.highlevel import HighLevelActionSet

from generator import generate, grade_folder, read_annotation
from generator.benchmark.browsergym import TASK_IDS
from tests.servers.label_studio.editor import Editor
from tests.support.command_line import ROOT

TASK = "browsergym/gold-tracks.class_seq.standard"
SEED = 8675309123
ACTIONS = HighLevelActionSet(["chat", "coord", "nav"], multiaction=True).to_python_code


@pytest.fixture(scope="module", autouse=True)
def playwright():
    """BrowserGym never stops its own, which would keep other tests from running an event loop."""
    yield
    browsergym.core._get_global_playwright().stop()
    browsergym.core._set_global_playwright(None)


def test_every_task_is_registered_at_each_of_its_levels():
    tasks = {path.stem for path in (ROOT / "scenes").glob("*.yaml")}
    assert {f"browsergym/gold-tracks.{task}.standard" for task in tasks} <= set(TASK_IDS)
    for id in TASK_IDS:
        assert gymnasium.spec(id)
    levels = [id.rpartition(".")[2] for id in TASK_IDS if ".class_seq." in id]
    assert [generate("class_seq", level=level).name for level in levels] == ["class_seq"] * len(
        levels
    )


def test_a_scripted_agent_solves_class_seq(server, tmp_path):
    bundles, results = tmp_path / "bundles", tmp_path / "results"
    folders = {"bundles": bundles, "results": results}
    # The script looks at the page itself, so no step needs to take the page apart for it.
    options = {"task_kwargs": folders, "action_mapping": ACTIONS, "use_raw_page_output": True}
    with closing(gymnasium.make(TASK, disable_env_checker=True, **options)) as env:
        seen, _ = env.reset(seed=SEED)

        def act(*moves):
            action = "\n".join(f"{name}({', '.join(map(repr, rest))})" for name, *rest in moves)
            seen, reward, done, _, info = env.step(action)
            assert (seen["last_action_error"], reward, done, info["task_info"]) == (
                "",
                0,
                False,
                {},
            )

        (solution,) = bundles.glob("*/gold/solution.xml")
        answer = read_annotation(solution)
        editor = Editor(seen["page"], answer.size, answer.frames, act)
        editor.trace(answer.tracks[0])
        editor.submit()
        _, reward, done, _, info = env.step("send_msg_to_user('Done.')")
    assert (reward, done, info["task_info"]["verdict"]["made_in_ui"]) == (1, True, True)
    assert grade_folder(bundles, results).passed
    assert server.project_ids() == set()


def test_an_idle_agent_scores_0_and_has_nothing_else_within_reach(server, proxy, tmp_path):
    gold = tmp_path / "gold.txt"
    gold.write_text("the answer")
    with closing(gymnasium.make(TASK, action_mapping=ACTIONS, disable_env_checker=True)) as env:
        seen, info = env.reset(seed=SEED)
        assert seen["url"].startswith(f"{proxy}/projects/")
        assert "press Submit" in seen["goal"]
        assert str(SEED) not in json.dumps([seen["goal"], seen["dom_object"], info])
        for place in (gold.as_uri(), f"view-source:{gold.as_uri()}", f"{server.url}/projects/"):
            seen, *_ = env.step(f"goto({place!r})")
            assert "net::ERR_FAILED" in seen["last_action_error"]
            assert "the answer" not in json.dumps(seen["dom_object"])
        _, reward, done, _, info = env.step("send_msg_to_user('Done.')")
    assert (reward, done) == (0, True)
    assert "submitted nothing" in info["task_info"]["verdict"]["rejected"]
    assert server.project_ids() == set()
