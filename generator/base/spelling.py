"""Guessing which known name a mistyped word stands for. A doubtful guess is not offered."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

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
_LEAST_LIKENESS = 0.8


def near_misses(word: str, names: Iterable[str]) -> list[str]:
    """The names that `word` most likely stands for, all equally near; often none."""
    typed = _parts(word[:300])
    likeness = {name: _likeness(typed, name) for name in names} if typed else {}
    best = max([_LEAST_LIKENESS, *likeness.values()])
    return [name for name in likeness if likeness[name] == best]


def _likeness(typed: list[str], name: str) -> float:
    """How likely it is that the typed word means `name`, from 0 to 1."""
    parts = _parts(name)
    letters, wanted = "".join(typed), "".join(parts)
    if letters in (wanted, "".join(_parts(name.rpartition("/")[2]))):
        return 1
    if letters in _OTHER_WORDS.get(name, "").split() or sorted(letters) == sorted(wanted):
        return 0.99
    if wanted.startswith(letters) and (len(letters) >= 4 or typed == parts[: len(typed)]):
        return _LEAST_LIKENESS
    # Shared parts are left out, so that `_seq` does not make `cup_seq` near `cut_seq`.
    letters = "".join(part for part in typed if part not in parts)
    wanted = "".join(part for part in parts if part not in typed)
    starts_alike = letters[:1] == wanted[:1] or letters == wanted[1:]
    if len(letters) <= 6 and (not starts_alike or abs(len(letters) - len(wanted)) > 1):
        return 0  # short words resemble others by chance: weight and height, plane and planter
    ratio = SequenceMatcher(None, letters, wanted).ratio()
    is_short_slip = len(letters) == len(wanted) <= 4 and letters[-1:] == wanted[-1:] and ratio > 0.6
    return max(ratio, _LEAST_LIKENESS) if is_short_slip else ratio  # bax for box


def _parts(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())
