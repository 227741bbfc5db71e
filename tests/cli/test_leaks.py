"""Where gold and secret seeds must not get to."""

import errno
import os
import shutil
import signal
import sys
import time
from pathlib import Path

import pytest

from generator import generate
from generator.cli import progress
from tests.benchmark.tiny_tasks import SECRET, everything_in, tiny_task
from tests.support.command_line import posix_only, start, write_scene


@pytest.fixture
def task(call):
    write_scene(Path("task.yaml"), tiny_task())
    call("scene=task.yaml", f"seed={SECRET}")
    Path("results/alice").mkdir(parents=True)
    shutil.copy(f"outputs/task-{SECRET}/gold/solution.xml", f"results/alice/task-{SECRET}.xml")
    return f"outputs/task-{SECRET}"


@pytest.mark.parametrize("format", ["mot", "coco", "yolo"])
def test_a_data_set_names_no_secret_seed(call, task, format):
    call("scene=wall.yaml", f"seed={SECRET}", "video=false")
    status, out, _ = call("dataset", "outputs", "set", "--format", format)
    assert status == 0 and b"wall-standard" in everything_in(Path("set"))
    assert str(SECRET).encode() not in everything_in(Path("set")) + out.encode()


def test_a_report_has_gold_only_on_request(call, task):
    command = "report", "outputs", "results", "--out", "report"
    published = ["attempts.csv", "index.html", "report.json", "report.md", "summary.csv"]
    for reviews, more in (((), []), (("--reviews", "all"), ["reviews"]), ((), [])):
        assert call(*command, *reviews)[0] == 0
        assert sorted(os.listdir("report")) == sorted(published + more)


@pytest.mark.parametrize("place", ["handout", "handout/new/deeper", "handout/ID", "TASK/task"])
@pytest.mark.parametrize(
    "command",
    [
        "review TASK --out PLACE",
        "review TASK --out PLACE/page.html --force",
        "review outputs --out PLACE",
        "report outputs results --reviews all --out PLACE/report",
        "dataset outputs PLACE/set --format yolo",
        "grade outputs results/alice --csv PLACE/scores.csv",
        "scene=task.yaml out=PLACE",
        "convert TASK PLACE/answer.xml",
        "convert TASK/gold/solution.xml PLACE/answer.txt",
    ],
)
def test_gold_is_not_written_where_the_annotator_looks(call, task, command, place):
    call("pack", "outputs", "handout")
    (id,) = os.listdir("handout")
    before = everything_in(Path())
    typed = command.replace("PLACE", place).replace("TASK", task).replace("ID", id)
    status, _, err = call(*typed.split())
    assert status == 2 and ("the annotator sees" in err or "inside a bundle" in err)
    assert everything_in(Path()) == before


def test_one_packed_task_among_other_folders_does_not_close_them(call, task):
    call("pack", "outputs", "handout")
    next(Path("handout").iterdir()).rename(Path(os.listdir("handout")[0]))
    assert call("review", task, "--out", ".")[0] == 0


@pytest.mark.parametrize(
    "command", ["pack outputs handout", "push outputs --url http://127.0.0.1:9"]
)
def test_a_guessable_seed_is_not_handed_over(call, task, command):
    call("scene=task.yaml", f"seed={2**48 - 1}")
    status, out, err = call(*command.split())
    assert (status, out) == (2, "") and "seed=secret" in err and "--public" in err
    assert not Path("handout").exists()


def test_unless_it_is_public(call):
    call("scene=wall.yaml")
    assert call("pack", "outputs", "handout", "--public")[::2] == (0, "")


def test_python_draws_secret_seeds_too():
    first, second = (generate(tiny_task(), "secret") for _ in "12")
    assert 2**48 <= first.seed != second.seed >= 2**48
    again = generate(tiny_task(), first.seed)
    assert again.gold["box"].boxes.tolist() == first.gold["box"].boxes.tolist()


@posix_only
@pytest.mark.parametrize(
    ("killed", "later"),
    [
        ("scene=wall.yaml scene.frames=50000 out=place", "scene=task.yaml out=place"),
        ("dataset long place/set --format mot", "dataset outputs place/other --format mot"),
    ],
)
def test_what_a_killed_run_left_goes_with_the_next_output_there(call, task, killed, later):
    if "long" in killed:
        call("scene=wall.yaml", "scene.frames=20000", "video=false", "out=long")
    process = start(Path(), *killed.split(), start_new_session=True)
    while process.poll() is None and not list(Path().glob("place/.*/new/*")):
        time.sleep(0.01)
    assert call(*later.split())[0] == 0 and len(list(Path().glob("place/.*"))) == 1
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    assert call("review", task, "--out", "place")[0] == 0
    assert list(Path().glob("place/.*")) == []


def test_drafts_of_every_kind_are_cleared_but_nothing_of_the_users(call, task):
    command = "report", "outputs", "results", "--out", "report"
    call(*command)
    ours = [".reviews.partial-k2j4_x9a/new/1.html", ".partial-0123456789ab/new/1.html"]
    ours.append(".partial-ba9876543210")
    theirs = [".partial-notes/new/a", ".partial-thoughts/a"]
    for path in (Path("report", name) for name in ours + theirs):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("gold")
        os.utime(path, (0, 0))
    assert call(*command)[0] == 0
    hidden = sorted(path.name for path in Path("report").glob(".*"))
    assert hidden == [".partial-notes", ".partial-thoughts"]


@pytest.mark.parametrize(
    "command",
    [
        "dataset outputs set --format yolo --val 0",
        "review outputs results/alice",
        "grade outputs results/alice",
        "report outputs results",
        "pack outputs handout",
        "audit task.yaml --seeds 2 --practice 2",
    ],
)
def test_long_work_tells_a_log_how_far_it_is(call, task, monkeypatch, command):
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_LINES", 0)
    assert call(*command.split())[2].endswith(": 100%\n")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
@pytest.mark.parametrize(
    "command",
    [
        "report outputs results --out report --reviews all",
        "report outputs results --json",
        "review outputs results/NAMEs/NAME1",
        "review outputs/NAME results/NAMEs/NAME1/NAME.xml",
        "grade outputs results/NAMEs/NAME1 --json --csv scores.csv",
        "evaluate outputs/NAME results/NAMEs/NAME1/NAME.xml --json --csv scores.csv",
        "dataset outputs set --format coco --val 0",
        "verify outputs/NAME --json",
        "pack outputs NAME",
        "scene=NAME.yaml",
    ],
)
def test_names_that_are_not_utf_8_are_spelled_out(call, task, command):
    name = os.fsdecode(b"caf\xe9")
    Path(task).rename(f"outputs/{name}")
    Path(f"results/alice/task-{SECRET}.xml").rename(f"results/alice/{name}.xml")
    Path(f"results/{name}s").mkdir()
    Path("results/alice").rename(f"results/{name}s/{name}1")
    Path("task.yaml").rename(f"{name}.yaml")
    assert call(*command.replace("NAME", name).split())[::2] == (0, "")


def test_a_pipe_that_closes_as_on_windows_ends_the_command_quietly(call, monkeypatch):
    def closed(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patched:
        patched.setattr("generator.cli._run", closed)
        patched.setattr("generator.base.files.sys", type("Windows", (), {"platform": "win32"}))
        patched.setattr(sys.stdout, "fileno", lambda: os.open(os.devnull, os.O_WRONLY))
        assert call("--version")[::2] == (141, "")
