"""Running a batch through one of Hydra's launchers. Jobs report back through small files."""

import json
import logging
import shutil
import tempfile
import threading
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

from hydra._internal.hydra import Hydra
from hydra._internal.utils import create_config_search_path
from hydra.core.global_hydra import GlobalHydra
from hydra.errors import HydraException, MissingConfigException
from omegaconf import DictConfig
from omegaconf.errors import OmegaConfBaseException

from generator.base.errors import InputError, OutputError, suggest
from generator.base.files import write_whole
from generator.cli.jobs import Job, Outcome
from generator.scene.library import CONFIGS

_EXTRAS = {"joblib": "joblib", "submitit_slurm": "slurm", "submitit_local": "slurm"}
_POLL_SECONDS = 0.1
_MAX_TASKS = 100


def launch(
    jobs: Sequence[Job], overrides: list[str], report: Callable[[int, Outcome], None]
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
                report(int(path.stem), Outcome(**json.loads(path.read_bytes())))
            path.unlink()

    def watch() -> None:
        while not finished.wait(_POLL_SECONDS):
            collect()

    watcher = threading.Thread(target=watch)
    watcher.start()
    crash = ""
    try:
        crash = _sweep(jobs, overrides, folder)
    finally:
        finished.set()
        watcher.join()
        collect()
        if not (crash and waiting):
            shutil.rmtree(folder, ignore_errors=True)
    for index in sorted(waiting):
        report(index, Outcome("failed", f"the launcher lost it: {crash}; see {folder}"))


def _sweep(jobs: Sequence[Job], overrides: list[str], folder: Path) -> str:
    """Returns why the launcher stopped, if it did."""
    hydra = Hydra.create_main_hydra2("generator", create_config_search_path(str(CONFIGS)))
    tasks = min(len(jobs), _MAX_TASKS)
    overrides = [*overrides, f"hydra.sweep.dir={json.dumps(str(folder), ensure_ascii=False)}"]
    logging.disable(logging.CRITICAL)
    try:
        _check(hydra, overrides)
        task = partial(_work, jobs, folder)
        hydra.multirun("config", task, [*overrides, f"+task=range({tasks})"], False)
    except InputError:
        raise
    except Exception as error:
        return str(error).strip().partition("\n")[0] or repr(error)
    finally:
        logging.disable(logging.NOTSET)
        GlobalHydra.instance().clear()
    return ""


def _check(hydra: Hydra, overrides: list[str]) -> None:
    from hydra.types import RunMode

    try:
        config = hydra.compose_config("config", overrides, RunMode.MULTIRUN)
    except MissingConfigException as error:
        name = Path(error.missing_cfg_file or "").name
        if name in _EXTRAS:
            extra = _EXTRAS[name]
            raise InputError(f"that launcher needs an extra: pip install '.[{extra}]'") from None
        known = [path.stem for path in (CONFIGS / "launcher").glob("*.yaml")]
        raise InputError(f"no launcher is named '{name}'; {suggest(name, known)}") from None
    except (HydraException, OmegaConfBaseException) as error:
        raise InputError(str(error).partition("\n")[0]) from None
    if config.hydra.launcher._target_.endswith("SlurmLauncher") and not shutil.which("sbatch"):
        raise InputError("launcher=slurm needs Slurm's sbatch; try launcher=submitit_local")


def _work(jobs: Sequence[Job], folder: Path, config: DictConfig) -> None:
    """One launched task: every hundredth job, from its own number on."""
    for index in range(config.task, len(jobs), _MAX_TASKS):
        outcome = jobs[index].attempt()
        write_whole(folder / "outcomes" / f"{index}.json", json.dumps(asdict(outcome)))
