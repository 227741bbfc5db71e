"""Which column of a table holds what: by its header if it has one, and else as MOT orders them."""

import re

from generator.formats.reading import Request

COLUMNS = ("frame", "id", "left", "top", "width", "height", "flag", "class", "visibility")
LAYOUT = "MOT rows are frame, id, left, top, width, height, ..."
BOXES = (
    ("left", "top", "width", "height"),
    ("left", "top", "right", "bottom"),
    ("centre x", "centre y", "width", "height"),
    ("x", "y", "width", "height"),
    ("x", "y", "right", "bottom"),
)
"""The ways to give a box. Of several, the first counts; a bare x and y are the top-left corner."""

_CENTRE = "c{0} {0}c {0}center center{0} {0}centre centre{0} {0}centroid centroid{0} {0}mid mid{0}"
_SPELLINGS = {
    "frame": "frame frameid framenumber frameno framenum framenr frameindex frameidx",
    "id": "trackid trackerid trackingid objectid objid targetid identity identitynumber track id",
    "left": "left xtl tlx xmin minx x1 xleft leftx topleftx l",
    "top": "top ytl tly ymin miny y1 ytop topy toplefty t",
    "right": "right xbr brx xmax maxx x2 xright rightx bottomrightx r",
    "bottom": "bottom ybr bry ymax maxy y2 ybottom bottomy bottomrighty b",
    "centre x": _CENTRE.format("x"),
    "centre y": _CENTRE.format("y"),
    "x": "x",
    "y": "y",
    "width": "width w",
    "height": "height h",
    "flag": "flag conf confidence score notignored mark active consider",
    "class": "class classid cls clsid category categoryid objectcategory label classname type",
    "visibility": "visibility vis visibilityratio",
}
# What pandas, R, Excel and PowerShell call columns that have no name.
_NO_NAME = re.compile(r"(v|x|h|col|column|field|var|unnamed)?\d*")


def find_columns(
    header: list[str], count: int, request: Request, place: str
) -> tuple[dict[str, int], bool]:
    """The position of each value, and whether the header said so."""
    if all(_NO_NAME.fullmatch(name) for name in _names(header)) or _are_letters(header):
        index = int(bool(header) and not header[0].strip())  # a data frame's row numbers
        if count - index < 6:
            raise request.error(f"only {count - index} values; {LAYOUT}", place)
        return {name: index + n for n, name in enumerate(COLUMNS[: count - index])}, False

    found = {name: column for name, column in _headings(header).items() if column < count}
    box = next((box for box in BOXES if all(name in found for name in box)), ())
    for column, name in enumerate(COLUMNS[:2]):
        if column not in found.values() and _names(header)[column]:
            found.setdefault(name, column)
    if not (box and "frame" in found and "id" in found) or "x3" in _names(header):
        listed = ", ".join(cell.strip() for cell in header)
        raise request.error(
            f"the header names other columns than MOT's ({listed:.200}); name them frame, id, and "
            "either left, top, width, height, or x1, y1, x2, y2, or cx, cy, width, height"
        )
    return {name: found[name] for name in (*COLUMNS[:2], *box, *COLUMNS[6:]) if name in found}, True


def names_columns(cells: list[str]) -> bool:
    return len(_headings(cells)) >= 3


def _names(cells: list[str]) -> list[str]:
    plain = (re.sub(r"\(.*\)|\[.*\]|[\W_]", "", cell.lower()) for cell in cells[:100])
    names = [re.sub(r"^(boundingbox|bbox|bb|box|rect)|(px|pixels?)$", "", name) for name in plain]
    if "x0" in names and "y0" in names:
        shifted = {"x0": "x1", "y0": "y1", "x1": "x2", "y1": "y2", "x2": "x3"}
        return [shifted.get(name, name) for name in names]
    return names


def _headings(cells: list[str]) -> dict[str, int]:
    names, found = _names(cells), {}
    for column, spellings in _SPELLINGS.items():
        if spelling := next((word for word in spellings.split() if word in names), None):
            found[column] = names.index(spelling)
    return found


def _are_letters(cells: list[str]) -> bool:
    return "".join(_names(cells)).startswith("abcdef")
