import math
import subprocess
import sys

import numpy as np
import pytest
import shapely

from generator import InputError, generate
from tests.support.sample_scenes import actor, behind_wall, line, rectangle, scene


def spans(clip, kind):
    return [(event.start, event.end) for event in clip.gold.events_of(kind)]


def test_a_box_behind_a_wall():
    clip = generate(behind_wall())
    box = clip.gold["box"]
    assert box.boxes.tolist() == [[2 + 6 * f, 35, 18 + 6 * f, 45] for f in range(20)]
    assert spans(clip, "occluded") == [(7, 8), (12, 13)]
    assert spans(clip, "outside") == [(9, 11)]
    assert box.visible_fraction[6:15].tolist() == [1, 0.75, 0.375, 0, 0, 0, 0.25, 0.625, 1]
    assert box.visible_boxes[8].tolist() == [50, 35, 56, 45]
    assert np.isnan(box.visible_boxes[10]).all()
    assert clip.gold.events_of("outside")[0].details == {"cause": "hidden"}


def test_the_pictures_edge_clips_the_box_and_is_no_occlusion():
    clip = generate(scene(actor(motion=line((-20, 60), (170, 60)))))
    box = clip.gold["box"]
    assert box.boxes[2].tolist() == [0, 55, 10, 65]
    assert box.visible_fraction[2] == 0.5
    assert not box.occluded.any()
    assert (spans(clip, "entry"), spans(clip, "exit")) == ([(2, 2)], [(19, 19)])
    assert np.isnan(box.boxes[1]).all()


@pytest.mark.parametrize(("width", "outside"), [(0.09, True), (0.1, False)])
def test_less_than_one_square_pixel_is_outside(width, outside):
    assert generate(scene(actor(at=[width - 10, 60]))).gold["box"].outside[0] == outside


@pytest.mark.parametrize(("width", "occluded"), [(0.09, False), (0.1, True)])
def test_one_hidden_square_pixel_is_an_occlusion(width, occluded):
    wall = {"sprite": rectangle(20, 40), "at": [100 - width, 60]}
    assert generate(scene(actor(at=[80, 60]), occluders=[wall])).gold["box"].occluded[0] == occluded


def test_a_speck_smaller_than_a_pixel_is_outside():
    assert generate(scene(actor(sprite=rectangle(0.9, 0.9), at=[80, 60]))).gold["box"].outside.all()


def test_overlapping_occluders_are_not_counted_twice():
    walls = [{"sprite": rectangle(10, 40), "at": [x, 60]} for x in (75, 80)]
    box = generate(scene(actor(at=[80, 60]), occluders=walls)).gold["box"]
    assert box.visible_fraction[0] == 0.25
    assert box.visible_boxes[0].tolist() == [85, 55, 90, 65]


def test_overlapping_boxes_are_no_occlusion_if_the_shapes_do_not_touch():
    disc = {"kind": "disc", "radius": 10}
    clip = generate(scene(actor("a", disc, at=[50, 50]), actor("b", disc, at=[65, 65])))
    assert not spans(clip, "occluded")


@pytest.mark.parametrize(("depth", "hidden"), [(0, "a"), (-1, "a"), (1, "b")])
def test_the_smaller_depth_or_else_the_later_actor_is_in_front(depth, hidden):
    clip = generate(scene(actor("a", at=[80, 60]), actor("b", at=[90, 60], depth=depth)))
    assert [event.actors for event in clip.gold.events_of("occluded")] == [(hidden,)]


def test_whoever_stands_lower_on_the_ground_is_in_front():
    near, far = (
        actor(name, {"kind": "car"}, at=[80, y]) for name, y in (("near", 100), ("far", 80))
    )
    assert [e.actors for e in generate(scene(near, far)).gold.events_of("occluded")] == [("far",)]


@pytest.mark.parametrize(("mirror", "angle"), [(False, 30), (True, 330)])
def test_a_rotated_box_follows_the_body_and_is_not_clipped(mirror, angle):
    box = generate(scene(actor(at=[2, 60], angle=30, box="rotated"), mirror=mirror)).gold["box"]
    x = 158 if mirror else 2
    assert box.boxes[0].tolist() == [x - 10, 55, x + 10, 65]
    assert box.angles[0] == angle


def test_an_upright_box_grows_round_a_turned_body():
    box = generate(scene(actor(at=[80, 60], angle=90))).gold["box"]
    assert (box.boxes[0].tolist(), box.angles[0]) == ([75, 50, 85, 70], 0)


