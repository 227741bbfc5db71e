"""The generating command: one bundle, or with -m a batch."""

import re
import sys
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext

import hydra
import yaml
from hydra.core.utils import env_override
from hydra.errors import HydraException, MissingConfigException
from hydra.types import HydraContext
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from generator.base.errors import InputError, suggest
from generator.base.files import is_closed_pipe
from generator.base.text import printable
from generator.cli.generating.arguments import CommandLine, prepare
from generator.cli.generating.completion import answered
from generator.cli.generating.jobs import BundleJob, JobResult
from generator.cli.generating.launchers import is_launched, launch
from generator.cli.generating.scene_group import register_scene_group
from generator.cli.generating.settings import overrides_of, unknown_setting
from generator.cli.generating.sweep import planned
from generator.cli.generating.worker_output import holding_worker_output
from generator.cli.interrupts import was_interrupted
from generator.cli.progress import progress_bar
from generator.scene.library import CONFIGS

_EXTRAS = {"joblib": "joblib", "submitit_slurm": "slurm", "submitit_local": "slurm"}
_BAD_CONFIG = (
    HydraException,
    OmegaConfBaseException,
    yaml.YAMLError,
    OSError,
    ValueError,
    RecursionError,
)
_SAID = {"written": "wrote {}", "current": "kept {}, which is current", "failed": "FAILED {}"}


def main(argv: list[str]) -> int:
    if answered(argv):
        return 0
    line, status, has_begun = prepare(argv), 0, False

    def task(sweep: tuple[HydraContext, DictConfig, list[str]]) -> None:
        nonlocal status, has_begun
        context, config, arguments = sweep
        if line.shown == "hydra":
            print(_as_yaml(_hydras_settings(config, line)), end="")
            return
        # Hydra adds this override unless a config has asked for a batch itself.
        is_batch = line.is_batch or "hydra.mode=MULTIRUN" not in overrides_of(config, "hydra")
        jobs, configs = zip(
            *planned(context.config_loader, config, arguments, is_batch), strict=True
        )
        has_begun = not line.shown
        if line.shown:
            print(
                "---\n".join(_shown(job, config, line) for job in jobs),
                end="",
            )
        elif is_batch or is_launched(configs[0]):
            status = _batch(jobs, context, configs[0])
        else:
            with progress_bar(jobs[0].folder.name) as show:
                result = jobs[0].run(lambda share: show(share, 1))
            _say(jobs[0], result)

    register_scene_group()
    typed, sys.argv = sys.argv, ["python -m generator", *line.for_hydra]
    try:
        # Without that variable, Hydra prints a failure itself and exits with 1.
        with env_override({"HYDRA_FULL_ERROR": "1"}):
            hydra.main(str(CONFIGS), "config", version_base="1.3")(task)()
    except _BAD_CONFIG as error:
        if has_begun or (isinstance(error, OSError) and is_closed_pipe(error)):
            raise
        raise _in_one_line(error) from None
    finally:
        sys.argv = typed
    return status


def _in_one_line(error: Exception) -> InputError:
    if isinstance(error, MissingConfigException):
        group, _, name = (error.missing_cfg_file or "").rpartition("/")
        if group == "hydra/launcher" and name in _EXTRAS:
            return InputError(f"that launcher needs an extra: pip install '.[{_EXTRAS[name]}]'")
        hint = (
            suggest(name, error.options) if error.options else "name its folder with --config-dir"
        )
        return InputError(f"no {group or 'config'} is named '{name}'; {hint}")
    if isinstance(error, yaml.MarkedYAMLError) and (mark := error.problem_mark):
        return InputError(f"{mark.name}:{mark.line + 1}: {error.problem}")
    if found := re.match(r"Could not override '(.+)'.\nTo append", str(error)):
        return unknown_setting(found[1])
    where = getattr(error, "override", None) or getattr(error, "full_key", None) or ""
    cause = (str(error) or str(error.__cause__)).strip().partition("\n")[0]
    return InputError(": ".join(filter(None, [str(where).removeprefix("$.").lstrip("+"), cause])))


def _batch(jobs: Sequence[BundleJob], context: HydraContext, config: DictConfig) -> int:
    began, launched = time.monotonic(), is_launched(config)
    results: dict[int, JobResult] = {}
    with (
        holding_worker_output() if launched else nullcontext(),
        progress_bar("bundles") as show,
    ):

        def advance(share: float = 0) -> None:
            show(len(results) + share, len(jobs))

        def report(index: int, result: JobResult) -> None:
            if result.state == "failed" and was_interrupted():
                return  # Ctrl-C reaches ffmpeg too
            results[index] = result
            _say(jobs[index], result)
            advance()

        if launched:
            launch(jobs, context, config, report)
        else:
            for index, job in enumerate(jobs):
                report(index, job.attempt(advance))
    if was_interrupted():  # the last job may have taken it for a failure
        raise KeyboardInterrupt
    counts = Counter(result.state for result in results.values())
    failed = [jobs[i].folder.name for i in sorted(results) if results[i].state == "failed"]
    print(
        f"{counts['written']} written, {counts['current']} already current, {len(failed)} failed "
        f"in {time.monotonic() - began:.1f} s" + (f": {', '.join(failed)}" if failed else "")
    )
    return 1 if failed else 0


def _say(job: BundleJob, result: JobResult) -> None:
    line = ": ".join(filter(None, [_SAID[result.state].format(job.folder), result.note]))
    print(printable(line), file=sys.stderr if result.state == "failed" else sys.stdout, flush=True)
    for warning in result.warnings:
        print(printable(f"warning: {job.folder}: {warning}"), file=sys.stderr)


def _shown(job: BundleJob, config: DictConfig, line: CommandLine) -> str:
    from generator.clip.instance import draw_instance
    from generator.scene.source import load

    scene = draw_instance(load(job.scene, job.overrides, job.level), job.seed, job.certify).scene
    shown = scene.model_dump(mode="json", by_alias=True, exclude_unset=True)
    if line.shown == "all":
        keys = vars(job) | {"out": str(job.out), "scene": shown}
        del keys["overrides"]
        shown = _hydras_settings(config, line) | keys
    return _as_yaml(shown)


def _hydras_settings(config: DictConfig, line: CommandLine) -> dict[str, object]:
    settings = {
        key: OmegaConf.to_container(node, resolve=line.resolve)
        if OmegaConf.is_config(node)
        else node
        for key, node in config.hydra.items()
        if key not in ("help", "hydra_help", "mode")
    }
    return {"hydra": settings}


def _as_yaml(shown: object) -> str:
    return yaml.safe_dump(shown, sort_keys=False, default_flow_style=None, allow_unicode=True)
