"""One draw of a scene's data: groups written out, names and random values filled in."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import truediv
from pathlib import Path
from typing import Any

from generator.base.errors import Place, SceneError
from generator.base.limits import MAX_BODIES
from generator.scene.problems import validated
from generator.scene.ranges import check_ranges
from generator.scene.schema import SECTIONS, Canvas, Scene
from generator.scene.values import Dice, Scope, UnknownNameError
from generator.world.backgrounds import BACKGROUNDS
from generator.world.sprites import SPRITES

_CANVAS_KEYS = tuple(Canvas.model_fields)


@dataclass
class Draw:
    data: Mapping[str, Any]
    dice: Dice
    folders: Sequence[Path]
    """Where the files that the scene names are looked for: its own folder, then its parents'."""
    _origins: dict[Place, Place] = field(default_factory=dict)
    _canvas_underway: bool = False

    def check_ranges(self) -> None:
        if self.data.get("ranges") is not None:
            check_ranges(self.data["ranges"], lambda: self._canvas, self._scope)

    def scene(self) -> Scene:
        scope = self._scope
        _ = self._canvas  # limits on size come before any other work
        drawn = {key: self._canvas_data[key] for key in self.data if key in _CANVAS_KEYS}
        for key, value in self.data.items():
            if key in SECTIONS:
                drawn[key] = self._bodies(key, value)
            elif key not in ("vars", "texts", "ranges", *_CANVAS_KEYS):
                drawn[key] = scope.resolve(value, key)
        for name in scope.pending:  # a fault in an unused name is still a fault
            scope.lookup(name)
        try:
            return validated(Scene, drawn, self.folders[0])
        except SceneError as error:
            raise self.as_written(error) from None

    def as_written(self, error: SceneError) -> SceneError:
        """The error, with its place in the drawn scene changed to its place in the file."""
        error.place = (*self._origins.get(error.place[:2], error.place[:2]), *error.place[2:])
        return error

    @cached_property
    def _scope(self) -> Scope:
        scope = Scope(self.dice, (), (), self._built_in)
        scope.declare(self.data.get("vars") or {})
        scope.declare(self.data.get("texts") or {}, "texts")
        return scope

    @cached_property
    def _canvas_data(self) -> dict[str, Any]:
        self._canvas_underway = True
        data = {k: self._scope.resolve(self.data[k], k) for k in _CANVAS_KEYS if k in self.data}
        if "background" in data:
            data["background"] = self._found(_varied(data["background"], "background", self._scope))
        self._canvas_underway = False
        return data

    @cached_property
    def _canvas(self) -> Canvas:
        return validated(Canvas, self._canvas_data, self.folders[0])

    @cached_property
    def _stage_names(self) -> dict[str, object]:
        canvas = self._canvas
        marks = {name: float(value) for name, value in canvas.background.marks().items()}
        return {
            "px": max(map(truediv, canvas.size, canvas.stage)),
            **marks,
            "frames": canvas.frames,
            "last": canvas.frames - 1,
            "fps": canvas.fps,
            "width": canvas.stage[0],
            "height": canvas.stage[1],
        }

    def _built_in(self, name: str) -> object:
        if self._canvas_underway:
            raise SceneError(f"${name} is not in `vars`, the only names that this key can use")
        if name not in self._stage_names:
            raise UnknownNameError(name, list(self._stage_names))
        return self._stage_names[name]

    def _bodies(self, section: str, entries: object) -> list[object]:
        if entries is None:
            return []
        if not isinstance(entries, list | tuple):
            raise SceneError("must be a list; start each entry with '- '", (section,))
        bodies: list[object] = []
        for index, entry in enumerate(entries):
            if not isinstance(entry, Mapping):
                raise SceneError("must be keys and values, such as `sprite:`", (section, index))
            for body in self._group(entry, (section, index), f"{section[:-1]}_{index + 1}"):
                self._origins[section, len(bodies)] = (section, index)
                bodies.append(body)
        return bodies

    def _group(self, entry: Mapping[str, Any], place: Place, unnamed: str) -> list[object]:
        written = entry.get("name", entry.get("label", unnamed))
        whole = Scope(self.dice, place, (written,), self._scope.lookup)
        try:
            name = whole.resolve(written, "name")
        except UnknownNameError:
            if "name" in entry:
                raise
            name = unnamed  # each member has a label of its own
        count = whole.resolve(entry.get("count", 1), "count")
        if type(count) is not int or count < 0:
            raise SceneError("must be a whole number, 0 or more", (*place, "count"))
        if count + len(self._origins) > MAX_BODIES:
            raise SceneError(f"a scene holds at most {MAX_BODIES:,} actors and other bodies", place)
        settings = {k: v for k, v in entry.items() if k not in ("name", "count", "vars")}
        members: list[object] = []
        for index in range(count):
            own = f"{name}_{index + 1}" if "count" in entry else name
            scope = Scope(
                self.dice, place, (own,), self._scope.lookup, {"i": index, "count": count}
            )
            scope.declare(entry.get("vars") or {})
            body = {"name": own} | {k: scope.resolve(v, k) for k, v in settings.items()}
            if "sprite" in body:
                body["sprite"] = self._found(_varied(body["sprite"], "sprite", scope))
            if isinstance(changes := body.get("appearance"), list):
                body["appearance"] = list(self._looks(body.get("sprite"), changes))
            members.append(body)
        return members

    def _looks(self, sprite: object, changes: list[object]) -> Iterator[object]:
        """Each with its whole sprite: the one before it, and the keys that it changes."""
        for change in changes:
            keys = change.get("sprite") if isinstance(change, dict) else None
            if isinstance(change, dict) and isinstance(keys, dict) and isinstance(sprite, dict):
                sprite = self._found(sprite | keys)
                self.dice.spend(sprite, ("appearance",))
                yield change | {"sprite": sprite}
            else:
                yield change

    def _found(self, settings: object) -> object:
        """With the path of its `file`, if that lies beside a scene which this one builds on."""
        if isinstance(settings, dict) and isinstance(name := settings.get("file"), str):
            for number, folder in enumerate(self.folders):
                if os.path.isfile(folder / name):  # noqa: PTH113 (Path's raises on a long name)
                    return (
                        settings | {"file": str(folder.absolute() / name)} if number else settings
                    )
        return settings


def _varied(settings: object, key: str, scope: Scope) -> object:
    """A sprite or background, with its own draws for the keys left out. A bare word is its kind."""
    if isinstance(settings, str):
        settings = {"kind": settings}
    if not isinstance(settings, dict) or not isinstance(kind := settings.get("kind"), str):
        return settings
    resolve: Callable[..., object] = scope.resolve
    try:
        model = (SPRITES if key == "sprite" else BACKGROUNDS).model(kind)
    except ValueError as error:
        raise SceneError(str(error), (*scope.place, key)) from None
    looks = model.varied if model else {}
    return {k: resolve(v, key, k) for k, v in looks.items() if k not in settings} | settings
