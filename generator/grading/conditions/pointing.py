"""Where to look for a fault that concerns whole tracks. No score depends on any of this."""

from typing import NamedTuple

import numpy as np

from generator.base.arrays import Bools
from generator.grading.attempt import HIT, ON_OBJECT, Attempt, Pair
from generator.grading.conditions.contrast import Claim, Contrast, ids, on, where
from generator.tracks.track import Track


class Pointer(NamedTuple):
    frame: int
    actor: str | None
    contrast: Contrast


def at_lapse(attempt: Attempt, name: str, frame: int, wanted: Claim, given: Claim) -> Pointer:
    """The actor's own track fails it on this frame.

    If another track has the actor there, the fault is where one takes over from the other.
    """
    own, other = attempt.pair(name), attempt.follower(name, np.array([frame]))
    tracks = [pair.track for pair in (own, other) if pair]
    if own and other and other.iou[frame] >= HIT > own.iou[frame]:
        judged = attempt.reference.judged[name]
        wanted = where("one track on it", judged)
        given = where("another track on it", judged & (other.iou >= HIT) & (other.iou > own.iou))
        better = (own.iou > other.iou) & (own.iou >= HIT)
        if better.any() and not better[:frame].any():
            frame = int(better.argmax())
        tracks.reverse()
    return Pointer(frame, name, Contrast(wanted, given, ids(*tracks)))


def at_box(attempt: Attempt, name: str, frame: int, wanted: Claim, given: Claim) -> Pointer:
    """The box nearest the actor on this frame, in whichever track, or else its own track."""
    if pair := attempt.follower(name, np.array([frame])) or attempt.pair(name):
        return Pointer(frame, name, Contrast(wanted, given, ids(pair.track)))
    if attempt.wrong_label(name) is not None:
        return at_missing_track(attempt, name)
    return Pointer(frame, name, Contrast(wanted, given))


def at_missing_track(attempt: Attempt, name: str) -> Pointer:
    """The actor has no track of its own: that is mislabelled, joined to another's, or absent."""
    actor, judged = attempt.gold[name], attempt.reference.judged[name]
    if (label := attempt.wrong_label(name)) is not None:
        met = attempt.overlaps
        met = met.where((met.gold_owners == attempt.reference.index[name]) & (met.iou >= HIT))
        number = int(np.bincount(met.predicted_owners, met.iou).argmax())
        track, frame = attempt.tracks[number], met.frames[met.predicted_owners == number].min()
        wanted = where(f"the label '{actor.label}'", judged).undated()
        given = on(f"the label '{label}'", track.frames).undated()
        return Pointer(int(frame), name, Contrast(wanted, given, ids(track)))

    wanted = where("a track of its own", ~actor.outside)
    shared = attempt.follower(name, np.flatnonzero(judged))
    owner = shared and _owner(attempt, shared.track)
    if shared and owner and (join := _join(shared, owner)) is not None:
        given = on(f"one track shared with '{owner.name}'", shared.track.frames)
        return Pointer(join, name, Contrast(wanted, given, ids(shared.track)))
    return Pointer(int(judged.argmax()), name, Contrast(wanted, Claim("no track")))


def at_extra_track(attempt: Attempt, track: Track) -> Pointer:
    """One track too many. If it is a piece of an actor's track, the fault is at the break."""
    name = actor_under(attempt, track)
    own = attempt.pair(name) if name else None
    if own is None or own.track is track:
        contrast = Contrast(Claim("no track"), on("a track", track.frames), ids(track))
        return Pointer(int(track.frames[0]), name, contrast)
    first, second = sorted((own.track, track), key=lambda piece: int(piece.frames[0]))
    wanted, given = where("one track", ~own.actor.outside), on("a second track", second.frames)
    return Pointer(int(second.frames[0]), name, Contrast(wanted, given, ids(second, first)))


def actor_under(attempt: Attempt, track: Track) -> str | None:
    """The actor that a track is most on, whatever their labels; None if it mostly lies on none."""
    met = attempt.overlaps
    met = met.where((met.predicted_owners == attempt.tracks.index(track)) & (met.iou >= ON_OBJECT))
    if len(np.unique(met.frames)) < len(track.frames) / 4:
        return None
    return attempt.reference.actors[int(np.bincount(met.gold_owners, met.iou).argmax())].name


def _owner(attempt: Attempt, track: Track) -> Pair | None:
    actors = np.flatnonzero(attempt.partners == attempt.tracks.index(track))
    return attempt.pair(attempt.reference.actors[actors[0]].name) if len(actors) else None


def _join(one: Pair, other: Pair) -> int | None:
    """Of a track that runs over two actors, the first box after it has left the earlier one."""
    on_one: Bools = one.iou > other.iou
    decided = np.flatnonzero(np.maximum(one.iou, other.iou) >= HIT)
    changes = np.flatnonzero(np.diff(on_one[decided]))
    if not len(changes):
        return None
    frames = one.track.frames
    return int(frames[frames > decided[changes[0]]][0])
