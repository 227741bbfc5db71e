"""The folder of results: RESULTS/AGENT/RUN/ID.zip, with CVAT's log beside it as ID.csv."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from generator.base.errors import InputError
from generator.base.files import as_utf8
from generator.benchmark.records import EPISODES, RunRecord
from generator.benchmark.reporting.instances import Censor, TaskInstance
from generator.grading.filing import Filed, children

REPORT = "report"
"""The one folder among the results that may hold a report, and is then no agent."""
FORMAT, REPORT_JSON = "gold-track-report", "report.json"
MAX_AGENTS = 200
MAX_ATTEMPTS = 1_000_000
_LAYOUT = "exports go in RESULTS/AGENT/RUN/, as in results/my_agent/1/ID.zip"


@dataclass(frozen=True)
class Run:
    """One go of one agent at every instance."""

    agent: str
    name: str
    folder: Path
    files: Filed
    record: RunRecord | None


def find_runs(results: Path, instances: Sequence[TaskInstance], censor: Censor) -> list[Run]:
    names = {name.lower() for instance in instances for name in instance.names}
    agents = [each for each in _folders(results) if not (each.name == REPORT and is_report(each))]
    if not agents or not names.isdisjoint(Filed.at(results).exports):
        raise InputError(f"{results}: does not hold a folder for each agent; {_LAYOUT}")
    if len(agents) > MAX_AGENTS:
        raise InputError(f"{results}: has {len(agents):,} agents, and the limit is {MAX_AGENTS}")

    runs = []
    for agent in agents:
        folders = [folder for folder in _folders(agent) if _is_run(folder, names)]
        loose = Filed(path for path in children(agent) if path not in folders)
        if folders and not names.isdisjoint(loose.exports):
            raise InputError(f"{agent}: holds both exports and folders of runs; {_LAYOUT}")
        for folder in (agent, *folders):
            if censor.holds_long_seed(folder.name):
                raise InputError(f"{folder}: a report shows this name, which has a seed; rename it")
        name = as_utf8(agent.name)  # its bytes need not be UTF-8
        named = [(as_utf8(run.name), run, Filed.at(run)) for run in folders] or [
            ("1", agent, loose)
        ]
        runs += [Run(name, *each, RunRecord.read(each[1])) for each in named]

    if (count := len(runs) * len(instances)) > MAX_ATTEMPTS:
        raise InputError(f"{results}: makes {count:,} attempts, and the limit is {MAX_ATTEMPTS:,}")
    return runs


def is_report(folder: Path) -> bool:
    try:
        with (folder / REPORT_JSON).open("rb") as file:
            return FORMAT.encode() in file.read(100)
    except OSError:
        return False


def left_out(runs: Sequence[Run]) -> dict[str, str]:
    """The tasks that `run` could not offer in its tool, each with the reason."""
    return {task: why for run in runs if run.record for task, why in run.record.left_out.items()}


def strays(runs: Sequence[Run], instances: Sequence[TaskInstance]) -> list[Path]:
    """Exports of no bundle: a name is mistyped, or the bundle is of another version or split."""
    names = {name.lower() for instance in instances for name in instance.names}
    return [
        path
        for run in runs
        for name, paths in run.files.exports.items()
        if name not in names
        for path in paths
        if path.is_file()
    ]


def _is_run(folder: Path, names: set[str]) -> bool:
    """One with a bundle's name, such as 1, is an unpacked export unless it holds attempts."""
    if folder.name.lower() not in names:
        return folder.name.lower() != EPISODES
    return (folder / EPISODES).is_dir() or not names.isdisjoint(Filed.at(folder).exports)


def _folders(parent: Path) -> list[Path]:
    """With run 2 before run 10, and without the folder that macOS adds to a zip."""
    folders = (path for path in children(parent) if path.is_dir() and path.name != "__MACOSX")
    return sorted(folders, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(20), path.name))
