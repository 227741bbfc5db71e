"""The examples of each release's manual still run. docs/architecture.md says how they are kept."""

import re
from importlib.util import find_spec
from pathlib import Path

import pytest

import generator
from tests.manual.pages import PAGES, blocks
from tests.manual.running import calls, in_readers_folder, run, run_examples  # noqa: F401
from tests.support.command_line import ROOT

HERE = Path(__file__).parent
STORED = sorted(HERE.glob("manual_*/*.md"))


def examples(page):
    """Whether each runs, its language and its code. What is printed for people is not promised."""
    found = (block for block in blocks(page) if block.language in ("yaml", "python", "sh"))
    return [(block.runs, block.language, block.code) for block in found]


TODAYS = [examples(page) for page in PAGES]


@pytest.mark.parametrize(
    "page",
    [page for page in STORED if examples(page) not in TODAYS],  # tests/manual runs the others
    ids=lambda page: page.relative_to(HERE).as_posix(),
)
@pytest.mark.usefixtures("in_readers_folder")
def test_the_examples_still_run(page, capsys):
    run_examples(page, capsys)


def test_examples_that_need_a_server_or_a_shell_still_find_their_names_and_flags(capsys):
    code = "\n".join(block.code for page in STORED for block in blocks(page))
    for module, names in re.findall(r"^from (generator\S*) import (.*)", code, re.MULTILINE):
        assert find_spec(module), module
        assert module != "generator" or set(names.split(", ")) <= set(generator.__all__), names
    commands = [arguments for arguments in calls(code) if arguments[0].isalpha()]
    assert {"push", "pull"} <= {command for command, *_ in commands}
    for command, *arguments in commands:
        offered = re.findall(r"--[\w-]+", run([command, "--help"], capsys, command))
        assert {each for each in arguments if each.startswith("--")} <= set(offered), command


def test_an_example_is_changed_only_as_the_changelog_says():
    changelog = " ".join((ROOT / "CHANGELOG.md").read_text("utf-8").split())
    for page in STORED:
        for block in blocks(page):
            for upgrade in block.upgrades:
                assert upgrade.changelog_says in changelog, f"{page.name}:{block.line}"


def test_an_upgrade_step_is_applied_to_the_block_under_it(tmp_path):
    step = '<!-- upgrade: `a b` to `a --c b`, as the changelog says: "Add `--c`." -->\n'
    (page := tmp_path / "page.md").write_text(f"{step}```sh\na b\n```\n\n```sh\na b\n```\n")
    assert [block.code for block in blocks(page)] == ["a --c b\n", "a b\n"]
    page.write_text(f"{step}```sh\nx\n```\n")
    with pytest.raises(AssertionError, match=re.escape("has no `a b`")):
        blocks(page)
