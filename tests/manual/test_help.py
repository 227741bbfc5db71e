"""--help can be read in a terminal of 80 columns."""

import re

from generator.cli import COMMANDS
from generator.cli.usage import usage
from tests.support.command_line import ROOT

HELP = usage(COMMANDS)


def test_each_scene_stands_apart_from_its_description():
    files = [file for file in (ROOT / "scenes").rglob("*.yaml") if file.parent.name != "parts"]
    assert len(files) >= 25
    for file in files:
        name = file.relative_to(ROOT / "scenes").with_suffix("").as_posix()
        assert re.search(rf"^  {name}  +\w", HELP, re.MULTILINE), name


def test_the_summaries_of_the_commands_start_in_one_column():
    starts = [re.search(rf"^  {name} .*?  +(?=\w)", HELP, re.MULTILINE) for name in COMMANDS]
    assert len({len(start[0]) for start in starts}) == 1


def test_no_line_is_wider_than_the_terminal():
    assert max(map(len, HELP.splitlines())) <= 80
