"""A clip as a video that plays in a notebook, with a tracker's boxes drawn in if wanted."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from generator.base.arrays import Pixels
from generator.formats.video import encode
from generator.tracks.geometry import box_corners
from generator.tracks.gold import Gold
from generator.tracks.table import BoxTable
from generator.tracks.track import Track

MOST_FRAMES = 750
"""The video is stored in the notebook, so only the start of a long clip is shown."""
_WIDTH = 640
_STRIP = 24  # px above the picture, for the frame's number, which errors are told by
_CONTROLS = 64  # px below it, so that the browser's controls do not cover a low picture
_FONT = cv2.FONT_HERSHEY_SIMPLEX, 0.5
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_COLORS = ((0, 255, 128), (255, 64, 255), (0, 224, 255), (255, 144, 0), _WHITE)


@dataclass(frozen=True)
class Player:
    _html: str = field(repr=False)

    def _repr_html_(self) -> str:
        return self._html


def player(frames: Sequence[Pixels], gold: Gold, tracks: Sequence[Track], title: str) -> Player:
    # A tiny clip is enlarged before it is encoded, so that boxes and ids stay sharp.
    scale = max(_WIDTH // max(gold.size), 1)
    width, height = gold.size[0] * scale, gold.size[1] * scale
    size = width, _STRIP + height
    shown, table = min(len(frames), MOST_FRAMES), BoxTable.of(tracks)

    def pictures() -> Iterator[Pixels]:
        for frame in range(shown):
            enlarged = cv2.resize(frames[frame], (width, height), interpolation=cv2.INTER_NEAREST)
            picture = np.asarray(enlarged, np.uint8)
            _draw(picture, table, frame, scale)
            picture = np.pad(picture, ((_STRIP, 0), (0, 0), (0, 0)))
            cv2.putText(picture, f"frame {frame}", (6, _STRIP - 7), *_FONT, _WHITE, 1, cv2.LINE_AA)
            yield np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2YUV_I420), np.uint8)

    with TemporaryDirectory() as folder:
        encode(pictures(), path := Path(folder, "clip.mp4"), size, int(gold.fps), "textured")
        video = b64encode(path.read_bytes()).decode()
    if shown < len(frames):
        title += f"; the first {shown} are shown"
    style = f"width:{width}px;max-width:100%;aspect-ratio:{width}/{size[1] + _CONTROLS}"
    return Player(
        '<figure style="margin:0"><video controls autoplay loop muted playsinline '
        f'style="{style};object-position:top;background:#000" '
        f'src="data:video/mp4;base64,{video}"></video>'
        f"<figcaption>{escape(title)}</figcaption></figure>"
    )


def _draw(picture: Pixels, table: BoxTable, frame: int, scale: int) -> None:
    for row in table.rows_on(frame):
        owner = int(table.owners[row])
        color = _COLORS[owner % len(_COLORS)]
        points = np.rint(box_corners(table.boxes[row], table.angles[row]) * scale).astype(np.int32)
        cv2.polylines(picture, [points], True, color, 2, cv2.LINE_AA)
        left, top = points.min(axis=0).tolist()
        name, left, top = str(table.tracks[owner].id), max(left - 1, 0), max(top, 17)
        (length, _), _ = cv2.getTextSize(name, *_FONT, 1)
        cv2.rectangle(picture, (left, top - 17), (left + length + 5, top), color, cv2.FILLED)
        cv2.putText(picture, name, (left + 3, top - 4), *_FONT, _BLACK, 1, cv2.LINE_AA)
