"""Length, counts and size can be turned, and the instruction follows."""

import re

import numpy as np
import pytest

from generator import InputError, generate
from generator.scene.library import scene_names


def said(drawn):
    return " ".join(drawn.scene.instruction.split())


@pytest.mark.parametrize("name", scene_names())
def test_600_frames_of_4k_at_29_97(name):
    drawn = generate(name, overrides={"frames": 600, "size": [3840, 2160], "fps": 29.97})
    assert (drawn.gold.frames, drawn.gold.size, drawn.gold.fps) == (600, (3840, 2160), 29.97)
    assert drawn._instance.certification["certified"] is True


@pytest.mark.parametrize("name", scene_names())
def test_outside_its_range_the_message_names_it(name):
    with pytest.raises(InputError, match=r"frames: 2 is outside .* range, which is \d+ to \d+"):
        generate(name, overrides={"frames": 2})


@pytest.mark.parametrize(("count", "word"), [(3, "Three"), (5, "Five"), (10, "Ten")])
def test_any_number_of_pedestrians(count, word):
    drawn = generate("ped_seq", overrides={"actors.walker.count": count})
    assert len(drawn.gold.tracks) == count and said(drawn).startswith(f"{word} people")


def test_a_zoom_whose_middle_fifth_is_three_frames_certifies():
    assert generate("zoom_seq", overrides={"frames": 19}).draws == 1


def test_too_many_pedestrians():
    with pytest.raises(InputError, match="40 is outside this scene's range, which is 2 to 12"):
        generate("ped_seq", overrides={"actors.walker.count": 40})


def test_the_last_frame_is_named():
    assert "frames 0 to 399" in said(generate("street_seq", overrides={"frames": 400}))


def test_the_tolerance_is_named():
    drawn = generate("exit_seq", overrides={"task.checks.outside.ends.within": 1})
    assert "Set outside within 1 frame of" in said(drawn)
    assert drawn.scene.task.checks[0].ends.within == 1


@pytest.mark.parametrize("name", ["near", "about", "enters"])
def test_the_hint_follows_the_entry(name):
    drawn = generate("enter_seq", vars={name: 40})
    hint = int(said(drawn).split("around frame ")[1].split(".")[0])
    entry = int(drawn.gold["deer"].outside.argmin())
    assert abs(entry - 40) <= 11 and 5 < abs(hint - entry) <= 11


@pytest.mark.parametrize("name", ["street_seq", "slow_seq"])
def test_the_hard_floor_of_iou_is_named(name):
    drawn = generate(name, level="hard", overrides={"task.checks.accuracy.mean_iou.at_least": 0.65})
    assert re.search(r"Mean IoU in frames 0 to \d+ must reach 0\.65", said(drawn))


def test_a_story_of_ones_own_is_followed_by_the_true_limits():
    drawn = generate("exit_seq", overrides={"instruction": "Finish it.", "vars.slack": 1})
    assert said(drawn).startswith("Finish it. What counts: - Set outside within 1 frame of")


@pytest.mark.parametrize("name", ["swap_seq", "drift_seq", "split_seq", "street_seq", "park_seq"])
def test_added_bystanders_are_in_the_picture(name):
    drawn = generate(name, overrides={"extras.walker.count": 15})
    shown = drawn.depth_order(len(drawn.frames) // 2)
    assert sum(body.startswith("walker") for body in shown) == 15


def test_the_drift_is_as_far_off_at_4k():
    small, large = (generate("drift_seq", overrides={"size": [16 * k, 9 * k]}) for k in (80, 240))
    assert np.allclose(large.start.tracks[0].boxes, 3 * small.start.tracks[0].boxes, atol=0.1)
