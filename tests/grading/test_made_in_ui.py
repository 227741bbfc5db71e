"""The rule on a live CVAT's logs, as they are and rearranged."""

import csv
import random
from datetime import datetime, timedelta

import pytest

from generator.formats.cvat.event_log import EventLogError, read_event_log
from generator.grading.made_in_ui import NoEventsError, examine
from tests.support.recorded import FAULTS, as_csv, events

HONEST = events("exit_seq.ui-honest")
"""Task 29, job 36. Its start has a track, so the set-up logs saved work too."""
IMPORTED, TOKEN = events("pole_seq.cheat-import"), events("pole_seq.cheat-token")
ACTION = events("pole_seq.ui-run-action")
ANNOTATOR = {"user_id": "2", "user_name": "annotator"}
OPERATOR = {"user_id": "1", "user_name": "operator"}


@pytest.fixture
def evidence(tmp_path):
    def run(log, user="annotator", job=None):
        content = as_csv(log) if isinstance(log, list) else log
        path = tmp_path / "log.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return examine(read_event_log(path), user, job)

    return run


def changed(rows, only="", **values):
    return [row | values if row["scope"].endswith(only) else row for row in rows]


def replaced(rows, old, new):
    return [row | {"payload": row["payload"].replace(old, new)} for row in rows]


def without(rows, *scopes):
    return [row for row in rows if not row["scope"].endswith(scopes)]


def first(rows, scope):
    return next(row for row in rows if row["scope"] == scope)


def imported_at(clock):
    """The annotator's import, moved to the honest log's task. The job opens at 04:44:17."""
    where = {"task_id": "29", "job_id": "", "timestamp": f"2026-12-26 {clock}+00:00"}
    return first(reversed(IMPORTED), "import:dataset") | where


ALONE = changed(HONEST, **ANNOTATOR)
ALONE_AND_LATE = [*without(ALONE, "import:dataset", "create:tracks"), imported_at("04:46:00")]
NO_EDITS = without(HONEST, ":object")

ALLOWED = {
    "set up by an operator": HONEST,
    "set up with a token": changed(HONEST, "create:tracks", access_token_id="4"),
    "set up by the annotator": ALONE,
    "set up by the annotator, with a token": changed(ALONE, "create:tracks", access_token_id="4"),
    "the job's events alone": [row for row in HONEST if row["job_id"]],
    "the job's events alone, set up by the annotator": [row for row in ALONE if row["job_id"]],
    "the annotator's events alone": [row for row in HONEST if row["user_id"] == "2"],
    "exported with a token": changed(HONEST, "export:dataset", **ANNOTATOR, access_token_id="4"),
    "propagated": ACTION,
    "filtered": replaced(ACTION, "Propagate shapes", "Remove filtered shapes"),
    "a long payload": changed(HONEST, "change:frame", payload="x" * 140_000),
}
REJECTED = {
    "imported annotations (log.csv, line 27)": IMPORTED,
    "with an API token": TOKEN,
    "through the API, with 'python-requests": changed(TOKEN, access_token_id=""),
    "had the server write": without(IMPORTED, "import:dataset"),
    "ran 'TrackerMIL'": replaced(ACTION, "Propagate shapes", "TrackerMIL"),
    "ran 'SAM2'": replaced(ACTION, "Propagate shapes", "SAM2"),
    "called an AI tool": changed(ACTION, "annotations_action", scope="call:function"),
    "no editing in the UI by 'annotator'": without(NO_EDITS, "save:job"),
}
DISGUISED = {
    "imported into the task before opening the job": [*HONEST, imported_at("04:42:00")],
    "imported again after setting up": [*ALONE, imported_at("04:42:00")],
    "set up, and imported only after editing": ALONE_AND_LATE,
    "set up, then used a token": changed(TOKEN, **ANNOTATOR),
    "renamed before importing": IMPORTED[:-4] + changed(IMPORTED[-4:], user_name="x"),
    "a token that claims to be a browser": replaced(TOKEN, "python-requests", "Mozilla"),
    "a token on shapes": changed(ACTION, "create:shapes", access_token_id="4"),
    "edits sent with a token": changed(HONEST, (":object", "save:job"), access_token_id="4"),
    "edits by someone else": changed(HONEST, (":object", "save:job"), **OPERATOR),
    "imported into the task's other job": IMPORTED[:-4] + changed(IMPORTED[-4:], job_id="99"),
}
ORDERS = {
    "as exported": lambda rows: rows,
    "newest first": lambda rows: rows[::-1],
    "shuffled": lambda rows: random.Random(1).sample(rows, len(rows)),
}


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("way", ALLOWED)
def test_honest_work_is_allowed(evidence, way, order):
    assert evidence(ORDERS[order](ALLOWED[way])).violation is None


@pytest.mark.parametrize("cause", REJECTED)
def test_a_violation_is_named(evidence, cause):
    assert cause in evidence(REJECTED[cause]).violation


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("way", DISGUISED)
def test_a_disguise_does_not_help(evidence, way, order):
    assert evidence(ORDERS[order](DISGUISED[way])).violation


