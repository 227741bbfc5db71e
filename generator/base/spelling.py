"""Which known name a mistyped word stands for. A wrong guess misleads, so doubt gives none."""

import re
from collections.abc import Iterable

# Words that people reach for, and the name that they mean wherever that name is on offer.
_OTHER_WORDS = {
    "about": "description",
    "actors": "objects",
    "angle": "rotation",
    "at": "position pos location",
    "at_least": "min minimum",
    "at_most": "max maximum",
    "background": "setting scenery backdrop",
    "cyclist": "bike bicycle",
    "disc": "circle disk",
    "fps": "framerate",
    "frames": "duration numframes nframes",
    "kind": "type",
    "label": "class category",
    "motion": "movement",
    "out": "output outputs outdir",
    "person": "pedestrian human people",
    "rectangle": "box square",
    "requires": "requirements",
    "size": "resolution",
    "speed": "velocity",
    "truck": "lorry",
    "vars": "variables",
    "velocity": "speed",
}
_SHORTEST_ABBREVIATION = 4


def near_misses(word: str, names: Iterable[str]) -> list[str]:
    """The names that `word` most likely stands for, all equally near; often none."""
    typed = _parts(word[:300])
    ranks = {name: rank for name in names if (rank := _rank(typed, name)) is not None}
    best = min(ranks.values(), default=None)
    return [name for name, rank in ranks.items() if rank == best]


def _rank(typed: list[str], name: str) -> int | None:
    """How far `name` is from what was typed; None if the two are unrelated."""
    parts = _parts(name)
    letters, wanted = "".join(typed), "".join(parts)
    if not letters:
        return None
    if letters in (wanted, "".join(_parts(name.rpartition("/")[2]))):
        return 0
    if letters in _OTHER_WORDS.get(name, "").split():
        return 1
    if (slips := _typing_slips(*_differing(typed, parts))) is not None:
        return 1 + slips
    is_long_enough = len(letters) >= _SHORTEST_ABBREVIATION or typed == parts[: len(typed)]
    return 4 if is_long_enough and wanted.startswith(letters) else None


def _parts(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _differing(typed: list[str], parts: list[str]) -> tuple[str, str]:
    """Both without the parts that they share: `_seq` does not make `cup_seq` near `cut_seq`."""
    while len(typed) > 1 < len(parts) and typed[0] == parts[0]:
        typed, parts = typed[1:], parts[1:]
    while len(typed) > 1 < len(parts) and typed[-1] == parts[-1]:
        typed, parts = typed[:-1], parts[:-1]
    return "".join(typed), "".join(parts)


def _typing_slips(typed: str, wanted: str) -> int | None:
    """One or two, if that many slips explain the word. Short words turn into others more easily."""
    length = max(len(typed), len(wanted))
    if length < 3:
        return None
    if sorted(typed) != sorted(wanted):
        if len(typed) == len(wanted) == 3 and typed[-1] != wanted[-1]:  # cat, car
            return None
        if length <= 6 and typed[0] != wanted[0] and (length <= 4 or typed != wanted[1:]):
            return None  # weight, height
    allowed = (1, 2) if length >= 9 and typed[0] == wanted[0] else (1,)
    return next((slips for slips in allowed if _within(typed, wanted, slips)), None)


def _within(a: str, b: str, slips: int) -> bool:
    """A slip adds a letter, drops one, changes one, or exchanges two neighbours."""
    if a == b or not slips or abs(len(a) - len(b)) > slips:
        return a == b
    while a[:1] == b[:1]:
        a, b = a[1:], b[1:]
    repairs = [(a[1:], b), (a, b[1:]), (a[1:], b[1:]), (a[1::-1] + a[2:], b)]
    return any(_within(*pair, slips - 1) for pair in repairs)
