"""Each variable of a tiny scene means what it says. A box is 32 px wide."""

import numpy as np
import pytest

from generator import InputError, generate
from generator.scene.library import scene_names


def tiny(name, **values):
    return generate(f"tiny/{name}", vars=values).gold


def centres(track):
    return (track.boxes[:, :2] + track.boxes[:, 2:]) / 2


def steps(track):
    return np.diff(centres(track), axis=0)


def degrees(step):
    return np.degrees(np.arctan2(step[1], step[0]))


def is_whole(track):
    """In the picture, and uncut by its edge, on every frame."""
    return np.allclose(track.boxes[:, 2:] - track.boxes[:, :2], 32, atol=1e-3)


def near(expected):
    return pytest.approx(np.array(expected), abs=1e-3)


@pytest.mark.parametrize("name", scene_names("tiny"))
def test_the_detector_is_perfect_and_every_box_has_a_texture(name):
    clip = generate(name)
    picture = clip.frames[0]
    for track in clip.gold.tracks:
        found = clip.detections[clip.detections.actors == track.name]
        assert found.boxes == near(track.boxes[~track.outside])
        left, top, right, bottom = track.boxes[0].astype(int)
        assert picture[top + 1 : bottom - 1, left + 1 : right - 1].mean(axis=2).std() > 20
    assert set(clip.detections.scores) == {1} and "" not in clip.detections.actors


def test_the_box_is_hidden_for_exactly_as_long_as_asked():
    cases = [(hidden, 0.125) for hidden in range(101)] + [(7, 0.01), (100, 0.37), (3, 2)]
    for hidden, speed in cases:
        box = tiny("occlusion", hidden=hidden, speed=speed)["box"]
        assert np.flatnonzero(box.outside).tolist() == list(range(30, 30 + hidden))
        assert is_whole(box) and steps(box) == near([[32 * speed, 0]] * (59 + hidden))


@pytest.mark.parametrize("values", [{"hidden": -1}, {"hidden": 2.5}, {"speed": 0}, {"hiden": 3}])
def test_a_value_that_cannot_be_met_is_refused(values):
    with pytest.raises(InputError):
        tiny("occlusion", **values)


@pytest.mark.parametrize("angle", [1, 30, 90, 135, 180])
def test_the_boxes_cross_at_the_angle(angle):
    first, second = tiny("crossing", angle=angle, speed=0.25).tracks
    assert degrees(steps(first).sum(0)) - degrees(steps(second).sum(0)) == near(angle)
    assert first.boxes[30] == near(second.boxes[30]) and is_whole(first) and is_whole(second)
    assert np.hypot(*steps(first).T) == near([8] * 60)


@pytest.mark.parametrize("overlap", [0, 0.25, 1])
def test_the_boxes_meet_and_turn_back(overlap):
    first, second = tiny("turn_back", overlap=overlap).tracks
    assert first.boxes[30, 2] - second.boxes[30, 0] == 32 * overlap
    assert steps(first)[:, 0] == near([4] * 30 + [-4] * 30) and steps(second) == near(-steps(first))


@pytest.mark.parametrize(("away", "speed"), [(1, 0.125), (2, 0.01), (100, 0.7)])
def test_the_box_is_away_for_exactly_as_long_as_asked(away, speed):
    box = tiny("return", away=away, speed=speed)["box"]
    assert np.flatnonzero(np.isnan(box.boxes[:, 0])).tolist() == list(range(30, 30 + away))
    assert box.outside.sum() == away and box.boxes[0] == near(box.boxes[-1])


@pytest.mark.parametrize("angle", [-120, 45, 180])
def test_the_box_turns_by_the_angle_without_slowing(angle):
    box = tiny("turn", angle=angle)["box"]
    after = 4 * np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    assert steps(box) == near([[4, 0]] * 30 + [after] * 30)


@pytest.mark.parametrize("still", [1, 2, 50])
def test_the_box_stands_for_exactly_as_long_as_asked(still):
    box = tiny("stop", still=still)["box"]
    assert np.flatnonzero(box.boxes[:, 0] == box.boxes[30, 0]).tolist() == [*range(30, 30 + still)]


@pytest.mark.parametrize("speed", [0, 0.3, 4])
def test_speed_is_in_box_widths(speed):
    assert steps(tiny("speed", speed=speed)["box"]) == near([[32 * speed, 0]] * 29)


@pytest.mark.parametrize(("factor", "over"), [(0.25, 2), (3, 1), (2, 40)])
def test_the_box_grows_evenly_by_the_factor(factor, over):
    boxes = tiny("scale", factor=factor, over=over)["box"].boxes
    share = np.clip((np.arange(60 + over) - 29) / over, 0, 1)
    assert boxes[:, 2] - boxes[:, 0] == near(32 * factor**share)


@pytest.mark.parametrize(
    ("name", "values", "moves"),
    [
        ("pan", {"speed": 1.5, "over": 7}, [[-48, 0]] * 7),
        ("shake", {"jump": 3}, [[-96, 0], [0, -96], [96, 0], [0, 96]] * 2),
        ("cut", {"jump": 2.5}, [[-80, 0]]),
    ],
)
def test_the_camera_moves_the_picture_by_box_widths(name, values, moves):
    gold = tiny(name, **values)
    expected = [[0, 0]] * 29 + moves + [[0, 0]] * (gold.frames - 30 - len(moves))
    for track in gold.tracks:
        assert is_whole(track) and steps(track) == near(expected)


@pytest.mark.parametrize(("others", "gap"), [(1, -0.5), (5, 0.25), (2, 3)])
def test_the_box_draws_level_with_a_lookalike_every_ten_frames(others, gap):
    clip = generate("tiny/lookalikes", vars={"others": others, "gap": gap})
    *rest, box = clip.gold.tracks
    assert len(rest) == others and all(map(is_whole, clip.gold.tracks))
    assert len({actor.sprite for actor in clip.scene.actors}) == 1
    for frame, other in zip(range(30, 100, 10), rest, strict=False):
        assert centres(other)[frame] - centres(box)[frame] == near([0, 32 * (1 + gap)])


@pytest.mark.parametrize(
    ("name", "values", "most"),
    [
        ("occlusion", {"hidden": 441}, 0.252),
        ("pan", {"over": 500}, 0.246),
        ("lookalikes", {"others": 2}, 1.05),
    ],
)
def test_the_speed_goes_up_to_what_the_picture_can_hold(name, values, most):
    assert tiny(name, speed=most, **values).size[0] == 4096
    with pytest.raises(InputError, match=f"vars.speed: .* range, which is .* to {most};"):
        tiny(name, speed=most + 0.001, **values)
