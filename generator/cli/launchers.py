"""Running a batch through one of Hydra's launchers. Jobs report back through small files."""

import json
import logging
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path

import hydra
from hydra.core.utils import env_override
from omegaconf import DictConfig

from generator.base.errors import InputError, OutputError
from generator.base.files import write_whole
from generator.cli.configs import quoted
from generator.cli.jobs import BundleJob, JobResult
from generator.cli.overrides import Launch
from generator.scene.library import CONFIGS

_POLL_SECONDS = 0.1
_MAX_TASKS = 100


def launch(
    jobs: Sequence[BundleJob], how: Launch, report: Callable[[int, JobResult], None]
) -> None:
    """Report each job's outcome once, as it arrives."""
    try:
        jobs[0].out.mkdir(parents=True, exist_ok=True)
        # It lies in `out`, which a cluster's nodes must share anyway.
        folder = Path(tempfile.mkdtemp(prefix=".batch-", dir=jobs[0].out)).resolve()
    except OSError as error:
        raise OutputError(f"{jobs[0].out}: {error.strerror}") from None
    (folder / "outcomes").mkdir()
    waiting, finished = set(range(len(jobs))), threading.Event()

    def collect() -> None:
        for path in sorted((folder / "outcomes").glob("*.json")):
            if int(path.stem) in waiting:
                waiting.remove(int(path.stem))
                report(int(path.stem), JobResult(**json.loads(path.read_bytes())))
            path.unlink()

    def watch() -> None:
        while not finished.wait(_POLL_SECONDS):
            collect()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    crash = ""
    try:
        crash = _sweep(jobs, how, folder)
    finally:
        finished.set()
        watcher.join()
        collect()
        if not (crash and waiting):
            shutil.rmtree(folder, ignore_errors=True)
    for index in sorted(waiting):
        report(index, JobResult("failed", f"the launcher lost it: {crash}; see {folder}"))


def _sweep(jobs: Sequence[BundleJob], how: Launch, folder: Path) -> str:
    """Returns why the launcher stopped, if it did."""
    launcher = how.configs.compose(how.arguments).hydra.launcher
    if launcher._target_.endswith("SlurmLauncher") and not shutil.which("sbatch"):
        raise InputError("launcher=slurm needs Slurm's sbatch; try launcher=submitit_local")

    def task(config: DictConfig) -> None:
        _work(jobs, folder, config.task)

    arguments = [
        how.configs.search_path(folder / "configs"),
        *how.arguments,
        f"hydra.sweep.dir={quoted(folder)}",
        "hydra.sweep.subdir=${hydra.job.num}",
        "hydra.job.chdir=false",  # a relative `out` would end up in the folder, which is removed
        f"++task=range({min(len(jobs), _MAX_TASKS)})",
    ]
    try:
        with _as_command_line(["--multirun", *arguments]):
            hydra.main(str(CONFIGS), "config", version_base="1.3")(task)()
    except Exception as error:
        return str(error).strip().partition("\n")[0] or repr(error)
    return ""


@contextmanager
def _as_command_line(arguments: list[str]) -> Iterator[None]:
    """`hydra.main` reads the process's own, and raises failures only under HYDRA_FULL_ERROR."""
    with ExitStack() as undo:
        undo.callback(setattr, sys, "argv", sys.argv)
        undo.callback(logging.disable, logging.NOTSET)
        undo.enter_context(env_override({"HYDRA_FULL_ERROR": "1"}))
        sys.argv = [sys.argv[0], *arguments]
        logging.disable(logging.CRITICAL)
        yield


def _work(jobs: Sequence[BundleJob], folder: Path, first: int) -> None:
    """One launched task: every hundredth job, from its own number on."""
    for index in range(first, len(jobs), _MAX_TASKS):
        outcome = jobs[index].attempt()
        write_whole(folder / "outcomes" / f"{index}.json", json.dumps(asdict(outcome)))
