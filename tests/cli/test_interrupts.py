"""Ctrl-C at the worst moments, each forced by a job that presses it itself."""

import signal
import subprocess
import sys
import textwrap

import pytest

from tests.support.command_line import environment, posix_only

pytestmark = [posix_only, pytest.mark.usefixtures("ctrl_c_is_heard")]

MESSAGE = "interrupted; finished bundles are intact\n"
PROGRAM = """
import signal, sys, time
from generator.cli import main
from generator.cli.generating import jobs

def press():
    signal.raise_signal(signal.SIGINT)

class Finalised:
    def __del__(self):
        press()

def run(job, progress):
{body}
    time.sleep(0.01)
    return jobs.JobResult("written")

jobs.BundleJob.run = run
sys.exit(main(sys.argv[1:]))
"""
ONE = ("scene=ball_seq",)
BATCH = ("-m", "scene=ball_seq", "seed=range(500)")
DISGUISED = "try: press()\nexcept KeyboardInterrupt: raise ImportError('no numpy') from None"


def run_with_job(folder, body, arguments):
    program = PROGRAM.format(body=textwrap.indent(body, "    "))
    (folder / "program.py").write_text(program)
    return subprocess.run(
        [sys.executable, "program.py", *arguments],
        cwd=folder,
        env=environment(),
        capture_output=True,
        text=True,
        timeout=120,
    )


@pytest.mark.parametrize(
    "once",
    [
        "Finalised()",
        "try: press()\nexcept KeyboardInterrupt: pass",
        DISGUISED,
        "exec('press()')",
        "signal.raise_signal(signal.SIGTERM)",
    ],
    ids=["in a finaliser", "swallowed", "disguised", "in generated code", "SIGTERM"],
)
def test_one_press_stops_a_batch_wherever_it_lands(tmp_path, once):
    done = run_with_job(tmp_path, "if job.seed == 1:\n" + textwrap.indent(once, "    "), BATCH)
    assert (done.returncode, done.stderr) == (130, MESSAGE)
    assert done.stdout.count("wrote") < 499


@pytest.mark.parametrize("arguments", [ONE, ("-m", *ONE)])
def test_an_error_that_the_press_caused_is_not_shown(tmp_path, arguments):
    done = run_with_job(tmp_path, DISGUISED, arguments)
    assert (done.returncode, done.stderr) == (130, MESSAGE)


def test_a_second_press_lets_the_clean_up_finish(tmp_path):
    body = "try: press()\nfinally:\n  try: 1 / 0\n  except Exception: press()\n  print('clean')"
    done = run_with_job(tmp_path, body, ONE)
    assert (done.returncode, done.stdout, done.stderr) == (130, "clean\n", MESSAGE)


def test_a_later_press_ends_a_clean_up_that_hangs(tmp_path):
    body = (
        "try: press()\nfinally:\n"
        "  now = time.monotonic; time.monotonic = lambda: now() + 6\n"
        "  press(); print('clean')"
    )
    done = run_with_job(tmp_path, body, ONE)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", MESSAGE)


def test_a_background_job_goes_on_ignoring_ctrl_c(tmp_path):
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    done = run_with_job(tmp_path, "press()", ONE)
    assert (done.returncode, done.stderr) == (0, "")


def test_other_errors_in_finalisers_are_still_shown(tmp_path):
    done = run_with_job(tmp_path, "Finalised.__del__ = lambda _: 1 / 0\nFinalised()", ONE)
    assert done.returncode == 0 and "ZeroDivisionError" in done.stderr


def test_the_callers_handlers_are_put_back(call):
    def handlers():
        return signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM), sys.unraisablehook

    before = handlers()
    assert call("--version")[0] == 0
    assert handlers() == before
