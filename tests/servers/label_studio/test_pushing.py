"""`push` against the real server."""

import json
import shutil

import pytest

from generator import InputError, OutputError, generate, push
from tests.servers.label_studio.relay import relay
from tests.support.command_line import run
from tests.support.loopback import closed_port
from tests.support.sample_scenes import actor, behind_wall, line, scene

SEED = 8675309123
SCENE = scene(
    actor("secret_actor", motion=line((20, 40), (140, {"between": [50.0, 100]}))),
    fps=30,
    instruction="Continue the track.",
    corruptions=[{"kind": "truncate", "actor": "secret_actor", "end": 9}],
)


@pytest.fixture
def bundle(tmp_path):
    return generate(SCENE, SEED).save(tmp_path / f"sample-{SEED}")


@pytest.fixture(scope="session")
def personal_token(server):
    return server.call("POST", "/api/token/").json()["token"]


def command(bundle, url, token, *more):
    done = run(
        bundle.parent,
        "push",
        "--public",
        bundle,
        "--url",
        url,
        *more,
        env={"LABEL_STUDIO_API_KEY": token},
    )
    assert token not in done.stdout + done.stderr
    return done


def assert_holds(server, project, bundle):
    """The project has this bundle's config, clip and start, once each."""
    settings = server.get(f"/api/projects/{project}/")
    assert (
        settings["label_config"].strip() == (bundle / "task/label_studio.xml").read_text().strip()
    )
    assert 'frameRate="30"' in settings["label_config"]
    assert settings["expert_instruction"] == "Continue the track."
    (task,) = server.tasks(project)
    assert (
        server.call("GET", task["data"]["video"]).content
        == (bundle / "task/video.mp4").read_bytes()
    )
    (start,) = json.loads((bundle / "task/start.json").read_text())[0]["predictions"]
    assert start["result"]
    assert [prediction["result"] for prediction in task["predictions"]] == [start["result"]]


