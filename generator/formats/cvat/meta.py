"""The `<meta>` of a CVAT export: which task, which frames, which labels."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from xml.etree.ElementTree import Element

from generator.formats.reading import MAX_FRAMES, Request, choose, whole_number
from generator.tracks.track import Annotation, Attribute, Label

ONE_JOB = "create the task with one job for the whole clip, and export that"
_OLD_ATTRIBUTE = re.compile(r"([~@])(\w+)=([^:]+):?(.*)", re.DOTALL)


@dataclass(frozen=True)
class Meta:
    name: str = ""
    size: tuple[int, int] | None = None
    labels: tuple[Label, ...] = ()
    start: int = 0
    step: int = 1
    frames: int | None = None
    """One past the last frame, in the video's own numbering."""
    is_job: bool = False
    task_id: str | None = None
    """Set where the file holds other tasks too."""
    offset: int = 0
    """What a project export adds to this task's frame numbers."""
    jobs: tuple[range, ...] = ()


def read_meta(meta: Element, request: Request) -> Meta:
    tasks = meta.findall("project/tasks/task") or meta.findall("task") or meta.findall("job")
    if not tasks:
        return Meta()
    options = []
    offsets: Counter[str] = Counter()
    for position, task in enumerate(tasks, 1):
        id, subset = _text(task, "id") or str(position), _text(task, "subset")
        options.append((id, _text(task, "name"), (id, task, offsets[subset])))
        start, step, count = _frames(task, request)
        offsets[subset] += start + step * (count or 0)
    is_job = tasks[0].tag == "job"
    # A job export does not say which task it is of.
    id, task, offset = options[0][2] if is_job else choose(request, "task", options)

    start, step, count = _frames(task, request)
    frames = start + step * (count - 1) + 1 if count else None
    if is_job and _text(task, "stop_frame"):  # a job's size leaves out the frames it skips
        frames = whole_number(request, _text(task, "stop_frame"), "stop_frame", "meta") + 1
    if frames and frames > MAX_FRAMES:
        raise request.error(f"the clip is longer than the limit of {MAX_FRAMES:,} frames", "meta")
    labels = task.findall("labels/label") or meta.findall("project/labels/label")
    return Meta(
        name=_text(task, "name"),
        size=_size(task, request) or _size(meta, request),
        labels=tuple(map(_label, labels)),
        start=start,
        step=step,
        frames=frames,
        is_job=is_job,
        task_id=id if len(tasks) > 1 else None,
        offset=offset,
        jobs=() if is_job else _jobs(task, start, step, request),
    )


def is_cut_by_jobs(annotation: Annotation) -> bool:
    """Whether a track ends with one job and another begins with the next."""
    shown = [track for track in annotation.tracks if len(track.frames)]
    ends, starts = ({(t.label, int(t.frames[row])) for t in shown} for row in (-1, 0))
    return any(
        (label, before.stop - 1) in ends and (label, after.start) in starts
        for before, after in pairwise(annotation.jobs)
        for label in {label for label, _ in ends}
    )


def _jobs(task: Element, start: int, step: int, request: Request) -> tuple[range, ...]:
    jobs = []
    for segment in task.findall("segments/segment"):
        first, last = (
            start + step * whole_number(request, _text(segment, end) or 0, end, "meta")
            for end in ("start", "stop")
        )
        jobs.append(range(first, last + 1, step))
    return tuple(sorted(jobs, key=lambda job: job.start))


def _text(element: Element, path: str) -> str:
    return element.findtext(path, "").strip()


def _frames(task: Element, request: Request) -> tuple[int, int, int | None]:
    """The first frame, the step and the number of frames."""
    start = whole_number(request, _text(task, "start_frame") or 0, "start_frame", "meta")
    stated = re.search(r"step\s*=\s*(\d+)", _text(task, "frame_filter"))
    step = whole_number(request, stated[1], "step", "meta", least=1) if stated else 1
    if size := _text(task, "size"):
        return start, step, whole_number(request, size, "size", "meta")
    if stop := _text(task, "stop_frame"):
        last = whole_number(request, stop, "stop_frame", "meta", least=start)
        return start, step, (last - start) // step + 1
    return start, step, None


def _size(parent: Element, request: Request) -> tuple[int, int] | None:
    if parent.find("original_size/width") is None:
        return None
    width, height = (
        whole_number(request, parent.findtext(f"original_size/{side}"), side, "meta", least=1)
        for side in ("width", "height")
    )
    return width, height


def _label(element: Element) -> Label:
    attributes = map(_attribute, element.findall("attributes/attribute"))
    return Label(
        _text(element, "name"),
        _text(element, "color") or Label.color,
        tuple(attribute for attribute in attributes if attribute.name),
    )


def _attribute(element: Element) -> Attribute:
    if old := _OLD_ATTRIBUTE.fullmatch(_text(element, ".")):  # such as ~select=action:stand,walk
        mutable, kind, name, values = old[1] == "~", old[2], old[3], old[4].split(",")
        default = values[0]
    else:
        mutable = _text(element, "mutable").lower() == "true"
        kind, name = _text(element, "input_type"), _text(element, "name")
        values = [value.strip() for value in _text(element, "values").splitlines()]
        default = _text(element, "default_value")
    if kind == "checkbox":
        return Attribute(name, "checkbox", tuple(values), default, mutable)
    if kind in ("select", "radio"):
        return Attribute(name, "select", tuple(values), default, mutable)
    return Attribute(name, "text", (default,) if default else (), default, mutable)
