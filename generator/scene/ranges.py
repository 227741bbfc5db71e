"""The settings that a scene says it works for, under its key `ranges`."""

from collections.abc import Callable, Mapping

from generator.base.errors import Place, SceneError, suggest
from generator.scene.schema import Canvas
from generator.scene.values import Scope

_KEYS = ("frames", "size", "fps", "vars")


def check_ranges(ranges: object, canvas: Callable[[], Canvas], scope: Scope) -> None:
    """What others follow from is told first: names, the canvas, names with a formula for an end."""
    listed = dict(_mapping(ranges, ("ranges",)))
    for key in (key for key in listed if key not in _KEYS):
        raise SceneError(f"unknown key; {suggest(key, _KEYS)}", ("ranges", key))
    names = _mapping(listed.pop("vars", {}), ("ranges", "vars"))
    for name in (name for name in names if name not in scope.pending):
        cause = f"`vars` has no '{name}'; {suggest(name, scope.pending)}"
        raise SceneError(cause, ("ranges", "vars", name))

    derived = [name for name, stated in names.items() if "$" in str(stated)]
    for name in (name for name in names if name not in derived):
        _check(scope.lookup(name), names[name], ("vars", name), scope)
    for key, stated in listed.items():
        _check(getattr(canvas(), key), stated, (key,), scope)
    for name in derived:
        _check(scope.lookup(name), names[name], ("vars", name), scope)


def _mapping(value: object, place: Place) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise SceneError("must be keys and values, such as `frames: [50, 600]`", place)
    return value


def _check(value: object, stated: object, place: Place, scope: Scope) -> None:
    is_size = place == ("size",)
    match scope.resolve(stated, "ranges", *place):
        case [int() | float() as low, int() | float() as high, *kind] if (
            kind in ([], ["whole"]) and not is_size
        ):
            allowed = f"{_shown(low)} to {_shown(high)}"
            if not isinstance(value, int | float) or (kind and value % 1):
                number = "a whole number" if kind else "a number"
                raise SceneError(f"must be {number} from {allowed}, not {value!r:.60}", place)
            inside = low <= value <= high
        case [[int(), int()] as low, [int(), int()] as high] if isinstance(value, tuple):
            inside = all(a <= side <= b for a, side, b in zip(low, value, high, strict=True))
            allowed = f"{_shown(tuple(low))} to {_shown(tuple(high))}"
        case {"one_of": [*options]} as whole if len(whole) == 1:
            inside = (list(value) if isinstance(value, tuple) else value) in options
            allowed = ", ".join(map(_shown, options))
        case _:
            sizes, numbers = "[[width, height], [width, height]]", "[low, high], [low, high, whole]"
            ends = sizes if is_size else numbers
            raise SceneError(f"a range is {ends} or {{one_of: [...]}}", ("ranges", *place))
    if not inside:
        cause = f"{_shown(value)} is outside this scene's range, which is {allowed}"
        raise SceneError(f"{cause}; to try it all the same, set certify=false", place)


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return "×".join(map(str, value))
    return f"{value:g}" if isinstance(value, float) else str(value)[:60]
