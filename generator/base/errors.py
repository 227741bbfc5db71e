"""Failures that a user can act on. The command line prints them without a traceback."""

from collections.abc import Iterable

from generator.base.spelling import near_misses

_MOST_LISTED = 40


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


class WrongToolError(InputError):
    """The task cannot be done in the tool that was asked for."""


class OutputError(GeneratorError):
    """A result could not be written or sent. What was there before is intact."""


def suggest(word: object, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: what was probably meant, or else the choices."""
    names = sorted(set(known))
    if not names:
        return "there are none"
    near = near_misses(str(word), names)
    if 1 <= len(near) <= 3:
        return "did you mean " + " or ".join(f"'{name}'" for name in near) + "?"
    listed = ", ".join(names[:_MOST_LISTED])
    unlisted = len(names) - _MOST_LISTED
    return f"choose from {listed}" + (f" and {unlisted:,} more" if unlisted > 0 else "")
