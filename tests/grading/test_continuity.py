"""Lapses, open tracks and cropped boxes: each limit from both sides."""

from dataclasses import replace

import numpy as np
import pytest

from generator import InputError, generate
from generator.tracks.gold import Event
from generator.tracks.track import Key, Track
from tests.grading.build import actor, checked, corrupted, gold_of, keyed, solved

PATH = [(0, 100, 300), (199, 1100, 300)]
CAR = gold_of(actor("car", 200, PATH))
LEAVES = gold_of(actor("car", 200, PATH, outside=[(0, 39), (150, 199)]))
HIDES = gold_of(actor("car", 200, PATH, outside=[(80, 109)]))


def shifted(gold, start, end, by):
    track = gold["car"].as_track()
    boxes = track.boxes.copy()
    boxes[start : end + 1, ::2] += by
    return [replace(track, boxes=boxes)]


def hidden(start, end):
    return {
        "kind": "set_flag",
        "actor": "car",
        "flag": "outside",
        "value": True,
        "start": start,
        "end": end,
    }


# A box 100 wide that is 34 px off has IoU 66 / 134, and one 33 px off has 67 / 133.
@pytest.mark.parametrize(
    ("end", "by", "passes"), [(59, 34, True), (60, 34, False), (150, 33, True)]
)
def test_a_box_may_be_off_for_ten_frames(end, by, passes):
    result = checked(CAR, shifted(CAR, 50, end, by), followed={})
    assert (result.passed, result.frame) == (passes, None if passes else 50)


@pytest.mark.parametrize(
    ("start", "end", "passes"),
    [(50, 54, True), (50, 55, False), (195, 199, True), (194, 199, False), (0, 5, False)],
)
def test_a_box_may_be_missing_for_five_frames(start, end, passes):
    assert checked(CAR, solved(CAR, hidden(start, end)), followed={}).passed == passes


@pytest.mark.parametrize(("count", "passes"), [(2, True), (3, False)])
def test_a_track_may_have_so_many_gaps(count, passes):
    gaps = [hidden(20 * n, 20 * n + 1) for n in range(1, count + 1)]
    result = checked(CAR, solved(CAR, *gaps), followed={"gaps": 2})
    assert (result.passed, result.frame) == (passes, None if passes else 20)
    assert checked(CAR, solved(CAR, *gaps), followed={}).passed


@pytest.mark.parametrize(
    ("frames", "lengths", "passes"),
    [(200, (5, 5), True), (199, (5, 5), False), (60, (3, 2), True), (60, (3, 3), False)],
)
def test_gaps_together_skip_five_frames_or_a_twentieth(frames, lengths, passes):
    gold = gold_of(actor("car", frames, [(0, 100, 300), (frames - 1, 400, 300)]))
    gaps = [hidden(start, start + n - 1) for start, n in zip((10, 30), lengths, strict=True)]
    result = checked(gold, solved(gold, *gaps), followed={"gaps": 2})
    assert (result.passed, result.measured) == (passes, 0 if passes else sum(lengths))


def test_a_gap_that_another_track_fills_skips_no_frame():
    pieces = [*solved(CAR, hidden(50, 89)), keyed(CAR, "car", [50, 89], end=90)]
    assert checked(CAR, pieces, followed={"gaps": 2}).passed
    assert not checked(CAR, pieces, followed={"gaps": 0}).passed


def test_a_late_start_an_early_end_and_an_occlusion_are_no_gaps():
    ends = hidden(0, 2), hidden(78, 111), hidden(197, 199)
    assert checked(HIDES, solved(HIDES, *ends), followed={"gaps": 0}).passed


@pytest.mark.parametrize(("back", "passes"), [(60, True), (61, False)])
def test_a_track_may_be_on_its_neighbour_for_so_long(back, passes):
    # 20 px apart, two boxes 100 wide have IoU 80 / 120, so no ID switch is counted.
    pair = gold_of(actor("car", 200, PATH), actor("van", 200, [(0, 120, 300), (199, 1120, 300)]))
    swaps = [{"kind": "swap", "actors": ["car", "van"], "frame": frame} for frame in (50, back)]
    result = checked(pair, solved(pair, *swaps), followed={"astray": 10})
    assert (result.passed, result.frame) == (passes, None if passes else 50)
    assert checked(pair, solved(pair, *swaps), followed={}, mot={"id_switches": 0}).passed


