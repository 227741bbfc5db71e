"""One draw of a scene's data: groups written out, names and random values filled in."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, repeat
from operator import truediv
from pathlib import Path
from typing import Any

from generator.base.errors import SceneError
from generator.base.limits import MAX_BODIES
from generator.scene.cast import Extra
from generator.scene.problems import validated
from generator.scene.ranges import check_ranges
from generator.scene.schema import SECTIONS, Canvas, Scene
from generator.scene.values import FOR_EACH, Dice, Scope, UnknownNameError
from generator.world.backgrounds import BACKGROUNDS
from generator.world.sprites import SPRITES

_CANVAS_KEYS = tuple(Canvas.model_fields)


@dataclass(frozen=True)
class _Group:
    """An entry of a list of bodies: its keys, and each of its bodies by name."""

    name: str
    entry: Mapping[str, Any]
    members: list[tuple[object, Scope]]


@dataclass
class Draw:
    data: Mapping[str, Any]
    dice: Dice
    folders: Sequence[Path]
    """Where the files that the scene names are looked for: its own folder, then its parents'."""
    _canvas_underway: bool = False
    _cast_underway: bool = False

    def check_ranges(self) -> None:
        if self.data.get("ranges") is not None:
            check_ranges(self.data["ranges"], lambda: self._canvas, self._scope)

    def scene(self) -> Scene:
        scope = self._scope
        _ = self._canvas  # limits on size come before any other work
        drawn = {key: self._canvas_data[key] for key in self.data if key in _CANVAS_KEYS}
        for key, value in self.data.items():
            if key in SECTIONS:
                drawn[key] = [body for group in self._cast[key] for body in self._bodies(group)]
            elif key not in ("vars", "texts", "ranges", *_CANVAS_KEYS):
                drawn[key] = scope.resolve(value, key)
        for name in scope.pending:  # a fault in an unused name is still a fault
            scope.lookup(name)
        return validated(Scene, drawn, self.folders[0])

    @contextmanager
    def as_written(self) -> Iterator[None]:
        """Change the place of any error from one in the drawn scene to the one in the file."""
        try:
            yield
        except SceneError as error:
            place, positions = error.place, self.dice.positions
            error.place = tuple(positions.get(place[: n + 1], step) for n, step in enumerate(place))
            raise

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
        if name == "members":
            return self._members
        if name == "tool":
            task = self.data.get("task")
            tool = (
                self._scope.resolve(task.get("tool"), "task", "tool")
                if isinstance(task, Mapping)
                else None
            )
            return "label_studio" if tool == "label_studio" else "cvat"
        if name not in self._stage_names:
            raise UnknownNameError(name, [*self._stage_names, "members", "tool"])
        return self._stage_names[name]

    @cached_property
    def _members(self) -> dict[str, list[object]]:
        groups = (group for section in self._cast.values() for group in section)
        return {group.name: [name for name, _ in group.members] for group in groups}

    @cached_property
    def _cast(self) -> dict[str, list[_Group]]:
        """Who is in the scene. That is settled before their keys, which may use `$members`."""
        if self._cast_underway:
            raise SceneError("the names and the number of bodies cannot depend on $members")
        self._cast_underway = True
        cast: dict[str, list[_Group]] = {section: [] for section in SECTIONS}
        room = MAX_BODIES
        for section, groups in cast.items():
            entries, first = self.data.get(section), 0
            if not isinstance(entries, list | tuple | None):
                raise SceneError("must be a list; start each entry with '- '", (section,))
            for position, entry in enumerate(entries or ()):
                groups.append(group := self._group(entry, section, position, first, room))
                first, room = first + len(group.members), room - len(group.members)
        return cast

    def _group(self, entry: object, section: str, position: int, first: int, room: int) -> _Group:
        place, unnamed = (section, first), f"{section[:-1]}_{position + 1}"
        self.dice.positions[place] = position
        if not isinstance(entry, Mapping):
            raise SceneError("must be keys and values, such as `sprite:`", place)
        written = entry.get("name", entry.get("label", unnamed))
        whole = Scope(self.dice, place, (written,), self._scope.lookup)
        try:
            name = whole.resolve(written, "name")
        except SceneError:
            if "name" in entry:
                raise
            name = unnamed  # each member has a label of its own
        rounds = _rounds(entry, whole, room)
        members = []
        for index, names in enumerate(rounds):
            own = f"{name}_{index + 1}" if entry.keys() & {"count", FOR_EACH} else name
            place, names = (section, first + index), {"i": index, "count": len(rounds)} | names
            self.dice.positions[place] = position
            members.append((own, Scope(self.dice, place, (own,), self._scope.lookup, names)))
        return _Group(str(name), entry, members)

    def _bodies(self, group: _Group) -> Iterator[object]:
        settings = {k: v for k, v in group.entry.items() if k not in ("name", *Extra.also_known)}
        for name, scope in group.members:
            scope.declare(group.entry.get("vars") or {})
            for taken in scope.pending.keys() & group.entry.get(FOR_EACH, {}).keys():
                raise SceneError("`for_each` has this name too", (*scope.place, "vars", taken))
            body = {"name": name} | {k: scope.resolve(v, k) for k, v in settings.items()}
            if "sprite" in body:
                body["sprite"] = self._found(_varied(body["sprite"], "sprite", scope))
            if isinstance(changes := body.get("appearance"), list):
                body["appearance"] = list(self._looks(body.get("sprite"), changes))
            yield body

    def _looks(self, sprite: object, changes: list[object]) -> Iterator[object]:
        """Each change of appearance, with the sprite's unchanged keys filled in."""
        for change in changes:
            keys = change.get("sprite") if isinstance(change, dict) else None
            if isinstance(change, dict) and isinstance(keys, dict) and isinstance(sprite, dict):
                sprite = self._found(sprite | keys)
                self.dice.spend(sprite, ("appearance",))
                yield change | {"sprite": sprite}
            else:
                yield change

    def _found(self, settings: object) -> object:
        """The settings, with a full path for a `file` that lies beside an inherited scene."""
        if isinstance(settings, dict) and isinstance(name := settings.get("file"), str):
            for number, folder in enumerate(self.folders):
                if os.path.isfile(folder / name):  # noqa: PTH113 (Path's raises on a long name)
                    return (
                        settings | {"file": str(folder.absolute() / name)} if number else settings
                    )
        return settings


def _rounds(entry: Mapping[str, Any], scope: Scope, room: int) -> list[dict[str, object]]:
    """The values of `for_each` for each body of an entry. A `count` keeps the first so many."""
    rounds = scope.rounds(entry[FOR_EACH], FOR_EACH) if FOR_EACH in entry else repeat({})
    count = scope.resolve(entry.get("count", 1), "count")
    if type(count) is not int or count < 0:
        raise SceneError("must be a whole number, 0 or more", (*scope.place, "count"))
    takes_all = FOR_EACH in entry and "count" not in entry
    taken = list(islice(rounds, room + 1 if takes_all else min(count, room + 1)))
    if len(taken) > room:
        cause = f"a scene holds at most {MAX_BODIES:,} actors and other bodies"
        raise SceneError(cause, scope.place)
    if len(taken) < count and not takes_all:
        cause = f"is {count:,}, but `for_each` makes only {len(taken):,}"
        raise SceneError(cause, (*scope.place, "count"))
    return taken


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
