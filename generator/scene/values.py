"""Ranges, choices, repeated entries and `$names`, turned into plain values.

Every random value has its own stream, named by where it stands, so that changing one part of a
scene leaves the rest as it was.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from random import Random
from typing import Any

from generator.base.colors import mix, rgb, to_hex
from generator.base.errors import Place, SceneError, suggest
from generator.base.limits import MAX_NESTING, MAX_SCENE_VALUES
from generator.base.seeds import stream
from generator.scene.formulas import NAME, evaluate
from generator.scene.text import Passage, filled

FOR_EACH = "for_each"
DRAWS = ("between", "choice", "shuffle", "in_turn")
_TEXT_KEYS = frozenset({"instruction", "about", "name", "label", "labels", "file", "why"})


def is_drawn(value: object) -> bool:
    """Whether a mapping stands for one value, as `{between: [1, 5]}` does."""
    if not isinstance(value, Mapping):
        return False
    return value.keys() == {"between", "as"} or (len(value) == 1 and next(iter(value)) in DRAWS)


def is_repeated(entry: object) -> bool:
    return isinstance(entry, Mapping) and FOR_EACH in entry


@dataclass
class Dice:
    """What all the values of one draw share: its random streams, and a limit on their number."""

    key: tuple[object, ...]
    rolled: bool = False
    values: int = 0
    positions: dict[Place, int] = field(default_factory=dict)
    """For each entry of a drawn list, the position of the written entry that it came from."""

    def stream(self, *name: object) -> Random:
        self.rolled = True
        return stream(*self.key, *name)

    def spend(self, value: object, place: Place, depth: int = 0) -> None:
        """Count a value that a name has copied, and all that it holds."""
        self.values += 1
        if self.values > MAX_SCENE_VALUES:
            raise SceneError(f"the scene grows past {MAX_SCENE_VALUES:,} values", place)
        if depth + len(place) > MAX_NESTING:
            raise SceneError(f"nested more than {MAX_NESTING} deep", place[:4])
        if isinstance(value, dict | list):
            for item in value.values() if isinstance(value, dict) else value:
                self.spend(item, place, depth + 1)


@dataclass
class Scope:
    """Names, each worked out once when first used, and the values that use them."""

    dice: Dice
    place: Place
    """Where in the drawn scene this scope's values stand."""
    identity: tuple[object, ...]
    """What its streams are named after; unlike `place`, it survives reordering."""
    outer: Callable[[str], object]
    names: dict[str, object] = field(default_factory=dict)
    pending: dict[str, object] = field(default_factory=dict)
    texts: dict[str, object] = field(default_factory=dict)
    _underway: list[str] = field(default_factory=list)

    def declare(self, variables: object, key: str = "vars") -> None:
        variables = _named(variables, (*self.place, key))
        for name in variables.keys() & self.pending.keys():
            raise SceneError("`vars` has this name too", (*self.place, key, name))
        (self.pending if key == "vars" else self.texts).update(variables)

    def lookup(self, name: str) -> object:
        if name not in self.names:
            if name not in self.pending and name not in self.texts:
                try:
                    return self.outer(name)
                except UnknownNameError as error:
                    raise UnknownNameError(
                        name, [*error.known, *self.names, *self.pending, *self.texts]
                    ) from None
            if name in self._underway or len(self._underway) > MAX_NESTING:
                raise SceneError(f"${name} depends on itself, or on too long a chain of names")
            self._underway.append(name)
            self.names[name] = self._worked_out(name)
            self._underway.pop()
        return self.names[name]

    def _worked_out(self, name: str) -> object:
        if name in self.pending:
            return self.resolve(self.pending[name], "vars", name)
        return _passages(self.resolve(self.texts[name], "texts", name))

    def resolve(self, value: object, *path: str | int) -> Any:
        place = (*self.place, *path)
        self.dice.spend(None, place)
        try:
            if isinstance(value, str) and "$" in value:
                return self._text_or_formula(value, path)
            if isinstance(value, list | tuple):
                entries = enumerate(self._entries(value, path))
                return [scope.resolve(entry, *path, index) for index, (scope, entry) in entries]
            if not isinstance(value, Mapping):
                return value
            if is_repeated(value):
                raise SceneError("`for_each` repeats an entry of a list, so put [ ] round this one")
            if is_drawn(value):
                kind = next(key for key in value if key != "as")
                return self._drawn(kind, value[kind], path, value.get("as"))
            return {key: self.resolve(item, *path, key) for key, item in value.items()}
        except SceneError as error:
            error.place = error.place or place
            raise

    def rounds(self, loops: object, *path: str | int) -> Iterator[dict[str, object]]:
        """Every combination of a `for_each`'s values, with the last name changing fastest."""
        loops, lists = _named(loops, (*self.place, *path)), []
        for name, written in loops.items():
            items, place = self._operand(written, (*path, name)), (*self.place, *path, name)
            if type(items) is int and 0 <= items <= MAX_SCENE_VALUES:
                items = list(range(items))
            if not isinstance(items, list):
                cause = f"must be a list, or a whole number from 0 to {MAX_SCENE_VALUES:,}"
                raise SceneError(cause, place)
            self.dice.spend(items, place)
            lists.append(items)
        for values in product(*lists):
            self.dice.spend(list(values), (*self.place, *path))
            yield dict(zip(loops, values, strict=True))

    def _entries(self, written: Sequence[Any], path: Place) -> list[tuple["Scope", object]]:
        """A list's entries with each `for_each` written out, and the names that each may use."""
        entries: list[tuple[Scope, object]] = []
        for position, entry in enumerate(written):
            scopes = [self]
            self.dice.positions[*self.place, *path, len(entries)] = position
            if is_repeated(entry):
                rounds = self.rounds(entry[FOR_EACH], *path, len(entries), FOR_EACH)
                scopes = [
                    Scope(self.dice, self.place, self.identity, self.lookup, n) for n in rounds
                ]
                entry = {key: value for key, value in entry.items() if key != FOR_EACH}
                entry = entry["value"] if entry.keys() == {"value"} else entry
            for scope in scopes:
                self.dice.positions[*self.place, *path, len(entries)] = position
                entries.append((scope, entry))
        return entries

    def _text_or_formula(self, text: str, path: Place) -> object:
        keys = [path[0], *(step for step in path if isinstance(step, str) and step not in DRAWS)]
        if keys[0] == "texts" or (keys[-1] in _TEXT_KEYS and keys[0] not in ("vars", "ranges")):
            return filled(text, self.lookup, is_label=keys[-1] == "label")
        if not NAME.search(text):
            return text
        value = evaluate(text, self.lookup)
        self.dice.spend(value, (*self.place, *path))
        return value

    def _operand(self, written: object, path: Place) -> object:
        """What a word such as `choice` works on. Even under a key for text, it may be a formula."""
        if not (isinstance(written, str) and NAME.search(written)):
            return self.resolve(written, *path)
        try:
            return evaluate(written, self.lookup)
        except SceneError as error:
            error.place = error.place or (*self.place, *path)
            raise

    def _drawn(self, kind: str, options: object, path: Place, numbers: object) -> object:
        path = (*path, kind)
        if kind in ("choice", "in_turn"):
            return self._one_of(options, path)
        random, items = self.dice.stream(*self.identity, *path), self._listed(options, path)
        if isinstance(options, str):
            self.dice.spend(items, (*self.place, *path))
        if kind == "shuffle":
            return sorted(items, key=lambda _: random.random())
        if len(items) != 2:
            raise SceneError("`between` takes two ends: [low, high]")
        low, high = items if numbers is None else _ends(*items, numbers=numbers)
        return _between(low, high, random.random())

    def _one_of(self, options: object, path: Place) -> object:
        """Of options that are written in place, only the one that is taken is worked out."""
        if isinstance(options, list | tuple) and (entries := self._entries(options, path)):
            index = self._taken(len(entries), path)
            scope, entry = entries[index]
            return scope.resolve(entry, *path, index)
        items = self._listed(options, path)
        item = items[self._taken(len(items), path)]
        self.dice.spend(item, (*self.place, *path))
        return item

    def _taken(self, count: int, path: Place) -> int:
        if path[-1] == "choice":
            return int(self.dice.stream(*self.identity, *path).random() * count)
        with suppress(UnknownNameError):
            if isinstance(member := self.lookup("i"), int):
                return member % count
        raise SceneError("`in_turn` deals its values to the bodies of a group, so use it in one")

    def _listed(self, options: object, path: Place) -> list[object]:
        items = self._operand(options, path)
        if not isinstance(items, list) or not items:
            raise SceneError(f"`{path[-1]}` takes a list of values")
        return items


