"""What the writers share: where keyframes go, which labels exist, and how values are spelled."""

import html
import re
from typing import NamedTuple

import numpy as np

from generator.base.arrays import Bools, Floats
from generator.tracks.track import Annotation, Key, Label, Track

DECIMALS = 4
ROWS_PER_PIECE = 4096
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SPACE_REFERENCES = {9: "&#9;", 10: "&#10;", 13: "&#13;"}


class KeyRows(NamedTuple):
    """The keys from which CVAT's interpolation rebuilds a track."""

    rows: Bools
    outside: list[Key]


def keyframes(track: Track, clip_frames: int) -> KeyRows:
    """The track's own keys, plus every row that interpolation between them would get wrong."""
    keys = [key for key in track.keys or () if key.frame < clip_frames]
    bare = (key._replace(attributes={}) for key in keys)
    rebuilt = Track.from_keys(track.id, track.label, bare, clip_frames) if keys else None
    if rebuilt is None or not np.array_equal(rebuilt.frames, track.frames):
        ends = np.flatnonzero(last_rows(track) & (track.frames < clip_frames - 1)).tolist()
        closing = (track.key_at(row) for row in ends)
        return KeyRows(
            np.ones(len(track.frames), bool),
            [key._replace(frame=key.frame + 1, outside=True) for key in closing],
        )

    keys.sort(key=lambda key: key.frame)
    rows = np.isin(track.frames, [key.frame for key in keys])
    wrong = np.abs(rebuilt.boxes - track.boxes).max(axis=1) > 1e-6
    wrong |= np.abs(short_turn(rebuilt.angles - track.angles)) > 1e-6
    # CVAT's server and its UI take a half turn in opposite directions, so it is spelled out.
    turns = short_turn(np.diff(rounded(np.array([key.angle for key in keys]))))
    half_turns = [keys[index].frame for index in np.flatnonzero(np.abs(turns) > 179.99)]
    wrong |= np.isin(track.frames, half_turns)
    return KeyRows(rows | whole_spans(wrong, rows), [key for key in keys if key.outside])


def whole_spans(marked: Bools, key_rows: Bools) -> Bools:
    """Every row that follows the same key as a marked one."""
    span = np.cumsum(key_rows)
    return np.isin(span, span[marked])


def last_rows(track: Track) -> Bools:
    """The rows after which the track shows nothing, for a while or for good."""
    last: Bools = np.diff(track.frames, append=-1) != 1
    return last


def short_turn(degrees: Floats) -> Floats:
    return (degrees + 180) % 360 - 180


def clip_length(annotation: Annotation) -> int:
    """The stated number of frames, or more if that is needed to hold every box."""
    last = (int(track.frames[-1]) for track in annotation.tracks if len(track.frames))
    return max(annotation.frames or 1, max(last, default=0) + 1)


def all_labels(annotation: Annotation) -> tuple[Label, ...]:
    """The declared labels, then those that only tracks name."""
    declared = {label.name for label in annotation.labels}
    used = dict.fromkeys(track.label for track in annotation.tracks)
    return annotation.labels + tuple(Label(name) for name in used if name not in declared)


def rounded(values: Floats, decimals: int = DECIMALS) -> Floats:
    return np.round(values, decimals) + 0.0  # adding zero turns -0.0 into 0.0


def xml_text(text: str) -> str:
    """Text that stays text, in an element or in a quoted attribute."""
    return html.escape(_NOT_XML.sub("\ufffd", text)).translate(_SPACE_REFERENCES)
