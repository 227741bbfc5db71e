import pytest

from generator.base.errors import InputError
from generator.grading.event_log import ui_violation

HEADER = "scope,source,timestamp,task_id,job_id,user_id,user_name,payload,access_token_id"
IDS = {"admin": 1, "agent": 2, "other": 3}


def row(scope, user="agent", job=5, task=4, token="", payload='"{""a"": 1, ""b"": 2}"'):
    return f"{scope},server,2026-01-05 10:00:00,{task},{job},{IDS[user]},{user},{payload},{token}"


SET_UP = [row("create:task", "admin", ""), row("import:dataset", "admin", "")]
DRAG = row("drag:object")


@pytest.fixture
def violation(tmp_path):
    def run(rows, user="agent", job=5, saved=lambda text: text):
        path = tmp_path / "log.csv"
        path.write_bytes(saved("\n".join([HEADER, *rows]) + "\n").encode())
        return ui_violation(path, user, job)

    return run


@pytest.mark.parametrize(
    "rows",
    [
        [*SET_UP, DRAG],
        [row("merge:objects")],
        [row("create:task", job=""), row("import:dataset", job=""), DRAG],
        [DRAG, row("import:dataset", "other"), row("call:function", job=6, task=9)],
        [DRAG, row("update:annotations", payload="x" * 200_000)],
        [DRAG, row("export:dataset", token=8)],
    ],
)
def test_editing_with_nothing_forbidden_by_that_user_in_that_job_is_fine(violation, rows):
    assert violation(rows) is None


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([*SET_UP, row("load:job")], "no editing in the UI by 'agent' in job 5"),
        ([row("drag:object", job=6)], "no editing"),
        ([row("drag:object", "other"), row("update:annotations")], "no editing"),
        (SET_UP, "no event by 'agent'"),
        ([row("import:dataset"), DRAG], "imported annotations (log.csv, line 2)"),
        ([*SET_UP, row("import:dataset", job=""), DRAG], "imported annotations"),
        ([DRAG, row("import:dataset", job="")], "imported annotations"),
        ([row("call:function", job=""), DRAG], "called an AI tool"),
        ([DRAG, row("update:annotations", token=8)], "API token"),
        ([DRAG, row("update:annotations", job="", token=8)], "API token"),
    ],
)
def test_violations(violation, rows, cause):
    assert cause in violation(rows)


def test_the_user_and_job_are_inferred_only_when_there_is_one_of_each(violation):
    assert violation([*SET_UP, DRAG], None, None) is None
    assert violation([*SET_UP, DRAG], 2, "5") is None
    with pytest.raises(InputError, match=r"several users \(agent, other\); choose with --user"):
        violation([DRAG, row("drag:object", "other")], None)
    with pytest.raises(InputError, match="choose with --job"):
        violation([DRAG, row("drag:object", job=6)], job=None)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(",", ";"),
        lambda text: text.replace(",", "\t"),
        lambda text: "Events of job 5\n\n" + text.replace("\n", "\n,,,\n"),
        lambda text: text.replace(HEADER, HEADER.replace("_", " ").title()),
        lambda text: text.replace(",5,", ",5.0,"),
    ],
)
def test_a_log_that_a_spreadsheet_saved_reads_the_same(violation, saved):
    assert violation([*SET_UP, DRAG], saved=saved) is None
    assert "AI tool" in violation([DRAG, row("call:function")], saved=saved)


def test_the_order_of_events_comes_from_their_times(violation):
    later = DRAG.replace("10:00:00", "10:05:00")
    assert violation([later, row("import:dataset", job="")]) is None
    assert "imported" in violation([row("import:dataset", job="").replace("10:00", "10:09"), later])


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (lambda text: text.replace("scope", "kind"), "not CVAT's event log"),
        (lambda text: text[:-10], "line 2: not valid CSV"),
        (lambda text: text + "import:dataset,server", "line 3: cut short"),
    ],
)
def test_a_broken_log_is_refused_rather_than_believed(violation, saved, cause):
    with pytest.raises(InputError, match=cause):
        violation([DRAG], saved=saved)
