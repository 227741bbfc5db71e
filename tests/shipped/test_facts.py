"""What each task promises about its clip and its start, measured from boxes."""

from itertools import combinations

import numpy as np
import pytest

from generator import generate
from tests.shipped.clips import SEEDS, clip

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


def overlap(a, b):
    shared = np.prod(
        np.maximum(np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2]), 0), -1
    )
    areas = (np.prod(box[..., 2:] - box[..., :2], -1) for box in (a, b))
    return shared / (sum(areas) - shared)


def through(boxes, frames):
    """The boxes that keyframes on these frames alone would give."""
    return np.column_stack([np.interp(range(len(boxes)), frames, edge[frames]) for edge in boxes.T])


def speeds(track):
    return np.hypot(*np.diff(centres(track.boxes), axis=0).T)


@pytest.mark.parametrize(
    ("name", "labels", "started", "difficulty", "weights"),
    [
        ("street_seq", ["car"], 0, 3, [40, 30, 30]),
        ("exit_seq", ["person"], 1, 3, [60, 40]),
        ("drift_seq", ["dog"], 1, 4, [50, 30, 20]),
        ("split_seq", ["person"] * 2, 1, 4, [50, 50]),
        ("slow_seq", ["sign"], 0, 2, [50, 50]),
        ("ped_seq", ["pedestrian"] * 6, 0, 5, [30, 30, 40]),
        ("ball_seq", ["ball"], 0, 3, [40, 30, 30]),
        ("merge_seq", ["car"] * 6, 7, 2, [60, 40]),
        ("pole_seq", ["car"], 0, 3, [40, 60]),
        ("turn_seq", ["forklift"], 0, 4, [40, 30, 30]),
        ("zoom_seq", ["building"], 0, 3, [40, 30, 30]),
        ("enter_seq", ["animal"], 0, 3, [40, 60]),
        ("swap_seq", ["cyclist"] * 2, 2, 3, [60, 40]),
        ("cut_seq", ["cyclist"], 0, 4, [40, 30, 30]),
        ("cross_seq", ["runner"] * 2, 0, 5, [40, 30, 30]),
        ("short_seq", ["pedestrian"], 0, 2, [50, 50]),
        ("park_seq", ["car"], 0, 3, [40, 60]),
        ("class_seq", ["truck"], 0, 3, [40, 30, 30]),
        ("mot_dense", ["vehicle"] * 12, 0, 5, [30, 30, 40]),
        ("mot_full", ["vehicle"] * 6 + ["pedestrian"] * 5, 0, 5, [25] * 4),
    ],
)
def test_the_cast_and_weights_are_the_benchmarks(name, labels, started, difficulty, weights, seed):
    drawn = clip(name, seed)
    assert [track.label for track in drawn.gold.tracks] == labels
    assert drawn.scene.task.difficulty == difficulty
    assert [check.weight for check in drawn.scene.task.checks] == weights
    assert len(drawn.start.tracks) == started
    assert drawn.scene.extras, "every scene has life beyond its target"
    takes_mot = name in ("ped_seq", "cross_seq", "mot_dense", "mot_full")
    assert drawn.scene.task.accepts_mot == takes_mot


@pytest.mark.parametrize(
    "name", ["exit_seq", "split_seq", "ped_seq", "cross_seq", "short_seq", "mot_full"]
)
def test_a_box_on_foot_keeps_its_width_within_135_percent(name, seed):
    for track in clip(name, seed).gold.tracks:
        if track.label != "vehicle":
            width, height = sides(track.boxes[uncut(track) & ~track.outside]).T
            for stride in np.lib.stride_tricks.sliding_window_view(width, 8):
                assert stride.max() <= 1.35 * stride.min()
            assert (width < height).all()


def _is_warm(color):
    red, green, blue = color
    return red > 1.5 * green and red > 1.5 * blue


@pytest.mark.parametrize("name", ["street_seq", "pole_seq", "park_seq"])
def test_the_car_is_the_only_red_or_orange_one_among_others(name, seed):
    scene = clip(name, seed).scene
    others = [extra.sprite for extra in scene.extras if extra.sprite.kind in ("car", "van")]
    assert _is_warm(scene.actors[0].sprite.color)
    assert len(others) >= 2 and not any(_is_warm(sprite.color) for sprite in others)


