"""The manual's pages, found by glob, and their blocks of code."""

import re
from typing import NamedTuple

import pytest

from tests.support.command_line import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda p: p.relative_to(ROOT).as_posix())

_BLOCK = re.compile(r"^(<!-- not run: .+? -->\n)?```(\w*)\n((?s:.*?))^```\n", re.MULTILINE)


class Block(NamedTuple):
    language: str
    code: str
    line: int
    runs: bool
    """False under a line `<!-- not run: the reason -->`."""
    follows_block: bool
    """Whether no prose stands between it and the block before."""


def blocks(page):
    text, found, end = page.read_text("utf-8"), [], None
    for match in _BLOCK.finditer(text):
        line = text.count("\n", 0, match.start(3)) + 1
        follows = end is not None and not text[end : match.start()].strip()
        found.append(Block(match[2], match[3], line, not match[1], follows))
        end = match.end()
    return found


def prose(page):
    return _BLOCK.sub("", page.read_text("utf-8"))
