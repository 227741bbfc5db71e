import json

import pytest

from generator.base.errors import InputError, OutputError
from generator.cli.convert import main
from generator.formats.conversion import convert
from generator.formats.sources import read_annotation
from tests.formats.exports import box, cvat, cvat_track, item, region, studio, task


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rich = box(8, children='<attribute name="moving">true</attribute>', rotation=90, occluded=1)
    (tmp_path / "rich.xml").write_bytes(cvat(cvat_track(rich, label="bus")))
    (tmp_path / "open.xml").write_bytes(cvat(cvat_track(box(3)), meta=""))
    (tmp_path / "a.json").write_bytes(studio(task(region(item(9, 50)))))
    (tmp_path / "a.txt").write_text("1,4,0,0,5,5,1,3,1\n2,4,0,0,5,5,0,3,1\n")
    return tmp_path


def test_the_command_writes_the_file_and_warns_on_stderr(folder, capsys):
    assert main(["a.json", "new/b.TXT", "--size", "200x100"]) == 0
    rows = "9,1,100.0,0.0,10.0,10.0,1,1,1.0\n10,1,100.0,0.0,10.0,10.0,1,1,1.0\n"
    assert (folder / "new" / "b.TXT").read_text() == rows
    assert "warning: MOT holds no keyframes" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("target", "lost"),
    [
        ("b.txt", ["rotation", "keyframes", "occluded", "attributes", "1 car, 2 bus"]),
        ("b.json", ["occluded", "attributes"]),
        ("b.xml", []),
    ],
)
def test_each_loss_gets_one_warning(target, lost):
    for word, warning in zip(lost, convert("rich.xml", target, fps=30), strict=True):
        assert word in warning
    assert read_annotation(target, size=(200, 100)).tracks[0].frames.tolist() == [8, 9]


def test_ignored_rows_are_left_out_and_class_numbers_kept(folder):
    assert convert("a.txt", "b.txt") == ["boxes with flag 0, which means ignore, were left out (1)"]
    assert (folder / "b.txt").read_text() == "1,1,0.0,0.0,5.0,5.0,1,3,1.0\n"


def test_a_track_is_closed_once_the_clips_length_is_known():
    convert("a.txt", "b.xml", frames=50)
    found = read_annotation("b.xml")
    assert (found.frames, found.tracks[0].frames.tolist()) == (50, [0])


def test_label_studio_gets_the_given_rate_and_no_box_past_the_last(folder):
    convert("a.txt", "b.json", size=(200, 100), fps=10)
    (result,) = json.loads((folder / "b.json").read_text())[0]["annotations"][0]["result"]
    assert [(key["time"], key["enabled"]) for key in result["value"]["sequence"]] == [(0.1, False)]


def test_label_studios_own_rate_is_kept(folder):
    (folder / "a.json").write_bytes(studio(task(region(item(9, fps=50), duration=0.2))))
    convert("a.json", "b.json", size=(200, 100))
    assert read_annotation("b.json", size=(200, 100)).fps == 50


@pytest.mark.parametrize(
    ("source", "target", "options", "message"),
    [
        ("a.txt", "a.json", {}, "--size 640x360"),
        ("rich.xml", "a.json", {}, "rich.xml: does not state the frame rate.* --fps"),
        ("a.txt", "rich.xml", {}, "a.txt: does not state the clip's length.* --frames"),
        ("open.xml", "a.txt", {}, "track 0: its last box holds to the end.* --frames"),
        ("a.txt", "b.csv", {}, "must end in .xml for CVAT"),
        ("a.txt", "./a.txt", {}, "the file being read"),
        ("a.txt", "rich.xml", {"frames": 1}, "has boxes on 2 frames"),
        ("rich.xml", "a.txt", {"size": (64, 48)}, "nothing is rescaled"),
        ("rich.xml", "a.txt/b.txt", {}, "cannot be written"),
    ],
)
def test_a_refusal_changes_nothing(folder, source, target, options, message):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises((InputError, OutputError), match=message):
        convert(source, target, **options)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
