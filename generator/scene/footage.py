"""The scene key `footage`: the user's own video and tracks, in place of a background and actors."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import cycle
from pathlib import Path

from pydantic import model_validator

from generator.base.errors import InputError, SceneError
from generator.base.fields import Count, Flag, Model, Name, is_one_line
from generator.base.limits import MAX_FRAMES
from generator.footage.files import RecordingFile, UsersFile
from generator.footage.gold import check_fit, gold_tracks, split_ignored
from generator.footage.recording import Recording
from generator.formats.mot.classes import has_bare_classes
from generator.formats.reading import Request
from generator.formats.sources import read
from generator.scene.labels import COLORS
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation, Label


class Footage(Model):
    video: RecordingFile
    tracks: UsersFile
    start: Count = 0
    end: Count | None = None
    """With `start`, the part of the video that becomes the clip."""
    label: Name | None = None
    """One label for every track, in place of those in the file."""
    columns: tuple[str, ...] | str | None = None
    zero_based: Flag = False
    task: str | int | None = None
    annotation: str | int | None = None

    @model_validator(mode="after")
    def _within_the_video(self) -> "Footage":
        last = self.video.frames - 1
        if not self.start <= (last if self.end is None else self.end) <= last:
            raise ValueError(f"`start` and `end` must be in order, and the last frame is {last}")
        if len(self.part) > MAX_FRAMES:
            raise ValueError(f"a clip has at most {MAX_FRAMES:,} frames; set `start` and `end`")
        return self

    @property
    def part(self) -> range:
        return range(self.start, self.video.frames if self.end is None else self.end + 1)

    def gold(self, fps: float, declared: Sequence[Label]) -> Gold:
        """It has no events yet. `declared` are the scene's labels, which name MOT's classes."""
        try:
            found = self._read()
            counted, ignored = split_ignored(found, self.video, self.part)
            if not counted:
                raise InputError(f"{self.tracks}: has no box that counts on these frames")
            names = self._names(found, sorted({track.label for track in counted}), declared)
            counted = [replace(track, label=names[track.label]) for track in counted]
            labels = _labels(list(dict.fromkeys(names.values())), [*found.labels, *declared])
            ignored = [replace(t, label=names.get(t.label, labels[0].name)) for t in ignored]
            tracks = gold_tracks(counted, labels, len(self.part), found.format in ("cvat", "gold"))
        except InputError as error:
            raise SceneError(str(error), ("footage", "tracks")) from None
        return Gold(self.video.size, len(self.part), fps, labels, tracks, ignored=tuple(ignored))

    def tracks_checksum(self) -> str:
        """Of what was read, since the tracks may be a folder of files."""
        whole = hashlib.sha256(repr((found := self._read()).labels).encode())
        for track in found.tracks:
            whole.update(repr((track.id, track.label, track.attributes)).encode())
            for column in (track.frames, track.boxes, track.angles, track.occluded, track.ignored):
                whole.update(column.tobytes())
            whole.update(b"" if track.visibility is None else track.visibility.tobytes())
        return whole.hexdigest()

    def _read(self) -> Annotation:
        request = Request(
            str(self.tracks),
            *(self.video.own_size, self.video.frames, None, self.task, self.annotation),
            option_prefix="footage.",
            zero_based=self.zero_based,
            columns=self.columns,
        )
        version = self.tracks.stat().st_ctime_ns if self.tracks.is_file() else object()
        return _fitting(self.tracks.resolve(), version, request, self.video, self.part)

    def _names(
        self, found: Annotation, used: list[str], declared: Sequence[Label]
    ) -> dict[str, str]:
        """The label to offer for each one in the file."""
        if self.label:
            return dict.fromkeys(used, self.label)
        names = {label: label or "object" for label in used}
        if has_bare_classes(found):
            numbered = {str(number): label.name for number, label in enumerate(declared, 1)}
            for label in filter(str.isdecimal, used):
                names[label] = numbered.get(label, f"class_{label}" if used[1:] else "object")
        if odd := next((name for name in names.values() if not is_one_line(name)), None):
            raise InputError(f"{self.tracks}: the label {odd!r:.60} is not one line of text")
        return names


@lru_cache(maxsize=2)
def _fitting(
    path: Path, version: object, request: Request, video: Recording, part: range
) -> Annotation:
    """Every draw and seed of a batch needs the same tracks."""
    found = read(Path(request.name), request)
    check_fit(found, video, part, request)
    return found


def _labels(used: Sequence[str], known: Sequence[Label]) -> tuple[Label, ...]:
    """With the colours and attributes that the file or the scene gives them."""
    labels = {name: Label(name, color) for name, color in zip(used, cycle(COLORS))}
    return tuple((labels | {label.name: label for label in known}).values())
