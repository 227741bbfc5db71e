"""The contact sheet: twelve frames with gold and the start drawn in."""

import cv2
import numpy as np

from generator.base.arrays import Floats, Pixels
from generator.base.colors import RGB
from generator.tracks.editing import row_of
from generator.tracks.geometry import box_corners
from generator.tracks.gold import Gold
from generator.tracks.track import Annotation

_COLUMNS, _CELLS = 4, 12
_CELL_SIDE = 426  # the longer side
_GAP, _CAPTION, _HEADER = 8, 22, 34
_PAPER, _INK, _FAINT = (24, 27, 33), (236, 238, 242), (150, 157, 170)
_GOLD = (255, 214, 10)
_START = ((255, 64, 160), (0, 220, 255), (130, 255, 90), (190, 130, 255), (255, 130, 40))
_FONT = cv2.FONT_HERSHEY_SIMPLEX
_SHIFT = 4
_WORTH_A_CELL = ("fault", "cut", "crossing", "entry", "exit", "turn", "stop", "occluded", "bounce")


class ContactSheet:
    """It keeps the frames it wants as they stream past, so nothing is rendered twice."""

    def __init__(self, gold: Gold, start: Annotation) -> None:
        self._gold, self._start = gold, start
        self._captions = _chosen_frames(gold)
        self.frames = sorted(self._captions)
        self._scale = min(_CELL_SIDE / max(gold.size), 1)
        self._cell = tuple(max(2 * round(side * self._scale / 2), 2) for side in gold.size)
        self._pictures: dict[int, Pixels] = {}

    def offer(self, frame: int, i420: Pixels) -> None:
        if frame in self._captions:
            # Shrinking the planes first leaves a ninth of the pixels to convert.
            (width, height), (across, down) = self._gold.size, self._cell
            luma, chroma = i420[:height], i420[height:].reshape(2, height // 2, width // 2)
            planes = [_shrunk(luma, across, down)]
            planes += [_shrunk(plane, across // 2, down // 2) for plane in chroma]
            small = np.concatenate(planes, axis=None).reshape(-1, across)
            self._pictures[frame] = np.asarray(
                cv2.cvtColor(small, cv2.COLOR_YUV2BGR_I420), np.uint8
            )

    def jpeg(self) -> bytes:
        width, height = self._cell
        across, down = max(width, 120) + _GAP, height + _CAPTION + _GAP
        rows = -(-len(self._pictures) // _COLUMNS)
        sheet = np.empty((_HEADER + rows * down, _GAP + _COLUMNS * across, 3), np.uint8)
        cv2.rectangle(sheet, (0, 0), sheet.shape[1::-1], _PAPER[::-1], cv2.FILLED)
        x = _write(sheet, "gold", _GAP, 22, _GOLD)
        if self._start.tracks:
            x = _write(sheet, "start tracks:", x + 24, 22, _INK)
            for index in range(min(len(self._start.tracks), len(_START))):
                x = _write(sheet, str(index + 1), x + 10, 22, _START[index])
        for index, (frame, picture) in enumerate(sorted(self._pictures.items())):
            self._draw_boxes(picture, frame)
            x, y = _GAP + index % _COLUMNS * across, _HEADER + index // _COLUMNS * down
            sheet[y : y + height, x : x + width] = picture
            x = _write(sheet, str(frame), x, y + height + 16, _INK)
            _write(sheet, self._captions[frame], x + 10, y + height + 16, _FAINT)
        return cv2.imencode(".jpg", sheet, [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()

    def _draw_boxes(self, picture: Pixels, frame: int) -> None:
        for index, track in enumerate(self._start.tracks):
            if (row := row_of(track, frame)) is not None:
                # Drawn a little wide, so that a correct start does not vanish under gold.
                box = track.boxes[row] + np.array([-3, -3, 3, 3]) / self._scale
                self._outline(picture, box, track.angles[row], _START[index % len(_START)], 2)
        for actor in self._gold.tracks:
            if not actor.outside[frame]:
                for color, width in ((_PAPER, 2), (_GOLD, 1)):
                    self._outline(picture, actor.boxes[frame], actor.angles[frame], color, width)

    def _outline(self, picture: Pixels, box: Floats, angle: Floats, color: RGB, width: int) -> None:
        corners = box_corners(box, np.asarray(angle)) * np.divide(self._cell, self._gold.size) - 0.5
        fixed = np.rint(np.clip(corners, -1e4, 1e4) * (1 << _SHIFT)).astype(np.int32)
        cv2.polylines(picture, [fixed], True, color[::-1], width, cv2.LINE_AA, _SHIFT)


def _shrunk(plane: Pixels, width: int, height: int) -> Pixels:
    while plane.shape[1] >= 2 * width and plane.shape[0] >= 2 * height:
        halved = cv2.resize(plane, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        plane = np.asarray(halved, np.uint8)
    return np.asarray(cv2.resize(plane, (width, height)), np.uint8)


def _chosen_frames(gold: Gold) -> dict[int, str]:
    """Evenly spaced frames, each giving way to a nearby event."""
    evenly = np.unique(np.linspace(0, gold.frames - 1, _CELLS).round().astype(int))
    slots: dict[int, tuple[int, str]] = {}
    for kind in _WORTH_A_CELL:
        for event in gold.events_of(kind)[:100]:
            frame = event.start if kind == "fault" and event.end == gold.frames - 1 else None
            frame = (event.start + event.end) // 2 if frame is None else frame
            slots.setdefault(int(np.argmin(np.abs(evenly - frame))), (frame, kind))
    return dict(slots.get(slot, (frame, "")) for slot, frame in enumerate(evenly.tolist()))


def _write(sheet: Pixels, text: str, x: int, y: int, color: RGB) -> int:
    """Returns where the text ends."""
    if not text:
        return x
    cv2.putText(sheet, text, (x, y), _FONT, 0.5, color[::-1], 1, cv2.LINE_AA)
    return x + int(cv2.getTextSize(text, _FONT, 0.5, 1)[0][0])
