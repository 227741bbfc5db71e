"""Errors are planted at known moments, and must be put down to those."""

import numpy as np
import pytest

from generator import Annotation, evaluate, generate
from tests.support.command_line import ROOT


def errors(gold, prediction, **options):
    (sequence,) = evaluate(gold, prediction, **options)["sequences"].values()
    return sequence["errors"]


def following(clip, new_id_from=10**6, silent=(), actor=0):
    """One actor's gold with these faults, and the others as they are."""
    frames, ids, boxes = [], [], []
    for number, track in enumerate(clip.gold.annotation().tracks):
        for frame, box in zip(track.frames.tolist(), track.boxes, strict=True):
            if number != actor or frame not in silent:
                frames.append(frame)
                ids.append(99 if number == actor and frame >= new_id_from else number)
                boxes.append(box)
    return Annotation.from_rows(frames, ids, boxes)


@pytest.mark.parametrize(
    ("scene", "values", "frame", "cause", "why"),
    [
        ("occlusion", {"hidden": 14}, 44, "hidden", "hidden behind the wall for 14 frames"),
        ("occlusion", {}, 26, "occluded", "partly hidden behind the wall for 6 frames, with as"),
        ("occlusion", {}, 23, "occluded", "partly hidden behind the wall for 7 frames"),
        ("occlusion", {}, 15, "none", "nothing hard was happening"),
        ("occlusion", {}, 2, "entry", "it had only just appeared"),
        ("crossing", {}, 31, "crossing", "crossing second, whose box it overlapped for 11 frames"),
        ("turn_back", {}, 31, "crossing", "crossing second"),
        ("return", {"away": 7}, 37, "out_of_view", "out of the picture for 7 frames"),
        ("return", {}, 26, "edge", "partly out of the picture"),
        ("turn", {}, 33, "motion_change", "it changed course or speed"),
        ("stop", {"still": 20}, 32, "stop", "it stopped"),
        ("stop", {"still": 20}, 42, "none", "nothing hard"),
        ("speed", {"speed": 0.8}, 20, "speed", "moving by up to 0.80 of its size a frame"),
        ("speed", {"speed": 1}, 2, "speed", "moving by up to 1.00 of its size a frame"),
        ("scale", {"factor": 3}, 35, "scale", "it grew to 3.00 times its size in 10 frames"),
        ("pan", {}, 33, "camera", "the camera moved it by up to 16 px a frame"),
        ("shake", {"jump": 1}, 30, "camera", "the camera moved it by up to 32 px a frame"),
        ("cut", {}, 30, "cut", "the camera cut"),
        ("lookalikes", {}, 30, "neighbour", "close to box"),
    ],
)
def test_a_switch_is_tied_to_its_event(scene, values, frame, cause, why):
    clip = generate(f"tiny/{scene}", vars=values)
    (error,) = (e for e in errors(clip, following(clip, frame)) if e["kind"] != "break")
    assert (error["kind"], error["cause"], error["predicted"]) == ("switch", cause, "99")
    assert error["text"].startswith(f"switch at frame {frame}: {why}")


def test_a_lapse_around_a_hidden_spell_is_all_due_to_that():
    clip = generate("tiny/occlusion")
    report = evaluate(clip, following(clip, new_id_from=40, silent=range(24, 40)))
    miss, switch = report["sequences"]["occlusion"]["errors"]
    assert (miss["frame"], miss["end"], miss["count"], miss["gold"]) == (24, 39, 11, "box")
    assert miss["event"] == switch["event"] == {"start": 30, "end": 34, "other": "wall"}
    assert report["combined"]["causes"] == {"hidden": {"IDSW": 1, "FN": 11, "FP": 0, "Frag": 0}}


def test_a_tracker_that_is_slow_to_start_is_not_put_down_to_speed():
    clip = generate("tiny/speed")
    (miss,) = errors(clip, following(clip, silent=[0, 1]))
    assert miss["text"] == "miss on frames 0 to 1: it had only just appeared"


