"""The faults of a tracker. Each tries one actor and frame, and gives None if it does not fit."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from generator.base.arrays import Floats
from generator.tracks.corruptions.faults.spoiling import SHORTEST, Spoiling
from generator.tracks.editing import closed
from generator.tracks.geometry import box_area
from generator.tracks.track import Key, Track


class Placed(NamedTuple):
    actors: tuple[str, ...]
    start: int
    end: int
    details: Mapping[str, object] = {}


def drift(work: Spoiling, actor: str, start: int) -> Placed | None:
    """The box slides onto empty ground, slowly or at once, stays a while, and comes back."""
    random, step = work.random, work.every
    away, back = (step * random.choice((1, 1, 2, 3)) for _ in range(2))
    there = start + away, start + away + work.length(on_keys=True)
    if not work.is_open(actor, start, end := there[1] + back):
        return None
    turn = random.uniform(0, math.tau)
    way = np.array([math.cos(turn), math.sin(turn)])
    way *= random.uniform(0.9, 1.4) / np.abs(way).max()
    growth, keys = random.uniform(0.8, 1.3), []
    for key in work.keys_between(actor, start, end)[1:-1]:
        share = float(np.interp(key.frame, [start, *there, end], [0, 1, 1, 0]))
        keys.append(key := _moved(key, way * share, 1 + (growth - 1) * share))
        is_lost = work.view.is_empty(key.frame, np.array(key.box))
        if not (is_lost or (share < 1 and _is_inside(key, work))):
            return None
    work.keys[actor] |= {key.frame: key for key in keys}
    return _taken(work, (actor,), start + 1, end - 1)


def jump(work: Spoiling, actor: str, start: int) -> Placed | None:
    """The box sits on a neighbour, who then has two."""
    end = start + work.length(on_keys=True) + 2 * work.every
    if not (work.is_open(actor, start, end) and (other := work.neighbour(actor, start, end))):
        return None
    # The two boxes must not lie exactly on each other, or one would hide the other.
    beside = _aside(work)
    for key in work.keys_between(actor, start + work.every, end - work.every):
        (theirs,) = work.keys_between(other, key.frame, key.frame)
        moved = _within_picture(_moved(theirs, beside), work)
        work.keys[actor][key.frame] = key._replace(box=moved.box, angle=moved.angle)
    return _taken(work, (actor, other), start + 1, end - 1)


def brief_swap(work: Spoiling, actor: str, start: int) -> Placed | None:
    """Two tracks exchange their objects, and exchange them back."""
    end = start + work.length(on_keys=True) + 2 * work.every
    if not (work.is_open(actor, start, end) and (other := work.neighbour(actor, start, end))):
        return None
    work.handovers += [(start + work.every, actor, other), (end, actor, other)]
    return _taken(work, (actor, other), start + 1, end)


def swap(work: Spoiling, actor: str, start: int) -> Placed | None:
    """Two tracks exchange their objects for good."""
    around = start - SHORTEST, (frame := start + work.every) + SHORTEST
    if not (work.is_open(actor, *around) and (other := work.neighbour(actor, *around))):
        return None
    work.handovers.append((frame, actor, other))
    return _taken(work, (actor, other), start + 1, frame)


def broken(work: Spoiling, actor: str, start: int) -> Placed | None:
    """A new track takes the object over, at once or after a moment."""
    frame = start + work.random.randrange(work.every)
    if not work.is_open(actor, frame - SHORTEST, frame + SHORTEST):
        return None
    resumed = frame + work.random.randrange(4)
    work.cut_out(actor, frame, resumed - 1)
    work.handovers.append((resumed, actor, None))
    return _taken(work, (actor,), frame, resumed)


def ghost(work: Spoiling, actor: str, start: int) -> Placed | None:
    """A track on empty ground, which moves as this actor does."""
    start += work.random.randrange(work.every)
    if not work.view.is_clear(actor, start, end := start + 2 * work.length()):
        return None
    way = np.array([work.random.uniform(-8, 8), work.random.uniform(-0.6, 0.6)])
    keys = [_moved(key, way) for key in work.keys_between(actor, start, end)]
    drawn = Track.from_keys("", "", keys, end + 1)
    if not all(map(work.view.is_empty, drawn.frames.tolist(), drawn.boxes)):
        return None
    work.surplus.append((work.right[actor], closed(keys)))
    return Placed((), start, end, {"box": [round(edge, 2) for edge in keys[0].box]})


def duplicate(work: Spoiling, actor: str, start: int) -> Placed | None:
    """A second track runs along with the first for a while."""
    start += work.random.randrange(work.every)
    if not work.is_open(actor, start, end := start + 2 * work.length()):
        return None
    beside = _aside(work)
    keys = [_within_picture(_moved(k, beside), work) for k in work.keys_between(actor, start, end)]
    work.surplus.append((work.right[actor], closed(keys)))
    return _taken(work, (actor,), start, end)


def missed(work: Spoiling, actor: str, start: int) -> Placed | None:
    """The track is outside while its object is in plain view."""
    start += work.random.randrange(work.every)
    if actor in work.with_gaps or not work.is_open(
        actor, start - 1, (end := start + work.length()) + 1
    ):
        return None
    work.cut_out(actor, start, end)
    work.with_gaps.add(actor)
    return _taken(work, (actor,), start, end)


def early_end(work: Spoiling, actor: str, start: int) -> Placed | None:
    """The track ends too soon, or begins too late."""
    first, last = work.right[actor].frames[[0, -1]].tolist()
    frame = start + work.random.randrange(work.every)
    lost = (frame, last) if last - frame < frame - first else (first, frame)
    is_plain = work.view.is_clear(actor, frame - SHORTEST, frame + SHORTEST)
    if not (is_plain and lost[1] - lost[0] <= 2 * work.length() and work.is_free(actor, *lost)):
        return None
    work.cut_out(actor, *lost)
    return _taken(work, (actor,), *lost)


def late_end(work: Spoiling, actor: str, start: int) -> Placed | None:
    """The box stays behind at the picture's edge, after its object has left."""
    track = work.right[actor]
    last, (key,) = int(track.frames[-1]), work.keys_between(actor, start, start)
    end, margin = last + work.length(), 0.02 * min(work.gold.size)
    leaves = min(*track.boxes[-1, :2], *(work.gold.size - track.boxes[-1, 2:])) <= margin
    if not (leaves and last - start <= 2 * SHORTEST and end < work.gold.frames):
        return None
    if box_area(np.array(key.box)) < np.median(box_area(track.boxes)) / 2:
        return None
    if not work.is_free(actor, start, end) or not all(
        work.view.is_empty(frame, np.array(key.box)) for frame in range(last + 1, end + 1)
    ):
        return None
    held = [key._replace(frame=frame) for frame in (*range(start, end, work.every), end)]
    kept = {frame: key for frame, key in work.keys[actor].items() if frame < start}
    work.keys[actor] = kept | {key.frame: key for key in closed(held)}
    return _taken(work, (actor,), start + 1, end)