def _named(values: object, place: Place) -> Mapping[str, object]:
    if not isinstance(values, Mapping) or not all(NAME.fullmatch(f"${n}") for n in values):
        raise SceneError("must map names of letters, digits and _ to values", place)
    return values


class UnknownNameError(SceneError):
    def __init__(self, name: str, known: list[str]) -> None:
        super().__init__(f"nothing is named ${name}; {suggest(name, known)}")
        self.known = known


def _passages(value: object) -> object:
    """The texts without the line end that a YAML block leaves, which would break a sentence."""
    if isinstance(value, list):
        return [_passages(item) for item in value]
    if isinstance(value, dict):
        return {key: _passages(item) for key, item in value.items()}
    return Passage(value.rstrip("\n")) if isinstance(value, str) else value


def _ends(*ends: object, numbers: object) -> tuple[float, float]:
    """The ends of a range, of the type that `as` asks for."""
    if numbers not in ("whole", "real"):
        raise SceneError(f"`as` cannot be '{numbers}'; {suggest(numbers, ('whole', 'real'))}")
    match ends:
        case [int() | float() as low, int() | float() as high] if abs(low) + abs(high) < 1e15:
            if numbers == "real":
                return float(low), float(high)
            if math.ceil(low) > high >= low:
                raise SceneError(f"no whole number lies between {low} and {high}")
            return math.ceil(low), math.floor(high)
    raise SceneError("with `as`, `between` takes two numbers")


def _between(low: object, high: object, share: float) -> object:
    if isinstance(low, int | float) and isinstance(high, int | float):
        if not low <= high:
            raise SceneError(f"the range runs backwards, from {low} to {high}")
        if isinstance(low, int) and isinstance(high, int):
            return low + int(share * (high - low + 1))
        return min(max(round(low + share * (high - low), 4), low), high)
    try:
        return to_hex(mix(rgb(low), rgb(high), share))
    except ValueError as error:
        raise SceneError(f"`between` takes two numbers or two colours: {error}") from None
