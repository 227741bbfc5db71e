"""Each limit on the fit of boxes and on structure, from both sides."""

from dataclasses import replace

import numpy as np
import pytest

from generator.tracks.track import Key, Track
from tests.grading.build import actor, checked, gold_of, keyed, solved

PATH = [(0, 100, 300), (99, 1090, 300)]
CAR = gold_of(actor("car", 100, PATH))
TWO = gold_of(actor("car", 100, PATH), actor("van", 100, [(0, 200, 600), (99, 900, 600)]))
ABOUT_CAR = {"actors": ["car"]}


def moved(track, frame, by):
    boxes = track.boxes.copy()
    boxes[frame, ::2] += by
    return replace(track, boxes=boxes)


# A box 100 wide that is off by s has IoU (100 - s) / (100 + s).
@pytest.mark.parametrize(("shift", "passes"), [(25, True), (25.01, False)])
def test_mean_iou_edge(shift, passes):
    result = checked(CAR, [keyed(CAR, "car", [0, 99], shift=shift)], mean_iou={"at_least": 0.6})
    assert result.passed == passes
    assert result.measured == pytest.approx((100 - shift) / (100 + shift))


def test_missing_and_surplus_boxes_count_zero():
    gold = gold_of(actor("car", 100, PATH, outside=[(80, 99)]))
    result = checked(gold, [keyed(gold, "car", [20, 99])], mean_iou={})
    assert result.measured == pytest.approx(60 / 100)


@pytest.mark.parametrize(("fraction", "mean"), [(0.149, 1.0), (0.15, 0.9)])
def test_slivers_count_neither_way(fraction, mean):
    car = replace(CAR["car"], visible_fraction=np.r_[[fraction] * 10, [1] * 90])
    gold = gold_of(car)
    without = keyed(gold, "car", [10, 99])
    assert checked(gold, [without], mean_iou={}).measured == pytest.approx(mean)
    wrong = moved(keyed(gold, "car", [0, 99]), slice(0, 10), 500)
    assert checked(gold, [wrong], mean_iou={}).measured == pytest.approx(mean)


def test_boxes_on_unjudged_frames_count_neither_way():
    gold = gold_of(actor("car", 100, PATH, outside=[(40, 59)]))
    gap = {"unjudged": [{"start": {"event": "gap"}, "end": {"event": "gap", "edge": "end"}}]}
    sliding = [keyed(gold, "car", [0, 99])]
    assert checked(gold, sliding, mean_iou={}).measured == pytest.approx(0.8)
    assert checked(gold, sliding, mean_iou={}, task=gap).measured == pytest.approx(1)


@pytest.mark.parametrize(
    ("frame", "by", "passes"), [(30, 33.3, True), (30, 33.4, False), (31, 90, True)]
)
def test_min_iou_edge_and_window(frame, by, passes):
    track = moved(keyed(CAR, "car", [0, 99]), frame, by)
    result = checked(CAR, [track], min_iou={"at_least": 0.5, "start": 20, "end": 30})
    assert (result.passed, result.frame) == (passes, None if passes else 30)


@pytest.mark.parametrize(("shift", "passes"), [(17.6, True), (17.7, False)])
def test_improvement_edge(shift, passes):
    start = [keyed(CAR, "car", [0, 99], shift=25)]  # IoU 0.6; 0.7 is a shift of 17.65
    track = keyed(CAR, "car", [0, 99], shift=shift)
    assert checked(CAR, [track], start=start, improved={"by": 0.1}).passed == passes


@pytest.mark.parametrize(
    ("width", "passes"), [(74.9, False), (75, True), (125, True), (125.1, False)]
)
def test_area_edge(width, passes):
    track = Track.from_keys("x", "car", [Key(0, (550, 270, 550 + width, 330))], 100)
    assert checked(CAR, [track], area={"frame": 50, "within": 0.25}).passed == passes


def test_the_right_area_in_the_wrong_place_fails():
    assert not checked(CAR, [keyed(CAR, "car", [0, 99], shift=80)], area={"frame": 50}).passed


@pytest.mark.parametrize(
    ("box", "angle", "error"),
    [
        ((250, 270, 350, 330), 15, 10),
        ((250, 270, 350, 330), 354.9, 10.1),
        ((250, 270, 350, 330), 185, 0),
        ((270, 250, 330, 350), 95, 0),
        ((250, 270, 350, 330), 95, 90),
    ],
)
def test_angle_edge_and_boxes_that_look_the_same(box, angle, error):
    gold = gold_of(actor("car", 10, [(0, 300, 300)], angles=[5] * 10))
    result = checked(gold, [Track.from_keys("x", "car", [Key(0, box, angle)], 10)], angle={})
    assert (result.passed, result.measured) == (error <= 10, pytest.approx(error))


