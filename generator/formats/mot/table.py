"""MOT text as a table of numbers, however it was separated, titled or ordered."""

import re
from typing import NamedTuple

import numpy as np

from generator.base.arrays import Floats
from generator.formats.reading import Budget, Request

COLUMNS = ("frame", "id", "left", "top", "width", "height", "flag", "class", "visibility")
_HEADINGS = {
    "frame": "frame frameid framenumber frameno framenum frameindex frameidx",
    "id": "trackid objectid targetid identity identitynumber track id",
    "left": "bbleft bboxleft left xtl xmin x1 x",
    "top": "bbtop bboxtop top ytl ymin y1 y",
    "width": "bbwidth bboxwidth width w",
    "height": "bbheight bboxheight height h",
    "flag": "flag conf confidence score notignored mark active consider",
    "class": "class classid cls category categoryid label",
    "visibility": "visibility vis visibilityratio",
    "right": "right xbr xmax x2",
    "bottom": "bottom ybr ymax y2",
    "centre": "cx xc xcenter centerx xcentre centrex",
}
_LAYOUT = "MOT rows are frame, id, left, top, width, height, ..."
_LONGEST_LINE = 10_000


class Table(NamedTuple):
    values: Floats
    """In the order of COLUMNS; the last three are −1 where the file has none."""
    lines: list[int]


def read_table(data: bytes, request: Request) -> Table:
    if b"\0" in data:
        raise request.error("not an annotation file, or text that must be saved again as UTF-8")
    Budget(request).spend(data.count(b"\n"))
    lines = data.decode("utf-8-sig", "replace").replace('"', "").splitlines()
    filled = [n for n, line in enumerate(lines) if line.strip(",; \t")[:1] not in ("", "#")]
    if long := next((n + 1 for n in filled if len(lines[n]) > _LONGEST_LINE), None):
        raise request.error(f"over {_LONGEST_LINE:,} characters long; {_LAYOUT}", f"line {long}")
    first = next((n for n in filled[:100] if _is_data(lines[n])), None)
    if first is None:
        if filled and len(_headings(_split(lines[filled[-1]])[1])) < 4:
            raise request.error(f"not CVAT XML, Label Studio JSON or MOT text; {_LAYOUT}")
        return Table(np.empty((0, len(COLUMNS))), [])

    separator, cells = _split(lines[first])
    while not cells[-1].strip():
        cells.pop()
    above = (line.lstrip("#").split(separator) for line in reversed(lines[:first]))
    header = next((names for names in map(_headings, above) if len(names) >= 3), {})
    columns = _columns(header, len(cells), request, f"line {first + 1}")
    numbers = [n + 1 for n in filled if n >= first]
    rows = [lines[n - 1] if separator == "," else lines[n - 1].replace(",", ".") for n in numbers]
    for line, row in zip(numbers, rows, strict=True):
        # A stray separator would shift every value after it.
        if (count := len(row.rstrip(",; \t").split(separator))) != len(cells):
            counted = "1 value" if count == 1 else f"{count} values"
            cause = f"{counted}, but line {first + 1} has {len(cells)}; {_LAYOUT}"
            raise request.error(cause, f"line {line}")
    try:
        found = np.loadtxt(rows, delimiter=separator, usecols=list(columns.values()), ndmin=2)
    except ValueError:
        for line, row in zip(numbers, rows, strict=True):
            cells = row.split(separator)
            for name, column in columns.items():
                if not _is_number(cell := "".join(cells[column : column + 1]).strip()):
                    cause = f"{name} is {cell!r:.40}; it must be a number"
                    raise request.error(cause, f"line {line}") from None
        raise request.error(f"some values are not plain numbers; {_LAYOUT}") from None

    named = dict(zip(columns, found.T, strict=True))
    if "width" not in named:
        named |= {"width": named["right"] - named["left"], "height": named["bottom"] - named["top"]}
    absent = np.full(len(found), -1.0)
    return Table(np.column_stack([named.get(name, absent) for name in COLUMNS]), numbers)


def _split(line: str) -> tuple[str | None, list[str]]:
    """Beside any other separator, a comma is a decimal mark."""
    if ";" in line.strip("; \t"):
        return ";", line.split(";")
    if line.strip().count("\t") >= 5 and ",\t" not in line:
        return "\t", line.split("\t")
    if "," not in line or (len(line.split()) >= 6 and not re.search(r",\s|\s,", line)):
        return None, line.split()
    return ",", line.split(",")


def _is_number(cell: str) -> bool:
    try:
        float(cell)
    except ValueError:
        return False
    return cell.isascii() and "_" not in cell


def _is_data(line: str) -> bool:
    """A damaged first row is data too, so that it is reported and not skipped as a title."""
    numeric = [_is_number(cell) for cell in re.split(r"[,;\s]+", line.strip(",; \t"))]
    return sum(numeric) > max(len(numeric) / 2, 1)


def _headings(cells: list[str]) -> dict[str, int]:
    names = [re.sub(r"\(.*\)|[^a-z0-9]", "", cell.lower()) for cell in cells[:100]]
    found = {}
    for column, spellings in _HEADINGS.items():
        if spelling := next((word for word in spellings.split() if word in names), None):
            found[column] = names.index(spelling)
    return found


def _columns(header: dict[str, int], count: int, request: Request, place: str) -> dict[str, int]:
    """Where each value is, by the header if there is one and else by position."""
    if count < 6:
        raise request.error(f"only {count} values; {_LAYOUT}", place)
    for sides in (("width", "height"), ("right", "bottom")):
        if all(name in header for name in (*COLUMNS[:4], *sides)) and "centre" not in header:
            optional = (name for name in COLUMNS[6:] if header.get(name, count) < count)
            return {name: header[name] for name in (*COLUMNS[:4], *sides, *optional)}
    usual = {name: position for position, name in enumerate(COLUMNS)}
    if any(usual.get(name) != column for name, column in header.items() if column < 6):
        raise request.error(f"the header names other columns than MOT's; {_LAYOUT}")
    # In MOT15's ten columns, the last three are a position in the world.
    return {name: usual[name] for name in COLUMNS[: count if count < 10 else 7]}
