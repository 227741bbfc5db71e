"""The shipped tasks, each generated once for all the tests that need it."""

from functools import cache

from generator import generate
from tests.grading.build import verdict_on


@cache
def clip_of(name, level="standard"):
    return generate(name, seed=1, level=level)


def subject(clip):
    """The first of the actors that the task is about."""
    return clip.gold[(clip.scene.task.actors or [clip.gold.tracks[0].name])[0]]


def graded(clip, tracks):
    return verdict_on(clip.gold, tracks, clip.scene.task, clip.start.tracks)
