"""A scene and a bundle with what version 1.1.0 added. They are never regenerated or edited."""

from pathlib import Path

from generator import Annotation, evaluate, generate, grade, read_annotation, verify

STORED = Path(__file__).with_name("version_1.1.0")
BUNDLE = STORED / "bundle"
SHOWN = [f for f in range(41) if not 20 <= f <= 26]
BOXES = [[10 + 3 * f, 30, 30 + 3 * f, 50] for f in SHOWN]


def test_the_scene_gives_its_arithmetic_answer():
    clip = generate(STORED / "scene.yaml", level="hard")
    crate = clip.gold["crate"]
    assert crate.boxes[~crate.outside].tolist() == BOXES
    assert list(crate.attributes["state"]) == ["closed"] * 8 + ["open"] * 33
    assert "to within 1 frame. When you draw" in clip.scene.instruction


def test_the_bundle_verifies_and_reads_whole():
    assert verify(BUNDLE).problems == ()
    (crate,) = read_annotation(BUNDLE).tracks
    assert (crate.frames.tolist(), crate.boxes.tolist()) == (SHOWN, BOXES)


def test_the_bundle_gives_the_same_verdicts(tmp_path):
    solution = BUNDLE / "gold/solution.xml"
    (tmp_path / "shut.xml").write_text(solution.read_text().replace(">open<", ">closed<"))
    assert [grade(BUNDLE, file).score for file in (solution, tmp_path / "shut.xml")] == [100, 70]


def test_the_bundle_still_says_why():
    forgetful = Annotation.from_rows(SHOWN, [1 + (f > 26) for f in SHOWN], BOXES)
    (sequence,) = evaluate(BUNDLE, forgetful)["sequences"].values()
    (error,) = sequence["errors"]
    assert error["text"] == "switch at frame 27: hidden behind the wall for 7 frames"
