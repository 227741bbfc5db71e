"""Send bundles to a server, and fetch the work done on them. Only task/ is ever sent."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from generator.base.arguments import type_checked
from generator.base.errors import InputError
from generator.base.files import AnyPath
from generator.formats.bundle import Bundle
from generator.formats.bundle_ids import check_secret, required_id
from generator.grading.bundles import task_of
from generator.grading.filing import bundles_at
from generator.servers.cvat import Cvat
from generator.servers.remote import server_address
from generator.servers.server import Copy, Server, copy_for, is_same_user
from generator.servers.tools import tool_at


@dataclass(frozen=True)
class Pushed:
    """Where a bundle now is.

    The status is `created`, `unchanged`, `completed` if an earlier push had left something to do,
    or `skipped` for a folder's task that needs the other tool.
    """

    bundle: str
    status: str
    project: int | None
    task: int | None
    url: str
    notes: tuple[str, ...] = ()
    id: str = ""
    job: int | None = None


@dataclass(frozen=True)
class Pulled:
    """The status is `pulled`, `unsubmitted`, `absent` from the server, or `skipped`."""

    bundle: str
    status: str
    id: str
    export: str | None = None
    log: str | None = None
    notes: tuple[str, ...] = ()


@type_checked
def push(
    bundles: AnyPath | Iterable[AnyPath],
    url: str,
    *,
    user: str | None = None,
    public: bool = False,
    progress: Callable[[Pushed], None] | None = None,
) -> list[Pushed]:
    """Load each bundle, or each in a folder of bundles, into the CVAT or Label Studio at `url`.

    The login is read from the environment, and each `user` gets a copy of their own. What the
    server already has is left alone, so pushing again is always safe. A seed that can be guessed
    is refused unless `public`. `progress` is told of each bundle as it is done.
    """
    url = server_address(url)
    found = _found(bundles)
    if not public:
        check_secret(bundle for bundle, _ in found)
    tool = tool_at(url)
    obstacles = {
        bundle: tool.vet(bundle) if _takes(tool, bundle) or is_named else ("is for Label Studio",)
        for bundle, is_named in found
    }
    for bundle, is_named in found:
        if is_named and obstacles[bundle]:
            raise InputError(f"{bundle.folder}: {obstacles[bundle][0]}")

    outcomes = []
    with tool.connect(url) as server:
        for bundle, causes in obstacles.items():
            folder, id = str(bundle.folder), required_id(bundle)
            if not causes:
                status, at = server.deliver(bundle, user)
                done = Pushed(folder, status, at.project, at.task, at.url, (), id, at.job)
            else:
                done = Pushed(folder, "skipped", None, None, "", causes, id)
            outcomes.append(done)
            if progress:
                progress(done)
    return outcomes


@type_checked
def pull(
    bundles: AnyPath | Iterable[AnyPath],
    url: str,
    out: AnyPath,
    *,
    user: str | None = None,
    progress: Callable[[Pulled], None] | None = None,
) -> list[Pulled]:
    """Write the work on each pushed bundle to `out`: ID.zip with its log ID.csv, or ID.json.

    `user` says whose work, where several have a copy. Nothing on the server changes.
    """
    url = server_address(url)
    tool = tool_at(url)
    chosen = [(bundle, _takes(tool, bundle) or is_named) for bundle, is_named in _found(bundles)]
    outcomes = []
    with tool.connect(url) as server:
        for bundle, is_meant in chosen:
            outcomes.append(_pulled(server, bundle, is_meant, user, Path(out)))
            if progress:
                progress(outcomes[-1])
    return outcomes


def _pulled(server: Server, bundle: Bundle, is_meant: bool, user: str | None, out: Path) -> Pulled:
    folder, id = str(bundle.folder), required_id(bundle)
    if (copy := _only_copy(server, bundle, user)) is None:
        return Pulled(folder, "absent" if is_meant else "skipped", id)
    work = server.fetch(copy)
    export, log = work.write(out, id)
    if not work.is_submitted:
        return Pulled(folder, "unsubmitted", id, str(export))
    notes = (f"has no event log: {cause}",) if (cause := server.blind_spot()) else ()
    return Pulled(folder, "pulled", id, str(export), None if log is None else str(log), notes)


def _only_copy(server: Server, bundle: Bundle, user: str | None) -> Copy | None:
    copies = server.copies(bundle)
    if user is not None and not any(is_same_user(copy.user, user) for copy in copies):
        # Anyone may work in a Label Studio project, but a CVAT export does not say who did.
        shared = None if isinstance(server, Cvat) else copy_for(user, copies)
        return shared and replace(shared, user=user)
    theirs = [copy for copy in copies if user is None or is_same_user(copy.user, user)]
    if len(theirs) > 1:
        listed = ", ".join(f"{copy.url} ({copy.user or 'unassigned'})" for copy in theirs[:10])
        advice = "say whose with --user" if len({c.user for c in theirs}) > 1 else "keep only one"
        raise server.remote.failure(f"has {required_id(bundle)} more than once; {advice}: {listed}")
    return theirs[0] if theirs else None


def _found(bundles: AnyPath | Iterable[AnyPath]) -> list[tuple[Bundle, bool]]:
    """Each bundle, and whether it was named by itself and not by its folder."""
    paths = map(Path, [bundles] if isinstance(bundles, str | os.PathLike) else bundles)
    found = [(bundle, bundle.folder == path) for path in paths for bundle in bundles_at(path)]
    for bundle, _ in found:
        required_id(bundle)
    return found


def _takes(tool: type[Server], bundle: Bundle) -> bool:
    """Of a folder, CVAT takes its own tasks, and Label Studio all that it can do."""
    task = task_of(bundle)
    return tool is not Cvat or not task or task.tool == tool.tool
