"""Read Label Studio's exports, rebuilding each frame as its player does."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from generator.formats.label_studio.boxes import from_percent
from generator.formats.label_studio.tasks import Json, find_work
from generator.formats.reading import (
    Budget,
    MissingSizeError,
    Request,
    check_boxes,
    number,
    whole_number,
)
from generator.tracks.track import Annotation, Box, Key, Label, Track


class _Item(NamedTuple):
    """A keyframe in Label Studio's terms, but with frames from 0."""

    frame: int
    percent: Box
    rotation: float
    enabled: bool
    time: float | None


def read_label_studio(data: bytes, request: Request) -> Annotation:
    work = find_work(data, request)
    sequences = [_sequence(region, request) for region in work.regions]
    latest = max((items[-1] for items in sequences if items), key=lambda i: i.frame, default=None)
    stated, fps = _clock(work.regions, latest, request)
    frames = request.frames or stated or (latest.frame + 1 if latest else 1)
    # The player rounds the clip's length up, so it can offer one frame too many.
    if latest and latest.frame >= max(frames, stated or 0):
        cause = f"a keyframe is on frame {latest.frame + 1} of {frames}"
        raise request.error(f"{cause}; is the frame rate wrong, or the clip another one?")

    budget = Budget(request)
    for items in sequences:
        edges = pairwise([*(item.frame for item in items), frames])
        spans = zip(items, edges, strict=True)
        budget.spend(sum(end - start if item.enabled else 1 for item, (start, end) in spans))
    notes = list(work.notes)
    tracks = []
    for region, items in zip(work.regions, sequences, strict=True):
        names = region["labels"] or [""]
        names = names if isinstance(names, list) else [names]
        if len(names) > 1:
            notes.append(f"region {region['id']} has {len(names)} labels; the first was taken")
        if items:
            tracks.append(_track(region["id"], str(names[0]), items, frames, request))
    if request.frames or stated:
        tracks = [
            replace(t, keys=tuple(k for k in t.keys or () if k.frame < frames)) for t in tracks
        ]
    labels = tuple(Label(name) for name in dict.fromkeys(t.label for t in tracks) if name)
    return Annotation(
        tracks=tuple(tracks),
        size=request.size,
        frames=stated or request.frames,
        fps=fps or request.fps,
        labels=labels,
        name=work.video,
        format="label_studio",
        lead_time=work.lead_time,
        notes=tuple(notes),
    )


def _sequence(region: Json, request: Request) -> list[_Item]:
    place = f"region {region['id']}"
    listed = region.get("sequence")
    if not isinstance(listed, list) or not all(isinstance(item, dict) for item in listed):
        raise request.error("'sequence' must be a list of keyframes; export the file again", place)
    # The server fills in `auto` frames, and turns them otherwise than the player does.
    items = [_item(item, place, request) for item in listed if not item.get("auto")]
    items.sort(key=lambda item: item.frame)
    for before, after in pairwise(items):
        if before.frame == after.frame:
            cause = "the region has two keyframes on this frame; remove one"
            raise request.error(cause, f"{place}, frame {after.frame + 1}")
    return items


def _item(item: Json, region: str, request: Request) -> _Item:
    frame = whole_number(request, item.get("frame"), "frame", region, least=1)
    place = f"{region}, frame {frame}"
    x, y, width, height = (
        number(request, item.get(name), name, place) for name in ("x", "y", "width", "height")
    )
    enabled, time = item.get("enabled", True), item.get("time")
    if enabled not in (True, False):
        raise request.error(f"enabled is {enabled!r:.40}; write true or false", place)
    return _Item(
        frame=frame - 1,
        percent=(x, y, width, height),
        rotation=number(request, item.get("rotation") or 0, "rotation", place),
        enabled=bool(enabled),
        time=None if time is None else number(request, time, "time", place),
    )


def _clock(
    regions: list[Json], latest: _Item | None, request: Request
) -> tuple[int | None, float | None]:
    """The frame count and rate that the player used, which must be the clip's."""
    frames = rate = None
    slack = 0.0  # how far the rate may be off through rounding alone
    if counted := next((region for region in regions if region.get("framesCount")), None):
        place = f"region {counted['id']}"
        frames = whole_number(request, counted["framesCount"], "framesCount", place)
        if (duration := number(request, counted.get("duration") or 0, "duration", place)) > 0:
            rate, slack = frames / duration, 1 / duration
    if latest and latest.time and latest.time > 0:
        timed = (latest.frame + 1) / latest.time
        if rate is None or abs(timed - rate) <= slack:
            rate, slack = timed, timed * 0.0051 / latest.time  # times may have two decimals
    check_clock(request, frames, rate, slack)
    return frames, rate and (request.fps or round(rate, 3))


def check_clock(request: Request, frames: int | None, rate: float | None, slack: float) -> None:
    """Refuse a player's frame count or rate that is not the clip's."""
    if rate and request.fps and abs(rate - request.fps) > slack:
        raise request.error(
            f"made at a frame rate of {rate:.5g}, but the clip's is {request.fps:g}, so every "
            f'frame is shifted; set frameRate="{request.fps:g}" on the project\'s <Video> tag '
            "and annotate again"
        )
    if frames and request.frames and abs(frames - request.frames) > 1:
        raise request.error(
            f"framesCount is {frames}, but the clip has {request.frames} frames; either this is "
            "an export of another clip, or the frame rate on the project's <Video> tag is wrong "
            "(an unset frameRate means 24)"
        )


def _track(id: str, label: str, items: list[_Item], frames: int, request: Request) -> Track:
    if request.size is None:
        raise MissingSizeError(
            f"{request.name}: Label Studio stores boxes in percent and not the picture size; "
            "give it, as --size 640x360"
        )
    percent = np.array([item.percent for item in items])
    angles = np.array([item.rotation for item in items]) % 360
    with np.errstate(over="ignore", invalid="ignore"):
        boxes = from_percent(percent, angles, request.size)
    check_boxes(request, boxes, lambda row: f"region {id}, frame {items[row].frame + 1}")

    keys, moving = [], []
    following = [*(item.frame for item in items[1:]), np.inf]
    for item, box, angle, end in zip(
        items, boxes.tolist(), angles.tolist(), following, strict=True
    ):
        key = Key(item.frame, tuple(box), angle)
        pair = [key]
        if not item.enabled and item.frame + 1 < end:
            pair.append(key._replace(frame=item.frame + 1, outside=True))
        keys += pair
        moving += [key._replace(box=item.percent) for key in pair]
    # The player moves the corner and the sides in straight lines, so those are interpolated.
    track = Track.from_keys(id, label, moving, frames)
    boxes = from_percent(track.boxes, track.angles, request.size)
    return replace(track, boxes=boxes, keys=tuple(keys))
