"""Batches through Hydra's launchers, and under kills and races. Needs both extras."""

import hashlib
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from random import Random

import pytest

from tests.support.command_line import ROOT, environment, run, start, write_scene
from tests.support.decoding import files_of
from tests.support.sample_scenes import behind_wall

BATCH = ("-m", "scene=wall.yaml,slow_seq", "seed=0,1")
LAUNCHERS = ["launcher=joblib", "launcher=submitit_local", "hydra/launcher=joblib"]


@pytest.fixture
def folder(tmp_path):
    write_scene(tmp_path / "wall.yaml", behind_wall())
    return tmp_path


def whole_bundles(out):
    """Fails if any bundle that can be seen is incomplete."""
    names = sorted(name for name in os.listdir(out) if not name.startswith("."))
    for name in names:
        files = files_of(out / name)
        listed = json.loads(files.pop("manifest.json"))["checksums"]
        assert listed == {path: hashlib.sha256(data).hexdigest() for path, data in files.items()}
        assert "task/video.mp4" in listed
    return names


@pytest.mark.parametrize("launcher", LAUNCHERS)
def test_bytes_are_the_same_however_the_batch_is_run(folder, launcher):
    assert run(folder, *BATCH, "out=serial").returncode == 0
    done = run(folder, *BATCH, "out=launched here", launcher)
    assert (done.returncode, done.stderr) == (0, "")
    assert "4 written, 0 already current, 0 failed" in done.stdout
    assert files_of(folder / "launched here") == files_of(folder / "serial")
    assert sorted(os.listdir(folder)) == ["launched here", "serial", "wall.yaml"]


@pytest.mark.parametrize("launcher", LAUNCHERS[:2])
def test_a_failed_job_names_itself_and_the_rest_finish(folder, launcher):
    done = run(folder, "-m", "scene=nothing,wall.yaml", launcher)
    assert done.returncode == 1
    assert done.stderr.startswith("FAILED outputs/nothing: no scene is named")
    assert os.listdir(folder / "outputs") == ["wall"]


@pytest.mark.parametrize(
    "batch",
    [
        ("scene=wall.yaml", "seed=range(900)", LAUNCHERS[0]),
        ("scene=wall.yaml,long.yaml", LAUNCHERS[1]),
    ],
)
def test_ctrl_c_stops_a_parallel_batch_with_one_message(folder, ctrl_c_is_heard, batch):
    write_scene(folder / "long.yaml", behind_wall() | {"frames": 5000, "size": [1920, 1080]})
    process = start(folder, "-m", *batch, start_new_session=True)
    process.stdout.readline()
    os.killpg(process.pid, signal.SIGINT)
    assert process.communicate(timeout=60)[1] == "interrupted; finished bundles are intact\n"
    assert process.returncode == 130
    assert whole_bundles(folder / "outputs")


def test_what_workers_print_is_shown_when_the_batch_ends(folder):
    (folder / "site").mkdir()
    (folder / "site" / "sitecustomize.py").write_text(
        "import sys\nif 'LokyProcess' in str(sys.orig_argv): print('a worker', file=sys.stderr)"
    )
    path = os.pathsep.join(map(str, (ROOT, folder / "site")))
    batch = ("-m", "scene=wall.yaml", "seed=0,1", LAUNCHERS[0], "hydra.launcher.n_jobs=2")
    done = run(folder, *batch, env={"PYTHONPATH": path})
    assert done.returncode == 0 and "a worker" in done.stderr


def test_kills_at_random_moments_lose_nothing_and_the_batch_resumes(folder):
    batch, random = ("-m", "scene=wall.yaml", "seed=range(8)"), Random(0)
    finished = []
    for _ in range(25):
        process = start(folder, *batch, "force=true", start_new_session=True)
        process.stdout.readline()  # start-up is over, so the kill lands in real work
        time.sleep(random.uniform(0, 0.25))
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
        now = whole_bundles(folder / "outputs")
        assert set(finished) <= set(now)
        finished = now
    done = run(folder, *batch)
    assert f"{8 - len(finished)} written, {len(finished)} already current" in done.stdout
    # An empty workspace may be that of a run just starting, so it is kept for a minute.
    for workspace in (folder / "outputs").glob(".*"):
        assert os.listdir(workspace) in ([], ["lock"])
        os.utime(workspace, (0, time.time() - 61))
    assert "0 written, 8 already current" in run(folder, *batch).stdout
    assert run(folder, *batch, "out=clean").returncode == 0
    assert files_of(folder / "outputs") == files_of(folder / "clean")


def test_runs_racing_on_one_folder_all_succeed_and_it_never_goes_missing(folder):
    program = (
        "from generator import generate\n"
        "for _ in range(40): generate('wall.yaml', overrides=dict(fps={})).save('o/b')"
    )
    racers = [start_python(folder, program.format(fps)) for fps in (10, 20, 30)]
    manifest, rates = folder / "o" / "b" / "manifest.json", set()
    while any(racer.poll() is None for racer in racers):
        if rates or manifest.exists():
            assert manifest.parent.is_dir()
            with suppress(FileNotFoundError):  # the path was followed into the outgoing bundle
                rates.add(json.loads(manifest.read_bytes())["scene"]["fps"])
        time.sleep(0.001)
    assert [racer.returncode for racer in racers] == [0, 0, 0] and len(rates) > 1
    assert whole_bundles(folder / "o") == ["b"]


def start_python(folder, program):
    return subprocess.Popen([sys.executable, "-c", program], cwd=folder, env=environment())
