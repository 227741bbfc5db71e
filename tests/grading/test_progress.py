"""Progress is 0 at the start, 1 on a pass alone, and grows with right work."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from generator.grading.task import Task
from generator.scene.library import scene_names
from tests.grading.build import actor, corrupted, gold_of, keyed, solved, verdict_on
from tests.grading.paths import frame_by_frame, paths_of, splitting_and_merging
from tests.grading.shipped import clip_of, graded

CAR = gold_of(actor("car", 100, [(0, 100, 300), (99, 1090, 300)]))
FIT = Task(checks=[{"name": "fit", "weight": 100, "mean_iou": {"at_least": 0.9}, "attempted": {}}])


@pytest.mark.parametrize("name", scene_names())
def test_it_never_falls_along_right_work(name):
    clip = clip_of(name)
    assert graded(clip, clip.start.tracks).progress == 0
    for path in paths_of(clip):
        steps = list(path(clip))
        verdicts = [graded(clip, tracks) for tracks in steps[:: -1 - len(steps) // 30][::-1]]
        rewards = [verdict.progress for verdict in verdicts]
        assert rewards == sorted(rewards) and rewards[-1] == 1
        assert [verdict.passed for verdict in verdicts] == [reward == 1 for reward in rewards]


@pytest.mark.parametrize("name", ["street_seq", "ped_seq", "ball_seq", "turn_seq", "park_seq"])
def test_it_is_roughly_the_share_of_the_clip_that_is_done(name):
    clip = clip_of(name)
    rewards = [graded(clip, tracks).progress for tracks in frame_by_frame(clip, 10)]
    assert rewards == pytest.approx(np.arange(1, 11) / 10, abs=0.15)


def test_three_merges_of_four_earn_about_three_quarters():
    clip = clip_of("merge_seq", "hard")
    rewards = [graded(clip, tracks).progress for tracks in islice(splitting_and_merging(clip), 3)]
    assert rewards == pytest.approx([0.25, 0.5, 0.75], abs=0.05)


def test_a_box_that_hangs_on_earns_nothing_and_costs_nothing():
    closed, hanging = keyed(CAR, "car", [0, 39], end=40), keyed(CAR, "car", [0, 39])
    assert [verdict_on(CAR, [track], FIT).progress for track in (closed, hanging)] == [0.4, 0.4]


def test_keyframes_that_are_guessed_earn_next_to_nothing():
    # 25 px off, a box 100 wide has IoU 0.6, which alone would earn a third.
    assert verdict_on(CAR, [keyed(CAR, "car", range(0, 100, 3), shift=25)], FIT).progress < 0.01
    assert verdict_on(CAR, [keyed(CAR, "car", range(0, 40, 3), shift=3)], FIT).progress > 0.39


def test_one_true_keyframe_does_not_vouch_for_a_guessed_one():
    true = keyed(CAR, "car", [0, 99])
    guessed = true.keys[1]._replace(box=(1090, 420, 1190, 480))
    track = true.from_keys("car", "car", [true.keys[0], guessed], 100)
    assert verdict_on(CAR, [track], FIT).progress < 0.03


def test_harm_to_what_was_right_costs_its_share():
    start = solved(
        CAR, {"kind": "drift", "actor": "car", "start": 40, "end": 60, "offset": [0, 90]}
    )
    window = {"start": 40, "end": 60}
    checks = [
        {"name": "fit", "weight": 50, "mean_iou": window},
        {"name": "rest", "weight": 50, "unchanged": {"outside": window}, "needs": ["fit"]},
    ]
    (right,) = solved(CAR)
    nudged = replace(right, boxes=right.boxes + (right.frames < 20)[:, None])
    assert verdict_on(CAR, [nudged], Task(checks=checks), start).progress == 0.5 + 0.5 * 0.8


def test_rejected_work_earns_none():
    clip = clip_of("street_seq")
    pasted = corrupted(
        clip.gold, clip.solution.tracks, {"kind": "resample", "actor": "car", "keys": "all"}
    )
    assert graded(clip, pasted).progress == 0
    assert graded(clip, clip.solution.tracks).reject("for some reason").progress == 0