def test_a_pan_moves_everything_the_other_way():
    camera = {"moves": [{"frame": 10, "at": [100, 50]}]}
    boxes = generate(scene(actor(at=[80, 60]), camera=camera)).gold["box"].boxes
    assert boxes[[5, 10, 19], :2].tolist() == [[60, 60], [50, 65], [50, 65]]


def test_a_zoom_is_exponential_and_keeps_one_point_fixed():
    camera = {"moves": [{"frame": 10, "at": [95, 60], "zoom": 4}]}
    boxes = generate(scene(actor(at=[100, 60]), camera=camera)).gold["box"].boxes
    assert boxes[[5, 10]].tolist() == [[80, 50, 120, 70], [60, 40, 140, 80]]


def test_a_cuts_frame_is_the_first_of_the_new_shot():
    clip = generate(scene(actor(at=[80, 60]), camera={"cuts": [{"frame": 8, "at": [40, 60]}]}))
    assert clip.gold["box"].boxes[[7, 8], 0].tolist() == [70, 110]
    assert spans(clip, "cut") == [(8, 8)]


def test_attributes_follow_steps_and_motion():
    points = [{"at": [20, 60]}, {"frame": 5, "at": [50, 60], "wait": 3}, {"at": [120, 60]}]
    attributes = {
        "moving": {"when": "moving"},
        "door": [{"frame": 0, "value": "shut"}, {"frame": 18, "value": "open"}],
    }
    clip = generate(scene(actor(motion={"kind": "path", "points": points}, attributes=attributes)))
    values = clip.gold["box"].attributes
    assert values["moving"] == ("true",) * 5 + ("false",) * 4 + ("true",) * 11
    assert values["door"] == ("shut",) * 18 + ("open",) * 2
    offered = [(a.name, a.input_type) for a in clip.gold.labels[0].attributes]
    assert offered == [("moving", "checkbox"), ("door", "select")]


def test_frames_are_a_sequence_in_any_order():
    frames = generate(behind_wall()).frames
    backwards = [frames[index] for index in range(19, -1, -1)]
    assert len(frames) == 20
    assert (np.array(backwards[::-1]) == np.array(list(frames))).all()
    assert (frames[-1] == backwards[0]).all()
    assert len(frames[2:8:2]) == 3
    with pytest.raises(IndexError):
        frames[20]


def test_an_unknown_actor_gets_a_suggestion():
    with pytest.raises(InputError, match="did you mean 'box'"):
        generate(behind_wall()).gold["bx"]


def test_generating_touches_no_file_process_or_hydra(tmp_path):
    program = f"""
import os, sys
from generator import generate
def watch(event, details):
    writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
    assert not writes and event != "subprocess.Popen", (event, details)
sys.addaudithook(watch)
clip = generate({behind_wall()!r})
assert "cv2" not in sys.modules
assert clip.frames[0].shape == (120, 160, 3)
assert not {{"hydra", "imageio_ffmpeg"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-B", "-c", program], check=True)


def test_a_disc_behind_another_shows_what_the_lens_formula_leaves():
    disc = {"kind": "disc", "radius": 20}
    gold = generate(scene(actor("far", disc, at=[60, 60]), actor("near", disc, at=[85, 60]))).gold
    half_angle = math.acos(12.5 / 20)
    hidden = (2 * half_angle - math.sin(2 * half_angle)) / math.pi
    assert gold["far"].visible_fraction[0] == pytest.approx(1 - hidden, abs=1e-3)
    assert gold["far"].visible_boxes[0].tolist() == [40, 40, 72.5, 80]


def test_shapes_with_many_corners_show_what_one_plain_overlay_leaves():
    """They are overlaid in pieces, for speed."""
    riders = [
        actor(f"rider{n}", "cyclist", motion=line((40 + 25 * n, 80 + 9 * n), (120 - 9 * n, 90)))
        for n in range(4)
    ]
    clip = generate(scene(*riders, frames=6))
    world = clip._instance.world
    shapes = np.array([body.silhouettes(np.arange(6)) for body in world.bodies])
    for (number, frame), shape in np.ndenumerate(shapes):
        nearer = shapes[world.ranks[frame] > world.ranks[frame, number], frame]
        left = (shape & shapely.box(0, 0, 160, 120)) - shapely.union_all(
            [shapely.Polygon(), *nearer]
        )
        track = clip.gold.tracks[number]
        assert track.visible_fraction[frame] == pytest.approx(left.area / shape.area, abs=1e-6)
        assert track.visible_boxes[frame] == pytest.approx(left.bounds, abs=1e-4)
