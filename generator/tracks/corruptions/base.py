"""What every corruption works on, and what it promises."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace

from generator.base.errors import InputError
from generator.base.fields import Name
from generator.base.kinds import Kinded
from generator.base.seeds import Streams
from generator.tracks.editing import rekeyed, row_of
from generator.tracks.gold import Event, Gold
from generator.tracks.moments import Moment, frame_of
from generator.tracks.track import Key, Track


class Draft:
    """Keyed tracks being corrupted, in file order. Each belongs to the actor it first followed."""

    def __init__(self, gold: Gold, tracks: Iterable[Track], streams: Streams) -> None:
        self.gold, self.streams = gold, streams
        self.tracks = {track.id: track for track in tracks}
        self._owners = {name: name for name in self.tracks}

    def pieces(self, actor: str | None) -> list[Track]:
        """This actor's tracks, of which there is at least one; with no actor, every track."""
        if actor is None:
            return list(self.tracks.values())
        name = self.gold[actor].name
        found = [track for track in self.tracks.values() if self._owners[track.id] == name]
        if not found:
            raise InputError(f"'{actor}' has no track: it never shows, or its track was removed")
        return found

    def showing(self, actor: str, *frames: int) -> Track:
        """The track of this actor that has a box on all these frames."""
        for track in self.pieces(actor):
            if all(row_of(track, frame) is not None for frame in frames):
                return track
        listed = " and ".join(map(str, dict.fromkeys(frames)))
        raise InputError(f"the track of '{actor}' needs a box on frame {listed}, and has none")

    def rekey(self, track: Track, keys: Iterable[Key]) -> None:
        """Give a track new keys. One that is left with no box goes."""
        self.tracks[track.id] = edited = rekeyed(track, keys, self.gold.frames)
        if not len(edited.frames):
            del self.tracks[track.id]

    def add(self, beside: Track, keys: Iterable[Key]) -> None:
        """A further track of the same actor, last in the file."""
        owner, number = self._owners[beside.id], 2
        while (name := f"{owner} ({number})") in self._owners:
            number += 1
        self._owners[name] = owner
        self.rekey(replace(beside, id=name), keys)


class Corruption(Kinded):
    """One deliberate fault."""

    def boundaries(self, gold: Gold) -> dict[str, tuple[int, ...]]:
        """For each actor, the frames that need a keyframe for the fault to be undone exactly."""
        return {}

    @abstractmethod
    def apply(self, draft: Draft) -> Event | list[Event] | None:
        """Put the fault in, and say where it is; None if it left the tracks right."""

    def fault(self, actors: Iterable[str | None], start: int, end: int) -> Event:
        """The event for gold. Its details are this corruption's keys, defaults included."""
        named = tuple(actor for actor in actors if actor is not None)
        return Event("fault", named, start, end, self.model_dump(mode="json"))


class WindowCorruption(Corruption):
    """A fault on one actor from `start` to `end`, which default to its first and last frame."""

    actor: Name
    start: Moment | None = None
    end: Moment | None = None

    def window(self, gold: Gold) -> tuple[int, int]:
        shown = ~gold[self.actor].outside
        start, end = int(shown.argmax()), gold.frames - 1 - int(shown[::-1].argmax())
        if self.start is not None:
            start = frame_of(self.start, gold, self.actor)
        if self.end is not None:
            end = frame_of(self.end, gold, self.actor)
        if start > end:
            raise InputError(f"it starts on frame {start}, after its end on frame {end}")
        return start, end

    def boundaries(self, gold: Gold) -> dict[str, tuple[int, ...]]:
        start, end = self.window(gold)
        return {self.actor: (start - 1, end + 1)}
