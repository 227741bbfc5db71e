"""Rewrite an annotation in another tool's format, and say what that format cannot hold."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from generator.base.arguments import type_checked
from generator.base.errors import InputError
from generator.base.files import write_whole
from generator.base.outputs import check_not_input, check_private
from generator.formats.bundle import has_manifest
from generator.formats.cvat.writer import UNLABELLED, cvat_xml
from generator.formats.label_studio.writer import label_studio_json
from generator.formats.mot.writer import mot_classes, mot_text
from generator.formats.reading import Request
from generator.formats.rows import has_confidences, has_flags, ignored_boxes, without_ignored
from generator.formats.sources import read
from generator.formats.writing import clip_length
from generator.tracks.track import Annotation, Track

_FORMATS = {".xml": "CVAT", ".txt": "MOT", ".json": "Label Studio"}
_NEEDS = {
    "CVAT": {
        "frames": "the clip's length, which tells CVAT where tracks end; give it with --frames"
    },
    "Label Studio": {
        "size": "the picture size, which Label Studio needs; give it, as --size 640x360",
        "fps": "the frame rate, which Label Studio needs; give it with --fps",
    },
    "MOT": {},
}
_LOSSES: tuple[tuple[tuple[str, ...], str, Callable[[Track], object]], ...] = (
    (
        ("MOT",),
        "rotation, so rotated boxes became the upright boxes around them",
        lambda t: t.angles.any(),
    ),
    (("MOT",), "keyframes, so every frame was written", lambda t: t.keys),
    (("MOT",), "occluded flag, only visibility", lambda t: t.occluded.any()),
    (("Label Studio",), "occluded flag", lambda t: t.occluded.any()),
    (("MOT", "Label Studio"), "attributes", lambda t: t.attributes),
    (
        ("CVAT", "Label Studio"),
        "visibility",
        lambda t: t.visibility is not None and (t.visibility < 1).any(),
    ),
    (("CVAT",), f"boxes without a label, so they became '{UNLABELLED}'", lambda t: not t.label),
)


@type_checked
def convert(
    source: str | os.PathLike[str],
    target: str | os.PathLike[str],
    *,
    size: tuple[int, int] | None = None,
    frames: int | None = None,
    fps: float | None = None,
    task: str | int | None = None,
    annotation: str | int | None = None,
    zero_based: bool = False,
    columns: str | Sequence[str] | None = None,
    force: bool = False,
) -> list[str]:
    """Write `target` as CVAT (.xml), MOT (.txt) or Label Studio (.json), and return warnings.

    `source` is an export or a bundle, and the keywords are those of `read_annotation`. A file of
    a bundle is replaced only with `force`.
    """
    source, target = Path(source), Path(target)
    kind = _FORMATS.get(target.suffix.lower())
    if kind is None:
        endings = ", ".join(f"{suffix} for {name}" for suffix, name in _FORMATS.items())
        raise InputError(f"{target}: the name must end in {endings}")
    request = Request(
        str(source),
        size,
        frames,
        fps,
        task,
        annotation,
        zero_based=zero_based,
        columns=columns,
        must_fit=True,
    )
    content = read(source, request)
    request.check_agrees(content)
    request.check_ends(content)
    if content.frames and clip_length(content) > content.frames + (
        content.format == "label_studio"
    ):
        raise request.error(f"has boxes on {clip_length(content)} frames, not {content.frames}")

    content = _without_flags(content)
    warnings = list(content.notes)
    if content.covered and content.covered.step > 1:
        warnings.append(f"the task's step of {content.covered.step} leaves frames without boxes")
    warnings += _losses(content, kind)

    _check_place(target, source, force)
    for name, need in _NEEDS[kind].items():
        if getattr(content, name) is None:
            raise request.error(f"does not state {need}")
    if kind == "Label Studio":
        write_whole(target, label_studio_json(content), force)
    else:
        write_whole(target, cvat_xml(content) if kind == "CVAT" else mot_text(content), force)
    return warnings


def _without_flags(content: Annotation) -> Annotation:
    if has_confidences(content):
        content = content.noting("the tracker's confidences were left out")
    elif has_flags(content):
        note = f"boxes with flag 0, which means ignore, were left out ({ignored_boxes(content)})"
        content = without_ignored(content).noting(note)
    return replace(content, tracks=tuple(replace(t, confidence=None) for t in content.tracks))


def _losses(content: Annotation, kind: str) -> Iterator[str]:
    for kinds, what, applies in _LOSSES:
        if kind in kinds and (count := sum(bool(applies(track)) for track in content.tracks)):
            yield f"{kind} holds no {what} ({count} of {len(content.tracks)} tracks)"
    if content.lead_time and kind != "Label Studio":
        yield f"{kind} holds no lead time"
    if kind == "MOT" and (content.labels or content.format != "mot"):
        classes = (
            f"{number} {name or '(no label)'}" for name, number in mot_classes(content).items()
        )
        yield f"MOT holds no label names; the classes are {', '.join(classes)}"
    if kind == "Label Studio" and content.frames is None:
        yield "the clip's length is unknown, so framesCount ends at the last box; give --frames"


def _check_place(target: Path, source: Path, force: bool) -> None:
    check_not_input(target, [source])
    real = source.resolve()
    if has_manifest(real) or (real.parent.name == "gold" and has_manifest(real.parent.parent)):
        check_private(target)
    elif not force and real in target.resolve().parents and os.path.exists(target):  # noqa: PTH110
        raise InputError(f"{target}: part of the folder being read; choose another name")
