"""Many clips, many trackers, and the report as a table."""

import csv
import io
import json
import pickle

import numpy as np
import pytest
import yaml

from generator import Annotation, InputError, evaluate, generate
from generator.cli.evaluate import main
from generator.metrics.evaluation import compare

BOX = "10,10,20,20,1,1,1"


@pytest.fixture(scope="module")
def clips():
    return {hidden: generate("tiny/occlusion", vars={"hidden": hidden}) for hidden in (1, 9)}


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """Sequences a and b have a box on frames 1 to 4. `half` finds two frames of b and all of a."""
    monkeypatch.chdir(tmp_path)
    lengths = {"gold/a/gt/gt": 4, "gold/b/gt/gt": 4, "runs/half/data/b": 2, "runs/half/data/a": 4}
    for name, length in (lengths | {"runs/all/data/a": 4, "runs/all/data/b": 4}).items():
        (path := tmp_path / f"{name}.txt").parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"{n},1,{BOX}\n" for n in range(1, length + 1)))
    return tmp_path


def test_dicts_of_clips_pair_by_key_and_their_counts_add_up(clips):
    nothing = Annotation.from_rows([], [], [])
    options = {"frames": None, "horizons": np.arange(2), "threshold": np.float32(0.5)}
    report = evaluate(clips, {9: nothing, 1: clips[1].gold}, **options)
    assert [(name, each["FN"]) for name, each in report["sequences"].items()] == [
        ("1", 0),
        ("9", 60),
    ]
    assert report["combined"]["MOTA"] == 0.5
    assert json.loads(json.dumps(report)) == yaml.safe_load(yaml.safe_dump(report)) == report
    assert pickle.loads(pickle.dumps(report)).as_csv() == report.as_csv()
    with pytest.raises(InputError, match="no prediction for 9; give both dicts the same keys"):
        evaluate(clips, {1: nothing})
    with pytest.raises(InputError, match="a dict of sequences, but the prediction is one"):
        evaluate(clips, nothing)


def test_numpy_integers_are_integers(clips):
    clip = clips[1]
    size, frames = np.array(clip.gold.size), np.int32(61)
    report = evaluate(clip, clip, size=size, frames=frames, fps=np.int64(25))
    assert json.dumps(report) == json.dumps(evaluate(clip, clip))


@pytest.mark.parametrize(
    ("columns", "box"),
    [
        ("frame id x1 y1 x2 y2", [16, 32, 48, 64]),
        ("Frame track_id bb_left bb_top bb_width bb_height", [16, 32, 32, 32]),
        ("frame id cx cy w h", [32, 48, 32, 32]),
    ],
)
def test_a_data_frame_is_read_by_its_columns(clips, columns, box):
    pandas = pytest.importorskip("pandas")
    table = pandas.DataFrame([[0, "car", *box]], columns=columns.split()).iloc[:, ::-1]
    assert evaluate(clips[1], table)["combined"]["MOTP"] == 1
    assert evaluate(clips[1], table[:0])["combined"]["FN"] == 60
    with pytest.raises(
        InputError, match="the prediction: rows 0 and 1: id car is on frame 0 twice"
    ):
        evaluate(clips[1], pandas.concat([table] * 2))
    with pytest.raises(InputError, match="frames in arrays count from 0"):
        evaluate(clips[1], table.replace(0, 61))
    with pytest.raises(InputError, match="columns are 0, 1, 2, 3, 4, 5, which give no box"):
        evaluate(clips[1], pandas.DataFrame([[0, 1, *box]]))
    report = evaluate(clips[1], pandas.DataFrame([[0, 1, *box]]), columns=columns.split())
    assert report["combined"]["MOTP"] == 1


def test_a_data_frame_scores_as_the_mot_file_that_it_was_read_from(clips, tmp_path):
    pandas = pytest.importorskip("pandas")
    names = ["FrameId", "Id", "X", "Y", "Width", "Height", "Confidence", "ClassId", "Visibility"]
    for kind in (-1, 1):
        (tmp_path / "tracks.txt").write_text(f"1,7,16,32,32,32,0.9,{kind},-1\n")
        table = pandas.read_csv(tmp_path / "tracks.txt", names=names)
        table["FrameId"] -= 1
        report = evaluate(clips[1], table.set_index(names[:2]))
        assert report == evaluate(clips[1], tmp_path / "tracks.txt")
        assert {label: own["TP"] for label, own in report["combined"]["labels"].items()} == (
            {"box": 1}
        )
    with pytest.raises(InputError, match="the data frame has two columns 'X'"):
        evaluate(clips[1], pandas.concat([table, table["X"]], axis=1))


