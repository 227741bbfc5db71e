"""Where a failure lies, and what is wrong there. No score depends on any of this.

A fault's words are true of its frame, and name tracks as the tool does.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from generator.base.arrays import Bools, Floats, Ints
from generator.grading import advice
from generator.grading.advice import Advice
from generator.grading.attempt import Attempt, Pair, Switch
from generator.grading.reference import HIT, ON_OBJECT
from generator.tracks.track import Track, intervals

Span = tuple[int, int]


class Claim(NamedTuple):
    """Some words, and the frames that they are about."""

    words: str
    spans: tuple[Span, ...] = ()
    dated: bool = False
    """The words are to be followed by the frames, as in "in frames 5-9" or "on no frame"."""


def during(words: str, *spans: Span, dated: bool = True) -> Claim:
    return Claim(words, tuple((int(start), int(end)) for start, end in spans), dated)


def on(words: str, frames: Bools | Ints | Sequence[int], dated: bool = True) -> Claim:
    """`frames` are their numbers, or a flag for each frame of the clip."""
    given = np.asarray(frames)
    flags = given if given.dtype == bool else np.bincount(given.astype(np.int64)) > 0
    return during(words, *intervals(flags), dated=dated)


@dataclass(frozen=True)
class Fault:
    advice: Advice
    frame: int
    actor: str | None
    words: str
    """For the message. Empty if that says it already."""
    wanted: Claim
    given: Claim
    tracks: tuple[Track, ...] = ()
    """The submitted tracks that are meant, the one at fault first."""
    start_tracks: tuple[Track, ...] | None = None
    """The start's tracks, where their boxes were wanted and not gold's."""
    flag: str = ""
    """The name of the flag or attribute that is wrong."""


def of_pair(kind: Advice, pair: Pair, frame: int, wanted: Claim, given: Claim) -> Fault:
    """A fault of one actor's track, which the message has told of."""
    return Fault(kind, int(frame), pair.name, "", wanted, given, (pair.track,))


def misplaced(drawn: int, true: int) -> int:
    """Of the frames that are wrong if a change is made on the wrong frame, the plainest one."""
    return drawn if drawn <= true else drawn - 1


def of_boxes(attempt: Attempt, name: str, bad: Bools, least_iou: float = HIT) -> Fault:
    """The commonest reason why the actor's track fails it on these frames."""
    if (pair := attempt.pair(name)) is None:
        return no_track(attempt, name)
    time, showing = np.arange(len(bad)), np.flatnonzero(~pair.actor.outside)
    surplus, lost = pair.shown & pair.actor.outside, pair.iou < HIT
    elsewhere = fit_to_others(attempt, pair) >= HIT
    causes, left = {}, bad.copy()
    for kind, fits in (
        (advice.JOINED, surplus & elsewhere),
        (advice.BOX_BEFORE, surplus & (time < showing[0])),
        (advice.BOX_AFTER, surplus & (time > showing[-1])),
        (advice.BOX_WHILE_AWAY, surplus),
        (advice.SWAPPED, elsewhere & lost),
        (advice.IN_PIECES, (attempt.matched_iou(name) >= HIT) & lost),
        (advice.UNBOXED, ~pair.shown),
        (advice.DRIFTS, _between_good_keys(pair, least_iou)),
        (advice.LOOSE, pair.shown),
    ):
        causes[kind], left = left & fits, left & ~fits
    kind = max(causes, key=lambda kind: int(causes[kind].sum()))
    frames, track = causes[kind], attempt.called(pair.track)
    if kind in (advice.SWAPPED, advice.IN_PIECES) and (switch := _first_switch(attempt, name)):
        return of_switch(attempt, switch)

    frame, wanted = int(frames.argmax()), on("its track on it", pair.judged)
    if kind in (advice.DRIFTS, advice.LOOSE):
        frame = int(np.where(frames, pair.iou, np.inf).argmin())
        wanted = on(f"IoU {least_iou:.2g} or more", pair.judged)
        given, words = f"IoU down to {pair.iou[frame]:.2f}", f"has IoU {pair.iou[frame]:.2f}"
    elif kind in (advice.JOINED, advice.SWAPPED):
        given, words = "its track on another object", "is on another object"
    elif surplus[frame]:
        frame = max(intervals(frames), key=lambda span: span[1] - span[0])[0]
        wanted = on("outside", pair.actor.outside)
        given, words = "a box", "is not set outside, though nothing of its object shows,"
    else:
        frame = int(np.where(frames, pair.actor.shown_share.clip(max=0.5), -1).argmax())
        given, words = "no box", "is set outside" if pair.shown[:frame].any() else "has not begun"
        words += ", though its object shows,"
    words = f"{track} {words} on frame {frame}"
    return Fault(kind, frame, name, words, wanted, on(given, frames), (pair.track,))


