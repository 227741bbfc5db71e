"""Grade an export against a stored bundle, of which only gold/ and the manifest are read."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from generator.base.errors import InputError
from generator.formats import name_classes, read_annotation
from generator.formats.gold_json import read_gold
from generator.formats.manifest import MANIFEST, damaged_files, read_manifest
from generator.formats.reading import Request
from generator.formats.sources import read
from generator.grading.attempt import Attempt
from generator.grading.event_log import ui_violation
from generator.grading.task import Task
from generator.grading.verdict import Verdict, judge
from generator.metrics import score
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation

AnyPath = str | os.PathLike[str]
METRICS = ("ATA", "HOTA", "IDF1", "MOTA")
_GRADED_FROM = ("gold/tracks.json", "gold/events.json", "gold/start.xml")
_FORMATS = {"mot": "a MOT file", "label_studio": "a Label Studio export"}


@dataclass(frozen=True, eq=False)
class StoredTask:
    name: str
    task: Task
    gold: Gold
    start: Annotation


def task_of(bundle: Path, manifest: dict[str, Any]) -> Task | None:
    """The checks frozen into a manifest; None if its scene is no task."""
    if (frozen := manifest["scene"].get("task")) is None:
        return None
    try:
        return Task.model_validate(frozen)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, ["scene", "task", *first["loc"]]))
        raise InputError(
            f"{bundle / MANIFEST}: {place}: {first['msg']}; "
            "the bundle is damaged, or from a newer version"
        ) from None


def read_task(bundle: Path) -> StoredTask:
    manifest = read_manifest(bundle)
    if (task := task_of(bundle, manifest)) is None:
        raise InputError(
            f"{bundle}: its scene has no `task:`, so there is nothing to grade; "
            "`evaluate` gives the tracking metrics"
        )
    sums = {name: value for name, value in manifest["checksums"].items() if name in _GRADED_FROM}
    if damaged := damaged_files(bundle, {"checksums": sums}):
        raise InputError(f"{bundle / damaged[0]}: missing or changed; generate the bundle again")
    gold = read_gold(bundle)
    start = read_annotation(bundle / "gold" / "start.xml", size=gold.size, frames=gold.frames)
    return StoredTask(manifest["name"], task, gold, start)


def grade(
    bundle: AnyPath,
    export: AnyPath | Annotation,
    *,
    events: AnyPath | None = None,
    user: str | int | None = None,
    job: str | int | None = None,
    task: str | int | None = None,
    annotation: str | int | None = None,
) -> Verdict:
    """The verdict on what CVAT or Label Studio exported. Unusable input raises InputError.

    `events` is CVAT's event log, in which `user` and `job` say whose work this is. `task` and
    `annotation` choose, by id, where the export holds several.
    """
    if events is None and (user is not None or job is not None):
        raise InputError("a user or a job is looked up in CVAT's event log; give it with --events")
    stored = read_task(Path(bundle))
    gold, name = stored.gold, "the annotation"
    notes: tuple[str, ...] = ()
    if not isinstance(export, Annotation):
        name = str(export)
        reading = read(
            Path(export), Request(name, gold.size, gold.frames, gold.fps, task, annotation)
        )
        export, notes = reading.annotation, reading.notes
    verdict = grade_annotation(stored, export, name)
    verdict = replace(verdict, notes=notes + verdict.notes)

    if export.format == "label_studio":
        if events is not None:
            raise InputError(f"{name}: is from Label Studio, so CVAT's event log does not apply")
        timed = export.lead_time is not None and export.lead_time > 0
        violation = None if timed else "the annotation has no lead_time above 0"
    elif events is not None:
        violation = ui_violation(Path(events), user, job)
    else:
        return verdict
    verdict = replace(verdict, made_in_ui=violation is None)
    return verdict if violation is None else verdict.reject(f"not made in the UI: {violation}")


def grade_annotation(stored: StoredTask, export: Annotation, name: str) -> Verdict:
    """The checks and the metrics, without the rule about the UI."""
    gold, task = stored.gold, stored.task
    _check_format(task, export, name)
    export = with_labels(export, gold)
    check_clip(gold, export, name)
    attempt = Attempt(task.reference(gold, stored.start), export)
    drawn = [replace(track, id=str(number)) for number, track in enumerate(attempt.tracks)]
    figures = score(gold.annotation().tracks, drawn, frames=gold.frames)
    notes = []
    if drawn and not figures["TP"]:
        notes.append("no box is on any object; is this an export of another clip or seed?")
    return replace(
        judge(task, attempt),
        task=stored.name,
        metrics={metric: float(figures[metric]) for metric in METRICS},
        notes=tuple(notes),
    )


def _check_format(task: Task, export: Annotation, name: str) -> None:
    if export.format not in _FORMATS or (export.format == "mot" and task.rejects_pasted):
        return
    kind, advice = _FORMATS[export.format], 'export as "CVAT for video 1.1"'
    if task.tool == "label_studio":
        advice = "export from Label Studio as JSON"
    if what := task.beyond(export.format):
        raise InputError(f"{name}: {kind} has no {what}, which this task checks; {advice}")
    if export.format == "mot" and not task.accepts_mot:
        raise InputError(f"{name}: this task does not accept {kind}; {advice}")


def with_labels(export: Annotation, gold: Gold) -> Annotation:
    """MOT has class numbers, or nothing, in place of labels."""
    if export.format != "mot" or export.labels:
        return export
    if len(gold.labels) > 1:
        return name_classes(export, gold.labels)
    label = gold.labels[0].name
    return replace(export, tracks=tuple(replace(track, label=label) for track in export.tracks))


def check_clip(gold: Gold, export: Annotation, name: str) -> None:
    last = max((int(track.frames[-1]) for track in export.tracks if len(track.frames)), default=0)
    # Label Studio's reader has compared the length, which its player may round up.
    frames = None if export.format == "label_studio" else export.frames
    labels = sorted(label.name for label in export.labels) if export.format == "cvat" else []
    if export.size not in (None, gold.size):
        theirs, ours = ("x".join(map(str, size or ())) for size in (export.size, gold.size))
        difference = f"its picture is {theirs}, and the bundle's is {ours}"
    elif frames not in (None, gold.frames):
        difference = f"it has {frames} frames, and the bundle's clip has {gold.frames}"
    elif last >= gold.frames:
        difference = f"it has a box on frame {last}, and the clip ends at {gold.frames - 1}"
    elif labels and not {label.name for label in gold.labels} & set(labels):
        ours = ", ".join(label.name for label in gold.labels)
        difference = f"its labels are {', '.join(labels[:10])}, and the bundle's are {ours}"
    else:
        return
    raise InputError(f"{name}: an export of another clip: {difference}")
