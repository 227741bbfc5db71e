"""The settings that a command line starts from: the shipped defaults, and the user's configs."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf

from generator.base.errors import InputError
from generator.cli.configs import SCENE_NAME, Configs
from generator.cli.sweeps import key_of
from generator.scene.library import CONFIGS
from generator.scene.values import is_drawn

DIRS = ("hydra.run.dir", "hydra.sweep.dir", "hydra.sweep.subdir")


@dataclass(frozen=True)
class Experiment:
    settings: Mapping[str, Any]
    """By dotted key, as on the command line."""
    hydra: DictConfig | None = None
    arguments: Sequence[str] = ()

    @classmethod
    def shipped(cls) -> "Experiment":
        return cls(_defaults())

    @classmethod
    def composed(cls, configs: Configs, arguments: Sequence[str]) -> "Experiment":
        config = configs.compose(arguments)
        data: Any = OmegaConf.to_container(config)
        hydra = data.pop("hydra")
        changes = data.pop("scene") if isinstance(data["scene"], dict) else {}
        settings = {"scene": changes.pop(SCENE_NAME, None), **dict(_dotted("scene", changes))}
        settings |= {str(key): value for key, value in data.items()}
        for key in DIRS:
            _, section, name = key.split(".")
            if hydra[section][name] != _config()["hydra"][section][name]:
                settings[key] = hydra[section][name]
        for key in ("out", *DIRS):
            if isinstance(settings.get(key), int | float):
                cause = f"{key} reads as the number {settings[key]}; put the folder in quotes"
                raise InputError(f"{' '.join(arguments)}: {cause}")
        return cls(settings, config.hydra, arguments)

    @property
    def is_multirun(self) -> bool:
        return self.hydra is not None and self.hydra.mode == RunMode.MULTIRUN

    @property
    def has_launcher(self) -> bool:
        if self.hydra is None:
            return False
        return bool(self.hydra.callbacks) or self.hydra.runtime.choices["hydra/launcher"] != "basic"

    @property
    def sweeps(self) -> list[str]:
        """`hydra.sweeper.params`, as arguments."""
        params = self.hydra.sweeper.get("params") if self.hydra is not None else None
        listed: Any = OmegaConf.to_container(params) if params else {}
        return [f"{key}={value}" for key, value in listed.items()]

    def launching(self) -> list[str]:
        """The arguments for a launcher, whose jobs are planned already."""
        return [*self.arguments, *["hydra.sweeper.params=null"] * bool(self.sweeps)]

    def settings_with(self, typed: Mapping[str, Any]) -> dict[str, Any]:
        """Typed values win, and come last, so that they change a scene last."""
        return {key: value for key, value in self.settings.items() if key not in typed} | {**typed}

    def out_key(self, typed: Collection[str], multirun: bool) -> str:
        """Hydra's folder stands for `out`, unless the same place gives `out`. Typed keys win."""
        own = [key for key, value in self.settings.items() if value != _defaults().get(key)]
        keys = ("out", *(DIRS[1::-1] if multirun else DIRS[:2]))
        return next((key for given in (typed, own) for key in keys if key in given), "out")

    def job_settings(
        self, typed: Mapping[str, Any], choices: Sequence[str], number: int
    ) -> dict[str, Any]:
        """What Hydra knows of one job, for interpolations to use."""
        assert self.hydra is not None
        style = self.hydra.job.config.override_dirname
        pairs = [choice.replace("'", "").partition("=")[::2] for choice in choices]
        pairs += [(k, v) for k, v in typed.items() if k not in DIRS and "${" not in str(v)]
        named = (f"{k}{style.kv_sep}{v}" for k, v in pairs if key_of(k) not in style.exclude_keys)
        return {
            "hydra.job.num": number,
            "hydra.job.id": str(number),
            "hydra.job.override_dirname": style.item_sep.join(sorted(named)),
        }


@cache
def _config() -> dict[str, Any]:
    config: Any = OmegaConf.to_container(OmegaConf.load(CONFIGS / "config.yaml"))
    return dict(config)


def _defaults() -> dict[str, Any]:
    return {key: value for key, value in _config().items() if key not in ("defaults", "hydra")}


def _dotted(key: str, changes: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in changes.items():
        if isinstance(value, dict) and value and not is_drawn(value):
            yield from _dotted(f"{key}.{name}", value)
        else:
            yield f"{key}.{name}", value
