"""The effort in a manifest, against scenes whose least answer can be worked out by hand."""

import json

import pytest

from generator import generate

BOX = {"kind": "rectangle", "size": [100, 100]}
ZIGZAG = [[100, 150], [300, 400], [500, 150], [700, 400]]


def path(*points):
    return {"kind": "path", "points": [{"at": at} for at in points]}


def effort(tmp_path, *motions, conditions, **more):
    actors = [
        {"name": name, "label": "box", "sprite": BOX, "motion": motion}
        for name, motion in zip("ab", motions, strict=False)
    ]
    task = {"checks": [{"name": "all", "weight": 100, **conditions}]}
    clip = generate({"frames": 91, "actors": actors, "task": task, **more})
    folder = clip.save(tmp_path / "bundle", video=False)
    return json.loads((folder / "manifest.json").read_text())["effort"]


@pytest.mark.parametrize(("least", "pixels"), [(0.5, 18), (0.7, 9), (0.8, 5.5)])
def test_a_zigzag_takes_its_corners(tmp_path, least, pixels):
    # A box that is d off both ways has IoU s / (2 - s), where s = (1 - d / 100) ** 2.
    assert 0 <= 100 * (1 - (2 * least / (1 + least)) ** 0.5) - pixels < 0.4
    found = effort(
        tmp_path,
        path(*ZIGZAG),
        conditions={"min_iou": {"at_least": 0.5}, "mean_iou": {"at_least": least}},
    )
    assert found == {"keyframes": 4, "edits": 4, "looks": 4, "pixels": pixels, "frames": 5}


def test_an_exit_is_found_by_halving(tmp_path):
    conditions = {"ends": {"within": 1}, "mean_iou": {"at_least": 0.8}}
    found = effort(tmp_path, path([700, 300], [1600, 300]), conditions=conditions)
    # The box starts to shrink at the edge, which takes a third keyframe. Outside is a fourth edit.
    # Five halvings narrow 91 frames down to the 3 that are allowed.
    assert (found["keyframes"], found["edits"], found["looks"], found["frames"]) == (3, 4, 9, 1)


def test_a_swap_takes_two_splits_and_two_merges(tmp_path):
    found = effort(
        tmp_path,
        path([100, 300], [1000, 300]),
        path([1000, 340], [100, 340]),
        conditions={"mot": {"id_switches": 0}, "tracked": {}},
        corruptions=[{"kind": "swap", "actors": ["a", "b"]}],
    )
    assert (found["keyframes"], found["edits"], found["pixels"]) == (0, 4, None)


def test_wrong_keyframes_have_to_go(tmp_path):
    drift = {"kind": "drift", "actor": "a", "start": 30, "end": 60, "offset": [0, 150], "keys": 3}
    straight = path([100, 300], [1000, 300])
    found = effort(tmp_path, straight, conditions={"min_iou": {}}, corruptions=[drift])
    assert (found["keyframes"], found["edits"]) == (0, 3)


def test_a_clip_that_is_no_task_has_none(tmp_path):
    folder = generate("tiny/occlusion").save(tmp_path / "bundle", video=False)
    assert json.loads((folder / "manifest.json").read_text())["effort"] is None
