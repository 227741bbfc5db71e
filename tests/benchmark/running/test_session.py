import io
import json
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler
from random import Random

import pytest
from PIL import Image

from generator import InputError, OutputError, Session, clear_episodes, generate
from generator.benchmark.browsing import protocol
from generator.benchmark.solving.agent import solve
from generator.benchmark.solving.hand import Hand
from generator.formats.bundle import Bundle
from tests.benchmark.running.go_between import BROKEN, LOCKED, failing_to_save, go_between
from tests.benchmark.running.pictures import FRAMES, magenta_in, magenta_task
from tests.support.loopback import serving

COUNTER = {"cvat": ".cvat-player-frame-selector input", "label_studio": ".lsf-frames-control"}
NEXT_FRAME = {"cvat": "f", "label_studio": "alt+Right"}
FETCH = """([url, method]) => fetch(url, {method, mode: "no-cors"}).then(() => true, () => false)"""


@pytest.fixture
def session(tool, tmp_path):
    with Session(magenta_task(tmp_path / "bundle", tool[0]), tool[1]) as opened:
        yield opened


def test_each_picture_shows_the_frame_that_was_asked_for(session):
    hand, first = Hand(session, lambda: None), int(session.tool == "label_studio")
    counter, start = hand.find(COUNTER[session.tool]), magenta_in(session.seen.picture)[0]
    hand.enter(counter, FRAMES - 2 + first)
    hand.press(NEXT_FRAME[session.tool])  # the counter must have given the keys back
    hand.flush()
    pixels_a_frame = (magenta_in(session.seen.picture)[0] - start) / (FRAMES - 1)
    assert pixels_a_frame >= 1.99
    for frame in Random(0).sample(range(FRAMES - 1), 25):
        hand.enter(counter, frame + first)
        hand.flush()
        assert round((magenta_in(session.seen.picture)[0] - start) / pixels_a_frame) == frame


def test_a_zoom_enlarges_and_a_refused_step_does_nothing(session):
    assert Image.open(io.BytesIO(session.seen.picture)).size == (1366, 768)
    left, top, right, bottom = before = magenta_in(session.seen.picture)
    zoom = {"action": "zoom", "region": [left - 10, top - 10, left + 246, top + 182]}
    enlarged = [40, 40, 40 + 4 * (right - left), 40 + 4 * (bottom - top)]  # 768 px for 192
    assert magenta_in(session.step([zoom]).picture) == pytest.approx(enlarged, abs=3)

    onwards = {"action": "key", "text": NEXT_FRAME[session.tool], "repeat": 5}
    for actions, cause in [
        ([onwards, {"action": "navigate"}], "'navigate' is no action"),
        ([onwards, zoom, onwards], "zoom must be the last"),
        ([onwards] * 51, "at most 50 actions"),
    ]:
        seen = session.step(actions)
        assert cause in seen.error and cause in seen.text
        assert magenta_in(seen.picture) == before
    assert session.steps_left == 250 - 4


def test_the_browser_reaches_only_its_own_task_and_no_forbidden_route(session, tool):
    reached = []

    class Other(BaseHTTPRequestHandler):
        def do_GET(self):
            reached.append(self.path)

    own, shut = {
        "cvat": ("users/self", [("auth/access_tokens", "GET"), ("jobs/1/annotations", "POST")]),
        "label_studio": ("version", [("current-user/token", "GET"), ("projects/99999", "GET")]),
    }[session.tool]
    with serving(Other) as elsewhere:
        assert not session.read_page(FETCH, [elsewhere, "GET"])
    assert reached == []
    assert session.read_page(FETCH, [f"{tool[1]}/api/{own}", "GET"])
    for path, method in shut:
        assert not session.read_page(FETCH, [f"{tool[1]}/api/{path}", method])

    before = magenta_in(session.seen.picture)
    session.read_page("history.pushState(null, '', '/projects')")
    seen = session.step([])
    assert "opened again" in seen.text and magenta_in(seen.picture) == before


def test_a_spent_budget_is_graded_on_what_was_saved(tool, tmp_path, monkeypatch):
    monkeypatch.setattr(protocol, "budget", lambda _: 20)
    bundle = magenta_task(tmp_path / "bundle", tool[0])
    with Session(bundle, tool[1]) as session:
        solve(session, Bundle.open(bundle))
        assert "Your work was stored" in session.seen.text
        while session.steps_left:
            session.step([], said="Looking again.")
        with pytest.raises(InputError, match="takes no more steps"):
            session.step([])
        assert session.finish(tmp_path / "run").passed
    kept = tmp_path / "run/episodes" / session.id
    record = json.loads((kept / "episode.json").read_text())
    assert [record[key] for key in ("protocol", "tool", "ending")] == [1, tool[0], "budget"]
    assert len(record["trajectory"]) == len(list(kept.glob("*.jpg"))) == 21


@pytest.mark.usefixtures("token")
def test_a_session_that_is_never_closed_ends_with_its_program(label_studio, tmp_path):
    bundle = magenta_task(tmp_path / "b", seed=1, moves=False)
    clear_episodes(label_studio, older_than=0)
    program = "import sys, generator; session = generator.Session(*sys.argv[1:])"
    done = subprocess.run(
        [sys.executable, "-c", program, bundle, label_studio], capture_output=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert clear_episodes(label_studio, older_than=0) == []


@pytest.mark.usefixtures("token")
def test_a_locked_database_is_waited_for_and_a_lost_save_is_the_servers_fault(
    label_studio, tmp_path
):
    bundle = magenta_task(tmp_path / "bundle")
    with go_between(label_studio, failing_to_save(BROKEN, LOCKED, LOCKED)) as url:
        with Session(bundle, url) as session, pytest.raises(OutputError, match="HTTP 502"):
            solve(session, Bundle.open(bundle))
        with Session(bundle, url) as session:
            solve(session, Bundle.open(bundle))
            assert session.finish().passed


@pytest.mark.usefixtures("token")
def test_the_editor_opens_on_the_start_when_the_list_of_tasks_comes_late(label_studio, tmp_path):
    generate("swap_seq", level="easy", overrides={"task.tool": "label_studio"}).save(tmp_path / "b")

    task_is_asked_for = threading.Event()

    def late_list(method, path):
        if path.startswith("/api/tasks?"):
            task_is_asked_for.wait(3)
            time.sleep(0.2)
        elif path.startswith("/api/tasks/"):
            task_is_asked_for.set()

    with go_between(label_studio, late_list) as url, Session(tmp_path / "b", url) as session:
        shown = session.read_page("Htx.annotationStore.selected.regions.length")
    assert shown == len(Bundle.open(tmp_path / "b").start.tracks) == 2
