"""`${...}` on the command line and in a user's configs, worked out by OmegaConf."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from functools import partial
from typing import Any

from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from generator.base.errors import InputError

_REFERENCE = re.compile(r"(?<!\\)\$\{\s*([\w.-]+)\s*\}")
_ASKED = "_asked_"
_CHANGES = "_scene_"  # `scene` itself is a name, so it cannot also hold the scene's keys


def references(value: object) -> Iterator[str]:
    """The first step of each key that the value refers to."""
    return (key.partition(".")[0] for key in _REFERENCE.findall(str(value)))


class Interpolator:
    """One serves a whole batch, so that `${now:...}` is the same in all of its jobs."""

    def __init__(self) -> None:
        self._root = OmegaConf.create()
        self._places: Mapping[str, str] = {}

    def use(self, hydra: DictConfig) -> None:
        self._root.hydra = deepcopy(hydra)
        OmegaConf.set_readonly(self._root.hydra, False)

    def resolved(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        """`settings` has dotted keys."""
        places = {
            key: f"{_CHANGES}{number}" if key.startswith("scene.") else key
            for number, key in enumerate(settings)
        }
        self._places = places
        for key, value in settings.items():
            self._set(key, value, places[key])
        return {key: self.value(key, value) for key, value in settings.items()}

    def value(self, key: str, value: object) -> Any:
        """Any value, among the settings that were resolved last."""
        if "${" not in str(value):
            return value
        self._set(key, value, _ASKED)
        with _reported(key, value):
            return _plain(self._root[_ASKED])

    def _set(self, key: str, value: object, place: str) -> None:
        with _reported(key, value):
            respelled = _respelled(value, key, self._places)
            OmegaConf.update(self._root, place, respelled, merge=False, force_add=True)

    def hydra(self) -> DictConfig:
        """Hydra's own settings, among those that were resolved last."""
        node: DictConfig = self._root.hydra
        return node


@contextmanager
def _reported(key: str, value: object) -> Iterator[None]:
    try:
        yield
    except (OmegaConfBaseException, RecursionError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"{key}: '{value!s:.200}' cannot be worked out: {cause}") from None


def _plain(node: object) -> object:
    return OmegaConf.to_container(node, resolve=True) if OmegaConf.is_config(node) else node


def _respelled(value: object, key: str, places: Mapping[str, str]) -> object:
    if isinstance(value, list):
        return [_respelled(item, key, places) for item in value]
    if isinstance(value, dict):
        return {name: _respelled(item, key, places) for name, item in value.items()}
    if not isinstance(value, str):
        return value
    return _REFERENCE.sub(partial(_reference, key, places), value.replace("${hydra:", "${hydra."))


def _reference(key: str, places: Mapping[str, str], found: re.Match[str]) -> str:
    name = found[1]
    if name in places:
        return "${" + places[name] + "}"
    if name.startswith("scene."):
        cause = "may refer only to keys of the scene that are set on this command line"
        raise InputError(f"{key}: {found[0]} {cause}")
    # A scene's text has `${name}` too, for its own names.
    return "\\" * (key.startswith("scene.") and "." not in name) + found[0]
