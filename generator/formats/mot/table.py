"""MOT text as a table of numbers, however it was separated, titled or ordered."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import numpy as np

from generator.base.arrays import Floats, Ints
from generator.base.text import decoded
from generator.formats.mot.columns import COLUMNS, LAYOUT, find_columns, names_columns
from generator.formats.neighbours import in_rows
from generator.formats.reading import MAX_BOXES, Budget, Request

_LONGEST_LINE = 10_000
_QUOTED = re.compile(r'"([^"]*)"')
_QUOTED_COMMA = "\ue000"
_THOUSANDS = re.compile(r"-?[1-9]\d?,\d{3}")
_SAMPLE = 100
_NEAR_THE_CORNER = 50


class Table(NamedTuple):
    values: Floats
    """In the order of COLUMNS; the last three are −1 where the file has none."""
    lines: Ints
    classes: tuple[str, ...] = ()
    """The names of classes 1, 2 and so on, where the file spells them out."""
    notes: tuple[str, ...] = ()


class _Rows(NamedTuple):
    texts: list[str]
    lines: Ints
    separator: str | None
    grid: Floats | None
    """Every cell, if each is a number and no line is empty or of another length."""

    def cells(self, column: int) -> list[str]:
        cells = (text.split(self.separator)[column] for text in self.texts)
        return [cell.strip().replace(_QUOTED_COMMA, ",") for cell in cells]


def read_table(data: bytes, request: Request) -> Table:
    lines = _lines(data, request)
    if max(map(len, lines), default=0) > _LONGEST_LINE:
        for n in _filled(lines):
            if len(lines[n]) > _LONGEST_LINE:
                cause = f"over {_LONGEST_LINE:,} characters long; {LAYOUT}"
                raise request.error(cause, f"line {n + 1}")
    first = next((n for n in islice(_filled(lines), _SAMPLE) if _is_data(lines[n])), None)
    if first is None:
        filled = list(_filled(lines))
        last = lines[filled[-1]] if filled else ""
        if filled and not (_header([last], ",", 0) or _counts_columns(last)):
            raise request.error(f"not CVAT XML, Label Studio JSON or MOT text; {LAYOUT}")
        return Table(np.empty((0, len(COLUMNS))), np.empty(0, np.int64))

    separator = _separator(lines[first])
    count = len(lines[first].rstrip(",; \t").split(separator))
    rows = _rows(lines, first, separator)
    header = _header(lines[:first][-_SAMPLE:], separator, count)
    top = rows.texts[:_SAMPLE]
    sample = [[cell.strip() for cell in text.split(separator)[:count]] for text in top]
    if not names_columns(header) and (other := in_rows(sample)):
        raise request.error(other)
    columns, headed = find_columns(header, count, request, f"line {first + 1}")
    if rows.grid is None:
        _check_counts(rows, count, request)
    return _headed(rows, columns, request) if headed else _plain(rows, columns, count, request)


def _filled(lines: list[str]) -> Iterator[int]:
    return (n for n, line in enumerate(lines) if line.strip(",; \t")[:1] not in ("", "#"))


def _rows(lines: list[str], first: int, separator: str | None) -> _Rows:
    """Most files hold nothing but numbers, and are read without a look at each line."""
    texts = lines if separator == "," else [line.replace(",", ".") for line in lines]
    with suppress(ValueError):
        grid = np.loadtxt(texts[first:], delimiter=separator, comments=None, ndmin=2)
        if len(grid) == len(lines) - first:
            return _Rows(texts[first:], np.arange(first, len(lines)) + 1, separator, grid)
    filled = [n for n in _filled(lines) if n >= first]
    return _Rows([texts[n] for n in filled], np.array(filled) + 1, separator, None)


def _header(above: list[str], separator: str | None, count: int) -> list[str]:
    """The nearest line that names known columns, or else that has a word for each column."""
    nearest_first = [re.sub(r"^#+([\w ]*:)?", "", line) for line in reversed(above)]
    for line in nearest_first:
        for cells in (line.split(separator), line.split(_separator(line))):
            if names_columns(cells):
                return cells
    for line in nearest_first:
        cells = line.split(separator)
        words = sum(bool(cell.strip()) for cell in cells)
        # Between spaces, any sentence could pass for a header.
        if separator and len(cells) >= count >= 6 and count - words in (0, 1):
            return cells
    return []


def _headed(rows: _Rows, columns: dict[str, int], request: Request) -> Table:
    named, classes = {}, {}
    if "class" in columns and not any(map(_is_number, cells := rows.cells(columns["class"]))):
        classes = {name: n for n, name in enumerate(dict.fromkeys(filter(None, cells)), 1)}
        named["class"] = np.array([classes.get(cell, -1) for cell in cells], float)
        columns = {name: column for name, column in columns.items() if name != "class"}
    named |= _numbers(rows, columns, request)
    for axis, low, high, side in (
        ("x", "left", "right", "width"),
        ("y", "top", "bottom", "height"),
    ):
        if f"centre {axis}" in named:
            named[low] = named[f"centre {axis}"] - named[side] / 2
        elif axis in named:
            named[low] = named[axis]
        if high in named:
            named[side] = named[high] - named[low]
    return Table(_in_order(named), rows.lines, tuple(classes))


def _plain(rows: _Rows, columns: dict[str, int], count: int, request: Request) -> Table:
    """Past nine columns, those after the flag are a position in the world, or VisDrone's."""
    offset, notes = columns["frame"], []
    if count - offset < 10:
        named = _numbers(rows, columns, request)
    else:
        named = _numbers(rows, {name: columns[name] for name in COLUMNS[:7]}, request)
        if (classes := _whole_numbers(rows, offset + 7)) is not None and classes.max() > 0:
            levels = (_whole_numbers(rows, offset + column) for column in (8, 9))
            if all(level is not None and np.isin(level, (-1, 0, 1, 2)).all() for level in levels):
                named["class"] = classes
                notes.append("the eighth column was read as the class, as in VisDrone")
            else:
                notes.append(
                    "the eighth column was left out, as in MOT15; if it is the class, add a "
                    "header that names the columns"
                )
    near, far = ([named[x], named[y]] for x, y in (("left", "top"), ("width", "height")))
    # Few objects are always wider and taller than their distance from the picture's corner.
    if np.greater(far, near).all() and np.max(near, axis=1).min() > _NEAR_THE_CORNER:
        notes.append(
            "the fifth and sixth columns were read as width and height; if they are the far "
            "corner, add the header frame,id,x1,y1,x2,y2"
        )
    return Table(_in_order(named), rows.lines, notes=tuple(notes))


