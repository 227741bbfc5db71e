"""An appearance that changes, in the pixels and in gold."""

import numpy as np
import pytest

from generator import InputError, generate
from tests.support.sample_scenes import actor, line, rectangle, scene

RED, BLUE = {"color": "red"}, {"color": "blue"}


def changing(*looks, **keys):
    appearance = [
        {"frame": frame, "sprite": sprite, **dict(rest)} for frame, sprite, *rest in looks
    ]
    return actor(**{"at": [80, 60]} | keys, appearance=appearance)


def events(clip):
    return [(e.start, e.details["visible_fraction"]) for e in clip.gold.events_of("appearance")]


def test_pixels_attribute_and_events_change_on_the_same_frames():
    looks = (3, RED), (5, RED), (8, BLUE)
    clip = generate(scene(changing(*looks, attributes={"paint": {"follows": "color"}}), frames=10))
    shown = ["#" + bytes(frame[60, 80]).hex() for frame in clip.frames]
    assert shown == ["#ffffff"] * 3 + ["#ff0000"] * 5 + ["#0000ff"] * 2
    assert list(clip.gold["box"].attributes["paint"]) == shown
    assert events(clip) == [(3, 1), (8, 1)]


@pytest.mark.parametrize("span", range(1, 17))
def test_a_blink_is_lit_on_its_first_and_last_frame(span):
    clip = generate(scene(changing((2, RED, ("blink", 3)), (2 + span, BLUE))))
    lit = [frame for frame, pixels in enumerate(clip.frames) if pixels[60, 80, 2] == 0]
    assert (lit[0], lit[-1], events(clip)) == (2, 1 + span, [(2, 1), (2 + span, 1)])
    assert span != 15 or lit == [2, 3, 4, 8, 9, 10, 14, 15, 16]


def test_gold_follows_a_shape_that_grows_into_the_picture():
    disc = {"kind": "disc", "radius": 5, "color": "white"}
    moving = {"at": None, "motion": line((-20, 60), (-10, 60))}
    cover = {"sprite": disc | {"radius": 8, "color": "black"}, "at": [5, 60]}
    grows = changing((2, {"radius": 40}), sprite=disc, **moving)
    clip = generate(scene(grows, frames=5, occluders=[cover]))
    track = clip.gold["box"]
    assert track.outside.tolist() == [True, True, False, False, False]
    for frame in range(2, 5):
        rows, columns = np.nonzero(clip.frames[frame][..., 0] > 127)
        seen = [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]
        np.testing.assert_allclose(track.boxes[frame], seen, atol=1)
        assert track.occluded[frame]


def test_an_event_says_how_much_of_the_change_shows():
    half = {"sprite": rectangle(20, 20), "at": [70, 60]}
    assert events(generate(scene(changing((3, RED)), occluders=[half]))) == [(3, 0.5)]


@pytest.mark.parametrize("mirror", [False, True])
def test_a_left_indicator_is_on_the_left_in_the_picture(mirror):
    car = {"kind": "car", "view": "top", "color": "navy"}
    upwards = changing((1, {"indicator": "left"}), sprite=car, angle=-90, scale=0.5)
    before, after = generate(scene(upwards, frames=2, mirror=mirror)).frames
    columns = np.nonzero(np.abs(after.astype(int) - before).sum(axis=2) > 60)[1]
    assert len(columns) > 20 and columns.max() < 80


@pytest.mark.parametrize(("facing", "expected"), [("left", [(1, 1)]), ("right", [])])
def test_an_indicator_on_the_far_side_is_no_event(facing, expected):
    car = changing((1, {"indicator": "left"}), sprite="car", facing=facing, scale=0.5)
    clip = generate(scene(car, frames=2))
    assert events(clip) == expected
    assert (clip.frames[0] != clip.frames[1]).any() == bool(expected)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (changing((5, RED), (5, BLUE)), "appearance: the frames must rise"),
        (changing((20, RED)), r"appearance\[0\].frame: frame 20 is past the end"),
        (changing((5, {"colr": "red"})), r"appearance\[0\].sprite.colr: .* did you mean 'color'"),
        (changing((5, {"view": "top"}), sprite="car"), "view and mottle cannot change"),
        (changing((5, {"mottle": {}}), sprite="car"), "view and mottle cannot change"),
        (changing(attributes={"a": {"follows": "colr"}}), "did you mean 'color'"),
    ],
)
def test_a_bad_appearance_is_named(body, message):
    with pytest.raises(InputError, match=message):
        generate(scene(body))
