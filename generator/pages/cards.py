"""One bundle as the gallery shows it."""

from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from generator.base.opencv import opened_video
from generator.grading.verdict import CheckResult, Verdict
from generator.pages.subject import Subject
from generator.tracks.geometry import box_corners
from generator.tracks.gold import Gold

_THUMBNAIL_SIDE = 640


@dataclass(frozen=True)
class Card:
    """Without a `page`, the bundle could not be read and `problem` says why."""

    name: str
    page: str | None = None
    problem: str = ""
    instruction: str = ""
    difficulty: int | None = None
    frames: int = 0
    objects: int = 0
    size: tuple[int, int] = (16, 9)
    thumbnail: str | None = None
    """A JPEG in base64."""
    outlines: tuple[str, ...] = ()
    """Gold on the thumbnail's frame, as the points of SVG polygons."""
    verdict: Verdict | None = None
    lacks_export: bool = False

    @property
    def counts(self) -> bool:
        """As in `grade`, a task without a verdict scores 0, and so does a damaged bundle."""
        return self.difficulty is not None or self.page is None

    @property
    def score(self) -> int:
        return self.verdict.score if self.verdict else 0

    @property
    def passed(self) -> bool:
        return self.verdict is not None and self.verdict.passed

    @property
    def lack(self) -> str:
        """Why a task has no verdict, in two words."""
        if self.verdict is not None:
            return ""
        if self.page is None:
            return "Damaged bundle"
        return "No export" if self.lacks_export else "Not graded"

    @property
    def first_failed(self) -> CheckResult | None:
        checks = self.verdict.checks if self.verdict else ()
        return next((check for check in checks if not check.passed), None)


def card(subject: Subject, page: str) -> Card:
    gold = subject.gold
    frame = _telling_frame(gold)
    corners = (
        box_corners(actor.boxes[frame], np.asarray(actor.angles[frame]))
        for actor in gold.tracks
        if not actor.outside[frame]
    )
    return Card(
        name=subject.name,
        page=page,
        problem=subject.ungraded,
        instruction=subject.instruction,
        difficulty=subject.task.difficulty if subject.task else None,
        frames=gold.frames,
        objects=len(gold.tracks),
        size=gold.size,
        thumbnail=_thumbnail(subject.video, frame) if subject.video else None,
        outlines=tuple(" ".join(f"{x:.1f},{y:.1f}" for x, y in box) for box in corners),
        verdict=subject.verdict,
        lacks_export=subject.lacks_export,
    )


def _telling_frame(gold: Gold) -> int:
    """Of the frames that show the most, the nearest to the middle."""
    showing = sum((actor.shown_share for actor in gold.tracks), np.zeros(gold.frames))
    best = np.flatnonzero(showing >= 0.97 * showing.max())
    return int(best[np.abs(best - gold.frames // 2).argmin()])


def _thumbnail(video: Path, frame: int) -> str | None:
    with opened_video(video) as capture:
        import cv2  # a single page needs no OpenCV

        capture.set(cv2.CAP_PROP_POS_FRAMES, frame)
        decoded, picture = capture.read()
    if not decoded:
        return None
    scale = min(_THUMBNAIL_SIDE / max(picture.shape), 1)
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 84])[1]
    return b64encode(jpeg.tobytes()).decode()
