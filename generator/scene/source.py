"""A scene as written, before any value is drawn."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from generator.base.errors import InputError, SceneError, suggest
from generator.scene.composing import STANDARD, Composition
from generator.scene.documents import Document, Origin
from generator.scene.library import SCENES, scene_folders, shipped_names
from generator.scene.overrides import overridden
from generator.scene.problems import spelled

SceneLike = str | os.PathLike[str] | Mapping[str, Any]


@dataclass(frozen=True)
class Source:
    """A scene at one level, with its `defaults` and overrides worked in."""

    document: Document
    level: str
    overrides: Mapping[str, object]
    data: Mapping[str, Any]
    origin: Origin

    @property
    def name(self) -> str:
        return self.document.path.stem if self.document.path else "scene"

    @property
    def folder(self) -> Path:
        return self.document.folder

    def located(self, error: SceneError) -> InputError:
        """The error with the file, line and key in front."""
        dotted = ".".join(map(str, error.place))
        if any(f"{dotted}.".startswith(f"{key}.") for key in self.overrides):
            return InputError(
                f"{self.document.title} (as overridden): {spelled(error.place)}: {error}"
            )
        origin = self.origin.of(*error.place) if error.place else Origin(self.document)
        return origin.error(str(error))


def load(
    scene: SceneLike, overrides: Mapping[str, object] | None = None, level: str = STANDARD
) -> Source:
    """A shipped scene by name, a YAML file, or the same keys as a mapping."""
    document = _document(scene)
    whole = Composition(document).at(level)
    data = whole.value
    for key, value in (overrides or {}).items():
        data = overridden(data, key, value)
    return Source(document, level, dict(overrides or {}), data, whole.origin)


def scene_levels(scene: SceneLike) -> tuple[str, ...]:
    """The levels that a scene has: of easy, standard and hard, and then any of its own."""
    return Composition(_document(scene)).levels


def _document(scene: SceneLike) -> Document:
    return Document(scene) if isinstance(scene, Mapping) else Document.read(find(os.fspath(scene)))


def find(scene: str) -> Path:
    shipped = shipped_names()
    if scene in shipped:
        return SCENES / f"{scene}.yaml"
    path = Path(scene).expanduser()
    if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on an overlong name)
        return path
    if path.suffix or (len(path.parts) > 1 and path.parts[0] not in scene_folders()):
        beside = [str(file) for file in path.parent.glob("*.y*ml")]
        raise InputError(f"{scene}: no such scene file; {suggest(scene, beside or shipped)}")
    raise InputError(f"no scene is named '{scene}'; {suggest(scene, shipped)}")
