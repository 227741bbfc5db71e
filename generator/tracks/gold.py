"""Gold as data: what is true of each actor on each frame. The manual defines the terms."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar, cast

import numpy as np

from generator.base.arrays import Bools, Floats
from generator.base.errors import InputError, suggest
from generator.tracks.hidden import HiddenRule
from generator.tracks.track import Annotation, Attribute, Label, Track

T = TypeVar("T")


@dataclass(frozen=True)
class Event:
    """Something that happens from frame `start` to frame `end`, both included.

    Kinds: occluded, outside, entry, exit, bounce, cut, crossing, stop, turn, motion_change,
    appearance, fault.
    """

    kind: str
    actors: tuple[str, ...]
    start: int
    end: int
    details: Mapping[str, object] = field(default_factory=dict)


class _Column(Generic[T]):
    """A field that may be given as a function, which then makes its value on every use."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, track: "GoldTrack", value: T | Callable[[], T]) -> None:
        vars(track)[self._name] = value

    def __get__(self, track: "GoldTrack | None", _: type) -> T:
        if track is None:  # the dataclass asks for a default
            raise AttributeError(self._name)
        value = vars(track)[self._name]
        return cast(T, value() if callable(value) else value)


@dataclass(frozen=True, eq=False)
class GoldTrack:
    """One actor. Every array has a row for each frame of the clip."""

    name: str
    label: str
    rotated: bool
    boxes: _Column[Floats] = _Column()
    """Hidden parts included; NaN while the actor is out of the picture."""
    angles: _Column[Floats] = _Column()
    visible_boxes: _Column[Floats] = _Column()
    """Upright, around what shows; NaN while outside."""
    visible_fraction: _Column[Floats] = _Column()
    """NaN where the user's own tracks do not state it, as `visible_boxes` then is too."""
    occluded: _Column[Bools] = _Column()
    outside: _Column[Bools] = _Column()
    attributes: _Column[Mapping[str, tuple[str, ...]]] = _Column()
    states_occlusion: bool = True
    """False for the user's own tracks that have no occluded flag, so that `occluded` is unknown."""
    given: bool = False
    """Whether it is one of the user's own tracks, which say nothing of frames without a box."""

    def __repr__(self) -> str:
        shown = f"shows on {(~self.outside).sum()} of {len(self.outside)} frames"
        return f"<GoldTrack {self.name!r}, label {self.label!r}: {shown}>"

    @property
    def shown_share(self) -> Floats:
        """The visible fraction, taken to be 1 where it is unknown."""
        return np.nan_to_num(self.visible_fraction, nan=1)

    def as_track(self, *, with_hidden: bool = False) -> Track:
        """The frames on which the actor shows; `with_hidden`, all where it is in the picture."""
        shown = np.flatnonzero(~np.isnan(self.boxes[:, 0]) if with_hidden else ~self.outside)
        rows = shown.tolist()
        return Track(
            id=self.name,
            label=self.label,
            frames=shown,
            boxes=self.boxes[shown],
            angles=self.angles[shown],
            occluded=(self.occluded | self.outside)[shown],
            attributes={
                name: tuple(values[row] for row in rows) for name, values in self.attributes.items()
            },
            visibility=np.where(self.outside, 0, self.visible_fraction)[shown],
        )


@dataclass(frozen=True, eq=False)
class Gold:
    """The truth about one clip. `gold["name"]` is that actor's track."""

    size: tuple[int, int]
    frames: int
    fps: float
    labels: tuple[Label, ...]
    tracks: tuple[GoldTrack, ...]
    events: tuple[Event, ...] = ()
    circumstances: Callable[[], tuple[Event, ...]] = field(default=tuple, kw_only=True)
    """Gives further events, such as what hides an actor, which explain a tracker's errors."""
    ignored: tuple[Track, ...] = field(default=(), kw_only=True)
    """The rows and regions of the user's own tracks in which a box is neither right nor wrong."""
    hidden_rule: HiddenRule = field(default=HiddenRule(), kw_only=True)
    """The scene's rule for hidden frames, by which a tracker is scored unless another is given."""

    def __repr__(self) -> str:
        clip = "{} frames of {}×{}".format(self.frames, *self.size)
        return f"<Gold of {clip}; tracks: {len(self.tracks)}, events: {len(self.events)}>"

    def __getitem__(self, actor: str) -> GoldTrack:
        for track in self.tracks:
            if track.name == actor:
                return track
        names = (track.name for track in self.tracks)
        raise InputError(f"no actor is named '{actor}'; {suggest(actor, names)}")

    def offered(self, label: str) -> dict[str, Attribute]:
        """The attributes of a label, by name."""
        return {a.name: a for each in self.labels if each.name == label for a in each.attributes}

    def events_of(self, kind: str, actor: str | None = None) -> list[Event]:
        """In frame order. An event that names no actor, such as a cut, belongs to all of them."""
        return [
            event
            for event in self.events
            if event.kind == kind and (actor is None or not event.actors or actor in event.actors)
        ]

    def annotation(self, tracks: tuple[Track, ...] | None = None) -> Annotation:
        """These tracks as an annotation of this clip; by default, every actor that ever shows."""
        if tracks is None:
            tracks = tuple(track.as_track() for track in self.tracks if not track.outside.all())
        return Annotation(tracks, self.size, self.frames, self.fps, self.labels)
