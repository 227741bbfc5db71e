"""Bring one sequence's gold and prediction onto the same frames and labels."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from generator.formats.mot.classes import (
    DISTRACTORS,
    has_bare_classes,
    name_classes,
    with_labels_of,
)
from generator.formats.mot.sequence import under_rule
from generator.formats.reading import MissingSizeError, Request
from generator.formats.rows import take, upright
from generator.formats.sources import bundle_at, check_stored_gold, read
from generator.metrics import exclusions
from generator.metrics.sequences import Side
from generator.tracks.gold import Gold
from generator.tracks.hidden import HiddenRule
from generator.tracks.track import Annotation, Track, box_count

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
    rule: HiddenRule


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
    first, second = (_opened(side.source) for side in sides)
    truth = first if isinstance(first, Gold) else None
    if truth and not rule.action:
        rule = truth.hidden_rule
    from_arrays = isinstance(second, Annotation) and second.format in ("gold", "mot")
    if isinstance(second, Gold):  # it stands for a tracker that is right under the rule
        own = (replace(track, confidence=None) for track in under_rule(second, rule))
        second = second.annotation(
            tuple(t if rule.action == "keep" else take(t, ~rule.hides(t)) for t in own)
        )
    if isinstance(first, Gold):
        first = first.annotation(under_rule(first, rule))
    gold, predicted = _read_both((first, second), gold_request, request)
    whole = None if gold.covered else gold.frames
    _check_same_clip(gold.size, whole, predicted, request, from_arrays)

    notes = []
    gold, predicted = _by_shown_frames(gold, predicted), _by_shown_frames(predicted, gold)
    if from_arrays or predicted.format == "mot":
        gold = _as_upright_as(predicted, gold)
    if gold.format == "mot":
        predicted = _as_upright_as(gold, predicted)
    predicted = exclusions.without_flagged(predicted, gold)
    if preprocess in DISTRACTORS:
        gold, predicted = exclusions.by_benchmark(gold, predicted, preprocess, gold_request)
    elif not truth or truth.ignored:
        gold, predicted = exclusions.by_flags(gold, predicted, forgive=not preprocess)
    if rule.action and not truth:
        gold = exclusions.flagged_by_rule(gold, rule, gold_request)
    gold, predicted = exclusions.by_hiding(gold, predicted, rule, threshold)
    gold, predicted = _on_shared_frames(gold, predicted)
    if whole and predicted.frames and predicted.frames != whole and not predicted.covered:
        notes.append(f"the gold's clip has {whole} frames and the prediction's {predicted.frames}")
    if preprocess not in DISTRACTORS:
        gold, predicted = _with_shared_labels(gold, predicted)
    compare = all(not side.tracks or _labels(side) != {""} for side in (gold, predicted))
    if not compare and len((_labels(gold) | _labels(predicted)) - {""}) > 1:
        notes.append("one side has no labels, so there are no figures by label")
    if _counts_from_zero(gold, predicted) or _counts_from_zero(predicted, gold):
        compare = False
        notes.append("the classes count from 0 and have no names, so there are no figures by label")
    notes[:0] = [f"gold: {n}" for n in gold.notes] + [f"prediction: {n}" for n in predicted.notes]
    frames = gold.frames or predicted.frames
    return Comparison(gold.tracks, predicted.tracks, frames, compare, tuple(notes), truth, rule)


def _opened(source: Path | Annotation | Gold) -> Path | Annotation | Gold:
    return bundle.gold if isinstance(source, Path) and (bundle := bundle_at(source)) else source


def _as_upright_as(other: Annotation, side: Annotation) -> Annotation:
    """For a comparison with a side, such as a MOT file, that has no way to state rotation."""
    turned, other_turned = (any(t.angles.any() for t in each.tracks) for each in (side, other))
    if other_turned or not turned:
        return side
    note = "rotated boxes count as the upright ones around them, since the other side has none"
    return replace(side, tracks=tuple(map(upright, side.tracks))).noting(note)


def _read_both(
    sources: tuple[Located, Located], gold_request: Request, request: Request
) -> tuple[Annotation, Annotation]:
    """Read both sides. Where one lacks a fact about the clip, the other may supply it."""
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
    request = replace(request, size=gold.size, frames=whole, fps=gold.fps, must_fit=True)
    predicted = read(sources[1], request)
    if not gold.frames:
        if predicted.frames and not predicted.covered and gold.format in ("cvat", "label_studio"):
            gold = read(gold, replace(gold_request, frames=predicted.frames))
        gold_request.check_ends(gold)
        request.check_ends(predicted)
    return gold, predicted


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


def _on_shared_frames(gold: Annotation, predicted: Annotation) -> tuple[Annotation, Annotation]:
    """Leave out the frames that the gold says nothing of, and those that a step skipped."""
    if seen := gold.covered:
        before = box_count(predicted)
        tracks = (
            take(t, (t.frames >= seen.start) & (t.frames < seen.stop)) for t in predicted.tracks
        )
        predicted = _on_steps(replace(predicted, tracks=tuple(tracks)), seen)
        if lost := before - box_count(predicted):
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


def _counts_from_zero(side: Annotation, named: Annotation) -> bool:
    """Whether a side has a class 0, so that its class n is not the other side's nth label."""
    return side.format == "mot" and bool(named.labels) and "0" in _labels(side) - _labels(named)


def _labels(side: Annotation) -> set[str]:
    return {track.label for track in side.tracks}
