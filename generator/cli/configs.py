"""Hydra's configs: the shipped ones, and those under `--config-dir`.

A scene's content never passes through Hydra, where it could run code or read the environment.
In the group `scene`, Hydra finds a stand-in for each scene, which holds only its name.
"""

import json
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from pathlib import Path

import yaml
from hydra import compose, initialize_config_dir
from hydra.core.override_parser.types import Glob
from hydra.errors import HydraException, MissingConfigException
from omegaconf import DictConfig
from omegaconf.errors import OmegaConfBaseException

from generator.base.errors import InputError, suggest
from generator.base.files import write_file
from generator.scene.library import CONFIGS, scene_folders, scene_names, shipped_names

SCENE_NAME = "_name_"
_BAD_FILE = (OSError, ValueError, RecursionError)
_EXTRAS = {"joblib": "joblib", "submitit_slurm": "slurm", "submitit_local": "slurm"}


def quoted(text: object) -> str:
    """As a value in Hydra's grammar."""
    return json.dumps(str(text), ensure_ascii=False)


def folder_of(search_path: object) -> Path:
    """The folder that an entry of `hydra.searchpath` names."""
    if not (text := str(search_path)).startswith("pkg://"):
        return Path(text.removeprefix("file://"))
    try:
        return Path(str(files(text.removeprefix("pkg://").replace("/", "."))))
    except (ImportError, TypeError, ValueError):
        raise InputError(f"hydra.searchpath: {text} is no installed package") from None


@dataclass(frozen=True)
class Configs:
    folders: Sequence[Path] = ()

    def __post_init__(self) -> None:
        for folder in self.folders:
            if not folder.is_dir():
                raise InputError(f"--config-dir {folder}: no such folder")

    @cached_property
    def own_scenes(self) -> dict[str, Path]:
        """The files in the user's folders named `scene`. Shipped names come first."""
        return {
            name: path
            for folder in reversed(self.folders)
            for path in (folder / "scene").rglob("*.yaml")
            if (name := path.relative_to(folder / "scene").with_suffix("").as_posix())
            not in shipped_names()
        }

    def is_group(self, key: str) -> bool:
        group = key.partition("@")[0]
        return group not in ("", "scene") and bool(self._files(group))

    def options(self, key: str, patterns: Sequence[str] = ()) -> list[str] | None:
        """What a glob chooses among. It enters a folder of scenes only if a pattern does."""
        if key != "scene":
            return self._files(key.partition("@")[0]) or None
        folders = Glob([pattern.partition("/")[0] for pattern in patterns if "/" in pattern])
        names = [*scene_names(), *(name for name in sorted(self.own_scenes) if "/" not in name)]
        names += [name for each in folders.filter(scene_folders()) for name in scene_names(each)]
        own = (name for name in sorted(self.own_scenes) if "/" in name)
        return names + [name for name in own if folders.filter([name.partition("/")[0]])]

    def _files(self, group: str) -> list[str]:
        if not all(step.replace("-", "_").isidentifier() for step in group[:200].split("/")):
            return []
        folders = (folder / group[:200] for folder in (CONFIGS, *self.folders))
        return sorted({path.stem for folder in folders for path in folder.glob("*.yaml")})

    def search_path(self, scratch: Path) -> str:
        """The override that lets Hydra find them all. The stand-ins are written to `scratch`."""
        for name in (*shipped_names(), *self.own_scenes):
            stand_in = f"# @package scene\n{SCENE_NAME}: {json.dumps(name, ensure_ascii=False)}\n"
            write_file(scratch / "scene" / f"{name}.yaml", stand_in)
        paths = (quoted(f"file://{folder.resolve()}") for folder in (scratch, *self.folders))
        return f"hydra.searchpath=[{','.join(paths)}]"

    def compose(self, arguments: Sequence[str]) -> DictConfig:
        try:
            with (
                tempfile.TemporaryDirectory() as scratch,
                initialize_config_dir(str(CONFIGS), "generator", version_base="1.3"),
            ):
                overrides = [self.search_path(Path(scratch)), *arguments]
                config = compose("config", overrides, return_hydra_config=True)
        except MissingConfigException as error:
            raise self._missing(error.missing_cfg_file or "") from None
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark
            where = f"{mark.name}:{mark.line + 1}" if mark else " ".join(arguments)
            raise InputError(f"{where}: {error.problem}") from None
        except (HydraException, OmegaConfBaseException, yaml.YAMLError, *_BAD_FILE) as error:
            cause = (str(error) or str(error.__cause__)).strip().partition("\n")[0]
            raise InputError(f"{' '.join(arguments)}: {cause}") from None
        return config

    def _missing(self, config: str) -> InputError:
        group, _, name = config.rpartition("/")
        if group == "hydra/launcher" and name in _EXTRAS:
            return InputError(f"that launcher needs an extra: pip install '.[{_EXTRAS[name]}]'")
        group = group.removeprefix("hydra/")
        known = [*shipped_names(), *self.own_scenes] if group == "scene" else self._files(group)
        return InputError(f"no {group or 'config'} is named '{name}'; {suggest(name, known)}")
