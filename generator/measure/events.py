"""Events, found in what the actors really do. docs/bundle.md defines each kind."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from generator.base.arrays import Bools
from generator.measure.visibility import overlapping
from generator.scene.schema import Scene
from generator.tracks.geometry import iou, upright_bounds
from generator.tracks.gold import Event, GoldTrack
from generator.tracks.track import intervals
from generator.world.bodies import Body, World

_STILL = 1e-6  # pixels a frame
_TURN_RATE = 0.1  # degrees a frame
_LEAST_TURN = 20  # degrees
_CHANGE_WINDOW = 3  # frames on each side
_CHANGE_SHARE = 0.35  # of the faster speed
_LEAST_CHANGE = 1  # pixels a frame
_CROSSING_IOU = 0.3
_PAIR_BATCH = 20_000  # boxes at a time


def find_events(
    scene: Scene, world: World, tracks: Sequence[GoldTrack], bodies: Sequence[Body]
) -> tuple[Event, ...]:
    events = [Event("cut", (), frame, frame) for frame in world.views.cuts]
    for track, body in zip(tracks, bodies, strict=True):
        events += _visibility_events(track)
        moves = _motion_events(body, -1 if scene.mirror else 1)
        events += (event for event in moves if not track.outside[event.start : event.end + 1].all())
    events += _crossings(scene, tracks)
    return in_order(events)


def in_order(events: Sequence[Event]) -> tuple[Event, ...]:
    return tuple(sorted(events, key=lambda event: (event.start, event.end, event.kind)))


def stopped(body: Body) -> Bools:
    """The frames on which it stands where it does on the frame before or after."""
    still = np.hypot(*np.diff(body.trajectory.positions, axis=0).T) < _STILL
    either: Bools = np.append(still, False) | np.append(False, still)
    return either


def _visibility_events(track: GoldTrack) -> Iterator[Event]:
    who = (track.name,)
    for start, end in intervals(track.occluded):
        least = float(track.visible_fraction[start : end + 1].min())
        yield Event("occluded", who, start, end, {"least_visible": least})
    for start, end in intervals(track.outside):
        hidden = not np.isnan(track.boxes[start : end + 1]).any()
        yield Event("outside", who, start, end, {"cause": "hidden" if hidden else "out_of_view"})
    if shown := intervals(~track.outside):
        first, gone = shown[0][0], shown[-1][1] + 1
        if first > 0:
            yield Event("entry", who, first, first)
        if gone < len(track.outside):
            yield Event("exit", who, gone, gone)


def _motion_events(body: Body, clockwise: int) -> Iterator[Event]:
    who = (body.name,)
    if body.trajectory.bounces is not None:
        yield from (Event("bounce", who, frame, frame) for frame in body.trajectory.bounces)
    else:
        yield from (Event("motion_change", who, frame, frame) for frame in _sharp_changes(body))
    still = stopped(body)
    if not still.all():
        yield from (Event("stop", who, start, end) for start, end in intervals(still))
    for frame in np.flatnonzero(np.diff(body.flipped)).tolist():
        yield Event("turn", who, frame, frame + 1, {"degrees": 180.0})
    if body.heading == "turn":
        rates = np.diff(body.angles)
        for start, end in (*intervals(rates > _TURN_RATE), *intervals(rates < -_TURN_RATE)):
            degrees = round(clockwise * float(rates[start : end + 1].sum()), 2)
            if abs(degrees) >= _LEAST_TURN:
                yield Event("turn", who, start, end + 1, {"degrees": degrees})


def _sharp_changes(body: Body) -> Iterator[int]:
    steps = np.diff(body.trajectory.positions, axis=0)
    if len(steps) < 2:
        return
    padded = np.pad(steps, ((_CHANGE_WINDOW, _CHANGE_WINDOW), (0, 0)), "edge")
    before, after = padded[: len(steps) + 1], padded[2 * _CHANGE_WINDOW - 1 :]
    faster = np.maximum(np.hypot(*before.T), np.hypot(*after.T))
    sharp = np.hypot(*(after - before).T) >= np.maximum(_CHANGE_SHARE * faster, _LEAST_CHANGE)
    jolts = np.pad(np.hypot(*np.diff(steps, axis=0).T), 1)
    for start, end in intervals(sharp):
        if (weights := jolts[start : end + 1]).sum() > _STILL:
            yield round(float(np.average(np.arange(start, end + 1), weights=weights)))


def _crossings(scene: Scene, tracks: Sequence[GoldTrack]) -> Iterator[Event]:
    declared: dict[frozenset[str], list[int]] = {}
    for crossing in scene.crossings:
        declared.setdefault(frozenset(crossing.actors), []).append(crossing.frame)
    first, second, frames, overlap = _overlaps(tracks, scene.frames)
    same_run = (np.diff(first) == 0) & (np.diff(second) == 0) & (np.diff(frames) == 1)
    starts = np.flatnonzero(np.append(True, ~same_run))[: len(frames)].tolist()
    for start, stop in zip(starts, [*starts[1:], len(frames)], strict=False):
        who = (tracks[first[start]].name, tracks[second[start]].name)
        begin, end = int(frames[start]), int(frames[stop - 1])
        ious = overlap[start:stop]
        meetings = [frame for frame in declared.get(frozenset(who), ()) if begin <= frame <= end]
        if not meetings and ious.max() >= _CROSSING_IOU:
            meetings = [begin + int(np.argmax(ious))]
        for frame in meetings:
            details = {"iou": round(float(ious[frame - begin]), 4), "overlap": [begin, end]}
            yield Event("crossing", who, frame, frame, details)


def _overlaps(tracks: Sequence[GoldTrack], clip_frames: int) -> list[NDArray[Any]]:
    """Columns of first track, second track, frame and IoU, sorted in that order."""
    found = [[np.empty(0, np.int64)] * 3 + [np.empty(0)]]
    step = max(_PAIR_BATCH // max(len(tracks), 1), 100)
    for start in range(0, clip_frames if len(tracks) > 1 else 0, step):
        boxes = np.array([track.boxes[start : start + step] for track in tracks])
        angles = np.array([track.angles[start : start + step] for track in tracks])
        who, when = np.nonzero(~np.isnan(boxes[:, :, 0]))
        boxes, angles = boxes[who, when], angles[who, when]
        bounds = upright_bounds(boxes, angles)
        a, b = overlapping(when, bounds, when, bounds)
        a, b = a[a < b], b[a < b]
        overlap = iou(boxes[a], boxes[b], angles[a], angles[b])
        found.append([column[overlap > 0] for column in (who[a], who[b], when[a] + start, overlap)])
    columns = [np.concatenate(column) for column in zip(*found, strict=True)]
    order = np.lexsort(columns[2::-1])
    return [column[order] for column in columns]
