"""`$names` inside text, such as an instruction or a label."""

import re
from collections.abc import Callable
from string import Template

from generator.base.errors import SceneError
from generator.base.limits import MAX_FORMULA_LENGTH
from generator.scene.formulas import evaluate

MAX_TEXT = 20_000
_LONGEST_VALUE = 1000
_KEY = re.compile(r"\.[A-Za-z_]\w*", re.ASCII)
_COUNTED = re.compile(r"((?:\s[A-Za-z]{1,30}){1,2})\(s\)")


class Passage(str):
    """Text from a scene's `texts`, which is quoted whole however long it is."""


def filled(text: str, lookup: Callable[[str], object], is_label: bool = False) -> str:
    """With each `$name` written out. After a list or a mapping, `[...]` or `.key` picks from it."""
    pieces, length, end = [], 0, 0
    while found := Template.pattern.search(text, end):
        pieces.append(text[end : found.start()])
        end = found.end()
        name = found["named"] or found["braced"]
        value = lookup(name) if name else "$"
        while found["named"] and (pick := _pick(value, text, end)):
            end = pick
            value = evaluate(text[found.start() : end], lookup)
        if is_label and isinstance(value, list | dict):
            written = text[found.start() : end]
            raise SceneError(f"{written} holds several values; pick one, as in '{written}[$i]'")
        pieces.append(value if isinstance(value, Passage) else str(value)[:_LONGEST_VALUE])
        if isinstance(value, int) and (noun := _COUNTED.match(text, end)):
            pieces[-1] += noun[1] + "s" * (value != 1)
            end = noun.end()
        length += len(pieces[-1])
        if length > MAX_TEXT:
            raise SceneError(f"the text grows past {MAX_TEXT:,} characters")
    return "".join([*pieces, text[end:]])


def _pick(value: object, text: str, start: int) -> int | None:
    """Where the `[...]` or `.key` that begins at `start` ends, if it can pick from the value."""
    if isinstance(value, dict) and (key := _KEY.match(text, start)):
        return key.end()
    if not isinstance(value, list | dict) or not text.startswith("[", start):
        return None
    depth = 0
    for end, letter in enumerate(text[start : start + MAX_FORMULA_LENGTH], start + 1):
        depth += (letter == "[") - (letter == "]")
        if not depth:
            return end
    raise SceneError(f"the [ in '{text[start : start + 40]}' is never closed")
