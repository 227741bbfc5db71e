"""The bundles that a run is about: those that were named, or the tasks on secret seeds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from generator.base.errors import InputError, WrongToolError, suggest
from generator.base.files import AnyPath
from generator.base.outputs import check_private
from generator.base.seeds import SECRET
from generator.benchmark.ladders import rung_of
from generator.clip.generating import generate
from generator.formats.bundle import Bundle, has_manifest
from generator.formats.bundle_ids import required_id
from generator.grading.bundles import graded_task, task_of
from generator.grading.filing import bundles_at
from generator.scene.library import scene_names
from generator.scene.source import find, scene_levels
from generator.servers.server import Server


@dataclass
class Selection:
    bundles: dict[str, Bundle] = field(default_factory=dict)
    """By their IDs."""
    left_out: dict[str, str] = field(default_factory=dict)
    """The tasks that the tool cannot do, each with the reason."""

    def add(self, bundle: Bundle, tool: type[Server]) -> None:
        if cause := _hindrance(bundle, tool):
            self.left_out[bundle.name] = cause
        else:
            self.bundles[required_id(bundle)] = bundle

    def checked(self, place: Path) -> "Selection":
        if not self.bundles:
            causes = "; ".join(
                f"{name}: {cause}" for name, cause in list(self.left_out.items())[:2]
            )
            raise InputError(
                f"{place}: no task is left to run ({causes or 'no bundle has a task'})"
            )
        return self


def named(bundles: Path, tool: type[Server]) -> Selection:
    selection = Selection()
    for bundle in filter(task_of, bundles_at(bundles)):
        selection.add(bundle, tool)
    return selection.checked(bundles)


def generated(
    private: Path,
    tool: type[Server],
    scenes: Sequence[AnyPath] | None,
    levels: Sequence[str] | None,
    tell: Callable[[str], None],
) -> Selection:
    """An instance of each scene at each level. Those that `private` lacks are made there."""
    check_private(private)
    wanted = [
        (file, level)
        for file in (find(str(scene)) for scene in scenes or scene_names())
        for level in _levels(file, levels)
    ]
    selection = Selection()
    with FileLock(private / ".generating"):  # two agents' runs must get the same instances
        for number, (file, level) in enumerate(wanted, 1):
            folder = private / f"{file.stem}-{level}"
            if not has_manifest(folder):
                try:
                    clip = generate(file, SECRET, level=level, overrides={"task.tool": tool.tool})
                except WrongToolError as error:
                    selection.left_out[file.stem] = str(error).rpartition(": ")[2]
                    continue
                tell(f"generating {folder} ({number} of {len(wanted)})")
                clip.save(folder)
            selection.add(Bundle.open(folder), tool)
    return selection.checked(private)


def _hindrance(bundle: Bundle, tool: type[Server]) -> str | None:
    """Why the bundle cannot be done in this tool. Most of CVAT's can in Label Studio too."""
    task = graded_task(bundle)
    if tool.vet(bundle):
        return f"this task needs CVAT, since Label Studio has no {task.beyond(tool.tool)}"
    if task.tool == tool.tool:
        return None
    if task.tool == "cvat" and not task.reference(bundle.gold, bundle.start).needs_regrouping:
        return None
    return f"it was made for the other tool; generate it with tool={tool.tool}"


def _levels(scene: Path, levels: Sequence[str] | None) -> Sequence[str]:
    """A ladder takes the rungs that are named, or else all. Another task takes the other levels."""
    known = scene_levels(scene)
    rungs = list(filter(rung_of, known))
    levels = [level for level in levels or () if bool(rung_of(level)) == bool(rungs)]
    for level in levels:
        if level not in known:
            raise InputError(f"{scene.stem}: has no level '{level}'; {suggest(level, known)}")
    return levels or rungs or ["standard"]
