"""A table of boxes in MOT's terms. Its columns are as named, and without names they are MOT's."""

import re
from typing import NamedTuple, NoReturn

import numpy as np

from generator.base.arrays import Floats, Ints
from generator.formats.mot.cells import Cells, is_number
from generator.formats.mot.columns import COLUMNS, corner_and_size, find_columns, unclear
from generator.formats.neighbours import in_row
from generator.formats.reading import Request

# What pandas, R, Excel and PowerShell call columns that have no name.
_NO_NAME = re.compile(r"(v|x|h|col|column|field|var|unnamed)?\W*\d*", re.IGNORECASE)
_MOT = (*COLUMNS, "tenth value")


class Table(NamedTuple):
    columns: dict[str, Floats]
    """By the names in COLUMNS, of which the last three may be missing."""
    lines: Ints
    classes: tuple[str, ...] = ()
    """The names of classes 1, 2 and so on, where the file spells them out."""
    is_named: bool = False


def read_table(data: bytes, request: Request) -> Table:
    if not (cells := Cells(data, request)).body:
        return Table({}, np.empty(0, np.int64))
    if not request.columns and all(map(_NO_NAME.fullmatch, cells.header)):
        return _as_mot(cells, request)
    count, names = len(cells.first_row), request.columns or cells.header
    if not request.columns and len(names) == count - 1:  # R then writes each row's name first
        raise unclear(request, f"the rows have {count} values, under {len(names)} headings")
    table = _read(cells, find_columns(names, request))
    box = corner_and_size(table.columns, request, lambda row: f"line {table.lines[row]}")
    table.columns.update(zip(COLUMNS[2:6], box, strict=True))
    return table._replace(is_named=True)


def _as_mot(cells: Cells, request: Request) -> Table:
    skipped = int(cells.header[:1] == [""])  # a data frame's row numbers
    row = cells.first_row[skipped:]

    def refuse(cause: str) -> NoReturn:
        cause = f"line {cells.first_line}: {cause}, so these are not MOT's rows"
        other = in_row(row, request.option_prefix)
        raise request.error(f"{cause}; {other}") if other else unclear(request, cause)

    if not 6 <= len(row) <= len(_MOT):
        refuse(f"it has {len(row)} values")
    for name, cell in zip(_MOT, row, strict=False):
        if cell and (not is_number(cell) or (name == "id" and float(cell.replace(",", ".")) % 1)):
            refuse(f"{name} is {cell!r:.40}")
    table = _read(cells, {name: skipped + n for n, name in enumerate(_MOT[: len(row)])})
    named = table.columns
    if len(row) == 8:
        a, b, c, d = np.reshape(list(named.values()), (4, 2, -1))
        # The diagonals of a box halve one another.
        if (np.hypot(*(a + c - b - d)) < np.hypot(*(a - c)) / 4).all() and named["flag"].max() > 1:
            refuse("each row holds the four corners of a box")
        if named["width"].max() <= 1 < named["height"].max():
            refuse("no box is wider than a pixel")
    elif len(row) == 9:
        # Whole numbers after a confidence are a count, such as boxmot's of its detections.
        ninth = named["visibility"]
        if (ninth > 1).any() or ((named["flag"] % 1).any() and not (ninth % 1).any()):
            del named["visibility"]
    # MOT15 ends in a position in the world, and VisDrone in a class and two small codes.
    elif len(row) == 10 and not np.isin([named.pop(n) for n in _MOT[8:]], (-1, 0, 1, 2)).all():
        del named["class"]
    return table


def _read(cells: Cells, columns: dict[str, int]) -> Table:
    rows, lines = cells.read(columns)
    named = {name: rows[name] for name in columns}
    if "class" not in named or named["class"].dtype != object:
        return Table(named, lines)
    words = [word for word in dict.fromkeys(map(str.strip, rows["class"])) if word]
    are_numbers = all(map(is_number, words))
    codes = {w: float(w.replace(",", ".")) if are_numbers else n for n, w in enumerate(words, 1)}
    named["class"] = np.array([codes.get(word.strip(), -1) for word in rows["class"]], float)
    return Table(named, lines, () if are_numbers else tuple(words))
