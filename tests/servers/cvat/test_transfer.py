"""`push` and `pull` with CVAT."""

import json
import os
import shutil

import pytest

from generator import Episode, OutputError, grade_folder, pull, push, read_annotation
from generator.cli import main
from tests.servers.cvat.recorder import RECORDINGS, REMOVED, SECRET_FIELD, read_recording
from tests.servers.cvat.visitor import ID, PREFIX


def methods_since(cvat, count):
    return {method for method, path, *_ in cvat.recorder.sent[count:] if "/auth/" not in path}


def test_a_task_arrives_whole_and_once_and_without_the_seed(cvat, bundle):
    name, _ = cvat.add_user("anna")
    shutil.rmtree(bundle / "gold")  # what is not there cannot be sent
    (first,) = push(bundle.parent, cvat.url, user=name, public=True)
    assert (first.status, first.id) == ("created", ID)
    assert first.url == f"{cvat.url}/tasks/{first.task}/jobs/{first.job}"
    sent = b"".join(f"{path}{head}".encode() + body for _, path, head, body in cvat.recorder.sent)
    assert (bundle / "task/video.mp4").read_bytes() in sent
    assert b"8675309123" not in sent

    count = len(cvat.recorder.sent)
    (second,) = push(bundle, first.url, user=name.upper(), public=True)
    assert (second.status, second.url) == ("unchanged", first.url)
    assert methods_since(cvat, count) == {"GET"}

    (task,) = cvat.tasks()
    assert (task["name"], task["size"], task["assignee"]) == (ID, 26, None)
    assert task["data_compressed_chunk_type"] == "imageset"
    assert task["image_quality"] >= 95
    (job,) = cvat.listed("jobs", task_id=task["id"])
    assert job["assignee"]["username"] == name
    assert [label["name"] for label in cvat.listed("labels", task_id=task["id"])] == ["crate"]
    guide = cvat.call("GET", f"guides/{task['guide_id']}")["markdown"]
    assert guide.strip() == (bundle / "task/instruction.md").read_text().strip()
    tracks = cvat.call("GET", f"jobs/{job['id']}/annotations")["tracks"]
    frames = [[shape["frame"] for shape in track["shapes"]] for track in tracks]
    assert frames == [[0, 8, 12, 13, 25], [0, 12, 13, 20, 25]]


def test_what_is_pulled_is_what_grade_reads(cvat, bundle, tmp_path, capsys):
    out = tmp_path / "results"
    pulling = ["pull", str(bundle.parent), "--url", cvat.url, "--out", str(out)]
    assert main(pulling) == 1
    assert capsys.readouterr().out == f"{bundle}: absent\n"
    assert main(["push", "--public", str(bundle), "--url", cvat.url]) == 0
    capsys.readouterr()
    assert main([*pulling, "--json"]) == 0
    (outcome,) = json.loads(capsys.readouterr().out)
    assert (outcome["export"], outcome["log"]) == (f"{out / ID}.zip", f"{out / ID}.csv")

    start, pulled = map(read_annotation, (bundle / "task/start.xml", outcome["export"]))
    assert sorted(t.boxes.tolist() for t in pulled.tracks) == sorted(
        t.boxes.tolist() for t in start.tracks
    )
    (result,) = grade_folder(bundle.parent, out, events=out).results
    assert (result.score, result.error, result.reason) == (0, None, "no work was saved")


def test_each_user_has_a_copy_and_long_lists_are_paged(cvat, bundle, tmp_path, monkeypatch):
    monkeypatch.setattr("generator.servers.cvat_api.PAGE_SIZE", 1)
    (anna, _), (ben, _) = cvat.add_user("anna"), cvat.add_user("ben")
    pushed = [push(bundle, cvat.url, user=user, public=True)[0] for user in (None, anna, ben, ben)]
    assert [each.status for each in pushed] == ["created", "completed", "created", "unchanged"]
    assert [each.task for each in pushed[::2]] == [task["id"] for task in cvat.tasks()]
    assert any("page=2" in path for _, path, *_ in cvat.recorder.sent)

    with pytest.raises(OutputError, match="more than once; say whose with --user"):
        pull(bundle, cvat.url, tmp_path)
    (pulled,) = pull(bundle, cvat.url, tmp_path, user=ben)
    log = (tmp_path / f"{ID}.csv").read_text()
    assert (pulled.status, ben in log, anna in log) == ("pulled", True, False)
    with pytest.raises(OutputError, match=f"has no user '{PREFIX}nobody'"):
        push(bundle, cvat.url, user=f"{PREFIX}nobody", public=True)


