import json

import pytest

from generator.base.errors import InputError
from generator.cli.evaluate import main
from generator.formats.sources import read_annotation
from generator.metrics.evaluation import evaluate
from generator.tracks.track import Annotation
from tests.formats.exports import SIZE, box, cvat, cvat_track, item, region, studio, task
from tests.metrics.cases import track
from tests.support.recorded import FAULTS

A, B = (0, 0, 10, 10), (50, 0, 60, 10)


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def mot(id, frames, left=0, rest=""):
    return "".join(f"{frame + 1},{id},{left},0,10,10{rest}\n" for frame in frames)


def only(report):
    (sequence,) = report["sequences"].values()
    return sequence


def test_a_wrong_label_shows_by_label_and_not_in_the_pooled_figures():
    gold = Annotation((track("a", [0], A, "car"), track("b", [0], B, "bus")))
    predicted = Annotation((track("x", [0], A, "car"), track("y", [0], B, "car")))
    total = evaluate(gold, predicted)["combined"]
    assert total["ATA"] == 1
    assert {name: part["ATA"] for name, part in total["labels"].items()} == {"bus": 0, "car": 2 / 3}


def test_folders_pair_by_name_and_combine_by_counts(save, tmp_path):
    save("gold/long/gt/gt.txt", mot(1, range(9)))
    save("gold/short.txt", mot(1, [0]))
    save("run/long.txt", mot(5, range(9)))
    save("run/short.txt", "")
    save("run/other.txt", "")
    report = evaluate(tmp_path / "gold", tmp_path / "run")
    assert {name: part["MOTA"] for name, part in report["sequences"].items()} == {
        "long": 1,
        "short": 0,
    }
    assert (report["combined"]["MOTA"], report["combined"]["ATA"]) == (9 / 10, 2 / 3)
    assert "'other' has no gold" in report["combined"]["notes"][0]
    (tmp_path / "run/short.txt").unlink()
    with pytest.raises(InputError, match="no prediction for short"):
        evaluate(tmp_path / "gold", tmp_path / "run")


def test_either_side_lends_the_other_its_picture_size(save):
    first = save("a.xml", cvat(cvat_track(box(0))))
    second = save("b.json", studio(task(region(item(1)))))
    assert (
        evaluate(first, second)["combined"]["HOTA"]
        == evaluate(second, first)["combined"]["HOTA"]
        == 1
    )
    with pytest.raises(InputError, match="--size"):
        evaluate(second, second)


def test_mot_classes_take_the_golds_names(save):
    gold = save("a.xml", cvat(cvat_track(box(9), label="bus")))
    for rest in (",1,2,1", ",0.9,-1,-1,-1"):
        labels = only(evaluate(gold, save("b.txt", mot(1, [9], rest=rest))))["labels"]
        assert {name: part["MOTA"] for name, part in labels.items()} == {"bus": 1}


def test_flag_zero_drops_gold_but_is_only_a_confidence_in_a_prediction(save):
    gold = save("a.txt", mot(1, [0], rest=",1,1,1") + mot(2, [0], 50, ",0,7,1"))
    predicted = save("b.txt", mot(1, [0], rest=",0") + mot(2, [0], 50, ",0"))
    reports = (only(evaluate(gold, predicted, preprocess=p)) for p in ("none", "mot17", None))
    assert [(each["TP"], each["FP"]) for each in reports] == [(1, 1), (1, 0), (1, 0)]


@pytest.mark.parametrize(
    ("name", "counted", "flagged", "false"),
    [("MOT17-02", 1, 3, 1), ("MOT17-02", 1, 6, 1), ("MOT20-01", 1, 6, 0), ("mine", 2, 3, 0)],
)
def test_flag_zero_forgives_a_box_unless_trackeval_would_not(save, name, counted, flagged, false):
    save("a/seqinfo.ini", f"[Sequence]\nname={name}")
    rows = mot(1, [0], rest=f",1,{counted},1") + mot(2, [0], 50, f",0,{flagged},1")
    report = evaluate(save("a/gt/gt.txt", rows), save("b.txt", mot(1, [0]) + mot(2, [0], 50)))
    assert (only(report)["TP"], only(report)["FP"]) == (1, false)


