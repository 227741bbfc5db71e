"""Split the text of a table into its header and its rows, however it was separated."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import filterfalse
from typing import Any

import numpy as np

from generator.base.arrays import Ints
from generator.base.text import decoded
from generator.formats.mot.columns import is_header
from generator.formats.neighbours import WHAT_IS_READ
from generator.formats.reading import MAX_BOXES, Request, check_size

_LONGEST_LINE = 10_000
_MOST_TITLES = 200
_SEPARATORS = ",;\t "
_THOUSANDS = re.compile(r"-?[1-9]\d?([.,])\d{3}")


class Cells:
    """The first row of numbers shows what separates the cells. Without one, `body` is empty."""

    def __init__(self, data: bytes, request: Request) -> None:
        self.request, lines = request, _lines(data, request)
        self.body: list[str] = []
        above: list[dict[str, list[str]]] = []  # the nearest first, split at each separator
        for number, line in enumerate(lines[:_MOST_TITLES]):
            bare = re.sub(r"^#+([\w ]*:)?", "", line)
            splits = {mark: _split(bare, mark) for mark in _SEPARATORS}
            mark = max(splits, key=lambda mark: sum(map(is_number, splits[mark])))
            if not _is_blank(line) and _is_data(row := splits[mark]):
                self.header, self.separator = _header(above, mark, len(row)), mark
                self.first_row, self.first_line, self.body = row, number + 1, lines[number:]
                return
            above.insert(0, splits)
        last = next(filterfalse(_is_blank, reversed(lines)), None)
        if last and not any(is_header(_split(last, mark)) for mark in _SEPARATORS):
            raise request.error(f"holds no rows of numbers; {WHAT_IS_READ}")

    def read(self, columns: dict[str, int]) -> tuple[Any, Ints]:
        """A record of these columns for each row, and its line. Only the class may be text."""
        texts, lines = self.body, self.first_line + np.arange(len(self.body))
        if "" in texts:
            texts, lines = list(filter(None, texts)), lines[list(map(bool, texts))]
        if self.separator != "," and not re.search(r"\.|,\D", "\n".join(texts)):
            texts = [text.replace(",", ".") for text in texts]
        fields = [(f"_{n}", "U1") for n in range(len(self.first_row))]
        with suppress(ValueError, IndexError):  # a regular table is read in one call
            for name, n in columns.items():
                is_word = name == "class" and not is_number(self.first_row[n])
                fields[n] = name, "O" if is_word else "d"
            mark = self.separator.strip(" ") or None
            return np.loadtxt(texts, fields, None, mark, quotechar='"').reshape(len(texts)), lines
        fields = [("line", "q"), *((name, "O" if name == "class" else "d") for name in columns)]
        rows = np.fromiter(self._records(columns), fields)
        return rows, rows["line"]

    def _records(self, columns: dict[str, int]) -> Iterator[tuple[object, ...]]:
        texts = (_ready(line, self.separator) for line in self.body)
        reader = csv.reader(texts, delimiter=self.separator, skipinitialspace=True, strict=True)
        count, line = len(self.first_row), self.first_line
        has_commas = any(re.search(r"\d,\d", text) for text in self.body)
        thousands = "," if self.separator == "," else "." if has_commas else None
        most = max(count, len(self.request.columns or self.header))
        try:
            for row in reader:
                if not _is_blank("".join(row)):
                    if len(row) < count or "".join(row[most:]).strip():  # values would shift
                        raise ValueError(f"{len(row)} values, but the first row has {count}")
                    row += [""] * most
                    yield line, *(_value(n, row[c].strip(), thousands) for n, c in columns.items())
                line = self.first_line + reader.line_num
        except (csv.Error, ValueError) as error:
            raise self.request.error(str(error), f"line {line}") from None


def _value(name: str, cell: str, thousands: str | None) -> float | str:
    if name == "class" or (not cell and name in ("flag", "visibility")):
        return cell if name == "class" else -1
    if not is_number(cell) or ((found := _THOUSANDS.fullmatch(cell)) and found[1] == thousands):
        raise ValueError(f"{name} is {cell!r:.40}; it must be a number")
    return float(cell.replace(",", "."))


def is_number(cell: str) -> bool:
    """A comma within a cell is a decimal mark."""
    return bool(re.fullmatch(r"(?i)[-+]?((\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?|nan|inf)", cell))


def _lines(data: bytes, request: Request) -> list[str]:
    text = decoded(data, request.name).replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise request.error(f"not UTF-8 or UTF-16 text; {WHAT_IS_READ}")
    if '"' in text:  # a spreadsheet that took each row for one cell quotes the whole of it
        text = re.sub(r'(?m)^"([^"\n]*)"$', r"\1", text)
    lines = text.rstrip("\n").split("\n", MAX_BOXES)
    check_size(request, len(lines))
    if len(longest := max(lines, key=len)) > _LONGEST_LINE:
        place = f"line {lines.index(longest) + 1}"
        raise request.error(f"longer than the limit of {_LONGEST_LINE:,} characters", place)
    return lines


def _header(above: list[dict[str, list[str]]], separator: str, count: int) -> list[str]:
    """The nearest line that names known columns, or else that has a cell for each column."""
    named = (cells for each in above for cells in (each[separator], *each.values()))
    # Between spaces, any sentence could pass for a header.
    others = (each[separator] for each in above if separator != " ")
    return next(filter(is_header, named), None) or next((o for o in others if len(o) == count), [])


def _split(line: str, separator: str) -> list[str]:
    """Without the empty cells at its end."""
    cells = next(csv.reader([_ready(line, separator)], delimiter=separator, skipinitialspace=True))
    cells = [cell.strip() for cell in cells]
    return cells[: max((n for n, cell in enumerate(cells, 1) if cell), default=0)]


def _ready(line: str, separator: str) -> str:
    """The csv module takes neither comments nor tabs among spaces, and needs each line's end."""
    return "" if line[:1] == "#" else " ".join(line.split()) if separator == " " else line + "\n"


def _is_blank(line: str) -> bool:
    return line.lstrip(_SEPARATORS + '"')[:1] in ("", "#") or line.startswith("```")


def _is_data(cells: list[str]) -> bool:
    """A damaged first row is data too, so that it is reported and not skipped as a title."""
    numbers = sum(map(is_number, cells))
    return (numbers >= 5 or numbers > len(cells) / 2 >= 1) and not is_header(cells)
