"""Answers made without watching the video, after practice on other seeds' gold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from generator.base.arrays import Floats
from generator.benchmark.auditing.guesses import Example
from generator.benchmark.auditing.landmarks import Handovers
from generator.benchmark.auditing.learners import Practice, carried_on
from generator.benchmark.auditing.tidying import Tidier
from generator.grading.annotator import Habit, annotate
from generator.grading.regrouping import Legs
from generator.tracks.track import Track

ANOTHER_SEED = "another seed's solution"
_TIDIED = "tidied by the times of its keyframes and its order"
_GUESSING = Habit("guessing", every=3, fit=0.8, shake=0)
"""Dense enough to meet any event's keyframe by chance, and still not pasted."""


def blind_answers(
    tested: Sequence[Example], others: Sequence[Example]
) -> Iterator[tuple[Example, list[tuple[str, list[Track]]]]]:
    """Each tested example's answers, by the learner's name, after practice on the others."""
    tidier, taught = Tidier([example.case for example in others]), {}
    for form in dict.fromkeys(example.form for example in tested):
        if alike := [example for example in others if example.form == form]:
            taught[form] = Learners(alike)
    for example in tested:
        answers = list(taught[example.form].answers(example)) if example.form in taught else []
        if example.case.start:
            answers.append((_TIDIED, tidier.answer(example.case)))
        yield example, answers


class Learners:
    def __init__(self, examples: Sequence[Example]) -> None:
        """The examples have one form."""
        self._examples = examples
        self._handovers = Handovers(examples)
        self._practice: dict[int | None, Practice] = {}

    def answers(self, example: Example) -> Iterator[tuple[str, list[Track]]]:
        case, legs = example.case, self._handovers.guess(example)
        other = self._examples[case.seed % len(self._examples)]
        answer = partial(_answer, example, other, legs)
        if not case.is_filmed:
            yield ANOTHER_SEED, list(other.case.solution.tracks)
        if case.start:
            yield "split and merged by the start's keyframes", answer(None)
        if case.is_filmed or not self._boxes_must_be_drawn:
            return

        for look in (None, *example.looks):
            if look not in self._practice:
                self._practice[look] = Practice(self._examples, look)
            practice = self._practice[look]
            glance = "" if look is None else f", after one look at frame {look}"
            yield f"the usual answer{glance}", answer(practice.usual(example))
            if practice.has_clues:
                yield f"regression{glance}", answer(practice.regressed(example))

        ways = {"at its last speed": False, "level, at its mean speed": True}
        for way, level in ways.items() if len(case.start) == len(case.targets) == 1 else ():
            onward = carried_on(case.start[0], case.gold.size, case.gold.frames, level)
            if onward is not None:
                sheet = other.sheet.copy()
                sheet[0, :, : onward.shape[1]] = onward
                yield f"the start, carried on {way}", answer(sheet)

    @cached_property
    def _boxes_must_be_drawn(self) -> bool:
        example = self._examples[0]
        return example.case.fault(_answer(example, example, example.case.legs, None)) is not None


def _answer(example: Example, other: Example, legs: Legs, sheet: Floats | None) -> list[Track]:
    """The labels are another seed's, since only the picture tells this one's."""
    believed = example.believed(np.zeros_like(example.sheet) if sheet is None else sheet)
    sights = {
        name: replace(seen, label=other.sights[name].label) for name, seen in believed.items()
    }
    return annotate(example.case, _GUESSING, sights=sights, legs=legs)
