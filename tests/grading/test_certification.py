from dataclasses import replace

import numpy as np
import pytest
from pydantic import ValidationError

from generator.grading.certification import certify
from generator.grading.task import Task
from generator.tracks.answers import answers
from generator.tracks.keyframes import Keyframes
from tests.grading.build import CORRUPTIONS, actor, careful, event, gold_of, solved, verdict_on

BENT = [(0, 100, 300), (50, 600, 500), (99, 1090, 300)]
CAR = gold_of(actor("car", 100, BENT))
FIT = {"name": "fit", "weight": 100, "mean_iou": {"at_least": 0.6}}
DRIFT = {"kind": "drift", "actor": "car", "start": 40, "end": 60, "offset": [0, 20]}


def certificate(gold=CAR, corruptions=(), keyframes=None, **task):
    made = answers(gold, Keyframes(**keyframes or {}), CORRUPTIONS.validate_python(corruptions))
    return certify(Task(**{"checks": [FIT], **task}), gold, made.solution, made.start)


def wrong(keys):
    corruptions = [{"kind": "resample", "actor": "car", "keys": keys}]
    return [{"name": "few keys", "fails": "fit", "corruptions": corruptions}]


@pytest.mark.parametrize("tool", ["cvat", "label_studio"])
def test_a_sound_task_is_certified(tool):
    assert certificate(tool=tool, must_fail=wrong(2)).record() == {
        "certified": True,
        "problems": [],
        "warnings": [],
        "scores": {"solution": 100, "human_like": 100, "empty": 0, "start": 0},
        "must_fail": {"few keys": 0},
    }


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"keyframes": {"budget": 2}}, "the solution fails 'fit': mean IoU of car track 1 is 0.1"),
        (
            {"gold": gold_of(actor("car", 100, BENT, size=(3, 3)))},
            "a human-like answer fails 'fit'",
        ),
        ({"corruptions": [DRIFT]}, "the untouched start earns 'fit'"),
        (
            {"checks": [{"name": "idle", "weight": 100, "mot": {"id_switches": 0}}]},
            "the empty answer earns 'idle'",
        ),
        ({"must_fail": wrong(3)}, "the wrong answer 'few keys' earns 'fit'"),
        (
            {"must_fail": [{"name": "x", "fails": "fit", "corruptions": [{"kind": "fragment"}]}]},
            "the wrong answer 'x' cannot be made: corruptions[0]",
        ),
        (
            {"checks": [{**FIT, "clean_cuts": {}}]},
            "'fit' cannot be applied to this clip: the clip has no cut",
        ),
        (
            {"gold": gold_of(actor("car", 100, [(0, 20, 300), (99, 900, 300)]))},
            "an upright box beyond the picture's edge on frame 0",
        ),
        (
            {
                "corruptions": [DRIFT],
                "checks": [{**FIT, "improved": {"start": 40, "end": 60, "start_at_most": 0.35}}],
            },
            "above 0.35",
        ),
        (
            {"gold": gold_of(CAR["car"], actor("van", 100, [(0, 99, 99)])), "actors": ["car"]},
            "'van' has a label, but is neither",
        ),
        ({"gold": gold_of(actor("car", 100, BENT, slivers=[(0, 99)]))}, "to show by 15%"),
    ],
)
def test_a_broken_task_says_which_fact_broke(settings, problem):
    outcome = certificate(**settings)
    assert len(outcome.problems) == 1 and problem in outcome.problems[0]
    assert outcome.record()["certified"] is False


def test_the_human_is_off_by_as_much_as_promised_and_no_more():
    path = [(frame, 100 + 3 * frame, 300 + frame % 20 * 4) for frame in range(0, 301, 10)]
    gold = gold_of(
        actor("car", 301, path, occluded=[(105, 124)], outside=[(0, 4), (285, 300)]),
        events=[event("cut", "", 205), event("bounce", "car", 55)],
    )
    (exact,) = solved(gold)
    task = Task(checks=[{**FIT, "keyframes_at": {"frames": [150], "within": 0}}])
    (drawn,) = careful(gold, gold.annotation((exact,)), gold.annotation(()), task)
    shifts = {a.frame: b.frame - a.frame for a, b in zip(exact.keys, drawn.keys, strict=True)}
    assert [abs(shifts[frame]) for frame in (5, 55, 105, 125, 285)] == [1] * 5
    assert [shifts[frame] for frame in (150, 204, 205)] == [0] * 3
    assert set(shifts.values()) == {-2, -1, 0, 1, 2}
    errors = [np.subtract(key.box, gold["car"].boxes[key.frame]) for key in drawn.keys[1:-2]]
    assert 1.8 < np.abs(errors).max() <= 2


def test_the_human_leaves_alone_what_the_start_already_has():
    made = answers(CAR, Keyframes(), CORRUPTIONS.validate_python([DRIFT]))
    (exact,), (drawn,) = (
        made.solution.tracks,
        careful(CAR, made.solution, made.start, Task(checks=[FIT])),
    )
    changed = exact.frames[(exact.boxes != drawn.boxes).any(axis=1)]
    assert changed.tolist() == list(range(40, 61))


def test_a_check_scores_only_with_those_it_needs():
    checks = [
        {"name": "present", "weight": 70, "tracked": None},
        {"name": "steady", "weight": 30, "mot": {"id_switches": 0}, "needs": ["present"]},
    ]
    task = Task(checks=checks)
    assert verdict_on(CAR, solved(CAR), task).score == 100
    verdict = verdict_on(CAR, [replace(solved(CAR)[0], label="bus")], task)
    assert (verdict.score, verdict["steady"].message) == (0, "counts only with 'present'")


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        ({"checks": [{**FIT, "weight": 90}]}, "add up to 90"),
        ({"checks": [{**FIT, "weight": 50}] * 2}, "two checks are named 'fit'"),
        ({"checks": [{"name": "fit", "weight": 100}]}, "needs a condition"),
        ({"checks": [{**FIT, "needs": ["fit"]}]}, "no check above it"),
        ({"checks": [{**FIT, "mot": {}}]}, "at least one of"),
        ({"checks": [{**FIT, "keyframes_at": {}}]}, "at least one of"),
        ({"must_fail": [{**wrong(2)[0], "fails": "fitt"}]}, "did you mean 'fit'"),
        ({"waives": ["on_tim"]}, "did you mean 'on_time'"),
        ({"accepts_mot": True, "checks": [{**FIT, "angle": {}}]}, "no rotation"),
    ],
)
def test_a_task_that_makes_no_sense_is_refused(task, cause):
    with pytest.raises(ValidationError, match=cause):
        Task(**{"checks": [FIT], **task})
