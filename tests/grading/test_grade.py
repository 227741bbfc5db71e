"""Exports, folders and stored bundles, through the functions and the commands."""

import csv
import json
import shutil
import zipfile
from dataclasses import replace

import pytest

from generator.base.errors import InputError
from generator.cli import convert as convert_command
from generator.cli import evaluate as evaluate_command
from generator.cli import grade as grade_command
from generator.cli import verify as verify_command
from generator.formats.bundle import checksum
from generator.formats.cvat.writer import cvat_xml
from generator.formats.label_studio.writer import label_studio_json
from generator.formats.mot.writer import mot_text
from generator.grading.bundles import grade
from generator.grading.folders import grade_folder
from generator.grading.verification import verify
from generator.metrics.evaluation import evaluate
from generator.tracks.track import Label, Track
from tests.grading.build import actor, gold_of, keyed, solved, write_bundle
from tests.support.recorded import FAULTS, LIVE_CVAT

GOLD = gold_of(actor("car", 100, [(0, 100, 300), (99, 1090, 300)], occluded=[(40, 59)]))
PRESENT = {"name": "present", "weight": 40, "tracked": {}}
PLAIN = {"difficulty": 2, "checks": [PRESENT, {"name": "fit", "weight": 60, "mean_iou": {}}]}
FLAGGED = {"difficulty": 4, "checks": [PRESENT, {"name": "flag", "weight": 60, "interval": {}}]}
RIGHT = GOLD.annotation(solved(GOLD))
LOOSE = GOLD.annotation((keyed(GOLD, "car", [0, 99], shift=30),))
LOG = LIVE_CVAT / "pole_seq.ui-honest.events.csv"


def export(path, annotation=RIGHT):
    writers = {".xml": cvat_xml, ".json": label_studio_json, ".txt": mot_text}
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(writers[path.suffix](annotation)))
    return path


@pytest.fixture
def bundle(tmp_path):
    return write_bundle(tmp_path / "bundles" / "plain", GOLD, PLAIN, name="plain")


def test_the_json_report(bundle, tmp_path, capsys):
    status = grade_command.main([str(bundle), str(export(tmp_path / "a.xml", LOOSE)), "--json"])
    report = json.loads(capsys.readouterr().out)
    assert (status, report["score"], report["passed"], report["made_in_ui"]) == (1, 40, False, None)
    fit = report["checks"][1]
    assert (fit["name"], fit["weight"], fit["passed"]) == ("fit", 60, False)
    assert (fit["measured"], fit["required"]) == (pytest.approx(70 / 130), "at least 0.6")
    # IoU 0.538 clears 10 of HOTA's 19 thresholds.
    assert report["metrics"] == pytest.approx({"ATA": 1, "HOTA": 10 / 19, "IDF1": 1, "MOTA": 1})


def test_the_text_report_and_a_zip(bundle, tmp_path, capsys):
    with zipfile.ZipFile(tmp_path / "job.zip", "w") as archive:
        archive.writestr("annotations.xml", "".join(cvat_xml(RIGHT)))
    assert grade_command.main([str(bundle), str(tmp_path / "job.zip")]) == 0
    text = capsys.readouterr().out
    assert text.startswith("plain: PASS 100/100") and "made in the UI: not checked" in text


def test_grading_ignores_task_and_refuses_changed_gold(bundle):
    shutil.rmtree(bundle / "task")
    assert grade(bundle, RIGHT).score == 100
    export(bundle / "gold" / "start.xml")
    with pytest.raises(InputError, match=r"start\.xml: missing or changed"):
        grade(bundle, RIGHT)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"size": (640, 360)}, "its picture is 640x360"),
        ({"frames": 120}, "it has 120 frames"),
        ({"tracks": (), "labels": (Label("deer"),)}, "its labels are deer"),
    ],
)
def test_an_export_of_another_clip_is_told_so(bundle, tmp_path, change, cause):
    with pytest.raises(InputError, match=f"a.xml: an export of another clip: {cause}"):
        grade(bundle, export(tmp_path / "a.xml", replace(RIGHT, **change)))


VAN = actor("van", 100, [(0, 100, 600), (99, 1090, 600)], label="van")


@pytest.mark.parametrize("offered", ["car van", "car van deer", "car", "car deer"])
def test_labels_are_foreign_if_one_is_added_and_a_needed_one_is_missing(tmp_path, offered):
    bundle = write_bundle(tmp_path / "b", gold_of(*GOLD.tracks, VAN), {**PLAIN, "actors": ["car"]})
    path = export(tmp_path / "a.xml", replace(RIGHT, labels=tuple(map(Label, offered.split()))))
    if offered == "car deer":
        with pytest.raises(InputError, match="its labels are car, deer, and the bundle's are car"):
            grade(bundle, path)
    else:
        assert grade(bundle, path).score == 100


