"""Proof, on the very instance to be shipped, that a task can be done and cannot be skipped."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from generator.base.errors import InputError
from generator.formats import cvat_xml, label_studio_json, parse_annotation
from generator.grading.attempt import Attempt
from generator.grading.claims import Look, doubtful_words, stale_claims
from generator.grading.conditions.base import of_kind
from generator.grading.conditions.structure import Unchanged
from generator.grading.cues import missing_cues
from generator.grading.human import ROUNDING, human_like
from generator.grading.reference import Reference
from generator.grading.task import Task
from generator.grading.verdict import Verdict, judge
from generator.tracks.corruptions import corrupt
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation


@dataclass(frozen=True)
class Certificate:
    problems: tuple[str, ...]
    """Each fact that does not hold; none if the instance is certified."""
    scores: dict[str, int] = field(default_factory=dict)
    """Of the solution, its human-like version, the empty answer and the start."""
    wrong_answers: dict[str, int] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    """Doubts, and what would be a problem if the task declared a version."""

    def record(self) -> dict[str, Any]:
        """For the manifest."""
        return {
            "certified": not self.problems,
            "problems": list(self.problems),
            "warnings": list(self.warnings),
            "scores": self.scores,
            "must_fail": self.wrong_answers,
        }


def certify(
    task: Task,
    gold: Gold,
    solution: Annotation,
    start: Annotation,
    instruction: str = "",
    looks: Sequence[Look] = (),
) -> Certificate:
    """The solution's tracks have keys, and actors' names for ids."""
    try:
        reference = task.reference(gold, start)
        stale = stale_claims(instruction, task, reference, looks)
        found = _certify(task, reference, solution, stale)
    except InputError as error:
        return Certificate((str(error),))
    return replace(found, warnings=(*found.warnings, *doubtful_words(instruction, gold, looks)))


def _certify(
    task: Task, reference: Reference, solution: Annotation, stale: Iterable[str]
) -> Certificate:
    gold, start = reference.gold, reference.start

    def graded(annotation: Annotation) -> Verdict:
        return judge(task, Attempt(reference, annotation))

    if not start.tracks and task.actors is not None:
        for track in solution.tracks:
            if track.id not in task.actors:
                raise InputError(
                    f"'{track.id}' has a label, but is neither among the task's actors nor in the "
                    "start; make it an extra"
                )
    verdicts = {"solution": graded(_through_the_tool(task, solution))}
    exact = {frame for part in task.conditions() for frame in part.exact_frames(reference)}
    # A task without a version must keep its draws, which a steadier hand could change.
    steady = task.version is not None and bool(of_kind(task.conditions(), Unchanged))
    verdicts["human_like"] = graded(human_like(gold, solution, start, exact, steady))
    verdicts["empty"] = graded(gold.annotation(()))
    verdicts["start"] = graded(start) if start.tracks else verdicts["empty"]

    problems = [*_beyond_the_ui(gold, solution)]
    problems += [flaw for part in task.conditions() for flaw in part.flaws(reference)]
    for key, who in (("solution", "the solution"), ("human_like", "a human-like answer")):
        if failed := [check for check in verdicts[key].checks if not check.passed]:
            problems += [f"{who} fails '{check.name}': {check.message}" for check in failed]
            break
    for key, who in (("empty", "the empty answer"), ("start", "the untouched start")):
        if earned := [check for check in verdicts[key].checks if check.passed]:
            problems += [f"{who} earns '{check.name}': {check.message}" for check in earned]
            break

    wrong_scores = {}
    for wrong in task.must_fail:
        try:
            tracks, _ = corrupt(gold, solution.tracks, wrong.corruptions)
        except InputError as error:
            problems.append(f"the wrong answer '{wrong.name}' cannot be made: {error}")
            continue
        verdict = graded(gold.annotation(tracks))
        wrong_scores[wrong.name] = verdict.score
        if (check := verdict[wrong.fails]).passed:
            problems.append(
                f"the wrong answer '{wrong.name}' earns '{check.name}': {check.message}"
            )
    for right in task.must_pass:
        try:
            tracks, _ = corrupt(gold, solution.tracks, right.corruptions)
        except InputError as error:
            problems.append(f"the allowed answer '{right.name}' cannot be made: {error}")
            continue
        problems += [
            f"the allowed answer '{right.name}' fails '{check.name}': {check.message}"
            for check in graded(gold.annotation(tracks)).checks
            if not check.passed
        ]

    # A problem causes a redraw, and a stored scene without a version must keep its draw.
    warnings = (*stale, *missing_cues(task, reference))
    if task.version is not None:
        problems, warnings = [*warnings, *problems], ()
    scores = {key: verdict.score for key, verdict in verdicts.items()}
    return Certificate(tuple(problems), scores, wrong_scores, warnings)


def _through_the_tool(task: Task, solution: Annotation) -> Annotation:
    if task.tool == "cvat":
        name, text = "solution.xml", "".join(cvat_xml(solution, keys_only=True))
    else:
        name, text = "solution.json", label_studio_json(replace(solution, lead_time=1.0))
    return parse_annotation(
        text.encode(), name, size=solution.size, frames=solution.frames, fps=solution.fps
    )


def _beyond_the_ui(gold: Gold, solution: Annotation) -> Iterator[str]:
    """What the solution holds that no one could draw. The first such thing in each track."""
    labels = {label.name: {item.name for item in label.attributes} for label in gold.labels}
    width, height = gold.size
    for track in solution.tracks:
        subject = f"the solution for '{track.id}' needs"
        if track.label not in labels or not set(track.attributes) <= labels[track.label]:
            yield f"{subject} a label or an attribute that the tool is not given"
        for key in track.keys or ():
            left, top, right, bottom = key.box
            overhang = max(-left, -top, right - width, bottom - height)
            if key.frame >= gold.frames:
                yield f"{subject} a keyframe past the last frame"
            elif not key.outside and (right <= left or bottom <= top):
                yield f"{subject} an empty box on frame {key.frame}"
            elif not key.outside and not key.angle and overhang > ROUNDING:
                if gold[track.id].rotated:  # A hair's turn frees it from the picture's edge.
                    continue
                yield f"{subject} an upright box beyond the picture's edge on frame {key.frame}"
            else:
                continue
            break
