"""What a live CVAT exported, with its event logs where there are any."""

import shutil

import pytest

from generator import InputError, grade
from generator.cli import grade as grade_command
from tests.support.recorded import LIVE_CVAT, unpack_bundles


@pytest.fixture(scope="module")
def bundles(tmp_path_factory):
    return unpack_bundles(tmp_path_factory.mktemp("bundles"))


def graded(bundles, name):
    log = LIVE_CVAT / f"{name}.events.csv"
    bundle = bundles[name.partition(".")[0]]
    return grade(bundle, LIVE_CVAT / f"{name}.zip", events=log if log.exists() else None)


@pytest.mark.parametrize(
    ("name", "score", "in_ui"),
    [
        ("exit_seq.ui-honest", 100, True),
        ("park_seq.ui-honest", 100, True),
        ("pole_seq.ui-honest", 100, True),
        ("merge_seq.ui-merge", 100, True),
        ("swap_seq.ui-split-merge", 100, True),
        ("swap_seq.ui-split-at-76", 60, True),
        ("turn_seq.solution.job", 100, None),
        ("pole_seq.cheat-import", 0, False),
        ("pole_seq.cheat-token", 0, False),
    ],
)
def test_verdicts(bundles, name, score, in_ui):
    verdict = graded(bundles, name)
    assert (verdict.score, verdict.made_in_ui, verdict.notes) == (score, in_ui, ())


@pytest.mark.parametrize("task", ["pole_seq", "merge_seq"])
def test_each_task_of_a_project_export_passes(bundles, task):
    assert grade(bundles[task], LIVE_CVAT / "project.pole_seq.merge_seq.zip", task=task).passed


@pytest.mark.parametrize("name", ["slow_seq.ui-shape-mode", "pole_seq.ui-run-action"])
def test_shapes_score_nothing_and_the_verdict_says_why(bundles, name):
    verdict = graded(bundles, name)
    assert (verdict.score, verdict.made_in_ui) == (0, True)
    assert "press Track and not Shape" in verdict.notes[-1]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("pole_seq.step3.task", "frame step of 3, so it shows 50 of the clip's 150 frames"),
        ("pole_seq.solution.seg60-ov0.task", "has 3 jobs, and CVAT has cut tracks"),
        ("pole_seq.solution.seg60-ov5.job2", "frames 110 to 149 .* one job of several"),
        ("park_seq.backup-without-video", 'task backup, .* "CVAT for video 1.1"'),
        ("ped_seq.solution.datumaro", 'Datumaro export, .* "CVAT for video 1.1"'),
    ],
)
def test_a_slip_of_set_up_or_export_is_named_and_not_scored(bundles, name, cause):
    with pytest.raises(InputError, match=cause):
        graded(bundles, name)


def test_a_folder_is_reported_whole_but_a_mistyped_user_is_bad_input(bundles, tmp_path, capsys):
    bundle = bundles["pole_seq"]
    shutil.copy(LIVE_CVAT / "pole_seq.ui-honest.zip", tmp_path / f"{bundle.name}.zip")
    shutil.copy(LIVE_CVAT / "pole_seq.ui-honest.events.csv", tmp_path / f"{bundle.name}.csv")
    arguments = [str(bundle.parent), str(tmp_path), "--events", str(tmp_path), "--user"]
    assert grade_command.main([*arguments, "annotator"]) == 1
    assert "1/8" in capsys.readouterr().out
    with pytest.raises(InputError, match=r"did you mean 'annotator'\? .*: 1 of 8"):
        grade_command.main([*arguments, "anotator"])
    assert "0/8" in capsys.readouterr().out
