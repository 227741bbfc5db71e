"""Read Label Studio's exports, rebuilding each frame as its player does."""

from itertools import repeat
from typing import NamedTuple

import numpy as np

from generator.base.arrays import Bools, Floats
from generator.formats.keyed import by_track, key_makers, with_closing_keys
from generator.formats.label_studio.boxes import from_percent
from generator.formats.label_studio.tasks import Json, find_work
from generator.formats.reading import (
    MissingSizeError,
    Request,
    check_boxes,
    check_size,
    number,
    number_column,
    whole_column,
    whole_number,
)
from generator.tracks.interpolation import Keys
from generator.tracks.track import Annotation, Label, Track


class _Items(NamedTuple):
    """The keyframes of all regions. Their frames count from 0, and their boxes are in percent."""

    keys: Keys
    enabled: Bools
    times: Floats


def read_label_studio(data: bytes, request: Request) -> Annotation:
    work = find_work(data, request)
    items = _items(work.regions, request)
    end = int(items.keys.frames.max(initial=-1)) + 1
    time = float(items.times[items.keys.frames.argmax()]) if end else 0
    stated, fps = _clock(work.regions, end, time, request)
    frames = request.frames or stated or max(end, 1)
    # The player rounds the clip's length up, so it can offer one frame too many.
    if end > max(frames, stated or 0):
        cause = f"a keyframe is on frame {end} of {frames}"
        raise request.error(f"{cause}; is the frame rate wrong, or the clip another one?")

    notes, names = list(work.notes), []
    for region in work.regions:
        given = region["labels"] or [""]
        given = given if isinstance(given, list) else [given]
        if len(given) > 1:
            notes.append(f"region {region['id']} has {len(given)} labels; the first was taken")
        names.append((region["id"], str(given[0])))
    tracks = _tracks(names, items, frames, bool(request.frames or stated), request) if end else []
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


def _items(regions: list[Json], request: Request) -> _Items:
    items: list[Json] = []
    counts = []
    for region in regions:
        listed = region.get("sequence")
        if not isinstance(listed, list) or not {*map(type, listed)} <= {dict}:
            cause = "'sequence' must be a list of keyframes; export the file again"
            raise request.error(cause, f"region {region['id']}")
        # The server fills in `auto` frames, and turns them otherwise than the player does.
        items += (placed := [item for item in listed if not item.get("auto")])
        counts.append(len(placed))
    owners = np.repeat(np.arange(len(regions)), np.array(counts, np.int64))

    def values(name: str, default: object = None) -> list[object]:
        return list(map(dict.get, items, repeat(name), repeat(default)))

    def region_of(row: int) -> str:
        return f"region {regions[owners[row]]['id']}"

    def place(row: int) -> str:
        return f"{region_of(row)}, frame {frames[row] + 1}"

    frames = whole_column(request, values("frame"), "frame", region_of, least=1) - 1
    percent = [number_column(request, values(n), n, place) for n in ("x", "y", "width", "height")]
    angles, times = (
        number_column(request, [value or 0 for value in values(name)], name, place)
        for name in ("rotation", "time")
    )
    enabled = values("enabled", True)
    if enabled.count(True) + enabled.count(False) < len(enabled):
        row = next(row for row, value in enumerate(enabled) if value not in (True, False))
        raise request.error(f"enabled is {enabled[row]!r:.40}; write true or false", place(row))
    order = np.lexsort((frames, owners))
    for row in order[1:][(np.diff(frames[order]) == 0) & (np.diff(owners) == 0)][:1]:
        raise request.error("the region has two keyframes on this frame; remove one", place(row))
    keys = Keys(owners, frames, np.column_stack(percent), angles % 360, np.zeros(len(items), bool))
    return _Items(keys.at(order), np.array(enabled, bool)[order], times[order])


def _clock(
    regions: list[Json], end: int, time: float, request: Request
) -> tuple[int | None, float | None]:
    """The frame count and rate that the player used, which must be the clip's.

    The latest keyframe is on frame `end`, counted from 1, and has this `time`.
    """
    frames = rate = None
    slack = 0.0  # how far the rate may be off through rounding alone
    if counted := next((region for region in regions if region.get("framesCount")), None):
        place = f"region {counted['id']}"
        frames = whole_number(request, counted["framesCount"], "framesCount", place)
        if (duration := number(request, counted.get("duration") or 0, "duration", place)) > 0:
            rate, slack = frames / duration, 1 / duration
    if time > 0:
        timed = end / time
        if rate is None or abs(timed - rate) <= slack:
            rate, slack = timed, timed * 0.0051 / time  # times may have two decimals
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


def _tracks(
    names: list[tuple[str, str]], items: _Items, frames: int, is_stated: bool, request: Request
) -> list[Track]:
    """The regions that have a keyframe. `is_stated` says that `frames` is the clip's length."""
    keys, size = items.keys, request.size
    # A disabled keyframe still shows, and hides the box from the next frame.
    closed = ~items.enabled & (keys.is_last | (np.roll(keys.frames, -1) > keys.frames + 1))
    keys = with_closing_keys(keys, closed)[0]
    check_size(request, keys.spans(frames).sum())
    if size is None:
        raise MissingSizeError(
            f"{request.name}: Label Studio stores boxes in percent and not the picture size; "
            "give it, as --size 640x360"
        )
    with np.errstate(over="ignore", invalid="ignore"):
        placed = keys._replace(boxes=from_percent(keys.boxes, keys.angles, size))
    check_boxes(
        request,
        placed.boxes,
        lambda row: f"region {names[keys.owners[row]][0]}, frame {keys.frames[row] + 1}",
    )
    placed = placed.at(keys.frames < frames) if is_stated else placed
    count = len(placed.frames)
    own_keys = key_makers(placed, np.zeros(count, bool), [{}] * count, len(names))

    # The player moves the corner and the sides in straight lines, so those are interpolated.
    shown = keys.interpolated(frames)[0]
    boxes, has_keys = from_percent(shown.boxes, shown.angles, size), set(keys.owners.tolist())
    occluded = np.zeros(len(boxes), bool)
    return [
        Track(
            *names[n],
            shown.frames[rows],
            boxes[rows],
            shown.angles[rows],
            occluded[rows],
            keys=own_keys[n],
        )
        for n, rows in enumerate(by_track(shown.owners, len(names)))
        if n in has_keys
    ]
