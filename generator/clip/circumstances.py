"""Further events that explain a hard moment, beyond those that gold holds.

cover             `by` names the body that hides most of the actor then, and `what` words it
camera            the camera's own movement shifts the actor, by up to `pixels` a frame
missed            the actor shows, and the simulated detector does not find it
false_detection   the simulated detector finds a `box` where nothing is
"""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely

from generator.base.arrays import Bools, Ints
from generator.base.kinds import is_shipped
from generator.base.ranges import groups
from generator.base.sharing import shared_property
from generator.measure.gold import body_indices
from generator.measure.pairs import overlapping
from generator.scene.schema import Scene
from generator.tracks.gold import Event, Gold, GoldTrack
from generator.tracks.hidden import MUCH_HIDDEN
from generator.tracks.track import intervals
from generator.world.bodies import Body, World

_LEAST_SHIFT = 0.1  # of the box's side, in one frame
_FRAMES_AT_ONCE = 100


class Circumstances:
    """Called, it gives a clip's events of these kinds. They are found on the first call."""

    def __init__(self, scene: Scene, world: World, gold: Gold) -> None:
        self._clip = scene, world, gold

    def __call__(self) -> tuple[Event, ...]:
        return self._events

    def __getstate__(self) -> dict[str, object]:
        return {"_events": self._events}  # gold is sent to other processes without its world

    @shared_property
    def _events(self) -> tuple[Event, ...]:
        scene, world, gold = self._clip
        found = scene.detector.detect(gold, world.streams)
        indices = body_indices(world, gold.tracks)
        wanted = np.zeros((len(world.bodies), world.frames), bool)
        for track, index in zip(gold.tracks, indices, strict=True):
            wanted[index] = _worth_naming(track)
        hiders = _hiders(world, wanted)
        order = np.argsort(found.actors, kind="stable")
        actors, frames = found.actors[order], found.frames[order]
        events = []
        for track, index in zip(gold.tracks, indices, strict=True):
            events += [*_covers(track, hiders[index], world), *_camera_shifts(track, world)]
            missed = ~track.outside
            own = slice(actors.searchsorted(track.name), actors.searchsorted(track.name, "right"))
            missed[frames[own]] = False
            events += (Event("missed", (track.name,), *run) for run in intervals(missed))
        false = found[found.actors == ""]
        for frame, box in zip(false.frames.tolist(), false.boxes.tolist(), strict=True):
            events.append(Event("false_detection", (), frame, frame, {"box": box}))
        return tuple(events)


def _worth_naming(track: GoldTrack) -> Bools:
    """The worst frame of each occlusion, and the ends and middle of each hidden spell."""
    wanted, shares = np.zeros(len(track.outside), bool), track.visible_fraction
    for covered in (track.occluded, track.occluded & (shares <= MUCH_HIDDEN)):
        for start, end in intervals(covered):
            wanted[start + shares[start : end + 1].argmin()] = True
    for start, end in intervals(track.outside & ~np.isnan(track.boxes[:, 0])):
        wanted[[start, (start + end) // 2, end]] = True
    return wanted


def _hiders(world: World, wanted: Bools) -> Ints:
    """For each wanted (body, frame), the nearer body that covers most of it; elsewhere -1."""
    hiders = np.full(wanted.shape, -1)
    every = np.flatnonzero(wanted.any(axis=0))
    for start in range(0, len(every), _FRAMES_AT_ONCE):
        some = every[start : start + _FRAMES_AT_ONCE]
        reach = np.array([body.loose_bounds[some] for body in world.bodies])
        bodies, columns = np.nonzero(world.in_picture(reach))
        frames, bounds = some[columns], reach[bodies, columns]
        ranks, asked = world.ranks[frames, bodies], wanted[bodies, frames]
        pairs = np.array(overlapping(frames, bounds, asked))
        pairs = np.where(ranks[pairs[0]] < ranks[pairs[1]], pairs, pairs[::-1])
        pairs = pairs[:, asked[pairs[0]]]

        # One candidate needs no geometry. For several, exact bounds come first, and shapes last.
        for body, rows in _by_body(world, bodies, pairs[:, _contested(pairs)]):
            bounds[rows] = body.bounds(frames[rows])
        behind, front = bounds[pairs]
        pairs = pairs[:, ((behind[:, :2] < front[:, 2:]) & (front[:, :2] < behind[:, 2:])).all(1)]
        contested = _contested(pairs)
        shapes, areas = np.empty(len(frames), object), np.zeros(len(contested))
        for body, rows in _by_body(world, bodies, pairs[:, contested]):
            shapes[rows] = body.silhouettes(frames[rows])
        areas[contested] = shapely.area(shapely.intersection(*shapes[pairs[:, contested]]))

        pairs = pairs[:, np.lexsort((pairs[1], -areas, pairs[0]))]
        hidden, hiding = pairs[:, np.diff(pairs[0], prepend=-1) != 0]
        hiders[bodies[hidden], frames[hidden]] = bodies[hiding]
    return hiders


def _contested(pairs: Ints) -> Bools:
    contested: Bools = np.bincount(pairs[0])[pairs[0]] > 1
    return contested


def _by_body(world: World, bodies: Ints, pairs: Ints) -> Iterator[tuple[Body, Ints]]:
    rows = np.flatnonzero(np.bincount(pairs.ravel()))
    for own in (rows[some] for some in groups(bodies[rows])):
        yield world.bodies[bodies[own[0]]], own


def _covers(track: GoldTrack, hiders: Ints, world: World) -> Iterator[Event]:
    starts = np.flatnonzero(np.diff(hiders, prepend=-2)).tolist()
    for start, stop in pairwise([*starts, len(hiders)]):
        if hiders[start] >= 0:
            body = world.bodies[hiders[start]]
            details = {"by": body.name, "what": _in_words(body)}
            yield Event("cover", (track.name,), start, stop - 1, details)


def _in_words(body: Body) -> str:
    if re.fullmatch(r"(extra|occluder)_[\d_]+", body.name):
        return f"the {body.figure.sprite.kind if is_shipped(body.figure.sprite) else body.name}"
    return body.name if re.search(r"^the |\d$", body.name) else f"the {body.name}"


def _camera_shifts(track: GoldTrack, world: World) -> Iterator[Event]:
    scales, offsets = world.views.scales, world.views.offsets
    if (scales == scales[0]).all() and (offsets == offsets[0]).all():
        return
    centres = (track.boxes[:, :2] + track.boxes[:, 2:]) / 2
    sides = track.boxes[1:, 2:] - track.boxes[1:, :2]
    shifts = centres[1:] - ((centres[1:] - offsets[1:]) / scales[1:] * scales[:-1] + offsets[:-1])
    # A camera that follows the actor leaves it where it was in the picture.
    least = np.minimum(np.abs(shifts), np.abs(np.diff(centres, axis=0)))
    moved = np.append(False, (least >= np.maximum(_LEAST_SHIFT * sides, 1e-3)).any(axis=1))
    moved[list(world.views.cuts)] = False
    for start, end in intervals(moved):
        pixels = round(float(np.hypot(*shifts[start - 1 : end].T).max()), 1)
        yield Event("camera", (track.name,), start, end, {"pixels": pixels})
