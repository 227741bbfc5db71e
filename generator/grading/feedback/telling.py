"""From a verdict, which is full of gold, to feedback, which has none."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from generator.base.arguments import type_checked
from generator.base.files import AnyPath
from generator.formats.bundle import Bundle
from generator.grading.attempt import Attempt
from generator.grading.bundles import GradeOptions, graded_task, read_and_grade
from generator.grading.diagnoses import has_shapes
from generator.grading.feedback.conditions import mistakes_behind
from generator.grading.feedback.phrases import Kind
from generator.grading.task import Task
from generator.grading.verdict import Verdict
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation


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
    # Of several labels, naming one would say which is right, or where to look.
    noun = gold.labels[0].name.replace("_", " ") if len(gold.labels) == 1 else "object"
    it = f"the {noun}" if len(attempt.reference.targets) == 1 else "an object"

    mistakes = []
    for kind, names in _found(task, attempt, work, verdict):
        what, in_cvat, in_label_studio = kind.value
        remedy = in_label_studio if in_label_studio and tool == "label_studio" else in_cvat
        mistakes.append(Mistake(kind.name.lower(), what.format(it=it, **names), remedy))
    return Feedback(verdict.task, verdict.score, verdict.passed, tuple(dict.fromkeys(mistakes)))


def _found(
    task: Task, attempt: Attempt, work: Annotation, verdict: Verdict
) -> Iterator[tuple[Kind, dict[str, str]]]:
    if verdict.passed:
        return
    if verdict.made_in_ui is False:  # it earns no hints, or a script could ask for them
        yield Kind.NOT_IN_UI, {}
    elif work.format == "cvat" and has_shapes(attempt.gold, work):  # all else follows from that
        yield Kind.SHAPES, {}
    elif verdict.rejected:
        has_keys = all(track.keys is not None for track in work.tracks)
        yield (Kind.MANY_KEYFRAMES if has_keys else Kind.NO_KEYFRAMES), {}
    else:
        for check in task.checks:
            for key, condition in check.conditions.items():
                if not (finding := verdict[check.name].conditions[key]).passed:
                    flag = getattr(condition, "flag", getattr(condition, "name", ""))
                    names = {"check": check.name, "flag": flag}
                    for kind in mistakes_behind(condition, finding, attempt):
                        yield kind, names
