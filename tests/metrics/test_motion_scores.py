import numpy as np
import pytest

from generator import InputError, Points, evaluate_flow, evaluate_points


def gold():
    """Two points in a picture of 512×256, picked on frames 0 and 2. The first ends up hidden."""
    visible = np.array([[1, 1, 1, 0], [1, 1, 1, 1]], bool)
    queries = np.array([[0.0, 9, 9], [2, 9, 9]])
    return Points(queries, np.full((2, 4, 2), 9.0), visible, visible | True, np.ones(2), (512, 256))


def guesses():
    """At 256×256 the first is off by 1.5 and 4 on frames 1 and 2, and the second is lost on 0."""
    xy = gold().xy
    xy[0, 1, 0] += 3
    xy[0, 2, 1] += 4
    xy[1, 0] = np.nan
    return xy, [[1, 1, 1, 1], [0, 1, 1, 0]]


def test_points_are_judged_after_their_query():
    scores = evaluate_points(gold(), *guesses())
    # Four are judged, of which three show. The hidden one is claimed, and the exact one is not.
    assert scores["occlusion_accuracy"] == 2 / 4
    assert [scores[f"pts_within_{n}"] for n in (1, 2, 4, 8, 16)] == [1 / 3, 2 / 3, 2 / 3, 1, 1]
    assert [scores[f"jaccard_{n}"] for n in (1, 2, 4, 8, 16)] == [0, 1 / 5, 1 / 5, 2 / 4, 2 / 4]
    assert scores["average_jaccard"] == pytest.approx(1.4 / 5)
    assert scores["average_pts_within_thresh"] == pytest.approx(11 / 15)


def test_strided_judges_the_earlier_frames_too_and_unknown_places_never_count():
    points = gold()
    assert evaluate_points(points, *guesses(), mode="strided")["pts_within_16"] == 4 / 5
    points.valid[1, 0] = False
    assert evaluate_points(points, *guesses(), mode="strided")["pts_within_16"] == 1


@pytest.mark.parametrize(
    ("xy", "visible", "message"),
    [
        (np.zeros((4, 2, 2)), np.ones((2, 4)), r"xy: must have the shape \(2, 4, 2\)"),
        (np.zeros((2, 4, 2)), np.full((2, 4), 0.7), "put a threshold on scores"),
        ("here", np.ones((2, 4)), "xy: must be an array of numbers"),
    ],
)
def test_bad_point_tracks_get_a_message(xy, visible, message):
    with pytest.raises(InputError, match=message):
        evaluate_points(gold(), xy, visible)


FLOW = np.array([[[[0, 0], [100, 0], [1, 1]]], [[[0, 0], [0, 0], [0, 0]]]], np.float32)
VALID = np.array([[[1, 1, 0]], [[0, 0, 0]]], bool)


def test_end_point_error_is_the_mean_distance_over_valid_pixels():
    guess = [[[3, 4], [104, 0], [np.nan, 0]]]
    expected = {"epe": 4.5, "outliers": 0.5, "pixels": 2}
    assert evaluate_flow(FLOW, iter([guess]), VALID) == expected
    assert evaluate_flow(FLOW, [guess, guess], VALID * np.uint8(255)) == expected


@pytest.mark.parametrize(
    ("prediction", "valid", "message"),
    [
        ([], VALID, "has 0 frames, and gold has 2"),
        (FLOW[:1], VALID | True, "has 1 frames, and gold has 2"),
        ([FLOW[0]] * 3, VALID, "more frames than gold's 2"),
        (FLOW.transpose(0, 3, 1, 2), VALID, r"prediction\[0\]: must have the shape \(1, 3, 2\)"),
        (FLOW * np.nan, VALID, "frame 0: the flow is NaN"),
        (FLOW, VALID & False, "no pixel is valid"),
        (None, VALID, "an array for each frame"),
    ],
)
def test_bad_flow_gets_a_message(prediction, valid, message):
    with pytest.raises(InputError, match=message):
        evaluate_flow(FLOW, prediction, valid)
