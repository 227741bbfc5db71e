"""A scene as written, before any value is drawn."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from generator.base.errors import InputError, SceneError, suggest
from generator.base.limits import MAX_SCENE_BYTES
from generator.scene.library import SCENES, example_names, scene_names
from generator.scene.overrides import overridden
from generator.scene.problems import spelled
from generator.scene.yaml_data import line_of, parse_yaml

SceneLike = str | os.PathLike[str] | Mapping[str, Any]


@dataclass(frozen=True)
class Source:
    name: str
    data: Mapping[str, Any]
    path: Path | None = None
    text: bytes = b""
    overridden_keys: tuple[str, ...] = ()

    @property
    def folder(self) -> Path:
        return self.path.parent if self.path else Path()

    def located(self, error: SceneError) -> InputError:
        """The error with the file, line and key in front."""
        where, key = self.title, spelled(error.place)
        dotted = ".".join(map(str, error.place))
        if any(f"{dotted}.".startswith(f"{name}.") for name in self.overridden_keys):
            where += " (as overridden)"
        elif self.path and error.place:
            where += f":{line_of(self.text, error.place)}"
        return InputError(": ".join(filter(None, [where, key, str(error)])))

    @property
    def title(self) -> str:
        if self.path is None:
            return self.name
        shipped = self.path.is_relative_to(SCENES)
        return str(self.path.relative_to(SCENES.parent) if shipped else self.path)


def load(scene: SceneLike, overrides: Mapping[str, object] | None = None) -> Source:
    """A shipped scene by name, a YAML file, or the same keys as a mapping."""
    path, text = None, b""
    if isinstance(scene, Mapping):
        data: object = scene
    else:
        path = find(os.fspath(scene))
        text = _read(path)
        data = parse_yaml(text, str(path))
    if not isinstance(data, Mapping):
        found = "is empty" if data is None else "is not a scene"
        raise InputError(f"{path}: {found}; a scene is keys and values, such as `frames: 50`")
    for key, value in (overrides or {}).items():
        data = overridden(data, key, value)
    return Source(path.stem if path else "scene", data, path, text, tuple(overrides or ()))


def find(scene: str) -> Path:
    shipped = [*scene_names(), *example_names()]
    if scene in shipped:
        return SCENES / f"{scene}.yaml"
    path = Path(scene).expanduser()
    if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on an overlong name)
        return path
    if path.suffix or (len(path.parts) > 1 and not scene.startswith("examples/")):
        beside = [str(file) for file in path.parent.glob("*.y*ml")]
        raise InputError(f"{scene}: no such scene file; {suggest(scene, beside or shipped)}")
    raise InputError(f"no scene is named '{scene}'; {suggest(scene, shipped)}")


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            text = file.read(MAX_SCENE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(text) > MAX_SCENE_BYTES:
        raise InputError(f"{path}: a scene file holds at most {MAX_SCENE_BYTES:,} bytes")
    return text
