"""Partial scenes laid over each other, as `defaults` and `levels` do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from generator.base.errors import suggest
from generator.base.limits import MAX_NESTING, MAX_SCENE_VALUES
from generator.scene.documents import Origin
from generator.scene.overrides import entry_index, with_kind_spelled_out
from generator.scene.values import is_drawn

_ADD, _REPLACE = "+", "="


@dataclass(frozen=True)
class Written:
    """A value, and where it is written."""

    value: Any
    origin: Origin

    def __getitem__(self, step: str | int) -> "Written":
        return Written(self.value[step], self.origin.of(step))


def merged(layers: Sequence[Written]) -> Written:
    """Later layers win."""
    if len(layers) == 1:
        return layers[0]
    merger = _Merger()
    whole = merger.lay(None, layers[0])
    for layer in layers[1:]:
        whole = merger.lay(whole, layer)
    return whole


@dataclass
class _Merger:
    values: int = 0

    def lay(self, under: Written | None, over: Written) -> Written:
        self.values += 1
        if self.values > MAX_SCENE_VALUES or len(over.origin.place) > MAX_NESTING:
            limits = f"{MAX_SCENE_VALUES:,} values, nested at most {MAX_NESTING} deep"
            raise Origin(over.origin.document).error(f"a scene and its parts hold at most {limits}")
        if not isinstance(over.value, Mapping) or is_drawn(over.value):
            return over
        if list(over.value) == [_REPLACE]:
            return over[_REPLACE]
        if under is not None and isinstance(under.value, list | tuple):
            return self._entries(under, over)
        if list(over.value) == [_ADD]:
            if under is not None and under.value is not None:
                raise over.origin.error("`+` adds to a list, and what it is laid over is none")
            return self._entries(Written([], over.origin), over)
        return self._keys(_kept(under, over), over)

    def _keys(self, under: Written | None, over: Written) -> Written:
        parts = {key: under[key] for key in under.value} if under else {}
        self.values += len(parts)
        for key, value in over.value.items():
            if value is not None or under is None:
                parts[key] = self.lay(parts.get(key), over[key])
            elif parts.pop(key, None) is None:
                cause = f"there is no '{key}' to remove; {suggest(key, map(str, parts))}"
                if " " in str(key):
                    cause += " (inside { }, a text with a comma needs quotes)"
                raise over[key].origin.error(cause)
        origins = {key: part.origin for key, part in parts.items()}
        origin = Origin(over.origin.document, over.origin.place, origins)
        return Written({key: part.value for key, part in parts.items()}, origin)

    def _entries(self, under: Written, over: Written) -> Written:
        entries = {index: under[index] for index in range(len(under.value))}
        for key, value in over.value.items():
            self.values += len(under.value)
            if key == _ADD:
                if not isinstance(value, list | tuple):
                    raise over[key].origin.error("must be a list; start each entry with '- '")
                entries |= {len(under.value) + i: over[key][i] for i in range(len(value))}
                continue
            try:
                index = entry_index(under.value, str(key))
            except ValueError as error:
                raise over[key].origin.error(f"{error} (new entries go under `+`)") from None
            entries[index] = self.lay(entries.get(index), over[key])
            if value is None:
                del entries[index]
        kept = [entries[index] for index in sorted(entries)]
        origins: dict[str | int, Origin] = {i: entry.origin for i, entry in enumerate(kept)}
        origin = Origin(over.origin.document, over.origin.place, origins)
        return Written([entry.value for entry in kept], origin)


def _kept(under: Written | None, over: Written) -> Written | None:
    """The keys that a mapping is merged into. A drawn value or another kind has none to keep."""
    if under is None:
        return None
    key = str(over.origin.place[-1]) if over.origin.place else ""
    value = with_kind_spelled_out(under.value, key)
    if not isinstance(value, Mapping) or is_drawn(value):
        return None
    if "kind" in value and over.value.get("kind", value["kind"]) != value["kind"] and key != "vars":
        return None
    return Written(value, under.origin)
