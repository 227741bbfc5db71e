"""Events, found in what the actors really do. docs/reference/bundle.md defines each kind."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.measure.appearance import appearance_events
from generator.measure.pairs import overlapping
from generator.scene.schema import Scene
from generator.tracks.geometry import iou, upright_bounds
from generator.tracks.gold import Event, GoldTrack
from generator.tracks.table import BoxTable
from generator.tracks.track import intervals
from generator.world.bodies import Body, World

_STILL = 1e-6  # pixels a frame
_TURN_RATE = 0.1  # degrees a frame
_LEAST_TURN = 20  # degrees
_CHANGE_WINDOW = 3  # frames on each side
_CHANGE_SHARE = 0.35  # of the faster speed
_LEAST_CHANGE = 1  # pixels a frame
_CROSSING_IOU = 0.3
_PAIR_BATCH = 2000  # boxes at a time


def find_events(
    scene: Scene, world: World, tracks: Sequence[GoldTrack], bodies: Sequence[Body]
) -> tuple[Event, ...]:
    events = [Event("cut", (), frame, frame) for frame in world.views.cuts]
    for actor, track, body in zip(scene.actors, tracks, bodies, strict=True):
        events += _visibility_events(track)
        events += appearance_events(actor, track, body, world)
        moves = _motion_events(body, -1 if scene.mirror else 1)
        events += (event for event in moves if not track.outside[event.start : event.end + 1].all())
    events += _crossings(scene, tracks)
    return in_order(events)


def events_of_boxes(scene: Scene, tracks: Sequence[GoldTrack]) -> tuple[Event, ...]:
    """Those that the user's own tracks show. They do not say why an object is outside."""
    seen = (event for track in tracks for event in _visibility_events(track))
    plain = (Event(event.kind, event.actors, event.start, event.end) for event in seen)
    return in_order([*plain, *_crossings(scene, tracks)])


def in_order(events: Sequence[Event]) -> tuple[Event, ...]:
    return tuple(sorted(events, key=attrgetter("start", "end", "kind")))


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
    """One for each spell of overlap: on the frames that the scene declares, or else at its peak."""
    names = [track.name for track in tracks]
    moments, ious = _overlaps(tracks, scene.frames)
    if not len(moments):
        return
    starts = np.flatnonzero(np.diff(moments, prepend=-2) != 1)
    lengths = np.diff(starts, append=len(moments))
    highest = np.maximum.reduceat(ious, starts)
    peaks = np.flatnonzero(ious == highest.repeat(lengths))
    peaks = peaks[np.searchsorted(peaks, starts)]

    shape, declared = _moment_shape(tracks, scene.frames), []
    for crossing in scene.crossings:
        pair = sorted(names.index(name) for name in set(crossing.actors) if name in names)
        if len(pair) == 2 and 0 <= crossing.frame < scene.frames:
            declared.append(np.ravel_multi_index((pair[0], pair[1], crossing.frame), shape))
    planned = np.array(declared, np.int64)
    met = np.searchsorted(moments[:-1], planned)
    met = met[moments[met] == planned]
    highest[np.searchsorted(starts, met, "right") - 1] = 0

    rows = np.sort(np.append(met, peaks[highest >= _CROSSING_IOU]))
    spells = np.searchsorted(starts, rows, "right") - 1
    first, second, frames = np.unravel_index(moments[rows], shape)
    begins = frames - (rows - starts[spells])
    columns = first, second, frames, ious[rows], begins, begins + lengths[spells] - 1
    for a, b, frame, overlap, begin, end in zip(*(c.tolist() for c in columns), strict=True):
        details = {"iou": round(overlap, 4), "overlap": [begin, end]}
        yield Event("crossing", (names[a], names[b]), frame, frame, details)


def _moment_shape(tracks: Sequence[GoldTrack], frames: int) -> tuple[int, int, int]:
    """A moment is a flat index of two tracks and a frame. A spare frame keeps pairs apart."""
    return len(tracks), len(tracks), frames + 1


def _overlaps(tracks: Sequence[GoldTrack], clip_frames: int) -> tuple[Ints, Floats]:
    """The moments at which two tracks' boxes overlap, in order, and the IoU at each."""
    moments, ious = [np.empty(0, np.int64)], [np.empty(0)]
    count, _, span = _moment_shape(tracks, clip_frames)
    step = max(_PAIR_BATCH // max(count, 1), 1)
    table = BoxTable.of([track.as_track(with_hidden=True) for track in tracks])
    for start in range(0, clip_frames if count > 1 else 0, step):
        rows = slice(*np.searchsorted(table.frames, [start, start + step]))
        who, when = table.owners[rows], table.frames[rows]
        boxes, angles = table.boxes[rows], table.angles[rows]
        a, b = overlapping(when, upright_bounds(boxes, angles))
        a, b = np.minimum(a, b), np.maximum(a, b)
        # Stored edge by edge, the boxes are compared several times as fast.
        overlap = iou(boxes.T.take(a, 1).T, boxes.T.take(b, 1).T, angles[a], angles[b])
        moments.append(((who[a] * count + who[b]) * span + when[a])[overlap > 0])
        ious.append(overlap[overlap > 0])
    order = np.argsort(joined := np.concatenate(moments))
    return joined[order], np.concatenate(ious)[order]
