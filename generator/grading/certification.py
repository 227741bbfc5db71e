"""Proof, on the very instance to be shipped, that a task can be done and cannot be skipped."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from generator.base.errors import InputError
from generator.formats.cvat.writer import cvat_xml
from generator.formats.label_studio.writer import label_studio_json
from generator.formats.sources import parse_annotation
from generator.grading.annotator import CAREFUL, Brief, annotate
from generator.grading.attempt import Attempt
from generator.grading.conditions.base import Condition
from generator.grading.instruction import instruction
from generator.grading.rules import with_rules
from generator.grading.task import RightAnswer, Task, WrongAnswer
from generator.grading.verdict import scored
from generator.grading.wording import Wording, frames_named
from generator.tracks.answers import Answers
from generator.tracks.corruptions import corrupt
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation, Track

_ROUNDING = 0.011  # CVAT writes two decimals
A = TypeVar("A", WrongAnswer, RightAnswer)


@dataclass(frozen=True)
class Certificate:
    problems: tuple[str, ...]
    """Each fact that does not hold; none if the instance is certified."""
    scores: dict[str, int] = field(default_factory=dict)
    """Of the solution, its human-like version, the empty answer and the start."""
    wrong_answers: dict[str, int] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    """Rules that were left out, and what would be a problem if the task declared a version."""

    def record(self) -> dict[str, Any]:
        """For the manifest."""
        return {
            "certified": not self.problems,
            "problems": list(self.problems),
            "warnings": list(self.warnings),
            "scores": self.scores,
            "must_fail": self.wrong_answers,
        }


def certify(task: Task, gold: Gold, solution: Annotation, start: Annotation) -> Certificate:
    """The solution's tracks have keys, and actors' names for ids."""
    try:
        return _Trials(task, gold, solution, start).certificate(task)
    except InputError as error:
        return Certificate((str(error),))


def issue(
    task: Task, gold: Gold, given: Answers, story: str, fixed_frames: Collection[int] = ()
) -> tuple[Task, str, Certificate]:
    """The task with the shared rules in its checks, its instruction, and their certificate.

    A problem causes a redraw, and a stored scene must keep its draw. So problems are found in the
    task as it is written, and a rule that a right answer breaks is left out with a warning.
    """
    try:
        trials = _Trials(task, gold, given.solution, given.start)
        as_written, left_out = trials.certificate(task), dict[str, str]()
    except InputError as error:
        return task, story, Certificate((str(error),))

    def is_fair(key: str, condition: Condition) -> bool:
        for who, attempt in trials.right.items():
            if not (finding := attempt.once(condition.find)).passed:
                cause = f"as {who} fails it: {finding.message}"
                left_out[key] = f"`{key}` is not graded in full, {cause}"
                return False
        return True

    reference = trials.brief.reference
    known = {*fixed_frames, *frames_named(story, task.tool)}
    words = Wording(reference, trials.brief.limits, task.tool, known)
    task = with_rules(task, words, is_fair)
    text = instruction(story, task, replace(words, limits=task.limits(reference)))
    if as_written.problems:
        return task, text, as_written
    whole = trials.certificate(task)
    return task, text, replace(whole, warnings=(*whole.warnings, *left_out.values()))


class _Trials:
    """The answers that must pass and those that must not, each made once."""

    def __init__(self, task: Task, gold: Gold, solution: Annotation, start: Annotation) -> None:
        reference = task.reference(gold, start)
        for track in solution.tracks if not start.tracks and task.actors is not None else ():
            if track.id not in reference.targets:
                raise InputError(
                    f"'{track.id}' has a label, but is neither among the task's actors nor in the "
                    "start; make it an extra"
                )
        self.right = {"the solution": Attempt(reference, _through_the_tool(task, solution))}
        scored(task, self.right["the solution"])  # it names the check that does not suit the clip
        self.brief = Brief(task, reference, solution)
        self.right["a human-like answer"] = self._attempt(annotate(self.brief, CAREFUL))
        self._idle = {"the empty answer": self._attempt(())}
        self._idle["the untouched start"] = self._idle["the empty answer"].start

        self._flaws = [*_beyond_the_ui(gold, solution)]
        self._flaws += [flaw for each in task.conditions() for flaw in each.flaws(reference)]
        self._wrong = list(self._made(task.must_fail, "wrong"))
        self.right |= {who: attempt for _, who, attempt in self._made(task.must_pass, "allowed")}

    def certificate(self, task: Task) -> Certificate:
        verdicts = {who: scored(task, each) for who, each in (self.right | self._idle).items()}
        problems = list(self._flaws)
        for group, verb in ((self.right, "fails"), (self._idle, "earns")):
            odd = (
                [
                    f"{who} {verb} '{check.name}': {check.message}"
                    for check in verdicts[who].checks
                    if check.passed == (verb == "earns")
                ]
                for who in group
            )
            problems += next(filter(None, odd), [])  # the later ones mostly follow from the first
        wrong_scores = {}
        for wrong, who, attempt in self._wrong:
            verdict = scored(task, attempt)
            wrong_scores[wrong.name] = verdict.score
            if (check := verdict[wrong.fails]).passed:
                problems.append(
                    f"{who} earns '{check.name}': {check.message} (a shared rule counts here only "
                    "if the check names it)"
                )

        doubts = [
            f"'{limit.flag}' of '{limit.actor}' is graded and changes on frame {limit.unseen}, but "
            "nothing in the picture shows it; tie it to the actor's motion or look, or if the "
            "picture does show it, say so with `visible: true` in the condition"
            for limit in self.brief.limits.on("flag")
            if limit.unseen is not None
        ]
        if task.version is not None:  # a stored scene without one must keep its draw
            problems, doubts = [*doubts, *problems], []
        named = ("the solution", "a human-like answer", "the empty answer", "the untouched start")
        keys = ("solution", "human_like", "empty", "start")
        scores = {key: verdicts[who].score for key, who in zip(keys, named, strict=True)}
        return Certificate(tuple(problems), scores, wrong_scores, tuple(doubts))

    def _attempt(self, tracks: Sequence[Track]) -> Attempt:
        reference = self.brief.reference
        return Attempt(reference, reference.gold.annotation(tuple(tracks)))

    def _made(self, answers: Sequence[A], kind: str) -> Iterator[tuple[A, str, Attempt]]:
        gold, solution = self.brief.reference.gold, self.brief.solution.tracks
        for answer in answers:
            who = f"the {kind} answer '{answer.name}'"
            try:
                yield answer, who, self._attempt(corrupt(gold, solution, answer.corruptions)[0])
            except InputError as error:
                self._flaws.append(f"{who} cannot be made: {error}")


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
            elif not key.outside and not key.angle and overhang > _ROUNDING:
                if gold[track.id].rotated:  # A hair's turn frees it from the picture's edge.
                    continue
                yield f"{subject} an upright box beyond the picture's edge on frame {key.frame}"
            else:
                continue
            break
