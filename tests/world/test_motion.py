import numpy as np
import pytest

from generator import InputError, generate
from tests.support.sample_scenes import actor, line, scene


def moved(motion, frames=21, size=(400, 400), **keys):
    return generate(scene(actor(motion=motion, **keys), frames=frames, size=size))


def centres(clip, name="box"):
    boxes = clip.gold[name].boxes
    return (boxes[:, :2] + boxes[:, 2:]) / 2


def starts(clip, kind):
    return [event.start for event in clip.gold.events_of(kind)]


def path(*points, **keys):
    return {"kind": "path", "points": list(points)} | keys


def route(*points, radius=0, **keys):
    return {"kind": "route", "route": {"points": list(points), "radius": radius}} | keys


@pytest.mark.parametrize(
    ("ease", "share"), [("linear", 1 / 4), ("in", 1 / 16), ("out", 7 / 16), ("in_out", 5 / 32)]
)
def test_easing_a_quarter_of_the_way_through(ease, share):
    clip = moved(path({"at": [20, 50]}, {"at": [340, 50], "ease": ease}))
    assert centres(clip)[5, 0] == 20 + 320 * share


def test_points_without_frames_are_passed_at_an_even_pace():
    clip = moved(path({"at": [50, 50]}, {"at": [200, 50]}, {"at": [200, 100]}))
    assert centres(clip)[[15, 17]].tolist() == [[200, 50], [200, 70]]
    assert starts(clip, "motion_change") == [15]


def test_a_path_holds_before_its_first_point_and_after_its_last():
    clip = moved(path({"frame": 5, "at": [50, 50]}, {"frame": 10, "at": [100, 50]}))
    assert centres(clip)[[0, 5, 6, 20], 0].tolist() == [50, 50, 60, 100]
    assert [(e.start, e.end) for e in clip.gold.events_of("stop")] == [(0, 5), (10, 20)]


def test_a_smooth_path_meets_its_points_with_no_corner():
    points = [{"at": [50, 50]}, {"frame": 50, "at": [200, 300]}, {"at": [350, 50]}]
    clip = moved(path(*points, smooth=True), frames=101)
    assert centres(clip)[50].tolist() == [200, 300]
    assert np.abs(np.diff(centres(clip), 2, axis=0)).max() < 0.5  # a corner would give 10


def test_a_smooth_path_stands_quite_still_while_it_waits():
    points = [{"at": [50, 50]}, {"frame": 6, "at": [200, 300], "wait": 8}, {"at": [350, 50]}]
    assert (centres(moved(path(*points, smooth=True)))[6:15] == [200, 300]).all()


def test_a_ball_falls_and_bounces_by_the_laws_of_motion():
    # Its lower edge falls 100 px at 2 px/frame²: 10 frames, then half the speed is kept.
    fall = {"kind": "bounce", "at": [50, 95], "gravity": 2, "floor": 200, "restitution": 0.5}
    clip = moved(fall, frames=60)
    bottoms = clip.gold["box"].boxes[:, 3]
    assert bottoms[:11].tolist() == [100 + f * f for f in range(11)]
    assert bottoms[15] == 175
    assert starts(clip, "bounce")[:3] == [10, 20, 25]
    assert (bottoms[40:] == 200).all()


def test_walls_reflect():
    clip = moved({"kind": "bounce", "at": [350, 50], "velocity": [10, 0]})
    assert centres(clip)[[4, 5, 20], 0].tolist() == [390, 380, 230]
    assert starts(clip, "bounce") == [4]


@pytest.mark.parametrize("seed", range(20))
def test_every_bounce_touches_on_a_whole_frame(seed):
    speed = {"between": [-30.0, 30]}
    flight = {"kind": "bounce", "at": [200, 100], "velocity": [speed, speed], "ceiling": 0}
    flight |= {"gravity": {"choice": [0, 0.7, 3]}, "restitution": {"between": [0.3, 1]}}
    clip = generate(scene(actor(motion=flight), frames=150, size=(400, 400)), seed)
    box = clip.gold["box"]
    assert (box.visible_fraction == 1).all()
    assert starts(clip, "bounce")
    assert all({0, 400} & set(box.boxes[frame].tolist()) for frame in starts(clip, "bounce"))


def test_a_route_is_timed_by_where_it_passes():
    clip = moved(route([0, 50], [100, 50], speed=5, passes={"frame": 10, "x": 200}))
    assert centres(clip)[[0, 10, 20], 0].tolist() == [150, 200, 250]


def test_speed_changes_take_their_stated_frames():
    changes = [{"frame": 2, "speed": 0, "over": 4}, {"frame": 10, "speed": 3}]
    clip = moved(route([50, 50], [300, 50], speed=8, changes=changes))
    assert np.diff(centres(clip)[:13, 0]).tolist() == [8, 8, 6, 4, 2, 0, 0, 0, 0, 0, 3, 3]


