"""The one way in which `grade`, `review` and `report` grade a folder of exports."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import orjson

from generator.base.errors import InputError
from generator.base.files import AnyPath, read_at_most
from generator.formats.bundle import Bundle
from generator.formats.bundle_ids import names_of
from generator.formats.cvat.event_log import EventLogError
from generator.grading.bundles import (
    GradeOptions,
    grade_annotation,
    grade_export,
    read_export,
    task_of,
)
from generator.grading.filing import Filed, MissingError, takes_log
from generator.grading.made_in_ui import NoEventsError
from generator.grading.verdict import Verdict
from generator.tracks.track import Annotation

_NO_EVENTS = "the log has no event by this user"
_UNSUBMITTED = "nothing was submitted"
_BYTES_OF_A_TASK = 10**7


@dataclass(frozen=True)
class Graded:
    """What came of one bundle's export. It has a verdict or an error, if the bundle is a task."""

    export: Path | None = None
    work: Annotation | None = None
    """What the export holds, if it could be read."""
    verdict: Verdict | None = None
    error: InputError | None = None
    doubt: str | None = None
    """If the log has no event by the annotator, what else they may be called. It is empty if the
    log has one, and None if there is no log."""

    @property
    def is_missing(self) -> bool:
        return isinstance(self.error, MissingError)

    @property
    def has_bad_log(self) -> bool:
        """Whether the fault lies in the event log, so that it says nothing of the work."""
        return isinstance(self.error, EventLogError)


@dataclass(frozen=True)
class FolderGrader:
    """Finds a bundle's export by its ID or name, with the event log that lies beside it.

    If the options name a folder of logs, every export from CVAT must have its log there.
    """

    exports: Filed
    logs: Filed | None
    options: GradeOptions

    @classmethod
    def at(cls, exports: AnyPath, options: GradeOptions) -> Self:
        if (options.job, options.task, options.annotation) != (None, None, None):
            raise InputError("--job, --task and --annotation apply to one export, not to a folder")
        files = Filed.at(exports)
        return cls(files, None if options.events is None else Filed.at(options.events), options)

    def grade(self, bundle: Bundle) -> Graded:
        """A missing or bad export is an outcome. Only a damaged bundle raises InputError."""
        names = names_of(bundle)
        try:
            export = self.exports.export(names)
            logs = self.logs or (self.exports if self.exports.has_log(names) else None)
            log = logs.log(names) if logs and takes_log(export) else None
        except InputError as error:
            return Graded(error=error)
        return grade_filed(bundle, export, replace(self.options, events=log))


def grade_filed(bundle: Bundle, export: Path, options: GradeOptions) -> Graded:
    """An idle annotator is rejected in both tools: they had their turn, so nothing is missing."""
    _, task = (bundle.gold, bundle.start), task_of(bundle)  # a damaged bundle is no bad export
    known = Graded(export, doubt=None if options.events is None else "")
    try:
        known = replace(known, work=(work := read_export(bundle, export, options)))
        if task is None:
            return known
        try:
            return replace(known, verdict=grade_export(bundle, work, str(export), options))
        except NoEventsError as error:
            return _idle(
                bundle, replace(known, doubt=str(error).rpartition("; ")[2]), work, _NO_EVENTS
            )
    except InputError as error:
        if task and _is_unsubmitted(export):
            return _idle(bundle, known, bundle.start, _UNSUBMITTED)
        return replace(known, error=error)


def check_user(user: str | int | None, doubts: Iterable[str | None]) -> None:
    """An idle agent leaves no event, but a name that is in no log at all is a slip."""
    known = [doubt for doubt in doubts if doubt is not None]
    if user is not None and not known:
        raise InputError("--user is looked up in CVAT's event logs, and no export has one")
    if user is not None and all(known):
        raise EventLogError(f"--user: no log has an event by '{user}'; {known[0]}")


def _idle(bundle: Bundle, known: Graded, work: Annotation, cause: str) -> Graded:
    verdict = grade_annotation(bundle, work, str(known.export))
    return replace(known, work=work, verdict=verdict.not_made_in_ui(cause))


def _is_unsubmitted(export: Path) -> bool:
    """Whether it is Label Studio's export of a task that has no annotation."""
    try:
        tasks = orjson.loads(read_at_most(export, _BYTES_OF_A_TASK, "a task"))
    except (InputError, ValueError):
        return False
    match tasks:
        case [{"data": {}, "annotations": []}]:
            return True
    return False
