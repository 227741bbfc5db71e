"""Failures that a user can act on. The command line prints them without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class GeneratorError(Exception):
    """Base of every failure reported on purpose; its text is the whole message."""


class InputError(GeneratorError):
    """A file or argument cannot be used. The message names the file, the place and the cause."""


Place = tuple[str | int, ...]
"""The keys and list positions that lead to a value in a scene."""


class SceneError(InputError):
    """A fault at one place in a scene. The loader adds the file and line."""

    def __init__(self, cause: str, place: Place = ()) -> None:
        super().__init__(cause)
        self.place = place


class BadDrawError(SceneError):
    """This draw of a scene does not work, though another may."""


class OutputError(GeneratorError):
    """A result could not be written or sent. What was there before is intact."""


def suggest(word: object, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, or else a list."""
    names = sorted(set(known))
    by_lower_case = {name.lower(): name for name in names}
    close = get_close_matches(str(word).lower()[:100], by_lower_case, n=1)
    if close:
        return f"did you mean '{by_lower_case[close[0]]}'?"
    if not names:
        return "there are none"
    return "choose from " + ", ".join(names[:30]) + (", ..." if len(names) > 30 else "")
