"""Guessing an instance's boxes from other seeds' gold, and from its clues."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from generator.base.arrays import Floats
from generator.benchmark.auditing.guesses import SHOWN, Example, mirrored
from generator.tracks.track import Track

_COMPARED_FRAMES = 10
_MOST_NEIGHBOURS = 60
_PENALTIES = 10.0 ** np.arange(-7, 2)
_SPEED_FRAMES = 20


class Practice:
    """Other seeds' examples of one form, mirrored so that their clues all point the same way."""

    def __init__(self, examples: Sequence[Example], look: int | None) -> None:
        self._look, self._width = look, examples[0].case.gold.size[0]
        self._numbers = min(len(_numbers(example)) for example in examples)
        clues = [self._clues(example) for example in examples]
        self._features = np.array([features for features, _ in clues])
        self._sheets = np.array(
            [self._turned(e.sheet, flip) for e, (_, flip) in zip(examples, clues, strict=True)]
        )
        self.has_clues = bool(np.ptp(self._features, axis=0).any())

    def usual(self, example: Example) -> Floats:
        """The commonest answer among the examples most like this one, moved onto what was seen."""
        features, flip = self._clues(example)
        if not self.has_clues:
            return self._turned(self._usual_of_all, flip)
        distances = np.square(self._features - features).sum(axis=1)
        sheets = self._sheets[
            np.argsort(distances)[: min(-(-len(distances) // 3), _MOST_NEIGHBOURS)]
        ]
        if self._look is not None:
            seen, theirs = (
                self._turned(example.sheet, flip)[:, self._look],
                sheets[:, :, self._look],
            )
            shifts = (seen[:, :4] - theirs[..., :4]) * (seen[:, SHOWN] * theirs[..., SHOWN])[
                ..., None
            ]
            sheets[..., :4] += shifts[:, :, None]
        return self._turned(_commonest(sheets), flip)

    def regressed(self, example: Example) -> Floats:
        features, flip = self._clues(example)
        weights = self._ridge @ (features - self._features.mean(axis=0))
        sheet = np.tensordot(weights + (1 - weights.sum()) / len(weights), self._sheets, 1)
        return self._turned(sheet, flip)

    @cached_property
    def _usual_of_all(self) -> Floats:
        return _commonest(self._sheets)

    @cached_property
    def _ridge(self) -> Floats:
        """From features to a weight for each example. Leaving one out sets the penalty."""
        basis, sizes, axes = np.linalg.svd(self._features - self._features.mean(axis=0), False)
        boxes = _sampled(self._sheets, 4 * _COMPARED_FRAMES)
        boxes = boxes - boxes.mean(axis=0)

        def left_out_error(penalty: float) -> float:
            hat = (basis * (sizes**2 / (sizes**2 + penalty))) @ basis.T
            spare = np.maximum(1 - 1 / len(hat) - hat.diagonal(), 1e-9)
            return float(np.abs((boxes - hat @ boxes) / spare[:, None]).mean())

        penalty = min(_PENALTIES * sizes[0] ** 2, key=left_out_error)
        ridge: Floats = (basis * (sizes / (sizes**2 + penalty))) @ axes
        return ridge

    def _clues(self, example: Example) -> tuple[Floats, bool]:
        boxes = example.clues(self._look)
        start = example.case.start
        if start and (travel := float(start[0].boxes[-1, 0] - start[0].boxes[0, 0])):
            flip = travel < 0
        else:
            flip = bool(len(boxes) and (boxes[:, 0] + boxes[:, 2]).mean() > self._width)
        numbers = [*_numbers(example), *[0.0] * self._numbers][: self._numbers]
        return np.append(self._turned(boxes, flip), numbers), flip

    def _turned(self, sheet: Floats, flip: bool) -> Floats:
        return mirrored(sheet, self._width) if flip else sheet


def carried_on(track: Track, size: tuple[int, int], frames: int, level: bool) -> Floats | None:
    """For a track that hangs after its last keyframe: a sheet that keeps its last speed.

    With `level`, it goes on only sideways, at its mean speed so far.
    """
    last = (track.keys or ())[-1]
    row = int(np.searchsorted(track.frames, last.frame))
    if last.outside or not row or last.frame == frames - 1:
        return None
    back = 0 if level else max(row - _SPEED_FRAMES, 0)
    moved = (track.boxes[row] - track.boxes[back]).reshape(2, 2).mean(axis=0) * (1, not level)
    speed = np.tile(moved / (last.frame - track.frames[back]), 2)
    time = np.arange(frames)
    boxes = np.column_stack([np.interp(time, track.frames, edge) for edge in track.boxes.T])
    boxes = np.clip(boxes + np.maximum(time - last.frame, 0)[:, None] * speed, 0, size * 2)
    shown = (boxes[:, 2:] > boxes[:, :2]).all(axis=1) & (time >= track.frames[0])
    twice = np.full(frames, np.radians(2 * last.angle))
    return np.column_stack([boxes, np.cos(twice), np.sin(twice), shown])


def _numbers(example: Example) -> list[float]:
    return [float(word) for word in re.findall(r"\d{1,9}(?:\.\d+)?", example.case.instruction)]


def _sampled(sheets: Floats, count: int) -> Floats:
    frames = np.linspace(0, sheets.shape[2] - 1, count).astype(int)
    return sheets[:, :, frames, :4].reshape(len(sheets), -1)


def _commonest(sheets: Floats) -> Floats:
    """The median of the tightest group. That of all would fall between two ways to go."""
    points = _sampled(sheets, _COMPARED_FRAMES)
    distances = np.array([np.abs(points - point).mean(axis=1) for point in points])
    count = max(len(sheets) // 4, min(3, len(sheets)))
    centre = np.sort(distances, axis=1)[:, :count].sum(axis=1).argmin()
    median: Floats = np.median(sheets[np.argsort(distances[centre])[:count]], axis=0)
    return median
