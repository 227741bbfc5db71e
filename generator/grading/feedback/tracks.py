"""Why boxes miss their object, which a mean or a share does not say."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from generator.base.arrays import Bools
from generator.grading.attempt import HIT, Attempt, Pair
from generator.grading.feedback.phrases import Kind

_TELLING = 0.5
"""A cause is told if it spoils this share of as many frames as the worst one does."""


def main_causes(
    attempt: Attempt, names: Iterable[str], least_iou: float = HIT, among: Bools | None = None
) -> list[Kind]:
    """What most spoils these actors' tracks, on these frames."""
    counts = spoilt_frames(attempt, names, least_iou, among).most_common()
    return [kind for kind, count in counts if count >= _TELLING * counts[0][1]]


def spoilt_frames(
    attempt: Attempt, names: Iterable[str], least_iou: float = HIT, among: Bools | None = None
) -> Counter[Kind]:
    counts: Counter[Kind] = Counter()
    for name in names:
        if (pair := attempt.pair(name)) is None:
            causes = {why_unpaired(attempt, name): attempt.reference.judged[name]}
        else:
            causes = _causes(attempt, pair, least_iou)
        for kind, frames in causes.items():
            counts[kind] += int((frames if among is None else frames & among).sum())
    return +counts


def why_unpaired(attempt: Attempt, name: str) -> Kind:
    if attempt.wrong_label(name) is not None:
        return Kind.WRONG_LABEL
    on_it = attempt.matched_iou(name)[attempt.reference.judged[name]] >= HIT
    return Kind.JOINED if on_it.mean() > 0.5 else Kind.NO_TRACK


def why_extra(attempt: Attempt) -> list[Kind]:
    """For tracks beyond one for each object."""
    if attempt.strays:
        return [Kind.EXTRA_TRACK]
    return [Kind.IN_PIECES] if attempt.unpaired_tracks() else []


def _causes(attempt: Attempt, pair: Pair, least_iou: float) -> dict[Kind, Bools]:
    """Each bad frame under the first cause that fits it."""
    frames = np.arange(attempt.gold.frames)
    showing = np.flatnonzero(~pair.actor.outside)
    elsewhere = _on_another(attempt, pair)
    taken_over = attempt.matched_iou(pair.name) >= HIT
    candidates = {
        Kind.JOINED: pair.surplus & elsewhere,
        Kind.BOX_BEFORE: pair.surplus & (frames < showing[0]),
        Kind.BOX_AFTER: pair.surplus & (frames > showing[-1]),
        Kind.BOX_WHILE_AWAY: pair.surplus,
        Kind.SWAPPED: elsewhere & (pair.iou < HIT),
        Kind.IN_PIECES: taken_over & (pair.iou < HIT),
        Kind.UNBOXED: ~pair.shown,
        Kind.DRIFTS: _between_good_keys(pair, least_iou),
        Kind.LOOSE: pair.shown,
    }
    left, causes = pair.surplus | (pair.judged & (pair.iou < least_iou)), {}
    for kind, fits in candidates.items():
        causes[kind], left = left & fits, left & ~fits
    return causes


def _on_another(attempt: Attempt, pair: Pair) -> Bools:
    """The frames on which the track has found some other actor."""
    actor, met = attempt.reference.index[pair.name], attempt.met
    others = (met.predicted_owners == attempt.partners[actor]) & (met.gold_owners != actor)
    frames = np.zeros(attempt.gold.frames, bool)
    frames[met.frames[others & (met.iou >= HIT)]] = True
    return frames


def _between_good_keys(pair: Pair, least_iou: float) -> Bools:
    """Without keyframes, as in a MOT file, every box is its own."""
    placed = [key.frame for key in pair.track.keys or () if not key.outside]
    keys = np.array(placed) if placed else pair.track.frames
    good = (pair.iou[keys] >= least_iou) | ~pair.judged[keys]
    # Interpolating the flags gives 1 only where the keys on both sides are good.
    between: Bools = np.interp(np.arange(len(pair.iou)), keys, good) == 1
    return between
