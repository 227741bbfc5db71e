"""Masks, flow and points, against arithmetic and against the rendered pixels."""

import cmath
import math

import cv2
import numpy as np
import pytest
import shapely

from generator import Cycle, InputError, Sketch, Sprite, generate
from tests.support.sample_scenes import actor, behind_wall, line, rectangle, scene


def block(left, top, right, bottom):
    mask = np.zeros((120, 160), bool)
    mask[top:bottom, left:right] = True
    return mask


def middles(clip):
    """Height × width × (x, y)."""
    return np.dstack(np.meshgrid(*(np.arange(side) + 0.5 for side in clip.gold.size)))


def travelling(sprite, speed, frames=16, **keys):
    start, end = (150, 280), (150 + speed * (frames - 1), 280)
    body = actor("it", sprite, motion=line(start, end), pixels_per_metre=120, **keys)
    background = {"kind": "plain", "color": "gray"}
    return generate(scene(body, frames=frames, size=(640, 320), background=background))


def warp_error(clip, frame, flow):
    """How far the next frame, fetched along the flow, is from this one at each pixel."""
    places = (middles(clip) - 0.5 + flow).astype(np.float32)
    fetched = cv2.remap(clip.frames[frame + 1], places, None, cv2.INTER_LINEAR)
    return np.abs(fetched.astype(int) - clip.frames[frame]).mean(axis=2)


@pytest.fixture(scope="module")
def wall():
    return generate(behind_wall())


WALL = block(56, 10, 86, 70)


def test_masks_are_the_box_less_the_wall(wall):
    assert wall.bodies == ["box", "occluder_1"]
    for frame in range(20):
        box = block(2 + 6 * frame, 35, 18 + 6 * frame, 45)
        assert (wall.masks[frame] == (box & ~WALL)).all()
        assert (wall.body_masks[frame] == np.where(WALL, 2, box)).all()
        whole = wall.whole_masks[frame]
        assert list(whole) == [1, 2] and (whole[1] == box).all() and (whole[2] == WALL).all()


def test_flow_is_the_boxs_step_and_is_valid_where_nothing_is_about_to_be_hidden(wall):
    for step, flow, valid in (
        (1, wall.flow, wall.flow_valid),
        (-1, wall.backward_flow, wall.backward_flow_valid),
    ):
        for frame in range(1, 19):
            box = block(2 + 6 * frame, 35, 18 + 6 * frame, 45) & ~WALL
            later = block(2 + 6 * (frame + step), 35, 18 + 6 * (frame + step), 45)
            assert flow[frame].dtype == np.float32
            assert np.abs(flow[frame] - box[..., None] * (6 * step, 0)).max() < 1e-5
            lost = np.where(box, np.roll(WALL, -6 * step, axis=1), later & ~WALL)
            assert (valid[frame] == ~lost).all()
        end = -1 if step == 1 else 0
        assert not flow[end].any() and not valid[end].any()


def test_a_hidden_point_keeps_its_place(wall):
    points = wall.points([(0, 5, 40), (19, 60, 40), (3, 100.5, 40.5)])
    x = 5 + 6 * np.arange(20)
    assert points.xy[0] == pytest.approx(np.column_stack([x, [40] * 20]))
    assert points.visible[0].tolist() == ((x < 56) | (x >= 86)).tolist()
    assert points.visible[1].all() and points.xy[1] == pytest.approx(np.tile([60, 40], (20, 1)))
    assert np.flatnonzero(~points.visible[2]).tolist() == [14, 15, 16]
    assert points.bodies.tolist() == [1, 2, 0] and points.valid.all()


def test_a_zoom_moves_everything_away_from_the_middle():
    camera = {"moves": [{"frame": 2, "zoom": 4}]}
    clip = generate(scene(actor(at=[90, 60]), frames=3, camera=camera))
    offsets = middles(clip) - (80, 60)
    assert np.abs(clip.flow[0] - offsets).max() < 1e-4
    assert (clip.flow_valid[0] == block(40, 30, 120, 90)).all()
    points = clip.points([(0, 110, 70)])
    assert points.xy[0] == pytest.approx(np.array([[110, 70], [140, 80], [200, 100]]))
    assert points.visible[0].tolist() == [True, True, False]


