"""Files in the shapes that boxmot, FiftyOne, supervision, ultralytics, VOT and VisDrone write."""

import json

import pytest

from generator import InputError, convert, evaluate, read_annotation
from generator.cli.evaluate import main
from tests.support.recorded import FAULTS


@pytest.fixture(autouse=True)
def among_the_files(monkeypatch):
    monkeypatch.chdir(FAULTS.with_name("misreads"))


@pytest.mark.parametrize(
    ("arguments", "boxes"),
    [
        ("id_column.gold.txt id_column.csv", 3),
        ("picture_size.gold.txt picture_size.csv --columns frame,id,-,-,-,x1,y1,x2,y2", 3),
        ("picture_size.csv picture_size.gold.txt --gold-columns frame,id,-,-,-,x1,y1,x2,y2", 3),
        ("no_keyframes.xml no_keyframes.pred.txt", 5),
        ("class_name.gold.xml class_name.csv", 4),
        ("oriented_13.gold.txt oriented_13.txt --columns frame,id,x1,y1,-,-,x2,y2", 3),
        ("ignored_region.gold.txt ignored_region.txt", 3),
        ("seqmap_spaces/seqs seqmap_spaces/seqs --seqmap seqmap_spaces/map.txt", 2),
    ],
)
def test_a_right_answer_scores_one_in_all_and_for_each_label(arguments, boxes, capsys):
    main([*arguments.split(), "--json"])
    total = json.loads(capsys.readouterr().out)["combined"]
    assert (total["TP"], total["MOTP"]) == (boxes, 1)
    assert {each["MOTA"] for each in (total, *total["labels"].values())} == {1}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("picture_size.csv", "line 2: the columns disagree: left is 10, width is 640, right is 50"),
        ("four_corners_single.txt", "four corners of a box.* VOT"),
        ("oriented_13.txt", "it has 13 values.*-columns frame,id,x1,y1,-,-,x2,y2"),
        ("per_frame/labels", "clip_1.txt: .* ultralytics saves a file for each frame"),
        ("other_json.json", "not read; what is read is CVAT .* Label Studio.* MOT"),
    ],
)
def test_what_is_not_read_is_refused_with_its_cause(name, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        evaluate("per_frame/clip.txt", name)
    with pytest.raises(InputError, match=cause):
        evaluate(name, "per_frame/clip.txt")
    with pytest.raises(InputError, match=cause):
        convert(name, tmp_path / "tracks.txt")


def test_a_list_of_columns_may_begin_by_skipping_one(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("clip,1,1,10,20,40,80")
    main(
        ["id_column.gold.txt", str(tmp_path / "a.csv"), "--columns", "-,frame,id,x,y,w,h", "--json"]
    )
    assert json.loads(capsys.readouterr().out)["combined"]["TP"] == 1


def test_a_detections_number_is_no_occluded_flag(tmp_path):
    convert("det_index.txt", tmp_path / "a.xml", size=(640, 360), frames=2)
    written = (tmp_path / "a.xml").read_text()
    assert (written.count("<box"), written.count('occluded="0"')) == (6, 6)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("outside_past_end.xml", {"car": [40, 50, 60]}),
        ("long_text.csv", {"man in a long red coat": [10], "car": [200]}),
    ],
)
def test_every_box_is_read(name, expected):
    assert {t.label: t.boxes[:, 0].tolist() for t in read_annotation(name).tracks} == expected
