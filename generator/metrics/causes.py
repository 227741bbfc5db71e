"""Tie each of CLEAR's errors to the hard moment that it began in, and count them by cause."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from generator.base.arrays import Bools, Ints
from generator.metrics.clear_mot import match_clear
from generator.metrics.hard_moments import AFTERMATH, HardMoments, Moment
from generator.metrics.overlaps import Overlaps
from generator.tracks.gold import Gold
from generator.tracks.table import BoxTable
from generator.tracks.track import Track

FIGURES = {"switch": "IDSW", "miss": "FN", "false_box": "FP", "break": "Frag"}
"""The figure to which each kind of error adds."""
Error = dict[str, Any]


def explain(
    truth: Gold, gold: Sequence[Track], predicted: Sequence[Track], threshold: float
) -> list[Error]:
    """`gold` is the part of `truth` that is scored."""
    matches, steps = match_clear(Overlaps.of(gold, predicted), threshold)
    moments = HardMoments(truth)
    errors = [
        *_lapses(matches, steps, moments),
        *_misses(matches, moments),
        *_false_boxes(matches, moments),
    ]
    return sorted(errors, key=lambda error: error["frame"])


def totals(errors: Iterable[Error]) -> dict[str, dict[str, int]]:
    """The commonest cause first."""
    counts: dict[str, dict[str, int]] = {}
    for error in errors:
        own = counts.setdefault(error["cause"], dict.fromkeys(FIGURES.values(), 0))
        own[FIGURES[error["kind"]]] += error["count"]
    return dict(sorted(counts.items(), key=lambda item: -sum(item[1].values())))


def _lapses(matches: Overlaps, steps: Ints, moments: HardMoments) -> Iterator[Error]:
    """Switches and breaks. Each is due to what happened since the actor was last matched."""
    same_track = np.diff(matches.gold_owners) == 0
    changes = {"switch": np.diff(matches.predicted_owners) != 0, "break": np.diff(steps) > 1}
    for kind, happens in changes.items():
        for row in (np.flatnonzero(same_track & happens) + 1).tolist():
            before, frame = matches.frames[row - 1 : row + 1].tolist()
            actor = matches.gold.tracks[matches.gold_owners[row]].id
            track = matches.predicted.tracks[matches.predicted_owners[row]].id
            moment = moments.behind(actor, before + 1, frame, anywhere=True)
            yield _error(kind, [frame], actor, track, moment)


def _misses(matches: Overlaps, moments: HardMoments) -> Iterator[Error]:
    for track, partners in _partners(matches.gold, matches.rows, matches.predicted_owners):
        for start, stop in _runs(partners < 0):
            frames = track.frames[start:stop].tolist()
            # The lapse lasts until the next match, even over frames on which gold has no box.
            last = int(track.frames[stop]) - 1 if stop < len(partners) else frames[-1]
            yield _error("miss", frames, track.id, None, moments.behind(track.id, frames[0], last))


def _false_boxes(matches: Overlaps, moments: HardMoments) -> Iterator[Error]:
    for track, partners in _partners(matches.predicted, matches.columns, matches.gold_owners):
        latest = np.maximum.accumulate(np.where(partners >= 0, np.arange(len(partners)), -1))
        for start, stop in _runs(partners < 0, np.diff(track.frames) > 1):
            frames, box = track.frames[start:stop].tolist(), track.boxes[start]
            # It belongs to the actor that it was following, or else to the one that it lies on.
            row = latest[start]
            actor = matches.gold.tracks[partners[row]].id if row >= 0 else None
            if actor is None or frames[0] - track.frames[row] > AFTERMATH:
                actor = moments.actor_under(frames[0], box) or actor
            if moment := moments.false_detection(frames[0], box):
                actor = None
            elif actor is not None:
                moment = moments.behind(actor, frames[0], frames[-1])
            yield _error("false_box", frames, actor, track.id, moment)


def _partners(side: BoxTable, matched: Ints, owners: Ints) -> Iterator[tuple[Track, Ints]]:
    """Each track, and for each of its rows the other side's track that it matches, or -1."""
    partners = np.full(len(side.frames), -1)
    partners[matched] = owners
    return ((track, partners[side.rows_of(number)]) for number, track in enumerate(side.tracks))


def _runs(wrong: Bools, apart: Bools | bool = False) -> Iterator[tuple[int, int]]:
    edges = [0, *(np.flatnonzero((wrong[1:] != wrong[:-1]) | apart) + 1).tolist(), len(wrong)]
    return ((start, stop) for start, stop in pairwise(edges) if wrong[start])


def _error(
    kind: str, frames: list[int], actor: str | None, track: str | None, moment: Moment | None
) -> Error:
    first, last = frames[0], frames[-1]
    when = f"at frame {first}" if first == last else f"on frames {first} to {last}"
    why = moment.why if moment else "nothing hard was happening" if actor else "nothing is there"
    return {
        "kind": kind,
        "frame": first,
        "end": last,
        "count": len(frames),
        "gold": actor,
        "predicted": track,
        "cause": moment.cause if moment else "none",
        "event": moment and {"start": moment.start, "end": moment.end, "other": moment.other},
        "text": f"{kind.replace('_', ' ')} {when}: {why}",
    }
