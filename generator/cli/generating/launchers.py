"""Running a batch through one of Hydra's launchers. Jobs report back through small files."""

import json
import logging
import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from hydra.core.plugins import Plugins
from hydra.types import HydraContext
from omegaconf import DictConfig, read_write

from generator.base.drafts import workspace
from generator.base.errors import InputError, OutputError
from generator.base.files import write_whole
from generator.cli.generating.arguments import parsed, quoted
from generator.cli.generating.jobs import BundleJob, JobResult
from generator.cli.generating.settings import overrides_of

_POLL_SECONDS = 0.1
_MAX_TASKS = 100


def is_launched(config: DictConfig) -> bool:
    """Whether the jobs need to be Hydra's own, or can simply run here one after another."""
    return bool(config.hydra.callbacks) or config.hydra.runtime.choices["hydra/launcher"] != "basic"


def launch(
    jobs: Sequence[BundleJob],
    context: HydraContext,
    config: DictConfig,
    report: Callable[[int, JobResult], None],
) -> None:
    """Reports each job's result once, as it arrives."""
    if config.hydra.launcher._target_.endswith("SlurmLauncher") and not shutil.which("sbatch"):
        raise InputError("launcher=slurm needs Slurm's sbatch; try launcher=submitit_local")
    try:
        # It lies in `out`, which a cluster's nodes must share anyway.
        with workspace(jobs[0].out.resolve() / "batch") as draft:
            folder = draft / "new"
            (folder / "results").mkdir(parents=True)
            with _watching(folder / "results", report) as done:
                crash = _run(jobs, context, config, folder)
            if lost := sorted(set(range(len(jobs))) - done):
                logs = folder.rename(draft.with_name(draft.name.replace("partial", "logs")))
    except OSError as error:
        raise OutputError(f"{jobs[0].out}: {error.strerror}") from None
    for index in lost:
        report(index, JobResult("failed", f"the launcher lost it: {crash}; see {logs}"))


@contextmanager
def _watching(folder: Path, report: Callable[[int, JobResult], None]) -> Iterator[set[int]]:
    """Gives the numbers of the jobs whose results have come."""
    done: set[int] = set()
    finished = threading.Event()

    def collect() -> None:
        for path in sorted(folder.glob("*.json")):
            if int(path.stem) not in done:
                done.add(int(path.stem))
                report(int(path.stem), JobResult(**json.loads(path.read_bytes())))
            path.unlink()

    def watch() -> None:
        while not finished.wait(_POLL_SECONDS):
            collect()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield done
    finally:
        finished.set()
        watcher.join()
        collect()


def _run(jobs: Sequence[BundleJob], context: HydraContext, config: DictConfig, folder: Path) -> str:
    """Returns why the launcher stopped, if it did."""

    def task(own: DictConfig) -> None:
        for index in range(own.task, len(jobs), _MAX_TASKS):
            result = json.dumps(asdict(jobs[index].attempt()))
            write_whole(folder / "results" / f"{index}.json", result)

    with read_write(config.hydra):
        config.hydra.sweep.dir = str(folder)
    # With chdir, a relative `out` would end up in the folder, which is removed.
    shared = [
        *overrides_of(config, "task"),
        f"hydra.sweep.dir={quoted(folder)}",
        "hydra.job.chdir=false",
    ]
    shared = [each for each in shared if not parsed(each.partition("=")[2]).is_sweep_override()]
    numbers = range(min(len(jobs), _MAX_TASKS))
    tasks = [[*shared, f"hydra.sweep.subdir={n}", f"++task={n}"] for n in numbers]
    logging.disable(logging.CRITICAL)
    try:
        launcher = Plugins.instance().instantiate_launcher(context, task, config)
        for returned in launcher.launch(tasks, initial_job_idx=0):
            _ = returned.return_value  # it raises what the task raised
        return "it ended early"
    except Exception as error:
        return str(error).strip().partition("\n")[0] or repr(error)
    finally:
        logging.disable(logging.NOTSET)
