"""What the class number of a MOT row means: its label, and whether a box on it is forgiven."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from generator.base.arrays import Bools
from generator.tracks.track import Annotation, Label

PEDESTRIAN, DISTRACTOR = "1", "8"
_MOT17 = frozenset({"2", "7", DISTRACTOR, "12"})  # with riders, static persons and reflections
DISTRACTORS = {"mot17": _MOT17, "mot20": _MOT17 | {"6"}}  # 6 is a vehicle without a motor
"""TrackEval scores pedestrians alone, and forgives a predicted box on one of these classes."""
_REGIONS = ("0", "11")  # VisDrone's "ignored region" and "others"


def has_bare_classes(annotation: Annotation) -> bool:
    """Whether it came from MOT without a labels.txt."""
    return annotation.format == "mot" and not annotation.labels


def name_classes(annotation: Annotation, labels: Sequence[Label]) -> Annotation:
    """Give MOT's class numbers, which count from 1, these names, unless the file had its own."""
    if not has_bare_classes(annotation) or not labels:
        return annotation
    names = {str(number): label.name for number, label in enumerate(labels, 1)}
    tracks = (replace(t, label=names.get(t.label, t.label)) for t in annotation.tracks)
    return replace(annotation, tracks=tuple(tracks), labels=tuple(labels))


def with_labels_of(other: Annotation, annotation: Annotation) -> Annotation:
    """Class n takes the other's nth label, and any other row its label if it uses only one."""
    if not has_bare_classes(annotation):
        return annotation
    # Label Studio's exports do not list the labels, so they have no order.
    listed = () if other.format == "label_studio" else other.labels
    names = {str(number): label.name for number, label in enumerate(listed, 1)}
    used = {track.label for track in other.tracks} or set(names.values())
    classes = sorted({track.label for track in annotation.tracks})
    notes = []
    if len(names) > 1 and not names.keys().isdisjoint(classes):
        key = ", ".join(f"{number} {name}" for number, name in names.items())
        notes.append(f"MOT classes were read as {key}")
    if len(used) == 1 and used != {""}:
        # Between two MOT files, classes from 1 mean the same on both sides.
        spare = ("", "0") if has_bare_classes(other) else classes
        names = dict.fromkeys(spare, *used) | names
    elif names and (unnamed := [kind or "missing" for kind in classes if kind not in names]):
        notes.append(
            f"rows whose class is {' or '.join(unnamed[:10])} have none of the labels; "
            f"classes count from 1 to {len(names)}"
        )
    tracks = (replace(t, label=names.get(t.label, t.label)) for t in annotation.tracks)
    return replace(annotation, tracks=tuple(tracks), labels=listed).noting(*notes)


def forgiving_rows(gold: Annotation) -> list[Bools]:
    """For each track, the rows of flag 0 on which a predicted box is not false.

    That is all of them, except in MOTChallenge's gold, where TrackEval's classes decide.
    """
    counted = {track.label for track in gold.tracks if not track.ignored.all()}
    if not has_bare_classes(gold) or counted - {PEDESTRIAN, ""}:
        return [track.ignored for track in gold.tracks]
    classes = DISTRACTORS["mot20" if gold.name.startswith("MOT20") else "mot17"]
    return [track.ignored & (track.label in classes) for track in gold.tracks]


def region_rows(gold: Annotation) -> list[Bools]:
    """For each track, the rows that are VisDrone's ignored regions, which have no visibility."""
    return [
        track.ignored
        if has_bare_classes(gold) and track.label in _REGIONS and track.visibility is None
        else np.zeros(len(track.frames), bool)
        for track in gold.tracks
    ]
