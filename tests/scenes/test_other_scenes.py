"""The facts of the junction, warehouse, tunnel, court and skyline tasks, measured from boxes."""

from itertools import combinations

import numpy as np
import pytest

from generator import generate
from tests.scenes.clips import SEEDS, clip

pytestmark = pytest.mark.parametrize("seed", SEEDS)


def centres(boxes):
    return (boxes[:, :2] + boxes[:, 2:]) / 2


def sides(boxes):
    return boxes[:, 2:] - boxes[:, :2]


def runs(mask):
    """The first and last frame of each stretch in which the mask holds."""
    edges = np.flatnonzero(np.diff(np.concatenate([[0], mask, [0]])))
    return [(start, stop - 1) for start, stop in edges.reshape(-1, 2).tolist()]


def uncut(track):
    return ((track.boxes[:, :2] > 0) & (track.boxes[:, 2:] < (1280, 720))).all(axis=1)


def from_the_junction(drawn, track):
    """Its centres while wholly in view, unmirrored, about the middle of the junction."""
    x, y = centres(track.boxes[uncut(track)]).T
    return np.column_stack([1280 - x if drawn.scene.mirror else x, y]) - (
        drawn.scene.background.centre
    )


@pytest.mark.parametrize(
    ("name", "label", "count", "difficulty", "weights"),
    [
        ("ball_seq", "ball", 1, 3, [40, 30, 30]),
        ("merge_seq", "car", 6, 2, [60, 40]),
        ("turn_seq", "forklift", 1, 4, [40, 30, 30]),
        ("zoom_seq", "building", 1, 3, [40, 30, 30]),
        ("class_seq", "truck", 1, 3, [40, 30, 30]),
        ("mot_dense", "vehicle", 12, 5, [30, 30, 40]),
    ],
)
def test_the_cast_and_weights_are_the_benchmarks(name, label, count, difficulty, weights, seed):
    drawn = clip(name, seed)
    assert [track.label for track in drawn.gold.tracks] == [label] * count
    assert drawn.scene.task.difficulty == difficulty
    assert [check.weight for check in drawn.scene.task.checks] == weights
    assert len(drawn.start.tracks) == (7 if name == "merge_seq" else 0)


def test_the_ball_bounces_five_times_on_whole_frames_ten_apart(seed):
    gold = clip("ball_seq", seed).gold
    boxes = gold.tracks[0].boxes
    y = centres(boxes)[:, 1]
    bounces = 1 + np.flatnonzero((y[1:-1] > y[:-2]) & (y[1:-1] > y[2:]))
    assert len(bounces) >= 5 and np.diff(bounces).min() >= 10
    assert np.ptp(y[bounces]) < 0.2, "each bounce touches the same floor"
    assert set(bounces) <= {event.start for event in gold.events_of("bounce")}
    assert sides(boxes).min() >= 24 and uncut(gold.tracks[0]).all()


def test_the_ball_is_fast_and_falls_under_constant_gravity(seed):
    gold = clip("ball_seq", seed).gold
    y = centres(gold.tracks[0].boxes)[:, 1]
    pull = np.diff(y, 2)
    in_flight = pull > 0
    assert (~in_flight).sum() <= len(gold.events_of("bounce"))
    assert np.ptp(pull[in_flight]) < 0.3
    assert np.abs(np.diff(y)).max() > 25


def test_tracks_3_and_7_are_one_car_on_each_side_of_the_tunnel(seed):
    drawn = clip("merge_seq", seed)
    car = drawn.gold.tracks[2]
    before, after = runs(~car.outside)
    assert after[0] - before[1] > 20
    assert not np.isnan(car.boxes[before[1] : after[0]]).any(), "it is hidden, not out of view"
    for number, stretch in ((3, before), (7, after)):
        keys = [key for key in drawn.start.tracks[number - 1].keys if not key.outside]
        assert (keys[0].frame, keys[-1].frame) == stretch
        assert all(np.abs(key.box - car.boxes[key.frame]).max() < 0.01 for key in keys)


def test_no_other_car_comes_through_the_tunnel_or_shares_its_paint(seed):
    drawn = clip("merge_seq", seed)
    assert [len(runs(~track.outside)) for track in drawn.gold.tracks] == [1, 1, 2, 1, 1, 1]
    assert len({actor.sprite.color for actor in drawn.scene.actors}) == 6


def test_the_forklift_is_long_and_turns_75_degrees_between_diagonals(seed):
    (forklift,) = clip("turn_seq", seed).gold.tracks
    assert forklift.rotated and not forklift.outside.any()
    assert (sides(forklift.boxes).max(axis=1) >= 1.8 * sides(forklift.boxes).min(axis=1)).all()
    angles = np.unwrap(forklift.angles, period=360)
    assert abs(angles[-1] - angles[0]) >= 75
    assert np.abs((angles + 45) % 90 - 45).mean() > 20, "an upright box would be right"


