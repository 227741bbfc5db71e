"""What a trainee is told: the kind of each mistake and how to mend it, but no frame and no box."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from generator.base.arguments import type_checked
from generator.base.files import AnyPath
from generator.formats.bundle import Bundle
from generator.grading.advice import EXTRA_TRACK, NO_TRACK, Advice
from generator.grading.attempt import Attempt
from generator.grading.bundles import GradeOptions, graded_task, read_and_grade
from generator.grading.diagnoses import has_shapes
from generator.grading.task import Task
from generator.grading.verdict import Verdict
from generator.grading.wording import noun_for_objects
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation

SHAPES = Advice(
    "shapes",
    "Boxes were drawn as shapes, which last for one frame only.",
    "Delete them with Del. Choose Draw new rectangle again, and press Track, not Shape.",
)
NOT_IN_UI = Advice(
    "not_in_ui",
    "The work does not show as made by hand in the tool.",
    "Edit in the job's page and save with Ctrl+S, without an import, a token or an AI tool.",
    "Edit in the task's page and press Submit, without an import or the API.",
)
UNSAVED = Advice(
    "unsaved",
    "The export holds no change, so the work may not have been saved.",
    "Press Ctrl+S before you leave the job. It gives no confirmation.",
    "Press Submit before you leave the task.",
)
OTHER = Advice(
    "other",
    "The check '{check}' does not hold.",
    "Read the instruction again, and play the clip with your tracks from first frame to last.",
)


@dataclass(frozen=True)
class Mistake:
    kind: str
    """Such as box_after: a name that stays when the words change."""
    what: str
    remedy: str
    """The gesture, in the tool that the work was done in."""


@dataclass(frozen=True)
class Feedback:
    task: str
    score: int
    passed: bool
    mistakes: tuple[Mistake, ...]
    """Each kind once, however often it was made."""

    def as_dict(self) -> dict[str, Any]:
        """What `grade --feedback --json` prints."""
        return asdict(self)


@type_checked
def feedback(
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
) -> Feedback:
    """Like `grade`, but fit for the trainee, who can then try the same instance again."""
    stored = Bundle.open(bundle)
    options = GradeOptions(events, user, job, task, annotation, zero_based, columns)
    work, verdict = read_and_grade(stored, export, options)
    return feedback_on(graded_task(stored), stored.gold, stored.start, work, verdict)


def feedback_on(
    task: Task, gold: Gold, start: Annotation, work: Annotation, verdict: Verdict
) -> Feedback:
    attempt = Attempt(task.reference(gold, start), work)
    tool = work.format if work.format in ("cvat", "label_studio") else task.tool
    several = len(attempt.reference.targets) > 1
    it = "an object" if several else f"the {noun_for_objects(attempt.reference)}"

    mistakes = []
    for advice, names in _found(attempt, work, verdict):
        remedy = advice.label_studio if tool == "label_studio" else None
        what = advice.what.format(it=it, **names)
        mistakes.append(Mistake(advice.kind, what, remedy or advice.cvat))
    return Feedback(verdict.task, verdict.score, verdict.passed, tuple(dict.fromkeys(mistakes)))


def _found(
    attempt: Attempt, work: Annotation, verdict: Verdict
) -> Iterator[tuple[Advice, dict[str, str]]]:
    if verdict.passed:
        return
    if verdict.untouched and verdict.rejected:
        yield UNSAVED, {}
    elif verdict.made_in_ui is False:  # it earns no hints, or a script could ask for them
        yield NOT_IN_UI, {}
    elif work.format == "cvat" and has_shapes(attempt.gold, work):  # all else follows from that
        yield SHAPES, {}
    elif verdict.rejected and (fault := verdict.checks[0].fault):
        yield fault.advice, {}
    else:
        for check in verdict.checks:
            for fault in (each.fault for each in check.conditions.values() if not each.passed):
                # A user's own condition is never told in its own words, which may hold gold.
                advice, flag = (fault.advice, fault.flag) if fault else (OTHER, "")
                yield advice, {"check": check.name, "flag": flag}
                # To someone who followed the wrong object, "no track" alone would make no sense.
                if advice is NO_TRACK and attempt.strays:
                    yield EXTRA_TRACK, {}
