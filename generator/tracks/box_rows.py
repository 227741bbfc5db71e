"""Boxes that come as a program's arrays: checked as a file's are, and sorted into tracks."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from generator.base.arrays import Floats, Ints
from generator.base.errors import InputError, suggest

MAX_FRAMES = 10_000_000
MAX_COORDINATE = 10_000_000
NO_ID = -1

Layout = Literal["xyxy", "xywh", "cxcywh"]
"""Two corners; the top-left corner and the size; or the centre and the size."""
Place = Callable[[int], str]
"""Words a row's place, for a message."""


class Grouped(NamedTuple):
    ids: list[str]
    rows: list[Ints]
    """Of each track, by frame."""
    notes: tuple[str, ...]


def glimpse(value: object) -> str:
    """The start of it, on one line, for a message."""
    return " ".join(repr(value)[:200].split())[:60]


def numbers(values: ArrayLike, name: str, rows: int | None = None, width: int = 0) -> Floats:
    """A copy, with a number for each row, or with `width` numbers."""
    try:
        if np.asarray(values).dtype.kind in "USMmc":
            raise TypeError
        found = np.array(values, np.float64)
    except (TypeError, ValueError, OverflowError, RuntimeError):
        raise InputError(f"{name} must be an array of numbers, not {glimpse(values)}") from None
    if isinstance(values, np.ma.MaskedArray):  # numpy would hand over what lies under the mask
        found[values.mask] = np.nan
    row = (width,) if width else ()
    if not found.size and found.ndim and not len(found):
        found = found.reshape(0, *row)
    if not found.ndim or found.shape[1:] != row or rows not in (None, len(found)):
        wanted = str(("n" if rows is None else rows, *row)).replace("'", "")
        raise InputError(f"{name} must have the shape {wanted}, not {found.shape}")
    return found


def frame_numbers(values: ArrayLike, place: Place) -> Ints:
    frames = numbers(values, "frames")
    if (faulty := ~((frames >= 0) & (frames < MAX_FRAMES) & (frames == np.trunc(frames)))).any():
        row = int(faulty.argmax())
        cause = f"it must be a whole number from 0 to {MAX_FRAMES - 1:,}"
        raise InputError(f"{place(row)}: frame is {frames[row]:.12g}; {cause}")
    return frames.astype(np.int64)


def names(values: ArrayLike, name: str, rows: int) -> NDArray[np.str_]:
    """Whole numbers or words, as text. An id that came in an array of floats is 7, not 7.0."""
    try:
        found: NDArray[Any] = np.asarray(
            values.tolist() if isinstance(values, np.ma.MaskedArray) else values
        )
    except (TypeError, ValueError, RuntimeError):
        raise InputError(f"{name} must be whole numbers or words, not {glimpse(values)}") from None
    if found.shape != (rows,):
        raise InputError(f"{name} must have the shape ({rows},), not {found.shape}")
    if found.dtype.kind in "iuU":
        return found.astype(str)
    items = found.tolist()
    for row, item in enumerate(items):
        if isinstance(item, float | np.floating) and item.is_integer():
            items[row] = int(item)
        elif isinstance(item, bool) or not isinstance(item, str | int | np.integer):
            raise InputError(f"row {row}: {name} must be whole numbers or words, not {item!r:.40}")
    return np.array(list(map(str, items)), str)


def corners(boxes: Floats, layout: Layout) -> Floats:
    """Left, top, right and bottom."""
    if layout not in get_args(Layout):
        raise InputError(f"layout cannot be {layout!r:.40}; {suggest(layout, get_args(Layout))}")
    if layout == "xyxy":
        return boxes
    with np.errstate(invalid="ignore"):
        near = boxes[:, :2] - (boxes[:, 2:] / 2 if layout == "cxcywh" else 0)
        return np.hstack([near, near + boxes[:, 2:]])


def unusable_box(boxes: Floats) -> tuple[int, str] | None:
    """The first row that is not finite or lies absurdly far out, and which of the two."""
    if np.abs(boxes).max(initial=0) <= MAX_COORDINATE:
        return None
    if (faulty := ~np.isfinite(boxes).all(axis=1)).any():
        return int(faulty.argmax()), "a coordinate is NaN or infinite"
    row = int((np.abs(boxes) > MAX_COORDINATE).any(axis=1).argmax())
    return row, f"a coordinate is beyond the limit of {MAX_COORDINATE:,}"


def sound_boxes(boxes: Floats, place: Place) -> tuple[Floats, tuple[str, ...]]:
    """The boxes, and a note on any of negative size, which are made empty.

    A tracker's filter now and then shrinks a lost box through zero, so only a majority is refused.
    """
    if fault := unusable_box(boxes):
        raise InputError(f"{place(fault[0])}: {fault[1]}; correct or remove that box")
    left, top, right, bottom = boxes.T
    negative = np.flatnonzero((right < left) | (bottom < top))
    if not len(negative):
        return boxes, ()
    if len(negative) > len(boxes) / 2:
        cause = "the box has a negative width or height, as most have; is the layout right?"
        raise InputError(f"{place(negative[0])}: {cause}")
    note = (
        f"boxes of negative width or height, the first at {place(negative[0])}, count but "
        f"overlap nothing, as in TrackEval ({len(negative)})"
    )
    return np.hstack([boxes[:, :2], np.maximum(boxes[:, :2], boxes[:, 2:])]), (note,)


def by_track(frames: Ints, ids: NDArray[np.str_]) -> Grouped:
    """Numbered tracks come in the order of their numbers, as they would from a MOT file."""
    keys = np.unique(ids, return_inverse=True)[1]
    order = np.lexsort((frames, keys, np.strings.str_len(ids)))
    loose = ids[order] == str(NO_ID)
    same_track = (np.diff(keys[order]) == 0) & ~loose[1:]
    if len(twice := np.flatnonzero(same_track & (np.diff(frames[order]) == 0))):
        first, second = order[twice[0] : twice[0] + 2]
        cause = f"id {ids[first]} is on frame {frames[first]} twice; give each object its own id"
        raise InputError(f"rows {first} and {second}: {cause}")
    groups = np.split(order, np.flatnonzero(~same_track) + 1) if len(order) else []
    found = [(str(ids[rows[0]]), rows[0]) for rows in groups]
    note = f"each box with id -1 is a track of its own ({loose.sum()})"
    return Grouped(
        [f"{id} (row {row})" if id == str(NO_ID) else id for id, row in found],
        groups,
        (note,) if loose.any() else (),
    )
