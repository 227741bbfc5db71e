"""Tracks while faults are put in. Each actor's boxes are spoiled, and then dealt out to tracks."""

from collections import defaultdict
from random import Random

import numpy as np

from generator.base.errors import InputError
from generator.tracks.corruptions.base import Draft
from generator.tracks.corruptions.faults.view import ClearView
from generator.tracks.editing import closed, pinned
from generator.tracks.track import Key, Track

SHORTEST = 8
"""The fewest frames on which a fault shows in full."""
_LONGEST = 30


class Spoiling:
    def __init__(self, draft: Draft, view: ClearView, every: int, random: Random) -> None:
        if not draft.tracks.keys() <= {actor.name for actor in draft.gold.tracks}:
            raise InputError("it needs one track for each actor, so list it first")
        self.gold, self.view, self.every, self.random = draft.gold, view, every, random
        self.right: dict[str, Track] = dict(draft.tracks)
        self.keys = {name: {k.frame: k for k in t.keys or ()} for name, t in self.right.items()}
        self.handovers: list[tuple[int, str, str | None]] = []
        """From a frame on, an actor exchanges tracks with another, or with None gets a new one."""
        self.surplus: list[tuple[Track, list[Key]]] = []
        self.with_gaps: set[str] = set()
        self._draft = draft
        self._taken: dict[str, list[tuple[int, int]]] = defaultdict(list)

    def sites(self) -> list[tuple[str, int]]:
        """Each actor with each of its regular keyframes."""
        regular = ((name, t.frames[t.frames % self.every == 0]) for name, t in self.right.items())
        return [(name, frame) for name, frames in regular for frame in frames.tolist()]

    def length(self, on_keys: bool = False) -> int:
        """Short faults are the most common. `on_keys`, it is a whole number of steps."""
        frames: int = round(SHORTEST * (_LONGEST / SHORTEST) ** self.random.random())
        return -(-frames // self.every) * self.every if on_keys else frames

    def is_free(self, actor: str, start: int, end: int) -> bool:
        """Whether right work lies between these frames and the actor's other faults."""
        room = SHORTEST + self.every
        return all(last + room < start or end + room < first for first, last in self._taken[actor])

    def is_open(self, actor: str, start: int, end: int) -> bool:
        return self.is_free(actor, start, end) and self.view.is_clear(actor, start, end)

    def take(self, actors: tuple[str, ...], start: int, end: int) -> None:
        for actor in actors:
            self._taken[actor].append((start, end))

    def keys_between(self, actor: str, start: int, end: int) -> list[Key]:
        """The right keys of these frames, with one on the first and one on the last."""
        keys = pinned(self.right[actor], start, end)
        return [key for key in keys if start <= key.frame <= end and not key.outside]

    def cut_out(self, actor: str, start: int, end: int) -> None:
        """Takes the actor's boxes off these frames."""
        keys = {f: key for f, key in self.keys[actor].items() if not start <= f <= end}
        before, after = (self.keys_between(actor, f, f) for f in (start - 1, end + 1))
        self.keys[actor] = keys | {key.frame: key for key in (*closed(before), *after)}

    def neighbour(self, actor: str, start: int, end: int) -> str | None:
        """The nearest look-alike that is open on these frames, within three heights of the box."""
        clear = self.view.clear_on(start)
        box, label = clear[actor], self.right[actor].label
        far = {name: np.abs(each - box).max() for name, each in clear.items() if name != actor}
        near = (name for name in sorted(far, key=far.__getitem__) if name in self.right)
        return next(
            (
                name
                for name in near
                if far[name] <= 3 * (box[2:] - box[:2]).max()
                and self.right[name].label == label
                and self.is_open(name, start, end)
            ),
            None,
        )

    def finish(self) -> None:
        """Writes the tracks to the draft, numbered as a tracker would: by their first frames."""
        pieces = [(track, list[Key]()) for track in self.right.values()]
        carriers = {name: piece[1] for name, piece in zip(self.right, pieces, strict=True)}
        left = {name: dict(sorted(keys.items())) for name, keys in self.keys.items()}

        def deal(actor: str, before: int) -> None:
            carriers[actor] += [left[actor].pop(f) for f in list(left[actor]) if f < before]

        for frame, actor, other in sorted(self.handovers, key=lambda each: each[0]):
            deal(actor, frame)
            if other is None:
                carriers[actor][:] = closed(carriers[actor])
                carriers[actor] = []
                pieces.append((self.right[actor], carriers[actor]))
            else:
                deal(other, frame)
                carriers[actor], carriers[other] = carriers[other], carriers[actor]
        for actor in self.right:
            deal(actor, self.gold.frames)

        for number, (track, keys) in enumerate([*pieces, *self.surplus]):
            (self._draft.rekey if number < len(self.right) else self._draft.add)(track, keys)
        tracks = list(self._draft.tracks.values())
        self.random.shuffle(tracks)
        self._draft.tracks = {t.id: t for t in sorted(tracks, key=lambda t: int(t.frames[0]))}
