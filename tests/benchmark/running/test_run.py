"""`run`, from the command line and from Python."""

import base64
import json
import os
import signal
import time

import psutil
import pytest
from inspect_ai import eval as evaluate
from inspect_ai.log import read_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model

from generator import InputError, OutputError, report, run
from generator.benchmark.browsing import protocol
from generator.benchmark.running import runs
from generator.benchmark.running.inspect_tasks import tracking
from generator.formats.bundle import Bundle
from tests.benchmark.running.go_between import BROKEN, failing_to_save, go_between
from tests.benchmark.running.pictures import magenta_in, magenta_task
from tests.benchmark.tiny_tasks import SECRET, everything_in
from tests.support import command_line
from tests.support.command_line import posix_only
from tests.support.loopback import closed_port

MOCK = "mockllm/model"


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(runs, "_PAUSES", (0, 0.01, 0.01))


@pytest.fixture
def bundle(tmp_path):
    return magenta_task(tmp_path / f"bundles/box-{SECRET}", seed=SECRET, moves=False)


def mock(turn):
    """`turn(messages)` gives a step's actions, or None to finish."""

    def answer(messages, tools, *_):
        actions = turn(messages) if tools else None
        output = ModelOutput.from_content(MOCK, "Done.")
        if actions is not None:
            output = ModelOutput.for_tool_call(MOCK, "browser", {"actions": actions})
        output.usage = ModelUsage(total_tokens=100)  # or else the mock fetches a tokenizer
        return output

    return get_model(MOCK, custom_outputs=answer, memoize=False)


def boxing(messages):
    """It boxes what it sees in the first picture, and then looks on for ever."""

    if len(messages) > 1:
        return [{"action": "screenshot"}]
    box = magenta_in(base64.b64decode(messages[0].content[-1].image.partition(",")[2]))
    return [
        {"action": "key", "text": "2"},
        {"action": "left_click_drag", "start_coordinate": box[:2], "coordinate": box[2:]},
        {"action": "key", "text": "ctrl+Enter"},
    ]


def with_archives(folder):

    logs = [read_eval_log(path).model_dump_json() for path in folder.rglob("*.eval")]
    return everything_in(folder) + "".join(logs).encode()


def test_one_command_takes_a_model_to_a_report_and_gives_no_seed_away(tmp_path):
    (tmp_path / "offline").mkdir()
    (tmp_path / "offline/tiktoken.py").write_text("raise ImportError")  # it would go online
    path = {"PYTHONPATH": os.pathsep.join(map(str, [command_line.ROOT, tmp_path / "offline"]))}
    arguments = ["run", "--model", MOCK, "--out", "results", "--levels", "easy"]
    arguments += ["--scenes", "slow_seq,park_seq"]
    done = command_line.run(tmp_path, *arguments, env=path)
    assert done.returncode == 0, done.stderr
    assert "1 episode in Label Studio, of at most 250 steps" in done.stderr
    assert "in Label Studio under protocol 1" in done.stdout
    assert "Left out: park_seq" in done.stdout and "Guessable" not in done.stdout
    assert "results/report/index.html" in done.stdout
    (attempt,) = json.loads((tmp_path / "results/report/report.json").read_text())["results"]
    assert (attempt["agent"], attempt["status"]) == ("mockllm_model", "rejected")
    assert (attempt["steps"], attempt["computer_tool"]) == (0, "plain") and attempt["tokens"] > 0
    seed = Bundle.open(tmp_path / "results-private/slow_seq-easy").seed
    assert seed >= 2**48
    assert str(seed).encode() not in everything_in(tmp_path / "results")

    before = everything_in(tmp_path / "results")
    again = command_line.run(tmp_path, *arguments, env=path)
    assert (again.returncode, again.stdout) == (0, done.stdout)
    assert "starting" not in again.stderr and everything_in(tmp_path / "results") == before