@pytest.mark.parametrize(("misses", "passes"), [(20, True), (21, False)])
def test_present_needs_hits_on_80_percent(misses, passes):
    track = moved(keyed(CAR, "car", [0, 99], shift=33.3), slice(40, 40 + misses), 0.1)
    result = checked(CAR, [track], tracked={})
    assert result.passed == passes
    assert passes or (result.actor == "car" and 40 <= result.frame <= 60)


@pytest.mark.parametrize("condition", ["tracked", "covered"])
@pytest.mark.parametrize(("first", "passes"), [(5, True), (6, False)])
def test_one_track_must_span_95_percent(condition, first, passes):
    assert checked(CAR, [keyed(CAR, "car", [first, 99])], **{condition: {}}).passed == passes


@pytest.mark.parametrize("frame", [0, 50, 99])
def test_one_static_box_does_not_cover_a_moving_object(frame):
    box = tuple(CAR["car"].boxes[frame].tolist())
    assert not checked(CAR, [Track.from_keys("x", "car", [Key(0, box)], 100)], covered={}).passed


@pytest.mark.parametrize("condition", ["tracked", "one_track_each"])
def test_a_stray_track_fails_but_the_starts_own_do_not(condition):
    both, stray = solved(TWO), keyed(TWO, "van", [40, 50], shift=300)
    settings = {"start": both, "task": ABOUT_CAR, condition: {}}
    assert checked(TWO, both, **settings).passed
    result = checked(TWO, [*both, stray], **settings)
    assert (result.passed, result.frame) == (False, 40)


@pytest.mark.parametrize(("by", "passes"), [(0.5, True), (0.51, False)])
def test_other_tracks_must_stay_as_they_were(by, passes):
    car, van = solved(TWO)
    edited = [car, moved(van, 70, by)]
    result = checked(TWO, edited, start=[car, van], task=ABOUT_CAR, one_track_each={})
    assert result.passed == passes
    assert passes or (result.actor, result.frame) == ("van", 70)


@pytest.mark.parametrize(
    "edit",
    [
        {"kind": "delete"},
        {"kind": "truncate", "end": 98},
        {"kind": "set_flag", "flag": "occluded", "value": True, "end": 0},
    ],
)
def test_other_tracks_may_not_be_deleted_cut_or_flagged(edit):
    edited = solved(TWO, {"actor": "van", **edit})
    assert not checked(TWO, edited, start=solved(TWO), task=ABOUT_CAR, one_track_each={}).passed


@pytest.mark.parametrize(
    ("frame", "by", "passes"),
    [(19, 0.5, True), (19, 0.51, False), (20, 50, True), (30, 50, True), (31, 0.51, False)],
)
def test_unchanged_edge_and_window(frame, by, passes):
    start = solved(CAR)
    unchanged = {"within": 0.5, "outside": {"start": 20, "end": 30}}
    result = checked(CAR, [moved(start[0], frame, by)], start=start, unchanged=unchanged)
    assert (result.passed, result.frame) == (passes, None if passes else frame)


def test_unchanged_is_about_boxes_and_not_tracks():
    swapped = solved(TWO, {"kind": "swap", "actors": ["car", "van"], "frame": 50})
    assert checked(TWO, solved(TWO), start=swapped, unchanged={}).passed
    doubled = solved(TWO, {"kind": "duplicate", "actor": "car"})
    assert not checked(TWO, doubled, start=swapped, unchanged={}).passed
    assert not checked(TWO, solved(TWO)[:1], start=swapped, unchanged={}).passed


def test_a_duplicate_of_the_start_may_be_deleted_but_not_both_copies():
    start = solved(TWO, {"kind": "duplicate", "actor": "car"})
    assert checked(TWO, solved(TWO), start=start, unchanged={}).passed
    assert not checked(TWO, solved(TWO)[1:], start=start, unchanged={}).passed


def test_a_flag_that_was_cleared_on_another_track_is_named():
    flag = {"kind": "set_flag", "actor": "van", "flag": "occluded", "value": True}
    start = solved(TWO, flag | {"start": 30, "end": 40})
    result = checked(TWO, solved(TWO), start=start, task=ABOUT_CAR, one_track_each={})
    assert result.message.endswith("the flag 'occluded' of car track 2 has changed on frame 30")


def test_a_wrong_label_is_named():
    result = checked(CAR, [replace(solved(CAR)[0], label="bus")], mean_iou={})
    assert result.message == "bus track 1 should be labelled 'car'"