def no_track(attempt: Attempt, name: str) -> Fault:
    """The actor has no track of its own: that is mislabelled, joined to another's, or absent."""
    actor, judged = attempt.gold[name], attempt.reference.judged[name]
    if track := attempt.mislabelled(name):
        met = attempt.overlaps
        met = met.where((met.gold_owners == attempt.reference.index[name]) & (met.iou >= HIT))
        frame = int(met.frames[met.predicted_owners == attempt.tracks.index(track)].min())
        words = f"{attempt.called(track)} should be labelled '{actor.label}'"
        wanted = on(f"the label '{actor.label}'", judged, dated=False)
        given = on(f"the label '{track.label}'", track.frames, dated=False)
        return Fault(advice.WRONG_LABEL, frame, name, words, wanted, given, (track,))

    wanted, unboxed = on("a track of its own", ~actor.outside), attempt.matched_iou(name) < HIT
    shared = attempt.follower(name, np.flatnonzero(judged & ~unboxed))
    if shared and unboxed[judged].mean() < 0.5 and (join := _join(attempt, shared)) is not None:
        words = f"{attempt.called(shared.track)} goes on from one object to another on frame {join}"
        given = on("one track for two objects", shared.track.frames)
        return Fault(advice.JOINED, join, name, words, wanted, given, (shared.track,))
    # The first frame that shows it well, and on which no other object's box stands in.
    frame = int(np.where(judged, actor.shown_share.clip(max=0.9) + unboxed, -1).argmax())
    x, y = actor.boxes[frame].reshape(2, 2).mean(axis=0)
    words = f"the {actor.label} at ({x:.0f}, {y:.0f}) on frame {frame} has no track of its own"
    return Fault(advice.NO_TRACK, frame, name, words, wanted, Claim("no track"))


def extra_track(attempt: Attempt, track: Track) -> Fault:
    """One track too many. If it is a piece of an actor's track, the fault is at the break."""
    number = attempt.tracks.index(track)
    is_piece = track not in attempt.strays
    for switch in attempt.switches if is_piece else ():
        if number in (switch.before, switch.after):
            return of_switch(attempt, switch)
    name, frame = actor_under(attempt, track), int(track.frames[0])
    own = attempt.pair(name) if name else None
    if own is None or own.track is track:
        words, wanted, tracks = "follows nothing that is to be tracked", Claim("no track"), [track]
    else:
        words = f"is a second track on the object of {attempt.called(own.track)}"
        wanted, tracks = on("one track", ~own.actor.outside), [track, own.track]
    words = f"{attempt.called(track)} {words}, from frame {frame}"
    given = on("a surplus track", track.frames)
    return Fault(advice.EXTRA_TRACK, frame, name, words, wanted, given, tuple(tracks))


