"""What a page is about: a bundle, and perhaps an export with its verdict."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from generator.base.errors import InputError
from generator.base.files import as_utf8
from generator.formats.bundle import INSTRUCTION, VIDEO, Bundle
from generator.formats.rows import take
from generator.grading.bundles import METRICS, task_of
from generator.grading.diagnoses import check_clip
from generator.grading.folder_grader import Graded
from generator.grading.task import Task
from generator.grading.verdict import Verdict
from generator.metrics.scores import score
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation, Track, box_count

MAX_CLIP_BYTES = 200_000_000
MAX_BOXES = 2_000_000


@dataclass(frozen=True, eq=False)
class Subject:
    name: str
    seed: int | None
    """None if the page must not show the seed."""
    instruction: str
    task: Task | None
    gold: Gold
    start: Annotation
    solution: Annotation
    video: Path | None
    no_video: str = ""
    """Why there is no video."""
    export_name: str = ""
    submission: Annotation | None = None
    verdict: Verdict | None = None
    ungraded: str = ""
    """Why an export has no verdict or metrics."""
    lacks_export: bool = False
    """An export was looked for, and none was found."""
    metrics: Mapping[str, float] = field(default_factory=dict)


def read_subject(bundle: Bundle, name: str) -> Subject:
    gold = bundle.gold
    _check_count(bundle.folder, sum(int((~track.outside).sum()) for track in gold.tracks))
    instruction = str(bundle.scene.get("instruction") or "")
    if not instruction.strip():
        with suppress(InputError):  # the general one is only in the file
            instruction = bundle.text(INSTRUCTION)
    no_video = _video_fault(bundle)
    return Subject(
        name=as_utf8(name),
        seed=bundle.seed,
        instruction=instruction.strip(),
        task=task_of(bundle),
        gold=gold,
        start=bundle.start,
        solution=bundle.solution,
        video=None if no_video else bundle.folder / VIDEO,
        no_video=no_video,
    )


def with_graded(subject: Subject, graded: Graded) -> Subject:
    """An export that can be read is shown, even if it cannot be graded."""
    gold, work, error = subject.gold, graded.work, graded.error
    if work and graded.export:
        name = as_utf8(graded.export.name)
        try:
            subject = with_submission(replace(subject, export_name=name), work)
            if subject.task is None:
                check_clip(gold, work, name)
                figures = score(gold.annotation().tracks, work.tracks, frames=gold.frames)
                subject = replace(subject, metrics={key: float(figures[key]) for key in METRICS})
        except InputError as refusal:
            error = refusal
    if graded.verdict:
        subject = replace(subject, verdict=graded.verdict, metrics=graded.verdict.metrics)
    cause = as_utf8(error or "")
    if graded.export:  # a page has no use for the way to the file
        cause = cause.replace(as_utf8(graded.export), as_utf8(graded.export.name))
    return replace(subject, ungraded=cause, lacks_export=graded.is_missing)


def with_submission(subject: Subject, submission: Annotation) -> Subject:
    _check_count(subject.export_name, box_count(submission))
    within = tuple(_within(track, subject.gold.frames) for track in submission.tracks)
    return replace(subject, submission=replace(submission, tracks=within))


def _video_fault(bundle: Bundle) -> str:
    if VIDEO not in bundle.checksums:
        return "This bundle was generated without video."
    if not bundle.is_intact(VIDEO):
        return f"{VIDEO} is missing or has changed, so it is left out."
    if (bundle.folder / VIDEO).stat().st_size > MAX_CLIP_BYTES:
        return f"The clip is over {MAX_CLIP_BYTES / 1e6:g} MB, so it is left out."
    return ""


def _check_count(source: Path | str, boxes: int) -> None:
    if boxes > MAX_BOXES:
        raise InputError(f"{source}: has {boxes:,} boxes, and a page holds {MAX_BOXES:,} a layer")


def _within(track: Track, frames: int) -> Track:
    """Another clip's export may run past the end of this one."""
    keys = track.keys and tuple(key for key in track.keys if key.frame < frames)
    return replace(take(track, track.frames < frames), keys=keys, visibility=None)
