"""From the boxes that an export lists for its tracks to the frames on which they show."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from generator.base.arrays import Bools, Ints
from generator.formats.cvat.meta import Meta
from generator.formats.keyed import by_track, key_makers, with_closing_keys
from generator.formats.reading import Request, check_size
from generator.tracks.interpolation import Keys, held_attributes
from generator.tracks.track import Track


@dataclass(frozen=True, eq=False)
class Listed:
    """Every `<box>` of a file, by track and then by frame."""

    boxes: Keys
    is_key: Bools
    occluded: Bools
    attributes: list[Mapping[str, str]]

    def at(self, rows: Ints) -> "Listed":
        attributes = list(map(self.attributes.__getitem__, rows.tolist()))
        return Listed(self.boxes.at(rows), self.is_key[rows], self.occluded[rows], attributes)


def rebuild(
    names: list[tuple[str, str]], listed: Listed, meta: Meta, request: Request
) -> tuple[list[Track], list[str]]:
    """The tracks of these ids and labels, and notes on them."""
    end = meta.frames or int(listed.boxes.frames.max(initial=0)) + 1
    frames = meta.frames or max(request.frames or 0, end)
    if meta.is_job:
        listed = _with_keys_at_the_ends(listed, meta, len(names))
    plan, notes = listed, list[str]()
    if not listed.is_key.all():  # CVAT writes either every frame that has a box, or keyframes alone
        # FiftyOne marks no box as a keyframe. With nothing to interpolate from, each box is one.
        owners = listed.boxes.owners
        has_key = np.isin(owners, owners[listed.is_key & ~listed.boxes.outside])
        listed = replace(listed, is_key=listed.is_key | ~has_key)
        plan, notes = _as_listed(listed, meta, end)

    keys, spans = plan.boxes, plan.boxes.spans(frames)
    if spans.any():
        last = int(np.argmax((keys.frames + spans) * (spans > 0)))
        place = f"track {names[keys.owners[last]][0]}"
        request.check_near_clip(int(keys.frames[last] + spans[last]) - 1, place)
    own_keys = list(by_track(keys.owners, len(names)))
    attributes = [len(set[str]().union(*plan.attributes[own])) for own in own_keys]
    check_size(request, np.bincount(keys.owners, spans, len(names)), attributes)

    shown, follows = keys.interpolated(frames)
    if meta.step > 1:
        on_step = (shown.frames - meta.start) % meta.step == 0
        shown, follows = shown.at(on_step), follows[on_step]
    # Stand-ins are not the annotator's keyframes, but a track that ends must say so.
    is_placed = plan.is_key | (keys.is_last & keys.outside)
    placed = plan.at(np.flatnonzero(is_placed & (keys.frames < (meta.frames or np.inf))))
    occluded = plan.occluded[follows]
    tracks = [
        Track(
            *name,
            frames=shown.frames[rows],
            boxes=shown.boxes[rows],
            angles=shown.angles[rows],
            occluded=occluded[rows],
            attributes=held_attributes(plan.attributes[own], follows[rows] - own.start),
            keys=own_placed,
        )
        for name, rows, own, own_placed in zip(
            names,
            by_track(shown.owners, len(names)),
            own_keys,
            key_makers(placed.boxes, placed.occluded, placed.attributes, len(names)),
            strict=True,
        )
    ]
    return tracks, [*notes, *_notes(listed, keys, shown, meta.step, frames)]


def _with_keys_at_the_ends(listed: Listed, meta: Meta, tracks: int) -> Listed:
    """In a job, a track may be on its way from, or to, a keyframe in another job."""
    boxes, is_key = listed.boxes, listed.is_key.copy()
    for rows in by_track(boxes.owners, tracks):
        first, last = rows.start, rows.stop - 1
        if first < last:
            is_key[first] |= boxes.frames[first] == meta.start
            if boxes.frames[last] + 1 == meta.frames and not is_key[last]:
                held = boxes.boxes[rows][is_key[rows]][-1:]
                is_key[last] = not np.array_equal(held, boxes.boxes[[last]])
    return replace(listed, is_key=is_key)


def _as_listed(listed: Listed, meta: Meta, frames: int) -> tuple[Listed, list[str]]:
    """Keys that show each track on its listed frames only, and a note on any that are missing.

    A deleted frame takes its keyframe with it, so the boxes on either side of a gap stand in.
    """
    kept = np.flatnonzero(listed.is_key | ~listed.boxes.outside)
    boxes, is_key = listed.boxes.at(kept), listed.is_key[kept]
    following = boxes.frames + meta.step
    before_gap = boxes.is_last | (np.roll(boxes.frames, -1) != following)
    breaks_off = before_gap & ~boxes.outside & (following < frames)
    closed = before_gap & ~boxes.outside if meta.frames is None else breaks_off
    used = np.flatnonzero(is_key | np.roll(before_gap, 1) | breaks_off | closed)
    keys, rows = with_closing_keys(boxes.at(used), closed[used], meta.step)
    plan = listed.at(kept[used[rows]])
    plan = replace(plan, boxes=keys, is_key=plan.is_key & (keys.frames == plan.boxes.frames))

    starts_late = np.roll(boxes.is_last, 1) & ~is_key
    if not (skips := breaks_off | starts_late).any():
        return plan, []
    skipped = np.where(starts_late, np.maximum(boxes.frames - meta.step, meta.start), following)
    return plan, [
        f"tracks leave out frames, the first being {skipped[skips].min()}, as they do where frames "
        f"were deleted in CVAT; those frames have no box ({len(np.unique(boxes.owners[skips]))})"
    ]


def _notes(listed: Listed, keys: Keys, shown: Keys, step: int, frames: int) -> Iterator[str]:
    between = listed.boxes.at(~listed.is_key & ~listed.boxes.outside)
    wanted, rebuilt = (each.owners * frames + each.frames for each in (between, shown))
    rows = np.searchsorted(rebuilt, wanted).clip(max=len(rebuilt) - 1)
    apart = np.abs(shown.boxes[rows] - between.boxes).max(axis=1, initial=0) > 0.05
    if stale := len(np.unique(between.owners[apart | (rebuilt[rows] != wanted)])):
        yield (
            'tracks have keyframe="0" boxes that disagree with their keyframes; '
            f"as in CVAT's import, the keyframes count ({stale})"
        )
    # Some edited data sets key every frame of a track, and never close it.
    dense = (keys.owners[2:] == keys.owners[:-2]) & (keys.frames[2:] - keys.frames[:-2] == 2 * step)
    if unclosed := (dense & (keys.is_last & ~keys.outside & (keys.frames < frames - 1))[2:]).sum():
        yield (
            "tracks stop early without an outside keyframe; as in CVAT, the last box stays "
            f"to the end of the clip ({unclosed})"
        )