def test_the_red_car_changes_speed_sharply_at_least_three_times(seed):
    gold = clip("street_seq", seed).gold
    (car,) = gold.tracks
    assert gold.frames == 301 and not car.outside.any()
    speed = speeds(car)
    changes = runs(np.abs(speed[6:] - speed[:-6]) > 2)
    listed = [event.start for event in gold.events_of("motion_change")]
    assert len(changes) >= 3
    assert listed == pytest.approx([(start + end) / 2 + 3.5 for start, end in changes], abs=2)


def test_the_person_leaves_20_frames_before_the_end_and_the_start_hangs(seed):
    drawn = clip("exit_seq", seed)
    (person,), (given,) = drawn.gold.tracks, drawn.start.tracks
    ((first, last),) = runs(~person.outside)
    assert first == 0 and last + 1 + 20 < drawn.gold.frames
    final = given.keys[-1]
    assert final.frame <= last - 40 and not any(key.outside for key in given.keys)
    assert overlap(given.boxes, person.boxes)[: final.frame + 1].min() > 0.75
    assert len(given.boxes) == drawn.gold.frames and (given.boxes[final.frame :] == final.box).all()


def test_the_start_drifts_in_120_to_150_where_the_dog_curves(seed):
    drawn = clip("drift_seq", seed)
    (dog,), (given,) = drawn.gold.tracks, drawn.start.tracks
    keys = [key.frame for key in given.keys]
    fit = overlap(given.boxes, dog.boxes)
    assert {119, 151} <= set(keys) and fit[[119, 151]].min() > 0.999
    assert 1 <= sum(120 <= frame <= 150 for frame in keys) <= 4 and len(keys) < 30
    assert fit[120:151].mean() <= 0.35 and min(fit[:120].min(), fit[151:].min()) > 0.7
    assert overlap(through(dog.boxes, [119, 151]), dog.boxes)[120:151].mean() < 0.6


def test_one_track_slides_from_one_person_to_another_behind_the_kiosk(seed):
    drawn = clip("split_seq", seed)
    first, second = drawn.gold.tracks
    ((_, vanishes),), ((appears, _),) = runs(~first.outside), runs(~second.outside)
    assert appears - vanishes > 10
    assert uncut(first).all() and uncut(second).all(), "they are hidden, not out of view"
    (given,) = drawn.start.tracks
    assert len(given.boxes) == drawn.gold.frames
    assert overlap(given.boxes, first.boxes)[: vanishes + 1].min() > 0.7
    assert overlap(given.boxes, second.boxes)[appears:].min() > 0.7
    looks = [actor.sprite for actor in drawn.scene.actors]
    assert np.abs(np.subtract(looks[0].shirt, looks[1].shirt)).max() > 80


def test_the_sign_drifts_linearly_by_one_and_a_half_widths(seed):
    boxes = clip("slow_seq", seed).gold.tracks[0].boxes
    assert np.abs(through(boxes, [0, len(boxes) - 1]) - boxes).max() < 0.01
    assert abs(boxes[-1, 0] - boxes[0, 0]) >= 1.5 * sides(boxes)[0, 0]


def test_the_six_pedestrians_are_covered_briefly_and_never_fully(seed):
    gold = clip("ped_seq", seed).gold
    lengths = [end - start + 1 for track in gold.tracks for start, end in runs(track.occluded)]
    assert gold.frames == 200 and len(lengths) >= 3 and max(lengths) < 40
    assert min(track.visible_fraction.min() for track in gold.tracks) >= 0.3


def test_the_pole_covers_part_of_the_car_once_with_both_edges_in_view(seed):
    (car,) = clip("pole_seq", seed).gold.tracks
    ((start, end),) = runs(car.occluded)
    assert end - start + 1 >= 15 and start > 5 and end < len(car.boxes) - 6
    assert uncut(car)[start - 3 : end + 4].all() and car.visible_fraction[start:end].min() > 0.8