def of_switch(attempt: Attempt, switch: Switch) -> Fault:
    """A switch is counted once the object is clear of others. This finds where it happened."""
    reference, name = attempt.reference, switch.actor
    old, new = (attempt.pair_of(reference.index[name], track) for track in switch[2:])
    held = (old.iou >= HIT) & ~reference.by_frame(name, reference.crowded)
    since = int(np.flatnonzero(held[: switch.frame]).max(initial=-1)) + 1
    gains = (new.iou - old.iou)[since : switch.frame + 1]
    frame = switch.frame - int(np.cumsum(gains[::-1]).argmax())

    astray = fit_to_others(attempt, old)[frame:], fit_to_others(attempt, new)[:frame]
    clear = (old.iou[frame:] < ON_OBJECT), (new.iou[:frame] < ON_OBJECT)
    swapped = any(((fit >= HIT) & off).any() for fit, off in zip(astray, clear, strict=True))
    before, after = attempt.called(old.track), attempt.called(new.track)
    words = f"the object of {before} passes to {after} on frame {frame}"
    wanted = on(f"{before} stays on it", ~old.actor.outside, dated=False)
    if old.shown[frame]:
        given, tracks = on(f"{before} leaves it", [frame]), (old.track, new.track)
    else:
        given, tracks = on(f"{after} takes over", [frame]), (new.track, old.track)
    kind = advice.SWAPPED if swapped else advice.IN_PIECES
    return Fault(kind, frame, name, words, wanted, given, tracks)


def of_weakest(attempt: Attempt, names: Iterable[str], least_iou: float = HIT) -> Fault:
    """For a figure over a crowd: the object whose own track serves it worst."""
    bad = {name: attempt.reference.judged[name] for name in names}
    for pair in filter(None, map(attempt.pair, bad)):
        bad[pair.name] = (pair.judged & (pair.iou < least_iou)) | pair.surplus
    name = max(bad, key=lambda name: int(bad[name].sum()))
    if extra := max(attempt.strays, key=lambda track: len(track.frames), default=None):
        if len(extra.frames) > bad[name].sum():
            return extra_track(attempt, extra)
    elif not bad[name].any() and (pieces := attempt.unpaired_tracks()):
        return extra_track(attempt, pieces[0])
    frames = bad[name] if bad[name].any() else attempt.reference.judged[name]
    return of_boxes(attempt, name, frames, least_iou)


def actor_under(attempt: Attempt, track: Track) -> str | None:
    """The actor that a track is most on, whatever their labels; None if it mostly lies on none."""
    met = attempt.overlaps
    met = met.where((met.predicted_owners == attempt.tracks.index(track)) & (met.iou >= ON_OBJECT))
    if len(np.unique(met.frames)) < len(track.frames) / 4:
        return None
    return attempt.reference.actors[int(np.bincount(met.gold_owners, met.iou).argmax())].name


def fit_to_others(attempt: Attempt, pair: Pair) -> Floats:
    """On each frame, the best IoU of the pair's track with any other actor."""
    met, best = attempt.met, np.zeros_like(pair.iou)
    own = met.predicted_owners == attempt.tracks.index(pair.track)
    others = own & (met.gold_owners != attempt.reference.index[pair.name])
    np.maximum.at(best, met.frames[others], met.iou[others])
    return best


def _first_switch(attempt: Attempt, name: str) -> Switch | None:
    return next((switch for switch in attempt.switches if switch.actor == name), None)


def _join(attempt: Attempt, pair: Pair) -> int | None:
    """Of a track that runs over two actors, the first box after it has left the earlier one."""
    other = fit_to_others(attempt, pair)
    decided = np.flatnonzero(np.maximum(pair.iou, other) >= HIT)
    changes = np.flatnonzero(np.diff((pair.iou > other)[decided]))
    frames = pair.track.frames
    return int(frames[frames > decided[changes[0]]][0]) if len(changes) else None


def _between_good_keys(pair: Pair, least_iou: float) -> Bools:
    """Without keyframes, as in a MOT file, every box is its own."""
    placed = [key.frame for key in pair.track.keys or () if not key.outside]
    keys = np.array(placed) if placed else pair.track.frames
    good = (pair.iou[keys] >= least_iou) | ~pair.judged[keys]
    # Interpolating the flags gives 1 only where the keys on both sides are good.
    between: Bools = np.interp(np.arange(len(pair.iou)), keys, good) == 1
    return between
