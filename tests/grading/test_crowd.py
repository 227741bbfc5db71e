"""Figures over many objects, against fractions worked out by hand."""

from dataclasses import replace

import pytest

from tests.grading.build import actor, checked, gold_of, keyed, solved


def lanes(count, **settings):
    paths = ([(0, 100, 40 + 55 * n), (99, 1090, 40 + 55 * n)] for n in range(count))
    return [actor(f"v{n}", 100, path, size=(100, 50), **settings) for n, path in enumerate(paths)]


def swap(first, second, frame=50):
    return {"kind": "swap", "actors": [first, second], "frame": frame}


SIX, TWELVE = gold_of(*lanes(6)), gold_of(*lanes(12))


def test_five_of_six():
    tracks = solved(SIX)[1:]
    assert checked(SIX, tracks, mot={"mota": 0.7}).measured == pytest.approx(5 / 6)
    assert checked(SIX, tracks, matched_iou={}).measured == pytest.approx(5 / 6)
    result = checked(SIX, tracks, tracked={})
    assert (result.passed, result.actor, result.frame) == (False, "v0", 0)


def test_eight_of_twelve():
    tracks = solved(TWELVE)[:8]
    assert checked(TWELVE, tracks, mot={"mota": 0.65}).measured == pytest.approx(2 / 3)
    assert checked(TWELVE, tracks, mot={"idf1": 0.7}).measured == pytest.approx(0.8)
    assert not checked(TWELVE, tracks, tracked={}).passed


@pytest.mark.parametrize(("last", "passes"), [(19, True), (18, False)])
def test_mota_and_matched_iou_edge(last, passes):
    tracks = [*solved(SIX)[:4], keyed(SIX, "v4", [0, last], end=last + 1)]  # 420 of 600 boxes
    assert checked(SIX, tracks, mot={"mota": 0.7}).passed == passes
    assert checked(SIX, tracks, matched_iou={"at_least": 0.7}).passed == passes


@pytest.mark.parametrize(("frame", "passes"), [(30, True), (31, False)])
def test_idf1_edge(frame, passes):
    gold = gold_of(*lanes(2))
    assert checked(gold, solved(gold, swap("v0", "v1", frame)), mot={"idf1": 0.7}).passed == passes


def test_a_swap_is_two_switches_and_a_fragment_one():
    assert checked(SIX, solved(SIX, swap("v0", "v1")), mot={"id_switches": 2}).passed
    tracks = solved(SIX, swap("v0", "v1"), {"kind": "fragment", "actor": "v2", "frame": 20})
    result = checked(SIX, tracks, mot={"id_switches": 2})
    assert (result.passed, result.measured, result.frame, result.actor) == (False, 3, 20, "v2")
    assert checked(SIX, tracks, mot={"mota": 0.7}).measured == pytest.approx(1 - 3 / 600)
    assert checked(SIX, tracks, tracked={}).passed


# Two boxes 100 wide and d apart have IoU (100 - d) / (100 + d), which is 0.3 at d = 53.85.
@pytest.mark.parametrize(("apart", "switches"), [(53.8, 0), (53.9, 4)])
def test_switches_do_not_count_where_objects_overlap(apart, switches):
    near = [(0, 900, 300), (40, 300 + apart, 300), (60, 300 + apart, 300), (99, 900, 300)]
    gold = gold_of(actor("a", 100, [(0, 300, 300)]), actor("b", 100, near))
    tracks = solved(gold, swap("a", "b", 45), swap("a", "b", 55))
    assert checked(gold, tracks, mot={"id_switches": 0}).measured == switches


@pytest.mark.parametrize(("count", "passes"), [(1, True), (2, False)])
def test_switches_at_occlusions_are_capped_for_each_label(count, passes):
    cars = lanes(4, outside=[(40, 59)])
    gold = gold_of(*cars[:3], replace(cars[3], label="bus"))
    after_occlusion = [
        {"kind": "fragment", "actor": name} for name in ["v3", "v0", "v1"][: count + 1]
    ]
    in_the_open = {"kind": "fragment", "actor": "v2", "frame": 80}
    tracks = solved(gold, *after_occlusion, in_the_open)
    assert checked(gold, tracks, mot={"occlusion_switches": 1, "per_label": True}).passed == passes


def test_a_small_label_is_not_carried_by_a_large_one():
    *cars, last = lanes(12)
    gold = gold_of(*cars, replace(last, label="pedestrian"))
    tracks = solved(gold, {"kind": "relabel", "label": "car"})
    assert checked(gold, tracks, mot={"mota": 0.65}).measured == pytest.approx(1 - 200 / 1200)
    result = checked(gold, tracks, mot={"mota": 0.65, "per_label": True})
    assert (result.passed, result.actor) == (False, "v11")


def test_slivers_count_neither_way_in_a_crowd():
    gold = gold_of(*lanes(2, slivers=[(0, 29)]))
    tracks = [keyed(gold, "v0", [30, 99]), keyed(gold, "v1", [0, 99])]
    for condition in ({"mot": {"mota": 1}}, {"mot": {"idf1": 1}}, {"matched_iou": {}}):
        assert checked(gold, tracks, **condition).measured == pytest.approx(1)


def test_one_box_cannot_stand_for_two_objects():
    path = [(0, 100, 300), (99, 1090, 300)]
    gold = gold_of(actor("a", 100, path), actor("b", 100, [(f, x + 5, y) for f, x, y in path]))
    assert checked(gold, solved(gold)[:1], matched_iou={}).measured == pytest.approx(0.5)
    assert not checked(gold, solved(gold)[:1], tracked={}).passed


@pytest.mark.parametrize("condition", ["tracked", "matched_iou"])
@pytest.mark.parametrize(("doubles", "passes"), [(3, True), (4, False)])
def test_strays_are_capped_at_a_quarter_of_the_objects(condition, doubles, passes):
    extra = [keyed(TWELVE, f"v{n}", [0, 99], shift=3) for n in range(doubles)]
    assert checked(TWELVE, [*solved(TWELVE), *extra], **{condition: {}}).passed == passes


def test_fragments_are_not_strays():
    tracks = solved(SIX, {"kind": "fragment", "frame": 30}, {"kind": "fragment", "frame": 60})
    assert len(tracks) == 18
    assert checked(SIX, tracks, tracked={}, matched_iou={}).passed
