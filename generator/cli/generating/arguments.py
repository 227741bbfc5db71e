"""The one step between what the user types and what Hydra is given."""

import json
import os
import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from urllib.parse import quote, unquote

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override
from hydra.errors import HydraException

FOLDER_KEYS = ("out", "hydra.run.dir", "hydra.sweep.dir", "hydra.sweep.subdir")
_SWEEPER = "hydra.sweeper._target_=hydra_plugins.gold_track_generator.WholeSweep"
_OWN_ANSWERS = ("--info", "-i", "--hydra-help", "-sc", "--shell-completion", "--package", "-p")


@dataclass(frozen=True)
class CommandLine:
    for_hydra: list[str]
    is_batch: bool
    shown: str | None
    """The word after `--cfg`. Hydra cannot answer that, since it never sees the drawn scene."""
    resolve: bool = False


def prepare(argv: list[str]) -> CommandLine:
    """Hydra wants its overrides in one row, and a word after `--cfg`."""
    overrides = [word for word in argv if re.match(r"~|[^-].*=", word)]
    flags = [part for word in argv if word not in overrides for part in word.split("=", maxsplit=1)]
    overrides, shown = list(map(prepared_override, overrides)), None
    for at, (flag, word) in enumerate(pairwise([*flags, "-"])):
        if flag in ("-c", "--cfg"):
            is_bare = word.startswith("-")
            shown = "job" if is_bare else word
            flags[at + 1 : at + 1] = [shown] * is_bare
    if shown not in (None, "job", "hydra", "all") or any(flag in _OWN_ANSWERS for flag in flags):
        return CommandLine([*overrides, *flags], False, None)

    is_batch = not {"-m", "--multirun", "hydra.mode=MULTIRUN"}.isdisjoint(argv)
    ours = {"-m", "--multirun", "-r", "--run", *(("-c", "--cfg", shown, "--resolve") * bool(shown))}
    rest = [flag for flag in flags if flag not in ours]
    return CommandLine(
        [*overrides, _SWEEPER, "--multirun", *rest], is_batch, shown, "--resolve" in flags
    )


def prepared_override(argument: str) -> str:
    """A scene's key need not be in any config, and paths, colours and formulas need no quotes."""
    key, equals, text = argument.partition("=")
    name = key.lstrip("+~")
    if name.startswith("scene."):
        # Hydra's keys have no room for the spaces and letters that an actor's name may hold.
        key, text = "++" + quote(name, "").replace("%", "$"), "null" if key[0] == "~" else text
    elif not equals:
        return argument
    if (name == "scene" and os.path.isfile(text)) or not _is_grammatical(text):  # noqa: PTH113
        text = quoted(text)
    elif name in ("scene", *FOLDER_KEYS) or (key == f"+{name}" and re.search(r"\d_\d", text)):
        # Hydra would read a folder named 2026_12_26 as a number.
        text = re.sub(r"(?:^|(?<=,))([\d_.e]+|true|false)(?=,|$)", r"'\1'", text)
    return f"{key}={text}"


def key_of(argument: str) -> str:
    """The key of a prepared override, as the user knows it."""
    return unquote(argument.partition("=")[0].lstrip("+~").replace("$", "%"))


def quoted(text: object) -> str:
    """As a value in Hydra's grammar."""
    return json.dumps(str(text), ensure_ascii=False).replace("\\\\", "\\")


@cache
def parsed(text: str) -> Override:
    return OverridesParser.create().parse_override(f"value={text}")


def _is_grammatical(text: str) -> bool:
    """A list, dict or sweep with a slip counts too, so that Hydra points the slip out."""
    try:
        parsed(text)
    except HydraException:
        return text.startswith(("[", "{", "glob(", "range(", "choice("))
    return True
