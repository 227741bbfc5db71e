"""Parts of tracks."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from generator.base.arrays import Bools, Ints
from generator.tracks.geometry import upright_bounds
from generator.tracks.hidden import HiddenRule
from generator.tracks.track import Annotation, Track, box_count


def take(track: Track, rows: Bools) -> Track:
    """The track on these rows alone. Its keys stay as the annotator placed them."""
    return track if rows.all() else rows_at(track, np.flatnonzero(rows))


def without_ignored(annotation: Annotation) -> Annotation:
    """Without the rows of flag 0, which in MOT's gold means "ignore"."""
    tracks = (take(track, ~track.ignored) for track in annotation.tracks)
    return replace(annotation, tracks=tuple(tracks))


def by_rule(tracks: Sequence[Track], rule: HiddenRule) -> tuple[Track, ...]:
    """Without the rows that the rule drops, and with flag 0 on those that it ignores."""
    flagged = (
        replace(track, confidence=np.where(rows | track.ignored, 0.0, 1.0)) if rows.any() else track
        for track, rows in zip(tracks, rule.ignores(tracks), strict=True)
    )
    drops = rule.action in (None, "drop")
    return tuple(take(track, ~rule.hides(track)) if drops else track for track in flagged)


def ignored_boxes(annotation: Annotation) -> int:
    return sum(int(np.count_nonzero(track.ignored)) for track in annotation.tracks)


def has_flags(annotation: Annotation) -> bool:
    """Whether MOT's seventh column marks some rows to ignore, and holds no confidences."""
    boxes = box_count(annotation)
    return 0 < ignored_boxes(annotation) < boxes and not has_confidences(annotation)


def has_confidences(annotation: Annotation) -> bool:
    columns = (track.confidence for track in annotation.tracks if track.confidence is not None)
    return not np.isin(np.concatenate([np.empty(0), *columns]), (-1, 0, 1)).all()


def upright(track: Track) -> Track:
    """With the upright box around each rotated one."""
    boxes = upright_bounds(track.boxes, track.angles)
    return replace(track, boxes=boxes, angles=np.zeros(len(boxes)))


def held_until(track: Track, frames: int) -> Track:
    """The track in a clip of this length, to whose end a visible last keyframe holds."""
    if not (track.keys and len(track.frames)) or track.keys[-1].outside:
        return track
    more = np.arange(track.frames[-1] + 1, frames)
    rows = np.minimum(np.arange(len(track.frames) + len(more)), len(track.frames) - 1)
    longer = replace(rows_at(track, rows), frames=np.append(track.frames, more))
    return take(longer, longer.frames < frames)


def rows_at(track: Track, rows: Ints) -> Track:
    listed = rows.tolist()
    return replace(
        track,
        frames=track.frames[rows],
        boxes=track.boxes[rows],
        angles=track.angles[rows],
        occluded=track.occluded[rows],
        attributes={
            name: tuple(values[row] for row in listed) for name, values in track.attributes.items()
        },
        visibility=None if track.visibility is None else track.visibility[rows],
        confidence=None if track.confidence is None else track.confidence[rows],
    )
