"""The box shows on 60 frames and is hidden on 5. On 3 each side of those, under half shows."""

import numpy as np
import pytest

from generator import Annotation, InputError, evaluate, generate


@pytest.fixture(scope="module")
def clip():
    return generate("tiny/occlusion")


def tracker(*, silent=()):
    frames = [frame for frame in range(65) if frame not in silent]
    boxes = [[16 + 4 * f, 32, 48 + 4 * f, 64] for f in frames]
    return Annotation.from_rows(frames, [1] * len(frames), boxes)


def counts(gold, prediction, **options):
    figures = evaluate(gold, prediction, **options)["combined"]
    return figures["TP"], figures["FP"], figures["FN"]


CASES = [
    ({}, (60, 5, 0), (60, 0, 0)),
    ({"hidden": "drop"}, (60, 5, 0), (60, 0, 0)),
    ({"hidden": "ignore"}, (60, 0, 0), (60, 0, 0)),
    ({"hidden": "keep"}, (65, 0, 0), (60, 0, 5)),
    ({"min_visibility": 0.5}, (54, 0, 0), (54, 0, 0)),
    ({"hidden": "drop", "min_visibility": 0.5}, (54, 11, 0), (54, 6, 0)),
]


@pytest.mark.parametrize(("options", "coasting", "silent"), CASES)
def test_a_tracker_that_coasts_and_one_that_falls_silent(clip, tmp_path, options, coasting, silent):
    stored = generate("tiny/occlusion", overrides={"mot": options})
    bundle = stored.save(tmp_path / "bundle", video=False, also=["mot"])
    for prediction, expected in ((tracker(), coasting), (tracker(silent=range(30, 35)), silent)):
        assert counts(clip, prediction, **options) == expected
        assert counts(bundle, prediction, **options) == expected
        assert counts(bundle / "mot/tiny_occlusion", prediction, preprocess="mot17") == expected
        for gold in (stored, stored.gold, bundle, bundle / "mot/tiny_occlusion"):
            assert counts(gold, prediction) == expected  # each follows the scene's own rule


def test_a_rule_that_is_given_counts_instead_of_the_scenes():
    clip = generate("tiny/occlusion", overrides={"mot.min_visibility": 0.5})
    assert counts(clip, tracker(), hidden="drop") == (60, 5, 0)
    assert evaluate(clip, clip)["protocol"]["min_visibility"] == 0.5


@pytest.mark.parametrize(("options", "coasting", "silent"), CASES[1:])
def test_a_file_that_keeps_hidden_rows_can_be_scored_each_way(tmp_path, options, coasting, silent):
    stored = generate("tiny/occlusion", overrides={"mot.hidden": "keep"})
    gold = stored.save(tmp_path / "bundle", video=False, also=["mot"]) / "mot/tiny_occlusion"
    assert counts(gold, tracker()) == (65, 0, 0)
    assert counts(gold, tracker(), **options) == coasting
    assert counts(gold, tracker(silent=range(30, 35)), **options) == silent


def test_an_ignored_box_never_takes_the_match_of_one_that_shows():
    clip = generate("tiny/crossing")
    first, second = clip.gold.annotation().tracks
    second.boxes[30] += 1  # on this frame, the first is hidden exactly behind the second
    clip.gold["first"].boxes[30] += 1
    assert counts(clip, Annotation((first, second)), hidden="ignore") == (121, 0, 0)


def test_frames_out_of_the_picture_are_never_kept():
    clip = generate("tiny/return")
    assert counts(clip, clip.gold, hidden="keep") == (60, 0, 0)


def test_what_cannot_be_done_is_said(clip):
    with pytest.raises(InputError, match="did you mean 'keep'"):
        evaluate(clip, clip, hidden="kep")
    with pytest.raises(InputError, match="leave out min_visibility"):
        generate("tiny/cut", overrides={"mot": {"hidden": "keep", "min_visibility": 0.1}})
    with pytest.raises(InputError, match="gives no visible fractions"):
        evaluate(tracker(), tracker(), min_visibility=np.float32(0.5))
    (note,) = evaluate(tracker(), tracker(), hidden="keep")["sequences"]["sequence"]["notes"]
    assert "no box of a hidden object to keep" in note


def test_a_track_whose_visibility_cannot_be_used_is_named():
    boxes = [[0, 0, 9, 9], [20, 0, 29, 9]]
    gold = Annotation.from_rows([0, 0], [1, 2], boxes, visibility=[0.1, float("nan")])
    (sequence,) = evaluate(gold, Annotation(()), min_visibility=0.5)["sequences"].values()
    assert sequence["FN"] == 1
    assert "the first 2, never count as hidden (1)" in sequence["notes"][0]


def test_a_sequence_lists_each_frames_rows_by_id(tmp_path):
    clip = generate("tiny/crossing", overrides={"mot.hidden": "ignore"})
    bundle = clip.save(tmp_path / "bundle", video=False, also="mot")
    rows = np.loadtxt(next(bundle.glob("mot/*/gt/gt.txt")), delimiter=",")[:, :2].tolist()
    assert rows == sorted(rows) and [31, 3] in rows
