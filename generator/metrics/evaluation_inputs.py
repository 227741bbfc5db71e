"""Bring one sequence's gold and prediction onto the same frames and labels."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from generator.formats.mot.classes import has_bare_classes, name_classes, with_labels_of
from generator.formats.reading import MissingSizeError, Request
from generator.formats.rows import has_flags, ignored_boxes, take, without_ignored
from generator.formats.sources import bundle_at, check_stored_gold, read
from generator.metrics.distractors import (
    DISTRACTORS,
    PEDESTRIAN,
    rows_on_distractors,
    rows_on_ignored,
)
from generator.metrics.sequences import Side
from generator.tracks.gold import Gold
from generator.tracks.hidden import HiddenRule
from generator.tracks.track import Annotation, Track

Located = Path | Annotation


@dataclass(frozen=True, eq=False)
class Comparison:
    """One sequence, ready to score."""

    gold: tuple[Track, ...]
    predicted: tuple[Track, ...]
    frames: int | None
    labels_compare: bool
    notes: tuple[str, ...]
    truth: Gold | None
    """All that is known of the clip, if it is one of ours."""


def prepare(
    sides: tuple[Side, Side],
    requests: tuple[Request, Request],
    preprocess: str | None,
    rule: HiddenRule,
    threshold: float,
) -> Comparison:
    gold_request, request = (
        replace(request, name=side.title) for side, request in zip(sides, requests, strict=True)
    )
    first, second = (side.source for side in sides)
    if isinstance(first, Path) and (bundle := bundle_at(first)):
        first = bundle.gold
    truth = first if isinstance(first, Gold) else None
    sources = (
        rule.annotation(first) if isinstance(first, Gold) else first,
        second.annotation() if isinstance(second, Gold) else second,
    )
    gold, predicted = _read_both(sources, gold_request, request)
    whole = None if gold.covered else gold.frames
    from_arrays = isinstance(second, Annotation) and predicted.format in ("gold", "mot")
    _check_same_clip(gold.size, whole, predicted, request, from_arrays)

    notes = []
    gold, predicted = _by_shown_frames(gold, predicted), _by_shown_frames(predicted, gold)
    predicted = _without_flagged(predicted, gold)
    if preprocess:
        gold, predicted = _preprocess(gold, predicted, preprocess, gold_request)
    if rule.action:
        gold = _checked_for_hiding(gold, rule, truth, gold_request)
        gold, predicted = _without_hidden(gold, predicted, rule, threshold)
    if ignored := ignored_boxes(gold):
        note = f"{ignored} boxes have flag 0 and were left out"
        if has_bare_classes(gold) and PEDESTRIAN in _labels(gold) and "" not in _labels(gold):
            note += (
                "; if this is MOTChallenge's gold, --preprocess mot17 or mot20 gives its figures"
            )
        gold = without_ignored(gold).noting(note)
    gold, predicted = _on_shared_frames(gold, predicted)
    if whole and predicted.frames and predicted.frames != whole and not predicted.covered:
        notes.append(f"the gold's clip has {whole} frames and the prediction's {predicted.frames}")
    if not preprocess:
        gold, predicted = _with_shared_labels(gold, predicted)
    compare = all(not side.tracks or _labels(side) != {""} for side in (gold, predicted))
    if not compare and len((_labels(gold) | _labels(predicted)) - {""}) > 1:
        notes.append("one side has no labels, so there are no figures by label")
    notes[:0] = [f"gold: {n}" for n in gold.notes] + [f"prediction: {n}" for n in predicted.notes]
    frames = gold.frames or predicted.frames
    return Comparison(gold.tracks, predicted.tracks, frames, compare, tuple(notes), truth)


def _read_both(
    sources: tuple[Located, Located], gold_request: Request, request: Request
) -> tuple[Annotation, Annotation]:
    """Each side is told what the other knows of the clip."""
    if isinstance(sources[0], Path):
        check_stored_gold(sources[0])
    try:
        gold = read(sources[0], gold_request)
    except MissingSizeError as error:
        try:
            size = read(sources[1], request).size
        except MissingSizeError:
            raise error from None
        gold = read(sources[0], replace(gold_request, size=size))
    gold_request.check_agrees(gold)
    whole = None if gold.covered else gold.frames
    return gold, read(
        sources[1], replace(request, size=gold.size, frames=whole, fps=gold.fps, must_fit=True)
    )


def _check_same_clip(
    size: tuple[int, int] | None,
    frames: int | None,
    predicted: Annotation,
    request: Request,
    from_arrays: bool,
) -> None:
    if size and predicted.size and tuple(size) != tuple(predicted.size):
        found, expected = ("{}x{}".format(*sides) for sides in (predicted.size, size))
        raise request.error(
            f"its picture is {found} and the gold's {expected}; is it another clip?"
        )
    for track in predicted.tracks:
        if frames and len(track.frames) and track.frames[-1] >= frames:
            cause = f"runs for {track.frames[-1] + 1} frames, but the gold's clip has {frames}"
            hint = "is it another clip?"
            if from_arrays and track.frames[-1] == frames:
                hint = "frames in arrays count from 0"
            raise request.error(f"{cause}; {hint}", f"track {track.id}")


def _without_flagged(predicted: Annotation, gold: Annotation) -> Annotation:
    """A second annotation in gold's own format marks rows to ignore just as gold does."""
    if not has_flags(predicted):
        return predicted
    flagged = f"{ignored_boxes(predicted)} boxes have flag 0"
    if ignored_boxes(gold):
        return without_ignored(predicted).noting(f"{flagged} and were left out, like the gold's")
    return predicted.noting(f"{flagged}, and count, since the gold ignores none")


