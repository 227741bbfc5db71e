"""Tasks that grade a choice attribute, and tasks that only correct labels."""

from dataclasses import replace

import pytest

from generator import InputError, generate
from generator.grading.attempt import Attempt
from generator.grading.verdict import judge
from generator.tracks.track import Key, Track
from tests.support.sample_scenes import actor, rectangle, scene

RED, BLUE, WHITE = "#ff0000", "#0000ff", "#ffffff"
BOX, ELSEWHERE = (60, 40, 100, 80), (0, 0, 20, 20)


def lamp(red=10, blue=25, **keys):
    looks = [{"frame": red, "sprite": {"color": RED}}, {"frame": blue, "sprite": {"color": BLUE}}]
    body = actor(sprite=rectangle(40, 40), at=[80, 60], appearance=looks)
    body["attributes"] = {"lit": {"follows": "color"}}
    check = {"name": "lit", "weight": 100, "attribute": {"name": "lit", "within": 2}}
    return scene(body, frames=40, task={"version": 1, "checks": [check]}) | keys


def verdict(clip, tracks):
    task = clip.scene.task
    return judge(task, Attempt(task.reference(clip.gold, clip.start), clip.gold.annotation(tracks)))


def key(frame, value=None, box=BOX, **flags):
    return Key(frame, box, attributes={"lit": value} if value else {}, **flags)


def test_a_start_whose_keyframes_mark_the_changes_is_refused():
    reset = {"kind": "set_attribute", "actor": "box", "name": "lit", "value": WHITE}
    with pytest.raises(InputError, match="the start's keyframes give away when lit of 'box'"):
        generate(lamp(corruptions=[reset]))


def test_setting_the_lights_colour_at_each_change_is_enough():
    clip = generate("examples/traffic_light")
    ((first,),) = (track.keys for track in clip.start.tracks)
    colours = clip.gold["light"].attributes["colour"]
    keys = [
        first._replace(frame=frame, attributes={"colour": colour})
        for frame, colour in enumerate(colours)
        if frame == 0 or colour != colours[frame - 1]
    ]
    assert verdict(clip, (Track.from_keys("1", "traffic light", keys, len(colours)),)).score == 100


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ([key(0, WHITE), key(10, RED), key(25, BLUE)], None),
        ([key(0, WHITE), key(8, RED), key(15), key(27, BLUE)], None),
        ([key(2, WHITE), key(12, RED), key(23, BLUE), key(38, outside=True)], None),
        ([key(0, WHITE), key(7, RED), key(25, BLUE)], "on frame 7; it should on 10; allowed ±2"),
        ([key(0, WHITE), key(10, RED), key(28, BLUE)], "on frame 28; it should on 25"),
        ([key(0, WHITE), key(10, BLUE), key(25, RED)], f"should be {WHITE} from frame 0, {RED}"),
        ([key(0)], f"lit is {BLUE} from frame 0; it should be"),
        ([key(f, [WHITE, RED, BLUE][f % 3]) for f in range(40)], "and so on"),
        # Leaving out the boxes round a change does not hide when it happens.
        ([key(0, WHITE), key(5, outside=True), key(15, RED), key(25, BLUE)], "on frame 15"),
        (
            [key(0, WHITE), key(10, RED), key(25, BLUE), key(26, box=ELSEWHERE)],
            "must be on the object",
        ),
    ],
)
def test_a_choice_must_take_each_value_in_time(keys, message):
    clip = generate(lamp())
    (check,) = verdict(clip, [Track.from_keys("1", "car", keys, 40)]).checks
    assert check.passed == (message is None) and (message or "") in check.message


def test_a_change_while_it_is_hidden_may_be_set_on_either_side():
    wall = {"sprite": rectangle(1, 1, "gray"), "at": [80, 10]}
    wall["appearance"] = [{"frame": f, "sprite": {"size": [s, s]}} for f, s in ((5, 300), (15, 1))]
    clip = generate(lamp(occluders=[wall]))

    def passes(frame):
        keys = [key(0, WHITE), key(frame, RED), key(25, BLUE)]
        return verdict(clip, [Track.from_keys("1", "car", keys, 40)]).passed

    assert [frame for frame in range(1, 24) if passes(frame)] == list(range(3, 18))


@pytest.mark.parametrize(
    ("data", "overrides", "message"),
    [
        (lamp(blue=12), {}, "for only 2 frames"),
        (lamp(occluders=[{"sprite": rectangle(30, 60), "at": [75, 60]}]), {}, "hidden on frame 10"),
        (lamp(), {"task.tool": "label_studio"}, "Label Studio has no 'lit' attribute"),
        (
            lamp(),
            {"actors.0.attributes.lit": [{"frame": 0, "value": "a"}, {"frame": 17, "value": "b"}]},
            "nothing in the picture shows it",
        ),
    ],
)
def test_a_choice_that_cannot_be_marked_does_not_certify(data, overrides, message):
    with pytest.raises(InputError, match=message):
        generate(data, overrides=overrides)


def test_a_task_can_ask_for_labels_alone():
    attributes = {"load": "full", "doors": "open", "lights": True}
    offered = {"name": "bus", "attributes": {"doors": ["shut"], "lights": "checkbox"}}
    checks = [
        {"name": "labels", "weight": 70, "tracked": {}},
        {"name": "untouched", "weight": 30, "unchanged": {}, "needs": ["labels"]},
    ]
    relabel = {"kind": "relabel", "label": "bus"}
    keys = {"labels": ["car", offered], "corruptions": [relabel], "task": {"checks": checks}}
    clip = generate(scene(actor(at=[80, 60], attributes=attributes), **keys))
    (given,) = clip.start.tracks
    assert (given.label, list(given.attributes)) == ("bus", ["lights"])
    right = replace(given, label="car")
    answers = given, right, replace(right, boxes=right.boxes + 1)
    assert [verdict(clip, [track]).score for track in answers] == [0, 100, 70]
