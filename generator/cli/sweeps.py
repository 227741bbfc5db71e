"""The values of one KEY=VALUE, read by Hydra's grammar."""

import os
from collections.abc import Callable
from itertools import islice
from typing import Any

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Glob, Override, Transformer
from hydra.errors import HydraException

from generator.base.errors import InputError, suggest
from generator.base.limits import MAX_JOBS

PATH_KEYS = ("scene", "out", "hydra.run.dir", "hydra.sweep.dir", "hydra.sweep.subdir")
Options = Callable[[str, list[str]], list[str] | None]
"""Given a key and a glob's patterns, the names to match, or None if the key takes no glob."""


def key_of(argument: str) -> str:
    return argument.partition("=")[0].lstrip("+~")


def values_of(argument: str, multirun: bool, options: Options, is_name: bool) -> list[Any]:
    """A name or a path stays as it was typed, where Hydra would read 2026_12_26 as a number."""
    if argument.startswith("~"):
        return [None]
    if "=" not in argument:
        raise InputError(f"'{argument}': expected KEY=VALUE; see --help")
    text = argument.partition("=")[2]
    if key_of(argument) == "scene" and os.path.isfile(text):  # noqa: PTH113
        return [text]
    try:
        override = OverridesParser.create().parse_override(f"value={text}")
    except HydraException as error:
        # Paths, '#rrggbb' and formulas need no quotes here, though Hydra's grammar has no room.
        if text.startswith(("[", "{", "glob(", "range(", "choice(")):
            raise InputError(f"{argument}: {str(error).splitlines()[0]}") from None
        return [text]
    if not override.is_sweep_override():
        values = [override.value()]
    elif multirun:
        values = _sweep(argument, override, options)
    else:
        raise InputError(f"{argument}: several values make a batch, so add -m; or quote them")
    return _as_typed(values, text) if is_name else values


def _as_typed(values: list[Any], text: str) -> list[Any]:
    listed = text[len("choice(") : -1] if text.startswith("choice(") else text
    words = [word.strip() for word in listed.split(",")]
    if "(" in listed or len(words) != len(values):
        words = list(map(str, values))
    return [w if isinstance(v, int | float) else v for v, w in zip(values, words, strict=True)]


def _sweep(argument: str, override: Override, options: Options) -> list[Any]:
    glob = override._value
    if isinstance(glob, Glob):
        if (names := options(key_of(argument), glob.include)) is None:
            raise InputError(f"{argument}: only scene= and groups of configs take a glob")
        if not (found := glob.filter(names)):
            raise InputError(
                f"{argument} matches no {key_of(argument)}; {suggest(glob.include, names)}"
            )
        return list(found)
    if not override.is_discrete_sweep():
        raise InputError(f"{argument}: list the values, or use range()")
    swept = islice(override.sweep_iterator(Transformer.identity), MAX_JOBS + 1)
    if not (values := list(map(Override._convert_value, swept))):
        raise InputError(f"{argument} gives no values")
    return values
