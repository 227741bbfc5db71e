"""Grade an export against a stored bundle, of which only gold/ and the manifest are read."""

from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from generator.base.errors import InputError
from generator.base.files import AnyPath
from generator.formats.bundle import MANIFEST, Bundle
from generator.formats.mot.classes import has_bare_classes, with_labels_of
from generator.formats.reading import Request
from generator.formats.sources import read
from generator.grading.attempt import Attempt
from generator.grading.event_log import ui_violation
from generator.grading.task import Task
from generator.grading.verdict import Verdict, judge
from generator.metrics import score
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation

METRICS = ("ATA", "HOTA", "IDF1", "MOTA")
_FORMATS = {"mot": "a MOT file", "label_studio": "a Label Studio export"}


def task_of(bundle: Bundle) -> Task | None:
    """The checks frozen into a manifest; None if its scene is no task."""
    if (frozen := bundle.scene.get("task")) is None:
        return None
    try:
        return Task.model_validate(frozen)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, ["scene", "task", *first["loc"]]))
        raise InputError(
            f"{bundle.folder / MANIFEST}: {place}: {first['msg']}; "
            "the bundle is damaged, or from a newer version"
        ) from None


def graded_task(bundle: Bundle) -> Task:
    if (task := task_of(bundle)) is None:
        raise InputError(
            f"{bundle.folder}: its scene has no `task:`, so there is nothing to grade; "
            "`evaluate` gives the tracking metrics"
        )
    return task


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
    stored = Bundle.open(bundle)
    graded_task(stored)
    name = "the annotation" if isinstance(export, Annotation) else str(export)
    export = read_export(stored.gold, export, name, task, annotation)
    return grade_export(stored, export, name, events, user, job)


def read_export(
    gold: Gold,
    export: AnyPath | Annotation,
    name: str,
    task: str | int | None = None,
    annotation: str | int | None = None,
) -> Annotation:
    """An export of this clip, with gold's labels in place of MOT's classes."""
    source = export if isinstance(export, Annotation) else Path(export)
    found = read(source, Request(name, gold.size, gold.frames, gold.fps, task, annotation))
    return with_labels_of(gold.annotation(), found) if has_bare_classes(found) else found


def grade_export(
    bundle: Bundle,
    export: Annotation,
    name: str,
    events: AnyPath | None = None,
    user: str | int | None = None,
    job: str | int | None = None,
) -> Verdict:
    """The verdict on what `read_export` gave."""
    verdict = grade_annotation(bundle, export, name)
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


def grade_annotation(bundle: Bundle, export: Annotation, name: str) -> Verdict:
    """The checks and the metrics, without the rule about the UI."""
    gold, task = bundle.gold, graded_task(bundle)
    _check_format(task, export, name)
    check_clip(gold, export, name)
    attempt = Attempt(task.reference(gold, bundle.start), export)
    drawn = [replace(track, id=str(number)) for number, track in enumerate(attempt.tracks)]
    figures = score(gold.annotation().tracks, drawn, frames=gold.frames)
    notes = list(export.notes)
    if drawn and not figures["TP"]:
        notes.append("no box is on any object; is this an export of another clip or seed?")
    return replace(
        judge(task, attempt),
        task=bundle.name,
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
    elif _are_foreign(set(labels), gold):
        ours = ", ".join(label.name for label in gold.labels)
        difference = f"its labels are {', '.join(labels[:10])}, and the bundle's are {ours}"
    else:
        return
    raise InputError(f"{name}: an export of another clip: {difference}")


def _are_foreign(labels: set[str], gold: Gold) -> bool:
    """A project may offer more labels than the bundle, and a converted file may list fewer."""
    offered = {label.name for label in gold.labels}
    needed = {actor.label for actor in gold.tracks}
    return not labels <= offered and (not labels >= needed or labels.isdisjoint(offered))
