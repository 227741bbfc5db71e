"""Episodes on CVAT."""

import shutil
import time

import pytest

from generator import Episode, InputError, OutputError, clear_episodes, grade_folder, push
from tests.servers.cvat.visitor import ID, LONG_AGO, Annotator


def job_of(episode):
    return int(episode.url.rpartition("/")[2])


def test_of_two_episodes_at_once_the_busy_one_passes_and_the_idle_one_scores_0(
    cvat, bundle, tmp_path
):
    kept = shutil.move(bundle, tmp_path / "moved")
    shutil.copytree(kept, bundle)
    busy, idle = Episode(bundle, cvat.url), Episode(bundle, cvat.url)
    shutil.rmtree(bundle)  # gold need not be on the disk while the agent works
    assert busy.instruction.startswith("The two `crate` tracks")

    agent = Annotator(cvat.url, busy.cookies)
    agent.mend(job_of(busy))
    assert [job["id"] for job in agent.listed("jobs")] == [job_of(busy)]
    assert agent.send("GET", f"jobs/{job_of(idle)}/annotations").status == 403
    assert agent.send("POST", "tasks", {"name": ID}).status == 403

    verdict = busy.finish(tmp_path / "run")
    assert (verdict.score, verdict.made_in_ui, verdict.notes) == (100, True, ())
    assert busy.finish() is verdict
    assert cvat.episode_accounts() == [idle.user]
    nothing = idle.finish()
    assert (nothing.score, nothing.rejected) == (0, "no work was saved")
    assert (cvat.tasks(), cvat.episode_accounts()) == ([], [])

    shutil.copytree(kept, bundle)
    assert grade_folder(bundle.parent, tmp_path / "run", events=tmp_path / "run").passed


def test_work_saved_by_a_script_scores_0_and_a_named_user_stays(cvat, bundle, monkeypatch):
    name, password = cvat.add_user("anna")
    monkeypatch.setenv("CVAT_URL", cvat.url)
    with Episode(bundle, user=name, password=password) as episode:
        Annotator(cvat.url, episode.cookies, "a script").mend(job_of(episode))
        verdict = episode.finish()
    assert (verdict.score, verdict.made_in_ui) == (0, False)
    assert "through the API" in verdict.rejected
    assert len(cvat.listed("users", username=name)) == 1


def test_work_that_could_not_be_fetched_stays_for_another_try(cvat, bundle):
    with (
        pytest.raises(OutputError, match="connection failed"),
        Episode(bundle, cvat.url) as episode,
    ):
        Annotator(cvat.url, episode.cookies).mend(job_of(episode))
        cvat.recorder.interfere = lambda method, path: "drop" if "/export" in path else None
        episode.finish()
    cvat.recorder.interfere = lambda method, path: None
    assert episode.finish().score == 100


def test_an_episode_that_cannot_start_or_is_closed_leaves_nothing(cvat, bundle):
    cvat.recorder.interfere = lambda method, path: "drop" if "/guides" in path else None
    with pytest.raises(OutputError, match="connection failed"):
        Episode(bundle, cvat.url)
    cvat.recorder.interfere = lambda method, path: None
    with Episode(bundle, cvat.url, proxy="http://127.0.0.1:1/") as episode:
        assert episode.url.startswith("http://127.0.0.1:1/tasks/")
    assert (cvat.tasks(), cvat.episode_accounts()) == ([], [])
    with pytest.raises(InputError, match="has been closed"):
        episode.finish()


def test_only_old_episodes_are_cleared(cvat, bundle):
    (pushed,) = push(bundle, cvat.url, public=True)
    crashed = Episode(bundle, cvat.url)
    age = time.time() - LONG_AGO
    assert clear_episodes(cvat.url, older_than=age + 3600) == []
    assert clear_episodes(cvat.url, older_than=age - 3600) == [crashed.name]
    assert ([task["id"] for task in cvat.tasks()], cvat.episode_accounts()) == ([pushed.task], [])


def test_a_login_that_cannot_see_the_agents_events_starts_no_episode(cvat, bundle, monkeypatch):
    name, password = cvat.add_user("olga", "user")
    monkeypatch.setenv("CVAT_USERNAME", name)
    monkeypatch.setenv("CVAT_PASSWORD", password)
    with pytest.raises(OutputError, match="no events but their own"):
        Episode(bundle, cvat.url)
