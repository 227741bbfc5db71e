"""`grade`, `review` and `report` agree on a folder as `pull` leaves it."""

import shutil

import pytest

from generator import InputError, grade, grade_folder, report, review
from generator.cli import main
from tests.benchmark.tiny_tasks import saved, tiny_task
from tests.support.recorded import LIVE_CVAT, as_csv, events, unpack_bundles


@pytest.fixture
def bundle(tmp_path):
    (tmp_path / "bundles").mkdir()
    found = unpack_bundles(tmp_path / "all")["pole_seq"]
    return found.rename(tmp_path / "bundles" / found.name)


def pulled(bundle, name):
    run = bundle.parents[1] / "results" / "agent"
    run.mkdir(parents=True)
    shutil.copy(LIVE_CVAT / f"{name}.zip", run / f"{bundle.name}.zip")
    shutil.copy(LIVE_CVAT / f"{name}.events.csv", run / f"{bundle.name}.csv")
    return run


@pytest.mark.parametrize(
    ("name", "score"), [("ui-honest", 100), ("cheat-token", 0), ("cheat-import", 0)]
)
def test_the_log_beside_an_export_is_applied_by_every_command(bundle, name, score):
    run = pulled(bundle, f"pole_seq.{name}")
    export = run / f"{bundle.name}.zip"
    scores = [
        grade(bundle, export).score,
        grade_folder(bundle.parent, run).results[0].score,
        report(bundle.parent, run.parent).outcomes[0].score,
    ]
    assert scores == [score] * 3
    for page in (review(bundle.parent, run), review(bundle, export)):
        assert ("not made in the UI" in page.read_text("utf-8")) == (score == 0)


def test_an_idle_annotator_is_rejected_and_an_unknown_one_is_refused(bundle):
    run = pulled(bundle, "pole_seq.ui-honest")
    with pytest.raises(InputError, match="no log has an event by 'anotator'"):
        report(bundle.parent, run.parent, user="anotator")
    with pytest.raises(InputError, match="did you mean 'annotator'"):
        review(bundle.parent, run, user="anotator")
    assert grade_folder(bundle.parent, run, user="anotator").results[0].bad_log
    header = as_csv(events("pole_seq.ui-honest")).partition("\n")[0]
    (run / f"{bundle.name}.csv").write_text(header)
    (result,) = grade_folder(bundle.parent, run).results
    (outcome,) = report(bundle.parent, run.parent).outcomes
    assert (result.score, result.bad_log, outcome.status) == (0, False, "rejected")


def test_columns_say_how_to_read_a_table_in_every_grader(tmp_path):
    bundle = saved(tmp_path / "bundles", "slide", 1, tiny_task(accepts_mot=True), video=False)
    rows = [row.split(",") for row in (bundle / "gold/gt.txt").read_text().split()]
    (export := tmp_path / "slide-1.txt").write_text(
        "".join(f"{id},0,{frame},{','.join(rest[:4])}\n" for frame, id, *rest in rows)
    )
    columns = "id,-,frame,left,top,width,height"
    assert grade(bundle, export, columns=columns).passed
    assert grade_folder(bundle.parent, tmp_path, columns=columns).passed
    assert main(["review", str(bundle), str(export), "--columns", columns]) == 0
