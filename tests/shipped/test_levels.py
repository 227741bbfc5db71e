"""What sets the easy and the hard level apart, measured from boxes and pixels."""

from functools import cache

import numpy as np
import pytest

from generator import generate, grade
from generator.scene.library import scene_names
from generator.tracks.editing import closed, rekeyed
from tests.shipped.clips import clip
from tests.support.pixels import assert_gold_matches_pixels

each_task = pytest.mark.parametrize("name", scene_names())


@cache
def at(name, level, seed=0):
    return clip(name, seed) if level == "standard" else generate(name, seed, level=level)


@each_task
def test_clips_lengthen_and_the_view_widens(name):
    easy, standard, hard = (at(name, level) for level in ("easy", "standard", "hard"))
    assert len(easy.frames) < len(standard.frames) < len(hard.frames)
    assert easy.camera[0, 1, 1] > standard.camera[0, 1, 1] > hard.camera[0, 1, 1]
    assert np.ptp(hard.camera[:, 0, 2]) > 5 and hard.scene.effects.light != "day"
    for drawn in (easy, hard):
        text = drawn.scene.instruction
        assert drawn._instance.certification["certified"] is True and not drawn._instance.warnings
        assert "$" not in text and "(s)" not in text
        assert any(f"`{label.name}`" in text for label in drawn.gold.labels)


@each_task
def test_gold_agrees_with_pixels_at_hard(name):
    drawn = at(name, "hard")
    track = drawn.gold.tracks[0]
    frame = int(track.visible_fraction.argmax())
    assert assert_gold_matches_pixels(drawn, track.name, [frame], 1.5)


@pytest.mark.parametrize("name", ["street_seq", "ball_seq", "class_seq", "zoom_seq", "cut_seq"])
def test_a_keyframe_every_ten_frames_fails_the_event_check_at_hard(name, tmp_path):
    drawn = at(name, "hard")
    exact = drawn.gold.annotation().tracks[0]
    rows = sorted({*range(0, len(exact.frames), 10), len(exact.frames) - 1})
    track = rekeyed(exact, closed([exact.key_at(row) for row in rows]), len(drawn.frames))
    verdict = grade(drawn.save(tmp_path / "bundle", video=False), drawn.gold.annotation((track,)))
    assert not verdict["bounces" if name == "ball_seq" else "keyframes"].passed


@pytest.mark.parametrize("name", ["ped_seq", "mot_dense", "mot_full", "cross_seq"])
def test_a_hard_crowd_allows_no_swap(name):
    (identity,) = (check for check in at(name, "hard").scene.task.checks if check.mot)
    assert identity.mot.id_switches == 0


def test_a_swapped_pair_looks_like_one_that_is_right():
    """Neither flags, keyframes nor a jolt in the boxes tell which pairs the start has wrong."""
    jolts = {True: set(), False: set()}
    for seed in range(3):
        drawn = at("swap_seq", "hard", seed)
        assert not any(track.occluded.any() for track in drawn.start.tracks)
        for pair, swap in enumerate(drawn.scene.corruptions):
            one, other = drawn.start.tracks[2 * pair : 2 * pair + 2]
            around = set(range(swap.frame - 13, swap.frame + 13))
            assert all(around <= {key.frame for key in track.keys} for track in (one, other))
            before, after = (one.boxes - other.boxes)[[swap.frame - 1, swap.frame]]
            assert np.abs(before) == pytest.approx(np.abs(after), abs=0.02)
            jolts[swap.decoy].add(bool(before[0] * after[0] > 0))
    assert jolts[True] == jolts[False] == {True, False}


def test_the_pieces_to_merge_are_alike_and_numbered_as_they_appear():
    orders = set()
    for seed in range(3):
        tracks = at("merge_seq", "hard", seed).start.tracks
        assert [t.frames[0] for t in tracks] == sorted(t.frames[0] for t in tracks)
        assert np.ptp([np.ptp(t.boxes[:, [0, 2]], axis=1).max() for t in tracks]) < 0.1
        assert max(t.frames[-1] for t in tracks[:4]) < min(t.frames[0] for t in tracks[4:])
        orders.add(tuple(track.id for track in tracks[4:]))
    assert len(orders) > 1


def test_the_track_to_split_passes_three_kiosks_on_two_keyframes():
    drawn = at("split_seq", "hard")
    assert [len(track.keys) for track in drawn.start.tracks] == [2]
    nobody = drawn.gold["first"].outside & drawn.gold["second"].outside
    assert np.count_nonzero(np.diff(nobody.astype(int)) == 1) == 3


def test_the_easy_merge_names_the_two_pieces():
    drawn = at("merge_seq", "easy")
    assert [track.id for track in drawn.start.tracks][1::2] == ["car", "car (2)"]
    assert "tracks 2 and 4 into one, so that three remain" in drawn.scene.instruction
