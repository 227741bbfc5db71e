"""A table of text, for a terminal, a Markdown file or a notebook. Its cells always stay text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from generator.base.text import printable

_MARKDOWN = r"[\\`*<>&|~$!]|(?<![^\W_])_|_(?![^\W_])|\](?=[(\[:])|(?<=\w):(?=//)|(?<=www)\."
_ROOM_IN_A_FILE = 1000


@dataclass(frozen=True)
class TextTable:
    """The first column names each row, and the others hold figures unless it `is_prose`."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    is_prose: bool = False

    def print(self) -> None:
        from rich.console import Console
        from rich.table import Table

        console = Console(markup=False, emoji=False, highlight=False)
        if not (console.is_terminal or self.is_prose):
            console.width = _ROOM_IN_A_FILE
        table = Table(box=None, pad_edge=False, show_header=any(self.header))
        for place, name in enumerate(self.header):
            is_figure = place > 0 and not self.is_prose
            side = "right" if is_figure else "left"
            table.add_column(printable(name), justify=side, overflow="fold")  # type: ignore[arg-type]
        for row in self.rows:
            table.add_row(*map(printable, row))
        if self.title:
            console.print(printable(self.title), style="bold", soft_wrap=True)
        console.print(table)
        for note in self.notes:
            console.print(printable(note), style="dim", soft_wrap=True)

    def markdown(self) -> str:
        header, *rows = (list(map(markdown_text, row)) for row in [self.header, *self.rows])
        rule = ["---", *["---:"] * (len(header) - 1)]
        lines = (f"| {' | '.join(row)} |" for row in [header, rule, *rows])
        return "\n\n".join([f"## {self.title}", "\n".join(lines), *map(markdown_text, self.notes)])

    def html(self) -> str:
        head = "".join(f"<th>{escape(name)}</th>" for name in self.header)
        body = "".join(
            f"<tr><th>{escape(name)}</th>{''.join(f'<td>{escape(c)}</td>' for c in cells)}</tr>"
            for name, *cells in self.rows
        )
        return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def markdown_text(text: str) -> str:
    """An underscore within a word, and a bracket before a figure, mean nothing to Markdown."""
    return re.sub(_MARKDOWN, r"\\\g<0>", printable(text))
