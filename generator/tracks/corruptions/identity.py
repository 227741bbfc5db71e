"""Faults in which track holds which object."""

from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from generator.base.errors import InputError
from generator.base.fields import Count, Flag, Name
from generator.base.limits import MAX_FRAMES
from generator.tracks.corruptions.base import Corruption, Draft
from generator.tracks.editing import closed, keys_before, keys_from
from generator.tracks.gold import Event, Gold
from generator.tracks.moments import EventFrame, Moment, frame_of
from generator.tracks.track import Attribute, Track


class Swap(Corruption):
    """Two tracks exchange objects from `frame` on; by default, where the two cross."""

    actors: tuple[Name, Name]
    frame: Moment = EventFrame(event="crossing", edge="middle")
    keys_around: Annotated[Count, Field(le=MAX_FRAMES)] = 0
    """Both tracks have a keyframe on this many more frames on each side of the swap."""
    decoy: Flag = False
    """They get those keyframes and stay right, so that keyframes do not betray a real swap."""

    def boundaries(self, gold: Gold) -> dict[str, tuple[int, ...]]:
        frame = frame_of(self.frame, gold, *self.actors)
        return dict.fromkeys(
            self.actors, tuple(range(frame - 1 - self.keys_around, frame + 1 + self.keys_around))
        )

    def apply(self, draft: Draft) -> Event | None:
        _need_two(self.actors)
        frame = frame_of(self.frame, draft.gold, *self.actors)
        first, second = (draft.showing(actor, frame - 1, frame) for actor in self.actors)
        if self.decoy:
            return None
        draft.rekey(first, keys_before(first, frame) + keys_from(second, frame))
        draft.rekey(second, keys_before(second, frame) + keys_from(first, frame))
        return self.fault(self.actors, frame, frame)


class Fragment(Corruption):
    """A new track takes over at `frame`, after `gap` empty frames, and goes last in the file.

    With no frame, a new track starts each time the object comes back into view; with no actor
    either, that happens to every object.
    """

    actor: Name | None = None
    frame: Moment | None = None
    gap: Count = 0

    def boundaries(self, gold: Gold) -> dict[str, tuple[int, ...]]:
        if self.actor is None or self.frame is None:
            return {}
        frame = frame_of(self.frame, gold, self.actor)
        return {self.actor: (frame - 1, frame + self.gap)}

    def apply(self, draft: Draft) -> Event:
        parted = []
        for track in draft.pieces(self.actor):
            frames = self._partings(track, draft.gold)
            parted += frames
            for index, frame in enumerate([0, *frames]):
                keys = keys_from(track, frame + self.gap if index else 0)
                if index < len(frames):
                    head = keys_before(track, frames[index])
                    keys = closed([k for k in keys if k.frame < head[-1].frame] + head[-1:])
                (draft.add if index else draft.rekey)(track, keys)
        if not parted:
            owner = "any track" if self.actor is None else f"the track of '{self.actor}'"
            where = "a gap" if self.frame is None else "that frame"
            raise InputError(f"there are no boxes on both sides of {where} in {owner}")
        return self.fault([self.actor], min(parted), max(parted) + self.gap)

    def _partings(self, track: Track, gold: Gold) -> list[int]:
        if self.frame is None:
            return [int(frame) for frame in track.frames[1:][np.diff(track.frames) > 1]]
        frame = frame_of(self.frame, gold, *([] if self.actor is None else [self.actor]))
        return [frame] if track.frames[0] < frame <= track.frames[-1] - self.gap else []


class Join(Corruption):
    """The first actor's track slides on to the second's last track, and the two become one."""

    actors: tuple[Name, Name]

    def apply(self, draft: Draft) -> Event:
        _need_two(self.actors)
        first, second = draft.pieces(self.actors[0])[0], draft.pieces(self.actors[1])[-1]
        begins = int(second.frames[0])
        if first.frames[0] >= begins:
            raise InputError(
                f"'{self.actors[0]}' must show before '{self.actors[1]}' begins on frame {begins}"
            )
        ends = int(first.frames[first.frames < begins][-1])
        draft.rekey(first, keys_before(first, ends + 1) + keys_from(second, begins))
        draft.rekey(second, [])
        return self.fault(self.actors, ends, begins)


class Delete(Corruption):
    """An actor's tracks are missing; with `piece`, only that one of them, counted from 1."""

    actor: Name
    piece: Count | None = None

    def apply(self, draft: Draft) -> Event:
        pieces = draft.pieces(self.actor)
        if self.piece is not None:
            if not 1 <= self.piece <= len(pieces):
                raise InputError(f"'{self.actor}' has {len(pieces)} tracks, counted from 1")
            pieces = [pieces[self.piece - 1]]
        for track in pieces:
            draft.rekey(track, [])
        return self.fault([self.actor], *_extent(pieces))


class Duplicate(Corruption):
    """A second copy of an actor's track, last in the file."""

    actor: Name

    def apply(self, draft: Draft) -> Event:
        track = draft.pieces(self.actor)[0]
        draft.add(track, track.keys or ())
        return self.fault([self.actor], *_extent([track]))


class Relabel(Corruption):
    """An actor's tracks, or all tracks, carry `label`, and only attributes that it offers."""

    label: Name
    actor: Name | None = None

    def apply(self, draft: Draft) -> Event:
        if self.label not in (labels := [label.name for label in draft.gold.labels]):
            raise InputError(f"'{self.label}' is none of the scene's labels: {', '.join(labels)}")
        wrong = [track for track in draft.pieces(self.actor) if track.label != self.label]
        if not wrong:
            raise InputError(f"the label is '{self.label}' already")
        offered = draft.gold.offered(self.label).values()
        for track in wrong:
            kept = [item.name for item in offered if _can_hold(item, track)]
            keys = [
                key._replace(attributes={k: v for k, v in key.attributes.items() if k in kept})
                for key in track.keys or ()
            ]
            draft.rekey(replace(track, label=self.label), keys)
        return self.fault([self.actor], *_extent(wrong))


def _can_hold(attribute: Attribute, track: Track) -> bool:
    """Whether the new label's attribute offers every value that the track gives it."""
    return set(track.attributes.get(attribute.name, ())) <= set(attribute.choices)


def _need_two(actors: tuple[str, str]) -> None:
    if actors[0] == actors[1]:
        raise InputError(f"it needs two different actors, and names '{actors[0]}' twice")


def _extent(tracks: list[Track]) -> tuple[int, int]:
    return min(int(t.frames[0]) for t in tracks), max(int(t.frames[-1]) for t in tracks)
