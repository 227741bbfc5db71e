"""Random harm to an answer, described by a few numbers so that a search can shrink it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from generator.tracks.editing import closed, keys_before, keys_from, pinned, rekeyed
from generator.tracks.track import Key, Track

SURPLUS = ("duplicate", "ghost")
KINDS = (*SURPLUS, "shift", "scale", "turn", "retime", "cut", "drop", "break", "join")


class Mutation(NamedTuple):
    kind: str
    track: int
    """Counted round and round the answer's tracks."""
    at: int
    """Where it starts, in hundredths of the track."""
    frames: int
    amount: int
    """Hundredths of the box's size, degrees, frames, or the other track of a join."""

    def __str__(self) -> str:
        return "{} (track {}, from {}%, {} frames, by {})".format(*self)

    def applied(self, tracks: Sequence[Track], clip: int) -> list[Track]:
        """The answer after it, in a clip of this length."""
        if not tracks:
            return []
        others = list(tracks)
        track = others.pop(self.track % len(tracks))
        start = int(track.frames[self.at * (len(track.frames) - 1) // 100])
        end = min(start + self.frames, clip) - 1
        pieces = self._pieces(track, start, end)
        if self.kind == "join" and others:  # the two exchange their tails, or one has none
            other = others.pop(self.amount % len(others))
            pieces = [_spliced(track, other, start), _spliced(other, track, start)]
        made = (rekeyed(track, keys, clip) for keys in pieces)
        return [*others, *(each for each in made if len(each.frames))]

    def _pieces(self, track: Track, start: int, end: int) -> list[list[Key]]:
        keys, share = list(track.keys or ()), self.amount / 100
        before, after = closed(keys_before(track, start)), keys_from(track, end + 1)
        part = closed([k for k in pinned(track, start, end) if start <= k.frame <= end])

        def changed(change: Callable[[Key], Key]) -> list[list[Key]]:
            edges = pinned(track, start - 1, start, end, end + 1)
            return [[change(key) if start <= key.frame <= end else key for key in edges]]

        match self.kind:
            case "duplicate":
                return [keys, part]
            case "ghost":
                return [keys, [key._replace(box=(0, 0, 2, 2)) for key in part]]
            case "shift":
                return changed(lambda key: _resized(key, share, share))
            case "scale":
                return changed(lambda key: _resized(key, -share / 2, max(share, -0.9) / 2))
            case "turn":
                return changed(lambda key: key._replace(angle=(key.angle + self.amount) % 360))
            case "retime":  # the nearer end comes this many frames early or late
                return [_retimed(track, self.at < 50, self.amount)]
            case "cut":
                return [before + after]
            case "break":
                return [before, keys_from(track, start)]
        return [] if self.kind == "drop" else [keys]


def still(track: Track, at: int, start: int, end: int, clip: int) -> Track:
    """The box of one row held from `start` to `end`, with the flags that the track has there."""
    held = track.key_at(at)
    keys = [key for key in pinned(track, start, end) if start <= key.frame <= end]
    keys = [key._replace(box=held.box, angle=held.angle) for key in keys]
    return replace(rekeyed(track, closed(keys), clip), id="")


def _resized(key: Key, left: float, right: float) -> Key:
    """With its left and right edge moved by these shares of its width."""
    width = key.box[2] - key.box[0]
    low = key.box[0] + left * width
    return key._replace(box=(low, key.box[1], max(key.box[2] + right * width, low + 1), key.box[3]))


def _retimed(track: Track, beginning: bool, by: int) -> list[Key]:
    first, last = track.frames[[0, -1]].tolist()
    if beginning:
        early = [track.key_at(0)._replace(frame=max(first + by, 0))] * (max(first + by, 0) < first)
        return early + keys_from(track, first + max(by, 0))
    kept = keys_before(track, last + 1 + min(by, 0))
    return closed(kept + [key._replace(frame=last + by) for key in kept[-1:] if by > 0])


def _spliced(head: Track, tail: Track, frame: int) -> list[Key]:
    rest = keys_from(tail, frame)
    before = keys_before(head, frame)
    return (before if rest and rest[0].frame == frame else closed(before)) + rest