@pytest.mark.parametrize(
    ("degrees", "frames", "passes"),
    [(5, 200, True), (355, 200, True), (180, 200, True), (6, 10, True), (354, 11, False)],
)
def test_a_box_may_be_a_little_or_briefly_tilted(degrees, frames, passes):
    track = replace(CAR["car"].as_track(), angles=np.where(np.arange(200) < frames, degrees, 0.0))
    assert checked(CAR, [track], followed={"tilt": 5}).passed == passes


def test_any_track_may_follow_and_slivers_are_no_lapse():
    halves = solved(CAR, {"kind": "fragment", "frame": 100})
    assert checked(CAR, halves, followed={}, closed={}).passed
    peeking = gold_of(actor("car", 200, PATH, slivers=[(50, 80)]))
    assert checked(peeking, solved(peeking, hidden(46, 84)), followed={}).passed


@pytest.mark.parametrize(
    ("start", "end", "frame"), [(35, 154, None), (34, 149, 34), (40, 155, 150), (40, 199, 150)]
)
def test_a_track_may_open_or_close_five_frames_wide(start, end, frame):
    tracks = solved(LEAVES, {"kind": "retime", "actor": "car", "start": start, "end": end})
    result = checked(LEAVES, tracks, closed={})
    assert (result.passed, result.frame) == (frame is None, frame)


def test_a_box_left_hanging_is_not_excused_by_the_next_vehicle():
    follower = actor("van", 200, [(0, -100, 300), (199, 900, 300)])
    gold = gold_of(LEAVES["car"], follower)
    hanging = solved(gold, {"kind": "missing_outside", "actor": "car"})
    assert checked(gold, hanging, closed={}).measured == 50


def test_a_double_or_a_track_on_nothing_is_not_closed():
    (car,) = solved(CAR)
    stray = Track.from_keys("", "car", [Key(190, (0, 0, 50, 50))], 200)
    assert [checked(CAR, [car, other], closed={}).measured for other in (car, stray)] == [200, 10]


@pytest.mark.parametrize("frames", [1, 3, 5])
def test_a_stray_is_not_closed_however_short_but_a_short_piece_is(frames):
    first = 200 - frames
    (car,) = solved(CAR)
    on_nothing = Track.from_keys("", "car", [Key(first, (0, 0, 50, 50))], 200)
    last_piece = keyed(CAR, "car", [first])
    for stray in (on_nothing, last_piece):
        result = checked(CAR, [car, stray], closed={})
        assert (result.passed, result.frame) == (False, first)
    assert checked(CAR, [*solved(CAR, hidden(first, 199)), last_piece], closed={}).passed


def test_closed_leaves_an_occlusion_to_hidden():
    through = solved(HIDES, {"kind": "missing_outside"})
    assert checked(HIDES, through, closed={}).passed
    assert not checked(HIDES, through, hidden={"any_track": True}).passed


def test_with_any_track_a_new_track_may_follow_an_occlusion_but_both_edges_count():
    parted = solved(HIDES, {"kind": "fragment"})
    assert checked(HIDES, parted, hidden={"any_track": True}).passed
    assert not checked(HIDES, parted, hidden={}).passed
    for returns, passes in [(107, True), (106, False), (113, True), (114, False)]:
        pieces = [keyed(HIDES, "car", [0, 79], end=80), keyed(HIDES, "car", [returns, 199])]
        assert checked(HIDES, pieces, hidden={"any_track": True}).passed == passes, returns
    assert not checked(HIDES, parted[:1], hidden={"any_track": True}).passed


@pytest.mark.parametrize(("cropped", "passes"), [(0, True), (10, True), (11, False)])
def test_most_boxes_must_cover_the_hidden_part(cropped, passes):
    car = CAR["car"]
    visible = car.boxes.copy()
    visible[100:120, 0] += 60
    gold = gold_of(replace(car, visible_boxes=visible))
    drawn = np.concatenate([visible[: 100 + cropped], car.boxes[100 + cropped :]])
    assert checked(gold, [replace(car.as_track(), boxes=drawn)], hidden_parts={}).passed == passes


@pytest.mark.parametrize(("first", "passes"), [(45, True), (44, False), (61, True), (62, False)])
def test_a_turn_may_be_keyed_from_where_it_can_be_seen(first, passes):
    # 10° of 90° in 36 frames take 4 frames, and 2 more to ease in.
    gold = gold_of(
        actor("car", 200, PATH), events=[Event("turn", ("car",), 50, 86, {"degrees": -90})]
    )
    track = keyed(gold, "car", [0, first, 75, 199])
    assert (
        checked(gold, [track], keyframes_at={"events": ["turn"], "turn_seen_by": 10}).passed
        == passes
    )


