"""Answers made without watching the video, after practice on other seeds' gold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from random import Random

import numpy as np

from generator.base.arrays import Floats
from generator.benchmark.auditing.annotator import Annotator, wrong_frames
from generator.benchmark.auditing.guesses import Example
from generator.benchmark.auditing.habits import GUESSING
from generator.benchmark.auditing.landmarks import Handovers
from generator.benchmark.auditing.learners import Practice, carried_on
from generator.grading.regrouping import Legs, regroup, true_legs
from generator.tracks.editor import Job
from generator.tracks.track import Track

ANOTHER_SEED = "another seed's solution"


class Learners:
    def __init__(self, examples: Sequence[Example]) -> None:
        """The examples have one form."""
        self._examples = examples
        self._handovers = Handovers(examples)
        self._practice: dict[int | None, Practice] = {}

    def answers(self, example: Example) -> Iterator[tuple[str, list[Track]]]:
        case, legs = example.terms.case, self._handovers.guess(example)
        other = self._examples[case.seed % len(self._examples)]
        answer = partial(_answer, example, other, legs)
        yield ANOTHER_SEED, list(other.terms.case.solution.values())
        if case.start:
            yield "split and merged by the start's keyframes", answer(None)
        if not self._boxes_must_be_drawn:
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
        case, labels = example.terms.case, {n: s.label for n, s in example.sights.items()}
        job = Job(case.start, case.gold.size, case.gold.frames)
        objects = regroup(job, true_legs(case.reference), labels)
        return bool(example.flags) or any(
            name not in objects
            or wrong_frames(example.terms, sight, job.track(objects[name])).any()
            for name, sight in example.sights.items()
        )


def _answer(example: Example, other: Example, legs: Legs, sheet: Floats | None) -> list[Track]:
    """The labels are another seed's, since only the picture tells this one's."""
    case, labels = example.terms.case, {name: sight.label for name, sight in other.sights.items()}
    job = Job(case.start, case.gold.size, case.gold.frames)
    objects = regroup(job, legs, labels)
    for name, sight in example.believed(sheet).items() if sheet is not None else ():
        if np.any(sight.shown):
            guess = replace(sight, label=labels[name])
            Annotator(example.terms, GUESSING, Random(0), job, name, guess).work(objects.get(name))
    return job.tracks()