def test_a_push_that_lost_its_line_is_finished_by_the_next(cvat, bundle, tmp_path):
    cvat.recorder.interfere = lambda method, path: "drop" if "/guides" in path else None
    with pytest.raises(OutputError, match="try again to finish"):
        push(bundle, cvat.url, public=True)
    cvat.recorder.interfere = lambda method, path: None
    assert pull(bundle, cvat.url, tmp_path)[0].status == "absent"
    (outcome,) = push(bundle, cvat.url, public=True)
    (task,) = cvat.tasks()
    assert (outcome.status, outcome.task) == ("completed", task["id"])
    assert task["guide_id"]


def test_a_request_that_is_put_off_is_sent_again(cvat, bundle, pauses):
    put_off = {"/api/tasks": (429, [("Retry-After", "4")]), "/api/guides": (429, [])}
    cvat.recorder.interfere = lambda method, path: put_off.pop(path, None)
    assert push(bundle, cvat.url, public=True)[0].status == "created"
    assert (put_off, 4 in pauses, len(cvat.tasks())) == ({}, True, 1)


def test_a_token_works_and_the_server_says_which_tool_it_is(cvat, bundle, tmp_path, monkeypatch):
    reader, writer = (
        cvat.call("POST", "auth/access_tokens", {"name": f"{PREFIX}token", "read_only": only})
        for only in (True, False)
    )
    monkeypatch.delenv("CVAT_PASSWORD")
    monkeypatch.setenv("LABEL_STUDIO_API_KEY", "for-another-server")
    monkeypatch.setenv("CVAT_ACCESS_TOKEN", reader["value"])
    with pytest.raises(OutputError, match="read-only by default"):
        push(bundle, cvat.url, public=True)
    monkeypatch.setenv("CVAT_ACCESS_TOKEN", f"Bearer {writer['value']}\n")
    assert (
        push(bundle, cvat.url, user=os.environ["CVAT_USERNAME"], public=True)[0].status == "created"
    )
    assert pull(bundle, cvat.url, tmp_path)[0].log
    with pytest.raises(OutputError, match="takes an administrator's CVAT_PASSWORD"):
        Episode(bundle, cvat.url)
    assert not any("for-another-server" in headers for _, _, headers, _ in cvat.recorder.sent)


@pytest.mark.parametrize(
    ("variable", "cause"),
    [("CVAT_PASSWORD", "cannot log in as"), ("CVAT_ACCESS_TOKEN", "was refused")],
    ids=["password", "token"],
)
def test_a_wrong_login_gets_one_line(cvat, bundle, monkeypatch, capsys, variable, cause):
    monkeypatch.delenv("CVAT_PASSWORD")
    monkeypatch.setenv(variable, "not-the.secret")
    assert main(["push", "--public", str(bundle), "--url", cvat.url]) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert cause in message
    assert os.environ[variable] not in message


def test_only_a_login_that_sees_all_events_pulls_a_log(cvat, bundle, tmp_path, monkeypatch):
    name, password = cvat.add_user("olga", "user")
    monkeypatch.setenv("CVAT_USERNAME", name)
    monkeypatch.setenv("CVAT_PASSWORD", password)
    push(bundle, cvat.url, public=True)
    (alone,) = pull(bundle, cvat.url, tmp_path / "alone")
    assert (alone.status, alone.log) == ("pulled", None)
    assert "no events but their own" in alone.notes[0]

    slug = f"{PREFIX}org"
    type(cvat)(cvat.url, (name, password), None).call("POST", "organizations", {"slug": slug})
    monkeypatch.setenv("CVAT_ORG", slug)
    assert push(bundle, cvat.url, user=name, public=True)[0].status == "created"
    (owner,) = pull(bundle, cvat.url, tmp_path / "owner")
    assert (owner.log, owner.notes) == (f"{tmp_path / 'owner' / ID}.csv", ())


def test_the_recordings_hold_no_secret():
    exchanges = [each for path in RECORDINGS.iterdir() for each in read_recording(path)]
    cookies = [v for each in exchanges for k, v in each["headers"] if k.lower() == "set-cookie"]
    logins = [each for each in exchanges if "/auth/" in each["request"][1]]
    texts = [json.dumps(each["request"]) + each["text"] for each in logins]
    fields = [found[0] for text in texts for found in SECRET_FIELD.finditer(text)]
    assert {cookie.partition(";")[0].partition("=")[2] for cookie in cookies} == {REMOVED}
    assert {field.rpartition('"')[2] for field in fields} == {REMOVED}
