"""From a composed config and the values typed for one job to that job."""

import os
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from hydra.core.hydra_config import HydraConfig
from omegaconf import DictConfig, OmegaConf
from pydantic import BeforeValidator, Field

from generator.base.errors import InputError, SceneError, suggest
from generator.base.fields import Flag, Model
from generator.base.seeds import SECRET
from generator.cli.generating.arguments import FOLDER_KEYS, key_of, parsed, prepared_override
from generator.cli.generating.jobs import BundleJob
from generator.cli.generating.scene_group import own_scenes
from generator.scene.library import CONFIGS
from generator.scene.problems import spelled, validated
from generator.scene.values import is_drawn

Settings = dict[str, Any]
"""By dotted key, as on the command line."""
_Text = Annotated[str, BeforeValidator(lambda v: str(v) if type(v) in (int, float) else v)]
_REFERENCE = re.compile(r"(?<!\\)\$\{\s*([\w.-]+)\s*\}")


def _from_digits(value: object) -> object:
    """`${oc.env:...}` always gives text."""
    is_digits = isinstance(value, str) and value.isdecimal() and len(value) < 30
    return int(str(value)) if is_digits else value


class _Options(Model):
    scene: _Text
    level: _Text
    tool: str | None
    seed: Annotated[int, Field(strict=True, ge=0, lt=2**63), BeforeValidator(_from_digits)]
    out: Annotated[_Text, Field(min_length=1)]
    video: Flag
    also: Annotated[tuple[str, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]
    certify: Flag
    force: Flag


KEYS = tuple(_Options.model_fields)


class JobConfig:
    """A config that jobs share. `master` holds the batch's one value of `${now:...}`."""

    def __init__(self, config: DictConfig, master: DictConfig) -> None:
        self.config, self._master, self._own_scenes = config, master, own_scenes(config)
        self._settings = _defaults() | _by_dotted_key(config)
        self.sweeps = sweeps_of(config)
        self._typed_for_hydra = list(map(key_of, overrides_of(config, "hydra")))
        if self._settings["scene"] is None:
            self._settings["scene"] = config.hydra.runtime.choices.get("scene")
        if isinstance(self._settings["out"], int | float):
            raise InputError(f"out reads as the number {config.out}; put the folder in quotes")
        # A key of the user's own is one that something refers to. Any other is a slip.
        used = {key.partition(".")[0] for key in _REFERENCE.findall(f"{config} {master}")}
        for key in self._settings:
            if key.partition(".")[0] not in (*KEYS, "hydra", *used):
                raise unknown_setting(key)

    def job(self, typed: Mapping[str, str], number: int, is_batch: bool, secret: int) -> BundleJob:
        """`typed` has the job's overrides by key. They win, and change the scene last."""
        ours = {key: _value(line) for key, line in typed.items() if is_ours(key)}
        settings = {key: v for key, v in self._settings.items() if key not in ours} | ours
        if settings["scene"] is None:
            raise InputError("say which scene, as in scene=swap_seq; --help lists them")
        if settings["seed"] == SECRET:
            settings["seed"] = secret

        # Hydra's folder stands for `out`, unless the same place gives `out`.
        on_the_line = [*typed, *self._typed_for_hydra]
        in_configs = [key for key in FOLDER_KEYS if self._settings[key] != _defaults()[key]]
        order = ("out", *(FOLDER_KEYS[2:0:-1] if is_batch else FOLDER_KEYS[1:3]))
        out = next(k for given in (on_the_line, in_configs, order) for k in order if k in given)
        folder = f"{settings[out]}/{settings['hydra.sweep.subdir'] if is_batch else ''}"
        wanted = {key: v for key, v in settings.items() if is_ours(key)}
        wanted["out"] = folder if settings[out] else settings[out]
        if "${" in str(wanted):
            wanted = self._resolved(wanted, settings | self._of_job(typed, number, settings))

        try:
            options = validated(_Options, {key: wanted[key] for key in KEYS})
        except SceneError as error:
            raise InputError(f"{spelled(error.place)}: {error}") from None
        changes = {k[len("scene.") :]: v for k, v in wanted.items() if k.startswith("scene.")}
        return BundleJob(
            **options.model_dump(exclude={"out", "scene", "tool"}),
            scene=str(self._own_scenes.get(options.scene, options.scene)),
            out=Path(os.path.expanduser(options.out)),  # noqa: PTH111
            overrides=changes | ({"task.tool": options.tool} if options.tool else {}),
        )

    def _of_job(self, typed: Mapping[str, str], number: int, settings: Settings) -> Settings:
        """What Hydra would know of this job if it had a config of its own."""
        style = self.config.hydra.job.config.override_dirname
        named = (
            key + style.kv_sep + line.partition("=")[2].strip("'\"")
            for key, line in typed.items()
            if key not in style.exclude_keys and key != "out" and "${" not in line
        )
        return {
            "hydra.job.num": number,
            "hydra.job.id": str(number),
            "hydra.job.override_dirname": style.item_sep.join(sorted(named)),
            "hydra.runtime.choices.scene": settings["scene"],
        }

    def _resolved(self, wanted: Settings, known: Settings) -> Settings:
        """OmegaConf works out `${...}`. Keys stand side by side, since `scene` is a name."""
        flat = {_flat(key): _respelled(value, key, known) for key, value in known.items()}
        asked = {key: _respelled(value, key, known) for key, value in wanted.items()}
        if "${hydra:" in str([flat, asked]):
            HydraConfig.instance().set_config(self.config)
        root = OmegaConf.create(flat | {"$": asked})
        OmegaConf.copy_cache(self._master, root)
        resolved: Any = OmegaConf.to_container(root["$"], resolve=True)
        OmegaConf.copy_cache(root, self._master)
        return dict(resolved)


def is_ours(key: str) -> bool:
    return key.partition(".")[0] in KEYS


def sweeps_of(config: DictConfig) -> list[str]:
    """`hydra.sweeper.params`, as overrides."""
    params = config.hydra.sweeper.get("params") or {}
    return [prepared_override(f"{key}={values}") for key, values in params.items()]


def overrides_of(config: DictConfig, kind: str) -> list[str]:
    """Those of the `task` or of `hydra`, as they were given."""
    given: Any = OmegaConf.to_container(config.hydra.overrides[kind])
    return list(given)


def unknown_setting(key: str) -> InputError:
    from generator.scene.schema import Scene

    hint = " (a group of configs needs --config-dir, and each the line # @package _global_)"
    if key.partition(".")[0] in (*Scene.model_fields, "vars", "texts", "ranges"):
        hint = f" (a scene's own keys are written scene.{key}=...)"
    return InputError(f"{key}: unknown key; {suggest(key, KEYS)}{hint}")


@cache
def _defaults() -> Settings:
    shipped = OmegaConf.load(CONFIGS / "config.yaml")
    assert isinstance(shipped, DictConfig)
    del shipped["defaults"]
    return _by_dotted_key(shipped)


def _by_dotted_key(config: DictConfig) -> Settings:
    """Its settings as on the command line. `scene` may be a name, or hold changes to the scene."""
    data: Any = OmegaConf.to_container(config)
    hydra = data.pop("hydra")
    folders = {key: hydra[key.split(".")[1]][key.split(".")[2]] for key in FOLDER_KEYS[1:]}
    changes = _dotted("scene", data.pop("scene")) if isinstance(data.get("scene"), dict) else ()
    return dict(changes) | {str(key): value for key, value in data.items()} | folders


def _dotted(key: str, changes: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in changes.items():
        if isinstance(value, dict) and value and not is_drawn(value):
            yield from _dotted(f"{key}.{name}", value)
        else:
            yield f"{key}.{name}", value


def _value(override: str) -> Any:
    text = override.partition("=")[2]
    if override.startswith("seed=") and text.isdecimal():  # parsing 100,000 would take a minute
        return text if len(text) > 30 else int(text)
    return None if override.startswith("~") else parsed(text).value()


def _flat(key: str) -> str:
    return re.sub(r"[^\w-]", "$", key)


def _respelled(value: Any, key: str, settings: Mapping[str, Any]) -> Any:
    """With its references spelled as the keys of the flat config are."""

    def reference(found: re.Match[str]) -> str:
        if found[1] in settings:
            return "${" + _flat(found[1]) + "}"
        if found[1].startswith("hydra."):
            return found[0].replace("hydra.", "hydra:", 1)
        if found[1].startswith("scene."):
            cause = "may refer only to keys of the scene that are set on this command line"
            raise InputError(f"{key}: {found[0]} {cause}")
        # A scene's text has `${name}` too, for its own names.
        return "\\" * (key.startswith("scene.") and "." not in found[1]) + found[0]

    if isinstance(value, list):
        return [_respelled(item, key, settings) for item in value]
    if isinstance(value, dict):
        return {name: _respelled(item, key, settings) for name, item in value.items()}
    return (
        _REFERENCE.sub(reference, value.replace("${hydra:", "${hydra."))
        if isinstance(value, str)
        else value
    )