def test_the_solution_agent_passes_four_tasks_at_once_and_the_idle_one_none(tool, tmp_path):
    scenes = ["swap_seq", "exit_seq", "drift_seq", "merge_seq"]
    options = {"out": tmp_path / "results", "url": tool[1], "scenes": scenes, "levels": ["easy"]}
    seen = []
    run(agent="solution", progress=lambda now: seen.append((now.graded, now.passed)), **options)
    assert seen == [(n, n) for n in range(5)]
    agents = run(agent="idle", **options).summary["agents"]
    figures = {name: (a["attempts"], a["passed"], a["mean_progress"]) for name, a in agents.items()}
    assert figures == {"solution": (4, 4, 1), "idle": (4, 0, 0)}


def test_a_ladder_is_climbed_until_two_rungs_in_a_row_have_no_pass(label_studio, tmp_path):
    """The model boxes what it sees first, which passes only where the box stands still."""
    for rung in range(1, 6):
        magenta_task(tmp_path / f"bundles/{rung}", seed=rung, moves=rung in (2, 3), rung=rung)
    once = mock(lambda messages: boxing(messages) if len(messages) == 1 else None)
    for _ in range(2):  # a rerun climbs no higher
        made = run(tmp_path / "bundles", model=once, url=label_studio, out=tmp_path / "r")
        by_level = sorted(made.outcomes, key=lambda outcome: outcome.level)
        ended = [outcome.reason or outcome.status for outcome in by_level]
        assert ended == ["passed", "failed", "failed", "not tried", "not tried"]


def test_a_model_out_of_steps_is_graded_on_what_it_submitted(
    label_studio, bundle, tmp_path, monkeypatch
):
    monkeypatch.setattr(protocol, "budget", lambda _: 4)
    made = run(bundle, model=mock(boxing), url=label_studio, out=tmp_path / "r", reviews="all")
    (outcome,) = made.outcomes
    assert (outcome.status, outcome.ending) == ("passed", "budget")
    assert (outcome.steps, outcome.tokens) == (4, 400)
    page = tmp_path / "r/report" / outcome.trajectory
    assert "ctrl+Enter" in page.read_text() and len(list(page.parent.glob("*.jpg"))) == 5
    assert str(SECRET).encode() not in with_archives(tmp_path / "r-private")


def test_a_fault_of_the_provider_is_never_scored_and_a_rerun_takes_it_up(
    label_studio, bundle, tmp_path
):
    tries = []

    def failing(messages):
        tries.append(messages)
        raise ValueError("the provider is down")

    options = {"url": label_studio, "out": tmp_path / "r"}
    with pytest.raises(OutputError, match=r"left 1 episode ungraded.*the provider is down"):
        run(bundle, model=mock(failing), **options)
    agent = report(bundle, tmp_path / "r").summary["agents"]["mockllm_model"]
    assert (len(tries), agent["attempts"], agent["pending"], agent["pass_rate"]) == (3, 0, 1, None)
    once = mock(lambda messages: boxing(messages) if len(messages) == 1 else None)
    assert [outcome.status for outcome in run(bundle, model=once, **options).outcomes] == ["passed"]


@pytest.mark.usefixtures("token")
def test_a_fault_of_the_server_is_retried(label_studio, bundle, tmp_path):
    told = []
    with go_between(label_studio, failing_to_save(BROKEN)) as url:
        made = run(bundle, agent="solution", url=url, out=tmp_path / "r", tell=told.append)
    assert [outcome.status for outcome in made.outcomes] == ["passed"]
    assert "HTTP 502" in told[-1]


