"""What the readers share: their input, their limits and their checks."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from generator.base.arrays import Floats, Ints
from generator.base.errors import InputError
from generator.tracks.box_rows import MAX_COORDINATE, Place, unusable_box
from generator.tracks.box_rows import MAX_FRAMES as MAX_FRAMES
from generator.tracks.track import Annotation

MAX_BYTES = 1_000_000_000
MAX_BOXES = 10_000_000
MAX_ATTRIBUTES = 200
MAX_ATTRIBUTE_VALUES = 100_000_000
MAX_XML_DEPTH = 32

T = TypeVar("T")


class MissingSizeError(InputError):
    """The file could be read if the picture size were known."""


@dataclass(frozen=True)
class Request:
    """A file's name for messages, what the caller knows of the clip, and which part to read."""

    name: str
    size: tuple[int, int] | None = None
    frames: int | None = None
    fps: float | None = None
    task: str | int | None = None
    annotation: str | int | None = None
    option_prefix: str = "--"
    """How the options that concern this one file begin."""
    zero_based: bool = False
    """A table of boxes counts its frames from 0."""
    columns: Sequence[str] | None = None
    """What each column of a table of boxes holds. One text is split at its commas."""
    must_fit: bool = False
    """The file is of no use unless it is of this clip."""

    def __post_init__(self) -> None:
        if self.size is not None:
            sides = list(self.size) if np.iterable(self.size) else []
            if len(sides) != 2 or not all(_is_within(side, MAX_COORDINATE) for side in sides):
                raise InputError(f"size must be a width and a height above 0, not {self.size}")
            object.__setattr__(self, "size", tuple(np.array(sides).tolist()))
        if self.frames is not None:
            if not _is_within(self.frames, MAX_FRAMES) or self.frames % 1:
                raise InputError(f"frames must be from 1 to {MAX_FRAMES:,}, not {self.frames!r}")
            object.__setattr__(self, "frames", int(self.frames))
        if self.fps is not None:
            if not _is_within(self.fps, sys.float_info.max):
                raise InputError(f"fps must be a number above 0, not {self.fps!r}")
            object.__setattr__(self, "fps", np.array(self.fps).item())
        if self.columns is not None:
            names = self.columns.split(",") if isinstance(self.columns, str) else self.columns
            if not (np.iterable(names) and (names := [str(name).strip() for name in names])):
                raise InputError(f"columns must be a list of names, not {self.columns!r:.60}")
            object.__setattr__(self, "columns", tuple(name or "-" for name in names))

    def error(self, cause: str, place: str = "") -> InputError:
        return InputError(f"{self.name}: {place}: {cause}" if place else f"{self.name}: {cause}")

    @contextmanager
    def naming(self, place: str = "") -> Iterator[None]:
        """Put the file's name and this place before the message of any refusal."""
        try:
            yield
        except InputError as error:
            raise self.error(str(error), place) from None

    def check_near_clip(self, frame: int, place: str) -> None:
        """Refuse a box far past the clip, before the frames that lead to it are built.

        One a little past it is read, so that a review can show what was sent.
        """
        if self.must_fit and self.frames and frame > 4 * self.frames + 1000:
            cause = f"it has a box on frame {frame}, and the clip ends at {self.frames - 1}"
            raise self.error(f"an export of another clip: {cause}", place)

    def check_ends(self, annotation: Annotation) -> None:
        """Refuse a track that holds to the end of a clip of unknown length."""
        for track in () if annotation.frames else annotation.tracks:
            if annotation.format != "gold" and track.keys and not track.keys[-1].outside:
                cause = "its last box holds to the end of the clip, whose length no file states"
                raise self.error(f"{cause}; give it with --frames", f"track {track.id}")

    def check_agrees(self, annotation: Annotation) -> None:
        """Refuse a file that contradicts what the user said of the clip."""
        for name in ("size", "frames", "fps"):
            given, stated = getattr(self, name), getattr(annotation, name)
            if given and stated and not np.allclose(given, stated, rtol=0, atol=0.01):
                cause = f"gives {name} as {stated}, not {given}; nothing is rescaled"
                raise self.error(f"{cause}, so leave out --{name}")


