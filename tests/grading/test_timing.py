"""Each tolerance in frames, from both sides."""

from dataclasses import replace

import pytest

from generator.grading.task import Task
from tests.grading.build import actor, checked, event, gold_of, keyed, solved, verdict_on

PATH = [(0, 100, 300), (199, 1095, 300)]


def car(*events, **settings):
    return gold_of(actor("car", 200, PATH, **settings), events=events)


def edges(within):
    return pytest.mark.parametrize("off", [-within - 1, -within, within, within + 1])


@edges(5)
def test_entry(off):
    gold = car(outside=[(0, 71)], slivers=[(72, 80)])
    result = checked(gold, [keyed(gold, "car", [72 + off, 199])], begins={"within": 5})
    assert result.passed == (abs(off) <= 5)


@edges(5)
def test_exit(off):
    gold = car(outside=[(163, 199)], slivers=[(150, 162)])
    track = keyed(gold, "car", [0, 162 + off], end=163 + off)
    result = checked(gold, [track], ends={"within": 5})
    assert result.passed == (abs(off) <= 5)
    told = f"car track 1 is set outside on frame {163 + off}; its object is gone on 163; allowed ±5"
    assert result.message == told
    assert checked(gold, [track], gone={"after": 5}).passed == (off <= 5)


def test_a_box_that_returns_keeps_its_flag_but_is_not_gone():
    gold = car(outside=[(163, 199)])
    back = {"kind": "set_flag", "actor": "car", "flag": "outside", "value": False}
    tracks = solved(gold, {**back, "start": 180, "end": 181})
    assert checked(gold, tracks, ends={}).passed
    assert checked(gold, tracks, gone={}).frame == 180


def test_flickering_outside_does_not_find_the_exit():
    gold = car(outside=[(163, 199)])
    flag = {"kind": "set_flag", "actor": "car", "flag": "outside", "value": True}
    tracks = solved(gold, *({**flag, "start": f, "end": f} for f in range(120, 160, 10)))
    assert not checked(gold, tracks, ends={}).passed


@pytest.mark.parametrize(("frame", "passes"), [(86, False), (87, True), (113, True), (114, False)])
def test_split(frame, passes):
    gold = gold_of(
        actor("a", 200, PATH, outside=[(90, 199)]), actor("b", 200, PATH, outside=[(0, 109)])
    )
    tracks = [keyed(gold, "a", [0, frame - 1], end=frame), keyed(gold, "b", [frame, 199])]
    assert checked(gold, tracks, parted={"actors": ["a", "b"], "within": 3}).passed == passes


def flagged(gold, flag, value, *spans):
    setting = {"kind": "set_flag", "actor": "car", "flag": flag}
    inside = ({**setting, "value": value, "start": start, "end": end} for start, end in spans)
    return solved(gold, {**setting, "value": not value}, *inside)


@edges(3)
def test_occluded_interval(off):
    gold = car(occluded=[(80, 100)])
    for span in [(80 + off, 100), (80, 100 + off)]:
        result = checked(gold, flagged(gold, "occluded", True, span), interval={"within": 3})
        assert result.passed == (abs(off) <= 3)


@edges(5)
def test_attribute_interval(off):
    gold = car(attributes={"moving": ("true",) * 80 + ("false",) * 41 + ("true",) * 79})
    interval = {"flag": "moving", "value": False, "within": 5}
    for span in [(80 + off, 120), (80, 120 + off)]:
        result = checked(gold, flagged(gold, "moving", False, span), interval=interval)
        assert result.passed == (abs(off) <= 5)


@pytest.mark.parametrize("spans", [[], [(0, 199)], [(80, 90), (92, 100)], [(5, 6), (80, 100)]])
def test_never_always_and_flickering_flags_fail(spans):
    gold = car(occluded=[(80, 100)])
    assert not checked(gold, flagged(gold, "occluded", True, *spans), interval={}).passed


@edges(3)
def test_full_occlusion(off):
    gold = car(outside=[(80, 99)])
    for span in [(80 + off, 99), (80, 99 + off)]:
        tracks = flagged(car(), "outside", True, span)
        assert checked(gold, tracks, hidden={"within": 3}).passed == (abs(off) <= 3)