def test_a_crashed_browser_is_retried(label_studio, bundle, tmp_path):
    crashes = []

    def crashing(messages):
        if not crashes:
            own = psutil.Process().children(recursive=True)
            crashes.extend(each for each in own if "--type=renderer" in " ".join(each.cmdline()))
            for renderer in crashes:
                renderer.kill()
        return boxing(messages) if len(messages) == 1 else None

    made = run(bundle, model=mock(crashing), url=label_studio, out=tmp_path / "r")
    assert crashes and [outcome.status for outcome in made.outcomes] == ["passed"]


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, getattr(signal, "SIGKILL", None)], ids=str)
def test_a_stopped_run_leaves_no_process_and_loses_no_episode(bundle, tmp_path, stop):
    arguments = ["run", bundle, "--agent", "solution", "--out", "r", "--runs", 2, "--parallel", 1]
    process = command_line.start(
        tmp_path,
        *arguments,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not (done := list(tmp_path.glob("r/solution/1/*.json"))):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.05)
    time.sleep(2)  # into the second episode
    children, written = psutil.Process(process.pid).children(recursive=True), done[0].read_bytes()
    process.send_signal(stop)
    errors = process.communicate(timeout=120)[1]
    if stop == signal.SIGINT:
        assert process.returncode == 130 and "Traceback" not in errors
    alive = psutil.wait_procs(children, timeout=30)[1]
    assert children and [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []

    told = []
    made = run(bundle, agent="solution", out=tmp_path / "r", runs=2, tell=told.append)
    assert "1 episode in" in told[-1] and done[0].read_bytes() == written
    assert [outcome.status for outcome in made.outcomes] == ["passed", "passed"]


@pytest.mark.parametrize("limit", [{"token_limit": 250}, {"time_limit": 60}], ids=str)
def test_inspect_runs_the_task_by_itself_and_its_limits_are_graded(
    label_studio, bundle, tmp_path, limit
):
    def waiting(messages):  # or a fast machine would spend its steps before its time
        return [{"action": "wait", "duration": 5}] if len(messages) > 1 else boxing(messages)

    task = tracking(str(bundle), label_studio, results=str(tmp_path / "r/mock"))
    (log,) = evaluate(task, mock(waiting), log_dir=str(tmp_path / "logs"), display="none", **limit)
    assert log.samples[0].scores["verdict"].value == {"passed": 1, "score": 100, "progress": 1}
    assert [outcome.ending for outcome in report(bundle, tmp_path / "r").outcomes] == ["limit"]


@pytest.mark.parametrize(
    ("options", "environment", "cause"),
    [
        ({}, {}, "give either a model"),
        ({"model": "anthropic/claude-opus-4-6"}, {}, "ANTHROPIC_API_KEY"),
        ({"model": "nobody/model"}, {}, "nobody/model: .*not recognized"),
        ({"agent": "idle"}, {"CHROME_PATH": "missing"}, "no browser starts.*CHROME_PATH"),
        ({"agent": "idle", "scenes": ["swap_sq"]}, {}, "did you mean 'swap_seq'"),
        ({"agent": "idle", "levels": ["hrad"]}, {}, "did you mean 'hard'"),
        ({"agent": "idle", "parallel": 0}, {}, "parallel: must be from 1"),
        ({"agent": "idle", "name": "report"}, {}, "cannot name an agent's folder"),
    ],
)
def test_what_cannot_work_is_refused_at_once(tmp_path, monkeypatch, options, environment, cause):
    for name in ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    with closed_port() as nowhere, pytest.raises(InputError, match=cause):
        monkeypatch.setenv("ANTHROPIC_BASE_URL", nowhere)
        run(out=tmp_path / "r", **options)
    assert not (tmp_path / "r").exists()


def test_a_browser_without_h264_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("generator.benchmark.browsing.chromium._PLAYS_H264", "''")
    with pytest.raises(InputError, match=r"cannot play H\.264"):
        run(out=tmp_path / "r", agent="idle")


def test_results_of_another_tool_are_not_added_to(tmp_path):
    record = tmp_path / "r/other/1/episodes/run.json"
    record.parent.mkdir(parents=True)
    record.write_text('{"protocol": 1, "tool": "cvat", "agent": "other"}')
    with pytest.raises(InputError, match="was run with tool cvat, and not label_studio"):
        run(out=tmp_path / "r", agent="idle")