@pytest.mark.parametrize(("left", "false"), [(5, 0), (6, 1)])
def test_a_box_half_within_visdrones_regions_is_not_scored(save, left, false):
    """The two regions lie over one another, and together cover x from 0 to 10."""
    regions = "1,8,0,0,10,10,0,0,0,0\n1,9,4,0,6,10,0,11,0,0\n"
    gold = save("a.txt", regions + mot(1, [0], 1, ",1,4,0,0") + mot(2, [0], 50, ",1,4,0,0"))
    found = only(evaluate(gold, save("b.txt", mot(1, [0], left) + mot(2, [0], 50))))
    assert (found["TP"], found["FP"], found["FN"]) == (1, false, 0)
    assert list(found["labels"]) == ["4"]
    assert only(evaluate(gold, Annotation(())))["FN"] == 1


def test_classes_from_zero_give_no_figures_by_label_rather_than_shifted_ones(save):
    gold = save("a.xml", cvat(cvat_track(box(9)), cvat_track(box(9, 50), id=1, label="bus")))
    found = only(evaluate(gold, save("b.txt", mot(1, [9], 0, ",1,0") + mot(2, [9], 50, ",1,1"))))
    assert (found["MOTA"], found["labels"]) == (1, {})


def test_a_last_keyframe_holds_to_the_length_that_either_side_states(save):
    bare = save("a.xml", cvat(cvat_track(box(0)), meta=""))
    assert only(evaluate(bare, save("b.xml", cvat(cvat_track(box(0))))))["TP"] == 10
    ten = save("b.txt", mot(1, range(10)))
    for sides in ((bare, ten), (ten, bare)):
        with pytest.raises(InputError, match=r"a\.xml: track 0: .* give it with --frames"):
            evaluate(*sides)
        assert only(evaluate(*sides, frames=10))["MOTA"] == 1


def test_frames_that_a_step_skips_are_not_scored_and_the_report_says_so(save):
    meta = f"<task><size>5</size><frame_filter>step=2</frame_filter>{SIZE}</task>"
    stepped, full = (
        save("a.xml", cvat(cvat_track(box(0)), meta=meta)),
        save("b.txt", mot(1, range(10))),
    )
    for sides in ((stepped, full), (full, stepped)):
        found = only(evaluate(*sides))
        assert (found["ATA"], found["TP"]) == (1, 5)
        assert "frames 0 to 8 in steps of 2" in found["notes"][0]


def test_a_job_does_not_pass_for_the_whole_clip(save):
    meta = "<job><size>5</size><start_frame>0</start_frame><stop_frame>4</stop_frame></job>"
    job = save("job.xml", cvat(cvat_track(box(0)), meta=meta))
    assert only(evaluate(save("a.xml", cvat(cvat_track(box(0)))), job))["FN"] == 5


def test_a_prediction_for_another_clip_is_refused(save):
    gold = save("a.xml", cvat(cvat_track(box(0))))
    with pytest.raises(InputError, match="track 1: runs for 11 frames, but the gold's clip has 10"):
        evaluate(gold, save("b.txt", mot(1, [10])))
    with pytest.raises(InputError, match="picture is 64x48 and the gold's 200x100"):
        evaluate(gold, Annotation((), size=(64, 48)))


