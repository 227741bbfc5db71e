"""Each command checks the files of a bundle that it reads, and no others."""

import shutil

import pytest

from generator import InputError, convert, evaluate, grade, read_annotation, review, verify
from generator.formats.bundle import Bundle
from tests.support.command_line import ROOT

STORED = ROOT / "tests/released/format_1/bundle"
ANSWER = STORED / "gold/solution.xml"
GOLD = {"gold/tracks.json", "gold/events.json"}
COMMANDS = {
    "grade": (lambda b: grade(b, ANSWER), {*GOLD, "gold/start.xml"}),
    "evaluate": (lambda b: evaluate(b, ANSWER), GOLD),
    "evaluate on one file": (lambda b: evaluate(b / "gold/gt.txt", ANSWER), {"gold/gt.txt"}),
    "read_annotation": (read_annotation, GOLD),
    "convert": (lambda b: convert(b, b.parent / "a.txt"), GOLD),
    "review": (lambda b: review(b, ANSWER), {*GOLD, "gold/start.xml", "gold/solution.xml"}),
}


@pytest.fixture
def bundle(tmp_path):
    return shutil.copytree(STORED, tmp_path / "bundle")


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_refuses_a_changed_file_only_if_it_reads_it(bundle, name):
    command, needed = COMMANDS[name]
    for file in needed:
        (bundle / file).write_bytes((STORED / file).read_bytes() + b" ")
        with pytest.raises(InputError, match=f"{file}: missing or changed"):
            command(bundle)
        shutil.copy(STORED / file, bundle / file)
    for file in Bundle.open(bundle).checksums.keys() - needed:
        (bundle / file).unlink()
    command(bundle)


def test_the_solution_has_the_actors_names():
    assert [track.id for track in Bundle.open(STORED).solution.tracks] == ["upper", "lower"]


def test_a_checkout_with_windows_line_ends_is_the_same_bundle(bundle):
    for path in bundle.rglob("*.*"):
        if path.suffix not in (".mp4", ".jpg"):
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert (grade(bundle, ANSWER).score, verify(bundle).problems) == (100, ())
    assert Bundle.open(bundle).text("task/start.xml") == (STORED / "task/start.xml").read_text()
    video = bundle / "task/video.mp4"
    video.write_bytes(video.read_bytes().replace(b"\n", b"\r\n"))
    assert verify(bundle).problems == ("task/video.mp4 has changed",)
