"""Score predicted tracks against gold. docs/reference/metrics.md describes the report."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import add
from typing import Any
from unicodedata import normalize

from generator.base.arguments import type_checked
from generator.base.errors import InputError
from generator.formats.mot.classes import DISTRACTORS
from generator.formats.reading import Request
from generator.metrics.causes import FIGURES, explain, totals
from generator.metrics.evaluation_inputs import Comparison, prepare
from generator.metrics.exclusions import Preprocessing
from generator.metrics.report import Scorecard, Scorecards, new_report
from generator.metrics.scores import Scores, Settings
from generator.metrics.sequences import Scorable, Seqmap, pair_sequences
from generator.tracks.hidden import Hidden, HiddenRule
from generator.tracks.track import Track

HORIZONS = (0, 5, 25)


@type_checked
def evaluate(
    gold: Scorable,
    prediction: Scorable,
    *,
    horizons: Iterable[float] = HORIZONS,
    threshold: float = 0.5,
    preprocess: Preprocessing | None = None,
    size: tuple[int, int] | None = None,
    frames: int | None = None,
    fps: float | None = None,
    task: str | int | None = None,
    annotation: str | int | None = None,
    gold_task: str | int | None = None,
    gold_annotation: str | int | None = None,
    zero_based: bool = False,
    gold_zero_based: bool = False,
    columns: str | Sequence[str] | None = None,
    gold_columns: str | Sequence[str] | None = None,
    hidden: Hidden | None = None,
    min_visibility: float = 0,
    seqmap: Seqmap | None = None,
) -> Scorecard:
    """Every metric, as `{"protocol": ..., "sequences": {name: ...}, "combined": ...}`.

    Each side is a `Clip`, a `Gold`, an `Annotation`, a data frame, an export or a bundle; or else
    a dict or a folder of those, of which `seqmap` may name the ones to score. `hidden` drops,
    ignores or keeps the frames on which nothing of an object shows, or less than `min_visibility`.
    Without those two, a clip or a bundle follows its scene's key `mot`.

    `size`, `frames` and `fps` are needed only where neither side states them. `task` and
    `annotation` choose within a prediction that holds several. `zero_based` says that its MOT
    files count their frames from 0, and `columns` what each column of its tables holds. The names
    that start with `gold_` do the same for the gold.
    """
    settings = Settings(threshold, tuple(dict.fromkeys(horizons)))
    rule = HiddenRule(hidden, min_visibility)
    clip = size, frames, fps
    requests = (
        Request(
            "the gold", *clip, gold_task, gold_annotation, "--gold-", gold_zero_based, gold_columns
        ),
        Request("the prediction", *clip, task, annotation, "--", zero_based, columns),
    )
    pairs, unscored = pair_sequences(gold, prediction, seqmap, requests)
    sequences: dict[str, dict[str, Any]] = {}
    pooled = {}
    by_label: dict[str, list[Scores]] = defaultdict(list)
    labels_compare, rules = True, set()
    for name, sources in pairs.items():
        comparison = prepare(sources, requests, preprocess, rule, threshold)
        scores = Scores.of(comparison.gold, comparison.predicted, settings, comparison.frames)
        labels = _score_labels(comparison, scores)
        sequences[name] = {
            **scores.figures(),
            "labels": {label: part.figures() for label, part in labels.items()},
            "switches": [switch._asdict() for switch in scores.clear.switches],
            "pairs": [pair._asdict() for pair in scores.vace.pairs],
            **_explanation(comparison, scores),
            "notes": list(comparison.notes),
        }
        pooled[name] = scores
        rules.add(comparison.rule)
        labels_compare &= comparison.labels_compare
        for label, part in labels.items():
            by_label[label].append(part)

    # A total by label that left out some sequences would mislead.
    shared = sorted(by_label) if labels_compare else []
    combined = {
        **_combine(list(pooled.values())),
        "labels": {label: _combine(by_label[label]) for label in shared},
        "notes": [f"prediction '{name}' has no gold and was not scored" for name in unscored],
    }
    if all("errors" in sequence for sequence in sequences.values()):
        combined["causes"] = totals(e for each in sequences.values() for e in each["errors"])
    data = {
        "protocol": _protocol(settings, preprocess, rules.pop() if len(rules) == 1 else rule),
        "sequences": sequences,
        "combined": combined,
    }
    return new_report(data, pooled, reduce(add, pooled.values()))


@type_checked
def compare(gold: Scorable, trackers: Mapping[str, Scorable], **options: Any) -> Scorecards:
    """`evaluate` for each tracker's prediction, with the same options."""
    if not trackers:
        raise InputError(f"trackers must be a dict of predictions by name, not {trackers!r:.60}")
    if len(set(map(str, trackers))) < len(trackers):
        raise InputError("trackers: two of the dict's keys are written alike")
    # An iterator would be used up by the first tracker.
    options = {k: list(v) if isinstance(v, Iterator) else v for k, v in options.items()}
    reports = Scorecards()
    for name, prediction in trackers.items():
        try:
            reports[str(name)] = evaluate(gold, prediction, **options)
        except InputError as error:
            raise InputError(f"scoring {name}: {error}") from None
    return reports


def _explanation(comparison: Comparison, scores: Scores) -> dict[str, Any]:
    if comparison.truth is None:
        return {}
    errors = []
    if any(scores.clear.figures()[name] for name in FIGURES.values()):
        sides = comparison.gold, comparison.predicted
        errors = explain(comparison.truth, *sides, scores.settings.threshold)
    return {"errors": errors, "causes": totals(errors)}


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


def _protocol(settings: Settings, preprocess: str | None, rule: HiddenRule) -> dict[str, Any]:
    preprocessing = "gold with flag 0 is left out"
    if preprocess is None:
        preprocessing += (
            ", and so are predictions that match it; in MOTChallenge's gold, only those that match "
            "a distractor"
        )
    elif preprocess in DISTRACTORS:
        classes = ", ".join(sorted(DISTRACTORS[preprocess], key=int))
        preprocessing = (
            f"{preprocess}: predictions that match gold of classes {classes} are left out, "
            "and only gold of class 1 with a flag other than 0 counts"
        )
    return {
        "variant": "relaxed ATA; SFDA, HOTA, IDF1 and CLEAR as in TrackEval 1.3",
        "threshold": float(settings.threshold),
        "overlap": "IoU of continuous boxes, as polygons where rotated; SFDA has no threshold, "
        "and HOTA averages 19 from 0.05 to 0.95",
        "horizons": settings.horizon_names,
        "preprocessing": preprocessing,
        "hidden": rule.action
        or "as the gold has them: a clip or bundle drops them, unless its scene has another rule",
        "min_visibility": float(rule.min_visibility),
        "empty_tracks": "a track without a box is not counted; with nothing to count, "
        "a figure is 0 and LocA is 1",
        "classes": "pooled figures ignore labels; a label is scored alone if either side has a "
        "box of it, and left out otherwise",
        "combination": "counts are summed over sequences, and scores never averaged",
        "frames": "counted from 0; a clip of unknown length ends at its last box",
    }
