import numpy as np
import pytest

from generator import InputError, generate

PERFECT = {"jitter": 0, "miss_rate": 0, "false_positives": 0, "blind_below": 0, "clear_above": 0}


def block(name, at, **keys):
    sprite = {"kind": "rectangle", "size": [40, 20]}
    return {"name": name, "label": name, "sprite": sprite, "at": at, **keys}


def still(detector, frames=4000, hidden=0, seed=0, actors=None):
    """A block at (80, 50, 120, 70), with this share of it behind a wall."""
    wall = {"sprite": {"kind": "rectangle", "size": [40, 60]}, "at": [60 + 40 * hidden, 60]}
    scene = {
        "size": [200, 120],
        "frames": frames,
        "detector": detector,
        "actors": [block("car", [100, 60])] if actors is None else actors,
        "occluders": [wall] if hidden else [],
    }
    return generate(scene, seed).detections


def test_a_perfect_detector_gives_the_whole_box_wherever_anything_shows():
    found = generate("examples/wall", overrides={"detector": PERFECT}).detections
    frames = [*range(12), *range(15, 25)]
    assert found.frames.tolist() == frames
    assert found.boxes.tolist() == [[4 * f, 40, 4 * f + 16, 56] for f in frames]
    assert set(found.labels) == set(found.actors) == {"block"}
    assert found.on(16).boxes.tolist() == [[64, 40, 80, 56]]
    assert found.on(13).boxes.shape == (0, 4)


@pytest.mark.parametrize(("hidden", "rate"), [(0, 0.9), (0.2, 0.9), (0.5, 0.45), (0.8, 0)])
def test_misses_grow_with_occlusion_and_scores_fall(hidden, rate):
    detector = {"miss_rate": 0.1, "clear_above": 0.8, "blind_below": 0.2, "false_positives": 0}
    found = still(detector, 2000, hidden)
    assert len(found) / 2000 == pytest.approx(rate, abs=0.035 if rate else 0)
    if rate:
        assert np.median(found.scores) == pytest.approx(0.9 - 0.6 * hidden, abs=0.01)


def test_jitter_is_unbiased_and_a_share_of_each_side():
    boxes = still({**PERFECT, "jitter": 0.05}).boxes
    centres, sides = (boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2]
    assert boxes.mean(axis=0) == pytest.approx([80, 50, 120, 70], abs=0.15)
    assert centres.std(axis=0) == pytest.approx([2, 1], rel=0.05)
    assert sides.std(axis=0) == pytest.approx([2, 1], rel=0.05)


def test_false_positives_come_at_their_rate_and_look_like_the_actors():
    found = still({"false_positives": 0.5})
    false = found[found.actors == ""]
    assert len(false) / 4000 == pytest.approx(0.5, abs=0.04)
    assert set(false.labels) == {"car"}
    assert np.median(false.boxes[:, 2:] - false.boxes[:, :2], 0) == pytest.approx([40, 20], 0.04)
    assert false.scores.mean() == pytest.approx(0.3, abs=0.01)


def test_a_clip_without_actors_has_only_false_positives():
    assert set(still({"false_positives": 2}, 20, actors=[]).actors) == {""}
    assert len(still(PERFECT, 20, actors=[])) == 0


def test_wild_boxes_keep_an_area_inside_the_picture_in_order_of_frame_and_score():
    actors = [block("car", [-18, 5]), block("bus", [195, 118])]
    found = still({**PERFECT, "jitter": 0.5, "false_positives": 3}, 300, actors=actors)
    assert (found.boxes[:, 2:] > found.boxes[:, :2]).all()
    assert (found.boxes >= 0).all() and (found.boxes <= [200, 120] * 2).all()
    order = list(zip(found.frames, -found.scores, strict=True))
    assert order == sorted(order)


def test_a_rotated_actor_is_detected_by_its_upright_bounds():
    found = still(PERFECT, 1, actors=[block("car", [100, 60], angle=90, box="rotated")])
    assert found.boxes.tolist() == [[90, 40, 110, 80]]


def test_an_actors_detections_depend_on_the_seed_but_not_on_other_actors_or_later_frames():
    def of_car(found):
        return found[(found.actors == "car") & (found.frames < 50)].boxes.tolist()

    alone = of_car(still({}, 50))
    assert alone == of_car(still({}, 90, actors=[block("bus", [30, 20]), block("car", [100, 60])]))
    assert alone != of_car(still({}, 50, seed=1))


def test_detections_are_read_only():
    with pytest.raises(ValueError, match="read-only"):
        still({}, 5).boxes[0] = 0


def test_thresholds_in_the_wrong_order_are_refused():
    with pytest.raises(InputError, match=r"detector: blind_below \(0.9\) is over clear_above"):
        still({"blind_below": 0.9})


def test_perfect_changes_the_defaults_and_other_keys_still_count():
    found = still({"perfect": True}, frames=50, hidden=0.9)
    assert found.boxes.tolist() == [[80, 50, 120, 70]] * 50 and set(found.scores) == {1}
    shaky = still({"perfect": True, "jitter": 0.1}, frames=50)
    assert len(shaky) == 50 and shaky.boxes.std(axis=0).min() > 1


def test_it_misses_exactly_the_frames_that_are_named():
    two = [block("car", [50, 60]), block("bus", [150, 60])]
    found = still({"perfect": True, "misses": [1, 3]}, frames=5, actors=two)
    assert found.frames.tolist() == [0, 0, 2, 2, 4, 4]
    found = still({"perfect": True, "misses": {"bus": [0, 2]}}, frames=3, actors=two)
    assert found.frames.tolist() == [0, 1, 1, 2]
    assert found.actors.tolist() == ["car", "car", "bus", "car"]


def test_a_named_miss_leaves_the_other_frames_their_luck():
    before, after = (still({"misses": m, "false_positives": 0}, frames=30) for m in ([], [7]))
    assert np.array_equal(before[before.frames != 7].boxes, after.boxes)
