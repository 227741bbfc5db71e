"""The gestures with which regions are changed in Label Studio."""

from dataclasses import dataclass, replace

import numpy as np
import orjson

from generator.base.arrays import Floats
from generator.benchmark.solving.hand import Hand, is_turned, turned
from generator.formats.label_studio.writer import label_studio_json
from generator.tracks.track import Annotation, Track

_SMALLEST_SIDE = 6
"""On the screen. The editor draws no smaller box, and its handles would cover each other."""
_SIDE_FOR_HANDLES = 14
"""On a thinner box, the handle in the middle of a side covers part of those at the corners."""
_GRIP = 3
"""A corner's handle is taken this far outside the box: still on it, and on no other."""
_TURNING_ARM = 50
"""From the top of a box to the handle that turns it."""


@dataclass(frozen=True)
class _Shape:
    """A box on the screen: its top-left and bottom-right corners, as turned by `angle`."""

    corners: Floats
    angle: float
    goes_on: bool = True
    """Whether the box shows on the frames after this one."""

    @classmethod
    def at(cls, corner: Floats, size: Floats, angle: float, goes_on: bool) -> "_Shape":
        return cls(np.array([corner, corner + turned(size, angle)]), angle, goes_on)

    def matches(self, other: "_Shape") -> bool:
        near = np.abs(self.corners - other.corners).max() <= 0.5
        return bool(near and self.goes_on == other.goes_on)

    @property
    def centre(self) -> Floats:
        return np.asarray(self.corners.mean(axis=0))

    @property
    def size(self) -> Floats:
        return turned(self.corners[1] - self.corners[0], -self.angle)


