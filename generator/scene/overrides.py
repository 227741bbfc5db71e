"""Overrides: changes to one key of a scene, addressed as `actors.0.label` or `actors.box.label`."""

from collections.abc import Mapping
from typing import Any

from generator.base.errors import InputError
from generator.base.limits import MAX_NESTING
from generator.scene.documents import Document, Origin
from generator.scene.merging import REPLACE, DottedStep, Written, entry_index, merged
from generator.scene.values import is_drawn


def overridden(scene: Written, key: object, value: object, title: str) -> Written:
    """The scene with one key set, by merging a layer that holds only that key. None removes it."""
    if not isinstance(key, str):
        raise InputError(f"overrides: a key is text, such as 'actors.0.label', not {key!r:.60}")
    steps = _setting_behind(scene.value, key, value).split(".")
    if steps[0] in ("levels", "defaults"):
        cause = "overrides apply once the defaults and the level are merged; set the key itself"
        raise InputError(f"override scene.{key}: {cause}")
    if len(steps) > MAX_NESTING:
        raise InputError(f"override scene.{key}: nested more than {MAX_NESTING} deep")
    layer: Any = {REPLACE: value} if isinstance(value, Mapping) else value
    for step in reversed(steps):
        layer = DottedStep({step: layer})
    return merged([Written(layer, Origin(Document(layer, name=f"{title} (as overridden)")))], scene)


def _setting_behind(data: Mapping[str, Any], key: str, value: object) -> str:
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
