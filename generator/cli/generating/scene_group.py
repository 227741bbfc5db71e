"""Hydra's config group `scene`, in which every name and path is an empty config.

A scene's content never passes through Hydra, where it could run code or read the environment.
This source comes first in the search path, so that also holds for a user's `conf/scene/`.
"""

from pathlib import Path

from hydra.core.config_search_path import ConfigSearchPath
from hydra.core.object_type import ObjectType
from hydra.core.plugins import Plugins
from hydra.plugins.config_source import ConfigResult, ConfigSource
from hydra.plugins.search_path_plugin import SearchPathPlugin
from omegaconf import DictConfig, OmegaConf

from generator.scene.library import shipped_file, shipped_names

_GROUP = "scene"


class SceneNames(ConfigSource):
    @staticmethod
    def scheme() -> str:
        return "scenes"

    def available(self) -> bool:
        return True

    def is_group(self, config_path: str) -> bool:
        return config_path in ("", _GROUP)

    def is_config(self, config_path: str) -> bool:
        return config_path.startswith(f"{_GROUP}/")

    def load_config(self, config_path: str) -> ConfigResult:
        header: dict[str, str | None] = {"package": "_global_"}
        return ConfigResult(self.provider, self.full_path(), OmegaConf.create(), header)

    def list(self, config_path: str, results_filter: ObjectType | None) -> list[str]:
        if config_path == _GROUP:
            return [] if results_filter == ObjectType.GROUP else shipped_names()
        return [] if results_filter == ObjectType.CONFIG else [_GROUP]


class SceneNamesFirst(SearchPathPlugin):
    def manipulate_search_path(self, search_path: ConfigSearchPath) -> None:
        search_path.prepend("generator", f"{SceneNames.scheme()}://")


def register_scene_group() -> None:
    for plugin in (SceneNames, SceneNamesFirst):
        Plugins.instance().register(plugin)


def own_scenes(config: DictConfig) -> dict[str, Path]:
    """The files in the user's config folders named `scene`, by name. Shipped names win."""
    sources = reversed(config.hydra.runtime.config_sources)
    return {
        name: path
        for folder in (Path(each.path, _GROUP) for each in sources if each.schema == "file")
        for path in folder.rglob("*.yaml")
        if not shipped_file(name := path.relative_to(folder).with_suffix("").as_posix())
    }
