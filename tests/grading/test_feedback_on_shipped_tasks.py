"""Each wrong answer that a shipped task knows of gets advice, and none of it tells of gold."""

import re

import pytest

from generator.grading.feedback import feedback_on
from generator.scene.library import scene_names
from generator.tracks.corruptions import corrupt
from tests.grading.shipped import clip_of, graded


@pytest.mark.parametrize("name", scene_names())
def test_the_start_and_each_wrong_answer_have_a_named_mistake(name):
    clip = clip_of(name)
    task, gold = clip.scene.task, clip.gold
    answers = {"the start": clip.start.tracks} | {
        wrong.name: corrupt(gold, clip.solution.tracks, wrong.corruptions)[0]
        for wrong in task.must_fail
    }
    for answer, tracks in answers.items():
        work = gold.annotation(tuple(tracks))
        mistakes = feedback_on(task, gold, clip.start, work, graded(clip, tracks)).mistakes
        assert mistakes and "other" not in {mistake.kind for mistake in mistakes}, answer
        assert not re.search(r"\d", str(mistakes)), answer
