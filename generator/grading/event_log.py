"""The "made in the UI" rule, applied to the CSV log of events that CVAT exports."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from generator.base.errors import InputError, suggest

MAX_BYTES = 500_000_000
MAX_TITLE_LINES = 20

EDITS = {"draw:object", "drag:object", "resize:object", "merge:objects", "split:objects"}
FORBIDDEN = {"import:dataset": "imported annotations", "call:function": "called an AI tool"}
_NEEDED = ("scope", "job_id", "user_name")
_NOTHING = ("", "none", "null", "\\n")


class Entry(NamedTuple):
    line: int
    scope: str
    task: str
    job: str
    user_id: str
    user: str
    token: str
    """The API token that made the request, in versions of CVAT that log it."""
    time: str

    @property
    def when(self) -> tuple[str, int]:
        return self.time, self.line


def ui_violation(path: Path, user: str | int | None, job: str | int | None) -> str | None:
    """Why this user's work on this job was not made in the UI; None if it was.

    Either may be left out if the log shows editing by only one user, or in only one job.
    """
    entries = read_event_log(path)
    edits = [entry for entry in entries if entry.scope in EDITS]
    if job is not None:
        job = _id(str(job))
        edits = [entry for entry in edits if entry.job == job]
    if user is not None:
        # A name is looked for first, so that the user named 7 is not taken for user number 7.
        names = {entry.user for entry in entries}
        wanted = str(user)
        numbered = (entry.user for entry in entries if entry.user_id == wanted)
        user = wanted if wanted in names else next(numbered, wanted)
        if user not in names:
            return f"the log has no event by '{user}'; {suggest(user, names - {''})}"
        edits = [entry for entry in edits if entry.user == user]
    if not edits:
        by = "" if user is None else f" by '{user}'"
        return f"the log shows no editing in the UI{by}" + (f" in job {job}" if job else "")
    user = _only(path, "user", {entry.user for entry in edits})
    job = _only(path, "job", {entry.job for entry in edits})

    task = next((entry.task for entry in entries if entry.job == job and entry.task), None)
    of_task = [entry for entry in entries if entry.task == task and not entry.job]
    # Whoever sets a task up imports its start, so that is no fault until the editing begins.
    setters = {e.user for e in of_task if e.scope in ("create:task", "import:dataset")}
    begun = min(entry.when for entry in edits)
    suspects = [entry for entry in entries if entry.job == job]
    suspects += [
        entry
        for entry in of_task
        if setters - {user} or entry.when > begun or entry.scope == "call:function"
    ]
    for entry in sorted(entry for entry in suspects if entry.user == user):
        if entry.scope in FORBIDDEN:
            return f"'{user}' {FORBIDDEN[entry.scope]} ({path.name}, line {entry.line})"
        if entry.token and entry.scope.endswith(":annotations"):
            return f"'{user}' wrote annotations with an API token ({path.name}, line {entry.line})"
    return None


def read_event_log(path: Path) -> list[Entry]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: larger than {MAX_BYTES:,} bytes; export one job's events")
        # Payloads may hold anything; the columns that matter here are plain.
        text = path.read_bytes().decode("utf-8-sig", "replace")
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    lines = io.StringIO(text, newline=None)
    for number, line in enumerate(islice(lines, MAX_TITLE_LINES), 1):
        for separator in ",;\t|":
            cells = line.lower().split(separator)
            header = [re.sub(r"[ -]", "_", cell.strip().strip("\"'").strip()) for cell in cells]
            if all(name in header for name in _NEEDED):
                return list(_entries(path, lines, separator, header, number))
    raise InputError(
        f"{path}: not CVAT's event log, which is UTF-8 CSV with the columns {', '.join(_NEEDED)}"
    )


def _entries(
    path: Path, lines: Iterable[str], separator: str, header: list[str], skipped: int
) -> Iterator[Entry]:
    # The payload of one saved track can be far longer than the module's usual limit.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    reach = max(header.index(name) for name in _NEEDED)
    try:
        for cells in reader:
            line = skipped + reader.line_num
            row = dict(zip(header, (cell.strip() for cell in cells), strict=False))
            if ":" not in row.get("scope", "") or row["scope"].startswith("#"):
                continue
            if len(cells) <= reach:
                raise InputError(f"{path}: line {line}: cut short; export the events again")
            task, job, user_id, token = (
                _id(row.get(name, ""))
                for name in ("task_id", "job_id", "user_id", "access_token_id")
            )
            # CVAT's times sort as text. Where a spreadsheet has respelled them, lines decide.
            time = row.get("timestamp", "").replace("T", " ")
            time = time if re.match(r"\d{4}-\d\d-\d\d \d\d:", time) else ""
            scope = row["scope"].lower()
            yield Entry(line, scope, task, job, user_id, row["user_name"], token, time)
    except csv.Error as error:
        line = skipped + reader.line_num
        raise InputError(f"{path}: line {line}: not valid CSV ({error})") from None


def _id(text: str) -> str:
    """A spreadsheet or a data frame writes 12 as 12.0 in a column that has blanks."""
    return "" if text.lower() in _NOTHING else re.sub(r"[.,]0+$", "", text)


def _only(path: Path, what: str, found: set[str]) -> str:
    if len(found) > 1:
        listed = ", ".join(sorted(found)[:20])
        raise InputError(f"{path}: has editing of several {what}s ({listed}); choose with --{what}")
    return next(iter(found))