@pytest.mark.parametrize("kind", [-1, 0, 1, 2, 7])
@pytest.mark.parametrize("others", [(), (VAN,)], ids=["one label", "two labels"])
def test_a_mot_class_means_the_same_to_grade_and_evaluate(tmp_path, others, kind):
    task = {**PLAIN, "accepts_mot": True, "actors": ["car"]}
    bundle = write_bundle(tmp_path / "b", gold_of(*GOLD.tracks, *others), task)
    rows = (f"{frame + 1},1,{50 + 10 * frame},270,100,60,1,{kind},1\n" for frame in range(100))
    (path := tmp_path / "a.txt").write_text("".join(rows))
    is_car = kind == 1 or not others
    verdict, by_label = grade(bundle, path), evaluate(bundle, path)["combined"]["labels"]
    assert (verdict.score, by_label.get("car", {"HOTA": 0})["HOTA"]) == (100 * is_car, is_car)
    named = is_car or kind == 2
    assert named != any("have none of the labels" in note for note in verdict.notes)


def test_a_far_keyframe_is_refused_before_the_frames_up_to_it_are_built(bundle, monkeypatch):
    built, from_keys = [], Track.from_keys
    monkeypatch.setattr(Track, "from_keys", lambda *a: built.append(a[-1]) or from_keys(*a))
    for command in (grade, evaluate):
        with pytest.raises(InputError, match="box on frame 9999998, and the clip ends at 99"):
            command(bundle, FAULTS / "far_keyframe.xml")
    assert max(built, default=0) <= 100


def test_work_that_is_nowhere_near_gets_a_hint(bundle):
    verdict = grade(bundle, GOLD.annotation((keyed(GOLD, "car", [0, 99], shift=150),)))
    assert verdict.score == 0 and "another clip or seed" in verdict.notes[0]


def test_a_format_that_cannot_carry_the_checks_is_told_so(bundle, tmp_path):
    flagged = write_bundle(tmp_path / "flagged", GOLD, FLAGGED)
    with pytest.raises(InputError, match="Label Studio export has no 'occluded' flag"):
        grade(flagged, export(tmp_path / "a.json"))
    with pytest.raises(InputError, match="does not accept a MOT file"):
        grade(bundle, export(tmp_path / "a.txt"))


@pytest.mark.parametrize(("rule", "score"), [("accepts_mot", 100), ("rejects_pasted", 0)])
def test_mot_is_accepted_or_rejected_as_the_task_says(tmp_path, rule, score):
    bundle = write_bundle(tmp_path / "b", GOLD, {**PLAIN, rule: True})
    assert grade(bundle, export(tmp_path / "a.txt")).score == score


@pytest.mark.parametrize(("lead_time", "in_ui"), [(0.1, True), (0, False), (None, False)])
def test_label_studio_needs_a_lead_time(bundle, tmp_path, lead_time, in_ui):
    verdict = grade(bundle, export(tmp_path / "a.json", replace(RIGHT, lead_time=lead_time)))
    assert (verdict.made_in_ui, verdict.score, verdict.passed) == (in_ui, 100 * in_ui, in_ui)


def test_a_user_without_a_log_and_a_scene_without_a_task_are_refused(bundle, tmp_path):
    with pytest.raises(InputError, match="--events"):
        grade(bundle, RIGHT, user="annotator")
    with pytest.raises(InputError, match="nothing to grade"):
        grade(write_bundle(tmp_path / "clip", GOLD, None), RIGHT)


@pytest.fixture
def folders(bundle, tmp_path):
    bundles, exports = bundle.parent, tmp_path / "exports"
    shutil.copytree(bundle, bundles / "plain-7")
    write_bundle(bundles / "=flag", GOLD, FLAGGED, name="[bold]flag")
    write_bundle(bundles / "flag-2", GOLD, FLAGGED, name="[bold]flag")
    write_bundle(bundles / "no_task", GOLD, None)
    export(exports / "plain.xml")
    export(exports / "plain-7.xml", LOOSE)
    (exports / "flag-2.XML").write_text("<annotations><track")
    return bundles, exports