def test_a_masked_value_is_missing_and_a_message_is_one_line():
    boxes = np.array([[0, 0, 5, 5], [0, 0, 9, 9]])
    with pytest.raises(InputError, match="row 1: a coordinate is NaN"):
        Annotation.from_rows([0, 1], [1, 1], np.ma.masked_equal(boxes, 9))
    with pytest.raises(InputError, match="row 1: ids must be whole numbers or words, not None"):
        Annotation.from_rows([0, 1], np.ma.masked_equal([1, 2], 2), boxes)
    with pytest.raises(InputError, match=r"^boxes must be an array of numbers[^\n]*$"):
        Annotation.from_rows([0, 1], [1, 1], boxes.astype(str))


def test_no_tracker_is_lost_to_another_of_its_name(clips):
    with pytest.raises(InputError, match="two of the dict's keys are written alike"):
        compare(clips[1], {1: clips[1], "1": clips[1]})


@pytest.mark.parametrize(
    "text", ["name\nb\n", "b", '\ufeffMy split\r\nNAME,\r\n\r\n"b",4\r\n', "b empty 000000 000004"]
)
def test_a_seqmap_chooses_the_sequences(folders, text):
    (folders / "runs/half/data/a.txt").unlink()
    (folders / "map.txt").write_bytes(text.encode())
    report = evaluate("gold", "runs/half/data", seqmap="map.txt")
    assert (list(report["sequences"]), report["combined"]["MOTA"]) == (["b"], 0.5)


def test_a_seqmap_must_name_sequences_of_the_gold(folders):
    for text, cause in (
        ("name\nc\n", "the gold has no sequence 'c'"),
        ("name\n", "names no seq"),
        ("é", "line 1: not UTF-8"),
    ):
        (folders / "map.txt").write_text(text, "cp1252")
        with pytest.raises(InputError, match=f"map.txt: {cause}"):
            evaluate("gold", "runs/all/data", seqmap="map.txt")


def test_trackers_stand_side_by_side_on_the_terminal_and_in_files(folders, capsys):
    for _ in range(2):  # its own files do not disturb a second run
        assert (
            main(["gold", "runs/all", "--csv", "out.csv", "runs/half", "--trackeval", "runs"]) == 0
        )
    lines = [line.split()[:2] for line in capsys.readouterr().out.splitlines()]
    mota = lines.index(["MOTA", "MOTP"])
    assert lines[mota + 1 : mota + 3] == [["all", "1.0000"], ["half", "0.7500"]]
    rows = list(csv.DictReader(io.StringIO((folders / "out.csv").read_text())))
    found = {(r["tracker"], r["sequence"]): float(r["MOTA"]) for r in rows if not r["label"]}
    assert [found["half", name] for name in ("a", "b", "COMBINED")] == [1, 0.5, 0.75]
    summary = (folders / "runs/half/pedestrian_summary.txt").read_text().splitlines()
    assert dict(zip(*map(str.split, summary), strict=True))["MOTA"] == "75"
    with pytest.raises(InputError, match="is the file being read"):
        main(["gold/a", "runs/all/data/a.txt", "--csv", "runs/all/data/a.txt"])


def test_the_command_says_why(clips, tmp_path, capsys):
    bundle = clips[9].save(tmp_path / "bundle", video=False)
    assert main([str(bundle), str(bundle / "gold/gt.txt"), "--hidden", "keep"]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "miss on frames 30 to 38: hidden behind the wall for 9 frames (gold box)" in printed
    assert "Cause IDSW FN FP Frag hidden 0 9 0 0" in printed


def test_a_notebook_tells_labels_from_sequences_and_keeps_the_notes():
    rows = [0, 0], [1, 2], [[0, 0, 9, 9], [20, 0, 29, 9]]
    gold, bare = Annotation.from_rows(*rows, labels=["car", "bus"]), Annotation.from_rows(*rows)
    assert "<th>label: bus</th>" in evaluate(gold, gold)._repr_html_()
    assert "<li>mine: sequence: one side has no" in compare(gold, {"mine": bare})._repr_html_()
    cars = Annotation.from_rows(*rows, labels=["car", "car"])
    assert "<li>" not in evaluate(cars, bare)._repr_html_()


def test_names_stay_text_in_tables(clips):
    name = "=<script>"
    report = evaluate({name: clips[1]}, {name: Annotation(())})
    reports = compare(clips[1], {name: clips[1], "idle": Annotation(())})
    for result in (report, reports):
        page = result._repr_html_()
        assert "<th>=&lt;script&gt;</th><td>" in page and "<script" not in page
        assert result.as_csv().splitlines()[1].startswith("'=<script>,")
    with pytest.raises(InputError, match="cannot give its name to a folder"):
        compare(clips[1], {"../up": clips[1]}).write_trackeval("unused")
