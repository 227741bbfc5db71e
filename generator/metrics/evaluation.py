"""Score predicted tracks against gold. docs/reference/metrics.md describes the report."""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from operator import add
from typing import Any
from unicodedata import normalize

from generator.base.errors import InputError, suggest
from generator.formats.reading import Request
from generator.metrics.distractors import DISTRACTORS
from generator.metrics.evaluation_inputs import Comparison, Scorable, pair_sequences, prepare
from generator.metrics.scores import Scores, Settings
from generator.tracks.track import Track

HORIZONS = (0, 5, 25)


def evaluate(
    gold: Scorable,
    prediction: Scorable,
    *,
    horizons: Iterable[float] = HORIZONS,
    threshold: float = 0.5,
    preprocess: str | None = None,
    size: tuple[int, int] | None = None,
    frames: int | None = None,
    fps: float | None = None,
    task: str | int | None = None,
    annotation: str | int | None = None,
    gold_task: str | int | None = None,
    gold_annotation: str | int | None = None,
    zero_based: bool = False,
    gold_zero_based: bool = False,
) -> dict[str, Any]:
    """Every metric, as `{"protocol": ..., "sequences": {name: ...}, "combined": ...}`.

    Each side is an export, a bundle, a folder of those, an `Annotation` or a `Gold`. `size`,
    `frames` and `fps` are needed only where neither side states them. `task` and `annotation`
    choose within a prediction that holds several; `gold_task` and `gold_annotation`, within gold.
    `zero_based` and `gold_zero_based` say that a side's MOT files count their frames from 0.
    """
    settings = Settings(threshold, tuple(dict.fromkeys(horizons)))
    if preprocess is not None and preprocess not in DISTRACTORS:
        raise InputError(
            f"no preprocessing is named '{preprocess}'; {suggest(preprocess, DISTRACTORS)}"
        )
    requests = (
        Request(
            "the gold", size, frames, fps, gold_task, gold_annotation, "--gold-", gold_zero_based
        ),
        Request("the prediction", size, frames, fps, task, annotation, zero_based=zero_based),
    )
    pairs, unscored = pair_sequences(gold, prediction)
    sequences, pooled = {}, []
    by_label: dict[str, list[Scores]] = defaultdict(list)
    labels_compare = True
    for name, sources in pairs.items():
        comparison = prepare(sources, requests, preprocess)
        scores = Scores.of(comparison.gold, comparison.predicted, settings, comparison.frames)
        labels = _score_labels(comparison, scores)
        sequences[name] = {
            **scores.figures(),
            "labels": {label: part.figures() for label, part in labels.items()},
            "switches": [switch._asdict() for switch in scores.clear.switches],
            "pairs": [pair._asdict() for pair in scores.vace.pairs],
            "notes": list(comparison.notes),
        }
        pooled.append(scores)
        labels_compare &= comparison.labels_compare
        for label, part in labels.items():
            by_label[label].append(part)

    # A total by label that left out some sequences would mislead.
    totals = sorted(by_label) if labels_compare else []
    combined = {
        **_combine(pooled),
        "labels": {label: _combine(by_label[label]) for label in totals},
        "notes": [f"prediction '{name}' has no gold and was not scored" for name in unscored],
    }
    return {
        "protocol": _protocol(settings, preprocess),
        "sequences": sequences,
        "combined": combined,
    }


def _score_labels(comparison: Comparison, pooled: Scores) -> dict[str, Scores]:
    if not comparison.labels_compare:
        return {}
    groups: dict[str, tuple[list[Track], list[Track]]] = defaultdict(lambda: ([], []))
    last = 0
    for side, tracks in enumerate((comparison.gold, comparison.predicted)):
        for track in tracks:
            if len(track.frames):
                groups[normalize("NFC", track.label.strip())][side].append(track)
                last = max(last, int(track.frames[-1]))
    if len(groups) == 1:
        return dict.fromkeys(groups, pooled)
    frames = comparison.frames or last + 1
    return {label: Scores.of(*groups[label], pooled.settings, frames) for label in sorted(groups)}


def _combine(parts: list[Scores]) -> dict[str, Any]:
    figures = reduce(add, parts).figures()
    if not figures["gold_boxes"]:
        figures["MOTA"] = float(-figures["FP"])  # TrackEval's value for sequences combined
    return figures


def _protocol(settings: Settings, preprocess: str | None) -> dict[str, Any]:
    preprocessing = "none, except that MOT gold with flag 0 is left out"
    if preprocess:
        classes = ", ".join(sorted(DISTRACTORS[preprocess], key=int))
        preprocessing = (
            f"{preprocess}: predictions that match gold of classes {classes} are left out, "
            "and only gold of class 1 with a flag other than 0 counts"
        )
    return {
        "variant": "relaxed ATA; SFDA, HOTA, IDF1 and CLEAR as in TrackEval 1.3",
        "threshold": settings.threshold,
        "overlap": "IoU of continuous boxes, as polygons where rotated; SFDA has no threshold, "
        "and HOTA averages 19 from 0.05 to 0.95",
        "horizons": settings.horizon_names,
        "preprocessing": preprocessing,
        "empty_tracks": "a track without a box is not counted; with nothing to count, "
        "a figure is 0 and LocA is 1",
        "classes": "pooled figures ignore labels; a label is scored alone if either side has a "
        "box of it, and left out otherwise",
        "combination": "counts are summed over sequences, and scores never averaged",
        "frames": "counted from 0",
    }
