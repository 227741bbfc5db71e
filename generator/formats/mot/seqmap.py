"""A sequence map: the names of the sequences to score, one on each line."""

import re
from pathlib import Path

from generator.base.errors import InputError
from generator.base.files import read_at_most
from generator.base.text import decoded

_MAX_BYTES = 10_000_000
# A name may hold spaces. KITTI and MOTS follow it with a word, the first frame and the last.
_AFTER_NAME = re.compile(r"[,;\t]| \w+ \d+ \d+$")


def read_seqmap(path: Path) -> list[str]:
    """The usual first line, `name`, may be left out. Further columns say nothing that is needed."""
    data = read_at_most(path, _MAX_BYTES, "a seqmap")
    cells = (_AFTER_NAME.split(line.strip())[0] for line in decoded(data, path).splitlines())
    names = [name for cell in cells if (name := cell.strip(' "')) and not name.startswith("#")]
    if "name" in (top := [name.lower() for name in names[:2]]):  # perhaps under a title
        del names[: top.index("name") + 1]
    if not names:
        raise InputError(f"{path}: names no sequence; put one name on each line")
    return names
