"""A scene as written, before any value is drawn."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from generator.base.errors import InputError, SceneError, suggest
from generator.scene.composing import STANDARD, Composition
from generator.scene.documents import Document, Origin
from generator.scene.library import scene_folders, shipped_file, shipped_names
from generator.scene.merging import merged
from generator.scene.overrides import overridden
from generator.scene.plain import plain

SceneLike = str | os.PathLike[str] | Mapping[str, Any]


@dataclass(frozen=True)
class Source:
    """A scene at one level, with its `defaults` and overrides worked in."""

    document: Document
    level: str
    overrides: Mapping[str, object]
    data: Mapping[str, Any]
    origin: Origin
    folders: tuple[Path, ...]
    """The folders of the scene's file and of the files that it builds on."""

    @property
    def name(self) -> str:
        return self.document.path.stem if self.document.path else "scene"

    def located(self, error: SceneError) -> InputError:
        """The error as a message that begins with the file, the line and the key."""
        origin = self.origin.of(*error.place) if error.place else Origin(self.document)
        return origin.within(self.document).error(str(error))


def load(
    scene: SceneLike, overrides: Mapping[str, object] | None = None, level: str = STANDARD
) -> Source:
    """A shipped scene by name, a YAML file, or the same keys as a mapping."""
    document = _document(scene)
    layers = Composition(document).layers(level)
    whole, changes = merged(layers), plain(overrides or {})
    for key, value in changes.items():
        whole = overridden(whole, key, value, document.title)
    documents = (document, *(layer.origin.document for layer in reversed(layers)))
    folders = tuple(dict.fromkeys(each.folder for each in documents))
    return Source(document, level, changes, whole.value, whole.origin, folders)


def scene_levels(scene: SceneLike) -> tuple[str, ...]:
    """The levels that a scene has: of easy, standard and hard, and then any of its own."""
    return Composition(_document(scene)).levels


def _document(scene: SceneLike) -> Document:
    if isinstance(scene, Mapping):
        return Document(plain(scene))
    if not isinstance(scene, str | os.PathLike):
        raise InputError(f"scene: must be a name, a path or a dict, not {scene!r:.60}")
    return Document.read(find(os.fspath(scene)))


def find(scene: str) -> Path:
    if found := shipped_file(scene):
        return found
    path = Path(scene).expanduser()
    if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on an overlong name)
        return path
    shipped = shipped_names()
    if path.suffix or (len(path.parts) > 1 and path.parts[0] not in scene_folders()):
        beside = [str(file) for file in path.parent.glob("*.y*ml")]
        raise InputError(f"{scene}: no such scene file; {suggest(scene, beside or shipped)}")
    raise InputError(f"no scene is named '{scene}'; {suggest(scene, shipped)}")
