"""`pull` and episodes against the real server. Work is submitted as the UI submits it."""

import json
import shutil
from pathlib import Path

import httpx
import pytest

from generator import Episode, OutputError, clear_episodes, grade_folder, pull, push, report
from tests.benchmark.tiny_tasks import saved, with_levels
from tests.servers.label_studio.relay import relay
from tests.servers.label_studio.server import EMAIL, PATIENCE

STORED = Path(__file__).parents[2] / "released/format_1/bundle"
SOLUTION = json.loads((STORED / "gold/label_studio.json").read_text())[0]["annotations"][0][
    "result"
]


def submit(server, task, result, cookies=None, **more):
    path, body = f"/api/tasks/{task}/annotations/", {"result": result, "lead_time": 5} | more
    if cookies is None:
        return server.call("POST", path, json=body)
    return httpx.post(
        server.url + path, json=body, cookies=dict(cookies), timeout=PATIENCE
    ).raise_for_status()


def task_of(episode):
    return episode.url.rpartition("=")[2]


def emails(server):
    return {user["email"] for user in server.get("/api/users/")}


def test_the_latest_submitted_work_is_pulled_as_grade_reads_it(server, tmp_path):
    bundles, out = tmp_path / "bundles", tmp_path / "results"
    shutil.copytree(STORED, bundles / "scene-7")
    assert pull(bundles, server.url, out)[0].status == "absent"
    (pushed,) = push(bundles, server.url, public=True)
    assert pull(bundles, server.url, out)[0].status == "unsubmitted"
    (idle,) = grade_folder(bundles, out).results
    assert (idle.score, "no work was saved" in idle.reason) == (0, True)
    submit(server, pushed.task, [])
    submit(server, pushed.task, SOLUTION)
    submit(server, pushed.task, [], was_cancelled=True)
    (pulled,) = pull(bundles, server.url, out, user=EMAIL)
    assert (pulled.export, pulled.log) == (f"{out / pushed.id}.json", None)
    assert grade_folder(bundles, out).passed


def test_each_user_has_a_project_and_only_their_own_work_counts(server, tmp_path):
    other = server.call("POST", "/api/users/", json={"email": "b@example.com", "username": "b"})
    users = (None, EMAIL, "B@example.com", "b@example.com")
    pushed = [push(STORED, server.url, user=user, public=True)[0] for user in users]
    assert [each.status for each in pushed] == ["created", "completed", "created", "unchanged"]
    submit(server, pushed[2].task, SOLUTION)
    assert pull(STORED, server.url, tmp_path, user="b@example.com")[0].status == "unsubmitted"
    with pytest.raises(OutputError, match="say whose with --user"):
        pull(STORED, server.url, tmp_path)
    server.call("DELETE", f"/api/users/{other.json()['id']}/")


def test_levels_that_send_the_same_files_are_kept_apart(server, tmp_path):
    fixed = with_levels(tool="label_studio")
    fixed["actors"][0]["motion"]["points"][0]["at"] = [40, 60]
    hard, standard = (
        saved(tmp_path / "b", "slide", 7, fixed, level=n) for n in ("hard", "standard")
    )
    assert (hard / "task/video.mp4").read_bytes() == (standard / "task/video.mp4").read_bytes()
    pushed = push([hard, standard], server.url, public=True)
    submit(server, pushed[0].task, [])
    pulled = pull([hard, standard], server.url, tmp_path / "out")
    assert [each.status for each in pulled] == ["pulled", "unsubmitted"]
    assert server.get(f"/api/projects/{pushed[0].project}/")["title"].startswith("slide-hard ")


def test_projects_and_users_are_listed_as_often_for_many_bundles_as_for_one(server, tmp_path):
    bundles = [saved(tmp_path / "bundles", "slide", seed) for seed in range(3)]
    push(bundles, server.url, user=EMAIL, public=True)
    listings = []
    for given in (bundles[:1], bundles):
        sent = []
        with relay(server, sent) as url:
            push(given, url, user=EMAIL, public=True)
            pull(given, url, tmp_path / "out", user=EMAIL)
        paths = [path.partition("?")[0] for _, path, *_ in sent]
        listings.append([paths.count(f"/api/{kind}/") for kind in ("projects", "users")])
    assert listings[0] == listings[1] and all(listings[0])


def test_episodes_at_once_do_not_disturb_each_other(server, tmp_path):
    (pushed,) = push(STORED, server.url, public=True)
    before = emails(server)
    busy, idle = Episode(STORED, server.url), Episode(STORED, server.url)
    for episode in (busy, idle):
        submit(server, task_of(episode), SOLUTION, busy.cookies)
    nothing = idle.finish(tmp_path / "idle")
    assert (nothing.score, nothing.rejected) == (0, "no work was saved")
    (kept,) = report(STORED, tmp_path).outcomes
    assert (kept.agent, kept.status, kept.made_in_ui) == ("idle", "rejected", None)
    verdict = busy.finish(tmp_path / "busy")
    assert (verdict.score, verdict.made_in_ui) == (100, True)
    assert (server.project_ids(), emails(server)) == ({pushed.project}, before)


def test_unusable_work_scores_0_and_no_earlier_attempt_is_overwritten(server, tmp_path):
    episode = Episode(STORED, server.url, user=EMAIL, password=server.password)
    other_clip = [item | {"value": item["value"] | {"framesCount": 999}} for item in SOLUTION]
    submit(server, task_of(episode), other_clip, episode.cookies)
    (tmp_path / f"{episode.id}.json").write_text("earlier")
    with pytest.raises(OutputError, match="holds an earlier attempt"):
        episode.finish(tmp_path)
    verdict = episode.finish(tmp_path / "another")
    assert (verdict.score, "frame rate" in verdict.rejected) == (0, True)
    assert EMAIL in emails(server)


def test_a_crashed_episode_is_cleared(server):
    before, crashed = emails(server), Episode(STORED, server.url)
    assert clear_episodes(server.url) == []
    assert crashed.name in clear_episodes(server.url, older_than=0)
    assert server.project_ids() == set()
    assert emails(server) <= before


def test_a_wrong_password_starts_no_episode(server):
    with pytest.raises(OutputError, match="cannot log in as"):
        Episode(STORED, server.url, user=EMAIL, password="not this one")
    assert server.project_ids() == set()
