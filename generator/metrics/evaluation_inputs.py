"""Pair gold with predictions, and bring each pair onto the same frames and labels."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from generator.base.errors import InputError
from generator.formats import name_classes
from generator.formats.reading import MissingSizeError, Reading, Request
from generator.formats.rows import take, without_ignored
from generator.formats.sources import read, sequences_in
from generator.metrics.distractors import DISTRACTORS, PEDESTRIAN, rows_on_distractors
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation, Track

Scorable = str | os.PathLike[str] | Annotation | Gold
Located = Path | Annotation


@dataclass(frozen=True, eq=False)
class Comparison:
    """One sequence, ready to score."""

    gold: tuple[Track, ...]
    predicted: tuple[Track, ...]
    frames: int | None
    labels_compare: bool
    notes: tuple[str, ...]


def pair_sequences(
    gold: Scorable, prediction: Scorable
) -> tuple[dict[str, tuple[Located, Located]], list[str]]:
    """The sequences by name, and the names of the predictions that have no gold."""
    first, second = _locate(gold), _locate(prediction)
    golds, predictions = _by_name(first), _by_name(second)
    if predictions is None:
        if golds is not None:
            raise InputError(
                f"{first}: a folder of sequences, but the prediction is one sequence; "
                "give two folders, or one sequence on each side"
            )
        return {_name(first): (first, second)}, []
    golds = golds or {_name(first): first}
    if missing := [name for name in golds if name not in predictions]:
        raise InputError(
            f"{second}: no prediction for {', '.join(missing[:20])}; name each file or folder "
            "after its sequence (an empty .txt says that nothing was found)"
        )
    extra = [name for name in predictions if name not in golds]
    return {name: (path, predictions[name]) for name, path in golds.items()}, extra


def prepare(
    sources: tuple[Located, Located], requests: tuple[Request, Request], preprocess: str | None
) -> Comparison:
    gold_request, request = (
        replace(request, name=str(source)) if isinstance(source, Path) else request
        for source, request in zip(sources, requests, strict=True)
    )
    try:
        gold = _read(sources[0], gold_request)
    except MissingSizeError as error:
        try:
            size = _read(sources[1], request).annotation.size
        except MissingSizeError:
            raise error from None
        gold = _read(sources[0], replace(gold_request, size=size))
    gold_request.check_agrees(gold.annotation)
    clip = gold.annotation
    whole = None if gold.covered else clip.frames
    predicted = _read(sources[1], replace(request, size=clip.size, frames=whole, fps=clip.fps))
    _check_same_clip(clip.size, whole, predicted.annotation, request)

    notes = [f"gold: {note}" for note in gold.notes]
    notes += [f"prediction: {note}" for note in predicted.notes]
    first = replace(clip, tracks=without_ignored(gold))
    second = predicted.annotation
    if preprocess:
        first, second = _preprocess(gold, second, preprocess, gold_request)
    elif gold.ignored:
        notes.append(
            f"gold: {gold.ignored_boxes} boxes have flag 0 and were left out; "
            "for MOTChallenge's own figures, add --preprocess mot17 or mot20"
        )
    first, second = _on_shared_frames(first, second, gold.covered, predicted.covered, notes)
    if whole and second.frames and second.frames != whole and not predicted.covered:
        notes.append(f"the gold's clip has {whole} frames and the prediction's {second.frames}")
    first, second = _with_labels(first, second, notes), _with_labels(second, first, notes)
    compare = all(not side.tracks or _labels(side) != {""} for side in (first, second))
    if not compare and (_labels(first) | _labels(second)) != {""}:
        notes.append("one side has no labels, so there are no figures by label")
    return Comparison(first.tracks, second.tracks, clip.frames or second.frames, compare, (*notes,))


def _locate(source: Scorable) -> Located:
    if isinstance(source, Gold):
        return source.annotation()
    return source if isinstance(source, Annotation) else Path(source)


def _name(source: Located) -> str:
    if isinstance(source, Annotation):
        return source.name or "sequence"
    path = Path(os.path.abspath(source))  # noqa: PTH100, as a link keeps its own name
    if path.is_dir():
        return path.name
    if path.name not in ("gt.txt", "annotations.xml"):
        return path.stem
    return path.parents[path.parent.name in ("gt", "gold")].name


def _by_name(source: Located) -> dict[str, Located] | None:
    paths = sequences_in(source) if isinstance(source, Path) else None
    if paths is None:
        return None
    if not paths:
        raise InputError(f"{source}: the folder holds no bundle, sequence or annotation file")
    named: dict[str, Located] = {}
    for path in paths:
        if (other := named.setdefault(_name(path), path)) != path:
            raise InputError(f"{other} and {path} name the same sequence; move one away")
    return named


def _read(source: Located, request: Request) -> Reading:
    return read(source, request) if isinstance(source, Path) else Reading(source)


def _check_same_clip(
    size: tuple[int, int] | None, frames: int | None, predicted: Annotation, request: Request
) -> None:
    if size and predicted.size and tuple(size) != tuple(predicted.size):
        found, expected = ("{}x{}".format(*sides) for sides in (predicted.size, size))
        raise request.error(
            f"its picture is {found} and the gold's {expected}; is it another clip?"
        )
    for track in predicted.tracks:
        if frames and len(track.frames) and track.frames[-1] >= frames:
            cause = f"runs for {track.frames[-1] + 1} frames, but the gold's clip has {frames}"
            raise request.error(f"{cause}; is it another clip?", f"track {track.id}")


def _preprocess(
    gold: Reading, predicted: Annotation, rules: str, request: Request
) -> tuple[Annotation, Annotation]:
    clip = gold.annotation
    if clip.format != "mot" or clip.labels or "" in _labels(clip):
        raise request.error(f"--preprocess {rules} needs MOTChallenge gold, with its class numbers")
    marks = rows_on_distractors(clip.tracks, predicted.tracks, DISTRACTORS[rules])
    kept = (take(track, ~rows) for track, rows in zip(predicted.tracks, marks, strict=True))
    walkers = (track for track in without_ignored(gold) if track.label == PEDESTRIAN)
    return _labelled(clip, walkers, "pedestrian"), _labelled(predicted, kept, "pedestrian")


def _on_shared_frames(
    gold: Annotation,
    predicted: Annotation,
    gold_frames: range | None,
    predicted_frames: range | None,
    notes: list[str],
) -> tuple[Annotation, Annotation]:
    """Leave out the frames that the gold says nothing of, and those that a step skipped."""
    if seen := gold_frames:
        before = sum(len(track.frames) for track in predicted.tracks)
        tracks = (
            take(t, (t.frames >= seen.start) & (t.frames < seen.stop)) for t in predicted.tracks
        )
        predicted = _on_steps(replace(predicted, tracks=tuple(tracks)), seen)
        if lost := before - sum(len(track.frames) for track in predicted.tracks):
            notes.append(
                f"gold: covers {_span(seen)}; {lost} predicted boxes elsewhere are not scored"
            )
    if (seen := predicted_frames) and seen != (gold_frames or range(gold.frames or seen.stop)):
        gold = _on_steps(gold, seen)
        skipped = "frames between its steps are not scored, and " if seen.step > 1 else ""
        notes.append(f"prediction: covers {_span(seen)}; {skipped}gold beyond it counts as missed")
    return gold, predicted


def _on_steps(side: Annotation, seen: range) -> Annotation:
    tracks = (take(track, (track.frames - seen.start) % seen.step == 0) for track in side.tracks)
    return replace(side, tracks=tuple(tracks))


def _span(frames: range) -> str:
    steps = f" in steps of {frames.step}" if frames.step > 1 else ""
    return f"frames {frames.start} to {frames[-1]}{steps}"


def _with_labels(side: Annotation, other: Annotation, notes: list[str]) -> Annotation:
    """A MOT file has numbers or nothing for labels, so it borrows the other side's names."""
    if side.format != "mot" or side.labels:
        return side
    if _labels(side) == {""}:
        names = _labels(other)
        return _labelled(side, side.tracks, *names) if len(names) == 1 else side
    # Label Studio's exports do not list the labels, so they have no order.
    if other.labels and other.format != "label_studio" and any(map(str.isdecimal, _labels(side))):
        key = ", ".join(f"{number} {label.name}" for number, label in enumerate(other.labels, 1))
        notes.append(f"MOT classes were read as {key}")
        return name_classes(side, other.labels)
    return side


def _labels(side: Annotation) -> set[str]:
    return {track.label for track in side.tracks}


def _labelled(side: Annotation, tracks: Iterable[Track], label: str) -> Annotation:
    return replace(side, tracks=tuple(replace(track, label=label) for track in tracks))
