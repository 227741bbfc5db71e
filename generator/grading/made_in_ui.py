"""The "made in the UI" rule, applied to CVAT's log of events."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from generator.base.errors import suggest
from generator.formats.cvat.event_log import Entry, EventLog, EventLogError, whole_id

EDITS = {
    *(f"{verb}:object" for verb in ("draw", "drag", "resize", "paste", "propagate", "delete")),
    *("merge:objects", "split:objects"),
}
IMPORT = "import:dataset"
FORBIDDEN = {
    IMPORT: "imported annotations",
    "upload:annotations": "imported annotations",
    "call:function": "called an AI tool",
    "call:interactor": "called an AI tool",
}
# CVAT's manual calls saved work `annotations`, but the server logs each kind under its own name.
_SAVED_WORK = re.compile(r"(create|update|delete):(tracks|shapes|tags|annotations)")
# Trackers come and go under many names, so it is CVAT's hand tools that are listed.
_HAND_ACTION = re.compile(r"(?i)propagate shapes|remove filtered shapes|shapes converter|simplify")
_CREATION = ("create:task", "create:job")


class NoEventsError(EventLogError):
    """The log has nothing by this user: the name is wrong, or they never opened the job."""


class Evidence(NamedTuple):
    violation: str | None
    """Why the work was not made in the UI; None if it was."""
    notes: tuple[str, ...] = ()


def examine(log: EventLog, user: str | int | None, job: str | int | None) -> Evidence:
    """What the log says of how this user worked in this job.

    The user or the job may be left out if the log shows editing by only one, or in only one.
    """
    if not log.entries:
        raise NoEventsError(f"{log.path}: holds no events; export those of the whole task")
    given_job = None if job is None else whole_id(str(job))
    candidates = log.entries if user is None else _by(log, str(user))
    in_job = [entry for entry in candidates if given_job in (None, entry.job)]
    edits = [entry for entry in in_job if entry.scope in EDITS and not entry.token]
    edits = edits or _saved_changes(in_job)
    if not edits:
        by = "" if user is None else f" by '{candidates[0].user}'"
        where = "" if given_job is None else f" in job {given_job}"
        return Evidence(f"the log shows no editing in the UI{by}{where}")
    name = _only(log, "user", {entry.user_id or entry.user: entry.user for entry in edits})
    job = _only(log, "job", {entry.job: entry.job for entry in edits})

    # An import into the task belongs to no job, and an export of the task holds all its jobs.
    task = next((entry.task for entry in log.entries if entry.job == job and entry.task), None)
    relevant = [
        entry
        for entry in log.entries
        if entry.job == job or (entry.task == task and not (given_job and entry.job))
    ]
    theirs = set(_by(log, name))
    own, others = ([e for e in relevant if (e in theirs) is side] for side in (True, False))
    excused = _own_set_up(log, own, others)
    for entry in own:
        if entry not in excused and (offence := _offence(log, entry)):
            return Evidence(f"'{name}' {offence} ({log.path.name}, line {entry.line})")
    return Evidence(None, _help_from(others))


def _by(log: EventLog, user: str) -> list[Entry]:
    """A user's events, also those under an earlier or a later name."""
    # A name is looked for first, so that the user named 7 is not taken for user number 7.
    found = [entry for entry in log.entries if entry.user == user]
    ids = ({entry.user_id for entry in found} or {user}) - {""}
    if found := [entry for entry in log.entries if entry.user == user or entry.user_id in ids]:
        return found
    names = {entry.user for entry in log.entries} - {""}
    raise NoEventsError(f"{log.path}: has no event by '{user}'; {suggest(user, names)}")


def _saved_changes(entries: Sequence[Entry]) -> list[Entry]:
    """Redrawing a box or setting a flag or a label logs nothing until it is saved."""
    savers = {(e.user, e.job) for e in entries if e.scope == "save:job" and not e.token}
    return [e for e in entries if e.scope == "update:tracks" and (e.user, e.job) in savers]


def _only(log: EventLog, what: str, names: dict[str, str]) -> str:
    if len(names) > 1:
        listed = ", ".join(sorted(names.values())[:20])
        raise log.error(f"has editing of several {what}s ({listed}); choose with --{what}")
    return next(iter(names.values()))


def _own_set_up(log: EventLog, own: list[Entry], others: list[Entry]) -> set[Entry]:
    """Whoever sets a task up alone loads its start: once, and before opening the job."""
    if any(_sets_up(entry) for entry in others):
        return set()
    steps = [entry for entry in own if entry.scope in _CREATION]
    loads = [entry for entry in own if entry.scope == IMPORT and not entry.job]
    if steps and not loads:  # the log of a job leaves out an import into its task
        loads = [entry for entry in own if entry.scope == "create:tracks" and entry.sender == ""]
    work = [entry for entry in own if entry.scope in {*EDITS, "load:job", "save:job"}]
    # Of several, one is a violation, whichever came first.
    if len(loads) > 1 or (loads and log.comes_first(loads[0], work)):
        steps.append(loads[0])
    requests = {entry.request for entry in steps} - {""}
    return {*steps, *(e for e in own if _SAVED_WORK.fullmatch(e.scope) and e.request in requests)}


def _sets_up(entry: Entry) -> bool:
    return entry.scope in _CREATION or (entry.scope == IMPORT and not entry.job)


def _offence(log: EventLog, entry: Entry) -> str | None:
    if entry.scope == "run:annotations_action":
        if not (names := entry.details.get("name") or entry.details.get("chain")):
            cause = "the payload does not name the action; use the log as CVAT exported it"
            raise log.error(f"line {entry.line}: {cause}")
        if not all(map(_HAND_ACTION.match, str(names).split(" => "))):
            return f"ran '{names!s:.80}', a tracker or another automatic action"
    elif _SAVED_WORK.fullmatch(entry.scope):
        if entry.token:
            return "wrote annotations with an API token"
        if entry.sender == "":
            return "had the server write annotations, as an import or an AI tool does"
        if entry.sender and not entry.sender.startswith("Mozilla/"):
            return f"wrote annotations through the API, with '{entry.sender:.80}'"
    return FORBIDDEN.get(entry.scope)


def _help_from(others: list[Entry]) -> tuple[str, ...]:
    """The rule is about one user, but the operator should know what others put into the export."""
    imports = [entry.request for entry in others if entry.scope == IMPORT and not entry.job]
    set_up = {entry.request for entry in others if entry.scope in _CREATION} | set(imports[:1])
    writes = (entry for entry in others if _SAVED_WORK.fullmatch(entry.scope))
    writers = {entry.user for entry in writes if entry.request not in set_up}
    return tuple(
        f"'{name}' also wrote annotations to this job, and the log does not show them as its start"
        for name in sorted(writers)
    )
