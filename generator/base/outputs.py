"""Where output may go: never over a bundle's files, and with gold never where annotators look.

Only generating replaces a bundle, as `clip/bundle/recipe.py` decides. Every other command may
replace a file that the user names, and the files that it wrote itself.
"""

import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from generator.base.errors import InputError, OutputError

MANIFEST = "manifest.json"
BUNDLE_FORMAT = "gold-track-bundle"
ID_DIGITS = 10
FORCE = "add --force (force=True in Python)"
_PACKED = re.compile(rf".+-[0-9a-f]{{{ID_DIGITS}}}")
_ENTRIES_READ = 200


def check_replaceable(target: Path, force: bool = False) -> None:
    """Raises OutputError if the target is one of a bundle's files, unless forced."""
    real = Path(os.path.realpath(target))
    for folder in () if force else real.parents:
        if real.relative_to(folder).as_posix().lower() in _files_of_bundle(folder):
            raise OutputError(
                f"{target}: is a file of the bundle {folder}; choose another name, or {FORCE}"
            )


def check_not_input(target: Path, inputs: Iterable[str | os.PathLike[str] | None]) -> None:
    """Raises InputError if the target is one of the inputs, under whatever name."""
    for given in filter(None, inputs):
        with suppress(OSError):
            if target.samefile(given):
                raise InputError(f"{target}: is the file being read; choose another name")


def check_private(target: Path) -> None:
    """Raises InputError if the target, which is to hold gold, lies where annotators look."""
    beside = Path(os.path.realpath(target.parent), target.name)
    real = Path(os.path.realpath(target))
    for folder in dict.fromkeys((real, *real.parents, *beside.parents)):
        is_task = folder.name.lower() == "task" and _files_of_bundle(folder.parent)
        if is_task or _is_packed(folder) or _is_handout(folder):
            raise InputError(
                f"{target}: would show the answer in {folder}, which the annotator sees; "
                "choose another place"
            )


def _files_of_bundle(folder: Path) -> set[str]:
    """Their names in lower case, which some systems do not keep. Empty for any other folder."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] == BUNDLE_FORMAT:
            return {MANIFEST, *map(str.lower, manifest["checksums"])}
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        pass
    return set()


def _is_packed(folder: Path) -> bool:
    """Whether it is one task as `pack` writes it."""
    return bool(_PACKED.fullmatch(folder.name)) and os.path.isfile(folder / "instruction.md")  # noqa: PTH113


def _is_handout(folder: Path) -> bool:
    """Whether half or more of its folders are packed tasks. One among many was just put there."""
    packed: list[bool] = []
    with suppress(OSError), os.scandir(folder) as entries:
        inside = (entry for entry in islice(entries, _ENTRIES_READ) if entry.is_dir())
        packed = [_is_packed(Path(entry)) for entry in inside if not entry.name.startswith(".")]
    return any(packed) and 2 * sum(packed) >= len(packed)