@pytest.mark.parametrize("kind", ["legacy", "personal"])
def test_either_kind_of_token_creates_the_project(server, bundle, personal_token, kind):
    token = server.legacy_token if kind == "legacy" else personal_token
    assert ("." in token) == (kind == "personal")
    done = command(bundle, server.url, token, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    (outcome,) = json.loads(done.stdout)
    assert outcome["status"] == "created"
    assert server.project_ids() == {outcome["project"]}
    assert_holds(server, outcome["project"], bundle)
    assert server.tasks(outcome["project"])[0]["annotations"] == []


@pytest.mark.parametrize("kind", ["legacy", "personal"])
def test_a_wrong_token_gets_one_line(server, bundle, personal_token, kind):
    done = command(bundle, server.url, "f" * 40 if kind == "legacy" else personal_token[:-4])
    assert (done.returncode, done.stdout) == (2, "")
    (message,) = done.stderr.splitlines()
    assert message.startswith(f"error: {server.url}: the token in LABEL_STUDIO_API_KEY was refused")
    assert server.project_ids() == set()


def test_an_absent_server_gets_one_line(bundle, personal_token):
    with closed_port() as url:
        done = command(bundle, url, personal_token)
    assert (done.returncode, done.stdout) == (2, "")
    (message,) = done.stderr.splitlines()
    assert message.startswith(f"error: {url}: cannot connect")


def test_a_second_push_only_reads(server, bundle):
    (first,) = push(bundle, server.url, public=True)
    sent = []
    with relay(server, sent) as url:
        done = command(bundle, url, server.legacy_token)
    address = f"{url}/projects/{first.project}/data?task={first.task}"
    assert (done.returncode, done.stdout) == (0, f"{bundle}: unchanged  {address}\n")
    assert {method for method, *_ in sent} == {"GET"}
    assert server.project_ids() == {first.project}
    assert_holds(server, first.project, bundle)


@pytest.mark.parametrize("field", ["title", "description"])
def test_a_project_is_found_after_an_edit_and_on_a_later_page(server, bundle, field):
    if field == "title":
        for number in range(100):
            server.call("POST", "/api/projects/", json={"title": f"Other work {number}"})
    (first,) = push(bundle, server.url, public=True)
    server.call("PATCH", f"/api/projects/{first.project}/", json={field: "Edited since"})
    (second,) = push(bundle, f"{server.url}/projects/{first.project}/data?tab=1", public=True)
    assert (second.status, second.url) == ("unchanged", first.url)


@pytest.mark.parametrize(
    ("drop", "status"),
    [
        (("/projects", "request"), "created"),
        (("/projects", "answer"), "completed"),
        (("/import", "request"), "completed"),
        (("/import", "answer"), "completed"),
        (("/predictions", "request"), "completed"),
        (("/predictions", "answer"), "unchanged"),
    ],
)
def test_a_push_that_lost_its_line_is_finished_by_the_next(server, bundle, drop, status):
    with relay(server, [], drop) as url, pytest.raises(OutputError, match="try again to finish"):
        push(bundle, url, public=True)
    (outcome,) = push(bundle, server.url, public=True)
    assert outcome.status == status
    assert server.project_ids() == {outcome.project}
    assert_holds(server, outcome.project, bundle)


def test_a_regenerated_bundle_is_new_only_if_it_changed_and_old_work_stays(server, bundle):
    (first,) = push(bundle, server.url, public=True)
    work = server.call("POST", f"/api/tasks/{first.task}/annotations/", json={"result": []}).json()
    old = shutil.copytree(bundle, bundle.with_name("old"))

    (same,) = push(generate(SCENE, SEED).save(bundle), server.url, public=True)
    assert (same.status, same.project) == ("unchanged", first.project)
    (other,) = push(generate(SCENE, SEED + 1).save(bundle, force=True), server.url, public=True)
    assert other.status == "created"
    assert server.project_ids() == {first.project, other.project}
    assert_holds(server, other.project, bundle)
    assert_holds(server, first.project, old)
    assert [each["id"] for each in server.tasks(first.project)[0]["annotations"]] == [work["id"]]


def test_a_folder_of_bundles_gives_one_project_for_each_that_differs(server, bundle, tmp_path):
    shutil.copytree(bundle, tmp_path / "twin")
    generate(SCENE | {"corruptions": []}).save(tmp_path / "blank")
    (tmp_path / "notes").mkdir()
    blank, first, twin = push(tmp_path, server.url, public=True)
    assert [each.status for each in (blank, first, twin)] == ["created", "created", "unchanged"]
    assert server.project_ids() == {blank.project, first.project}
    assert server.tasks(blank.project)[0]["predictions"] == []


def test_neither_gold_nor_the_seed_is_sent(server, bundle):
    gold = json.loads((bundle / "gold/label_studio.json").read_text())
    last_box = gold[0]["annotations"][0]["result"][0]["value"]["sequence"][-1]
    manifest = json.loads((bundle / "manifest.json").read_text())
    secrets = [SEED, "secret_actor", "truncate", last_box["y"], manifest["fingerprint"][:12]]
    # What is not there cannot be sent, in whatever encoding.
    shutil.rmtree(bundle / "gold")
    sent = []
    with relay(server, sent) as url:
        (outcome,) = push(bundle, url, public=True)
    assert_holds(server, outcome.project, bundle)

    everything = b"".join(f"{path} {headers}".encode() + body for _, path, headers, body in sent)
    assert (bundle / "task/video.mp4").read_bytes() in everything
    assert [secret for secret in secrets if str(secret).encode() in everything] == []


def test_a_task_that_needs_cvat_is_skipped_or_refused(server, tmp_path):
    check = {"name": "flag", "weight": 100, "interval": {"flag": "occluded", "within": 3}}
    flagged = generate(behind_wall(task={"difficulty": 1, "checks": [check]}), certify=False)
    with pytest.raises(InputError, match="has no 'occluded' flag"):
        push(flagged.save(tmp_path / "bundle"), server.url, public=True)
    (outcome,) = push(tmp_path, server.url, public=True)
    assert outcome.status == "skipped" and "has no 'occluded' flag" in outcome.notes[0]


def test_an_instruction_keeps_its_shape_and_explains_frame_numbers(server, tmp_path):
    numbered = generate(SCENE | {"instruction": "Mend the `car`\nin:\n- frames 3 to 9"}).save(
        tmp_path / "numbered"
    )
    (outcome,) = push(numbered, server.url, public=True)
    assert server.get(f"/api/projects/{outcome.project}/")["expert_instruction"] == (
        "Mend the <code>car</code> in:<br>- frames 3 to 9<br><br>"
        "Frames in this text count from 0. Label Studio shows frame 0 as 1."
    )


def test_an_import_in_the_background_is_waited_for(server, bundle):
    sent = []
    with relay(server, sent, in_background=True) as url:
        (outcome,) = push(bundle, url, public=True)
    assert any("/imports/" in path for _, path, *_ in sent)
    assert_holds(server, outcome.project, bundle)