def _in_order(named: dict[str, Floats]) -> Floats:
    absent = np.full(len(named["frame"]), -1.0)
    return np.array([named.get(name, absent) for name in COLUMNS]).T


def _lines(data: bytes, request: Request) -> list[str]:
    text = decoded(data)
    if "\0" in text:
        raise request.error("not an annotation file, or text that must be saved again as UTF-8")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n", MAX_BOXES + 1)
    Budget(request).spend(len(lines) - 1)
    while lines and not lines[-1]:
        lines.pop()
    return [_unquoted(line) if '"' in line else line for line in lines] if '"' in text else lines


def _unquoted(line: str) -> str:
    """Between commas, a comma within quotes is a decimal mark or text, and separates nothing."""

    def cell(quoted: re.Match[str]) -> str:
        is_decimal = re.fullmatch(r"-?\d+,\d+", quoted[1]) and not _THOUSANDS.fullmatch(quoted[1])
        return quoted[1].replace(",", "." if is_decimal else _QUOTED_COMMA)

    if _separator(_QUOTED.sub("0", line)) == ",":
        line = _QUOTED.sub(cell, line)
    return line.replace('"', "")


def _check_counts(rows: _Rows, count: int, request: Request) -> None:
    """A stray separator would shift every value after it."""
    for line, text in zip(rows.lines, rows.texts, strict=True):
        if (found := len(text.rstrip(",; \t").split(rows.separator))) != count:
            counted = "1 value" if found == 1 else f"{found} values"
            cause = f"{counted}, but line {rows.lines[0]} has {count}; {LAYOUT}"
            raise request.error(cause, f"line {line}")


def _numbers(rows: _Rows, columns: dict[str, int], request: Request) -> dict[str, Floats]:
    if rows.grid is not None:
        return {name: rows.grid[:, column] for name, column in columns.items()}
    try:
        return dict(zip(columns, _load(rows, list(columns.values())).T, strict=True))
    except ValueError:
        for line, text in zip(rows.lines, rows.texts, strict=True):
            cells = text.split(rows.separator)
            for name, column in columns.items():
                if not _is_number(cell := cells[column].strip().replace(_QUOTED_COMMA, ",")):
                    cause = f"{name} is {cell!r:.40}; it must be a number"
                    raise request.error(cause, f"line {line}") from None
        raise request.error(f"some values are not plain numbers; {LAYOUT}") from None


def _whole_numbers(rows: _Rows, column: int) -> Floats | None:
    try:
        values = _load(rows, [column])[:, 0]
    except ValueError:
        return None
    return values if np.isfinite(values).all() and (values == np.trunc(values)).all() else None


def _load(rows: _Rows, columns: list[int]) -> Floats:
    if rows.grid is not None:
        return rows.grid[:, columns]
    return np.loadtxt(rows.texts, delimiter=rows.separator, usecols=columns, ndmin=2)


def _separator(line: str) -> str | None:
    """Beside any other separator, a comma is a decimal mark."""
    semicolons = line.strip("; \t").count(";")
    if semicolons >= 5 or (semicolons and line.count(",") < 5):  # fewer may be a label's own
        return ";"
    if line.strip().count("\t") >= 5 and ",\t" not in line:
        return "\t"
    if "," not in line or (len(line.split()) >= 6 and not re.search(r",\s|\s,", line)):
        return None
    return ","


def _is_number(cell: str) -> bool:
    try:
        float(cell)
    except ValueError:
        return False
    return cell.isascii() and "_" not in cell


def _words(line: str) -> list[str]:
    return re.split(r"[,;\s]+", line.strip(",; \t"))


def _counts_columns(line: str) -> bool:
    """The header that pandas writes over columns without names."""
    words = _words(line)
    return len(words) >= 6 and words == [str(number) for number in range(len(words))]


def _is_data(line: str) -> bool:
    """A damaged first row is data too, so that it is reported and not skipped as a title."""
    numeric = [_is_number(word) for word in _words(line)]
    return (sum(numeric) >= 6 or sum(numeric) > max(len(numeric) / 2, 1)) and not _counts_columns(
        line
    )