def test_the_command_shows_every_view_with_switches_pairs_and_protocol(save, capsys):
    paths = [
        str(save("[red]a.txt", mot(1, range(10)))),
        str(save("b.txt", mot(8, range(6)) + mot(9, range(6, 10)))),
    ]
    assert main(paths) == 0
    text = " ".join(capsys.readouterr().out.split())
    assert "gold 1 with predicted 8: agree on 6 of 10 frames" in text
    assert "frame 6: gold 1 passes from predicted 8 to 9" in text
    assert "ALTA 25 [red]a 0.4000 0.6000 0.3000 1.0000" in text
    assert all(word in text for word in ("HOTA", "IDF1", "MOTA", "relaxed ATA", "threshold 0.5"))

    assert main([*paths, "--json", "--horizons", "0,inf", "--threshold", "0.7"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert list(report) == ["protocol", "sequences", "combined"]
    assert report["protocol"]["threshold"] == 0.7
    assert report["combined"]["ALTA"] == pytest.approx({"0": 1, "inf": 0.4})
    assert only(report)["switches"] == [{"frame": 6, "gold": "1", "before": "8", "after": "9"}]


def against(gold, prediction, **options):
    return only(evaluate(FAULTS / gold, FAULTS / prediction, **options))


def test_a_box_of_negative_width_is_a_false_positive():
    found = against("gt_small.txt", "tracker_negative_width.txt")
    assert (found["MOTA"], found["HOTA"]) == pytest.approx((9 / 10, (10 / 11) ** 0.5))
    assert "negative width or height, the first at line 11" in found["notes"][0]


@pytest.mark.parametrize("preprocess", [None, "mot17"])
def test_gold_with_ignored_rows_agrees_with_itself(preprocess):
    found = against("gt_ignore.txt", "gt_ignore.txt", preprocess=preprocess)
    assert (found["MOTA"], found["TP"]) == (1, 10)


def test_flagged_rows_count_against_gold_that_has_none_and_the_report_says_so():
    found = against("gt_small.txt", "gt_ignore.txt")
    assert found["FP"] == 20 and "20 boxes have flag 0, and count" in found["notes"][0]


@pytest.mark.parametrize("order", [1, -1])
def test_cvats_mot_export_of_a_stepped_task_counts_the_frames_shown(order):
    found = against(*("cvat_step5.xml", "cvat_step5_mot.zip")[::order])
    assert (found["MOTA"], found["TP"]) == (1, 4) and "steps of 5" in found["notes"][0]


def test_json_min_scores_as_the_full_export():
    found = against("ls_per_region_full.json", "ls_per_region_min.json", size=(640, 360))
    assert (found["MOTA"], found["predicted_tracks"]) == (1, 1)


@pytest.mark.parametrize(("order", "option"), [(1, "--zero-based"), (-1, "--gold-zero-based")])
def test_frames_from_zero_are_read_with_the_option_that_the_refusal_names(order, option, capsys):
    paths = [str(FAULTS / name) for name in ("gt_small.txt", "tracker_frame0.txt")[::order]]
    with pytest.raises(InputError, match=f"add {option}$"):
        main(paths)
    main([*paths, option, "--json"])
    assert json.loads(capsys.readouterr().out)["combined"]["MOTP"] == 1


STEPPED = f"<task><size>5</size><frame_filter>step=2</frame_filter>{SIZE}</task>"
FLAGGED = mot(1, range(10), rest=",1,1,1") + mot(2, range(4), 50, ",0,7,1")
TWO = mot(1, range(10)) + mot(2, range(8), 50)
TEN_FRAMES = cvat(cvat_track(box(0)))
FILES = {
    "ignored rows": (FLAGGED, TWO, {}),
    "preprocessing": (FLAGGED, TWO, {"preprocess": "mot17"}),
    "a step": (cvat(cvat_track(box(0)), meta=STEPPED), TWO, {}),
    "a note": (TWO, mot(1, [0], rest=",1,1") + mot(1, [1, 2], rest=",1,2"), {}),
    "a last key that holds": (TEN_FRAMES, cvat(cvat_track(box(3)), meta=""), {}),
    "a last frame left out": (
        TEN_FRAMES,
        cvat(cvat_track(box(3), box(4, keyframe=0)), meta=""),
        {},
    ),
    "a length from the caller": (cvat(cvat_track(box(3)), meta=""), TWO, {"frames": 12}),
    "a player's extra frame": (TEN_FRAMES, studio(task(region(item(1), framesCount=11))), {}),
    "a disabled last key": (
        TEN_FRAMES,
        studio(task(region(item(1), item(4, enabled=False), framesCount=None))),
        {},
    ),
}


@pytest.mark.parametrize("case", FILES)
def test_objects_score_as_their_files_do(save, case):
    *contents, options = FILES[case]
    paths = [save(name, content) for name, content in zip("ab", contents, strict=True)]
    objects = [read_annotation(path, size=(200, 100)) for path in paths]
    assert only(evaluate(*objects, **options)) == only(evaluate(*paths, **options))