def _is_within(value: object, most: float) -> bool:
    return isinstance(value, Real) and 0 < float(value) <= most


def choose(request: Request, kind: str, options: Sequence[tuple[str, str, T]]) -> T:
    """The only option, or the one that the request names. Each is an id, a title and a value."""
    wanted = request.task if kind == "task" else request.annotation
    found = [value for _, _, value in options]
    if wanted is not None:
        found = [value for id, _, value in options if id == str(wanted)]
        found = found or [value for _, title, value in options if title == str(wanted)]
    if len(found) == 1:
        return found[0]
    if not options:
        raise request.error(f"holds no {kind}")
    listed = ", ".join(f"{id} ({title})" if title else id for id, title, _ in options[:20])
    problem = f"holds {len(found)} {kind}s" if found else f"has no {kind} '{wanted}'"
    more = ", ..." if len(options) > 20 else ""
    raise request.error(f"{problem}; choose with {request.option_prefix}{kind}: {listed}{more}")


def number(request: Request, value: object, name: str, place: str) -> float:
    """A finite number, from a number or its text."""
    if value is None:
        raise request.error(f"{name} is missing; export the file again", place)
    try:
        result = float(value) if isinstance(value, str | int | float) else np.nan
    except (ValueError, OverflowError):
        result = np.nan
    if isinstance(value, bool) or not abs(result) < np.inf:
        raise request.error(f"{name} is {value!r:.40}; it must be a finite number", place)
    return result


def whole_number(request: Request, value: object, name: str, place: str, least: int = 0) -> int:
    result = number(request, value, name, place)
    if not (result.is_integer() and least <= result <= MAX_FRAMES):
        cause = f"{name} is {result:g}; it must be a whole number from {least} to {MAX_FRAMES:,}"
        raise request.error(cause, place)
    return int(result)


def number_column(request: Request, values: Sequence[Any], name: str, place: Place) -> Floats:
    """`number` for a whole column at once."""
    with suppress(TypeError, ValueError, OverflowError):
        found = np.fromiter(map(float, values), float, len(values))
        if np.isfinite(found).all() and bool not in set(map(type, values)):
            return found
    return np.array([number(request, value, name, place(row)) for row, value in enumerate(values)])


def whole_column(
    request: Request, values: Sequence[Any], name: str, place: Place, least: int = 0
) -> Ints:
    """`whole_number` for a whole column at once."""
    found = number_column(request, values, name, place)
    for row in np.flatnonzero((found % 1 != 0) | (found < least) | (found > MAX_FRAMES))[:1]:
        whole_number(request, values[row], name, place(row), least)
    return found.astype(np.int64)


def check_boxes(request: Request, boxes: Floats, place: Place) -> None:
    """Refuse the first box that is not finite, lies absurdly far out or is inside out."""
    fault = unusable_box(boxes)
    if not fault and (inverted := (boxes[:, 2] < boxes[:, 0]) | (boxes[:, 3] < boxes[:, 1])).any():
        fault = int(inverted.argmax()), "the box has a negative width or height"
    if fault:
        raise request.error(f"{fault[1]}; correct or remove that box", place(fault[0]))


def check_size(request: Request, boxes: ArrayLike, attributes: ArrayLike = 0) -> None:
    """Refuse tracks that would have so many boxes and attributes each, before they are built."""
    for count, limit, what in (
        (np.sum(boxes), MAX_BOXES, "boxes"),
        (np.max(attributes, initial=0), MAX_ATTRIBUTES, "attributes on one track"),
        (np.multiply(boxes, attributes).sum(), MAX_ATTRIBUTE_VALUES, "attribute values"),
    ):
        if count > limit:
            raise request.error(f"holds more than the limit of {limit:,} {what}")