def test_a_rolling_disc_turns_about_its_middle():
    disc = actor("disc", {"kind": "disc", "radius": 20}, heading="roll")
    clip = generate(scene(disc | {"motion": line((40, 60), (50, 60))}, frames=2))
    inside = clip.masks[0] == 1
    points = middles(clip)[inside] @ (1, 1j)
    shifts = 50 + 60j + (points - 40 - 60j) * cmath.exp(0.5j) - points
    assert clip.flow[0][inside] @ (1, 1j) == pytest.approx(shifts, abs=1e-4)
    assert clip.flow_valid[0][inside].all()


def test_a_body_that_fills_whole_rows():
    disc = actor("disc", {"kind": "disc", "radius": 200}, heading="roll")
    clip = generate(scene(disc | {"motion": line((80, 60), (100, 60))}, frames=2))
    points = middles(clip) @ (1, 1j)
    later = 100 + 60j + (points - 80 - 60j) * cmath.exp(0.1j)
    assert np.abs(clip.flow[0] @ (1, 1j) + points - later).max() < 1e-4
    inside = (later.real >= 0) & (later.real < 160) & (later.imag >= 0) & (later.imag < 120)
    assert (clip.flow_valid[0] == inside).all()


def test_points_outlast_a_cut_and_flow_is_not_valid_across_it():
    camera = {"cuts": [{"frame": 2, "at": [100, 60]}]}
    clip = generate(scene(actor(at=[80, 60]), frames=4, camera=camera))
    assert [each.any() for each in clip.flow_valid] == [True, False, True, False]
    assert [each.any() for each in clip.backward_flow_valid] == [False, True, False, True]
    assert (clip.flow[1] == (-20, 0)).all()
    points = clip.points([(0, 85, 60), (0, 10, 10)])
    assert points.xy[:, 3].tolist() == [[65, 60], [-10, 10]]
    assert points.visible[:, 3].tolist() == [True, False]


def test_a_planted_foot_stays_while_the_walker_goes_on():
    clip = travelling("person", 0.96 * 120 / 16)  # one pose a frame
    rows, columns = np.nonzero(clip.masks[2])
    sole = rows == rows.max() - 1
    foot, head = clip.points(
        [(2, np.median(columns[sole]), rows.max() - 1), (2, columns[rows == 90].mean(), 90)]
    ).xy
    assert np.abs(foot[5] - foot[2]).max() < 0.01
    assert head[5, 0] - head[2, 0] == pytest.approx(3 * 7.2)


def test_a_wheel_rolls_on_where_its_drawings_repeat():
    car = {"kind": "car", "body": "suv"}
    step = 2 * math.pi * 0.39 * 120 / 15  # a fifteenth of a turn, which is one pose
    clip, axle = travelling(car, step), complex(150 + 1.4 * 120, 280 - 0.39 * 120)
    for radius in (-18, -40):  # on the hub, and on the tyre
        points = clip.points([(0, axle.real + radius, axle.imag)])
        turned = axle + step * np.arange(16) + radius * np.exp(2j * np.pi * np.arange(16) / 15)
        assert points.xy[0] @ (1, 1j) == pytest.approx(turned)
        assert points.visible.all()


@pytest.mark.parametrize(
    ("sprite", "speed"),
    [
        ("person", 6),
        ({"kind": "person", "top": "dress"}, 6),
        ({"kind": "person", "gait": "run"}, 14),
        ("cyclist", 18),
        ("dog", 5),
        ("deer", 7),
    ],
    ids=str,
)
def test_our_flow_explains_the_picture_better_than_an_estimate(sprite, speed):
    clip, ours, theirs = travelling(sprite, speed), [], []
    estimator = cv2.DISOpticalFlow_create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)
    for frame in range(0, 15, 2):
        grey = (cv2.cvtColor(clip.frames[frame + n], cv2.COLOR_RGB2GRAY) for n in (0, 1))
        body = clip.masks[frame] == 1
        judged = body & clip.flow_valid[frame]
        assert judged.sum() > 0.85 * body.sum()
        ours.append(warp_error(clip, frame, clip.flow[frame])[judged].mean())
        theirs.append(warp_error(clip, frame, estimator.calc(*grey, None))[judged].mean())
    assert np.mean(ours) < np.mean(theirs)


