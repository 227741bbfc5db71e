"""The flags of the generating command, spelled as Hydra spells them."""

from dataclasses import dataclass, field
from pathlib import Path

from generator.base.errors import InputError, suggest

_FLAGS = ("-m", "--multirun", "-c", "--cfg", "--resolve", "-cd", "--config-dir")
_SHOWN = ("job", "hydra", "all")


@dataclass
class Flags:
    arguments: list[str] = field(default_factory=list)
    """The rest of the command line."""
    multirun: bool = False
    show: str = ""
    """What `--cfg` asks for, if it is given."""
    resolve: bool = False
    config_dirs: list[Path] = field(default_factory=list)


def parse_flags(argv: list[str]) -> Flags:
    flags, words = Flags(), argv[::-1]
    while words:
        word = words.pop()
        flag, equals, value = word.partition("=")
        if not word.startswith("-"):
            flags.arguments.append(word)
        elif word in ("-m", "--multirun"):
            flags.multirun = True
        elif word == "--resolve":
            flags.resolve = True
        elif flag in ("-c", "--cfg"):
            if not equals:  # unlike Hydra's, it may stand alone
                value = words.pop() if words and words[-1].isalpha() else "job"
            if value not in _SHOWN:
                raise InputError(f"--cfg cannot show '{value}'; {suggest(value, _SHOWN)}")
            flags.show = value
        elif flag in ("-cd", "--config-dir"):
            if not (value := words.pop() if words and not equals else value):
                raise InputError("--config-dir needs a folder, as in --config-dir conf")
            flags.config_dirs.append(Path(value).expanduser())
        else:
            cause = f"'{word}' is not a flag; settings are KEY=VALUE"
            raise InputError(f"{cause}; {suggest(flag, _FLAGS)}")
    if flags.resolve and not flags.show:
        raise InputError("--resolve goes with --cfg, as in --cfg hydra --resolve")
    return flags
