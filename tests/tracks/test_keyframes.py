import numpy as np
import pytest

from generator.base.errors import InputError
from generator.tracks.answers import answers
from generator.tracks.geometry import box_corners
from generator.tracks.keyframes import Keyframes
from tests.grading.build import CORRUPTIONS, actor, event, gold_of, solved

LINE = [(0, 100, 300), (99, 1090, 300)]


def frames_of(track):
    return [(key.frame, "outside") if key.outside else key.frame for key in track.keys]


def test_a_straight_path_needs_its_ends_and_a_bend_needs_one_more():
    assert frames_of(solved(gold_of(actor("a", 100, LINE)))[0]) == [0, 99]
    bent = gold_of(actor("a", 100, [(0, 100, 300), (13, 400, 500), (99, 900, 300)]))
    assert frames_of(solved(bent)[0]) == [0, 13, 99]


@pytest.mark.parametrize(("bulge", "expected"), [(2.0, [0, 100]), (2.01, [0, 50, 100])])
def test_a_bend_is_kept_only_past_the_error_bound(bulge, expected):
    gold = gold_of(actor("a", 101, [(0, 100, 300), (50, 200, 300 + bulge), (100, 300, 300)]))
    assert frames_of(solved(gold, max_error=2)[0]) == expected


@pytest.mark.parametrize("seed", range(6))
def test_random_turning_paths_stay_within_the_bound(seed):
    random = np.random.default_rng(seed)
    steps = np.cumsum(np.cumsum(random.normal(0, 0.3, (300, 3)), axis=0), axis=0)
    path = [(frame, x, y) for frame, (x, y, _) in enumerate(steps)]
    gold = gold_of(actor("a", 300, path, angles=steps[:, 2], outside=[(120, 140)]))
    track, true = solved(gold, max_error=1.5)[0], gold["a"].as_track()
    assert np.array_equal(track.frames, true.frames)
    assert np.abs(track.boxes - true.boxes).max() <= 1.5 + 1e-6
    corners = box_corners(track.boxes, track.angles) - box_corners(true.boxes, true.angles)
    assert np.abs(corners).max() <= 1.5 + 1e-6
    assert len(track.keys) < 150


def test_a_budget_is_spent_on_the_sharpest_bends():
    path = [(0, 0, 300), (20, 200, 310), (40, 400, 600), (60, 600, 300), (99, 990, 300)]
    assert frames_of(solved(gold_of(actor("a", 100, path)), budget=3)[0]) == [0, 40, 99]


def test_events_and_flag_changes_are_kept_even_past_the_budget():
    lamp = ("false",) * 90 + ("true",) * 10
    gold = gold_of(
        actor("a", 100, LINE, occluded=[(10, 14)], outside=[(70, 79)], attributes={"lamp": lamp}),
        events=[
            event("bounce", "a", 20),
            event("cut", "", 30),
            event("stop", "a", 40, 45),
            event("turn", "a", 50, 55),
            event("motion_change", "a", 60),
            event("bounce", "another", 65),
        ],
    )
    assert frames_of(solved(gold, budget=2)[0]) == [
        *(0, 10, 15, 20, 29, 30, 40, 45, 50, 55, 60),
        *(69, (70, "outside"), 80, 90, 99),
    ]
    assert frames_of(solved(gold, keep=[])[0]) == [0, 69, (70, "outside"), 80, 99]


def test_extra_frames_may_be_numbers_or_events():
    gold = gold_of(actor("a", 100, LINE))
    at = [7, {"event": "clip", "edge": "middle"}, {"event": "clip", "edge": "end", "offset": -2}]
    assert frames_of(solved(gold, at=at)[0]) == [0, 7, 50, 97, 99]
    with pytest.raises(InputError, match=r"keyframes\.at: frame 100 is not in the clip"):
        solved(gold, at=[100])


def test_a_corruption_puts_its_boundaries_in_the_solution():
    drift = {"kind": "drift", "actor": "a", "start": 20, "end": 30, "offset": [0, 50]}
    made = answers(
        gold_of(actor("a", 100, LINE)), Keyframes(), CORRUPTIONS.validate_python([drift])
    )
    assert frames_of(made.solution.tracks[0]) == [0, 19, 31, 99]


def test_without_corruptions_the_start_is_empty_and_an_unseen_actor_has_no_track():
    gold = gold_of(actor("a", 100, LINE), actor("b", 100, LINE, outside=[(0, 99)]))
    made = answers(gold, Keyframes(), ())
    assert [track.id for track in made.solution.tracks] == ["a"]
    assert (made.start.tracks, made.faults, made.start.frames) == ((), (), 100)


def test_a_track_of_one_frame_is_keyed():
    gold = gold_of(actor("a", 100, LINE, outside=[(0, 4), (6, 99)]))
    assert frames_of(solved(gold)[0]) == [5, (6, "outside")]
    assert frames_of(solved(gold_of(actor("a", 1, LINE)))[0]) == [0]


@pytest.mark.parametrize("total", [180, 360, -720])
def test_a_steady_spin_is_never_keyed_in_steps_of_half_a_turn(total):
    gold = gold_of(actor("a", 101, LINE[:1], angles=np.linspace(0, total, 101)))
    track = solved(gold, budget=2)[0]
    assert np.abs((track.angles - gold["a"].angles + 180) % 360 - 180).max() < 1e-6
    assert (np.abs(np.diff([key.angle for key in track.keys]) % 360 - 180) > 0.01).all()


def test_a_flip_between_two_frames_is_nudged_off_half_a_turn():
    gold = gold_of(actor("a", 4, LINE[:1], angles=[0, 0, 180, 180]))
    assert [round(key.angle, 2) for key in solved(gold)[0].keys] == [0, 0, 179.96, 180]


def test_a_long_zigzag_keeps_its_corners():
    path = [(frame, 100 + frame % 100 * 4, 300) for frame in range(0, 20_001, 50)]
    gold = gold_of(actor("a", 20_001, path))
    kept = frames_of(solved(gold)[0])
    assert set(kept) >= set(range(0, 20_001, 50))
    assert len(kept) < 500