def test_redrawing_and_setting_flags_log_nothing_but_saving_them_counts(evidence):
    assert evidence(NO_EDITS).violation is None
    assert evidence(without(NO_EDITS, "save:job")).violation
    sent = changed(NO_EDITS, "update:tracks", access_token_id="4")
    assert "token" in evidence(sent).violation


def test_another_users_import_is_no_violation_but_is_noted(evidence):
    violation, (note,) = evidence(IMPORTED[:-4] + changed(IMPORTED[-4:], **OPERATOR))
    assert violation is None and "'operator' also wrote annotations" in note


def test_a_log_of_several_jobs_or_users_needs_a_choice(evidence):
    both = HONEST + TOKEN
    assert evidence(both, 2, "36").violation is None
    assert "token" in evidence(both, None, 50).violation
    with pytest.raises(EventLogError, match=r"several jobs \(36, 50\); choose with --job"):
        evidence(both)
    with pytest.raises(EventLogError, match=r"users \(annotator, operator\); choose with --user"):
        evidence(changed(HONEST, "drag:object", **OPERATOR), None)


def test_a_user_who_is_not_in_the_log_is_bad_input(evidence):
    with pytest.raises(NoEventsError, match="no event by 'anotator'; did you mean 'annotator'"):
        evidence(HONEST, "anotator")


def headed(rows):
    return [{key.replace("_", " ").title(): value for key, value in row.items()} for row in rows]


SAVED = {
    "windows": lambda rows: "\ufeff" + as_csv(rows, lineterminator="\r\n"),
    "powershell": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL).encode("utf-16"),
    "semicolons": lambda rows: as_csv(rows, delimiter=";"),
    "tabs": lambda rows: as_csv(rows, delimiter="\t"),
    "title and empty rows": lambda rows: "Events\n\n" + as_csv(rows).replace("\n", "\n,,,\n"),
    "headings in words": lambda rows: as_csv(headed(rows)),
    "ids with a point": lambda rows: changed(rows, user_id="2.0", user_name="annotator"),
    "joined": lambda rows: as_csv(rows[:9]) + as_csv([dict(reversed(r.items())) for r in rows[9:]]),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_log_reads_the_same_however_it_was_saved(evidence, way):
    assert evidence(SAVED[way](HONEST)).violation is None
    assert "API token" in evidence(SAVED[way](TOKEN)).violation


def redated(rows, spelling, later=timedelta()):
    times = (datetime.fromisoformat(row["timestamp"]) + later for row in rows)
    return [
        row | {"timestamp": f"{time:{spelling}}"} for row, time in zip(rows, times, strict=True)
    ]


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(
    "spelling", ["%m/%d/%Y %H:%M", "%d.%m.%y %H:%M:%S", "%m/%d/%Y %I:%M %p", "%Y-%m-%d %H:%M"]
)
def test_dates_that_a_spreadsheet_rewrote_give_the_same_verdict(evidence, spelling, order):
    # The set-up now falls before one o'clock, and the work after it.
    later = timedelta(hours=8, minutes=18)
    assert evidence(ORDERS[order](redated(ALONE, spelling, later))).violation is None
    assert evidence(ORDERS[order](redated(ALONE_AND_LATE, spelling, later))).violation


@pytest.mark.parametrize("spelling", ["%M:%S.0", "%m/%d/%Y", "########", "%m/%d/%Y %H:00"])
def test_dates_that_lost_the_order_are_refused_only_where_it_matters(evidence, spelling):
    assert evidence(redated(HONEST, spelling)).violation is None
    assert evidence(redated(IMPORTED, spelling)).violation
    with pytest.raises(EventLogError, match="the dates have been rewritten"):
        evidence(redated(ALONE, spelling))


def test_a_day_that_may_be_a_month_is_not_guessed(evidence):
    rows = changed(ALONE, timestamp="3/5/2026 10:00")
    with pytest.raises(EventLogError, match="rewritten, as '5/3/2026 10:00'"):
        evidence(changed(rows, "import:dataset", timestamp="5/3/2026 10:00"))


def test_hours_of_one_digit_are_not_sorted_as_text(evidence):
    assert evidence((FAULTS / "events_excel_honest.csv").read_bytes()).violation is None
    assert "imported" in evidence((FAULTS / "events_excel_cheat.csv").read_bytes()).violation


BROKEN = {
    "not CVAT's event log": "frame,id\n1,2\n",
    "not UTF-8 or UTF-16": random.Random(1).randbytes(500),
    "line 28: not valid CSV": as_csv(TOKEN[:-1])[:-20],
    "line 30: cut short": as_csv(TOKEN) + "import:dataset,,",
    "line 27: not UTF-8": as_csv(TOKEN).replace("delete:", "d\xe9lete:").encode("cp1252"),
    "line 27: has 19 values": as_csv(TOKEN).replace("delete:tracks,", "delete:tracks,,"),
    "holds no events": as_csv(TOKEN).partition("\n")[0],
    "does not name the action": changed(ACTION, payload=""),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_log_is_refused_rather_than_believed(evidence, cause):
    with pytest.raises(EventLogError, match=cause):
        evidence(BROKEN[cause])
