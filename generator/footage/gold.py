"""The user's tracks as gold. What they do not state stays unknown."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from generator.base.errors import InputError
from generator.base.limits import MAX_BODIES, MAX_BODY_FRAMES
from generator.footage.recording import Recording
from generator.formats.reading import Request
from generator.formats.rows import has_confidences, take
from generator.tracks.geometry import box_area, upright_bounds
from generator.tracks.given import given_track
from generator.tracks.gold import GoldTrack
from generator.tracks.track import Annotation, Label, Track

_MOST_OUTSIDE = 0.05
"""The share of boxes that may lie nearly wholly out of the picture."""
_LONGEST_EMPTY_END = 0.25  # of the frames


def check_fit(tracks: Annotation, video: Recording, part: range, request: Request) -> None:
    """Raises InputError unless these are tracks of that video, and cover that part of it."""
    shown = [track for track in tracks.tracks if len(track.frames)]
    if not shown:
        raise request.error("holds no box")
    size = "{}×{}".format(*video.own_size)
    if tracks.size and tuple(tracks.size) != video.own_size:
        drawn_on = "{:g}×{:g}".format(*tracks.size)
        raise request.error(f"was drawn on pictures of {drawn_on}, and {video.name} is {size}")
    # Label Studio's player counts one frame more or less than there are.
    slack = tracks.format == "label_studio"
    length = f"{video.name} has {video.frames:,} frames"
    if tracks.covered is None and tracks.frames and abs(tracks.frames - video.frames) > slack:
        raise request.error(f"is of a clip of {tracks.frames:,} frames, and {length}")
    ends = np.array([track.frames[-1] for track in shown])
    if (last := int(ends.max())) >= video.frames + slack:
        raise request.error(f"has boxes on {last + 1:,} frames, and {length}")
    if (covered := tracks.covered) and not (
        covered.step == 1 and {part[0], part[-1]} <= {*covered}
    ):
        every = f", one in {covered.step}" * (covered.step > 1)
        cause = f"covers only frames {covered[0]} to {covered[-1]}{every}"
        raise request.error(
            f"{cause}; every frame from footage.start to footage.end needs its boxes"
        )
    is_cut_off = (ends == last).sum() > 1 and part[-1] - last > _LONGEST_EMPTY_END * len(part)
    if is_cut_off and part.stop == video.frames:
        raise request.error(f"ends on frame {last}, and {length}; set footage.end={last}")

    boxes = np.concatenate([upright_bounds(track.boxes, track.angles) for track in shown])
    inside = box_area(np.clip(boxes, 0, video.own_size * 2))
    if np.median(box_area(boxes)) < 1:
        raise request.error("most boxes are smaller than a pixel; are they shares of the picture?")
    if (outside := (inside < box_area(boxes) / 10).mean()) > _MOST_OUTSIDE:
        raise request.error(f"{outside:.0%} of its boxes lie outside {video.name}, which is {size}")


def split_ignored(
    tracks: Annotation, video: Recording, part: range
) -> tuple[list[Track], list[Track]]:
    """The rows that count and those that do not, in that part and clipped to the picture."""
    counted, ignored, has_flags = [], [], not has_confidences(tracks)
    for whole in tracks.tracks:
        track = take(whole, (whole.frames >= part.start) & (whole.frames < part.stop))
        clipped = np.clip(track.boxes, 0, video.own_size * 2)
        boxes = np.where(track.angles[:, None] == 0, clipped, track.boxes)
        track = replace(track, frames=track.frames - part.start, boxes=boxes, keys=None)
        track = take(track, box_area(boxes) > 0)
        counted.append(replace(take(track, ~(track.ignored & has_flags)), confidence=None))
        ignored.append(take(track, track.ignored & has_flags))
    return [t for t in counted if len(t.frames)], [t for t in ignored if len(t.frames)]


def gold_tracks(
    tracks: Sequence[Track], labels: Sequence[Label], frames: int, states_occlusion: bool
) -> tuple[GoldTrack, ...]:
    if len(tracks) > MAX_BODIES or len(tracks) * frames > MAX_BODY_FRAMES:
        limits = f"{MAX_BODIES:,} tracks, and {MAX_BODY_FRAMES:,} tracks × frames"
        raise InputError(
            f"{len(tracks):,} tracks on {frames:,} frames are over the limits of {limits}; "
            "pick a part with footage.start and footage.end"
        )
    offered = {label.name: label.attributes for label in labels}
    found = []
    for track in tracks:
        unset = ("",) * len(track.frames)
        attributes = {
            each.name: tuple(own or each.default for own in track.attributes.get(each.name, unset))
            for each in offered[track.label]
        }
        rows = replace(track, id=f"track_{track.id}", attributes=attributes)
        found.append(given_track(rows, frames, states_occlusion or track.visibility is not None))
    return tuple(found)
