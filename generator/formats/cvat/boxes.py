"""Gather the tracks of a CVAT export, with their boxes as checked columns."""

from collections import Counter
from collections.abc import Mapping
from itertools import repeat
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np

from generator.formats.cvat.elements import Fields
from generator.formats.cvat.meta import Meta, read_meta
from generator.formats.cvat.rebuilding import Listed
from generator.formats.reading import Request, check_boxes, number_column, whole_column
from generator.tracks.interpolation import Keys

_BATCH = 2_000  # boxes that are held as text before they become numbers
_FLAGS = {"outside": "0", "keyframe": "1", "occluded": "0"}


class Gathered:
    """What `walk` has found so far."""

    def __init__(self, request: Request) -> None:
        self.meta = Meta()
        self.names: list[tuple[str, str]] = []
        """The id and label of each track of boxes."""
        self.ids: Counter[str] = Counter()
        self.other_shapes = 0
        self._request = request
        self._waiting: list[Fields] = []
        self._owners: list[int] = []
        self._attributes: list[Mapping[str, str]] = []
        self._batches: list[tuple[Any, ...]] = []

    def add_meta(self, element: Element) -> None:
        if self.names:
            raise self._request.error("<meta> must come before the tracks; export the file again")
        self.meta = read_meta(element, self._request)

    def add_track(self, track: Fields, boxes: list[Fields], attributes: list[Fields]) -> None:
        if self.meta.task_id is not None and "task_id" not in track:
            cause = "has no task_id, in a project of several tasks; export the task alone"
            raise self._request.error(cause, f"track {track.get('id')}")
        if self.meta.task_id not in (None, track.get("task_id")):
            return
        if not boxes:
            self.other_shapes += 1
            return
        self._waiting += boxes
        self._owners += [len(self.names)] * len(boxes)
        self._attributes += attributes
        # CVAT ignores ids, so each element is a track, and messages must tell them apart.
        id = track.get("id", str(len(self.names)))
        self.ids[id] += 1
        id = id if self.ids[id] == 1 else f"{id} ({self.ids[id]})"
        self.names.append((id, track.get("label", "")))
        if len(self._waiting) >= _BATCH:
            self._convert()

    def listed(self) -> Listed:
        self._convert()
        *columns, is_key, occluded = map(np.concatenate, zip(*self._batches, strict=True))
        listed = Listed(Keys(*columns), is_key, occluded, self._attributes)
        if (np.diff(listed.boxes.frames)[~listed.boxes.is_last[:-1]] < 0).any():
            listed = listed.at(np.lexsort((listed.boxes.frames, listed.boxes.owners)))
        owners, frames = listed.boxes[:2]
        for row in np.flatnonzero((np.diff(owners) == 0) & (np.diff(frames) == 0))[:1]:
            place = f"track {self.names[owners[row]][0]}, frame {frames[row] + self.meta.offset}"
            raise self._request.error("the track has two boxes on this frame; remove one", place)
        return listed

    def _convert(self) -> None:
        request, meta, owners = self._request, self.meta, self._owners

        def texts(name: str, default: object = None) -> list[Any]:
            return list(map(dict.get, self._waiting, repeat(name), repeat(default)))

        def track(row: int) -> str:
            return f"track {self.names[owners[row]][0]}"

        def place(row: int) -> str:
            return f"{track(row)}, frame {frames[row] + meta.offset}"

        frames = whole_column(request, texts("frame"), "frame", track) - meta.offset
        flags = []
        for name, default in _FLAGS.items():
            values = texts(name, default)
            if not {*values} <= {"0", "1"}:
                row = next(row for row, value in enumerate(values) if value not in ("0", "1"))
                raise request.error(f'{name} is {values[row]!r:.40}; write "0" or "1"', place(row))
            flags.append(np.frombuffer("".join(values).encode(), np.uint8) == ord("1"))

        closes = flags[0] & (frames == meta.frames)  # as FiftyOne ends a track
        last = meta.frames - 1 + meta.offset if meta.frames else "the end"
        faults = {
            f"the task runs from frame {meta.start + meta.offset} to {last}; remove this box": (
                (frames < meta.start) | (frames >= (meta.frames or np.inf))
            ),
            f"the task's step of {meta.step} skips this frame": (frames - meta.start) % meta.step
            > 0,
        }
        for cause, faulty in faults.items():
            if (faulty := faulty & ~closes).any():
                raise request.error(cause, place(int(faulty.argmax())))
        sides = (number_column(request, texts(n), n, place) for n in ("xtl", "ytl", "xbr", "ybr"))
        boxes = np.column_stack(list(sides))
        check_boxes(request, boxes, place)
        angles = number_column(request, texts("rotation", 0.0), "rotation", place) % 360
        self._batches.append((np.array(owners, np.int64), frames, boxes, angles, *flags))
        self._waiting, self._owners = [], []