def test_an_actor_that_stands_to_the_end_never_sets_off():
    points = [{"at": [32, 48]}, {"frame": 30, "at": [152, 48]}]
    clip = generate("tiny/stop", overrides={"frames": 50, "actors.0.motion.points": points})
    assert [(event.start, event.end) for event in clip.gold.events_of("stop")] == [(30, 49)]
    (miss,) = errors(clip, following(clip, silent=[49]))
    assert miss["cause"] == "none"


def test_false_boxes_are_due_to_coasting_to_the_detector_or_to_nothing():
    clip = generate("tiny/occlusion")
    coasting = Annotation((clip.gold["box"].as_track(with_hidden=True),))
    (error,) = errors(clip, coasting)
    assert error["text"] == "false box on frames 30 to 34: hidden behind the wall for 5 frames"

    clip = generate("tiny/speed", overrides={"detector.false_positives": 0.3})
    false = clip.detections[clip.detections.actors == ""]
    rows = [*false.frames, 9], range(len(false) + 1), [*false.boxes, [500, 0, 520, 9]]
    stray = Annotation(Annotation.from_rows(*rows).tracks + clip.gold.annotation().tracks)
    causes = evaluate(clip, stray)["combined"]["causes"]
    assert {cause: own["FP"] for cause, own in causes.items()} == {
        "detector": len(false),
        "none": 1,
    }


def test_a_miss_of_the_detectors_is_named():
    clip = generate("tiny/crossing", overrides={"detector.misses": {"first": [10, 11, 12]}})
    miss, break_ = errors(clip, following(clip, silent=[10, 11, 12]))[:2]
    assert miss["text"] == "miss on frames 10 to 12: the simulated detector missed it for 3 frames"
    assert (break_["kind"], break_["frame"], break_["cause"]) == ("break", 13, "detector")


def test_of_several_bodies_the_one_that_hides_most_is_named():
    def wall(name, left, right):
        sprite = {"kind": "rectangle", "size": [right - left, 90]}
        return {"name": name, "sprite": sprite, "at": [(left + right) / 2, 48]}

    walls = [wall("post", 130, 140), wall("bus", 140, 200), wall("behind", 0, 320) | {"depth": 1}]
    clip = generate("tiny/occlusion", overrides={"occluders": walls})
    (error,) = errors(clip, following(clip, new_id_from=39))
    # The box spans 16 + 4f to 48 + 4f, which is within 130 to 200 on frames 29 to 38.
    assert error["text"] == "switch at frame 39: hidden behind the bus for 10 frames"


def test_totals_equal_the_figures_and_a_bundle_says_what_its_clip_does(tmp_path):
    clip = generate("examples/crowd", vars={"people": 12}, overrides={"frames": 60})
    found, random = clip.detections, np.random.default_rng(0)
    ids = np.unique(found.actors, return_inverse=True)[1] + 100 * (found.frames // 20)
    ids[found.actors == ""] = -1
    noisy = Annotation.from_rows(
        found.frames, ids, found.boxes + random.normal(0, 3, (len(ids), 1))
    )
    bundle = clip.save(tmp_path / "crowd", video=False)
    for hidden in (None, "keep", "ignore"):
        report = evaluate(clip, noisy, hidden=hidden)
        for figure in ("IDSW", "FN", "FP", "Frag"):
            total = sum(own[figure] for own in report["combined"]["causes"].values())
            assert total == report["combined"][figure] > 0
        assert evaluate(bundle, noisy, hidden=hidden) == report


def test_an_old_bundle_is_explained_by_its_events_and_other_gold_not_at_all():
    bundle = ROOT / "tests/released/format_1/bundle"
    start = bundle / "task/start.xml"
    assert [error["cause"] for error in errors(bundle, start)].count("occluded") >= 1
    assert "causes" not in evaluate(bundle / "gold/gt.txt", start)["combined"]