def test_a_lost_drift_lies_beside_the_straight_line_whatever_the_actor_does():
    drift = {
        "kind": "drift",
        "actor": "car",
        "start": 50,
        "end": 89,
        "offset": [0, 80],
        "lost": True,
    }
    starts = []
    for y in (200, 400):
        gold = gold_of(
            actor(
                "car",
                200,
                [(0, 100, 300), (49, 345, 300), (70, 450, y), (90, 550, 300), (199, 1095, 300)],
            )
        )
        starts.append(corrupted(gold, solved(gold), drift)[0].boxes)
    assert np.allclose(*starts)


def lamp(version=None, at=20, **interval):
    steps = [{"frame": 0, "value": False}, {"frame": at, "value": True}]
    motion = {"kind": "path", "points": [{"at": [30, 40]}, {"frame": 30, "at": [120, 40]}]}
    box = {"label": "box", "sprite": {"kind": "rectangle", "size": [40, 40]}, "motion": motion}
    check = {"name": "lit", "weight": 100, "interval": {"flag": "lit", **interval}}
    return {
        "size": [160, 80],
        "frames": 50,
        "actors": [{**box, "attributes": {"lit": steps}}],
        "task": {"version": version, "checks": [check]},
    }


def test_an_attribute_that_nothing_shows_is_refused_with_a_version_and_warned_of_without():
    with pytest.raises(InputError, match="changes on frame 20, but nothing in the picture"):
        generate(lamp(version=1))
    with pytest.warns(UserWarning, match="nothing in the picture"):
        assert generate(lamp()).draws == 1


@pytest.mark.parametrize("scene", [lamp(1, at=30), lamp(1, visible=True)])
def test_an_attribute_certifies_at_a_stop_or_when_vouched_for(scene):
    assert generate(scene).draws == 1


def test_an_allowed_answer_must_pass():
    scene = lamp(1, at=30)
    allowed = {
        "name": "a still box",
        "corruptions": [{"kind": "resample", "actor": "box", "keys": 1}],
    }
    with pytest.raises(InputError, match="the allowed answer 'a still box' fails 'lit'"):
        generate(scene, overrides={"task.must_pass": [allowed]})


def test_cropped_vehicles_are_not_excused_by_whole_walkers():
    def half_hidden(track, frames):
        visible = track.boxes.copy()
        visible[:frames, 0] += 60
        return replace(track, visible_boxes=visible)

    walker = actor("walker", 200, [(0, 100, 500), (199, 500, 500)], label="pedestrian")
    gold = gold_of(car := half_hidden(CAR["car"], 20), half_hidden(walker, 100))
    cropped = replace(car.as_track(), boxes=car.visible_boxes)
    assert checked(gold, [cropped, walker.as_track()], hidden_parts={}).actor == "car"


def test_a_glimpse_after_an_occlusion_may_be_missed_but_the_flag_may_not():
    gold = gold_of(actor("car", 200, PATH, outside=[(170, 196)]))
    for end, passes in [(170, True), (174, False)]:
        track = keyed(gold, "car", [0, 169], end=end)
        assert checked(gold, [track], hidden={"any_track": True}).passed == passes


def test_a_track_that_opens_on_time_is_not_blamed_for_touching_one_that_leaves():
    leaving = actor("leaving", 200, [(0, 100, 300), (199, 100, 300)], outside=[(50, 199)])
    coming = actor(
        "coming", 200, [(0, 130, 300), (199, 130, 300)], outside=[(0, 44)], slivers=[(45, 54)]
    )
    gold = gold_of(leaving, coming)
    tracks = [keyed(gold, "leaving", [0], end=47), keyed(gold, "coming", [40])]
    assert checked(gold, tracks, closed={}).passed


def test_an_occlusion_that_only_a_sliver_follows_still_needs_its_flag():
    gold = gold_of(actor("car", 200, PATH, outside=[(150, 179), (190, 199)], slivers=[(180, 189)]))
    assert not checked(gold, [keyed(gold, "car", [0, 149], end=190)], closed={}).passed
    # Three frames late, three early and five late again are each within their tolerance.
    wide = [*keyed(gold, "car", [0, 149], end=153).keys, *keyed(gold, "car", [177], end=195).keys]
    assert checked(gold, [Track.from_keys("", "car", wide, 200)], closed={}).passed