def test_a_body_turns_with_a_rounded_corner():
    bend = route([50, 50], [250, 50], [250, 350], radius=100, speed=5)
    clip = moved(bend, frames=80, heading="turn", box="rotated")
    # The arc starts after 100 px and is 157 px long.
    assert np.hypot(*(centres(clip)[21:51] - [150, 150]).T) == pytest.approx(100, abs=0.05)
    assert clip.gold["box"].angles[[0, 40, 79]] == pytest.approx([0, np.degrees(1), 90], abs=0.3)
    (turn,) = clip.gold.events_of("turn")
    assert (turn.start, turn.end, turn.details["degrees"]) == pytest.approx((20, 51.4, 90), abs=2)


def test_a_sprite_faces_the_way_it_goes():
    arrow = {"kind": "polygon", "points": [[0, -5], [20, 0], [0, 5]]}
    there_and_back = path({"at": [100, 50]}, {"at": [200, 50]}, {"at": [100, 50]})
    boxes = moved(there_and_back, sprite=arrow, heading="face").gold["box"].boxes
    assert boxes[[5, 15]][:, ::2].tolist() == [[150, 170], [130, 150]]


def test_a_crossing_brings_two_actors_together_on_its_frame():
    a = actor("a", motion=line((20, 20), (140, 20)))
    b = actor("b", motion=route([150, 60], [0, 60], speed=4))
    crossing = {"actors": ["a", "b"], "frame": 7, "at": [90, 58], "apart": [0, 4]}
    clip = generate(scene(a, b, crossings=[crossing]))
    assert (centres(clip, "a")[7].tolist(), centres(clip, "b")[7].tolist()) == ([90, 56], [90, 60])
    (event,) = clip.gold.events_of("crossing")
    assert (event.actors, event.start) == (("a", "b"), 7)
    assert event.details["iou"] == pytest.approx(6 / 14, abs=1e-4)


def test_a_declared_crossing_is_no_event_unless_the_boxes_meet():
    a, b = (actor(name, motion=line((20, y), (140, y))) for name, y in (("a", 20), ("b", 90)))
    crossing = {"actors": ["a", "b"], "frame": 7, "at": [90, 58], "apart": [0, 40]}
    assert not starts(generate(scene(a, b, crossings=[crossing])), "crossing")


def junction(**second):
    car = {"kind": "car", "view": "top"}
    east = actor("east", car, motion=route([0, 200], [400, 200], speed=3))
    south = actor("south", car, motion=route([200, 0], [200, 400], speed=3, **second))
    ground = {"kind": "plain", "scale": 16}
    return scene(south, east, frames=160, size=(400, 400), background=ground)


def test_a_vehicle_that_gives_way_slows_smoothly_and_touches_nobody():
    assert starts(generate(junction()), "occluded")
    clip = generate(junction(give_way={}) | {"requires": [{"kind": "apart"}]})
    assert not starts(clip, "occluded")
    speeds = np.diff(clip._instance.world.bodies[0].trajectory.positions[:, 1])
    assert speeds.min() >= 0 and speeds.min() < 1.5
    assert speeds[[5, -5]] == pytest.approx([3, 3])
    assert np.abs(np.diff(speeds)).max() < 0.3


def test_a_collision_breaks_the_requirement_to_stay_apart():
    with pytest.raises(InputError, match=r"requires\[0\]: 'east' runs into 'south' on frame"):
        generate(junction() | {"requires": [{"kind": "apart"}]})


@pytest.mark.parametrize("seed", range(5))
def test_a_wanderer_keeps_its_pace_and_its_area(seed):
    stroll = {"kind": "wander", "speed": 3, "area": [50, 100, 350, 200]}
    at = centres(generate(scene(actor(motion=stroll), frames=400, size=(400, 400)), seed))
    assert (at >= [50, 100]).all() and (at <= [350, 200]).all()
    assert np.median(np.hypot(*np.diff(at, axis=0).T)) == pytest.approx(3, abs=0.01)


@pytest.mark.parametrize("seed", range(5))
def test_a_meander_keeps_its_pace_and_its_area_and_bends_both_ways(seed):
    course = {"kind": "meander", "speed": 3, "radius": 50, "area": [50, 100, 350, 390]}
    at = centres(generate(scene(actor(motion=course), frames=90, size=(400, 400)), seed))
    assert (at >= [50, 100]).all() and (at <= [350, 390]).all()
    steps = np.diff(at @ [1, 1j])
    assert np.abs(steps) == pytest.approx(3, abs=0.001)
    turns = np.angle(steps[1:] / steps[:-1])
    assert 3 / 70 <= turns.max() <= 3 / 50 and 3 / 70 <= -turns.min() <= 3 / 50


def test_a_meander_that_its_area_cannot_hold_is_refused():
    course = {"kind": "meander", "speed": 3, "area": [0, 0, 40, 40]}
    with pytest.raises(InputError, match="px, which the area cannot hold"):
        generate(scene(actor(motion=course), frames=90))


def test_a_gait_advances_with_distance_not_time():
    def picture(speed, frame):
        walk = route([40, 100], [200, 100], speed=speed)
        return moved(walk, frames=41, size=(200, 120), sprite={"kind": "person"}).frames[frame]

    assert (picture(2, 20) == picture(4, 10)).all()
    assert (picture(2, 20)[:, 14:] != picture(2, 13)[:, :-14]).any()