def test_a_task_at_two_difficulties_is_given_neither(folders):
    bundles, exports = folders
    assert grade_folder(bundles, exports).as_dict()["by_task"]["plain"]["difficulty"] == 2
    write_bundle(bundles / "plain-hard", GOLD, FLAGGED, name="plain")
    assert grade_folder(bundles, exports).as_dict()["by_task"]["plain"]["difficulty"] is None


def test_a_folder_is_summed_up_and_bad_exports_score_zero(folders):
    report = grade_folder(*folders).as_dict()
    # The loose boxes have IoU 70/130, which is 0.79 of the way from 0.3 to the 0.6 that is asked.
    assert report["overall"].pop("mean_progress") == pytest.approx((1.4 + 0.6 * 0.795) / 4, 1e-3)
    assert report["overall"] == {"count": 4, "passed": 1, "pass_rate": 0.25, "mean_score": 35}
    assert report["by_task"]["plain"]["mean_score"] == 70
    assert {key: row["pass_rate"] for key, row in report["by_difficulty"].items()} == {
        "2": 0.5,
        "4": 0,
    }
    reasons = [row["reason"] for row in report["results"]]
    assert "no export" in reasons[0] and "not valid XML" in reasons[1]
    assert reasons[2:] == [
        "",
        "fit: mean IoU of car track 1 is 0.538; needs at least 0.6; "
        "car track 1 has IoU 0.54 on frame 0",
    ]


def test_names_stay_text_in_the_table_and_the_csv(folders, tmp_path, capsys):
    assert grade_command.main([*map(str, folders), "--csv", str(tmp_path / "out.csv")]) == 1
    assert "[bold]flag" in capsys.readouterr().out
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    assert [(row["bundle"], row["score"]) for row in rows] == [
        ("'=flag", "0"),
        ("flag-2", "0"),
        ("plain", "100"),
        ("plain-7", "40"),
    ]


def test_names_cannot_drive_the_terminal(tmp_path, capsys):
    name = "a\x1b[2J\x9b\nb"
    bundle = write_bundle(tmp_path / "bundles" / name, GOLD, PLAIN, name=name)
    mislabelled = replace(RIGHT, tracks=(replace(RIGHT.tracks[0], label=name),), lead_time=1)
    path = export(tmp_path / "exports" / f"{name}.json", mislabelled)
    for command, *paths in (
        (grade_command, bundle, path),
        (grade_command, bundle.parent, path.parent),
        (verify_command, bundle),
        (evaluate_command, bundle, path),
        (convert_command, path, tmp_path / "a.txt", "--size=1280x720"),
    ):
        command.main(list(map(str, paths)))
        text = "".join(capsys.readouterr())
        assert r"a\x1b[2J\x9b\nb" in text and text.replace("\n", "").isprintable()


def test_a_folder_of_logs_needs_one_for_each_export(folders):
    bundles, exports = folders
    shutil.copy(LOG, exports / "plain.csv")
    *_, logged, unlogged = grade_folder(bundles, exports, events=exports).results
    assert (logged.score, logged.verdict.made_in_ui) == (100, True)
    assert (unlogged.score, unlogged.reason) == (0, "no log: there is no plain-7.csv")


def test_two_exports_of_one_bundle_are_not_chosen_between(folders):
    export(folders[1] / "plain.json")
    assert "several exports" in grade_folder(*folders).results[2].reason


def test_a_sound_bundle_verifies(bundle, capsys):
    assert verify_command.main([str(bundle)]) == 0
    assert "ok (checksums, certification)" in capsys.readouterr().out


def test_verify_lists_changed_missing_and_foreign_files(bundle):
    export(bundle / "task" / "start.xml")
    export(bundle / "task" / "answer.xml")
    (bundle / "gold" / "events.json").unlink()
    assert verify(bundle).problems == (
        "gold/events.json is missing",
        "task/start.xml has changed",
        "task/answer.xml does not belong",
    )


def test_verify_repeats_certification_rather_than_believing_the_manifest(bundle):
    manifest = json.loads((bundle / "manifest.json").read_text())
    manifest["checksums"]["gold/solution.xml"] = checksum(
        export(bundle / "gold/solution.xml", LOOSE)
    )
    (bundle / "manifest.json").write_text(json.dumps(manifest))
    assert verify(bundle).problems[0].startswith("the solution fails 'fit'")


def test_verify_goes_on_past_a_folder_that_is_no_bundle(bundle, tmp_path, capsys):
    assert verify_command.main([str(tmp_path), str(bundle), "--json"]) == 2
    assert [item["passed"] for item in json.loads(capsys.readouterr().out)] == [False, True]
