"""Boxes from memory are checked as boxes from files are."""

from dataclasses import replace

import numpy as np
import pytest

from generator import Annotation, InputError, evaluate

BOX = [10, 20, 40, 60]


@pytest.mark.parametrize(
    ("layout", "box"), [("xyxy", BOX), ("xywh", [10, 20, 30, 40]), ("cxcywh", [25, 40, 30, 40])]
)
def test_rows_in_any_order_and_layout_become_tracks(layout, box):
    ids = np.array([10.0, 9, 10, 10])
    labels = ["car", "bus", "van", "van"]
    found = Annotation.from_rows(np.uint8([2, 0, 0, 1]), ids, [box] * 4, layout, labels=labels)
    described = [(track.id, track.label, track.frames.tolist()) for track in found.tracks]
    assert described == [("9", "bus", [0]), ("10", "van", [0, 1, 2])]
    assert found.tracks[1].boxes.tolist() == [BOX] * 3


def test_no_rows_are_no_tracks():
    assert Annotation.from_rows([], [], []).tracks == ()


@pytest.mark.parametrize(
    ("frames", "ids", "boxes", "message"),
    [
        ([3, 3], [1, 1], [BOX] * 2, "rows 0 and 1: id 1 is on frame 3 twice"),
        ([0, -1], [1, 1], [BOX] * 2, "row 1: frame is -1"),
        ([0.5], [1], [BOX], "row 0: frame is 0.5"),
        ([10**12], [1], [BOX], "from 0 to 9,999,999"),
        ([0], [1.5], [BOX], "ids must be whole numbers or words, not 1.5"),
        ([0], [None], [BOX], "ids must be whole numbers or words, not None"),
        ([0, 1], [1], [BOX] * 2, r"ids must have the shape \(2,\), not \(1,\)"),
        ([0], [1], [[*BOX, 1]], r"boxes must have the shape \(1, 4\), not \(1, 5\)"),
        ([0, 1], [1, 1], [BOX, [1, 2]], "boxes must be an array of numbers"),
        ("12", [1, 1], [BOX] * 2, "frames must be an array of numbers"),
        (None, [1], [BOX], "frames must have the shape"),
        ([0, 1], [1, 1], [BOX, [0, 0, np.nan, 1]], "row 1: a coordinate is NaN"),
        ([0], [1], [[0, 0, 1e9, 1]], "beyond the limit"),
        ([0], [1], [[100, 100, 20, 20]], "is the layout right"),
    ],
)
def test_bad_rows_are_named(frames, ids, boxes, message):
    with pytest.raises(InputError, match=message):
        Annotation.from_rows(frames, ids, boxes)


def test_odd_rows_score_as_they_do_in_a_file(tmp_path):
    rows = np.array(
        [[0, 1, 5, 5, 9, 9], [1, 1, 5, 5, -2, 9], [2, -1, 5, 5, 9, 9], [2, -1, 50, 50, 9, 9]]
    )
    np.savetxt(file := tmp_path / "tracks.txt", rows, "%d", ",")
    gold = Annotation.from_rows([0, 1, 2], [1] * 3, [[5, 5, 14, 14]] * 3)
    arrays = Annotation.from_rows(rows[:, 0], rows[:, 1], rows[:, 2:], "xywh")
    figures = evaluate(gold, arrays)["combined"]
    assert figures == evaluate(gold, file, zero_based=True)["combined"]
    assert (figures["TP"], figures["FP"], figures["predicted_tracks"]) == (2, 2, 3)
    assert len(arrays.notes) == 2


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"frames": [0, 1, 1]}, "track 7: it is on frame 1 twice"),
        ({"frames": [-1, 0, 1]}, "track 7: row 0: frame is -1"),
        ({"boxes": [BOX, BOX, [np.inf] * 4]}, "track 7, frame 2: a coordinate is NaN or infinite"),
        ({"boxes": [BOX]}, r"track 7: boxes must have the shape \(3, 4\)"),
        ({"angles": [0, 0, np.nan]}, "an angle is NaN"),
        ({"label": 3}, "label must be text"),
    ],
)
def test_a_track_built_by_hand_is_checked_on_either_side(changes, message):
    sound = Annotation.from_rows([0, 1, 2], [7] * 3, [BOX] * 3)
    faulty = Annotation((replace(sound.tracks[0], **changes),))
    for role, sides in (("gold", (faulty, sound)), ("prediction", (sound, faulty))):
        with pytest.raises(InputError, match=f"^the {role}: .*{message}"):
            evaluate(*sides)


def test_a_track_built_from_lists_in_another_order_scores_in_full():
    boxes = [[50 * n, 0, 50 * n + 9, 9] for n in range(3)]
    gold = Annotation.from_rows([0, 1, 2], [7] * 3, boxes)
    backwards = replace(gold.tracks[0], frames=[2, 1, 0], boxes=boxes[::-1])
    assert evaluate(gold, Annotation((backwards,)))["combined"]["ATA"] == 1
