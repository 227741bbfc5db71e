"""The manual's pages, found by glob, and their blocks of code."""

import re
from typing import NamedTuple

import pytest

from tests.support.command_line import ROOT


def pages_of(checkout):
    return [checkout / "README.md", *sorted((checkout / "docs").rglob("*.md"))]


PAGES = pages_of(ROOT)
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda p: p.relative_to(ROOT).as_posix())

_BLOCK = re.compile(r"^((?:<!-- .+? -->\n)*)```(\w*)\n((?s:.*?))^```\n", re.MULTILINE)
_UPGRADE = re.compile(r'<!-- upgrade: `(.+?)` to `(.*?)`, as the changelog says: "(.+)" -->')


class Upgrade(NamedTuple):
    old: str
    new: str
    changelog_says: str


class Block(NamedTuple):
    language: str
    code: str
    line: int
    runs: bool
    """False under a line `<!-- not run: the reason -->`."""
    follows_block: bool
    """Whether no prose stands between it and the block before."""
    upgrades: list[Upgrade]
    """The steps stated above it, which `code` has already been through."""


def blocks(page):
    text, found, end = page.read_text("utf-8"), [], None
    for match in _BLOCK.finditer(text):
        line = text.count("\n", 0, match.start(3)) + 1
        follows = end is not None and not text[end : match.start()].strip()
        notes, language, code = match.groups()
        upgrades = [Upgrade(*step) for step in _UPGRADE.findall(notes)]
        runs = "<!-- not run: " not in notes
        assert notes.count("<!-- upgrade") == len(upgrades), f"{page}:{line}: a malformed step"
        for old, new, _ in upgrades:
            assert old in code, f"{page}:{line}: the block has no `{old}`"
            code = code.replace(old, new)
        found.append(Block(language, code, line, runs, follows, upgrades))
        end = match.end()
    return found


def prose(page):
    return _BLOCK.sub("", page.read_text("utf-8"))
