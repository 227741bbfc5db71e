"""Changes to a scene's data, addressed as `actors.0.label` or `actors.box.label`."""

from collections.abc import Mapping, Sequence
from typing import Any

from generator.base.errors import InputError, suggest
from generator.base.limits import MAX_NESTING
from generator.scene.values import is_drawn


def overridden(data: Mapping[str, Any], key: str, value: object) -> dict[str, Any]:
    """A copy with the value set; None removes the key. Aliases of the old value keep it."""
    steps = key.split(".")
    try:
        if len(steps) > MAX_NESTING:
            raise ValueError(f"nested more than {MAX_NESTING} deep")
        return dict(_set(data, steps, value, ""))
    except ValueError as error:
        raise InputError(f"override scene.{key}: {error}") from None


def setting_behind(data: Mapping[str, Any], key: str, value: object) -> str:
    """`vars.NAME`, if the key holds just `$NAME` and that has a range; otherwise the key itself.

    So a count or a tolerance can be set where it is used, and the instruction still follows.
    """
    held: Any = data
    try:
        for step in key.split("."):
            held = held[entry_index(held, step) if isinstance(held, list | tuple) else step]
        is_setting = held[0] == "$" and held[1:] in data["ranges"]["vars"]
    except (LookupError, TypeError, ValueError):
        return key
    is_plain = isinstance(value, int | float) or is_drawn(value)
    return f"vars.{held[1:]}" if is_setting and is_plain else key


def _set(whole: object, steps: list[str], value: object, within: str) -> Any:
    step, rest = steps[0], steps[1:]
    if isinstance(whole, list | tuple):
        items, index = list(whole), entry_index(whole, step)
        if rest or value is not None:
            items[index] = _set(items[index], rest, value, step) if rest else value
        else:
            del items[index]
        return items
    whole = with_kind_spelled_out(whole, within)
    if whole is not None and not isinstance(whole, Mapping):
        raise ValueError(f"`{within}` is a single value, so it has no `{step}`")
    mapping = dict(whole or {})
    if is_drawn(mapping):
        if step not in mapping and step != "as":
            raise ValueError(f"`{within}` is drawn at random, so set all of it")
    elif step not in mapping and (within == "vars" or (value is None and not rest)):
        raise ValueError(f"the scene does not set '{step}'; {suggest(step, map(str, mapping))}")
    if rest or value is not None:
        mapping[step] = _set(mapping.get(step), rest, value, step) if rest else value
    else:
        del mapping[step]
    return mapping


def with_kind_spelled_out(value: object, key: str) -> object:
    """`sprite: dog` is short for `sprite: {kind: dog}`."""
    is_short = isinstance(value, str) and key in ("sprite", "background") and "$" not in value
    return {"kind": value} if is_short else value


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
