"""--help can be read in a terminal of 80 columns."""

import re

import pytest

from generator.cli import COMMANDS
from tests.support.command_line import ROOT, run


@pytest.fixture(scope="module")
def shown():
    return run(ROOT, "--help", env={"COLUMNS": "80"}).stdout


def test_each_scene_stands_apart_from_its_description(shown):
    files = [file for file in (ROOT / "scenes").rglob("*.yaml") if file.parent.name != "parts"]
    assert len(files) >= 25
    for file in files:
        name = file.relative_to(ROOT / "scenes").with_suffix("").as_posix()
        assert re.search(rf"^  {name}  +\w", shown, re.MULTILINE), name


def test_the_summaries_of_the_commands_start_in_one_column(shown):
    starts = [re.search(rf"^  {name} .*?  +(?=\w)", shown, re.MULTILINE) for name in COMMANDS]
    assert len({len(start[0]) for start in starts}) == 1


def test_no_line_is_wider_than_the_terminal(shown):
    assert max(map(len, shown.splitlines())) <= 80
