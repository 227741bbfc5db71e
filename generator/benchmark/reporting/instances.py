"""The bundles that a report is about, under names that may be published."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from generator.base.errors import InputError
from generator.base.seeds import LONG, STRONG
from generator.formats.bundle import TRACKS, Bundle
from generator.formats.bundle_ids import id_of, level_of, names_of
from generator.grading.bundles import task_of
from generator.grading.filing import bundles_at


@dataclass(frozen=True)
class TaskInstance:
    id: str
    """A bundle without video has no ID, and is numbered instead."""
    task: str
    level: str
    version: int | None
    checks: tuple[tuple[str, int], ...]
    """Each check's name and weight."""
    folder: Path
    names: tuple[str, ...]
    """What its export may be called. Like `folder`, these may hold the seed."""
    seed: int

    @property
    def is_guessable(self) -> bool:
        """Whether anyone could find its seed, and so its gold, by trying."""
        return self.seed < STRONG


def read_instances(path: Path) -> list[TaskInstance]:
    """In the order of their IDs, since the order of their folders is that of their seeds."""
    found: dict[str, TaskInstance] = {}
    unnamed: Counter[tuple[str, str]] = Counter()
    for bundle in sorted(bundles_at(path), key=_gold_checksum):
        if (task := task_of(bundle)) is None:
            continue
        kind = bundle.name, level_of(bundle)
        if (id := id_of(bundle)) is None:
            unnamed[kind] += 1
            id = re.sub(r"[^\w-]", "_", "{}-{}-unnamed{}".format(*kind, unnamed[kind]))
        checks = tuple((check.name, check.weight) for check in task.checks)
        version = bundle.scene["task"].get("version")
        instance = TaskInstance(
            id, *kind, version, checks, bundle.folder, names_of(bundle), bundle.seed
        )
        if (twin := found.setdefault(id, instance)) is not instance:
            _check_alike(twin, instance)
            raise InputError(
                f"{twin.folder} and {bundle.folder}: have one ID, as an annotator is given the "
                "same files for both; keep one of them"
            )
    if not found:
        raise InputError(f"{path}: holds no bundle of a task, so there is nothing to grade")
    firsts: dict[object, TaskInstance] = {}
    for instance in found.values():
        for key in (instance.task, (instance.task, instance.level)):
            _check_alike(firsts.setdefault(key, instance), instance)
    return [found[id] for id in sorted(found)]


def _gold_checksum(bundle: Bundle) -> str:
    return bundle.checksums.get(TRACKS, "")


def _check_alike(first: TaskInstance, second: TaskInstance) -> None:
    if first.version != second.version:
        one, other = (
            "no stated version" if each.version is None else f"version {each.version}"
            for each in (first, second)
        )
        cause = f"{first.folder} has {one}, and {second.folder} has {other}"
    elif first.level == second.level and first.checks != second.checks:
        cause = f"{first.folder} and {second.folder} have different checks"
    else:
        return
    raise InputError(
        f"two versions of the task '{first.task}' cannot be mixed: {cause}; "
        "report on each version apart"
    )


class Censor:
    """Takes seeds out of a message, which may quote a file, or a task's name on a server."""

    def __init__(self, instances: Sequence[TaskInstance]) -> None:
        self._ids = {
            each.folder.name.lower(): each.id
            for each in instances
            if each.folder.name.endswith(f"-{each.seed}")
        }
        self._seeds = {str(each.seed) for each in instances if each.seed >= LONG}

    def __call__(self, text: str) -> str:
        text = re.sub(r"[\w-]+", lambda word: self._ids.get(word[0].lower(), word[0]), text)
        return re.sub(r"\d+", lambda number: "…" if number[0] in self._seeds else number[0], text)

    def holds_long_seed(self, text: str) -> bool:
        return not self._seeds.isdisjoint(re.findall(r"\d+", text))