@pytest.mark.parametrize(
    ("span", "passes"), [((70, 109), True), ((69, 109), False), ((70, 110), False)]
)
def test_a_full_occlusion_may_take_in_the_slivers_beside_it(span, passes):
    gold = car(outside=[(80, 99)], slivers=[(70, 79), (100, 109)])
    assert checked(gold, flagged(car(), "outside", True, span), hidden={}).passed == passes


@pytest.mark.parametrize(("length", "passes"), [(9, True), (10, False)])
def test_short_occlusions_are_not_judged(length, passes):
    gold = car(outside=[(20, 19 + length), (80, 99)])
    assert checked(gold, flagged(car(), "outside", True, (80, 99)), hidden={}).passed == passes


def test_a_new_track_after_a_full_occlusion_fails():
    gold = car(outside=[(80, 99)])
    result = checked(gold, solved(gold, {"kind": "fragment"}), hidden={})
    assert (result.passed, result.frame, result.actor) == (False, 100, "car")


@edges(5)
def test_keyframes_near_both_edges_of_an_event(off):
    gold = car(event("turn", "car", 60, 90))
    for frames in ([0, 60 + off, 90, 199], [0, 60, 90 + off, 199]):
        result = checked(gold, [keyed(gold, "car", frames)], keyframes_at={"events": ["turn"]})
        assert result.passed == (abs(off) <= 5)


@pytest.mark.parametrize(("frame", "passes"), [(39, False), (40, True), (60, True), (61, False)])
def test_a_keyframe_in_the_middle_fifth(frame, passes):
    gold = gold_of(actor("car", 101, PATH))
    track = keyed(gold, "car", [0, frame, 100])
    assert checked(gold, [track], keyframes_at={"middle": 0.2}).passed == passes


@pytest.mark.parametrize(("shift", "passes"), [(17.6, True), (17.7, False)])
def test_a_keyframe_counts_only_on_the_object(shift, passes):
    track = keyed(car(), "car", [0, 199], shift=shift)
    ends = {"events": ["clip"], "within": 0, "iou": 0.7}
    assert checked(car(), [track], keyframes_at=ends).passed == passes


@pytest.mark.parametrize(("count", "passes"), [(3, False), (4, True), (6, True), (7, False)])
def test_keyframe_count_leaves_out_outside_keys(count, passes):
    track = keyed(car(), "car", range(count), end=50)
    assert checked(car(), [track], keyframe_count={"at_least": 4, "at_most": 6}).passed == passes


@pytest.mark.parametrize(("count", "by_hand"), [(100, True), (101, False), (None, False)])
def test_keyframes_on_over_half_the_frames_are_pasted(count, by_hand):
    track = keyed(car(), "car", [*range((count or 2) - 1), 199])
    track = track if count else replace(track, keys=None)
    assert checked(car(), [track], keyframes_at={"frames": [0]}).passed == by_hand
    assert checked(car(), [track], keyframes_at={"frames": [0], "dense": True}).passed == bool(
        count
    )
    task = Task(rejects_pasted=True, checks=[{"name": "fit", "weight": 100, "mean_iou": {}}])
    verdict = verdict_on(car(), [track], task)
    assert (verdict.score, verdict.rejected is None) == (100 * by_hand, by_hand)


@pytest.mark.parametrize(
    ("frames", "keyed_near", "clean"),
    [
        ([0, 99, 100, 199], True, True),
        ([0, 98, 100, 199], True, False),
        ([0, 99, 101, 199], True, False),
        ([0, 97, 100, 199], False, False),
        ([0, 99, 102, 199], False, False),
        ([0, 99], False, False),
        ([100, 199], False, False),
    ],
)
def test_cuts(frames, keyed_near, clean):
    gold = car(event("cut", "", 100))
    tracks = [keyed(gold, "car", frames)]
    assert checked(gold, tracks, keyframes_at_cuts={"within": 1}).passed == keyed_near
    assert checked(gold, tracks, clean_cuts={}).passed == clean
