"""A tracker that gives gold's own boxes makes no error, whatever the rule and the order of ids."""

from dataclasses import replace
from pathlib import Path

import pytest

from generator import Annotation, evaluate, generate
from tests.metrics.cases import RULES, perfect_rows

SCENES = Path(__file__).parents[2] / "scenes"
SHIPPED = sorted(
    path.relative_to(SCENES).with_suffix("").as_posix()
    for pattern in ("*.yaml", "tiny/*.yaml", "examples/*.yaml")
    for path in SCENES.glob(pattern)
)
COINCIDING = [("tiny/turn_back", {"overlap": 1}), ("tiny/lookalikes", {"gap": -1})]


def assert_perfect(report):
    figures = report["combined"]
    assert [figures[name] for name in ("IDSW", "FP", "FN")] == [0, 0, 0]
    assert [figures[name] for name in ("IDF1", "ATA", "HOTA")] == pytest.approx([1, 1, 1])


@pytest.mark.parametrize(("scene", "vars"), [*((name, {}) for name in SHIPPED), *COINCIDING])
def test_on_every_shipped_scene(scene, vars):
    gold = generate(scene, vars=vars, certify=False).gold
    for rule in RULES:
        frames, ids, boxes = perfect_rows(gold, **rule)
        for numbers in (ids, 999 - ids):
            assert_perfect(
                evaluate(gold, Annotation.from_rows(frames, numbers, boxes), horizons=(), **rule)
            )
        assert_perfect(evaluate(gold, gold, horizons=(), **rule))


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("seen", [0, 1])
def test_either_track_may_take_the_one_box_on_which_two_objects_lie(tmp_path, rule, seen):
    """On frame 30 the detector gives one box, and ByteTrack hands it to the first track."""
    clip = generate("tiny/crossing", overrides={"mot": rule})
    bundle = clip.save(tmp_path / "bundle", video=False, also=["mot"])
    frames, ids, boxes = perfect_rows(clip.gold, "keep")
    kept = (frames != 30) | (ids == seen)
    tracks = Annotation.from_rows(frames[kept], ids[kept], boxes[kept])
    for gold in (clip, bundle, bundle / "mot/crossing"):
        figures = evaluate(gold, tracks)["combined"]
        missed = rule.get("hidden") == "keep"
        assert (figures["IDSW"], figures["FN"]) == (0, missed)


def test_a_bundle_agrees_with_its_own_files_where_two_boxes_coincide(tmp_path):
    bundle = generate("tiny/crossing").save(tmp_path / "bundle", video=False, also=["mot"])
    for name in ("gold/gt.txt", "gold/cvat.xml", "mot/crossing"):
        assert_perfect(evaluate(bundle, bundle / name))
        assert_perfect(evaluate(bundle / name, bundle))


def test_rotated_gold_agrees_with_its_own_mot_file_and_not_with_upright_keyframes(tmp_path):
    clip = generate("turn_seq", certify=False)
    bundle = clip.save(tmp_path / "bundle", video=False)
    assert_perfect(evaluate(bundle, bundle / "gold/gt.txt"))
    assert_perfect(evaluate(bundle / "gold/gt.txt", bundle))
    frames, ids, boxes = perfect_rows(clip.gold)
    drawn = replace(Annotation.from_rows(frames, ids, boxes), format="cvat")
    assert evaluate(clip, drawn)["combined"]["MOTP"] < 0.95
