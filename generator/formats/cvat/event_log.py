"""Read the CSV log of events that CVAT exports, also after a spreadsheet has saved it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from itertools import islice, product
from pathlib import Path
from typing import Any

import orjson

from generator.base.errors import InputError
from generator.base.files import read_at_most
from generator.base.text import decoded

MAX_BYTES = 500_000_000
MAX_TITLE_LINES = 20

_NEEDED = ("scope", "job_id", "user_name")
_NOTHING = ("", "none", "null", "nan", "\\n")
_CLOCKS = ("%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M %p", "%I:%M:%S %p")
_DATE_ORDERS = (("%m/%d/%Y", "%m/%d/%y", "%Y/%m/%d"), ("%d/%m/%Y", "%d/%m/%y", "%Y/%m/%d"))


class EventLogError(InputError):
    """The log cannot be used, which says nothing about the annotator's work."""


@dataclass(frozen=True, eq=False)
class Entry:
    """One event. Whatever the log leaves out is empty."""

    line: int
    scope: str
    task: str
    job: str
    user_id: str
    user: str
    token: str
    """The personal token that made the request."""
    time: str
    payload: str

    @cached_property
    def details(self) -> dict[str, Any]:
        with suppress(ValueError):
            if isinstance(details := orjson.loads(self.payload), dict):
                return details
        return {}

    @property
    def request(self) -> str:
        """The id that the events of one request to the server share."""
        return str(self._request.get("id") or "")

    @property
    def sender(self) -> str | None:
        """The request's user agent. It is empty for the server's workers, and None if unknown."""
        if "user_agent" not in self._request:
            return None
        return str(self._request["user_agent"] or "")

    @property
    def _request(self) -> dict[str, Any]:
        request = self.details.get("request")
        return request if isinstance(request, dict) else {}


@dataclass(frozen=True, eq=False)
class EventLog:
    path: Path
    entries: tuple[Entry, ...]

    def error(self, cause: str) -> EventLogError:
        return EventLogError(f"{self.path}: {cause}")

    def comes_first(self, entry: Entry, others: Iterable[Entry]) -> bool:
        """Whether it is earlier than all the others. Rewritten dates must leave no doubt."""
        involved = [entry, *others]
        if not any(each.time for each in self.entries):
            return entry.line == min(each.line for each in involved)
        with suppress(ValueError):
            return entry is min(involved, key=lambda each: (_as_written(each.time), each.line))
        answers = set()
        for dates in _DATE_ORDERS:
            with suppress(ValueError):
                own, *rest = (_as_rewritten(each.time, dates) for each in involved)
                answers |= {all(own < time for time in rest), all(own <= time for time in rest)}
        if len(answers) != 1:
            raise self.error(
                f"line {entry.line}: the dates have been rewritten, as '{entry.time:.40}', and no "
                "longer show the order of the events; use the log as CVAT exported it"
            )
        return answers.pop()


def read_event_log(path: Path) -> EventLog:
    try:
        text = decoded(read_at_most(path, MAX_BYTES, "an event log"), path)
    except InputError as error:
        raise EventLogError(str(error)) from None
    lines = io.StringIO(text, newline=None)
    for number, line in enumerate(islice(lines, MAX_TITLE_LINES), 1):
        for separator in ",;\t|":
            if header := _header(line.split(separator)):
                return EventLog(path, tuple(_entries(path, lines, separator, header, number)))
    raise EventLogError(
        f"{path}: not CVAT's event log, which is UTF-8 CSV with the columns {', '.join(_NEEDED)}"
    )


def whole_id(text: str) -> str:
    """A spreadsheet or a data frame writes 12 as 12.0 in a column that has blanks."""
    return "" if text.lower() in _NOTHING else re.sub(r"[.,]0+$", "", text)


def _header(cells: list[str]) -> list[str] | None:
    names = [re.sub(r"[ -]", "_", cell.lower().strip("\ufeff\"' \t\n")) for cell in cells]
    return names if all(name in names for name in _NEEDED) else None


def _entries(
    path: Path, lines: Iterable[str], separator: str, header: list[str], skipped: int
) -> Iterator[Entry]:
    # The payload of one saved track can be far longer than the module's usual limit.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            line = skipped + reader.line_num
            row = dict(zip(header, (cell.strip() for cell in cells), strict=False))
            if "\0" in "".join(row.get(name, "") for name in _NEEDED):
                raise ValueError("not text; export the events again, or save them as UTF-8")
            if not re.fullmatch(r"\w+:\w+", row.get("scope", "")):
                header = _header(cells) or header  # logs may have been joined, titles and all
                continue
            if not all(name in row for name in _NEEDED):
                raise ValueError("cut short; export the events again")
            if any(cell.strip() for cell in cells[len(header) :]):
                raise ValueError(f"has {len(cells)} values under {len(header)} headings")
            yield _entry(line, row)
    except (csv.Error, ValueError) as error:
        cause = f"not valid CSV ({error})" if isinstance(error, csv.Error) else error
        raise EventLogError(f"{path}: line {skipped + reader.line_num}: {cause}") from None


def _entry(line: int, row: dict[str, str]) -> Entry:
    task, job, user_id, token = (
        whole_id(row.get(name, "")) for name in ("task_id", "job_id", "user_id", "access_token_id")
    )
    time, payload = row.get("timestamp", ""), row.get("payload", "")
    scope = row["scope"].lower()
    return Entry(line, scope, task, job, user_id, row["user_name"], token, time, payload)


def _as_written(text: str) -> datetime:
    """A time in CVAT's own spelling, which goes down to the second at least."""
    if not re.match(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d", text):
        raise ValueError(text)
    time = datetime.fromisoformat(text)
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _as_rewritten(text: str, dates: Iterable[str]) -> datetime:
    day, _, clock = text.partition(" ")
    plain = f"{re.sub('[.-]', '/', day.rstrip(','))} {clock}"
    for date, time in product(dates, _CLOCKS):
        with suppress(ValueError):
            return datetime.strptime(plain, f"{date} {time}")
    raise ValueError(text)
