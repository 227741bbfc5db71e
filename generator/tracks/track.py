"""The one track type, which every file format is read into and written from.

Frames count from 0 and intervals include both ends. Coordinates are continuous pixels, with
(0, 0) at the top-left corner of the top-left pixel. A box is (left, top, right, bottom) before
rotation, and its angle is in degrees clockwise about its centre.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from types import MappingProxyType
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from generator.base.arrays import Bools, Floats, Ints
from generator.tracks import box_rows
from generator.tracks.interpolation import Keys, held_attributes

Box = tuple[float, float, float, float]


class Key(NamedTuple):
    """A keyframe as CVAT means it. Nothing shows from an outside key until the next key."""

    frame: int
    box: Box
    angle: float = 0.0
    outside: bool = False
    occluded: bool = False
    attributes: Mapping[str, str] = MappingProxyType({})


KeyMaker = Callable[[], tuple[Key, ...]]


class _KeysField:
    """A track's keys, made on first use: a large file has many, and scoring it needs none."""

    def __set__(self, track: "Track", keys: tuple[Key, ...] | KeyMaker | None) -> None:
        vars(track)["keys"] = keys

    def __get__(self, track: "Track | None", _: type) -> tuple[Key, ...] | None:
        if track is None:  # the dataclass asks for the default
            return None
        if callable(keys := vars(track)["keys"]):
            keys = vars(track)["keys"] = keys()
        return keys  # type: ignore[no-any-return]


@dataclass(frozen=True, eq=False)
class Track:
    """One object. The arrays have a row for each frame on which a box shows, in rising order."""

    id: str
    label: str
    frames: Ints
    boxes: Floats
    angles: Floats
    occluded: Bools
    attributes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    keys: _KeysField = _KeysField()
    """What the annotator placed; None where the source has no keyframe information."""
    visibility: Floats | None = None
    """The visible fraction on each row, where the source states it."""
    confidence: Floats | None = None
    """MOT's seventh column, where it says anything: a tracker's confidence, or gold's flag."""

    def __repr__(self) -> str:
        span = f", frames {self.frames[0]} to {self.frames[-1]}" if len(self.frames) else ""
        return f"<Track {self.id!r}, label {self.label!r}; boxes: {len(self.frames)}{span}>"

    @property
    def ignored(self) -> Bools:
        """The rows with flag 0, which do not count where this track is gold."""
        return np.zeros(len(self.frames), bool) if self.confidence is None else self.confidence == 0

    @classmethod
    def from_keys(cls, id: str, label: str, keys: Iterable[Key], clip_frames: int) -> "Track":
        """Rebuild every frame as CVAT does; a visible last key holds to the end of the clip."""
        ordered = tuple(sorted(keys, key=lambda key: key.frame))
        if any(a.frame == b.frame for a, b in pairwise(ordered)):
            raise ValueError(f"track {id} has two keyframes on one frame")
        shown, follows = Keys(
            owners=np.zeros(len(ordered), np.int64),
            frames=np.array([key.frame for key in ordered], np.int64),
            boxes=np.array([key.box for key in ordered], np.float64).reshape(-1, 4),
            angles=np.array([key.angle for key in ordered], np.float64),
            outside=np.array([key.outside for key in ordered], bool),
        ).interpolated(clip_frames)
        return cls(
            id=id,
            label=label,
            frames=shown.frames,
            boxes=shown.boxes,
            angles=shown.angles,
            occluded=np.array([key.occluded for key in ordered], bool)[follows],
            attributes=held_attributes([key.attributes for key in ordered], follows),
            keys=ordered,
        )

    def key_at(self, row: int) -> Key:
        """A keyframe that holds what this row shows."""
        left, top, right, bottom = self.boxes[row].tolist()
        return Key(
            frame=int(self.frames[row]),
            box=(left, top, right, bottom),
            angle=float(self.angles[row]),
            occluded=bool(self.occluded[row]),
            attributes={name: values[row] for name, values in self.attributes.items()},
        )


@dataclass(frozen=True)
class Attribute:
    """A property that annotators set on a label's boxes. Checkboxes are 'true' or 'false'."""

    name: str
    input_type: Literal["checkbox", "select", "text"]
    values: tuple[str, ...]
    default: str
    mutable: bool = True

    @property
    def choices(self) -> tuple[str, ...]:
        """What it can be set to. A checkbox's `values` hold only its default."""
        return ("false", "true") if self.input_type == "checkbox" else self.values


@dataclass(frozen=True)
class Label:
    name: str
    color: str = "#3d7eff"
    attributes: tuple[Attribute, ...] = ()


@dataclass(frozen=True, eq=False)
class Annotation:
    """All the tracks of one clip, with what their source says about the clip; None if silent."""

    tracks: tuple[Track, ...]
    size: tuple[int, int] | None = None
    frames: int | None = None
    fps: float | None = None
    labels: tuple[Label, ...] = ()
    name: str = ""
    format: Literal["cvat", "label_studio", "mot", "gold"] = "gold"
    lead_time: float | None = None
    """Seconds that Label Studio saw the annotator work."""
    covered: range | None = None
    """The frames that the annotator was given, where those may not be the whole video."""
    notes: tuple[str, ...] = ()
    """What its reader left out, or found surprising."""
    jobs: tuple[range, ...] = ()
    """The frames of each of a CVAT task's jobs."""

    @classmethod
    def from_rows(
        cls,
        frames: ArrayLike,
        ids: ArrayLike,
        boxes: ArrayLike,
        layout: box_rows.Layout = "xyxy",
        *,
        labels: ArrayLike | None = None,
        confidence: ArrayLike | None = None,
        visibility: ArrayLike | None = None,
    ) -> "Annotation":
        """Tracks from arrays with a row for each box, in any order. Frames count from 0.

        `layout` is xyxy, xywh (left, top, width, height) or cxcywh. A track takes the commonest
        of its rows' `labels`.
        """
        place = "row {}".format
        at = box_rows.frame_numbers(frames, place)
        count = len(at)
        corners = box_rows.corners(box_rows.numbers(boxes, "boxes", count, 4), layout)
        corners, notes = box_rows.sound_boxes(corners, place)
        found = box_rows.by_track(at, box_rows.names(ids, "ids", count))
        kinds = np.full(count, "") if labels is None else box_rows.names(labels, "labels", count)
        scores, shares = (
            None if values is None else box_rows.numbers(values, name, count)
            for name, values in (("confidence", confidence), ("visibility", visibility))
        )
        stated = np.zeros(count, bool) if shares is None else (shares >= 0) & (shares <= 1)
        tracks = tuple(
            Track(
                id=id,
                label=Counter(kinds[rows].tolist()).most_common(1)[0][0],
                frames=at[rows],
                boxes=corners[rows],
                angles=np.zeros(len(rows)),
                occluded=np.zeros(len(rows), bool),
                visibility=shares[rows] if shares is not None and stated[rows].all() else None,
                confidence=None if scores is None else scores[rows],
            )
            for id, rows in zip(found.ids, found.rows, strict=True)
        )
        return cls(tracks, notes=notes + found.notes)

    def __repr__(self) -> str:
        return f"<Annotation; tracks: {len(self.tracks)}, boxes: {box_count(self)}>"

    def noting(self, *notes: str) -> "Annotation":
        return replace(self, notes=self.notes + notes)


def box_count(annotation: Annotation) -> int:
    return sum(len(track.frames) for track in annotation.tracks)


def intervals(flags: Bools) -> list[tuple[int, int]]:
    """The first and last index of each run of true values."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return [(start, stop - 1) for start, stop in zip(edges[::2], edges[1::2], strict=True)]
