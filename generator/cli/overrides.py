"""Hydra's overrides, sweeps and experiments, turned into jobs.

Hydra parses the values and composes the user's configs. The scene loader applies the changes to
a scene, whose own content Hydra never sees.
"""

import math
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Annotated, Any

from omegaconf import DictConfig, OmegaConf
from pydantic import BeforeValidator, Field

from generator.base.errors import InputError, SceneError
from generator.base.fields import Flag, Model
from generator.base.limits import MAX_JOBS
from generator.base.seeds import SECRET, strong_seed
from generator.cli.configs import Configs, folder_of
from generator.cli.experiments import DIRS, Experiment
from generator.cli.flags import Flags
from generator.cli.interpolation import Interpolator, references
from generator.cli.jobs import BundleJob
from generator.cli.sweeps import PATH_KEYS, key_of, values_of
from generator.scene.problems import spelled, validated

_Text = Annotated[str, BeforeValidator(lambda v: str(v) if type(v) in (int, float) else v)]
_READ_HERE = ("hydra.mode", "hydra.job.name", "hydra.job.config.", "hydra.sweeper.params")
"""Hydra's settings that take effect without one of its launchers."""


def _from_digits(value: object) -> object:
    """`${oc.env:...}` always gives text."""
    is_digits = isinstance(value, str) and value.isdecimal() and len(value) < 30
    return int(str(value)) if is_digits else value


