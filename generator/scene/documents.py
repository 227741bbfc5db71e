"""Scene files, and where in them a value is written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from generator.base.errors import InputError, Place
from generator.base.files import read_at_most
from generator.base.limits import MAX_SCENE_BYTES
from generator.scene.library import SCENES
from generator.scene.problems import spelled
from generator.scene.yaml_data import line_of, parse_yaml


@dataclass(frozen=True, eq=False)
class Document:
    """One scene file, or a mapping that stands for one."""

    data: Mapping[str, Any]
    path: Path | None = None
    text: bytes = b""
    name: str = "scene"
    """What messages call it, if it is no file."""

    @classmethod
    def read(cls, path: Path) -> "Document":
        text = read_at_most(path, MAX_SCENE_BYTES, "a scene file")
        data = parse_yaml(text, str(path))
        if not isinstance(data, Mapping):
            found = "is empty" if data is None else "is not a scene"
            raise InputError(f"{path}: {found}; a scene is keys and values, such as `frames: 50`")
        return cls(data, path, text)

    @property
    def folder(self) -> Path:
        return self.path.parent if self.path else Path()

    @property
    def title(self) -> str:
        if self.path is None:
            return self.name
        shipped = self.path.is_relative_to(SCENES)
        return str(self.path.relative_to(SCENES.parent) if shipped else self.path)


@dataclass(frozen=True)
class Origin:
    """Where a value is written. `parts` gives the same for keys that were merged into it."""

    document: Document
    place: Place = ()
    parts: Mapping[str | int, "Origin"] = field(default_factory=dict)

    def of(self, *place: str | int) -> "Origin":
        origin = self
        for step in place:
            origin = origin.parts.get(step) or Origin(origin.document, (*origin.place, step))
        return origin

    def within(self, document: Document) -> "Origin":
        """For a value merged from several files, the place where this one adds to it, if any."""
        if self.document is document:
            return self
        own = (part for part in self.parts.values() if part.document is document)
        return next((Origin(document, part.place[:-1]) for part in own), self)

    def error(self, cause: str) -> InputError:
        """An error whose message begins with the file, the line and the key."""
        where = self.document.title
        if self.document.path and self.place:
            where += f":{line_of(self.document.text, self.place)}"
        return InputError(": ".join(filter(None, [where, spelled(self.place), cause])))