def test_a_moving_shadows_edge_is_not_valid():
    clip = travelling("car", 9, frames=2)
    ground = (clip.masks[0] == 0) & (clip.masks[1] == 0)
    changed = (clip.frames[0] != clip.frames[1]).any(axis=2)
    changed &= cv2.erode(ground.view(np.uint8), np.ones((3, 3))).view(bool)
    assert changed.sum() > 1000 and not clip.flow_valid[0][changed].any()
    assert clip.flow_valid[0][:40].all()


SHIPPED = [
    ("examples/handheld", "standard"),
    ("examples/own_pictures", "standard"),
    ("examples/indicator", "standard"),
    ("turn_seq", "hard"),
    ("zoom_seq", "standard"),
    ("cut_seq", "hard"),
]


@pytest.fixture(scope="module", params=SHIPPED, ids=lambda each: each[0])
def shipped(request):
    name, level = request.param
    clip = generate(name, level=level)
    return clip, np.linspace(2, len(clip.frames) - 3, 4).astype(int).tolist()


def test_points_agree_with_flow(shipped):
    clip, frames = shipped
    random, queries = np.random.default_rng(0), []
    for frame in frames:
        on_bodies = middles(clip)[clip.body_masks[frame] > 0]
        spots = [*random.choice(on_bodies, 300), *random.choice(middles(clip).reshape(-1, 2), 50)]
        queries += [(frame, *spot) for spot in spots]
    points = clip.points(queries)
    assert points.valid.all()
    for frame in frames:
        own = points.queries[:, 0] == frame
        x, y = points.queries[own, 1:].astype(int).T
        assert points.visible[own, frame].all()
        for step, flow, valid in (
            (1, clip.flow, clip.flow_valid),
            (-1, clip.backward_flow, clip.backward_flow_valid),
        ):
            assert np.isfinite(flow[frame]).all()
            shifts = points.xy[own, frame + step] - points.xy[own, frame]
            assert shifts == pytest.approx(flow[frame][y, x], abs=0.01)
            agrees = valid[frame][y, x] == points.visible[own, frame + step]
            assert agrees[points.bodies[own] > 0].mean() > 0.99


def test_a_point_picked_again_later_has_the_same_track():
    clip = travelling("person", 6)
    first = clip.points([(0, x, y) for x, y in middles(clip)[clip.masks[0] == 1][::7]])
    seen = first.visible[:, 6]
    again = clip.points(np.column_stack([np.full(seen.sum(), 6), first.xy[seen, 6]]))
    # The few that differ are in the crease of a joint, where the surface folds away.
    assert (np.abs(again.xy - first.xy[seen]).max(axis=(1, 2)) < 0.01).mean() > 0.97


def test_masks_fill_golds_visible_boxes(shipped):
    clip, frames = shipped
    for frame in frames:
        mask = clip.masks[frame]
        for number, track in enumerate(clip.gold.tracks, 1):
            spots, box = middles(clip)[mask == number], track.visible_boxes[frame]
            assert not (len(spots) and track.outside[frame])
            if track.visible_fraction[frame] == 1:
                assert np.append(spots.min(0), spots.max(0)) == pytest.approx(box, abs=1.5)
            assert ((spots >= box[:2] - 1e-4) & (spots <= box[2:] + 1e-4)).all()


