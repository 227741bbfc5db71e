"""Hydra's overrides and sweeps, turned into jobs.

A scene's content never passes through Hydra or OmegaConf, where it could run code or read the
environment. Hydra parses the values, and the scene loader applies them.
"""

import math
import os
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Annotated, Any

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Glob, Override, Transformer
from hydra.errors import HydraException
from omegaconf import OmegaConf
from pydantic import BeforeValidator, Field

from generator.base.errors import InputError, SceneError, suggest
from generator.base.fields import Flag, Model
from generator.base.limits import MAX_JOBS
from generator.cli.jobs import Job
from generator.scene.library import CONFIGS, scene_folders, scene_names
from generator.scene.problems import spelled, validated

_Text = Annotated[str, BeforeValidator(lambda v: str(v) if type(v) in (int, float) else v)]


class _Options(Model):
    scene: _Text
    level: _Text
    seed: Annotated[int, Field(strict=True, ge=0, lt=2**63)]
    out: Annotated[_Text, Field(min_length=1)]
    video: Flag
    also: Annotated[tuple[str, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]
    certify: Flag
    force: Flag


@dataclass(frozen=True)
class Plan:
    jobs: list[Job]
    launching: list[str]
    """The overrides that choose and set up a launcher, for Hydra itself."""


def plan(arguments: list[str], multirun: bool) -> Plan:
    launching, swept = [], {}
    for argument in arguments:
        key = argument.partition("=")[0].lstrip("+~")
        if key == "launcher" or key.startswith(("hydra.", "hydra/")):
            launching.append(argument)
        elif argument.startswith("~"):
            swept[key] = [None]
        else:
            swept[key] = _values(key, argument, multirun)
    if launching and not multirun:
        raise InputError(f"{launching[0]}: launchers run batches; add -m")
    if math.prod(map(len, swept.values())) > MAX_JOBS:
        raise InputError(f"a batch holds at most {MAX_JOBS:,} jobs")

    config: Any = OmegaConf.to_container(OmegaConf.load(CONFIGS / "config.yaml"))
    defaults = {key: config[key] for key in _Options.model_fields}
    jobs: dict[Path, Job] = {}
    for values in product(*swept.values()):
        job = _job(defaults | dict(zip(swept, values, strict=True)))
        if jobs.setdefault(job.folder, job) != job:
            raise InputError(
                f"{job.folder}: two different jobs would write it; give them their own folders, "
                "as in 'out=\"outputs/${scene.frames}\"'"
            )
    return Plan(list(jobs.values()), launching)


def _job(settings: dict[str, Any]) -> Job:
    if settings["scene"] is None:
        raise InputError("say which scene, as in scene=swap_seq; --help lists them")
    overrides = {k.removeprefix("scene."): v for k, v in settings.items() if k.startswith("scene.")}
    try:
        options = validated(_Options, {k: v for k, v in settings.items() if k[:6] != "scene."})
    except SceneError as error:
        raise InputError(f"{spelled(error.place)}: {error}{_scene_key_hint(error)}") from None
    out = options.out
    for key, value in settings.items():
        out = out.replace("${" + key + "}", str(value))
    if "${" in out:
        raise InputError(f"out: '{out}' may refer only to keys given on this command line")
    fields = options.model_dump(exclude={"out"})
    return Job(**fields, out=Path(os.path.expanduser(out)), overrides=overrides)  # noqa: PTH111


def _scene_key_hint(error: SceneError) -> str:
    from generator.scene.schema import Scene

    key = str(error.place[0]) if error.place else ""
    is_scene_key = key.partition(".")[0] in (*Scene.model_fields, "vars", "texts", "ranges")
    return f" (a scene's own keys are written scene.{key}=...)" if is_scene_key else ""


def _values(key: str, argument: str, multirun: bool) -> list[Any]:
    if "=" not in argument:
        raise InputError(f"'{argument}': expected KEY=VALUE; see --help")
    text = argument.partition("=")[2]
    if key == "scene" and os.path.isfile(text):  # noqa: PTH113
        return [text]
    try:
        override = OverridesParser.create().parse_override(f"value={text}")
    except HydraException as error:
        # Paths, '#rrggbb' and formulas need no quotes here, though Hydra's grammar has no room.
        if text.startswith(("[", "{", "glob(", "range(", "choice(")):
            raise InputError(f"{argument}: {str(error).splitlines()[0]}") from None
        return [text]
    if not override.is_sweep_override():
        return [override.value()]
    if not multirun:
        raise InputError(f"{argument}: several values make a batch, so add -m; or quote them")
    return _sweep(key, argument, override)


def _sweep(key: str, argument: str, override: Override) -> list[Any]:
    glob = override._value
    if isinstance(glob, Glob):
        if key != "scene":
            raise InputError(f"{argument}: only scene= takes a glob")
        folders = [pattern.partition("/")[0] for pattern in glob.include if "/" in pattern]
        chosen = Glob(folders).filter(scene_folders())
        names = [name for folder in ("", *chosen) for name in scene_names(folder)]
        if not (found := glob.filter(names)):
            raise InputError(f"{argument} matches no scene; {suggest(glob.include, names)}")
        return list(found)
    if not override.is_discrete_sweep():
        raise InputError(f"{argument}: list the values, or use range()")
    values = []
    for value in override.sweep_iterator(Transformer.identity):
        values.append(Override._convert_value(value))
        if len(values) > MAX_JOBS:
            break
    if not values:
        raise InputError(f"{argument} gives no values")
    return values
