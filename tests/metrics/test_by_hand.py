"""Ten frames, and boxes that either coincide or are far apart, unless a test says otherwise."""

import subprocess
import sys
from math import inf, sqrt

import pytest

from generator.base.errors import InputError
from generator.metrics.clear_mot import IdSwitch
from generator.metrics.scores import Scores, Settings, score
from tests.metrics.cases import track

A, B, C = (0, 0, 10, 10), (50, 0, 60, 10), (90, 0, 100, 10)
ALL, EARLY, LATE = range(10), range(5), range(5, 10)


def check(gold, predicted, **expected):
    figures = score(gold, predicted)
    assert {name: figures[name] for name in expected} == pytest.approx(expected)


def test_a_swap_costs_two_switches_and_most_of_the_association():
    gold = [track("a", ALL, A), track("b", ALL, B)]
    predicted = [track("x", ALL, [A] * 5 + [B] * 5), track("y", ALL, [B] * 5 + [A] * 5)]
    check(gold, predicted, ATA=5 / 10, SFDA=1, IDF1=1 / 2, MOTA=18 / 20, IDSW=2, Frag=0)
    check(gold, predicted, DetA=1, AssA=5 / 15, HOTA=sqrt(1 / 3), LocA=1)
    check(gold, predicted, IDF1=0.5)
    switches = Scores.of(gold, predicted, Settings()).clear.switches
    assert switches == (IdSwitch(5, "a", "x", "y"), IdSwitch(5, "b", "y", "x"))


def test_a_split_halves_the_track_and_adds_one():
    gold, predicted = [track("a", ALL, A)], [track("x", EARLY, A), track("y", LATE, A)]
    check(gold, predicted, ATA=1 / 3, ATR=1 / 2, ATP=1 / 4, IDF1=1 / 2, MOTA=9 / 10, AssA=1 / 2)


def test_a_merge_is_invisible_to_mota():
    gold = [track("a", EARLY, A), track("b", LATE, B)]
    predicted = [track("x", ALL, [A] * 5 + [B] * 5)]
    check(gold, predicted, ATA=1 / 3, ATR=1 / 4, ATP=1 / 2, IDF1=1 / 2, MOTA=1, IDSW=0)


def test_a_missed_track_lowers_recall_alone():
    gold, predicted = [track("a", ALL, A), track("b", ALL, B)], [track("x", ALL, A)]
    check(gold, predicted, ATA=2 / 3, ATR=1 / 2, ATP=1, SFDA=2 / 3, IDP=1, IDR=1 / 2)
    check(gold, predicted, MOTA=1 / 2, FN=10, FP=0, MT=1, ML=1, HOTA=sqrt(1 / 2))


def test_a_one_frame_extra_track_costs_ata_as_much_as_a_long_one():
    gold, predicted = [track("a", ALL, A)], [track("x", ALL, A), track("y", [3], C)]
    check(gold, predicted, ATA=2 / 3, ATR=1, ATP=1 / 2, MOTA=9 / 10, FP=1, IDF1=20 / 21)
    check(gold, predicted, SFDA=(9 + 2 / 3) / 10)


def test_a_switch_is_counted_across_a_gap_which_is_also_a_fragmentation():
    gold = [track("a", ALL, A), track("b", ALL, B)]
    predicted = [track("x", [0, 1], A), track("y", [8, 9], A), track("z", ALL, B)]
    check(gold, predicted, IDSW=1, Frag=1, MT=1, PT=1, ML=0)


def test_clear_keeps_the_previous_pair_over_a_better_box():
    predicted = [track("x", ALL, (0, 0, 10, 6)), track("y", LATE, A)]
    check([track("a", ALL, A)], predicted, IDSW=0, MOTP=0.6, FP=5)


def test_an_iou_of_exactly_the_threshold_matches():
    gold, half = [track("a", ALL, A)], [track("x", ALL, (0, 0, 10, 5))]
    check(gold, half, ATA=1, MOTA=1, IDF1=1, SFDA=0.5, HOTA=10 / 19)
    assert score(gold, half, threshold=0.51)["ATA"] == 0


def test_rotated_boxes_overlap_as_polygons():
    bar = (0, 4, 10, 6)
    check([track("a", ALL, bar)], [track("x", ALL, bar, angle=90)], SFDA=4 / 36, ATA=0)
    # Turned, this one reaches a box that its unturned corners are nowhere near.
    check([track("a", ALL, (4, 0, 6, 2))], [track("x", ALL, bar, angle=90)], SFDA=4 / 20)


def test_alta_runs_from_detection_f1_to_ata():
    gold, predicted = [track("a", ALL, A)], [track("x", EARLY, A), track("y", LATE, A)]
    # At horizon 1, the windows on frames 4 and 5 hold 2/3 and 1.5 tracks; the rest, 1 and 1.
    expected = {"0": 1, "1": (8 + 4 / 3) / 11, "inf": 1 / 3}
    assert score(gold, predicted, horizons=(0, 1, inf))["ALTA"] == pytest.approx(expected)


def test_empty_sides_and_empty_tracks_score_zero():
    some, nothing = [track("a", ALL, A)], dict.fromkeys(["ATA", "SFDA", "HOTA", "IDF1", "MOTA"], 0)
    check([], [], **nothing, LocA=1)
    check(some, [], **nothing, FN=10, ML=1)
    check([], some, **nothing, FP=10)
    check(some, [*some, track("hollow", [], A)], ATA=1, predicted_tracks=1)


@pytest.mark.parametrize(
    "settings", [{"threshold": 0}, {"threshold": 50}, {"horizons": [-1]}, {"horizons": [2.5]}]
)
def test_senseless_settings_are_refused(settings):
    with pytest.raises(InputError, match=r"threshold|horizon"):
        score([], [], **settings)


def test_a_heap_of_boxes_is_refused_before_it_is_compared():
    heap = [track(0, [0], A)] * 40_000
    with pytest.raises(InputError, match="limit of 1,000,000,000 pairs"):
        score(heap, heap)


def test_scoring_an_ordinary_crossing_loads_neither_scipy_nor_the_renderer():
    program = """
import sys
import generator.cli.convert, generator.cli.evaluate
from generator.metrics.scores import score
from tests.metrics.cases import track
pair = [track(n, range(9), (n, 0, n + 10, 10)) for n in (0, 1)]
assert score(pair, pair, horizons=(0, 2))["MOTA"] == 1
assert not {"scipy", "cv2", "hydra"} & set(sys.modules)
"""
    root = __file__.rpartition("tests")[0]
    subprocess.run([sys.executable, "-c", program], check=True, cwd=root)
