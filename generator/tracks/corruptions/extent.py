"""Faults in when a track shows, and in its flags."""

from typing import Literal

from generator.base.errors import InputError
from generator.base.fields import Flag, Name
from generator.tracks.corruptions.base import Corruption, Draft, WindowCorruption
from generator.tracks.editing import closed, keys_before, keys_from, nearest_key, pinned
from generator.tracks.gold import Event, Gold
from generator.tracks.track import Key, Track


class Truncate(WindowCorruption):
    """Only the frames from `start` to `end` are kept."""

    def boundaries(self, gold: Gold) -> dict[str, tuple[int, ...]]:
        return {self.actor: self.window(gold)}

    def apply(self, draft: Draft) -> Event:
        start, end = self.window(draft.gold)
        lost: list[int] = []
        for track in draft.pieces(self.actor):
            lost += track.frames[(track.frames < start) | (track.frames > end)].tolist()
            draft.rekey(track, closed(_within(track, start, end)))
        if not lost:
            raise InputError(f"'{self.actor}' has no box outside frames {start}-{end} to cut off")
        return self.fault([self.actor], min(lost), max(lost))


class Retime(WindowCorruption):
    """The track runs from `start` to `end`: cut short, or with its end boxes held for longer."""

    def boundaries(self, gold: Gold) -> dict[str, tuple[int, ...]]:
        return {self.actor: self.window(gold)}

    def apply(self, draft: Draft) -> Event:
        start, end = self.window(draft.gold)
        track = draft.pieces(self.actor)[0]
        keys = {key.frame: key for key in _within(track, start, min(end, int(track.frames[-1])))}
        keys |= {frame: nearest_key(track, frame) for frame in (start, end)}
        draft.rekey(track, closed([keys[frame] for frame in sorted(keys)]))
        return self.fault([self.actor], start, end)


class MissingOutside(Corruption):
    """An actor's tracks, or all tracks, lack their outside flags: boxes slide on or hang."""

    actor: Name | None = None
    only_gaps: Flag = False
    """Keep the flag that ends each track."""

    def apply(self, draft: Draft) -> Event:
        surplus: set[int] = set()
        for track in draft.pieces(self.actor):
            keys = track.keys or ()
            kept = [key for key in keys if not key.outside or (self.only_gaps and key is keys[-1])]
            if len(kept) < len(keys):
                draft.rekey(track, kept)
                surplus |= set(draft.tracks[track.id].frames.tolist()) - set(track.frames.tolist())
        if not surplus:
            owner = "any track" if self.actor is None else f"the track of '{self.actor}'"
            raise InputError(f"there is no outside flag to take from {owner}")
        return self.fault([self.actor], min(surplus), max(surplus))


class SetFlag(WindowCorruption):
    """`flag`, which is occluded, outside or a checkbox's name, has `value` from start to end."""

    flag: Name
    value: Flag | Literal["inverted"]

    def apply(self, draft: Draft) -> Event:
        start, end = self.window(draft.gold)
        track = draft.pieces(self.actor)[0]
        if self.flag == "outside":
            keys = self._shown_or_hidden(track, start, end)
        elif self.flag == "occluded" or self.flag in track.attributes:
            self._require_checkbox(draft.gold, track)
            keys = pinned(track, start, end + 1)
            keys = [self._set(key) if start <= key.frame <= end else key for key in keys]
        else:
            known = ", ".join(["occluded", "outside", *track.attributes])
            raise InputError(f"'{self.actor}' has no flag '{self.flag}'; it has {known}")
        draft.rekey(track, keys)
        return self.fault([self.actor], start, end)

    def _require_checkbox(self, gold: Gold, track: Track) -> None:
        item = gold.offered(track.label).get(self.flag)
        if item and self.flag != "occluded" and not {"false", "true"} <= set(item.choices):
            raise InputError(
                f"'{self.flag}' is not a checkbox; "
                f"use set_attribute to make it one of {', '.join(item.choices)}"
            )

    def _set(self, key: Key) -> Key:
        was = key.occluded if self.flag == "occluded" else key.attributes.get(self.flag) == "true"
        value = not was if self.value == "inverted" else bool(self.value)
        if self.flag == "occluded":
            return key._replace(occluded=value)
        return key._replace(attributes={**key.attributes, self.flag: str(value).lower()})

    def _shown_or_hidden(self, track: Track, start: int, end: int) -> list[Key]:
        if self.value == "inverted":
            raise InputError("outside can be set to true or false, but not inverted")
        before, after = keys_before(track, start), keys_from(track, end + 1)
        if self.value:
            return closed(before) + after
        inside = {key.frame: key for key in _within(track, start, end) if not key.outside}
        inside |= {frame: nearest_key(track, frame) for frame in (start, end)}
        keys = before + [inside[frame] for frame in sorted(inside)]
        return (keys if after and after[0].frame == end + 1 else closed(keys)) + after


def _within(track: Track, start: int, end: int) -> list[Key]:
    return [key for key in pinned(track, start, end) if start <= key.frame <= end]
