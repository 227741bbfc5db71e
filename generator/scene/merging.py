"""Partial scenes laid over each other, as `defaults`, `levels` and overrides are."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from generator.base.errors import suggest
from generator.base.limits import MAX_NESTING, MAX_SCENE_VALUES
from generator.scene.documents import Origin
from generator.scene.schema import SECTIONS
from generator.scene.values import FOR_EACH, is_drawn

ADD, REPLACE = "+", "="


class DottedStep(dict[str, Any]):
    """One step of an override's dotted key. It leads into what is there, and never replaces it."""


@dataclass(frozen=True)
class Written:
    """A value, and where it is written."""

    value: Any
    origin: Origin

    def __getitem__(self, step: str | int) -> "Written":
        return Written(self.value[step], self.origin.of(step))

    @property
    def key(self) -> str:
        return str(self.origin.place[-1]) if self.origin.place else ""


def merged(layers: Sequence[Written], under: Written | None = None) -> Written:
    """The layers laid in turn over `under`. Where two set a key, the later one wins."""
    merger = _Merger()
    whole = layers[0] if under is None and len(layers) == 1 else merger.lay(under, layers[0])
    for layer in layers[1:]:
        whole = merger.lay(whole, layer)
    return whole


@dataclass
class _Merger:
    values: int = 0

    def lay(self, under: Written | None, over: Written) -> Written:
        self._count(1, over)
        if not isinstance(over.value, DottedStep):
            if not isinstance(over.value, Mapping) or is_drawn(over.value):
                return over
            if list(over.value) == [REPLACE]:
                return over[REPLACE]
        if under is not None and isinstance(under.value, list | tuple):
            return self._entries(under, over)
        if list(over.value) == [ADD]:
            if under is not None and under.value is not None:
                raise over.origin.error("`+` adds to a list, and what it is laid over is none")
            return self._entries(Written([], over.origin), over)
        return self._keys(_kept(under, over), over)

    def _count(self, values: int, over: Written) -> None:
        self.values += values
        if self.values > MAX_SCENE_VALUES or len(over.origin.place) > MAX_NESTING:
            limits = f"{MAX_SCENE_VALUES:,} values, nested at most {MAX_NESTING} deep"
            raise Origin(over.origin.document).error(f"a scene and its parts hold at most {limits}")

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
        return Written({k: part.value for k, part in parts.items()}, _origin(under, over, origins))

    def _entries(self, under: Written, over: Written) -> Written:
        entries: dict[int, Written] = {}
        by_position = over.key not in SECTIONS and any(str(k).isdecimal() for k in over.value)
        for index in range(len(under.value)):
            for entry in _written_out(under[index]) if by_position else [under[index]]:
                self._count(len(over.value), over)
                entries[len(entries)] = entry
        earlier = [entry.value for entry in entries.values()]
        for key, value in over.value.items():
            if key == ADD:
                if not isinstance(value, list | tuple):
                    raise over[key].origin.error("must be a list; start each entry with '- '")
                entries |= {len(earlier) + i: over[key][i] for i in range(len(value))}
                continue
            try:
                index = entry_index(earlier, str(key))
            except ValueError as error:
                raise over[key].origin.error(f"{error} (new entries go under `+`)") from None
            entries[index] = self.lay(entries.get(index), over[key])
            if value is None:
                del entries[index]
        kept = [entries[index] for index in sorted(entries)]
        origins: dict[str | int, Origin] = {i: entry.origin for i, entry in enumerate(kept)}
        return Written([entry.value for entry in kept], _origin(under, over, origins))


def _origin(under: Written | None, over: Written, parts: Mapping[str | int, Origin]) -> Origin:
    """A merged value is said to be written in the last file that adds to it."""
    last = under.origin if under and isinstance(over.value, DottedStep) else over.origin
    return Origin(last.document, last.place, parts)


def _kept(under: Written | None, over: Written) -> Written | None:
    """The keys that a mapping is merged into. A drawn value or another kind has none to keep."""
    value = under.value if under else None
    if isinstance(value, str) and over.key in ("sprite", "background") and "$" not in value:
        value = {"kind": value}  # `sprite: dog` is short for this
    if isinstance(over.value, DottedStep):
        value = {} if value is None else value
        _check_step(value, over)
    elif not isinstance(value, Mapping) or is_drawn(value) or _changes_kind(value, over):
        return None
    return Written(value, (under or over).origin)


def _changes_kind(value: Mapping[str, object], over: Written) -> bool:
    both_have_one = "kind" in value and "kind" in over.value and over.key != "vars"
    return both_have_one and value["kind"] != over.value["kind"]


def _check_step(value: object, over: Written) -> None:
    """Refuse an override that would throw a value away, or would add a name that nothing uses."""
    (key,) = over.value
    if not isinstance(value, Mapping):
        raise over.origin.error(f"it is a single value, so it has no `{key}`")
    if key not in value and is_drawn(value) and key != "as":
        raise over.origin.error("it is drawn at random, so set all of it")
    if key not in value and over.key == "vars":
        cause = f"the scene does not set '{key}'; {suggest(key, map(str, value))}"
        raise over[key].origin.error(cause)


def _written_out(entry: Written) -> Iterator[Written]:
    """One entry for each repetition, if their number is fixed, so that each has a position."""
    loops = entry.value.get(FOR_EACH) if isinstance(entry.value, Mapping) else None
    match list(loops.items()) if isinstance(loops, Mapping) else []:
        case [(name, int(count))] if count > 0:
            for index in range(count):
                yield Written({**entry.value, FOR_EACH: {name: [index]}}, entry.origin)
        case _:
            yield entry


def entry_index(items: Sequence[Any], step: str) -> int:
    """An entry goes by its name or label, by its position, or by its kind if no other has it."""
    names = [
        str(item.get("name", item.get("label", ""))) if isinstance(item, Mapping) else ""
        for item in items
    ]
    if step in names:
        return names.index(step)
    if step.isdecimal() and int(step) < len(items):
        return int(step)
    kinds = [str(item.get("kind", "")) if isinstance(item, Mapping) else "" for item in items]
    alike = [index for index, kind in enumerate(kinds) if step and kind == step]
    if len(alike) == 1:
        return alike[0]
    if alike:
        positions = " or ".join(map(str, alike[:10]))
        raise ValueError(f"several entries are of kind '{step}', so give a position: {positions}")
    known = [name or kinds[index] or str(index) for index, name in enumerate(names)]
    raise ValueError(f"the list has no entry '{step}'; {suggest(step, known)}")
