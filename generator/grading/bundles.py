"""Grade an export against a stored bundle, of which only gold/ and the manifest are read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import ValidationError

from generator.base.arguments import type_checked
from generator.base.errors import InputError
from generator.base.files import AnyPath
from generator.base.outputs import ID_DIGITS
from generator.formats.bundle import MANIFEST, Bundle
from generator.formats.bundle_ids import id_of, names_of
from generator.formats.cvat.event_log import read_event_log
from generator.formats.mot.classes import has_bare_classes, with_labels_of
from generator.formats.reading import Request
from generator.formats.sources import read
from generator.grading.attempt import Attempt
from generator.grading.conditions.unchanged import is_untouched
from generator.grading.diagnoses import check_clip, check_format, explain_failure
from generator.grading.filing import log_beside
from generator.grading.made_in_ui import examine
from generator.grading.task import Task
from generator.grading.verdict import Verdict, judge
from generator.metrics.scores import score
from generator.tracks.track import Annotation

METRICS = ("ATA", "HOTA", "IDF1", "MOTA")


@dataclass(frozen=True)
class GradeOptions:
    """The keywords of `grade`, which say how to read an export and its event log."""

    events: AnyPath | None = None
    user: str | int | None = None
    job: str | int | None = None
    task: str | int | None = None
    annotation: str | int | None = None
    zero_based: bool = False
    columns: str | Sequence[str] | None = None

    def with_log_of(self, export: AnyPath | Annotation) -> "GradeOptions":
        """With the log that lies beside the export, unless another is named."""
        events = self.events
        if events is None and not isinstance(export, Annotation):
            events = log_beside(Path(export))
        if events is None and (self.user, self.job) != (None, None):
            raise InputError(
                "a user or a job is looked up in CVAT's event log; give it with --events"
            )
        return replace(self, events=events)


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
    columns: str | Sequence[str] | None = None,
) -> Verdict:
    """The verdict on what CVAT or Label Studio exported. Unusable input raises InputError.

    `events` is CVAT's event log, by default the .csv of the same name beside the export. In it,
    `user` and `job` say whose work this is. `task` and `annotation` choose, by id, where the
    export holds several. `zero_based` says that a MOT file counts its frames from 0, and
    `columns` names the columns of a table.
    """
    options = GradeOptions(events, user, job, task, annotation, zero_based, columns)
    return read_and_grade(Bundle.open(bundle), export, options)[1]


def read_and_grade(
    bundle: Bundle, export: AnyPath | Annotation, options: GradeOptions
) -> tuple[Annotation, Verdict]:
    options = options.with_log_of(export)
    graded_task(bundle)
    work = read_export(bundle, export, options)
    return work, grade_export(bundle, work, _name(export), options)


def read_export(bundle: Bundle, export: AnyPath | Annotation, options: GradeOptions) -> Annotation:
    """An export of this clip, with gold's labels in place of MOT's classes."""
    gold, source = bundle.gold, export if isinstance(export, Annotation) else Path(export)
    clip, part = (gold.size, gold.frames, gold.fps), (options.task, options.annotation)
    request = Request(
        _name(export),
        *clip,
        *part,
        zero_based=options.zero_based,
        columns=options.columns,
        must_fit=True,
    )
    found = read(source, request)
    return with_labels_of(gold.annotation(), found) if has_bare_classes(found) else found


def grade_export(bundle: Bundle, export: Annotation, name: str, options: GradeOptions) -> Verdict:
    """The verdict on what `read_export` gave."""
    _check_instance(bundle, export, name)
    verdict = grade_annotation(bundle, export, name)
    if export.format == "label_studio":
        if options.events is not None:
            raise InputError(f"{name}: is from Label Studio, so CVAT's event log does not apply")
        timed = export.lead_time is not None and export.lead_time > 0
        violation = None if timed else "the annotation has no lead_time above 0"
    elif options.events is not None:
        log = read_event_log(Path(options.events))
        violation, notes = examine(log, options.user, options.job)
        verdict = replace(verdict, notes=verdict.notes + notes)
    else:
        return verdict
    return verdict.not_made_in_ui(violation) if violation else replace(verdict, made_in_ui=True)


def _name(export: AnyPath | Annotation) -> str:
    return "the annotation" if isinstance(export, Annotation) else str(export)


def _check_instance(bundle: Bundle, export: Annotation, name: str) -> None:
    """On CVAT a task has its ID in its name, be it pushed, restored or an episode's."""
    an_id = rf"(?<![\w-]){re.escape(bundle.name)}-\w+-[0-9a-f]{{{ID_DIGITS}}}\b"
    named = re.search(an_id, export.name)
    if named and id_of(bundle) and named[0] not in names_of(bundle):
        raise InputError(f"{name}: is an export of {named[0]}, another instance or version")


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
    if untouched := not verdict.passed and is_untouched(attempt):
        notes.append("the export is the start as it was; was the work saved?")
    elif drawn and not figures["TP"]:
        notes.append("no box is on any object; is this an export of another clip or seed?")
    return replace(
        verdict,
        task=bundle.name,
        metrics={metric: float(figures[metric]) for metric in METRICS},
        notes=tuple(notes),
        untouched=untouched,
    )
