"""What a page is about: a bundle, and perhaps an export with its verdict."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from generator.base.errors import InputError
from generator.formats.bundle import INSTRUCTION, VIDEO, Bundle
from generator.formats.rows import take
from generator.grading.bundles import METRICS, grade_export, read_export, task_of
from generator.grading.diagnoses import check_clip
from generator.grading.task import Task
from generator.grading.verdict import Verdict
from generator.metrics import score
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation, Track

MAX_CLIP_BYTES = 200_000_000
MAX_BOXES = 2_000_000


@dataclass(frozen=True)
class Choices:
    """The options of `grade`."""

    events: Path | None = None
    user: str | int | None = None
    job: str | int | None = None
    task: str | int | None = None
    annotation: str | int | None = None
    zero_based: bool = False


@dataclass(frozen=True, eq=False)
class Subject:
    name: str
    seed: int | None
    """None keeps it off the page."""
    instruction: str
    task: Task | None
    gold: Gold
    start: Annotation
    solution: Annotation
    video: Path | None
    no_video: str = ""
    """Why there is none."""
    export_name: str = ""
    submission: Annotation | None = None
    verdict: Verdict | None = None
    ungraded: str = ""
    """Why an export has no verdict or metrics."""
    lacks_export: bool = False
    """One was looked for, and there is none."""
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
        name=name,
        seed=bundle.seed,
        instruction=instruction.strip(),
        task=task_of(bundle),
        gold=gold,
        start=bundle.start,
        solution=bundle.solution,
        video=None if no_video else bundle.folder / VIDEO,
        no_video=no_video,
    )


def with_export(subject: Subject, bundle: Bundle, export: Path, choices: Choices) -> Subject:
    """An unreadable export raises InputError. One that only cannot be graded is still shown."""
    gold, name = subject.gold, export.name
    tracks = read_export(
        gold, export, str(export), choices.task, choices.annotation, choices.zero_based
    )
    subject = with_submission(replace(subject, export_name=name), tracks)
    try:
        if subject.task is None:
            check_clip(gold, tracks, name)
            figures = score(gold.annotation().tracks, tracks.tracks, frames=gold.frames)
            subject = replace(subject, metrics={key: float(figures[key]) for key in METRICS})
        else:
            verdict = grade_export(bundle, tracks, name, choices.events, choices.user, choices.job)
            subject = replace(subject, verdict=verdict, metrics=verdict.metrics)
    except InputError as error:
        subject = replace(subject, ungraded=str(error))
    return subject


def with_submission(subject: Subject, submission: Annotation) -> Subject:
    _check_count(subject.export_name, sum(len(track.frames) for track in submission.tracks))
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