def test_a_mask_holds_exactly_the_pixel_middles_inside_its_shape():
    random = np.random.default_rng(0)
    blobs = shapely.buffer(shapely.multipoints(random.uniform(-90, 90, (3, 40, 2))), 17)

    class Blob(Sprite):
        number: int

        def draw(self, pose):
            art = Sketch()
            art.fill("white", blobs[self.number])
            return art.drawing()

    actors = [actor(f"blob{n}", Blob(number=n), at=[80, 60], depth=-n) for n in range(3)]
    clip = generate(scene(*actors, frames=1))
    expected = np.zeros((120, 160), int)
    for number, blob in enumerate(blobs, 1):
        inside = shapely.contains_xy(blob, *(middles(clip) - (80, 60)).T).T
        assert (clip.whole_masks[0][number] == inside).all()
        expected[inside] = number
    assert (clip.masks[0] == expected).all()


class Flag(Sprite):
    """A pole, a cloth that stretches, and a puff of smoke whose corners match nothing."""

    @property
    def cycle(self):
        return Cycle(40, 4)

    def draw(self, pose):
        art = Sketch()
        art.box("white", -2, -20, 2, 20)
        art.polygon("red", (2, -20), (22 + 8 * pose.phase, -20), (22, -10), (2, -10))
        art.oval("gray", (-12, 0), 6, sides=round(8 + 4 * pose.phase))
        return art.drawing()


def test_a_part_whose_corners_do_not_match_is_not_valid_and_the_others_are():
    clip = generate(scene(actor("flag", Flag(), motion=line((40, 60), (50, 60))), frames=2))
    pole, tip, smoke = (0, 40, 70), (0, 61.99, 40.001), (0, 28, 60)
    points = clip.points([pole, tip, smoke])
    assert points.xy[:2, 1] == pytest.approx(np.array([[50, 70], [74, 40]]), abs=0.02)
    assert points.valid[:, 1].tolist() == points.visible[:, 1].tolist() == [True, True, False]
    assert clip.flow_valid[0][70, 40] and not clip.flow_valid[0][60, 28]


def test_points_stay_on_a_body_that_is_repainted_and_not_on_one_that_gains_parts():
    def later(sprite, change):
        clip = travelling(sprite, 5, frames=4, appearance=[{"frame": 2, "sprite": change}])
        body = clip.masks[1] == 1
        return clip.points([(1, 155, 160)]).valid[0].tolist(), clip.flow_valid[1][body].mean()

    valid, share = later("car", {"indicator": "right"})
    assert valid == [True] * 4 and share > 0.9
    assert later({"kind": "person"}, {"hat": "red"}) == ([True, True, False, False], 0)


def test_sampled_points_are_seeded_and_every_second_one_is_on_an_actor():
    actors = actor("big", rectangle(60, 60), at=[40, 60]), actor("small", at=[120, 60])
    points, again = (generate(scene(*actors)).points(40) for _ in range(2))
    assert points.xy.shape == (40, 20, 2) and (points.queries == again.queries).all()
    assert sorted(points.bodies[::2]) == [1] * 10 + [2] * 10
    assert 0 in points.bodies


def test_an_empty_scene_and_no_queries():
    clip = generate(scene(frames=2))
    assert not clip.masks[0].any() and clip.whole_masks[0] == {} and clip.flow_valid[0].all()
    assert clip.points(3).visible.all()
    assert clip.points(0).xy.shape == clip.points([]).xy.shape == (0, 2, 2)


@pytest.mark.parametrize(
    ("queries", "message"),
    [
        ([(0, 1)], r"queries must have the shape \(n, 3\)"),
        ([(0, 1, 1), (20, 1, 1)], "row 1 .* a whole frame from 0 to 19"),
        ([(0.5, 1, 1)], "a whole frame"),
        ([(0, 160, 1)], "inside the 160×120 picture"),
        ([(0, 1, math.nan)], "inside the 160×120 picture"),
        (-1, "0 to 2,500,000 points"),
        (10**9, "0 to 2,500,000 points"),
        ("many", "must be an array of numbers"),
    ],
)
def test_bad_queries_get_a_message(wall, queries, message):
    with pytest.raises(InputError, match=message):
        wall.points(queries)
