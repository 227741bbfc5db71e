"""The layers that a scene is made of: what its `defaults` name, itself, and then a level."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from generator.base.errors import suggest
from generator.base.limits import MAX_NESTING, MAX_SCENE_BYTES
from generator.scene.documents import Document, Origin
from generator.scene.library import part_names, shipped_file, shipped_names
from generator.scene.merging import Written

STANDARD = "standard"
LEVELS = ("easy", STANDARD, "hard")
MAX_FILES = 100
_LEVEL_NAME = re.compile(r"[a-z][a-z0-9_]{0,31}")
_SELF = "_self_"


class Composition:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._base = _layers(Written(document.data, Origin(document)))
        self._levels: dict[str, list[Written]] = {}
        for layer in self._base:
            if "levels" in layer.value:
                self._declare(layer["levels"])

    @property
    def levels(self) -> tuple[str, ...]:
        usual = [name for name in LEVELS if name == STANDARD or name in self._levels]
        return (*usual, *(name for name in self._levels if name not in LEVELS))

    def layers(self, level: str) -> list[Written]:
        if level not in self.levels:
            cause = f"it has no level '{level}'; {suggest(level, self.levels)}"
            raise Origin(self._document).error(cause)
        changes = [part for layer in self._levels.get(level, []) for part in _layers(layer)]
        for layer in changes:
            if "levels" in layer.value:
                raise layer["levels"].origin.error("a level cannot have levels of its own")
        return [_without(layer, "levels") for layer in [*self._base, *changes]]

    def _declare(self, levels: Written) -> None:
        if levels.value is None:
            self._levels.clear()
            return
        if not isinstance(levels.value, Mapping):
            raise levels.origin.error("must be keys and values, such as `hard: {frames: 300}`")
        for name, changes in levels.value.items():
            if not isinstance(name, str) or not _LEVEL_NAME.fullmatch(name):
                cause = "a level's name is one word in lower case, such as easy or hard"
                raise levels[name].origin.error(cause)
            if changes is None:
                self._levels.pop(name, None)
            elif isinstance(changes, Mapping):
                self._levels.setdefault(name, []).append(levels[name])
            else:
                raise levels[name].origin.error("must be keys and values, such as `frames: 300`")


def _layers(layer: Written) -> list[Written]:
    path = layer.origin.document.path
    return list(_Reader().layers(layer, (path.resolve(),) if path else ()))


@dataclass
class _Reader:
    read: set[Path] = field(default_factory=set)
    size: int = 0

    def layers(self, layer: Written, within: tuple[Path, ...]) -> Iterator[Written]:
        """In the order of `defaults`. A file that two others name is laid once, when first met."""
        entries = _entries(layer)
        if all(entry.value != _SELF for entry in entries):
            entries.append(Written(_SELF, layer.origin))
        for entry in entries:
            if entry.value == _SELF:
                yield _without(layer, "defaults")
                continue
            path = _find(entry)
            real = path.resolve()
            if real in within:
                raise entry.origin.error(f"'{entry.value}' builds on this file in turn")
            if real in self.read:
                continue
            self.read.add(real)
            document = Document.read(path)
            self.size += len(document.text)
            if len(self.read) > MAX_FILES or len(within) > MAX_NESTING:
                cause = f"a scene builds on at most {MAX_FILES} files, {MAX_NESTING} deep"
                raise entry.origin.error(cause)
            if self.size > MAX_SCENE_BYTES:
                raise entry.origin.error(f"these files hold more than {MAX_SCENE_BYTES:,} bytes")
            yield from self.layers(Written(document.data, Origin(document)), (*within, real))


def _entries(layer: Written) -> list[Written]:
    if layer.value.get("defaults") is None:
        return []
    listed = layer["defaults"]
    if not isinstance(listed.value, list | tuple) or len(listed.value) > MAX_FILES:
        cause = f"must be a list of at most {MAX_FILES} names, such as [swap_seq, _self_]"
        raise listed.origin.error(cause)
    entries: dict[str, Written] = {}
    for index, name in enumerate(listed.value):
        origin = listed.origin.of(index)
        if isinstance(name, Mapping) and len(name) == 1:  # Hydra's `- folder: name`
            name = "{}/{}".format(*next(iter(name.items())))
        if not isinstance(name, str):
            raise origin.error("must be a scene's name, or _self_")
        if name in entries:
            raise origin.error(f"'{name}' is listed twice")
        entries[name] = Written(name, origin)
    return list(entries.values())


def _find(entry: Written) -> Path:
    """Beside the file, or else shipped. A name that starts with / is a shipped one."""
    name, document = entry.value, entry.origin.document
    for ending in ("",) if name.endswith((".yaml", ".yml")) else (".yaml", ".yml"):
        path = document.folder / f"{name}{ending}"
        # Path.is_file raises on an overlong name.
        is_beside = not name.startswith("/") and os.path.isfile(path)  # noqa: PTH113
        if is_beside and not (document.path and path.samefile(document.path)):
            return path
    if found := shipped_file(name.removeprefix("/").removesuffix(".yaml"), or_part=True):
        return found
    shipped = [*shipped_names(), *part_names()]
    beside = [path.stem for path in document.folder.glob("*.y*ml") if path != document.path]
    cause = f"no other scene beside this file, and no shipped one, is named '{name[:100]}'"
    raise entry.origin.error(f"{cause}; {suggest(name[:100], [*beside, *shipped])}")


def _without(layer: Written, key: str) -> Written:
    return Written({k: v for k, v in layer.value.items() if k != key}, layer.origin)
