"""`$names` inside text, such as an instruction or a label."""

import re
from collections.abc import Callable
from string import Template

from generator.base.errors import SceneError
from generator.scene.formulas import evaluate

MAX_TEXT = 20_000
_LONGEST_VALUE = 1000
_PICK = re.compile(r"\[(?:[^\[\]]|\[[^\[\]]*\])*\]|\.(?P<key>[A-Za-z_]\w*)", re.ASCII)


class Passage(str):
    """Text from a scene's `texts`, which is quoted whole however long it is."""


def filled(text: str, lookup: Callable[[str], object]) -> str:
    """With each `$name` written out. After a list or a mapping, `[...]` or `.key` picks from it."""
    pieces, length, end = [], 0, 0
    while found := Template.pattern.search(text, end):
        pieces.append(text[end : found.start()])
        end = found.end()
        name = found["named"] or found["braced"]
        value = lookup(name) if name else "$"
        while found["named"] and (pick := _pick(value, text, end)):
            end = pick.end()
            value = evaluate(text[found.start() : end], lookup)
        pieces.append(value if isinstance(value, Passage) else str(value)[:_LONGEST_VALUE])
        length += len(pieces[-1])
        if length > MAX_TEXT:
            raise SceneError(f"the text grows past {MAX_TEXT:,} characters")
    return "".join([*pieces, text[end:]])


def _pick(value: object, text: str, start: int) -> re.Match[str] | None:
    if not isinstance(value, list | dict):
        return None
    pick = _PICK.match(text, start)
    return None if pick and pick["key"] and isinstance(value, list) else pick
