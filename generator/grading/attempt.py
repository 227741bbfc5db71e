"""Submitted tracks set beside gold. Their ids and order decide only what they are called."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.base.cache import Cache
from generator.formats.rows import take
from generator.grading.numbering import submitted_numbers
from generator.grading.reference import HIT, ON_OBJECT, Reference
from generator.metrics.assignment import best_matching
from generator.metrics.clear_mot import match_clear
from generator.metrics.overlaps import Overlaps
from generator.tracks.gold import GoldTrack
from generator.tracks.table import BoxTable
from generator.tracks.track import Annotation, Track

T = TypeVar("T")
_PAIR_FRAMES = 500_000  # kept at a time, of all pairs together


class Switch(NamedTuple):
    """On this frame, the actor is first found by another track than it last was."""

    frame: int
    actor: str
    before: int
    after: int


@dataclass(frozen=True, eq=False)
class Pair:
    """An actor and a submitted track. Every array has a value for each frame of the clip."""

    actor: GoldTrack
    track: Track
    iou: Floats
    shown: Bools
    """The track has a box."""
    judged: Bools
    """It needs one."""
    surplus: Bools
    """It has one, and should not."""

    @property
    def name(self) -> str:
        return self.actor.name

    def fit(self, limit: float, among: Bools | None = None) -> float:
        """The share of these frames that reach this IoU. A box that comes near earns a part."""
        frames = self.judged if among is None else self.judged & among
        return float(nearness(self.iou[frames], limit).mean()) if frames.any() else 1.0


def nearness(iou: Floats, limit: float) -> Floats:
    """1 at the limit and above, and 0 at half of it and below."""
    return np.clip(2 * iou / limit - 1, 0, 1) if limit else np.ones_like(iou)


class Attempt:
    """Submitted work. A user's own condition may rely on `gold`, `tracks` and `pair`."""

    def __init__(self, reference: Reference, annotation: Annotation) -> None:
        self.reference, self.gold = reference, reference.gold
        self._annotation = annotation = reference.without_ignored(annotation)
        self.whole = self
        """The attempt of which this is the `settled` part."""
        self.carries_flags = annotation.format in ("cvat", "gold")
        self.tracks = tuple(sorted((t for t in annotation.tracks if len(t.frames)), key=_content))
        self.boxes = BoxTable.of(self.tracks)
        self.overlaps = Overlaps.between(reference.boxes, self.boxes)
        self._any_label = self.overlaps.where(np.argsort(self.overlaps.gold_owners, kind="stable"))
        self.met = self._any_label.where(self._any_label.same_label)
        """The overlaps of boxes that have the same label, actor after actor."""
        self._known: dict[Callable[[Attempt], Any], Any] = {}
        self._pairs = Cache(_PAIR_FRAMES, size=lambda pair: len(pair.iou))

        self.partners = np.full(len(reference.actors), -1)
        """For each actor, the number of its track; -1 if it has none."""
        actors, tracks, sums = self._sums(self.met)
        chosen = best_matching(actors, tracks, sums)
        self.partners[actors[chosen]] = tracks[chosen]

    @cached_property
    def start(self) -> "Attempt":
        return _start_of(self.reference)

    @cached_property
    def settled(self) -> "Attempt":
        """The work without the boxes that only hang on after a track's last keyframe.

        Those are not yet worked on, and may lie on anything, so they earn no progress.
        """
        ends = [track.keys[-1].frame if track.keys else track.frames[-1] for track in self.tracks]
        if all(track.frames[-1] <= end for track, end in zip(self.tracks, ends, strict=True)):
            return self
        tracks = (take(t, t.frames <= end) for t, end in zip(self.tracks, ends, strict=True))
        settled = Attempt(self.reference, replace(self._annotation, tracks=tuple(tracks)))
        settled.whole = self
        return settled

    def once(self, work_out: Callable[["Attempt"], T]) -> T:
        """What this function gives for the attempt, worked out only the first time."""
        if work_out not in self._known:
            self._known[work_out] = work_out(self)
        return cast(T, self._known[work_out])

    def called(self, track: Track) -> str:
        """Such as "car track 3", with the number that the tool shows."""
        return f"{track.label[:64]} track {self._numbers[track]}"

    def pair(self, name: str) -> Pair | None:
        """The actor with the track that was paired with it; None if it has none."""
        actor = self.reference.index[self.gold[name].name]
        track = int(self.partners[actor])
        return None if track < 0 else self.pair_of(actor, track)

    def fit(self, name: str, limit: float) -> float:
        """The share of the actor's frames on which its own track reaches this IoU."""
        return pair.fit(limit) if (pair := self.pair(name)) else 0

    def follower(self, name: str, frames: Ints) -> Pair | None:
        """The actor with whichever track fits it best on these frames."""
        met = self._of(name, self.met)
        fits = self._fits(met.where(np.isin(met.frames, frames)))
        return self.pair_of(*fits[0]) if fits else None

    def mislabelled(self, name: str) -> Track | None:
        """The track that is most on this actor, if its label is not the actor's."""
        met = self._of(name, self._any_label)
        fits = self._fits(met.where(met.iou >= HIT))
        track = self.tracks[fits[0][1]] if fits else None
        return track if track and track.label != self.gold[name].label else None

    def unpaired_tracks(self) -> list[Track]:
        taken = set(self.partners.tolist())
        return [track for number, track in enumerate(self.tracks) if number not in taken]

    @cached_property
    def bystanders(self) -> list[tuple[str, Track]]:
        """The tracks that are most on an actor whom the task is not about, with its name."""
        best = {track: actor for actor, track in reversed(self._fits(self.met))}
        names = {track: self.reference.actors[actor].name for track, actor in best.items()}
        targets = self.reference.targets
        return [(name, self.tracks[n]) for n, name in sorted(names.items()) if name not in targets]

    @cached_property
    def counted(self) -> Bools:
        """For each submitted box: is it judged? One on a sliver or a bystander is not."""
        reference, met = self.reference, self.met
        excused = np.zeros(len(self.boxes.frames), bool)
        for actor, track in zip(reference.actors, self.partners.tolist(), strict=True):
            if track >= 0:
                rows = self.boxes.rows_of(track)
                excused[rows] = reference.excused[actor.name][self.boxes.frames[rows]]
        on_judged = reference.counted[met.rows]
        excused[met.columns[~on_judged & (met.iou >= ON_OBJECT)]] = True
        # Between a sliver and a judged box, a submitted box belongs to the one it fits better.
        best_other = np.zeros(len(excused))
        np.maximum.at(best_other, met.columns[~on_judged], met.iou[~on_judged])
        excused[met.columns[on_judged & (met.iou >= np.maximum(best_other[met.columns], HIT))]] = (
            False
        )
        return ~excused

    @cached_property
    def counted_met(self) -> Overlaps:
        met = self.met
        return met.where(self.reference.counted[met.rows] & self.counted[met.columns])

    def hits(self, gold_rows: Bools) -> Overlaps:
        """For the metrics: the judged boxes that find one of these gold rows."""
        met = self.overlaps
        wanted = gold_rows[met.rows] & self.counted[met.columns] & (met.iou >= HIT)
        return met.where(wanted & met.same_label)

    @cached_property
    def matches(self) -> Overlaps:
        """The judged boxes, matched one to one on each frame."""
        met = self.counted_met
        return met.where(best_matching(met.rows, met.columns, met.iou))

    @cached_property
    def matched(self) -> Floats:
        """For each gold row, the IoU of its match."""
        values = np.zeros(len(self.reference.counted))
        values[self.matches.rows] = self.matches.iou
        return values

    def matched_iou(self, name: str) -> Floats:
        """On each frame, the IoU of the actor's match, in whichever track."""
        return self.reference.by_frame(name, self.matched)

    def matches_of(self, name: str) -> Overlaps:
        return self._of(name, self.matches)

    @cached_property
    def switches(self) -> list[Switch]:
        """The ID switches in frame order, counted only where an object is clear of others."""
        reference = self.reference
        found, _ = match_clear(self.hits(reference.counted & ~reference.crowded), HIT)
        actors, tracks = found.gold_owners, found.predicted_owners
        changes = np.flatnonzero((np.diff(actors) == 0) & (np.diff(tracks) != 0)) + 1
        rows = np.column_stack([found.frames, actors, np.roll(tracks, 1), tracks])[changes].tolist()
        return [Switch(f, reference.actors[a].name, old, new) for f, a, old, new in sorted(rows)]

    @cached_property
    def strays(self) -> list[Track]:
        """Unpaired tracks, less the fragments: those that mostly fill in for a paired one."""
        met = self.counted_met
        met = met.where(met.iou >= ON_OBJECT)
        owners = self.boxes.owners
        own = self.partners[met.gold_owners] == met.predicted_owners
        # A track that has slipped off its object still holds its place.
        length = self.gold.frames
        slipped = np.delete(owners * length + self.boxes.frames, met.columns)
        is_held = np.isin(self.partners[met.gold_owners] * length + met.frames, slipped)
        # So does another object's track that has left its own for this one.
        is_paired = np.isin(met.predicted_owners, self.partners)
        came_over = is_paired & (met.iou >= HIT) & ~np.isin(met.columns, met.columns[own])
        is_held |= np.isin(met.rows, met.rows[own | came_over])
        met = met.where(~is_held & ~is_paired)
        judged_boxes = np.bincount(owners[self.counted], minlength=len(self.tracks))
        # Of two that fill in at once, the shorter one doubles the longer.
        weights = 2 - 1 / (1 + judged_boxes[met.predicted_owners])
        useful = met.columns[best_matching(met.rows, met.columns, weights)]
        useful_boxes = np.bincount(owners[useful], minlength=len(self.tracks))
        # A stray is still one when it is merged with a fragment from elsewhere in the clip.
        runs = np.cumsum(np.diff(owners * (length + 1) + self.boxes.frames, prepend=0) != 1)
        apart = owners[self.counted & ~np.isin(runs, runs[useful])]
        idle = np.union1d(np.flatnonzero(useful_boxes < judged_boxes / 2), apart)
        idle = np.setdiff1d(idle, self.partners)
        return [self.tracks[number] for number in idle.tolist()]

    @cached_property
    def _numbers(self) -> dict[Track, str]:
        numbers = submitted_numbers(self._annotation, self.reference.start)
        return dict(zip(self._annotation.tracks, numbers, strict=True))

    def _of(self, name: str, met: Overlaps) -> Overlaps:
        actor = self.reference.index[name]
        return met.where(slice(*np.searchsorted(met.gold_owners, [actor, actor + 1])))

    def _sums(self, met: Overlaps) -> tuple[Ints, Ints, Floats]:
        """The actors and tracks that meet, and the sum of their IoU."""
        actors, tracks, pair = met.track_pairs
        return actors, tracks, np.bincount(pair, met.iou).astype(np.float64)

    def _fits(self, met: Overlaps) -> list[tuple[int, int]]:
        """The actors and tracks that meet, the best fit first."""
        actors, tracks, sums = self._sums(met)
        order = np.argsort(-sums, kind="stable")
        return list(zip(actors[order].tolist(), tracks[order].tolist(), strict=True))

    def pair_of(self, actor_number: int, track_number: int) -> Pair:
        def made() -> Pair:
            reference, track = self.reference, self.tracks[track_number]
            actor = reference.actors[actor_number]
            met = self._of(actor.name, self.met)
            met = met.where(met.predicted_owners == track_number)
            iou, shown = np.zeros(reference.gold.frames), np.zeros(reference.gold.frames, bool)
            iou[met.frames], shown[track.frames] = met.iou, True
            surplus = shown & actor.outside & ~reference.excused[actor.name]
            return Pair(actor, track, iou, shown, reference.judged[actor.name], surplus)

        return self._pairs.get((actor_number, track_number), made)


@lru_cache(maxsize=1)
def _start_of(reference: Reference) -> Attempt:
    return Attempt(reference, reference.start)


def _content(track: Track) -> tuple[object, ...]:
    """An order that the file's own cannot influence, so that ties always fall the same way."""
    keys = [key.frame for key in track.keys or ()]
    arrays = (track.frames, track.boxes, track.angles, track.occluded)
    flags = sorted(track.attributes.items())
    return (int(track.frames[0]), track.label, *(a.tobytes() for a in arrays), keys, flags)