class _Options(Model):
    scene: _Text
    level: _Text
    seed: Annotated[int, Field(strict=True, ge=0, lt=2**63), BeforeValidator(_from_digits)]
    out: Annotated[_Text, Field(min_length=1)]
    video: Flag
    also: Annotated[tuple[str, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]
    certify: Flag
    force: Flag


_KNOWN = (*_Options.model_fields, "hydra")


@dataclass(frozen=True)
class Launch:
    """What Hydra needs to run a batch through a launcher."""

    configs: Configs
    arguments: list[str]


class Plan:
    """What a command line asks for."""

    def __init__(self, flags: Flags) -> None:
        flags = _with_search_path(flags)
        self._configs = Configs(flags.config_dirs)
        self._interpolator = Interpolator()
        self._secret = strong_seed()
        self._show = flags.show
        self.multirun = flags.multirun
        self._for_hydra: list[str] = []
        self._groups: dict[str, list[str]] = {}
        self._typed: dict[str, str] = {}
        for argument in flags.arguments:
            self._sort(argument)
        if math.prod(map(len, self._groups.values())) > MAX_JOBS:
            raise InputError(f"a batch holds at most {MAX_JOBS:,} jobs")
        self._first = self._experiment([choices[0] for choices in self._groups.values()])
        self.multirun |= self._first.is_multirun
        self._for_launcher = [a for a in self._for_hydra if not key_of(a).startswith(_READ_HERE)]
        if self._for_launcher and not (self.multirun or flags.show):
            argument = self._for_launcher[0]
            if "launcher" in key_of(argument) or "sweep" in key_of(argument):
                raise InputError(f"{argument}: launchers run batches; add -m")
            cause = "a single run has no Hydra job, with its folder and logs; leave this out"
            raise InputError(f"{argument}: {cause}")

    def _sort(self, argument: str) -> None:
        key = key_of(argument)
        if key == "launcher" or (key.startswith(("hydra.", "hydra/")) and key not in DIRS):
            self._for_hydra.append(argument)
        elif key not in _Options.model_fields and self._configs.is_group(key):
            names = values_of(argument, self.multirun, self._configs.options, is_name=True)
            spelling = argument.partition("=")[0]
            self._groups[key] = [spelling if n is None else f"{spelling}='{n}'" for n in names]
        else:
            self._typed[key] = argument

    def _experiment(self, choices: list[str]) -> Experiment:
        arguments = [*self._for_hydra, *choices]
        # Composing takes longer than a small clip does.
        if arguments or self._show in ("hydra", "all") or "${" in str(self._typed):
            return Experiment.composed(self._configs, arguments)
        return Experiment.shipped()

    def launch(self) -> Launch | None:
        if self.multirun and (self._for_launcher or self._first.has_launcher):
            return Launch(self._configs, self._first.launching())
        return None

    def jobs(self) -> list[BundleJob]:
        jobs: dict[Path, BundleJob] = {}
        for settings in self._settings():
            job = self._job(settings)
            if jobs.setdefault(job.folder, job) != job:
                raise InputError(
                    f"{job.folder}: two different jobs would write it; give them their own "
                    "folders, as in 'out=\"outputs/${scene.frames}\"'"
                )
        return list(jobs.values())

    def hydra_config(self, resolve: bool) -> dict[str, Any]:
        """As the first job has it."""
        next(self._settings(always_resolve=True))
        hydra: Any = OmegaConf.to_container(self._interpolator.hydra(), enum_to_str=True)
        shown = {key: value for key, value in hydra.items() if key not in ("help", "hydra_help")}
        shown["searchpath"] = [f"file://{folder.resolve()}" for folder in self._configs.folders]
        del shown["overrides"]  # most of them never reach Hydra
        if resolve:
            shown = {key: self._interpolator.value(f"hydra.{key}", v) for key, v in shown.items()}
        return shown

    def _settings(self, always_resolve: bool = False) -> Iterator[dict[str, Any]]:
        """Each job's keys and values, with `out` settled."""
        count = 0
        for choices in product(*self._groups.values()):
            experiment = self._experiment(list(choices)) if count else self._first
            swept = self._swept(experiment)
            if count + math.prod(map(len, swept.values())) > MAX_JOBS:
                raise InputError(f"a batch holds at most {MAX_JOBS:,} jobs")
            if experiment.hydra is not None:
                self._interpolator.use(experiment.hydra)
            out_key = experiment.out_key(swept, self.multirun)
            for values in product(*swept.values()):
                typed = dict(zip(swept, values, strict=True))
                settings = experiment.settings_with(typed)
                self._check_added_keys(settings, experiment.hydra)
                if settings["seed"] == SECRET:
                    settings["seed"] = typed["seed"] = self._secret
                if "${" in str(settings) or always_resolve:
                    settings |= experiment.job_settings(typed, choices, count)
                    settings = self._interpolator.resolved(settings)
                yield settings | {"out": settings[out_key]}
                count += 1

    def _swept(self, experiment: Experiment) -> dict[str, list[Any]]:
        arguments = {key_of(each): each for each in experiment.sweeps if self.multirun}
        return {
            key: values_of(argument, self.multirun, self._configs.options, _is_name(argument))
            for key, argument in (arguments | self._typed).items()
        }

    def _check_added_keys(self, settings: Mapping[str, Any], hydra: DictConfig | None) -> None:
        """A key of the user's own is one that something refers to. Any other is a slip."""
        own = [key for key in settings if _is_own(key)]
        used = {*references(settings), *references(hydra)} if own else set()
        for key in own:
            if key.partition(".")[0] not in used:
                try:
                    validated(_Options, {key: None})
                except SceneError as error:
                    raise InputError(f"{key}: {error}{self._hint(key, settings[key])}") from None

    def _hint(self, key: str, value: object) -> str:
        from generator.scene.schema import Scene

        if key.partition(".")[0] in (*Scene.model_fields, "vars", "texts", "ranges"):
            return f" (a scene's own keys are written scene.{key}=...)"
        if key in self._groups:
            return " (a config that sets these keys starts with the line # @package _global_)"
        if self._typed.get(key, "").startswith("+"):
            return f" (if you mean the file {key}/{value}.yaml, say where with --config-dir)"
        return ""

    def _job(self, settings: dict[str, Any]) -> BundleJob:
        if settings["scene"] is None:
            raise InputError("say which scene, as in scene=swap_seq; --help lists them")
        try:
            options = validated(_Options, {key: settings[key] for key in _Options.model_fields})
        except SceneError as error:
            raise InputError(f"{spelled(error.place)}: {error}") from None
        changes = {k[len("scene.") :]: v for k, v in settings.items() if k.startswith("scene.")}
        out = Path(os.path.expanduser(options.out))  # noqa: PTH111
        if self.multirun:
            out /= str(settings.get("hydra.sweep.subdir", ""))
        scene = str(self._configs.own_scenes.get(options.scene, options.scene))
        fields = options.model_dump(exclude={"out", "scene"})
        return BundleJob(**fields, scene=scene, out=out, overrides=changes)


def _is_own(key: str) -> bool:
    return key.partition(".")[0] not in _KNOWN


def _is_name(argument: str) -> bool:
    """A key of the user's own that holds 2026_12 is on its way into a path."""
    key, value = key_of(argument), argument.partition("=")[2]
    return key in PATH_KEYS or (_is_own(key) and bool(re.search(r"\d_\d", value)))


def _with_search_path(flags: Flags) -> Flags:
    """`hydra.searchpath=[file://conf]` is another way to say `--config-dir conf`."""
    arguments, folders = [], list(flags.config_dirs)
    for argument in flags.arguments:
        if key_of(argument) != "hydra.searchpath":
            arguments.append(argument)
            continue
        (paths,) = values_of(argument, False, Configs().options, is_name=False)
        folders += map(folder_of, paths if isinstance(paths, list) else [paths])
    return replace(flags, arguments=arguments, config_dirs=folders)
