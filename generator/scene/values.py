"""Ranges, choices and `$names`, turned into plain values.

Every random value has its own stream, named by where it stands, so that changing one part of a
scene leaves the rest as it was.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from generator.base.colors import mix, rgb, to_hex
from generator.base.errors import Place, SceneError, suggest
from generator.base.limits import MAX_NESTING, MAX_SCENE_VALUES
from generator.base.seeds import stream
from generator.scene.formulas import NAME, evaluate
from generator.scene.text import Passage, filled

_DRAWS = ("between", "choice", "shuffle")
_TEXT_KEYS = frozenset({"instruction", "about", "name", "label", "labels", "file", "why"})


def is_drawn(value: object) -> bool:
    if not isinstance(value, Mapping):
        return False
    return value.keys() == {"between", "as"} or (len(value) == 1 and next(iter(value)) in _DRAWS)


@dataclass
class Dice:
    """The randomness of one draw of a scene, and the count that bounds its size."""

    key: tuple[object, ...]
    rolled: bool = False
    values: int = 0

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
    """Where in the file this scope's values stand."""
    identity: tuple[object, ...]
    """What its streams are named after; unlike `place`, it survives reordering."""
    outer: Callable[[str], object]
    names: dict[str, object] = field(default_factory=dict)
    pending: dict[str, object] = field(default_factory=dict)
    texts: dict[str, object] = field(default_factory=dict)
    _underway: list[str] = field(default_factory=list)

    def declare(self, variables: object, key: str = "vars") -> None:
        if not isinstance(variables, Mapping) or not all(
            NAME.fullmatch(f"${n}") for n in variables
        ):
            cause = "must map names of letters, digits and _ to values"
            raise SceneError(cause, (*self.place, key))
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
                return [self.resolve(item, *path, index) for index, item in enumerate(value)]
            if not isinstance(value, Mapping):
                return value
            if is_drawn(value):
                kind = next(key for key in value if key != "as")
                return self._drawn(kind, value[kind], path, value.get("as"))
            return {key: self.resolve(item, *path, key) for key, item in value.items()}
        except SceneError as error:
            error.place = error.place or place
            raise

    def _text_or_formula(self, text: str, path: Place) -> object:
        keys = [step for step in path if isinstance(step, str) and step not in _DRAWS]
        if keys[0] == "texts" or (keys[-1] in _TEXT_KEYS and keys[0] not in ("vars", "ranges")):
            return filled(text, self.lookup, is_label=keys[-1] == "label")
        if not NAME.search(text):
            return text
        value = evaluate(text, self.lookup)
        self.dice.spend(value, (*self.place, *path))
        return value

    def _drawn(self, kind: str, options: object, path: Place, numbers: object) -> object:
        random = self.dice.stream(*self.identity, *path, kind)
        if kind == "choice" and isinstance(options, list | tuple) and options:
            index = int(random.random() * len(options))
            return self.resolve(options[index], *path, kind, index)
        items = self.resolve(options, *path, kind)
        if not isinstance(items, list) or not items:
            raise SceneError(f"`{kind}` takes a list of values")
        if kind == "choice":
            return items[int(random.random() * len(items))]
        if kind == "shuffle":
            return sorted(items, key=lambda _: random.random())
        if len(items) != 2:
            raise SceneError("`between` takes two ends: [low, high]")
        low, high = items if numbers is None else _ends(*items, numbers=numbers)
        return _between(low, high, random.random())


class UnknownNameError(SceneError):
    def __init__(self, name: str, known: list[str]) -> None:
        super().__init__(f"nothing is named ${name}; {suggest(name, known)}")
        self.known = known


def _passages(value: object) -> object:
    """Without the line end that a YAML block leaves, which would break the quoting sentence."""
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
