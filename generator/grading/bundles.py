"""Grade an export against a stored bundle, of which only gold/ and the manifest are read."""

from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from generator.base.arguments import type_checked
from generator.base.errors import InputError
from generator.base.files import AnyPath
from generator.formats.bundle import MANIFEST, Bundle
from generator.formats.cvat.event_log import read_event_log
from generator.formats.mot.classes import has_bare_classes, with_labels_of
from generator.formats.reading import Request
from generator.formats.sources import read
from generator.grading.attempt import Attempt
from generator.grading.diagnoses import check_clip, check_format, explain_failure
from generator.grading.made_in_ui import examine
from generator.grading.task import Task
from generator.grading.verdict import Verdict, judge
from generator.metrics import score
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation

METRICS = ("ATA", "HOTA", "IDF1", "MOTA")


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
            f"{bundle.folder / MANIFEST}: {place}: {first['msg'].removeprefix('Value error, ')}; "
            "the bundle needs a plugin or a newer version, or is damaged"
        ) from None


def graded_task(bundle: Bundle) -> Task:
    if (task := task_of(bundle)) is None:
        raise InputError(
            f"{bundle.folder}: its scene has no `task:`, so there is nothing to grade; "
            "`evaluate` gives the tracking metrics"
        )
    return task


@type_checked
def grade(
    bundle: AnyPath,
    export: AnyPath | Annotation,
    *,
    events: AnyPath | None = None,
    user: str | int | None = None,
    job: str | int | None = None,
    task: str | int | None = None,
    annotation: str | int | None = None,
    zero_based: bool = False,
) -> Verdict:
    """The verdict on what CVAT or Label Studio exported. Unusable input raises InputError.

    `events` is CVAT's event log, in which `user` and `job` say whose work this is. `task` and
    `annotation` choose, by id, where the export holds several. `zero_based` says that a MOT
    file counts its frames from 0.
    """
    stored = Bundle.open(bundle)
    return read_and_grade(stored, export, events, user, job, task, annotation, zero_based)[1]


def read_and_grade(
    bundle: Bundle,
    export: AnyPath | Annotation,
    events: AnyPath | None,
    user: str | int | None,
    job: str | int | None,
    task: str | int | None,
    annotation: str | int | None,
    zero_based: bool,
) -> tuple[Annotation, Verdict]:
    if events is None and (user is not None or job is not None):
        raise InputError("a user or a job is looked up in CVAT's event log; give it with --events")
    graded_task(bundle)
    name = "the annotation" if isinstance(export, Annotation) else str(export)
    export = read_export(bundle.gold, export, name, task, annotation, zero_based)
    return export, grade_export(bundle, export, name, events, user, job)


def read_export(
    gold: Gold,
    export: AnyPath | Annotation,
    name: str,
    task: str | int | None = None,
    annotation: str | int | None = None,
    zero_based: bool = False,
) -> Annotation:
    """An export of this clip, with gold's labels in place of MOT's classes."""
    source = export if isinstance(export, Annotation) else Path(export)
    clip = gold.size, gold.frames, gold.fps
    request = Request(name, *clip, task, annotation, zero_based=zero_based, must_fit=True)
    found = read(source, request)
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
        violation, notes = examine(read_event_log(Path(events)), user, job, bundle.start, export)
        verdict = replace(verdict, notes=verdict.notes + notes)
    else:
        return verdict
    verdict = replace(verdict, made_in_ui=violation is None)
    return verdict if violation is None else verdict.reject(f"not made in the UI: {violation}")


def grade_annotation(bundle: Bundle, export: Annotation, name: str) -> Verdict:
    """The checks and the metrics, without the rule about the UI."""
    gold, task = bundle.gold, graded_task(bundle)
    check_format(task, export, name)
    check_clip(gold, export, name)
    attempt = Attempt(task.reference(gold, bundle.start), export)
    drawn = [replace(track, id=str(number)) for number, track in enumerate(attempt.tracks)]
    figures = score(gold.annotation().tracks, drawn, frames=gold.frames)
    verdict = judge(task, attempt)
    notes = [*export.notes, *([] if verdict.passed else explain_failure(gold, export, name))]
    if drawn and not figures["TP"]:
        notes.append("no box is on any object; is this an export of another clip or seed?")
    return replace(
        verdict,
        task=bundle.name,
        metrics={metric: float(figures[metric]) for metric in METRICS},
        notes=tuple(notes),
    )