def test_the_forklift_drives_the_way_it_points_and_clear_of_the_racks(seed):
    drawn = clip("turn_seq", seed)
    (forklift,) = drawn.gold.tracks
    middle = centres(forklift.boxes)
    step_x, step_y = (middle[2:] - middle[:-2]).T
    skid = np.degrees(np.arctan2(step_y, step_x)) - forklift.angles[1:-1]
    assert np.abs((skid + 90) % 180 - 90).max() < 3
    turn = np.radians(forklift.angles)
    cos_sin = np.abs(np.column_stack([np.cos(turn), np.sin(turn)]))
    half = sides(forklift.boxes) / 2
    reach = half[:, :1] * cos_sin + half[:, 1:] * cos_sin[:, ::-1]
    assert (middle - reach > (105, 75)).all() and (middle + reach < (1175, 645)).all()


def test_the_building_grows_sixfold_at_a_constant_rate_and_stays_in_view(seed):
    (building,) = clip("zoom_seq", seed).gold.tracks
    heights = sides(building.boxes)[:, 1]
    assert uncut(building).all() and not building.outside.any()
    assert 5.5 < heights[-1] / heights[0] < 6.5
    assert np.ptp(heights[1:] / heights[:-1]) < 1e-4


def test_the_truck_turns_a_corner_and_is_briefly_and_partly_covered(seed):
    drawn = clip("class_seq", seed)
    (truck,) = drawn.gold.tracks
    steps = np.diff(centres(truck.boxes[uncut(truck)]), axis=0)
    assert abs(steps[0] @ steps[-1]) < 0.02 * (steps[0] @ steps[0]), "a right angle"
    ((start, end),) = runs(truck.occluded)
    assert 10 <= end - start <= 50 and truck.visible_fraction[start : end + 1].min() > 0.5
    assert len(runs(~truck.outside)) == 1
    (turn,) = drawn.gold.events_of("turn")
    assert turn.end < start or end < turn.start


def test_the_truck_is_the_only_one_and_label_studio_also_offers_car_and_bus(seed):
    drawn = clip("class_seq", seed)
    assert drawn.scene.task.tool == "label_studio"
    assert {label.name for label in drawn.gold.labels} == {"truck", "car", "bus"}
    assert {extra.sprite.kind for extra in drawn.scene.extras} == {"car", "bus"}


def test_all_twelve_vehicles_show_once_and_keep_to_their_lanes(seed):
    drawn = clip("mot_dense", seed)
    assert drawn.gold.frames == 200 and drawn.scene.task.accepts_mot
    for track in drawn.gold.tracks:
        assert len(runs(~track.outside)) == 1 and uncut(track).sum() >= 30
        spots = from_the_junction(drawn, track)
        (x, y), (step_x, step_y) = spots[1:].T, np.diff(spots, axis=0).T
        on_an_arm = (np.maximum(abs(x), abs(y)) > 150) & (np.hypot(step_x, step_y) > 0.5)
        to_the_right = np.where(abs(x) > abs(y), y * np.sign(step_x), -x * np.sign(step_y))
        assert to_the_right[on_an_arm] == pytest.approx(31, abs=2), "lanes are 62 px wide"


def test_vehicles_from_different_arms_merge_and_some_yield(seed):
    drawn = clip("mot_dense", seed)
    ways = [actor.motion.route.split("_") for actor in drawn.scene.actors]
    paths = [from_the_junction(drawn, track) for track in drawn.gold.tracks]
    through = [way for way, path in zip(ways, paths, strict=True) if _leaves_the_junction(path)]
    assert any(a[0] != b[0] and a[1] == b[1] for a, b in combinations(through, 2))
    assert min(np.hypot(*np.diff(path, axis=0).T).min() for path in paths) < 2.5


def _leaves_the_junction(path):
    away = np.abs(path).max(axis=1)
    return away.min() < 100 and away[-1] > 184


def test_the_junction_does_not_jam(seed):
    drawn = clip("mot_dense", seed)
    paths = [from_the_junction(drawn, track) for track in drawn.gold.tracks]
    assert sum(np.abs(path).max(axis=1).min() < 100 for path in paths[2:]) >= 7


def test_a_truck_that_gives_way_stops_at_the_line_and_then_drives_on(seed):
    def vehicle(kind, **motion):
        return {"sprite": {"kind": kind, "view": "top"}, "motion": {"kind": "route", **motion}}

    bus = vehicle("bus", route="north_south", speed=0, passes={"y": 380})
    bus["motion"]["changes"] = [{"frame": 80, "speed": 6}]
    yielding = {"give_way": {"keep_clear": [456, 176, 824, 544]}, "passes": {"frame": 40 + seed}}
    truck = vehicle("truck", route="west_east", speed=4 + seed / 2, **yielding)
    scene = {
        "frames": 200,
        "background": {"kind": "intersection", "centre": [640, 360]},
        "extras": [bus],
        "actors": [{"label": "truck", **truck}],
    }
    nose = generate(scene).gold.tracks[0].boxes[:, 2]
    assert 456 - 25 < nose[np.argmin(np.diff(nose))] <= 457
    assert nose[-1] > 640