def _by_shown_frames(side: Annotation, other: Annotation) -> Annotation:
    """A MOT file made from a CVAT task counts the frames that the task shows, not the video's."""
    shown = other.covered
    # Without a step, only the labels.txt of CVAT's own export speaks for that.
    if side.format != "mot" or not shown or (shown.step == 1 and not side.labels):
        return side
    frames = np.unique(np.concatenate([np.empty(0, int), *(t.frames for t in side.tracks)]))
    if all(frame in shown for frame in frames.tolist()) or frames[-1] >= len(shown):
        return side
    tracks = (replace(t, frames=shown.start + shown.step * t.frames) for t in side.tracks)
    note = f"its frames were counted as the CVAT task shows them, which is {_span(shown)}"
    return replace(side, tracks=tuple(tracks), frames=other.frames, covered=shown).noting(note)


def _preprocess(
    gold: Annotation, predicted: Annotation, rules: str, request: Request
) -> tuple[Annotation, Annotation]:
    if not has_bare_classes(gold) or "" in _labels(gold):
        raise request.error(f"--preprocess {rules} needs MOTChallenge gold, with its class numbers")
    marks = rows_on_distractors(gold.tracks, predicted.tracks, DISTRACTORS[rules])
    kept = (take(track, ~rows) for track, rows in zip(predicted.tracks, marks, strict=True))
    walkers = (track for track in without_ignored(gold).tracks if track.label == PEDESTRIAN)
    return _labelled(gold, walkers, "pedestrian"), _labelled(predicted, kept, "pedestrian")


def _checked_for_hiding(
    gold: Annotation, rule: HiddenRule, truth: Gold | None, request: Request
) -> Annotation:
    unknown = [track.id for track in gold.tracks if track.visibility is None]
    if rule.min_visibility and unknown and len(unknown) == len(gold.tracks):
        raise request.error("gives no visible fractions, so no least visibility can be set")
    if 0 < len(unknown) < len(gold.tracks) and rule.action != "keep":
        gold = gold.noting(
            f"tracks with a visibility that is not from 0 to 1, the first {unknown[0]}, "
            f"never count as hidden ({len(unknown)})"
        )
    if truth or rule.min_visibility or rule.action == "drop":
        return gold
    if any(rule.hides(track).any() for track in gold.tracks):
        return gold
    return gold.noting(f"has no box of a hidden object to {rule.action}; a bundle has them")


def _without_hidden(
    gold: Annotation, predicted: Annotation, rule: HiddenRule, threshold: float
) -> tuple[Annotation, Annotation]:
    if rule.action == "keep":
        return gold, predicted
    shown = replace(gold, tracks=tuple(take(t, ~rule.hides(t)) for t in gold.tracks))
    if rule.action == "ignore":
        hidden = [take(track, rule.hides(track)) for track in gold.tracks]
        marks = rows_on_ignored(without_ignored(shown).tracks, hidden, predicted.tracks, threshold)
        kept = (take(track, ~rows) for track, rows in zip(predicted.tracks, marks, strict=True))
        predicted = replace(predicted, tracks=tuple(kept))
    return shown, predicted


def _on_shared_frames(gold: Annotation, predicted: Annotation) -> tuple[Annotation, Annotation]:
    """Leave out the frames that the gold says nothing of, and those that a step skipped."""
    if seen := gold.covered:
        before = sum(len(track.frames) for track in predicted.tracks)
        tracks = (
            take(t, (t.frames >= seen.start) & (t.frames < seen.stop)) for t in predicted.tracks
        )
        predicted = _on_steps(replace(predicted, tracks=tuple(tracks)), seen)
        if lost := before - sum(len(track.frames) for track in predicted.tracks):
            note = f"covers {_span(seen)}; {lost} predicted boxes elsewhere are not scored"
            gold = gold.noting(note)
    if (seen := predicted.covered) and seen != (gold.covered or range(gold.frames or seen.stop)):
        gold = _on_steps(gold, seen)
        skipped = "frames between its steps are not scored, and " if seen.step > 1 else ""
        note = f"covers {_span(seen)}; {skipped}gold beyond it counts as missed"
        predicted = predicted.noting(note)
    return gold, predicted


def _on_steps(side: Annotation, seen: range) -> Annotation:
    tracks = (take(track, (track.frames - seen.start) % seen.step == 0) for track in side.tracks)
    return replace(side, tracks=tuple(tracks))


def _span(frames: range) -> str:
    steps = f" in steps of {frames.step}" if frames.step > 1 else ""
    return f"frames {frames.start} to {frames[-1]}{steps}"


def _with_shared_labels(gold: Annotation, predicted: Annotation) -> tuple[Annotation, Annotation]:
    """Where one side has MOT's bare classes, it borrows the other's names."""
    if has_bare_classes(predicted) and _labels(gold) != {""}:
        return gold, with_labels_of(gold, predicted)
    if len(_labels(gold)) > 1 and len(_labels(predicted)) == 1:
        # Gold's classes stay apart, however few of them the prediction uses.
        listed = () if predicted.format == "label_studio" else predicted.labels
        return name_classes(gold, listed), predicted
    return with_labels_of(predicted, gold), predicted


def _labels(side: Annotation) -> set[str]:
    return {track.label for track in side.tracks}


def _labelled(side: Annotation, tracks: Iterable[Track], label: str) -> Annotation:
    return replace(side, tracks=tuple(replace(track, label=label) for track in tracks))
