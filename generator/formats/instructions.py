"""An instruction, as HTML or as Markdown.

Paragraphs, list items and `code` keep their shape. All else is text, and where its author wrapped
a line means nothing: a line that happens to begin with "150." goes on with its sentence.
"""

import html
import re
from typing import NamedTuple

_MARKER = re.compile(r"( *)(?:[-*+]|(\d{1,9})[.)]) +(?=\S)")
_CODE = re.compile(r"`([^`]+)`")
_CODE_OR_MARKUP = re.compile(_CODE.pattern + r"|[\\`*_\[\]<&~|]|^[#>+-]")


class _Line(NamedTuple):
    """Text that flows as one. A list item has a marker, with its indent."""

    marker: str
    text: str


def instruction_html(instruction: str) -> str:
    def written(line: _Line) -> str:
        text = _CODE.sub(r"<code>\1</code>", html.escape(line.text, quote=False))
        return line.marker + text

    # Label Studio puts no space between <p> elements.
    return "<br><br>".join("<br>".join(map(written, lines)) for lines in _paragraphs(instruction))


def instruction_markdown(instruction: str) -> str:
    """For CVAT's guide. Each paragraph and each list item is one line."""
    blocks = []
    for first, *rest in _paragraphs(instruction):
        written = [line.marker + _escaped(line.text) for line in (first, *rest)]
        if rest and not first.marker:  # not every list may interrupt a paragraph
            blocks.append(written.pop(0))
        blocks.append("\n".join(written))
    return "\n\n".join(blocks) + "\n"


def _escaped(text: str) -> str:
    text = _CODE_OR_MARKUP.sub(lambda found: found[0] if found[1] else f"\\{found[0]}", text)
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", text)


def _paragraphs(instruction: str) -> list[list[_Line]]:
    text = "\n".join(instruction.strip().splitlines())
    return [_unwrapped(block.split("\n")) for block in re.split(r"\n\s*\n", text)]


def _unwrapped(lines: list[str]) -> list[_Line]:
    markers = [_MARKER.match(line) for line in lines]
    last_with = {_key(marker): row for row, marker in enumerate(markers) if marker}
    expected: set[tuple[str, int | None]] = set()
    flows: list[tuple[str, list[str]]] = []
    for row, (line, marker) in enumerate(zip(lines, markers, strict=True)):
        if marker:
            indent, number = key = _key(marker)
            following = (indent, None if number is None else number + 1)
            has_sequel = last_with.get(following, 0) > row
            after_stop = lines[row - 1].rstrip().endswith((":", ".", "!", "?"))
            # A list needs more than a marker: a break in the prose, or a second item.
            opens = after_stop or has_sequel if number in (None, 1) else after_stop and has_sequel
            if row == 0 or key in expected or opens:
                if number != 1:  # Markdown lets every item be "1."
                    expected.discard(key)
                expected |= {following, key} if number == 1 else {following}
                flows.append((marker[0], [line[marker.end() :].strip()]))
                continue
        if not flows:
            flows.append(("", []))
        flows[-1][1].append(line.strip())
    return [_Line(marker, " ".join(parts)) for marker, parts in flows]


def _key(marker: re.Match[str]) -> tuple[str, int | None]:
    """An item's indent, and its number if it has one."""
    return marker[1], int(marker[2]) if marker[2] else None
