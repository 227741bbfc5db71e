"""Slips of set-up, export or drawing mode, told apart from bad work."""

from generator.base.errors import InputError
from generator.formats.cvat.meta import ONE_JOB, is_cut_by_jobs
from generator.grading.task import Task
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation

_FORMATS = {"mot": "a MOT file", "label_studio": "a Label Studio export"}


def check_format(task: Task, export: Annotation, name: str) -> None:
    if export.format not in _FORMATS or (export.format == "mot" and task.rejects_pasted):
        return
    kind, advice = _FORMATS[export.format], 'export as "CVAT for video 1.1"'
    if task.tool == "label_studio":
        advice = "export from Label Studio as JSON"
    if what := task.beyond(export.format):
        raise InputError(f"{name}: {kind} has no {what}, which this task checks; {advice}")
    if export.format == "mot" and not task.accepts_mot:
        raise InputError(f"{name}: this task does not accept {kind}; {advice}")


def check_clip(gold: Gold, export: Annotation, name: str) -> None:
    """Refuse an export of another clip, or of a part of this one."""
    last = max((int(track.frames[-1]) for track in export.tracks if len(track.frames)), default=0)
    # Label Studio's reader has compared the length, which its player may round up.
    frames = None if export.format == "label_studio" else export.frames
    labels = sorted(label.name for label in export.labels) if export.format == "cvat" else []
    if export.size not in (None, gold.size):
        theirs, ours = ("x".join(map(str, size or ())) for size in (export.size, gold.size))
        difference = f"its picture is {theirs}, and the bundle's is {ours}"
    elif labels and _are_foreign(set(labels), gold):
        ours = ", ".join(label.name for label in gold.labels)
        difference = f"its labels are {', '.join(labels[:10])}, and the bundle's are {ours}"
    elif part := _part(export.covered, gold.frames):
        raise InputError(f"{name}: {part}")
    elif frames not in (None, gold.frames):
        difference = f"it has {frames} frames, and the bundle's clip has {gold.frames}"
    elif last >= gold.frames:
        difference = f"it has a box on frame {last}, and the clip ends at {gold.frames - 1}"
    else:
        return
    raise InputError(f"{name}: an export of another clip: {difference}")


def explain_failure(gold: Gold, export: Annotation, name: str) -> list[str]:
    """Notes on work that failed. If the task's set-up made it fail, it is refused instead."""
    if is_cut_by_jobs(export):
        raise InputError(
            f"{name}: the task has {len(export.jobs)} jobs, and CVAT has cut tracks where they "
            f"meet, which no annotator can mend; {ONE_JOB}"
        )
    if not has_shapes(gold, export) or export.format == "label_studio":
        return []
    single = sum(len(track.frames) == 1 for track in export.tracks)
    return [
        f"tracks with a box on one frame only: {single} of {len(export.tracks)}; that is what "
        "CVAT's Shape mode draws, so press Track and not Shape"
    ]


def has_shapes(gold: Gold, export: Annotation) -> bool:
    """Whether more tracks last for one frame than objects do."""
    single = sum(len(track.frames) == 1 for track in export.tracks)
    return single > sum(int((~actor.outside).sum()) == 1 for actor in gold.tracks)


def _part(covered: range | None, frames: int) -> str | None:
    if not covered or covered == range(frames) or covered.stop > frames:
        return None
    if covered.step > 1:
        return (
            f"the task has a frame step of {covered.step}, so it shows {len(covered)} of the "
            f"clip's {frames} frames; create it again without a frame step"
        )
    return (
        f"holds only frames {covered.start} to {covered[-1]} of the clip's {frames}, so it is one "
        f"job of several, or its task has a start frame; {ONE_JOB}"
    )


def _are_foreign(labels: set[str], gold: Gold) -> bool:
    """A project may offer more labels than the bundle, and a converted file may list fewer."""
    offered = {label.name for label in gold.labels}
    needed = {actor.label for actor in gold.tracks}
    return not labels <= offered and (not labels >= needed or labels.isdisjoint(offered))
