"""What the names in a header, in `--columns` or on a data frame mean."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from generator.base.arrays import Floats
from generator.base.errors import InputError, suggest
from generator.formats.reading import Request
from generator.tracks.box_rows import Place

COLUMNS = ("frame", "id", "left", "top", "width", "height", "flag", "class", "visibility")

_AXES = (("left", "width", "right", "centre x"), ("top", "height", "bottom", "centre y"))
_CENTRE = "c{0} {0}c {0}center center{0} {0}centre centre{0} {0}centroid centroid{0} {0}mid mid{0}"
# Spellings after a bar are vaguer, and count only in a header that has none of those before it.
_SPELLINGS = {
    "frame": "frame frameid framenumber frameno framenum framenr frameindex frameidx | image",
    "id": "trackid trackerid trackingid identity identitynumber"
    " | objectid objid targetid personid vehicleid instanceid | track | id",
    "left": "left xtl tlx xmin minx x1 xleft leftx topleftx",
    "top": "top ytl tly ymin miny y1 ytop topy toplefty",
    "right": "right xbr brx xmax maxx x2 xright rightx bottomrightx",
    "bottom": "bottom ybr bry ymax maxy y2 ybottom bottomy bottomrighty",
    "centre x": _CENTRE.format("x"),
    "centre y": _CENTRE.format("y"),
    "x": "x",
    "y": "y",
    "width": "width w",
    "height": "height h",
    "flag": "flag notignored | conf confidence | score | mark active consider",
    "class": "classname categoryname labelname | label | class category objectcategory"
    " | classid cls clsid categoryid | type",
    "visibility": "visibility vis visibilityratio",
    "outside": "outside lost",
    "rotation": "rotation angle theta | x3",
}
_KNOWN = set(" ".join(_SPELLINGS.values()).split()) - {"|"}
# Short names that have a meaning only beside the first two of their set.
_SETS = (
    {"x0": "x1", "y0": "y1", "x1": "x2", "y1": "y2", "x2": "x3"},
    {"l": "left", "t": "top", "r": "right", "b": "bottom"},
)
_ROUNDING = 1.5  # pixels by which two statements of a box may differ


def is_header(cells: Sequence[str]) -> bool:
    """Whether the cells name more columns than a sentence might, or count them as pandas does."""
    words = [cell for cell in cells if cell]
    counts = len(words) >= 6 and words == [str(number) for number in range(len(words))]
    return counts or len(_KNOWN.intersection(_plain(cells))) >= max(3, len(words) / 2.5)


def find_columns(header: Sequence[str], request: Request) -> dict[str, int]:
    """The position of each value, by the request's `columns` or else by this header."""
    header = request.columns or header
    names, found = _plain(header), {}
    for given, name in zip(request.columns or (), names, strict=False):
        if given != "-" and name not in _KNOWN:
            cause = f"'{given:.40}' names no column that is read, and - skips one"
            raise request.error(f"{cause}; {suggest(name, {*COLUMNS, 'x1', 'y1', 'x2', 'y2'})}")
    for meaning, spellings in _SPELLINGS.items():
        ranks = (rank.split() for rank in spellings.split("|"))
        matches = ([n for n, name in enumerate(names) if name in rank] for rank in ranks)
        first, *others = next(filter(None, matches), [-1])
        if others:
            both = f"'{header[first]:.40}' and '{header[others[0]]:.40}'"
            raise unclear(request, f"the columns {both} may each be the {meaning}")
        if first >= 0:
            found[meaning] = first

    listed = f"the columns are {', '.join(header):.200}"
    if "rotation" in found:
        raise unclear(request, f"{listed}, but rotated boxes are not read from a table")
    for (near, side, far, centre), bare in zip(_AXES, "xy", strict=True):
        # Beside a corner or a centre, a bare x and y are a position in the world.
        if (column := found.pop(bare, None)) is not None and centre not in found:
            found.setdefault(near, column)
        if not any({*pair} <= {*found} for pair in ((near, side), (near, far), (centre, side))):
            raise unclear(request, f"{listed}, which give no box")
    for needed in ("frame", "id"):
        if needed not in found:
            raise unclear(request, f"{listed}, of which none is the {needed}")
    return found


def corner_and_size(named: Mapping[str, Floats], request: Request, place: Place) -> list[Floats]:
    """Left, top, width and height. Columns that state a box twice must agree."""
    found = []
    for near, side, far, centre in _AXES:
        size = named[side] if side in named else named[far] - named[near]
        start = named[near] if near in named else named[centre] - size / 2
        for name, expected in ((far, start + size), (centre, start + size / 2)):
            if name in named and (apart := np.abs(named[name] - expected) > _ROUNDING).any():
                row = int(apart.argmax())
                given = (
                    f"{n} is {named[n][row]:g}" for n in (near, side, far, centre) if n in named
                )
                raise unclear(request, f"the columns disagree: {', '.join(given)}", place(row))
        found.append((start, size))
    return [column for pair in zip(*found, strict=True) for column in pair]


def unclear(request: Request, cause: str, place: str = "") -> InputError:
    """A refusal that naming the columns would settle."""
    example = f"{request.option_prefix}columns frame,-,id,left,top,width,height"
    advice = f"say what each column holds, as in {example}; x1,y1,x2,y2 are corners"
    return request.error(f"{cause}; {advice}", place)


def _plain(cells: Sequence[str]) -> list[str]:
    """Without capitals, punctuation, units or a prefix such as bbox_."""
    words = (re.sub(r"\(.*\)|\[.*\]|[\W_]", "", cell[:100].lower()) for cell in cells)
    names = [re.sub(r"^(boundingbox|bbox|bb|box|rect)|(px|pixels?)$", "", word) for word in words]
    for meanings in _SETS:
        if set(list(meanings)[:2]) <= set(names):
            names = [meanings.get(name, name) for name in names]
    return names