_ALL = drift, jump, brief_swap, swap, broken, ghost, duplicate, missed, early_end, late_end
KINDS = {kind.__name__: kind for kind in _ALL}
if TYPE_CHECKING:
    FaultKind = str
else:
    FaultKind = Literal[*KINDS]


def _taken(work: Spoiling, actors: tuple[str, ...], start: int, end: int) -> Placed:
    work.take(actors, start, end)
    return Placed(actors, start, end)


def _aside(work: Spoiling) -> Floats:
    """A shift that leaves a box on its object, and shows it beside the right one."""
    return np.array(
        [work.random.choice((-1, 1)) * work.random.uniform(*r) for r in ((0.12, 0.2), (0.05, 0.09))]
    )


def _moved(key: Key, sides: Floats, growth: float = 1) -> Key:
    """Shifted by so many of its own widths and heights."""
    low, high = np.reshape(key.box, (2, 2))
    middle, half = (low + high) / 2 + sides * (high - low), (high - low) / 2 * growth
    left, top, right, bottom = np.concatenate([middle - half, middle + half]).tolist()
    return key._replace(box=(left, top, right, bottom))


def _within_picture(key: Key, work: Spoiling) -> Key:
    left, top, right, bottom = np.clip(key.box, 0, np.tile(work.gold.size, 2)).tolist()
    return key if key.angle else key._replace(box=(left, top, right, bottom))


def _is_inside(key: Key, work: Spoiling) -> bool:
    return _within_picture(key, work) == key
