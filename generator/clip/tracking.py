"""Run a user's tracker over a clip, frame by frame, and gather what it says."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from generator.base.arrays import Floats, Pixels
from generator.base.errors import InputError
from generator.tracks.box_rows import NO_ID, Layout, corners, glimpse, names, numbers, unusable_box
from generator.tracks.detections import Detections
from generator.tracks.track import Annotation

Step = Callable[[Any, Detections], object]
"""Takes a frame's picture and detections, and returns the boxes that it tracks there."""


def run_tracker(
    step: Step, pictures: Iterable[Pixels | None], detections: Detections, layout: Layout
) -> Annotation:
    frames, ids, boxes = [], [], [corners(np.empty((0, 4)), layout)]
    for frame, picture in enumerate(pictures):
        # A copy, as a tracker may write to the arrays that it is given.
        found = detections.on(frame).writable()
        answer = step(picture, found)
        try:
            own_ids, own_boxes = _checked(answer, layout)
        except InputError as error:
            raise InputError(f"the tracker's answer for frame {frame}: {error}") from None
        frames += [frame] * len(own_ids)
        ids += own_ids
        boxes.append(own_boxes)
    return Annotation.from_rows(frames, ids, np.concatenate(boxes))


def _checked(answer: object, layout: Layout) -> tuple[list[str], Floats]:
    """Copies, since a tracker may go on changing its own arrays."""
    given_ids, given_boxes = _ids_and_boxes(answer)
    boxes = corners(numbers(given_boxes, "boxes", width=4), layout)
    ids = names(given_ids, "ids", len(boxes))
    confirmed = ids != str(NO_ID)
    ids, boxes = ids[confirmed], boxes[confirmed]
    if fault := unusable_box(boxes):
        raise InputError(f"id {ids[fault[0]]}: {fault[1]}")
    distinct, counts = np.unique(ids, return_counts=True)
    if len(distinct) < len(ids):
        raise InputError(f"id {distinct[counts.argmax()]} is there twice; give each object its own")
    return ids.tolist(), boxes


def _ids_and_boxes(answer: Any) -> tuple[Any, Any]:
    if answer is None:
        return [], []
    if isinstance(answer, Mapping):
        return list(answer), list(answer.values())
    if hasattr(answer, "tracker_id") and hasattr(answer, "xyxy"):  # supervision's Detections
        return ([], answer.xyxy) if answer.tracker_id is None else (answer.tracker_id, answer.xyxy)
    if isinstance(answer, tuple) and len(answer) == 2 and not _is_row(answer[1]):
        return answer[0], answer[1]
    if isinstance(answer, np.ndarray | list | tuple) and np.iterable(answer) and not len(answer):
        return [], []
    if isinstance(answer, np.ndarray) and answer.ndim == 2 and answer.shape[1] >= 5:
        return answer[:, 4], answer[:, :4]
    if isinstance(answer, list | tuple) and all(_is_row(row) for row in answer):
        return [row[4] for row in answer], [row[:4] for row in answer]
    raise InputError(
        "it must be a dict of boxes by id, a tuple (ids, boxes), rows that hold a box "
        f"and then its id, supervision's Detections, or None; not {glimpse(answer)}"
    )


def _is_row(row: Any) -> bool:
    is_sequence = isinstance(row, np.ndarray | list | tuple) and np.iterable(row)
    return is_sequence and len(row) >= 5 and not np.iterable(row[0])
