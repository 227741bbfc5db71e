import json
from contextlib import closing

import gymnasium
import pytest
import yaml

from generator import OutputError, grade_folder, read_annotation, report, scene_levels
from generator.benchmark.browsergym import TASK_IDS, register
from tests.benchmark.agents.acting import ACTIONS, SEED, moves_in, playwright  # noqa: F401
from tests.benchmark.tiny_tasks import tiny_task, with_levels
from tests.servers.label_studio.editor import Editor
from tests.support.command_line import ROOT, write_scene

TASK = "browsergym/gold-tracks.class_seq.standard"


def test_every_task_is_registered_at_each_of_its_levels():
    expected = []
    for path in sorted((ROOT / "scenes").glob("*.yaml")):
        levels = scene_levels(path)  # they may also come from a file that it builds on
        assert {"standard", *yaml.safe_load(path.read_text()).get("levels", ())} <= set(levels)
        expected += [f"browsergym/gold-tracks.{path.stem}.{level}" for level in levels]
    assert list(TASK_IDS) == expected
    assert {id for id in gymnasium.registry if "gold-tracks" in id} >= set(expected) >= {TASK}


def test_each_level_of_a_scene_of_ones_own_is_an_episode_of_that_level(tmp_path):
    ids = register(write_scene(tmp_path / "slide.yaml", with_levels(tool="label_studio")))
    assert ids == tuple(f"browsergym/gold-tracks.slide.{n}" for n in ("easy", "standard", "hard"))
    folders = {"bundles": tmp_path / "bundles", "results": tmp_path / "results/idle/1"}
    options = {"task_kwargs": folders, "action_mapping": ACTIONS, "use_raw_page_output": True}
    for level, check in (("easy", "present"), ("hard", "tight")):
        id = f"browsergym/gold-tracks.slide.{level}"
        with closing(gymnasium.make(id, disable_env_checker=True, **options)) as env:
            env.reset(seed=SEED)
            told = env.step("send_msg_to_user('Done.')")[-1]["task_info"]
        assert told["id"].startswith(f"slide-{level}-")
        assert told["verdict"]["checks"][0]["name"] == check
    made = report(tmp_path / "bundles", tmp_path / "results")
    assert made.summary["levels"] == ["easy", "hard"]
    assert [outcome.status for outcome in made.outcomes] == ["rejected", "rejected"]


def test_an_attempt_that_cannot_be_kept_is_not_lost(server, tmp_path):
    (id,) = register(write_scene(tmp_path / "kept.yaml", tiny_task(tool="label_studio")))
    (results := tmp_path / "results").write_text("in the way")
    options = {"task_kwargs": {"results": results}, "action_mapping": ACTIONS}
    with closing(gymnasium.make(id, disable_env_checker=True, **options)) as env:
        env.reset(seed=SEED)
        with pytest.raises(OutputError, match="cannot be written"):
            env.step("send_msg_to_user('Done.')")
        results.unlink()
    assert (len(list(results.iterdir())), server.project_ids()) == (1, set())


def test_a_scripted_agent_solves_class_seq(server, tmp_path):
    bundles, results = tmp_path / "bundles", tmp_path / "results"
    folders = {"bundles": bundles, "results": results}
    # The script looks at the page itself, so no step needs to take the page apart for it.
    options = {"task_kwargs": folders, "action_mapping": ACTIONS, "use_raw_page_output": True}
    with closing(gymnasium.make(TASK, disable_env_checker=True, **options)) as env:
        seen, _ = env.reset(seed=SEED)
        (solution,) = bundles.glob("*/gold/solution.xml")
        answer = read_annotation(solution)
        editor = Editor(seen["page"], answer.size, answer.frames, moves_in(env))
        editor.trace(answer.tracks[0])
        editor.submit()
        _, reward, done, _, info = env.step("send_msg_to_user('Done.')")
    assert (reward, done, info["task_info"]["verdict"]["made_in_ui"]) == (1, True, True)
    assert grade_folder(bundles, results).passed
    assert server.project_ids() == set()


def test_an_idle_agent_scores_0_and_has_nothing_else_within_reach(server, tmp_path):
    gold = tmp_path / "gold.txt"
    gold.write_text("the answer")
    with closing(gymnasium.make(TASK, action_mapping=ACTIONS, disable_env_checker=True)) as env:
        seen, info = env.reset(seed=SEED)
        assert seen["url"].startswith(f"{server.url}/projects/")
        assert "press Submit" in seen["goal"]
        assert str(SEED) not in json.dumps([seen["goal"], seen["dom_object"], info])
        for place in (gold.as_uri(), f"view-source:{gold.as_uri()}", f"{server.url}/user/account"):
            seen, *_ = env.step(f"goto({place!r})")
            assert "net::ERR_FAILED" in seen["last_action_error"]
            assert "the answer" not in json.dumps(seen["dom_object"])
        _, reward, done, _, info = env.step("send_msg_to_user('Done.')")
    assert (reward, done) == (0, True)
    assert "no work was saved" in info["task_info"]["verdict"]["rejected"]
    assert server.project_ids() == set()


@pytest.mark.parametrize(
    ("options", "error"),
    [({}, "Invalid action type"), ({"action_mapping": ACTIONS}, "Timeout")],
    ids=["default actions", "actions with the upload"],
)
def test_no_file_can_be_uploaded(tmp_path, options, error):
    (id,) = register(
        write_scene(tmp_path / f"up{len(options)}.yaml", tiny_task(tool="label_studio"))
    )
    (gold := tmp_path / "gold.txt").write_text("the answer")
    with closing(gymnasium.make(id, disable_env_checker=True, **options)) as env:
        env.reset(seed=SEED)
        page = env.unwrapped.page
        page.set_default_timeout(2000)
        field = '<input id="file" type="file" style="position: fixed; inset: 0; z-index: 9999">'
        page.evaluate("html => document.body.insertAdjacentHTML('beforeend', html)", field)
        seen, *_ = env.step(f"mouse_upload_file(10, 10, {str(gold)!r})")
        assert error in seen["last_action_error"]
        assert page.evaluate("document.querySelector('#file').files.length") == 0