class LabelStudioEditor:
    """Regions are hidden until they are in hand, so that no other takes the pointer."""

    def __init__(self, hand: Hand, start: Annotation) -> None:
        self._hand, self._clip = hand, start
        self._canvas = hand.corners(".lsf-video-canvas canvas")
        room, size = self._canvas[1] - self._canvas[0], np.array(start.size)
        self._extent = size * min(1, *(room / size))
        self._origin = self._canvas[0] + (room - self._extent) / 2
        self._counter = hand.find(".lsf-frames-control")
        # These two buttons have no name. They stand just before the others.
        toggles = ':has(+ * > * > [aria-label="Hop backward"]) > button'
        self._keyframe, self._lifespan = (hand.find(f"{toggles}:nth-child({n})") for n in (1, 2))
        self._regions = [str(place) for place in range(len(start.tracks))]
        hand.press("ctrl+h")

    def delete(self, track: Track) -> None:
        self._select(track)
        self._hand.press("BackSpace")
        self._regions.remove(track.id)

    def split(self, track: Track, frame: int, tail: str) -> None:
        raise NotImplementedError("Label Studio cannot split a region")

    def merge(self, track: Track, other: Track) -> None:
        raise NotImplementedError("Label Studio cannot merge regions")

    def draw(self, wanted: Track) -> None:
        keys = self._keyframes(wanted)
        first = keys[frame := min(keys)]
        self._go_to(frame)
        self._choose(wanted.label)
        # Cut by the edge of the canvas, a sliver would be too thin to take hold of.
        half = np.maximum(first.size, _SIDE_FOR_HANDLES) / 2
        centre = np.clip(first.centre, self._canvas[0] + half, self._canvas[1] - 1 - half)
        corners = self._within(centre + np.outer([-1, 1], half))
        self._hand.drag(*corners)
        self._rekey({frame: _Shape(corners, 0)}, keys)

    def change(self, track: Track, wanted: Track) -> None:
        self._select(track)
        self._hand.press("alt+h")
        if track.label != wanted.label:
            self._choose(wanted.label)
        self._rekey(self._keyframes(track), self._keyframes(wanted))

    def save(self) -> None:
        self._hand.click(self._hand.find("[data-testid=bottombar-submit-button]"))
        self._hand.flush()

    def _select(self, track: Track) -> None:
        self._hand.press("alt+.", times=self._regions.index(track.id) + 1)

    def _choose(self, label: str) -> None:
        self._hand.click(self._hand.find(".lsf-label__text", label.replace("$", "$\u200b")))

    def _rekey(self, held: dict[int, _Shape], wanted: dict[int, _Shape]) -> None:
        """`held` is what the selected region has, and follows each gesture."""
        for frame, target in wanted.items():
            shape = _shown(held, frame)
            if frame in held and shape.matches(target):
                continue
            self._go_to(frame)
            is_hidden = frame not in held and (frame < min(held) or not shape.goes_on)
            if is_hidden:
                self._hand.click(self._keyframe)
            before, shape = shape, self._resized(self._turned(shape, target.angle), target)
            if frame not in held and not is_hidden and (shape.corners == before.corners).all():
                self._hand.click(self._keyframe)  # otherwise a drag has made one
            if shape.goes_on != target.goes_on:
                self._hand.click(self._lifespan)
            held[frame] = replace(shape, goes_on=target.goes_on)
        for frame in sorted(held.keys() - wanted.keys()):
            self._go_to(frame)
            self._hand.click(self._keyframe)
        self._hand.press("alt+h")
        self._hand.press("u")

    def _keyframes(self, track: Track) -> dict[int, _Shape]:
        """As Label Studio holds the track, by its own frame numbers."""
        (task,) = orjson.loads(label_studio_json(replace(self._clip, tracks=(track,))))
        keys = task["annotations"][0]["result"][0]["value"]["sequence"]
        return {key["frame"]: self._on_screen(key) for key in keys}

    def _go_to(self, number: int) -> None:
        self._hand.enter(self._counter, number)
        if number == self._clip.frames:  # the counter stops one short
            self._hand.press("alt+Right")

    def _turned(self, shape: _Shape, angle: float) -> _Shape:
        if not is_turned(shape.angle, angle):
            return shape
        arm = (0, -shape.size[1] / 2 - _TURNING_ARM)
        handle = shape.centre + turned(arm, shape.angle)
        if np.abs(self._within(handle) - handle).max() > 1:  # out of reach, until the box is moved
            start, end = np.round([shape.centre, self._canvas.mean(axis=0)])
            self._hand.drag(start, end)
            shape, handle = (
                replace(shape, corners=shape.corners + end - start),
                handle + end - start,
            )
        start = self._within(handle)
        end = np.round(shape.centre + turned(arm, angle) + start - handle)
        self._hand.drag(start, end)
        across, down = handle + end - start - shape.centre
        reached = float(np.degrees(np.arctan2(across, -down)))
        corners = shape.centre + turned(shape.corners - shape.centre, reached - shape.angle)
        return replace(shape, corners=corners, angle=reached)

    def _resized(self, shape: _Shape, target: _Shape) -> _Shape:
        """Pull the two corners, in an order in which the box gets no thinner on the way."""
        own, wanted = (turned(each.corners, -shape.angle) for each in (shape, target))
        wanted = wanted + np.outer([-0.5, 0.5], np.maximum(_SMALLEST_SIDE - target.size, 0))
        if not shape.angle:  # a handle beyond the canvas could not be taken again
            wanted += np.clip(0, self._canvas[0] - wanted[0], self._canvas[1] - wanted[1])
            if wanted[0, 1] < self._canvas[0, 1] + _GRIP:  # nor one under those at the bottom
                wanted[1, 1] = max(wanted[1, 1], wanted[0, 1] + _SIDE_FOR_HANDLES)
        thinnest = min(_SIDE_FOR_HANDLES, np.diff([own, wanted], axis=1).min())
        roomy = np.maximum(own[1], own[0] + _SIDE_FOR_HANDLES)
        if thinnest < _SMALLEST_SIDE - 1 and not shape.angle and (roomy < self._canvas[1]).all():
            # A given sliver shows only the handle at its bottom right.
            pulls = [(1, np.maximum(roomy, wanted[1])), (0, wanted[0]), (1, wanted[1])]
        elif (wanted[1] - own[0] >= thinnest).all():
            pulls = [(1, wanted[1]), (0, wanted[0])]
        elif (own[1] - wanted[0] >= thinnest).all():
            pulls = [(0, wanted[0]), (1, wanted[1])]
        else:
            pulls = [(1, np.maximum(own[1], wanted[1])), (0, wanted[0]), (1, wanted[1])]
        corners = shape.corners.copy()
        for which, place in pulls:
            if (way := np.round(turned(place, shape.angle) - corners[which])).any():
                outwards = turned(np.full(2, _GRIP if which else -_GRIP), shape.angle)
                start = self._within(corners[which] + outwards)
                self._hand.drag(start, start + way)
                corners[which] += way
        return replace(shape, corners=corners)

    def _on_screen(self, key: dict[str, float]) -> _Shape:
        corner = self._origin + np.multiply([key["x"], key["y"]], self._extent) / 100
        size = np.multiply([key["width"], key["height"]], self._extent) / 100
        return _Shape.at(corner, size, key["rotation"], bool(key["enabled"]))

    def _within(self, points: Floats) -> Floats:
        """The nearest whole pixels of the canvas."""
        return np.clip(np.round(points), np.ceil(self._canvas[0]), np.floor(self._canvas[1]) - 1)


def _shown(keys: dict[int, _Shape], frame: int) -> _Shape:
    """What a new keyframe on this frame would hold. The top-left corner moves straight."""
    before = max((at for at in keys if at <= frame), default=min(keys))
    after = min((at for at in keys if at >= frame), default=before)
    share = (frame - before) / (after - before) if after > before else 0
    first, last = keys[before], keys[after]
    return _Shape.at(
        first.corners[0] + share * (last.corners[0] - first.corners[0]),
        first.size + share * (last.size - first.size),
        first.angle + share * ((last.angle - first.angle + 180) % 360 - 180),
        first.goes_on,
    )
