"""What a page is about: a bundle, and perhaps an export with its verdict."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from generator.base.errors import InputError
from generator.formats import read_annotation
from generator.formats.gold_json import read_gold
from generator.formats.manifest import damaged_files, read_manifest
from generator.formats.rows import take
from generator.grading.bundles import METRICS, check_clip, grade, task_of, with_labels
from generator.grading.task import Task
from generator.grading.verdict import Verdict
from generator.metrics import score
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation, Track

MAX_CLIP_BYTES = 200_000_000
MAX_BOXES = 2_000_000
_VIDEO = "task/video.mp4"


@dataclass(frozen=True)
class Choices:
    """The options of `grade`."""

    events: Path | None = None
    user: str | int | None = None
    job: str | int | None = None
    task: str | int | None = None
    annotation: str | int | None = None


@dataclass(frozen=True, eq=False)
class Subject:
    name: str
    seed: int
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
    metrics: Mapping[str, float] = field(default_factory=dict)

    @property
    def fault_frame(self) -> int | None:
        """Where the first failed check points."""
        checks = self.verdict.checks if self.verdict else ()
        return next((check.frame for check in checks if check.frame is not None), None)


def read_subject(bundle: Path, name: str) -> Subject:
    manifest = read_manifest(bundle)
    sums = manifest["checksums"]
    shown = ("gold/tracks.json", "gold/events.json", "gold/start.xml", "gold/solution.xml")
    if damaged := damaged_files(bundle, {"checksums": {n: sums.get(n) for n in shown}}):
        raise InputError(f"{bundle / damaged[0]}: missing or changed; generate the bundle again")
    gold = read_gold(bundle)
    _check_count(bundle, sum(int((~track.outside).sum()) for track in gold.tracks))
    start, solution = (
        read_annotation(bundle / file, size=gold.size, frames=gold.frames) for file in shown[2:]
    )
    instruction = str(manifest["scene"].get("instruction") or "")
    if not instruction.strip():
        with suppress(OSError):  # the general one is only in the file
            instruction = (bundle / "task" / "instruction.md").read_text("utf-8", "replace")
    no_video = _video_fault(bundle, sums.get(_VIDEO))
    return Subject(
        name=name,
        seed=manifest["seed"],
        instruction=instruction.strip(),
        task=task_of(bundle, manifest),
        gold=gold,
        start=start,
        solution=solution,
        video=None if no_video else bundle / _VIDEO,
        no_video=no_video,
    )


def with_export(subject: Subject, bundle: Path, export: Path, choices: Choices) -> Subject:
    """An unreadable export raises InputError. One that only cannot be graded is still shown."""
    gold = subject.gold
    tracks = read_annotation(
        export,
        size=gold.size,
        frames=gold.frames,
        fps=gold.fps,
        task=choices.task,
        annotation=choices.annotation,
    )
    _check_count(export, sum(len(track.frames) for track in tracks.tracks))
    subject = replace(subject, export_name=export.name)
    try:
        tracks = with_labels(tracks, gold) if gold.labels else tracks
        if subject.task is None:
            check_clip(gold, tracks, export.name)
            figures = score(gold.annotation().tracks, tracks.tracks, frames=gold.frames)
            subject = replace(subject, metrics={name: float(figures[name]) for name in METRICS})
        else:
            verdict = grade(bundle, export, **vars(choices))
            subject = replace(subject, verdict=verdict, metrics=verdict.metrics)
    except InputError as error:
        subject = replace(subject, ungraded=str(error).replace(str(export), export.name))
    within = tuple(_within(track, gold.frames) for track in tracks.tracks)
    return replace(subject, submission=replace(tracks, tracks=within))


def _video_fault(bundle: Path, checksum: str | None) -> str:
    if checksum is None:
        return "This bundle was generated without video."
    if damaged_files(bundle, {"checksums": {_VIDEO: checksum}}):
        return f"{_VIDEO} is missing or has changed, so it is left out."
    if (bundle / _VIDEO).stat().st_size > MAX_CLIP_BYTES:
        return f"The clip is over {MAX_CLIP_BYTES / 1e6:g} MB, so it is left out."
    return ""


def _check_count(source: Path, boxes: int) -> None:
    if boxes > MAX_BOXES:
        raise InputError(f"{source}: has {boxes:,} boxes, and a page holds {MAX_BOXES:,} a layer")


def _within(track: Track, frames: int) -> Track:
    """Another clip's export may run past the end of this one."""
    keys = track.keys and tuple(key for key in track.keys if key.frame < frames)
    return replace(take(track, track.frames < frames), keys=keys, visibility=None)