def test_the_deer_enters_briskly_6_to_10_frames_from_80(seed):
    gold = clip("enter_seq", seed).gold
    (deer,) = gold.tracks
    ((entry, last),) = runs(~deer.outside)
    assert 6 <= abs(entry - 80) <= 10 and last == gold.frames - 1
    assert sides(deer.boxes)[entry + 5, 0] >= 20


def test_the_two_tracks_exchange_cyclists_at_one_frame_with_keys_on_both_sides(seed):
    drawn = clip("swap_seq", seed)
    truths, switches = [track.boxes for track in drawn.gold.tracks], set()
    for given in drawn.start.tracks:
        fit = np.array([overlap(given.boxes, boxes) for boxes in truths])
        (switch,) = 1 + np.flatnonzero(np.diff(fit.argmax(axis=0)))
        assert fit.max(axis=0).min() > 0.9 and overlap(*truths)[switch] > 0.3
        assert {switch - 1, switch} <= {key.frame for key in given.keys}
        switches.add(switch)
    assert len(switches) == 1


def test_the_cyclist_jumps_clear_at_both_cuts_and_nowhere_else(seed):
    gold = clip("cut_seq", seed).gold
    boxes = gold.tracks[0].boxes
    onward = overlap(boxes[:-1], boxes[1:])
    jumps = 1 + np.flatnonzero(onward < 0.8)
    assert len(jumps) == 2 and (onward[jumps - 1] == 0).all()
    assert jumps.tolist() == [event.start for event in gold.events_of("cut")]


def test_the_runners_differ_by_a_cap_alone_and_overlap_heavily_near_mid_clip(seed):
    drawn = clip("cross_seq", seed)
    first, second = (actor.sprite.model_dump() for actor in drawn.scene.actors)
    assert {key for key in first if first[key] != second[key]} - {"top", "bag"} == {"hat"}
    shared = overlap(*(track.boxes for track in drawn.gold.tracks))
    assert shared.max() >= 0.5 and 0.4 <= shared.argmax() / len(shared) <= 0.6


def test_the_runners_pass_on_some_seeds_and_turn_back_on_others(seed):
    def passes(number):
        first, second = (track.boxes[[0, -1], 0] for track in clip("cross_seq", number).gold.tracks)
        return bool(np.prod(first - second) < 0)

    assert any(passes(other) != passes(seed) for other in range(12))


def test_three_even_keyframes_cannot_follow_the_pedestrian_and_five_can(seed):
    drawn = clip("short_seq", seed)
    boxes = drawn.gold.tracks[0].boxes
    assert len(boxes) == 50 and len(drawn.solution.tracks[0].keys) == 5
    assert overlap(through(boxes, [0, 24, 49]), boxes).mean() < 0.7
    assert overlap(through(boxes, [0, 12, 24, 37, 49]), boxes).mean() >= 0.7


def test_the_car_stands_for_30_frames_and_otherwise_moves_a_pixel_a_frame(seed):
    (car,) = clip("park_seq", seed).gold.tracks
    speed = speeds(car)[uncut(car)[1:] & uncut(car)[:-1]]
    assert ((speed == 0) | (speed >= 1)).all()
    ((start, end),) = runs(speeds(car) == 0)
    assert end - start + 2 >= 30
    assert runs(np.array(car.attributes["moving"]) == "false") == [(start, end + 1)]


def test_buses_hide_others_completely_three_times_for_ten_frames(seed):
    gold = clip("mot_full", seed).gold
    buses, hidden = [gold["bus_1"].boxes, gold["bus_2"].boxes], 0
    for track in gold.tracks:
        for start, end in runs(track.outside):
            if start > 0 and end < gold.frames - 1 and end - start + 1 >= 10:
                box = track.boxes[middle := (start + end) // 2]
                hidden += any(
                    (bus[middle, :2] <= box[:2]).all() and (box[2:] <= bus[middle, 2:]).all()
                    for bus in buses
                )
    assert gold.frames == 300 and hidden >= 3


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
